"""The referee: it follows each move's events in its own ledger, and holds the state afterwards to that ledger."""

from collections import Counter
from collections.abc import Sequence

from rules_engine.core import Audit, Event, Referee
from rules_engine.rumble.referee_ledger import Facts
from rules_engine.rumble.referee_questions import QuestionJudge
from rules_engine.rumble.state import RumbleState
from rules_engine.rumble.table import RumbleTable

_REWARD = {"ring": 3, "ringside": 10, "top": 3}  # in B5's order


class RumbleReferee(QuestionJudge, Referee):
    def __init__(self, audit: Audit, table: RumbleTable) -> None:
        super().__init__(audit, table)
        self.audit = audit
        self.rule_now = ""  # of the event in hand

    def judge(self, before: RumbleState, move: str, after: RumbleState, events: Sequence[Event]) -> None:
        fouls = self.audit.fouls
        if not self.players:
            self._decks(before)
        self.players = [player.copy() for player in before.players]
        if move.startswith("shuffle "):
            self.players[events[0].facts["seat"]].arsenal = move.split()[:0:-1]
        for index, event in enumerate(events):
            self.later, self.rule_now = events[index + 1 :], event.rule
            if handler := getattr(self, f"on_{event.kind}", None):
                handler(event.facts)
            if self.audit.fouls > fouls:
                return  # the ledger is no longer to be trusted, and would blame sound rules
        self._zones(before, after)
        if self.audit.fouls == fouls:
            self._secrets(before, after, events)
            self.judge_question(after)

    def _decks(self, state: RumbleState) -> None:
        for superstar, player in zip(self.table.superstars, state.players, strict=True):
            cards = [self.cards[card] for card in (*player.arsenal, *player.pre_match)]
            titles = Counter(card.name.casefold() for card in cards)
            holds = (
                len(player.arsenal) == 60
                and len(player.pre_match) <= 10
                and all(card.logo in ("", superstar.id) for card in cards)
                and not {"heel", "face"} <= {trait for card in (*cards, superstar) for trait in card.traits}
                and all(
                    titles[card.name.casefold()]
                    <= (1 if "unique" in card.traits else 70 if "set_up" in card.traits else 3)
                    for card in cards
                )
            )
            self.check("S1", holds, f"{superstar.name} took a seat with a deck that breaks a limit.")

    def on_move(self, facts: Facts) -> None:
        seat, source, to = facts["seat"], facts["source"], facts["to"]
        player, cards = self.players[seat], facts["cards"] or self.later[0].facts["cards"]
        if seat in self.waiting:
            self.check("R3", False, f"Seat {seat}'s cards moved while it waited to enter.")
        if to == "ringside" and source == "hand":
            self.check(self.rule("S2", "M12"), bool(facts["cards"]), "A discard was hidden.")
        if (source, to) == ("top", "hand"):
            hidden = not facts["cards"] and self.later[0].seen_by == (seat,)
            self.check("S2", hidden, "A drawn card was shown to others.")
        self._counts(seat, source, len(cards))
        for card in cards:
            self.check("S2", self._take(seat, source, card), f"{self.name(card)} was not where it was moved from.")
            if source == "ring" and "permanent" in self.cards[card].traits:
                self.check("S13", False, f"The Permanent card {self.name(card)} was moved by another.")
            if to == "bottom":
                player.arsenal.insert(0, card)
            elif to != "removed":
                {"hand": player.hand, "ringside": player.ringside}.get(to, player.arsenal).append(card)
        if (source, to) == ("top", "ringside") and any(self.cards[card].reversal for card in cards):
            self.check("S6", not self.next_is("overturn_reverses"), "Overturning by text reversed a card.")

    def _counts(self, seat: int, source: str, count: int) -> None:
        if self.card and self.card.ability and seat == self.card.seat:
            self.card.paid += count
        if self.rule_now == "B5":
            self.reward[source] += count
            in_order = list(self.reward) == [zone for zone in _REWARD if zone in self.reward]
            self.check("B5", in_order and self.reward[source] <= _REWARD.get(source, 0), "A reward went too far.")

    def _take(self, seat: int, source: str, card: str) -> bool:
        player = self.players[seat]
        if source in ("top", "bottom"):
            return bool(player.arsenal) and player.arsenal.pop(-1 if source == "top" else 0) == card
        if source in ("ring", "this"):
            found = [index for index, mode in enumerate(player.ring) if mode.id == card]
            return bool(found) and bool(player.ring.pop(found[-1 if source == "this" else 0]))
        zone = {"hand": player.hand, "ringside": player.ringside}.get(source, player.arsenal)
        return card in zone and bool(zone.pop(zone.index(card)))

    def on_hand(self, facts: Facts) -> None:
        seat = facts["seat"]
        due = min(self.table.superstars[seat].hand_size, len(self.players[seat].arsenal))
        drawn = self.later[0].facts["count"] if due and self.next_is("move") else 0
        self.check("S3", drawn == due, f"Seat {seat} drew a hand of {drawn}, not {due}.")

    def on_scope(self, facts: Facts) -> None:
        seat, who, hits = facts["seat"], facts["who"], list(facts["hits"])
        rivals, rule = self.opponents(seat), self.rule("S13", "M13")
        if who == "each_player":
            everyone = [seat][seat in self.out :] + self.left_of(seat)
            self.check(rule, hits == everyone, "Text about each player did not hit all, clockwise.")
            return
        if len(rivals) < len(self.left_of(seat)):
            self.check("M2", set(hits) <= set(rivals), "Text about an opponent reached a partner.")
            hits = [hit for hit in hits if hit in rivals]
        if who == "each_opponent":
            self.check(rule, hits == rivals, "Text about each opponent did not hit all, clockwise.")
        else:
            self.check(rule, len(hits) <= 1, "Text about one opponent hit several.")

    def on_look(self, facts: Facts) -> None:
        rule = self.rule("S2", "M12" if facts["at"] == "hand" else "S2")
        self.check(rule, self.later[0].seen_by == (facts["seat"],), "What one player looked at was shown to others.")

    def _zones(self, before: RumbleState, after: RumbleState) -> None:
        if after.turns or after.circle:
            rule = "R2" if self.match == "royal_rumble" and not self.turn else self.rule("S2", "M8")
            self.check(rule, list(after.circle) == self.circle, "The wrong players are in the ring.")
        someone_left = not set(before.circle) <= set(after.circle)
        for seat, (mine, real) in enumerate(zip(self.players, after.players, strict=True)):
            if seat in self.out:
                if seat in before.circle:
                    effects = [bonus for bonus in after.lasting if bonus.owner == seat]
                    effects += [bonus for other in after.players for bonus in other.standing if bonus.owner == seat]
                    gone = not (real.arsenal or real.hand or real.ring or real.ringside or effects)
                    self.check("M8", gone, f"Seat {seat} is out, but its cards or effects remain.")
                continue
            if (
                mine.ring != before.players[seat].ring
                or real.fortitude != before.players[seat].fortitude
                or someone_left
            ):
                rule = "M7" if someone_left else "S5"
                self.check(
                    rule, real.fortitude == self.own_fortitude(seat), f"Seat {seat}'s Fortitude is not its Ring's."
                )
            same = (mine.arsenal, sorted(mine.hand), mine.ringside) == (real.arsenal, real.hand, real.ringside)
            same &= sorted(mode.id for mode in mine.ring) == sorted(mode.id for mode in real.ring)
            if not same or seat == before.to_move:
                self.check("S2", same, f"Seat {seat}'s cards are not where the moves put them.")
            mine.ring = real.ring[:]  # which mode of a hybrid left is not told
            if self.royal and seat in after.circle and len(real.arsenal) < len(before.players[seat].arsenal):
                self.check("B2", bool(real.arsenal), f"Seat {seat} is still in with an empty Arsenal.")

    def _secrets(self, before: RumbleState, after: RumbleState, events: Sequence[Event]) -> None:
        """M12 again, from the views: a bystander learns nothing of a hand that another looks at."""
        looks = [event.facts for event in events if event.kind == "look" and event.facts["at"] == "hand"]
        if not looks or any(event.kind == "move" and event.facts["to"] == "hand" for event in events):
            return
        owner = looks[0]["owner"]
        for seat in [seat for seat in self.circle if seat != owner and all(seat != look["seat"] for look in looks)][:2]:
            learnt = Counter(after.view(seat).corners[owner].known) - Counter(before.view(seat).corners[owner].known)
            self.check("M12", not learnt, f"Seat {seat} saw a hand that was revealed to another.")
