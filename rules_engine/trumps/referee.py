"""A second reading of T5 to T22. It works on ids and printed values, and shares no code with the engine."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import islice
from typing import Any

from rules_engine import OpenDict
from rules_engine.core import OVER, Audit, Claim, Event, MoveError, Referee
from rules_engine.trumps.pack import TrumpsSnapshot

Piles = list[list[str]]
# The rule that decides whether the next attacker may steal, and what it says.
Leave = tuple[str, bool]
_RULE_OF_VERB = {"shuffle": "T5", "steal": "T18", "withhold": "T16", "surrender": "T17"}


class RefereeDeck:
    """The referee's own copy of a deck."""

    def __init__(self, snapshot: TrumpsSnapshot) -> None:
        cards, stats = snapshot["cards"], snapshot["stats"]
        self.ids = [card["id"] for card in cards]
        self.pack = sorted(card["id"] for card in cards for _ in range(card["count"]))
        self.values = {card["id"]: card["values"] for card in cards}
        self.stats = {f"choose {stat['key']}": (index, stat["best"]) for index, stat in enumerate(stats)}
        self.groups: dict[str, list[set[str]]] = {}
        for group in snapshot["groups"]:
            members = set(group["members"])
            for member in members:
                self.groups.setdefault(member, []).append(members)

    def partners(self, one: str, other: str) -> bool:
        return one != other and any(other in members for members in self.groups.get(one, ()))

    def chained(self, one: str, other: str) -> bool:
        theirs = self.groups.get(other, ())
        return one != other and any(a & b for a in self.groups.get(one, ()) for b in theirs)


