"""The cards as the referee reads them: each printed sentence, sorted by when it acts, and what a filter asks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules_engine.core import Claim
from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.model import Mode, RumbleCard


class Sentence(NamedTuple):
    effect: fx.Effect
    claim: Claim


class ModeText:
    """One mode's sentences. `first` is how many the card prints before them, and `words` how a move names the mode."""

    def __init__(self, mode: Mode, first: int, words: str) -> None:
        self.words, self.is_maneuver = words, mode.type in fx.MANEUVERS
        self.throw_out = Claim(mode.id, first + len(mode.effects)) if "throw_out" in mode.traits else None
        self.at: dict[str, list[Sentence]] = {}
        for index, effect in enumerate(mode.effects, first):
            self.at.setdefault(_moment(effect), []).append(Sentence(effect, Claim(mode.id, index)))
        self.works_in_ring = not self.at.keys().isdisjoint(fx.FROM_RING)
        aims = any(mentions(effect, "target") for effect in mode.effects if effect.when not in fx.FROM_RING)
        self.has_target = self.is_maneuver or aims or self.throw_out is not None  # M3


def read_texts(cards: Mapping[str, RumbleCard]) -> dict[Mode, ModeText]:
    texts = {}
    for card in cards.values():
        first = 0
        for mode in card.modes:
            texts[mode] = ModeText(mode, first, f"{card.id} {mode.type}" if len(card.modes) > 1 else card.id)
            first += len(mode.effects) + ("throw_out" in mode.traits)
    return texts


def _moment(effect: fx.Effect) -> str:
    """Its `when`, but for the sentences that decide whether the card may be played at all."""
    match effect.acts:
        case (fx.Reverse(),):
            return "reverse"
        case (fx.Modify(what="cost" | "lift_only_after" as what, lasts="this_card"),):
            return what
    return effect.when


def mentions(effect: fx.Effect, who: str) -> bool:
    compared = ["target" for test in effect.conditions if test.compare and test.than is None]
    parts = (*effect.conditions, *fx.every_act(effect.acts), *fx.every_tally(effect.acts))
    return who in (*compared, *[part.who for part in parts])


def fits(wanted: fx.Filter, mode: Mode, damage: int, ace: bool = False) -> bool:
    """Whether a card in play, with its damage as modified, is one that the filter names. S11: an ACE must be named."""
    family = "maneuver" if mode.type in fx.MANEUVERS else "pre_match" if mode.type in fx.PRE_MATCH else None
    return (
        ("ace" in wanted.types if ace else not wanted.types or mode.type in wanted.types or family in wanted.types)
        and (not wanted.subtypes or any(word in mode.subtypes for word in wanted.subtypes))
        and (not wanted.traits or any(word in mode.traits for word in wanted.traits))
        and (not wanted.titles or any(title.casefold() == mode.title for title in wanted.titles))
        and (wanted.min_damage or 0) <= damage <= (damage if wanted.max_damage is None else wanted.max_damage)
        and (wanted.min_cost or 0) <= mode.cost <= (mode.cost if wanted.max_cost is None else wanted.max_cost)
    )


def fits_at_rest(wanted: fx.Filter, modes: Sequence[Mode]) -> bool:
    """S10: outside of play, a hybrid is both its modes."""
    return wanted is fx.ANY or any(fits(wanted, mode, mode.damage) for mode in modes)
