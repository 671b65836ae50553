"""A scene as text, less what the player has just read."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules_engine.core import Pile, Scene


def changed_lines(scene: Scene, before: Scene, names: Sequence[str]) -> list[str]:
    """The lines that differ, each with those indented under it. A hand that has only lost cards is not listed again."""
    held = {str(pile.label): _ids(pile) for pile in before.piles if pile.seat == scene.seat}

    def is_old(pile: Pile) -> bool:
        return pile.seat == scene.seat and len(pile.cards) > 1 and _ids(pile) <= held.get(str(pile.label), Counter())

    brief = replace(scene, piles=[replace(pile, heading=None) if is_old(pile) else pile for pile in scene.piles])
    old = _blocks(before, names)
    return [block for block in _blocks(brief, names) if block not in old]


def _ids(pile: Pile) -> Counter[str]:
    return Counter(card.id for card in pile.cards)


def _blocks(scene: Scene, names: Sequence[str]) -> list[str]:
    return re.split(r"\n(?! )", "\n".join(scene.lines(names)))
