"""What cards and dice do to a match. Who moves next is for `turns` to say."""

from rules_engine.lockup.cards import (
    COUNT_OUT,
    HAND,
    KICK_OUT_HEALTH,
    PIN_ROUNDS,
    PIN_RUN,
    SUBMISSION,
    WEAK_UNDER,
    LockupCard,
)
from rules_engine.lockup.odds import pin_score
from rules_engine.lockup.state import Hold, LockupState, Pin

# By ending: its rule, and its kind of event.
_WAYS_OUT = {
    "knockout": ("L17", "knocked_out"),
    "pinfall": ("L18", "pinned"),
    "count_out": ("L20", "counted_out"),
    "submission": ("L23", "submits"),
}


def spend(state: LockupState, seat: int, card: str) -> None:
    """L4: from the hand to its player's discards."""
    state.hands[seat].remove(card)
    state.discards[seat] += (card,)


def draw(state: LockupState, seat: int, rule: str) -> None:
    """Up to seven, or as far as the pile goes."""
    hand, pile = state.hands[seat], state.piles[seat]
    if drawn := pile[: HAND - len(hand)]:
        state.piles[seat] = pile[len(drawn) :]
        hand += drawn
        hand.sort()
        if state.events is not None:
            state.log(rule, "draw", seat=seat, count=len(drawn))
            state.log(rule, "drawn", (seat,), seat=seat, cards=drawn)


def regain(state: LockupState, seat: int, points: int) -> int:
    """L12: health never rises above its start. Returns what was gained."""
    gained = min(points, state.terms.full_health[seat] - state.health[seat])
    state.health[seat] += gained
    return gained


def end_hold(state: LockupState, hold: Hold, rule: str, kind: str) -> None:
    """L15: the card goes to the holder's discards."""
    state.holds = tuple(other for other in state.holds if other != hold)
    state.discards[hold.holder] += (hold.card,)
    state.log(rule, kind, seat=hold.holder, target=hold.target, card=hold.card)


def hit(state: LockupState, target: int, card: LockupCard) -> None:
    """L5, L13, L15, L16: a hit deals its damage, a holder who is hit lets go, and a submission stays on."""
    hurt(state, target, card, "L15" if card.type == SUBMISSION else "L5", "hit")
    if state.holds and (hold := state.hold_of(target)) and hold.holder == target:
        end_hold(state, hold, "L16", "holder_hit")
    if not state.health[target]:
        go_out(state, target, "submission" if card.type == SUBMISSION else "knockout")
    elif card.type == SUBMISSION:
        state.discards[state.active] = state.discards[state.active][:-1]  # it stays on the table
        state.holds += (Hold(state.active, target, card.id),)
        state.log("L13", "hold", seat=state.active, target=target, card=card.id)


def hurt(state: LockupState, seat: int, card: LockupCard, rule: str, kind: str) -> None:
    """L23: health stops at 0."""
    state.health[seat] = max(0, state.health[seat] - card.damage)
    if state.events is not None:
        state.log(rule, kind, seat=seat, card=card.id, damage=card.damage, health=state.health[seat])


def cross_ropes(state: LockupState, seat: int, moved: int, card: str) -> None:
    """L16, L21: crossing ends a hold, and coming back resets the count."""
    state.outside ^= {moved}
    state.counts[moved] = 0
    left = moved in state.outside
    if left and moved == state.active:
        state.just_left = True
    if state.events is not None:
        kind = ("leaves" if left else "returns") if moved == seat else "throws" if left else "hauls"
        state.log("L11" if left else "L21", kind, seat=seat, target=moved, card=card)
    if hold := state.hold_of(moved):
        end_hold(state, hold, "L16", "hold_parted")


def begin_pin(state: LockupState, seat: int, target: int, card: str) -> None:
    state.pin = Pin(seat, target)
    state.log("L18", "cover" if _pin_dice(state, target) == 1 else "strong_cover", seat=seat, target=target, card=card)


def _pin_dice(state: LockupState, target: int) -> int:
    """L18: two dice against a wrestler under 10 health."""
    return 2 if state.health[target] < WEAK_UNDER else 1


def roll_for_pin(state: LockupState, pin: Pin, die: int) -> None:
    """L18, L19: the pinner rolls first, a tie breaks the run, and only a third win running stops the rounds."""
    pinner, target, rounds, run = pin
    if len(state.dice) < _pin_dice(state, target):
        state.dice += (die,)
        return
    dice, state.dice = state.dice, ()
    score = pin_score(dice, state.terms.strong_pin)
    rounds, run = rounds + 1, run + 1 if score > die else 0
    kind = "round" if len(dice) == 1 else "strong_round"
    state.log("L19", kind, seat=pinner, target=target, round=rounds, dice=dice, score=score, against=die, run=run)
    if run == PIN_RUN:
        go_out(state, target, "pinfall")
    elif rounds == PIN_ROUNDS:
        gained = regain(state, target, KICK_OUT_HEALTH)
        state.log(
            "L18", "kick_out" if gained else "kick_out_unhurt", seat=target, gained=gained, health=state.health[target]
        )
    else:
        state.pin = Pin(pinner, target, rounds, run)
        return
    state.pin = None


def count(state: LockupState, seat: int) -> None:
    """L20, L21: at 10 they are out."""
    state.counts[seat] += 1
    state.log("L21", "count", seat=seat, count=state.counts[seat])
    if state.counts[seat] == COUNT_OUT:
        go_out(state, seat, "count_out")


def go_out(state: LockupState, seat: int, how: str) -> None:
    """L23: at once. The last to go out names the ending."""
    rule, kind = _WAYS_OUT[how]
    state.log(rule, kind, seat=seat)
    if hold := state.hold_of(seat):
        end_hold(state, hold, "L16", "hold_ends")
    state.still_in = tuple(other for other in state.still_in if other != seat)
    state.down -= {seat}
    state.outside -= {seat}
    state.counts[seat] = 0
    state.discards[seat] += tuple(state.hands[seat])
    state.hands[seat] = []
    if len(state.still_in) == 1:
        state.ending, state.winners = how, state.still_in
