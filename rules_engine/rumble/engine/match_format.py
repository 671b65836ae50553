"""The points at which the four formats differ. `formats` fills them in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules_engine.rumble.engine.in_play import Play, Refusal, Step

S = TypeVar("S")  # always RumbleState, which holds its format and so cannot be imported here
Fallen = Mapping[int, int | None]  # those who fall, each with whoever's doing it was


@dataclass(frozen=True, slots=True)
class MatchFormat(Generic[S]):
    """One function for each such point. Each takes the state first; a seat `by` is whoever caused something."""

    cite: Callable[[str], str]  # the rule of this format that covers what a multiplayer rule does
    fortitude_rule: str
    take_seats: Callable[[S], None]
    pre_match: Callable[[tuple[int, ...]], list[Step]]  # how these seats' Pre-match cards come into play
    opponents: Callable[[S, int], tuple[int, ...]]  # clockwise
    why_no_target: Callable[[S, int, int], Refusal]  # seat, target
    follow_up_obstacle: Callable[[S, Play, int | None], Refusal | None]  # the previous card, and the new target
    reversers: Callable[[S, Play], tuple[int, ...]]  # who is asked to reverse this, in order
    reactors: Callable[[S, Play], Sequence[int]]  # whose Rings react to it
    next_player: Callable[[S], int]
    reversal_damage: Callable[[S, Play], int]
    arsenal_emptied: Callable[[S, int, int], None]  # seat, by
    throw_out: Callable[[S, int, int], None]  # seat, by
    count_out: Callable[[S, Fallen, bool], None]  # and whether it is by a card's text
    fall: Callable[[S, Fallen, str], None]  # and the ending, should it end the match
    # Only some formats have these.
    shared_fortitude: Callable[[S], int] | None = None  # what maneuvers are held against, in place of one's own
    settle: Callable[[S], None] | None = None  # called as each effect ends, to see if the match is over
    interlude: Callable[[S], Step | None] | None = None  # something to be done once the current card has resolved
    arrival: Callable[[S], Step | None] | None = None  # something to be done between two turns
