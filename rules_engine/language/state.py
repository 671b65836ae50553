"""A rules game in progress, behind the core's interface."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from rules_engine import OpenDict
from rules_engine.core import CHANCE, OVER, Demonstration, IllegalMove, Rng, State, UnreadableMove
from rules_engine.language import limits, narration, runner
from rules_engine.language.actions import GameOver
from rules_engine.language.errors import LimitBroken, RulesError, did_you_mean, quoted
from rules_engine.language.knowledge import hide_now, hide_pick_later, settle_picks
from rules_engine.language.machine import CHOOSE, DONE, NO_RULE, SEVERAL, SHUFFLE, Coverage, Machine
from rules_engine.language.outline import PILE, SETUP
from rules_engine.language.picks import WAITING, answer, names_of, shuffle_names, shuffled
from rules_engine.language.program import Program
from rules_engine.language.resampling import resample
from rules_engine.language.setting import Setting
from rules_engine.language.values import NUMBERS, CardCopy, Value, as_json, read_number
from rules_engine.language.view import RulesView
from rules_engine.words import and_list, plural

UNFINISHED = "unfinished"
_NOTHING: frozenset[int] = frozenset()


@dataclass(frozen=True)
class RulesTerms:
    """What all the games of one table share."""

    program: Program
    setting: Setting
    options: Mapping[str, object]  # as JSON values
    values: Mapping[str, Value]  # the same options, as the rules read them
    max_moves: int


class RulesState(State):
    """`apply` raises RulesError at a fault in the rules, and the state is then of no further use.

    A state that was resampled is only imagined, and may be one that the rules can never reach. A fault there ends it as
    unfinished, unless a limit was broken.
    """

    __slots__ = ("_chances", "_history", "machine", "terms")

    def __init__(self, terms: RulesTerms, events: bool = False, coverage: Coverage | None = None) -> None:
        super().__init__(CHANCE, events)
        self.terms, self.machine = terms, Machine(terms.setting, terms.values)
        self._history: tuple[Any, ...] | None = ()  # (earlier, move), and so on; None if the state is imagined
        self._chances = 0  # in a row
        self.machine.tally = coverage
        self.apply("")

    def legal_moves(self) -> Sequence[str]:
        return [*self.machine.menu] if self.to_move >= 0 else ()

    def apply(self, move: str) -> None:
        """Make a move, and run the rules on to their next pause. With no pick waiting yet, start the game."""
        m = self.machine
        waiting = m.waiting  # a Pick's fields: its kind, seat and line come first
        if waiting is not None and self._history is not None:
            self._history = self._history, move
        if self.to_move == CHANCE:
            self._chances += 1
        else:
            self._chances = 0
            m.turns = self.turns = self.turns + 1
            m.steps_left += limits.STEPS_EARNED
        m.fuel = fuel = m.steps_left if m.steps_left < limits.MOVE_STEPS else limits.MOVE_STEPS
        try:
            if waiting is None:
                runner.call(m, SETUP)
                m.events = self.events
                runner.call(m, "game")
            elif self._chances > limits.CHANCES_IN_A_ROW:
                message = f"Chance moves more than {limits.CHANCES_IN_A_ROW:,} times with no pick by a player."
                raise LimitBroken(message, "Look for a loop that never ends.")
            else:
                m.events, m.shown = self.events, _NOTHING
                if waiting[0] == CHOOSE and m.events is None and m.tally is None:  # `answer`, with nobody watching
                    if type(sent := m.menu[move]) is CardCopy:
                        hide_pick_later(m, sent, 1 << self.to_move)
                    runner.resume(m, sent)
                elif (pick := m.pick) and (sent := answer(m, pick, move)) is not WAITING:
                    runner.resume(m, sent)
        except GameOver as end:
            self._end(end.winners, end.ending, end.rule)
        except runner.FAULTS as error:
            fault = runner.explain(self.terms.program, m, error, waiting[2] if waiting else 1)
            if self._history is not None or fault.is_limit:
                raise RulesError([fault], self.record()) from None
            self._end((), UNFINISHED, NO_RULE)
        else:
            if not m.frames or m.waiting is None:
                self._end((), "no_winner", NO_RULE)
            elif self.turns >= self.terms.max_moves:
                self._end((), UNFINISHED, NO_RULE)
            else:
                self.to_move = m.waiting[1]
        if m.unhidden:
            hide_now(m)
        if m.secrets:
            settle_picks(m)
        m.steps_left -= fuel - m.fuel

    def _end(self, winners: tuple[int, ...], ending: str, rule: int) -> None:
        m = self.machine
        self.to_move, self.winners, self.ending = OVER, winners, ending
        m.pick, m.menu, m.frames = None, {}, ()
        if m.events is not None:
            kind = "win" if winners else "no_winner"
            kind = kind if ending == kind else ending if ending == UNFINISHED and not winners else f"{kind}_as"
            narration.log(m, rule, kind, seats=winners, ending=narration.spaced(ending), count=self.turns)

    def record(self) -> Demonstration | None:
        """The game so far. None if this state is only imagined."""
        moves, history = [], self._history
        while history:
            history, move = history
            moves.append(move)
        return (
            None if history is None else Demonstration(moves[::-1], len(self.machine.players), (), self.terms.options)
        )

    def chance_moves(self) -> Sequence[str]:
        pick = self.machine.pick
        if pick is None or pick.seat != CHANCE or pick.kind == SHUFFLE:
            return ()
        is_distinct = len(self.machine.menu) == len(pick.options)
        return [
            f"random {name}" for name in (self.machine.menu if is_distinct else names_of(self.machine, pick.options))
        ]

    def sample_chance(self, rng: Rng) -> str:
        pick = self.machine.pick
        if pick is None or pick.kind != SHUFFLE:
            return rng.choice(self.chance_moves())
        names = shuffle_names(self.machine, pick.options)
        rng.shuffle(names)
        return f"shuffle {' '.join(names)}"

    def check(self, move: str) -> None:
        m, pick = self.machine, self.machine.pick
        if pick is None:
            raise self.refuse_after_end()
        rule = None if pick.rule == NO_RULE else self.terms.program.rules[pick.rule].as_rule()
        verb, _, rest = move.partition(" ")
        if pick.seat == CHANCE and verb == pick.kind:
            if rest in m.menu or (verb == SHUFFLE and shuffled(m, pick.options, rest.split())):
                return
        elif pick.seat != CHANCE and move in m.menu:
            return
        if pick.kind == SHUFFLE:
            pile = narration.slot_name(m, m.where[pick.options[0].index])
            why = f"A shuffle of {pile} is due: “shuffle”, and the ids of just its {len(pick.options)} cards."
        elif pick.seat == CHANCE:
            why = f"Chance is to pick: “random”, and one of {and_list(list(m.menu), 12, 'or')}."
        elif move == DONE and pick.kind == SEVERAL:
            why = f"{m.players[pick.seat].name} must pick {plural(pick.least - len(pick.picked), 'more', 'more')}."
        else:
            why = (
                f"{m.players[pick.seat].name} cannot pick {quoted(move)} now, only {and_list(list(m.menu), 12, 'or')}."
            )
        if not self._is_readable(move):
            raise UnreadableMove(f"{quoted(move)} is no move of this game. {did_you_mean(move, m.menu) or why}")
        raise IllegalMove(rule, why)

    def _is_readable(self, move: str) -> bool:
        """Whether it could be a move at some point, whatever is hidden now."""
        verb, _, rest = move.partition(" ")
        words = self.terms.program.words
        if verb == SHUFFLE and rest:
            return all(name in words or name.rpartition("#")[0] in words for name in rest.split())
        move = rest if verb == "random" and rest else move
        seats = [player.move for player in self.machine.players]
        return move in words or move in (DONE, "True", "False", "None", *seats) or read_number(move) is not None

    def copy(self) -> Self:
        return self._with(self.machine.copy(), self._history)

    def _with(self, machine: Machine, history: tuple[Any, ...] | None = None) -> Self:
        twin = object.__new__(type(self))
        twin.to_move, twin.ending, twin.winners, twin.turns = self.to_move, self.ending, self.winners, self.turns
        twin.terms, twin.machine, twin.events = self.terms, machine, None
        twin._history, twin._chances = history, self._chances
        return twin

    def view(self, seat: int) -> "RulesView[RulesState]":
        twin = self.copy()
        return RulesView(self.terms.program, twin.machine, seat, twin._with, twin.record)

    def redeal(self, seat: int, rng: Rng) -> Self:
        return self._with(resample(self.machine, seat, rng))

    def census(self) -> Counter[str]:
        return Counter(card.id for slot in self.terms.setting.piles for card in self.machine.slots[slot])

    def standing(self) -> Sequence[float]:
        """By each player's `score`, if the rules have one."""
        setting = self.terms.setting
        if "score" not in setting.outline.player:
            return ()
        scores = [self.machine.slots[setting.slot("score", player)] for player in setting.players]
        if not all(isinstance(score, NUMBERS) for score in scores):
            return ()
        return [float(score - min(0, *scores) + 1) for score in scores]

    def summary(self) -> Mapping[str, object]:
        setting = self.terms.setting
        parts: dict[str, OpenDict] = {"piles": {}, "values": {}}
        for slot in (*setting.piles, *setting.variables):
            name, kind, seat, card = setting.slots[slot]
            if card is None:
                part, value = parts["piles" if kind == PILE else "values"], self.machine.slots[slot]
                plain = as_json(value[::-1] if kind == PILE else value)
                if seat is None:
                    part[name] = plain
                else:
                    part.setdefault(f"player.{name}" if setting.outline.kind(name) == kind else name, []).append(plain)
        return parts
