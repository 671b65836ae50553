"""Finding where the rules act on a card that a seat cannot see, in a way that the seat can.

A stretch of a game, up to a seat's next pick, is played twice: as it was, and with the cards that stay hidden from that
seat exchanged. The seat must see the same both times. What happens after its last pick is a showdown, and no leak.
"""

import ast
import inspect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from rules_engine.core import Event, Rng
from rules_engine.language.errors import RulesError
from rules_engine.language.machine import SHUFFLE, Machine
from rules_engine.language.picks import shuffle_names, shuffled
from rules_engine.language.program import CODE_FILE, Program
from rules_engine.language.resampling import Renaming, rename
from rules_engine.language.state import RulesState
from rules_engine.language.values import CardCopy

_LONGEST_STRETCH = 200  # moves
_TELLTALES = ("set", "show_to")


class Leak(NamedTuple):
    line: int
    seat: int
    moves: int  # how many of the game's moves show it
    is_kept: bool  # the seat sees nothing yet, but a local holds a fact about a hidden card
    kind: str = ""  # of the event that gives it away, if that is one of _TELLTALES


class _PlacedEvents(list[Event]):
    """Events, with the line of the rules that made each."""

    def __init__(self, program: Program, line: int) -> None:
        self.program, self.line, self.lines = program, line, list[int]()

    def append(self, event: Event) -> None:
        frame = inspect.currentframe()
        while frame and frame.f_code.co_filename != CODE_FILE:
            frame = frame.f_back
        self.lines.append(self.program.code[frame.f_lineno - 1][1] if frame else self.line)
        super().append(event)


def stretches(states: Sequence[RulesState]) -> Iterator[tuple[int, int, int]]:
    """Each seat, start and end worth trying: from a shuffle, or a pick of the seat's, up to its next pick."""
    starts: dict[int, list[int]] = {player.seat: [] for player in states[0].machine.players}
    for at, state in enumerate(states):
        if (seat := state.to_move) >= 0:
            yield from ((seat, start, at) for start in starts[seat][-4:] if at - start <= _LONGEST_STRETCH)
            starts[seat] = [at]
        elif state.machine.pick and state.machine.pick.kind == SHUFFLE:
            for each in starts.values():
                each.append(at)


def find_leak(
    states: Sequence[RulesState], moves: Sequence[str], seat: int, start: int, end: int, rng: Rng
) -> Leak | None:
    """`states[n]` is the game before `moves[n]`."""
    renaming = _exchange([state.machine for state in states[start : end + 1]], seat, rng)
    if all(card.id == states[0].machine.setting.cards[index].id for index, card in renaming.items()):
        return None
    true, twin = states[start].copy(), states[start].copy()
    program, in_shuffle = true.terms.program, _in_shuffle(true.machine)
    rename(twin.machine, {index: card for index, card in renaming.items() if index not in in_shuffle}, seat)
    for at in range(start, end):
        if (move := _renamed_move(true.machine, twin.machine, moves[at], renaming)) is None:
            return None  # the seat could infer that the cards do not lie so, which is fair
        try:
            seen = _seen(true, moves[at], seat), _seen(twin, move, seat)
        except RulesError:
            return None
        for one, other in zip_longest(*seen, fillvalue=(None, 0)):
            if one[0] != other[0]:
                # A variable that keeps its value makes no event, so the other game may be at any later line.
                told = {e.kind: line for e, line in (one, other) if isinstance(e, Event) and e.kind in _TELLTALES}
                kind = min(told, default="")
                return Leak(_deciding_line(program, one[1], other[1], told.get(kind)), seat, at + 1, False, kind)
    assert true.machine.pick and twin.machine.pick
    line, view, other_view = (
        _deciding_line(program, true.machine.pick.line, twin.machine.pick.line),
        true.view(seat),
        twin.view(seat),
    )
    if view != other_view:
        return Leak(line, seat, end, False)
    if view.plain(true.machine.frames) != other_view.plain(twin.machine.frames):
        return Leak(line, seat, end, True)
    return None


def _in_shuffle(m: Machine) -> set[int]:
    return {card.index for card in m.pick.options} if m.pick and m.pick.kind == SHUFFLE else set()


def _exchange(machines: Sequence[Machine], seat: int, rng: Rng) -> Renaming:
    """Exchange cards that the seat cannot tell apart after the first move, and does not get to know."""
    first, in_shuffle = machines[0], _in_shuffle(machines[0])
    groups: dict[int | None, list[CardCopy]] = {}
    for card in first.setting.cards:
        if not any(m.known[card.index] >> seat & 1 for m in machines[card.index in in_shuffle :]):
            groups.setdefault(None if card.index in in_shuffle else first.pools[seat][card.index], []).append(card)
    renaming: dict[int, CardCopy] = {}
    for cards in groups.values():
        others = cards[:]
        rng.shuffle(others)
        renaming |= {card.index: other for card, other in zip(cards, others, strict=True)}
    return renaming


def _renamed_move(m: Machine, twin: Machine, move: str, renaming: Renaming) -> str | None:
    """The same move in the twin, if it is legal there."""
    assert m.pick and twin.pick
    if m.pick.kind != twin.pick.kind:
        return None
    if m.pick.kind == SHUFFLE:
        order = [renaming.get(card.index, card) for card in shuffled(m, m.pick.options, move.split()[1:]) or ()]
        if set(order) != set(twin.pick.options):
            return None
        # Like copies go to their places in the order in which they lie.
        twin.pick = twin.pick._replace(options=tuple(order))
        return f"shuffle {' '.join(reversed(shuffle_names(twin, order)))}"
    name = move.removeprefix("random ") if m.pick.seat < 0 else move
    if not isinstance(option := m.menu[name], CardCopy):
        return move if name in twin.menu else None
    twin.menu = {name: renaming.get(option.index, option)}  # that very copy, and not the last of its kind
    return move if twin.menu[name] in twin.pick.options else None


def _seen(state: RulesState, move: str, seat: int) -> list[tuple[object, int]]:
    """Make a move. Return all that the seat sees of it, and then who is to move, each with its line."""
    assert state.machine.pick
    state.events = events = _PlacedEvents(state.terms.program, state.machine.pick.line)
    state.apply(move)
    placed = zip(events, events.lines, strict=True)
    seen = [(replace(event, rule="", seen_by=None), line) for event, line in placed if event.visible_to(seat)]
    return [*seen, (state.to_move, state.machine.pick.line if state.machine.pick else 0)]


def _deciding_line(program: Program, one: int, other: int, likeliest: int | None = None) -> int:
    """The `if` or `while` that leads to one of these lines and not to the other; failing that, one of them."""
    deciding = [
        node.lineno
        for node in (ast.walk(program.tree) if one != other else ())
        if isinstance(node, ast.If | ast.While)
        for block in (node.body, node.orelse)
        if block and sum(block[0].lineno <= line <= (block[-1].end_lineno or 0) for line in (one, other)) == 1
    ]
    return min(deciding or [line for line in ((likeliest,) if likeliest else (one, other)) if line] or [1])
