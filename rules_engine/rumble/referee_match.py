"""The referee's checks on the course of a match: set-up, turns, falls and entrances."""

from collections import Counter
from itertools import takewhile

from rules_engine.core import Audit
from rules_engine.rumble.referee_cards import CardJudge
from rules_engine.rumble.referee_ledger import Facts
from rules_engine.rumble.table import RumbleTable

_STAGES = {"venue": 0, "feud": 1, "stipulation": 2, "manager": 3}
_LAST_STAGE = 4


class MatchJudge(CardJudge):
    def __init__(self, audit: Audit, table: RumbleTable) -> None:
        super().__init__(audit, table)
        self.stage = 0
        self.pre_match: list[tuple[int, str]] = []  # who played which type
        self.between_turns = False
        self.judged_falls = 0  # those still to come of a group that fell together
        self.owed: list[int] = []
        self.reward: Counter[str] = Counter()
        self.waiting: list[int] = []
        self.due, self.overdue = 4, 0
        self.freed: list[int] = []

    def on_first(self, facts: Facts) -> None:
        self.active, values = facts["seat"], [self.table.superstars[seat].value for seat in self.circle]
        holds = self.active in self.circle and self.table.superstars[self.active].value == max(values)
        self.check(self.rule("S3", "M9"), holds, "The first player does not have the highest Superstar value.")

    def on_pre_match(self, facts: Facts) -> None:
        seat, card = facts["seat"], self.cards[facts["card"]]
        stage, slots = _STAGES.get(card.type, _LAST_STAGE), self.change(seat, "slots")
        if self.royal:
            self.check("B4", False, f"{card.name} was played, and not placed.")
        rivals = [who for who, kind in self.pre_match if kind == card.type and (who == seat or kind == "venue")]
        self.check("S3", stage >= self.stage and (stage == _LAST_STAGE or not rivals), f"{card.name} is out of stage.")
        if slots is not None:
            self.check("S3", sum(who == seat for who, _ in self.pre_match) < 5 + slots, f"{card.name} had no slot.")
        self.stage = stage
        self.pre_match.append((seat, card.type))
        self.players[seat].ring.append(card.modes[0])

    def counts_as_the_one(self, card: str) -> bool:
        return not self.cards[card].logo or self.cards[card].type in ("venue", "stipulation", "ppv")

    def on_place(self, facts: Facts) -> None:
        self.check("B4", sum(map(self.counts_as_the_one, facts["cards"])) <= 1, "Too many Pre-match cards came in.")
        self.players[facts["seat"]].ring += [self.cards[card].modes[0] for card in facts["cards"]]

    def on_venue_lost(self, facts: Facts) -> None:
        loser, keeper = (self.table.superstars[facts[key]].value for key in ("seat", "keeper"))
        self.check("B4", keeper >= loser, "The lower Superstar value kept the Venue.")
        self.players[facts["seat"]].ring.remove(self.cards[facts["card"]].modes[0])

    def on_end_turn(self, facts: Facts) -> None:
        self.close_card()
        self.between_turns = True
        if self.turn_ends_by:
            self.check(self.turn_ends_by, facts["how"] == "forced", "The turn went on when it should have ended.")
        empty = [seat for seat in self.circle if not self.players[seat].arsenal]
        counted = [event.facts["seat"] for event in takewhile(lambda event: event.kind == "count_out", self.later)]
        if (empty or counted) and not self.royal:
            self.check("S14", sorted(empty) == sorted(counted), "The count-outs are not those with empty Arsenals.")

    def on_turn(self, facts: Facts) -> None:
        self.nothing_is_owed()
        if self.turn:
            self.check("S4", self.between_turns, "A turn began before the last had ended.")
            if self.match == "royal_rumble":
                self._entrances_were_made()
        expected = self.active if not self.turn and self.active in self.circle else self.left_of(self.active)[0]
        rule = self.rule("S4", "M11") if self.turn else self.rule("S3", "M9")
        self.check(rule, facts["seat"] == expected, f"Seat {facts['seat']} took the turn of seat {expected}.")
        if self.royal:
            venues = sum(mode.type == "venue" for seat in self.circle for mode in self.players[seat].ring)
            if venues:
                self.check("B4", venues == 1, "There are two Venues.")
        self.active, self.turn, self.freed = facts["seat"], self.turn + 1, []
        self.previous, self.turn_ends_by, self.between_turns = None, None, False
        starts = any("start_of_turn" in mode.at for mode in self.in_play(self.active))
        if not starts and (more := self.change(self.active, "draws")) is not None:
            drawn = self.later[0].facts["count"] if self.next_is("move") and self.later[0].rule == "S4" else 0
            due = min(max(0, 1 + more), len(self.players[self.active].arsenal))
            self.check("S4", drawn == due, f"The turn began with a draw of {drawn}, not {due}.")

    def on_pin(self, facts: Facts) -> None:
        self.check("S14", not self.players[facts["seat"]].arsenal, "A player with cards to overturn was pinned.")
        self._falls([facts])

    def on_count_out(self, facts: Facts) -> None:
        if self.judged_falls:
            self.judged_falls -= 1
        else:
            others = [event.facts for event in takewhile(lambda event: event.kind == "count_out", self.later)]
            self.judged_falls = len(others)
            self._falls([facts, *others])

    def _falls(self, falls: list[Facts]) -> None:
        if self.royal:
            self.check("B2", False, "A player was pinned or counted out.")
            return
        fallen = [fall["seat"] for fall in falls]
        left = [seat for seat in self.circle if seat not in fallen]
        claimed = set()
        for fall in falls if self.many and self.table.options["win"] == "first_fall" else ():
            rivals = [seat for seat in self.opponents(fall["seat"]) if seat in left]
            claims = [seat for seat in (fall["by"], self.targeted.get(fall["seat"])) if seat in rivals]
            claimed |= {self.teams[seat] for seat in claims[:1]}
        sides = claimed or {self.teams[seat] for seat in left}
        rest = self.later[len(falls) - 1 :]
        follows = list(takewhile(lambda event: event.kind in ("fall", "eliminated", "result"), rest))
        results = [event.facts["winners"] for event in follows if event.kind == "result"]
        rule = self.rule("S14", "M6")
        self.check(rule, bool(results) == (bool(claimed) or len(sides) < 2), "A fall wrongly ended the game, or not.")
        if results:
            winners = {seat for seat, team in enumerate(self.teams) if {team} == sides}
            self.check(
                rule, {self.teams[s] for s in results[0]} == {self.teams[s] for s in winners}, "The wrong side won."
            )
            if len(winners) > 1:
                self.check("M1", set(results[0]) == winners, "A team did not win together.")
        if self.many and not claimed:
            gone = [event.facts["seat"] for event in follows if event.kind == "eliminated"]
            self.check("M6", gone == fallen, "A fallen player was not eliminated.")

    def on_no_count_out(self, facts: Facts) -> None:
        self.check("B2" if self.royal else "S14", self.royal, "A count-out was ignored.")

    def on_out(self, facts: Facts) -> None:
        seat, card = facts["seat"], self.card
        thrown = card is not None and card.succeeded and card.target == seat and "throw_out" in card.mode.traits
        self.check(
            "B2", self.royal and (thrown or not self.players[seat].arsenal), f"Seat {seat} went out for nothing."
        )
        self.check("B1", self.next_is("eliminated"), f"Seat {seat} went out, and was not eliminated.")
        self.owed += [other for other in (facts["by"], self.attacked.get(seat)) if other in self.opponents(seat)][:1]

    def on_eliminated(self, facts: Facts) -> None:
        seat = facts["seat"]
        player = self.players[seat]
        player.arsenal, player.hand, player.ring, player.ringside = [], [], [], []
        self.out.add(seat)
        self.freed.append(seat)
        if seat == self.active and self.turn and not self.between_turns:
            self.turn_ends_by = "M8"

    def on_reward(self, facts: Facts) -> None:
        self.close_card()
        self.owed = [seat for seat in self.owed if seat not in self.out]
        self.check(
            "B5", self.owed[:1] == [facts["seat"]], f"Seat {facts['seat']} took a reward that it had not earned."
        )
        self.owed, self.reward = self.owed[1:], Counter()

    def nothing_is_owed(self) -> None:
        if owed := [seat for seat in self.owed if seat not in self.out]:
            self.check("B5", False, f"Seat {owed[0]} got no reward for an elimination.")

    def on_result(self, facts: Facts) -> None:
        if self.royal and facts["ending"] != "unfinished":
            self.check(
                "B2", list(facts["winners"]) == self.circle and len(self.circle) < 2, "The last one in did not win."
            )
            if self.match == "royal_rumble":
                self.check("R1", not self.waiting, "The match ended while entrants waited.")

    def on_order(self, facts: Facts) -> None:
        order = list(facts["order"])
        self.check("R2", sorted(order) == list(range(self.table.players)), "The order does not hold everyone once.")
        self.seating, self.waiting = order[:2], order[2:]

    def _has_room(self) -> bool:
        return len(self.circle) < (self.table.options["ring_cap"] or self.table.players)

    def on_enter(self, facts: Facts) -> None:
        self.close_card()
        seat, place, rule = facts["seat"], self.seating.index(self.active) + 1, "R3"
        self.check("R2", self.waiting[:1] == [seat], f"Seat {seat} entered out of the drawn order.")
        if self.table.options["ring_cap"]:
            self.check("R4", self._has_room(), f"Seat {seat} entered a full ring.")
        if len(self.circle) < 2:
            self.due, self.overdue, self.freed = self.turn + 4, max(0, self.overdue - 1), self.freed[1:]
        elif self.overdue:
            self.check("R4", self.between_turns, f"Seat {seat} entered before the turn's end.")
            place, rule = self.seating.index(self.freed.pop(0)) if self.freed else place, "R4"
            self.overdue -= 1
        else:
            self.check("R3", self.between_turns and self.turn == self.due, f"Seat {seat} entered in turn {self.turn}.")
            self.due += 4
        self.waiting = self.waiting[1:]
        self.seating.insert(place, seat)
        self.check(rule, list(facts["circle"]) == self.circle, f"Seat {seat} took the wrong place.")

    def _entrances_were_made(self) -> None:
        if self.overdue:
            self.check("R4", not self._has_room(), "An overdue entrant did not take a free seat.")
        if self.turn == self.due and len(self.waiting) > self.overdue:
            self.check("R3", not self._has_room(), f"Nobody entered after turn {self.turn}.")
            self.due, self.overdue = self.due + 4, self.overdue + 1
