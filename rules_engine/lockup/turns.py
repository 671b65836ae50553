"""The order of play: who is asked what, and what follows each move."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from rules_engine.core import CHANCE, OVER
from rules_engine.lockup import effects
from rules_engine.lockup.cards import HAND, HEAL, RING, STRIKE
from rules_engine.lockup.state import (
    ACTION,
    ATTACK,
    DEAL,
    DEFENCE,
    ENDED,
    HELD,
    HOLDING,
    LOCK_UP,
    PASS,
    PICK_UP,
    PINNING,
    RESHUFFLE,
    Attack,
    LockupState,
)  # fmt: skip

_attack_of = lru_cache(maxsize=4096)(Attack)  # to find one again is quicker than to make it


def _lock_up(state: LockupState, move: str) -> None:
    """L1, L2: the highest goes first, and only those tied for highest roll again."""
    die = int(move[-1])
    state.log("L1", "roll", seat=state.rolling[len(state.dice)], die=die)
    state.dice += (die,)
    if len(state.dice) < len(state.rolling):
        return
    best = max(state.dice)
    highest = tuple(seat for seat, rolled in zip(state.rolling, state.dice, strict=True) if rolled == best)
    state.rolling, state.dice = highest, ()
    if len(highest) > 1:
        state.log("L2", "tie", seats=highest, die=best)
    else:
        state.active, state.phase, state.rolling = highest[0], DEAL, state.still_in
        state.log("L1", "first", seat=state.active)


def _shuffle(state: LockupState, move: str) -> None:
    """L1, L4: the discards become the pile, and the draw goes on."""
    seat, pile = state.shuffler(), tuple(move.split()[1:])
    state.piles[seat], state.discards[seat] = pile, ()
    state.unshuffled[seat] = (*state.hands[seat], *[hold.card for hold in state.holds if hold.holder == seat])
    if state.phase == RESHUFFLE:
        state.log("L4", "reshuffle", seat=seat, count=len(pile))
        _refill(state)
        return
    state.log("L1", "shuffle", seat=seat, count=len(pile))
    effects.draw(state, seat, "L1")
    state.rolling = state.rolling[1:]
    if not state.rolling:
        _begin_turn(state, state.active)


def _begin_turn(state: LockupState, seat: int) -> None:
    """L15: under `pick_up_when_held = false`, a held wrestler is asked about the hold first."""
    state.active = state.to_move = seat
    state.just_left = False
    if state.events is not None:
        state.log("L1", "turn", seat=seat, turn=state.turns + 1)
    if not state.terms.pick_up_when_held and state.is_held(seat):
        state.phase = HELD
    else:
        _begin_pick_up(state, seat)


def _begin_pick_up(state: LockupState, seat: int) -> None:
    """L3, L4: standing up is automatic."""
    state.phase = PICK_UP
    if seat in state.down:
        state.down -= {seat}
        if state.events is not None:
            state.log("L3", "stand", seat=seat)


def _pick_up(state: LockupState, move: str) -> None:
    """L3: discard any number of cards, then refill."""
    if move == PASS:
        _refill(state)
        return
    card = move.removeprefix("discard ")
    effects.spend(state, state.active, card)
    if state.events is not None:
        state.log("L3", "discard", seat=state.active, card=card)


def _refill(state: LockupState) -> None:
    """L3, L4. Then a wrestler in a hold must settle that before any attack (L15)."""
    seat = state.active
    effects.draw(state, seat, "L3")
    if len(state.hands[seat]) < HAND:
        if state.discards[seat]:
            state.phase, state.to_move = RESHUFFLE, CHANCE
            return
        state.log("L4", "short_hand", seat=seat, count=len(state.hands[seat]))
    hold = state.hold_of(seat) if state.holds else None
    state.to_move = seat
    state.phase = ATTACK if hold is None else HOLDING if hold.holder == seat else HELD


def _attack(state: LockupState, move: str) -> None:
    """L5, L6, L8: the first card names the target, who is asked after every card."""
    if move == PASS:
        if state.events is not None:
            state.log("L6", "stop" if state.attack else "no_attack", seat=state.active)
        _end_attack(state)
        return
    _, card, named = move.split()
    effects.spend(state, state.active, card)
    state.attack = _attack_of(int(named), card, state.attack.hits if state.attack else 0)
    state.phase, state.to_move = DEFENCE, state.attack.target
    if state.events is not None:
        state.log(
            "L5", "follow_up" if state.attack.hits else "attack", seat=state.active, target=state.to_move, card=card
        )


def _defend(state: LockupState, move: str) -> None:
    """L7, L8: a reversal cancels the card and ends the attack. Else it is a hit."""
    assert state.attack is not None
    target, played, hits = state.attack
    if move != PASS:
        reversal = move.removeprefix("play ")
        effects.spend(state, target, reversal)
        if state.events is not None:
            state.log("L7", "reverse", seat=target, target=state.active, card=reversal, cards=[played])
        _end_attack(state)
        return
    card = state.terms.cards[played]
    state.attack = _attack_of(target, played, hits + 1)
    effects.hit(state, target, card)
    if card.type == STRIKE and target in state.still_in:
        state.phase, state.to_move = ATTACK, state.active
    else:
        _end_attack(state)


def _end_attack(state: LockupState) -> None:
    """L9, L10: the target is down if any card hit, or by option. The action phase follows, unless one is left (L23)."""
    attack, state.attack = state.attack, None
    if attack and (attack.hits or state.terms.down_after == "attack") and attack.target in state.still_in:
        state.down |= {attack.target}
        if state.events is not None:
            state.log("L9", "down", seat=attack.target)
    _ask_for_action(state, 0)


def _break_or_suffer(state: LockupState, move: str) -> None:
    """L13, L15: break the hold and attack, or take its damage and skip the turn."""
    seat, hold = state.active, state.hold_of(state.active)
    assert hold is not None
    if move != PASS:
        reversal = move.removeprefix("play ")
        effects.spend(state, seat, reversal)
        state.log("L13", "break", seat=seat, card=reversal)
        effects.end_hold(state, hold, "L13", "hold_broken")
        if state.terms.pick_up_when_held:
            state.phase = ATTACK
        else:
            _begin_pick_up(state, seat)
        return
    effects.hurt(state, seat, state.terms.cards[hold.card], "L13", "suffer")
    if not state.health[seat]:
        effects.go_out(state, seat, "submission")
    _end_turn(state)


def _keep_or_release(state: LockupState, move: str) -> None:
    """L14, L15: keep the hold and skip the turn, or release it and attack."""
    hold = state.hold_of(state.active)
    assert hold is not None
    if move == PASS:
        state.log("L14", "keep", seat=hold.holder, target=hold.target, card=hold.card)
        _end_turn(state)
    else:
        effects.end_hold(state, hold, "L14", "hold_released")
        state.phase = ATTACK


def _ask_for_action(state: LockupState, asked: int) -> None:
    """L11, L12: everyone still in and in no hold, once, clockwise from the attacker."""
    if len(state.still_in) > 1:
        for seat in state.terms.clockwise[state.active][asked:]:
            if seat in state.still_in and not (state.holds and state.hold_of(seat)):
                state.phase, state.to_move = ACTION, seat
                return
    _end_turn(state)


def _ask_after(state: LockupState, seat: int) -> None:
    _ask_for_action(state, (seat - state.active) % state.terms.players + 1)


def _act(state: LockupState, move: str) -> None:
    """L11: one action card."""
    seat = state.to_move
    if move != PASS:
        _, played, *named = move.split()
        card = state.terms.cards[played]
        effects.spend(state, seat, played)
        if card.type == HEAL:
            gained = effects.regain(state, seat, card.health)
            kind = "healed" if gained else "not_healed"
            state.log("L11", kind, seat=seat, card=played, gained=gained, health=state.health[seat])
        elif card.type == RING:
            effects.cross_ropes(state, seat, int(named[0]), played)
        else:
            effects.begin_pin(state, seat, int(named[0]), played)
            state.phase, state.to_move = PINNING, CHANCE
            return
    _ask_after(state, seat)


def _roll_for_pin(state: LockupState, move: str) -> None:
    """L18: the action phase goes on once the pin is settled."""
    pin = state.pin
    assert pin is not None
    effects.roll_for_pin(state, pin, int(move[-1]))
    if state.pin is None:
        _ask_after(state, pin.pinner)


def _end_turn(state: LockupState) -> None:
    """L20 to L23: the count rises, and then the match ends or the turn passes clockwise."""
    seat = state.active
    state.turns += 1
    if seat in state.outside and not state.just_left and not state.winners:
        effects.count(state, seat)
    if state.winners:
        state.phase, state.to_move = ENDED, OVER
        state.log("L22", "win", seat=state.winners[0], ending=state.ending, turns=state.turns)
    elif state.turns >= state.terms.max_turns:
        state.phase, state.to_move, state.ending = ENDED, OVER, "unfinished"
        state.log("L23", "unfinished", turns=state.turns)
    else:
        for following in state.terms.clockwise[seat][1:]:
            if following in state.still_in:
                _begin_turn(state, following)
                return


APPLY: Mapping[str, Callable[[LockupState, str], None]] = {
    LOCK_UP: _lock_up,
    DEAL: _shuffle,
    RESHUFFLE: _shuffle,
    PICK_UP: _pick_up,
    HELD: _break_or_suffer,
    HOLDING: _keep_or_release,
    ATTACK: _attack,
    DEFENCE: _defend,
    ACTION: _act,
    PINNING: _roll_for_pin,
}
