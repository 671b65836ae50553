"""Why a move may not be made. The legal moves decide whether; this names the rule."""

from collections import Counter
from difflib import get_close_matches

from rules_engine.core import CHANCE, IllegalMove, UnreadableMove
from rules_engine.lockup.cards import (
    ACTIONS,
    ATTACKS,
    FACES,
    HEAL,
    MOST_STRIKES,
    PIN,
    REVERSAL,
    STRIKE,
    SUBMISSION,
    LockupCard,
)
from rules_engine.lockup.rules import RULES, rules_under
from rules_engine.lockup.state import (
    ACTION,
    ATTACK,
    DEAL,
    DEFENCE,
    HELD,
    HOLDING,
    LOCK_UP,
    PICK_UP,
    PINNING,
    RELEASE,
    LockupState,
)

_FORMS = "roll N, shuffle ID ID …, discard ID, play ID SEAT, play ID, release and pass"
_WORDS_AFTER = {"pass": (0,), "release": (0,), "roll": (1,), "discard": (1,), "play": (1, 2)}

# Each phase's own rule, and what it waits for.
_DUE = {
    PICK_UP: ("L3", "is picking up, and may only discard or pass"),
    HELD: ("L13", "is in a hold, and may only break it with a reversal or pass"),
    HOLDING: ("L14", "has a hold on, and may only release it or pass"),
    ATTACK: ("L5", "is attacking, and may only play an attack card or pass"),
    DEFENCE: ("L7", "is under attack, and may only play a reversal or pass"),
    ACTION: ("L11", "is asked for an action, and may only play an action card or pass"),
}
_PLAYABLE = {HELD: (REVERSAL,), ATTACK: ATTACKS, DEFENCE: (REVERSAL,), ACTION: ACTIONS}


def check(state: LockupState, move: str) -> None:
    if move in state.legal_moves():
        return
    verb, *words = move.split() or [""]
    if verb != "shuffle" and len(words) not in _WORDS_AFTER.get(verb, ()):
        raise UnreadableMove(f"{move[:60]!r} is no move of Lockup. The moves are {_FORMS}.")
    if state.to_move == CHANCE:
        if state.phase in (LOCK_UP, PINNING):
            _check_roll(state, verb, words)
        else:
            _check_shuffle(state, verb, words)
        return
    rule, why = _why_not(state, verb, words)
    terms = state.terms
    rules = rules_under(terms.strong_pin, terms.max_turns, terms.down_after, terms.pick_up_when_held)
    raise IllegalMove(rules[rule], why)


def _check_roll(state: LockupState, verb: str, words: list[str]) -> None:
    if verb != "roll":
        if state.pin:
            raise IllegalMove(RULES["L19"], f"A roll is due, in round {state.pin.rounds + 1} of the pin.")
        rule = "L1" if state.rolling == state.still_in else "L2"
        raise IllegalMove(RULES[rule], f"{state.terms.names[state.rolling[len(state.dice)]]} must roll first.")
    if words[0] not in map(str, FACES):
        raise UnreadableMove(f"A die shows 1 to 6, not {words[0][:60]!r}.")


def _check_shuffle(state: LockupState, verb: str, words: list[str]) -> None:
    seat = state.shuffler()
    rule, pile = (RULES["L1"], "deck") if state.phase == DEAL else (RULES["L4"], "discards")
    whose = f"{state.terms.names[seat]}'s {pile}"
    if verb != "shuffle":
        raise IllegalMove(rule, f"A shuffle of {whose} is due.")
    given, due = Counter(words), Counter(state.discards[seat])
    if given != due:
        for card in given:
            _card(state, card)
        faults = [
            f"{fault} {', '.join(f'{count} × {card}' for card, count in sorted(cards.items())[:8])}"
            for fault, cards in (("it lacks", due - given), ("it has an extra", given - due))
            if cards
        ]
        raise IllegalMove(rule, f"The shuffle must hold just {whose}, but {', and '.join(faults)}.")


