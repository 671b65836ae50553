"""A card, the ways to play it, and a set of cards with its deck lists. `snapshot` reads them."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.effects import Effect


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Mode:
    """One way to play a card. S10: a hybrid has two, and every other card has one."""

    id: str  # the card's
    title: str  # its name, case-folded
    type: str
    cost: int
    damage: int
    stun: int
    traits: frozenset[str]
    subtypes: frozenset[str]
    effects: tuple[Effect, ...]  # in printed order
    words: str  # how a move names it
    play: str  # the move that plays it, but for any target
    kinds: frozenset[str]  # its type, and the family of that
    is_maneuver: bool
    has_target: bool
    at: Mapping[str, tuple[Effect, ...]]  # by `when`, with "reverse" and "needs" split from "play"
    has_terms: bool  # more than its printed cost decides whether it may be played
    works_in_ring: bool
    requires: tuple[fx.Condition, ...]  # all of its "only if"s
    ability: Effect | None  # S11: the one that its player may activate
    stops: tuple[tuple[fx.Filter, Effect], ...]  # S7: what it reverses and by which effect, those with no cost first
    stops_kinds: frozenset[str]  # every kind that those may name, to rule a reversal out quickly

    def __repr__(self) -> str:
        return f"<{self.words}>"

    def fits(self, wanted: fx.Filter, damage: int, ace: bool = False) -> bool:
        """S10: a card being played is its one mode, with its damage as modified. S11: an ACE must be named."""
        if wanted is fx.ANY:
            return not ace
        if "ace" not in wanted.types if ace else wanted.types and self.kinds.isdisjoint(wanted.types):
            return False
        return not (
            (wanted.max_damage is not None and damage > wanted.max_damage)
            or (wanted.min_damage is not None and damage < wanted.min_damage)
            or (wanted.subtypes and self.subtypes.isdisjoint(wanted.subtypes))
            or (wanted.traits and self.traits.isdisjoint(wanted.traits))
            or (wanted.titles and self.title not in map(str.casefold, wanted.titles))
            or (wanted.max_cost is not None and self.cost > wanted.max_cost)
            or (wanted.min_cost is not None and self.cost < wanted.min_cost)
        )


@dataclass(frozen=True, slots=True, eq=False)
class RumbleCard:
    """One row of the set. Its cost, type and effects belong to its modes."""

    id: str
    name: str
    modes: tuple[Mode, ...]
    traits: frozenset[str]  # but for throw-out, which belongs to a mode
    logo: str  # a Superstar's id, or ""
    hand_size: int
    value: int
    reversal: Mode | None
    on_turn: tuple[Mode, ...]  # its maneuver and action modes

    @property
    def type(self) -> str:
        return self.modes[0].type

    @property
    def damage(self) -> int:
        return self.modes[0].damage

    @property
    def is_pre_match(self) -> bool:
        return self.type in fx.PRE_MATCH

    def fits(self, wanted: fx.Filter) -> bool:
        """Outside of play, a hybrid is both of its modes."""
        for mode in self.modes:  # noqa: SIM110 (a generator costs more than the tests do)
            if mode.fits(wanted, mode.damage):
                return True
        return False


@dataclass(frozen=True, slots=True, eq=False)
class CardSet:
    cards: Mapping[str, RumbleCard]
    decks: Mapping[str, Mapping[str, int]]  # a Superstar's id, to the count of each card

    def listed(self, superstar: str, *, pre_match: bool) -> list[str]:
        """A deck's Pre-match cards or its Arsenal: sorted ids, one for each copy."""
        counts = sorted(self.decks[superstar].items())
        return [card for card, count in counts if self.cards[card].is_pre_match == pre_match for _ in range(count)]
