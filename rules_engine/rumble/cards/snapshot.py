"""Cards and deck lists from a snapshot, with their effects sorted by the moment at which they act."""

from collections.abc import Sequence
from types import MappingProxyType

from rules_engine.core import SetupError, Snapshot, damaged, expect
from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.effect_checks import check_sense
from rules_engine.rumble.cards.effect_json import Fields, read_effect
from rules_engine.rumble.cards.effects import Effect, EffectError
from rules_engine.rumble.cards.model import CardSet, Mode, RumbleCard


def read_set(snapshot: Snapshot) -> CardSet:
    cards: dict[str, RumbleCard] = {}
    for entry in expect(snapshot, "cards", list):
        card_id = expect(entry, "id", str)
        if card_id in cards or card_id.split() != [card_id]:
            raise damaged(f"the id {card_id!r} is repeated, or is not one word")
        try:
            cards[card_id] = read_card(entry)
        except EffectError as error:
            raise SetupError(f"The snapshot is damaged, at the card {card_id!r}. {error.why}") from None
    decks = expect(snapshot, "decks", dict)
    for superstar in decks:
        if superstar not in cards or cards[superstar].type != "superstar":
            raise damaged(f"{superstar!r} has a deck, but is no Superstar")
        for card_id in expect(decks, superstar, dict):
            if card_id not in cards or expect(decks[superstar], card_id, int) < 1:
                raise damaged(f"the deck of {superstar!r} cannot hold {card_id!r}")
    lists = {superstar: MappingProxyType(dict(counts)) for superstar, counts in decks.items()}
    return CardSet(cards, MappingProxyType(lists))


def read_card(entry: object) -> RumbleCard:
    card = Fields(entry, ("id", "name", "modes", "damage", "stun", "traits", "subtypes", "logo", "hand_size", "value"))
    given = [Fields(mode, ("type", "cost", "throw_out", "effects")) for mode in card.items("modes", 1)]
    types = [mode.word("type", fx.TYPES) for mode in given]
    if len(types) > 1 and (len(types) > 2 or types[0] == types[1] or not set(types) <= set(fx.PLAYED)):
        raise EffectError("A hybrid joins two different types of maneuver, action or reversal.")
    traits = frozenset(card.words("traits", [trait for trait in fx.TRAITS if trait != "throw_out"]))
    modes = tuple(_mode(card, mode, traits, len(given) > 1) for mode in given)
    if sum(len(mode.at.get("activate", ())) for mode in modes) > 1:
        raise EffectError("A card has at most one activated ability.", 'join them with "choose (… | …)"')
    return RumbleCard(
        card.text("id"),
        card.text("name"),
        modes,
        traits,
        card.text("logo", ""),
        card.number("hand_size", 0),
        card.number("value", 0),
        next((mode for mode in modes if mode.type == "reversal"), None),
        tuple(mode for mode in modes if mode.is_maneuver or mode.type == "action"),
    )


def _mode(card: Fields, mode: Fields, traits: frozenset[str], hybrid: bool) -> Mode:
    card_type, throws_out = mode.word("type", fx.TYPES), mode.flag("throw_out")
    effects = tuple(read_effect(effect) for effect in mode.items("effects"))
    for effect in effects:
        check_sense(effect, card_type)
    at = by_moment(effects)
    if len(at.get("only_after", ())) > 1:
        raise EffectError('A card has at most one "only after".', 'join them with "or"')
    is_maneuver = card_type in fx.MANEUVERS
    names_target = any("target" in effect.names for effect in effects if effect.when not in fx.FROM_RING)
    family = "maneuver" if is_maneuver else "pre_match" if card_type in fx.PRE_MATCH else card_type
    stops = tuple(
        (effect.acts[0].card, effect)
        for effect in sorted(at.get("reverse", ()), key=lambda effect: bool(effect.pay))
        if isinstance(effect.acts[0], fx.Reverse)
    )
    words = f"{card.text('id')} {card_type}" if hybrid else card.text("id")
    return Mode(
        id=card.text("id"),
        title=card.text("name").casefold(),
        type=card_type,
        cost=mode.number("cost", 0),
        damage=card.number("damage", 0),
        stun=card.number("stun", 0),
        traits=traits | {"throw_out"} if throws_out else traits,
        subtypes=frozenset(word.casefold() for word in card.words("subtypes")),
        effects=effects,
        words=words,
        play=f"play {words}",
        kinds=frozenset((card_type, family)),
        is_maneuver=is_maneuver,
        has_target=is_maneuver or (card_type == "action" and (names_target or throws_out)),
        at=at,
        has_terms=any(when in at for when in ("needs", "only_after", "only_if")),
        works_in_ring=any(when in at for when in fx.FROM_RING),
        requires=tuple(test for effect in at.get("only_if", ()) for test in effect.conditions),
        ability=at["activate"][0] if "activate" in at else None,
        stops=stops,
        stops_kinds=frozenset(kind for stopped, _ in stops for kind in stopped.types or fx.PLAYED),
    )


def by_moment(effects: Sequence[Effect]) -> dict[str, tuple[Effect, ...]]:
    at: dict[str, tuple[Effect, ...]] = {}
    for effect in effects:
        moment = effect.when
        if moment == "play":
            first = effect.acts[0]
            if isinstance(first, fx.Reverse):
                moment = "reverse"
            elif isinstance(first, fx.Modify) and first.what in ("cost", "lift_only_after"):
                moment = "needs"
        at[moment] = (*at.get(moment, ()), effect)
    return at