def _why_not(state: LockupState, verb: str, words: list[str]) -> tuple[str, str]:
    name = state.terms.names[state.to_move]
    rule, due = _DUE[state.phase]
    if verb in ("roll", "shuffle"):
        return rule, f"No {verb} is due: {name} {due}."
    if verb == RELEASE:
        hold = state.hold_of(state.to_move)
        if hold and hold.holder == state.to_move:
            return "L15" if state.phase == PICK_UP else "L14", f"The hold cannot be released now: {name} {due}."
        return "L14", f"{name} has no hold to release."
    card = _card(state, words[0])
    target = _seat(state, words[1]) if len(words) > 1 else None
    if verb == "discard" and state.phase == HELD and not state.terms.pick_up_when_held:
        return "L15", f"There is no pick-up until the hold is broken: {name} {due}."
    if verb == "discard" and state.phase != PICK_UP:
        return "L3", f"Cards are discarded only in the pick-up: {name} {due}."
    if verb == "play":
        if card.type not in _PLAYABLE.get(state.phase, ()):
            return rule, f"{card.name} is a {card.type} card, but {name} {due}."
        if fault := _wrong_target(state, card, target):
            return fault
    return rule, f"{name} has no {card.name} in hand."


def _wrong_target(state: LockupState, card: LockupCard, target: int | None) -> tuple[str, str] | None:
    rule = _DUE[state.phase][0]
    if card.type in (REVERSAL, HEAL):
        why = f'{card.name} is for its own player and names no seat: write "play {card.id}".'
        return None if target is None else ("L12" if card.type == HEAL else rule, why)
    if target is None:
        return rule, f'{card.name} needs a target: write "play {card.id} SEAT".'
    if target not in state.still_in:
        return "L23", f"{state.terms.names[target]} is out of the match."
    if card.type in ATTACKS:
        return _wrong_attack(state, card, target)
    return _wrong_pin(state, target) if card.type == PIN else None


def _wrong_attack(state: LockupState, card: LockupCard, target: int) -> tuple[str, str] | None:
    seat, names, attack = state.to_move, state.terms.names, state.attack
    if target == seat:
        return "L5", f"{names[seat]} must name another wrestler as the target."
    if attack and target != attack.target:
        return "L6", f"This attack is on {names[attack.target]}, and cannot turn to {names[target]}."
    if (seat in state.outside) != (target in state.outside):
        return "L6", f"{names[target]} is on the other side of the ropes."
    if card.type == STRIKE and attack and attack.hits >= MOST_STRIKES:
        return "L5", f"{names[seat]} has already played three strikes."
    if card.type == SUBMISSION and state.is_held(target):
        return "L16", f"{names[target]} is already held."
    return None


def _wrong_pin(state: LockupState, target: int) -> tuple[str, str] | None:
    seat, names = state.to_move, state.terms.names
    for barred, why in (
        (target == seat, f"{names[seat]} must name another wrestler to pin."),
        (seat in state.down, f"{names[seat]} is down, and cannot pin."),
        (seat in state.outside, f"{names[seat]} is outside the ring, and cannot pin."),
        (target in state.outside, f"{names[target]} is outside the ring."),
        (state.hold_of(target), f"{names[target]} is in a hold."),
        (target not in state.down, f"{names[target]} is not down."),
    ):
        if barred:
            return "L19", why
    return None


def _card(state: LockupState, word: str) -> LockupCard:
    cards = state.terms.cards
    if word not in cards:
        near = get_close_matches(word[:60], list(cards)[:3000], 1)
        raise UnreadableMove(f"There is no card {word[:60]!r} to play." + (f" Did you mean {near[0]}?" if near else ""))
    return cards[word]


def _seat(state: LockupState, word: str) -> int:
    if word not in map(str, range(state.terms.players)):
        raise UnreadableMove(f"There is no seat {word[:60]!r}. The seats are 0 to {state.terms.players - 1}.")
    return int(word)
