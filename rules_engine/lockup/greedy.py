"""A bot that plays as a sensible person would: by rules of thumb, with no look-ahead."""

from collections.abc import Sequence

from rules_engine.core import Rng
from rules_engine.lockup.cards import (
    HEAL,
    MOST_STRIKES,
    PIN,
    REVERSAL,
    RING,
    SPECIAL,
    STRIKE,
    SUBMISSION,
    WEAK_UNDER,
    LockupCard,
)
from rules_engine.lockup.state import ACTION, ATTACK, DEFENCE, HELD, HOLDING, PASS, PICK_UP, RELEASE
from rules_engine.lockup.view import LockupView

_URGENT_COUNT = 5  # from here on, nothing matters but a ring card
_ONE_ATTACK = 5  # about what an attack deals
_WORTH_KEEPING = {STRIKE: MOST_STRIKES, SPECIAL: 1, SUBMISSION: 1, REVERSAL: 3, HEAL: 1, RING: 2, PIN: 1}

Hand = dict[str, list[LockupCard]]  # by type, the strongest first


def greedy(view: LockupView, legal: Sequence[str], rng: Rng) -> str:
    if len(legal) == 1:
        return legal[0]
    hand: Hand = {}
    for card_id in view.hand:
        card = view.terms.cards[card_id]
        if card.type in hand:
            hand[card.type].append(card)
            hand[card.type].sort(key=_strength, reverse=True)
        else:
            hand[card.type] = [card]
    return _BY_PHASE[view.public.phase](view, hand, legal)


def _strength(card: LockupCard) -> int:
    return card.damage + card.health


def _pick_up(view: LockupView, hand: Hand, legal: Sequence[str]) -> str:
    """Keep one good attack and the cards for a tight spot. When in one without its card, dig."""
    seat, public = view.seat, view.public
    keep = _WORTH_KEEPING
    if REVERSAL not in hand and any(hold.target == seat for hold in public.holds) and _owns(view, REVERSAL):
        keep = {RING: 1}
    elif seat in public.outside and RING not in hand and _owns(view, RING):
        keep = {} if public.counts[seat] >= _URGENT_COUNT else {REVERSAL: 1, SPECIAL: 1, PIN: 1}
    elif SPECIAL not in hand and SUBMISSION not in hand:
        keep = {**keep, REVERSAL: 2, HEAL: int(public.health[seat] < view.terms.full_health[seat])}
    for kind, cards in hand.items():
        if len(cards) > keep.get(kind, 0):
            return f"discard {cards[-1].id}"
    return PASS


def _owns(view: LockupView, kind: str) -> bool:
    return bool(view.terms.type_counts[view.seat][kind])


def _rivals(view: LockupView) -> list[int]:
    """The weakest first. Among equals, the nearest clockwise, so that no seat is picked on."""
    public = view.public
    rivals = [seat for seat in view.terms.clockwise[view.seat][1:] if seat in public.still_in]
    return sorted(rivals, key=public.health.__getitem__)


def _attack(view: LockupView, hand: Hand, legal: Sequence[str]) -> str:
    """Go for the weakest in reach: strikes first, then the best card to finish with."""
    for target in _rivals(view):
        playable = {kind: cards[0] for kind, cards in hand.items() if f"play {cards[0].id} {target}" in legal}
        if not playable:
            continue
        health = view.public.health[target]
        finisher = _finisher(view, hand, playable, health)
        if card := finisher if finisher and finisher.damage >= health else playable.get(STRIKE, finisher):
            return f"play {card.id} {target}"
    return PASS


def _finisher(view: LockupView, hand: Hand, playable: dict[str, LockupCard], health: int) -> LockupCard | None:
    special, hold = playable.get(SPECIAL), playable.get(SUBMISSION)
    if not (special and hold):
        return special or hold
    if max(special.damage, hold.damage) >= health:
        return special if special.damage >= hold.damage else hold
    if not view.terms.pick_up_when_held and len(view.public.still_in) == 2:
        return hold  # with no pick-up, a target who has no reversal never finds one
    if PIN in hand and health - special.damage < WEAK_UNDER:
        return special  # a hold would bar the pin
    lasts = 2 if len(view.public.still_in) == 2 else 1  # in a crowd, a holder is soon hit
    return hold if hold.damage * lasts >= special.damage else special


def _reverse(view: LockupView, hand: Hand, legal: Sequence[str]) -> str:
    """At the first chance: that stops the whole attack, and by default leaves nobody down to be pinned."""
    return f"play {hand[REVERSAL][0].id}"


def _keep_hold(view: LockupView, hand: Hand, legal: Sequence[str]) -> str:
    """Keep it on, unless there is a quicker win, a count to beat or a crowd to fight."""
    seat, public = view.seat, view.public
    hold = next(hold for hold in public.holds if hold.holder == seat)
    health, squeeze = public.health[hold.target], view.terms.cards[hold.card].damage
    attack = min(len(hand.get(STRIKE, ())), MOST_STRIKES) + (hand[SPECIAL][0].damage if SPECIAL in hand else 0)
    if seat in public.outside and public.counts[seat] >= max(_URGENT_COUNT, public.counts[hold.target]):
        return RELEASE
    if squeeze >= health or (not view.terms.pick_up_when_held and len(public.still_in) == 2 and attack < health):
        return PASS
    may_pin = PIN in hand and attack and health - attack < WEAK_UNDER and seat not in public.outside
    in_a_crowd = len(public.still_in) > 2 and attack > squeeze
    return RELEASE if attack >= health or may_pin or in_a_crowd else PASS


def _act(view: LockupView, hand: Hand, legal: Sequence[str]) -> str:
    """Pin, get back in, heal, or throw someone out, in that order."""
    seat, public, rivals = view.seat, view.public, _rivals(view)
    if PIN in hand:
        for target in rivals:
            # A lone pin card is better kept when one more attack would earn the second die.
            nearly_weak = WEAK_UNDER <= public.health[target] < WEAK_UNDER + _ONE_ATTACK and len(hand[PIN]) == 1
            if (move := f"play {hand[PIN][0].id} {target}") in legal and not nearly_weak:
                return move
    if RING in hand and seat in public.outside:
        return f"play {hand[RING][0].id} {seat}"
    if HEAL in hand:
        missing = view.terms.full_health[seat] - public.health[seat]
        for card in hand[HEAL]:
            if card.health <= missing or (missing and public.health[seat] < WEAK_UNDER):
                return f"play {card.id}"
    if RING in hand:
        for target in reversed(rivals):
            if target not in public.outside and _worth_throwing(view, hand, target):
                return f"play {hand[RING][0].id} {target}"
    return PASS


def _worth_throwing(view: LockupView, hand: Hand, target: int) -> bool:
    """When they have no ring card to hand, with a spare one, or to buy time when hurt and behind."""
    public, cards = view.public, view.terms.cards
    spent = sum(cards[card].type == RING for card in public.discards[target])
    stranded = spent == view.terms.type_counts[target][RING]
    mine = public.health[view.seat]
    return stranded or len(hand[RING]) > 1 or (mine < WEAK_UNDER and mine < public.health[target])


_BY_PHASE = {
    PICK_UP: _pick_up,
    ATTACK: _attack,
    DEFENCE: _reverse,
    HELD: _reverse,
    HOLDING: _keep_hold,
    ACTION: _act,
}
