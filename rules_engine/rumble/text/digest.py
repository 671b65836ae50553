"""Bots' turns at a big table, each summed up in a line."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise

from rules_engine.core import Event, Message
from rules_engine.rumble.text.words import WORDS

BIG_TABLE = 4  # players, and more
_ALWAYS_TOLD = {"out", "pin", "count_out", "fall", "eliminated", "reward", "wait", "enter", "skip_turn", "result"}


def digest(
    events: Sequence[Event], people: Collection[int], names: Sequence[str], card_name: Callable[[str], str]
) -> Iterator[Event | Message]:
    """Sum up each turn that is over, unless it was a person's or named one. What touches a person is always told."""
    starts = [at for at, event in enumerate(events) if event.kind == "turn"]
    for start, end in pairwise([0, *starts, len(events)]):
        turn = events[start:end]
        plays = [event for event in turn if event.kind in ("turn", "play", "use", "reverse")]
        if start not in starts or end == len(events) or any(_touches(event, people) for event in plays):
            yield from turn
        elif turn:
            yield _summed_up(turn, names, card_name)
            yield from (event for event in turn if event.kind in _ALWAYS_TOLD or _touches(event, people))


def _touches(event: Event, people: Collection[int]) -> bool:
    return event.seat in people or event.target in people


def _summed_up(turn: Sequence[Event], names: Sequence[str], card_name: Callable[[str], str]) -> Message:
    plays: list[Message] = []
    damage: Counter[int] = Counter()
    aimed_at = None  # a target is named only when it changes
    for event in turn:
        if event.kind in ("play", "use") and event.card:
            is_same = event.target is None or event.target == aimed_at
            aim = "" if is_same else WORDS("brief_against", target=names[event.target or 0])
            aimed_at = aimed_at if event.target is None else event.target
            is_ability = event.kind == "use" and not event.facts["ace"]
            plays.append(
                WORDS("brief_ability" if is_ability else "brief_play", card=card_name(event.card), against=aim)
            )
        elif event.kind in ("reverse", "overturn_reverses") and plays:
            plays[-1] = WORDS("brief_reversed", play=plays[-1])
        elif event.kind == "damage" and event.target is not None:
            damage[event.target] += len(event.cards)
    hurt = [WORDS("brief_damage", seat=names[seat], count=count) for seat, count in damage.items() if count]
    key = "brief_idle" if not plays else "brief_turn_with_damage" if hurt else "brief_turn"
    return WORDS(key, turn=str(turn[0].facts["turn"]), seat=names[turn[0].seat or 0], plays=plays, hurt=hurt)
