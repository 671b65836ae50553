"""The table as one seat sees it, as a `Scene`."""

from collections.abc import Iterable, Iterator, Sequence

from rules_engine.core import Message, Pile, Scene, SceneCounter, SeenCard
from rules_engine.rumble.cards.model import RumbleCard
from rules_engine.rumble.engine.in_play import Play
from rules_engine.rumble.engine.player import Corner
from rules_engine.rumble.engine.state import OpenFacts, RumbleTerms
from rules_engine.rumble.formats.battle_royal import SecretChoice, shared_fortitude
from rules_engine.rumble.text.card_text import card_text, effect_text, rules_text
from rules_engine.rumble.text.menus import numbers, spaced
from rules_engine.rumble.text.narration import against
from rules_engine.rumble.text.phrases import TERMS
from rules_engine.rumble.text.words import PILES, WORDS


def scene_of(
    terms: RumbleTerms, viewer: int, corners: Sequence[Corner], public: OpenFacts, names: Sequence[str]
) -> Scene:
    piles: list[Pile] = []
    counters, notes = [], []
    for seat in public.circle:
        corner = corners[seat]
        piles += _piles(terms, seat, corner, seat == viewer, public)
        if seat != viewer and terms.sides[seat] == terms.sides[viewer]:
            counters.append(SceneCounter(WORDS("partner"), seat))
        counters.append(SceneCounter(WORDS("fortitude"), seat, corner.fortitude))
        if ability := card_text(terms.superstars[seat]):
            notes.append(WORDS("ability", seat=names[seat], text=ability))
        if seen := [WORDS("at_place", card=terms.cards[c].name, place=corner.arsenal - at) for at, c in corner.peeked]:
            notes.append(WORDS("known_arsenal", seat=names[seat], cards=seen[::-1]))
    if terms.options.is_royal and (each := [corners[seat].fortitude for seat in public.circle]):
        shared = shared_fortitude(each, terms.options.shared_fortitude)
        counters.append(SceneCounter(WORDS("shared_fortitude"), None, shared))
    if out := [names[seat] for seat in public.seating if seat not in public.circle]:
        notes.append(WORDS("are_out", seats=out))
    if waiting := public.waiting:
        key = "waiting_for_seat" if public.overdue else "waiting"
        notes.append(WORDS(key, count=len(waiting), seat=names[waiting[0]], turn=public.next_entry))
    notes.append(WORDS("turn", turn=public.turns, seat=names[public.active]) if public.turns else WORDS("before_match"))
    if public.current and public.ending is None:
        notes.append(_in_play(public.current, terms.cards[public.current.mode.id].name, names))
    return Scene(viewer, piles, counters, notes)


def _piles(terms: RumbleTerms, seat: int, corner: Corner, own: bool, public: OpenFacts) -> Iterator[Pile]:
    def seen(ids: Iterable[str], in_full: bool = False) -> tuple[SeenCard, ...]:
        cards = [terms.cards[card] for card in ids]
        return tuple(SeenCard(card.id, card.name, _about(card) if in_full else None) for card in cards)

    yield Pile(PILES("arsenal"), seat, corner.arsenal, seen(card for _, card in reversed(corner.peeked)))
    heading = WORDS("your_hand" if own else "known_hand")
    yield Pile(PILES("hand"), seat, corner.hand, seen(corner.known, own), heading, is_hand=True)
    yield Pile(PILES("ring"), seat, len(corner.ring), seen(mode.id for mode in corner.ring), PILES("ring"))
    yield Pile(PILES("ringside"), seat, len(corner.ringside), seen(reversed(corner.ringside)))
    if corner.removed:
        yield Pile(PILES("removed"), seat, len(corner.removed), seen(corner.removed))
    if corner.pre_match and (not public.turns or isinstance(public.question, SecretChoice)):
        yield Pile(PILES("pre_match"), seat, len(corner.pre_match), seen(corner.pre_match))
    if (play := public.current) and play.in_air and play.seat == seat:
        yield Pile(WORDS("being_played"), seat, 1, seen([play.mode.id]))


def _about(card: RumbleCard) -> Message:
    modes = [WORDS("numbers", numbers=numbers(mode, mode.cost)) for mode in card.modes]
    return WORDS("about", modes=modes, text=spaced([card_text(card)]))


def _in_play(play: Play, name: str, names: Sequence[str]) -> Message:
    mode, text = play.mode, WORDS("lost_text") if play.blank else spaced(rules_text(play.mode))
    key = "maneuver_in_play" if mode.is_maneuver else "in_play"
    if play.ace:
        key = "ability_in_play" if mode.type == "superstar" else "ace_in_play"
        text = effect_text(mode.at["activate"][0], mode)
    aim = against(None if play.target is None else names[play.target])
    return WORDS(
        key, card=name, type=TERMS(mode.type), seat=names[play.seat], against=aim, damage=play.damage, text=text
    )
