"""Holds the engine, after every move, to the referee's own reading of the rules."""

from collections.abc import Sequence

from rules_engine.core import CHANCE, OVER, Audit, Event, Referee
from rules_engine.lockup.referee_scorecard import Scorecard
from rules_engine.lockup.referee_script import MatchScript
from rules_engine.lockup.state import LockupState
from rules_engine.lockup.terms import LockupTerms


class LockupReferee(Referee):
    """It needs no `before`: its scorecard was held equal to that state one move ago."""

    def __init__(self, audit: Audit, terms: LockupTerms) -> None:
        self._audit, self._names = audit, terms.names
        self._card = Scorecard(audit, terms)
        self._script = MatchScript(terms, self._card)
        self._steps = self._script.match()
        self.due = next(self._steps)

    def rule_for(self, move: str | None) -> str:
        return self.due.rule

    def judge(self, before: LockupState, move: str, after: LockupState, events: Sequence[Event]) -> None:
        self._script.steered_by.clear()
        self.due = self._steps.send(move)
        self._audit.claims.update(self._script.claims)
        self._script.claims.clear()
        if not self._card.differs_at_the_root(after) and not self._judge_order(move, after):
            return
        if self._card.agrees_with(after, move):
            self._judge_secrets(events)
            if self.due.seat == OVER:
                self._judge_result(after)
            elif self.due.seat != CHANCE:
                self._judge_choices(after)

    def _judge_order(self, move: str, after: LockupState) -> bool:
        due = self.due
        rules = dict.fromkeys((*self._script.steered_by, due.rule))
        if (after.to_move, after.phase) == (due.seat, due.phase):
            for rule in rules:
                self._audit.check(rule, True, "")
            return True
        given, wanted = self._step(after.to_move, after.phase), self._step(due.seat, due.phase)
        rule = "L23" if after.ending == "unfinished" else "L22" if after.to_move == OVER else next(iter(rules))
        if after.to_move == due.seat and {after.phase, due.phase} == {"held", "pick-up"}:
            rule = "L15"  # which of the two comes first
        elif after.phase == due.phase == "pick-up":
            rule = "L1"  # whose turn is next, whatever ended the last
        self._audit.check(rule, False, f'After "{move[:60]}" comes {given}, where the rules give {wanted}.')
        return False

    def _judge_secrets(self, events: Sequence[Event]) -> None:
        """L3: a card that is named to a seat lies face up, or is in that seat's own hand."""
        card = self._card
        for event in events:
            for named in (*event.cards, *filter(None, [event.card])):
                if any(named in pile for pile in (*card["discards"], *filter(None, card["hold"]))):
                    continue
                for seat, name in enumerate(self._names):
                    if event.visible_to(seat) and named not in card["hand"][seat]:
                        self._audit.check("L3", False, f"{name} is told of {named}, which is hidden from them.")

    def _step(self, seat: int, phase: str) -> str:
        return (
            "the end" if seat == OVER else f"chance ({phase})" if seat == CHANCE else f"{self._names[seat]} ({phase})"
        )

    def _judge_result(self, after: LockupState) -> None:
        ending = self._script.ending
        winners = [] if ending == "unfinished" else self._script.left()
        self._audit.check("L22", list(after.winners) == winners, f"The winners are {after.winners}, not {winners}.")
        self._audit.check("L23", after.ending == ending, f"The ending is {after.ending}, not {ending}.")

    def _judge_choices(self, after: LockupState) -> None:
        due, offered = self.due, set(after.legal_moves())
        faults = dict.fromkeys((rule for rule, _ in due.moves.values()), "")
        for move in (*due.moves, *sorted(offered.difference(due.moves))):
            rule, legal = due.moves.get(move, (due.rule, False))
            if legal != (move in offered):
                faults[rule] = f'{self._step(due.seat, due.phase)} is {"denied" if legal else "offered"} "{move}".'
        for rule, fault in faults.items():
            self._audit.check(rule, not fault, fault)