class TrumpsReferee(Referee):
    def __init__(self, audit: Audit, cards: RefereeDeck, players: int, options: OpenDict) -> None:
        self.audit, self.cards, self.players = audit, cards, players
        self.partnerships = options.get("partnerships", players == 2 and bool(cards.groups))
        self.steal_after_win = options.get("steal_after_win", False)
        self.max_rounds = options.get("max_rounds", 1000)
        self.rounds = 0
        self.banned = False  # whether this round is one in which no steal is allowed
        self.fouled = False

    def rule_for(self, move: str | None) -> str:
        return _RULE_OF_VERB.get((move or "").partition(" ")[0], "T7")

    def judge(self, before: Any, move: str, after: Any, events: Sequence[Event]) -> None:
        was, now = before.summary(), after.summary()
        self.move, self.after = move, after
        self.piles: Piles = was["piles"]
        self.centre: list[str] = was["centre"]
        self.new_piles: Piles = now["piles"]
        self.new_centre: list[str] = now["centre"]
        if move.startswith("shuffle"):
            self._deal(move.split()[1:])
        elif move == "steal":
            self._steal(before.to_move)
        elif move == "withhold":
            self._withhold(before.to_move)
        elif move == "surrender":
            self._win(1 - before.to_move, "T17")
        else:
            # A last card that loses and one that draws can leave like piles. Events tell which rule is at fault.
            called = next((list(map(str, event.items("order"))) for event in events if event.kind == "draw"), None)
            self._engagement(before.to_move, called)

    def last_card_draw(self) -> str | None:
        """A move that would draw with someone's last card, if there is one. Chance alone seldom tests T12."""
        if all(len(pile) != 1 for pile in self.new_piles):
            return None
        tops = [self.cards.values[pile[0]] for pile in self.new_piles if pile]
        for move, (index, best) in islice(self.cards.stats.items(), 20):
            values = sorted((Decimal(top[index]) for top in tops), reverse=best == "high")
            if values[0] == values[1]:
                return move
        return None

    def _test(self, rule: str, holds: bool, fault: str, decides: bool = True) -> None:
        """A rule is counted only where it decides something. One fault blames one rule: the first that it breaks."""
        if not self.fouled and (decides or not holds):
            self.fouled = not holds
            self.audit.check(rule, holds, "" if holds else f"After {self.move[:40]!r}, {fault}.")

    def _deal(self, order: list[str]) -> None:
        piles = self.new_piles
        dealt = sorted(card for pile in piles for card in pile)
        self._test("T5", dealt == self.cards.pack and all(piles), "the piles do not share out the whole pack")
        due: Piles = [[] for _ in range(self.players)]
        for place, card in enumerate(order):
            due[place % self.players].append(card)
        self._test("T6", piles == due, "the cards were not dealt one at a time from the first seat")
        for seat in range(0 if self.fouled else self.players):
            view = self.after.view(seat)
            others = [other for other in range(self.players) if other != seat]
            hidden = all(view.tops[other] is None and not view.played[other] for other in others)
            self._test("T5", hidden, "a player can see into another's pile")
            own = [self.cards.ids[card] for card in view.seen()]
            self._test("T6", own == piles[seat][:1], "a player does not see just their own top card")
        self._test("T7", self.after.to_move == 0, "the first seat does not attack")
        self._offers(("T18", True))

    def _engagement(self, attacker: int, called: list[str] | None) -> None:
        """`called` is the centre that the engine announced, if it called a draw."""
        index, best = self.cards.stats[self.move]
        tops = {seat: self.piles[seat][0] for seat in self._round_from(attacker)}
        values = {seat: Decimal(self.cards.values[card][index]) for seat, card in tops.items()}
        top_value = min(values.values()) if best == "low" else max(values.values())
        winner, *level = (seat for seat, value in values.items() if value == top_value)
        asked = "withhold" in self.after.legal_moves()
        if level:
            self._draw(attacker, called)
            return
        tie_below = len(set(values.values())) < len(values)
        undrawn = called is None and len(self.new_centre) <= len(self.centre)
        self._test("T10" if tie_below else "T7", undrawn, "it was a draw though one value was best", tie_below)
        losers = [card for seat, card in tops.items() if seat != winner]
        partners = any(self.cards.partners(tops[winner], card) for card in losers)
        if self.partnerships and partners:
            waiting = (self.new_piles, self.new_centre) == (self.piles, self.centre)
            self._test("T13", self.after.ending != "unfinished", "the game stopped in mid-round", decides=False)
            self._test("T16", asked and waiting, "the loser to a partner was not asked to withhold")
            self.audit.claims.update(Claim(card, 0) for card in tops.values())
            self._test("T17", self.after.to_move == 1 - winner, "the winner was asked in place of the loser")
            self._test("T21", not self._allows("steal"), "the loser may demand a check")
            self._test("T17", self._allows("surrender"), "the loser may not decline to withhold")
        else:
            chained = self.partnerships and self.cards.chained(tops[winner], losers[0])
            rule = "T15" if chained or self.players > len(tops) == 2 else "T14"
            self._test(rule, not asked, "a loser with no right to withhold was asked", partners or chained)
            self._win(winner, "T7")

    def _win(self, winner: int, rule: str) -> None:
        shown = [self.piles[seat][0] for seat in self._round_from(winner)]
        due = [pile[1:] for pile in self.piles]
        kept, got = due[winner], self.new_piles[winner]
        due[winner] = kept + shown + self.centre
        losers_paid = all(self.new_piles[seat] == pile for seat, pile in enumerate(due) if seat != winner)
        gained = sorted(got[len(kept) :] + self.new_centre) == sorted(shown + self.centre)
        took_them = losers_paid and gained and len(self.new_centre) <= len(self.centre)
        self._test(rule, took_them, "the shown cards did not go to the owner of the best value")
        self._test("T9", not self.new_centre, "the winner did not take the centre", bool(self.centre))
        self._test("T8", got == due[winner], "the cards went under in the wrong order", len({*shown, *self.centre}) > 1)
        self._close(due, [], winner, "T7", ("T22", True) if self.steal_after_win else ("T21", False))

    def _draw(self, attacker: int, called: list[str] | None) -> None:
        centre = self.centre + [self.piles[seat][0] for seat in self._round_from(attacker)]
        due = [pile[1:] for pile in self.piles]
        over = sum(map(bool, due)) == 1  # then the last player has taken the centre, which T12 judges
        drawn = called is not None and (over or len(self.new_centre) > len(self.centre))
        self._test("T9", drawn, "a tie for the best value was no draw")
        holds = called == centre and (over or (self.new_piles, self.new_centre) == (due, centre))
        self._test("T10", holds, "the shown cards did not all go to the centre, clockwise from the attacker")
        self._close(due, centre, attacker, "T9", ("T22" if self.banned else "T18", True))

    def _withhold(self, loser: int) -> None:
        winner, due = 1 - loser, list(self.piles)
        turned = [*self.piles[winner][1:], self.piles[winner][0]]
        due[winner] = turned + self.centre
        kept = sorted(self.new_piles[loser]) == sorted(due[loser])
        self._test("T16", kept, "the loser did not keep the card")
        self._test("T16", self.new_piles[winner][: len(turned)] == turned, "the winning card did not go under")
        self._test("T17", self.new_piles[loser] == due[loser], "the kept card did not stay on top")
        took_centre = self.new_piles[winner] == due[winner] and not self.new_centre
        self._test("T17", took_centre, "the winner did not take the centre", bool(self.centre))
        self._close(due, [], winner, "T16", ("T22", self.steal_after_win or not self.centre))

    def _steal(self, thief: int) -> None:
        victim, due = 1 - thief, list(self.piles)
        own, other = self.piles[thief][0], self.piles[victim][0]
        partners = self.cards.partners(own, other)
        taken = len(self.new_piles[victim]) < len(self.piles[victim])
        if partners:
            due[thief], due[victim] = [*due[thief][1:], own, other], due[victim][1:]
            got = self.new_piles[thief][: len(due[thief])]
            self._test("T18", taken and sorted(got) == sorted(due[thief]), "the attacker did not take the partner")
            self.audit.claims.update((Claim(own, 0), Claim(other, 0)))
            self._test("T20", got == due[thief], "the attacker's card did not go under first")
        else:
            due[thief] = [*due[thief][1:], own]
            if self.cards.chained(own, other):
                self._test("T15", not taken, "a partner's partner was stolen")
            got = self.new_piles[thief][: len(due[thief])]
            holds = got == due[thief] and self.new_piles[victim][: len(due[victim])] == due[victim]
            self._test("T19", holds, "a failed steal did not just put the attacker's card under")
            shown = self.after.view(thief).tops[victim] is not None
            self._test("T19", shown, "the attacker was not shown the checked card", decides=False)
        if due[victim]:
            stayed = (self.new_piles, self.new_centre) == (due, self.centre)
            self._test("T20", stayed, "the centre did not stay where it was", bool(self.centre))
        self._close(
            due, self.centre, victim, "T18" if partners else "T19", ("T18", True) if partners else ("T20", False)
        )

    def _close(self, due: Piles, centre: list[str], attacker: int, rule: str, leave: Leave) -> None:
        """The end of a round that should leave these piles, and by `rule` this attacker."""
        self.rounds += 1
        after, live = self.after, [seat for seat, pile in enumerate(due) if pile]
        result = (after.to_move, after.ending, after.winners)
        if not live:
            self._test("T12", result == (OVER, "draw", ()), "nobody has a card, yet the game is not drawn")
        elif len(live) == 1:
            holds = result == (OVER, "whole_pack", (live[0],)) and not self.new_centre
            holds = holds and self.new_piles[live[0]] == due[live[0]] + centre
            self._test("T12" if centre else "T11", holds, "the last player in did not win with the whole pack")
        elif self.rounds == self.max_rounds:
            self._test("T13", result == (OVER, "unfinished", ()), "the round limit did not end the game")
        else:
            self._test("T13", after.ending != "unfinished", "the game ended before the round limit", decides=False)
            dropped = len(live) < sum(map(bool, self.piles))
            self._test("T11", after.ending is None, "the game ended with two players still in", dropped)
            if attacker not in live:
                rule, attacker = "T12", next((seat for seat in live if seat > attacker), live[0])
            self._test(rule, after.to_move == attacker, "the wrong player attacks next", rule == "T12")
            self._offers(leave)

    def _offers(self, leave: Leave) -> None:
        """What the next attacker may do."""
        if self.fouled:
            return
        rule, allowed = leave
        if not self.partnerships:
            rule, allowed = "T15" if self.players > sum(map(bool, self.new_piles)) == 2 else "T14", False
        self.banned = not allowed
        offered = set(self.after.legal_moves())
        self._test("T7", offered - {"steal"} == self.cards.stats.keys(), "the moves on offer are not the stats", False)
        holds = ("steal" in offered) == self._allows("steal") == allowed
        self._test(rule, holds, f"a steal is {'refused' if allowed else 'allowed'}", bool(self.cards.groups))

    def _allows(self, move: str) -> bool:
        try:
            self.after.check(move)
        except MoveError:
            return False
        return True

    def _round_from(self, first: int) -> list[int]:
        seats = ((first + step) % self.players for step in range(self.players))
        return [seat for seat in seats if self.piles[seat]]
