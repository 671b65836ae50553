"""What follows from a set's cards alone, and so need be worked out only once for all the matches at a table."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from rules_engine.rumble.cards.effects import Filter
from rules_engine.rumble.cards.model import Mode, RumbleCard

STAGES = ("venue", "feud", "stipulation", "manager")  # S3: of the Pre-match cards, before the rest
_FAR = 10**9  # beyond any Fortitude


class CardIndex:
    """Two tables by card id, and the methods below under their public names, which remember their answers."""

    def __init__(self, cards: Mapping[str, RumbleCard]) -> None:
        self.cards = cards
        self.picks = {card: f"pick {card}" for card in cards}
        self.least_fortitude = {card.id: _least_fortitude(card) for card in cards.values()}
        self.fitting = lru_cache(maxsize=1024)(self._fitting)
        self.stoppers = cache(self._stoppers)
        self.pre_match = lru_cache(maxsize=4096)(self._pre_match)
        self.meant = cache(self._meant)

    def _fitting(self, wanted: Filter) -> frozenset[str]:
        return frozenset([card.id for card in self.cards.values() if card.fits(wanted)])

    def _stoppers(self, kinds: frozenset[str]) -> frozenset[str]:
        """The reversals that name one of these kinds. No other can stop such a card."""
        reversals = [card.reversal for card in self.cards.values() if card.reversal]
        return frozenset([mode.id for mode in reversals if mode.stops_kinds & kinds])

    def _pre_match(self, held: tuple[str, ...], stage: str) -> list[str]:
        """The moves that play one of these cards at this stage, which is "" for the rest."""
        kinds = {card: self.cards[card].type for card in held}
        return [f"play {card}" for card, kind in kinds.items() if (kind if kind in STAGES else "") == stage]

    def _meant(self, move: str) -> tuple[bool, Mode, int | None]:
        """Of a legal "play" or "use": whether it is the latter, its mode and its target."""
        words = move.split()
        mode, target = named(self.cards, words)
        if words[0] == "use":
            mode = next(mode for mode in self.cards[words[1]].modes if mode.ability)
        assert mode is not None
        return words[0] == "use", mode, target


def _least_fortitude(card: RumbleCard) -> int:
    """Below this it cannot be played on its player's turn, unless another card lowers its cost."""
    return min((-_FAR if "needs" in mode.at else mode.cost for mode in card.on_turn), default=_FAR)


def named(cards: Mapping[str, RumbleCard], words: Sequence[str]) -> tuple[Mode | None, int | None]:
    """The mode that the words of a "play" name, if they name one, and the target."""
    target = int(words[-1]) if len(words) > 2 and words[-1].isdecimal() else None
    modes = cards[words[1]].modes
    if len(modes) == 1:
        return modes[0] if len(words) == (2 if target is None else 3) else None, target
    types = words[2 : None if target is None else -1]
    return next((mode for mode in modes if mode.type in types), None), target
