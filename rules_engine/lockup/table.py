"""A match that is ready to start, and its moves in words."""

from collections.abc import Sequence

from rules_engine import OpenMapping
from rules_engine.core import Choice, Event, Message, Table
from rules_engine.lockup import legal, refusals, turns
from rules_engine.lockup.cards import COUNT_OUT, HAND, PIN, RING, WEAK_UNDER, LockupDeck
from rules_engine.lockup.state import ATTACK, DEFENCE, HELD, HOLDING, PASS, PICK_UP, RELEASE, LockupState, Mechanics
from rules_engine.lockup.terms import LockupTerms
from rules_engine.lockup.view import view_of
from rules_engine.lockup.words import CALLS, WORDS, title

_MECHANICS = Mechanics(legal.LEGAL, turns.APPLY, refusals.check, view_of)
# By whether the target is the mover, and whether it is outside.
_CROSSINGS = {(True, True): "get_in", (True, False): "get_out", (False, True): "bring_in", (False, False): "throw_out"}
# A record leaves these defaults out, so that a release without the options can still replay it.
_UNSTATED = (("down_after", "hit"), ("pick_up_when_held", True))


class LockupTable(Table):
    def __init__(self, card_set: LockupDeck, seats: tuple[str, ...], options: OpenMapping) -> None:
        self.terms = LockupTerms(card_set, seats, options)
        stated = {name: value for name, value in options.items() if (name, value) not in _UNSTATED}
        super().__init__(len(seats), stated, seats, self.terms.names)

    def start(self, *, events: bool = False) -> LockupState:
        return LockupState(self.terms, _MECHANICS, events)

    def card_name(self, card_id: str) -> str:
        return self.terms.cards[card_id].name

    def card_played(self, move: str) -> str | None:
        return move.split()[1] if move.startswith("play ") else None

    def narrate(self, event: Event, names: Sequence[str]) -> Message:
        said = self.named(event, names) | {"weak": WEAK_UNDER, "ten": COUNT_OUT}
        if isinstance(run := said.get("run"), int):
            said["call"] = WORDS(CALLS[run])
        if isinstance(ending := said.get("ending"), str):
            said["ending"] = WORDS(ending)
        return WORDS(event.kind, **said)

    def rollers(self, event: Event) -> tuple[int, ...]:
        is_pin = event.kind in ("round", "strong_round")
        return tuple(seat for seat in (event.seat, event.target) if is_pin and seat is not None)

    def is_known_to_pass(self, state: LockupState) -> bool:
        """Decks and discards are open, so all know which cards a hand and its pile hold between them."""
        twin, seat = state.copy(), state.to_move
        if twin.hands[seat]:
            twin.hands[seat] += twin.piles[seat]
        return twin.legal_moves() == [PASS]

    def choice(self, state: LockupState, move: str) -> Choice:
        if move in (PASS, RELEASE):
            return Choice(move, self._pass(state) if move == PASS else WORDS("may_release"))
        verb, card_id, *named = move.split()
        card, target = self.terms.cards[card_id], int(named[0]) if named else None
        if target is None:
            key = (
                "may_discard"
                if verb == "discard"
                else {DEFENCE: "may_reverse", HELD: "may_break"}.get(state.phase, "may_play")
            )
        elif card.type == RING:
            key = _CROSSINGS[target == state.to_move, target in state.outside]
        else:
            key = "may_pin" if card.type == PIN else "may_attack"
        name = None if target is None else self.names[target]
        return Choice(move, WORDS(key, card=card.name, title=title(card), target=name), card_id, target)

    def _pass(self, state: LockupState) -> Message:
        if state.phase == PICK_UP:
            missing = HAND - len(state.hands[state.to_move])
            return WORDS("may_refill" if missing else "may_keep_hand", count=missing)
        if state.phase in (DEFENCE, HELD) and (threat := state.attack or state.hold_of(state.to_move)):
            card = self.terms.cards[threat.card]
            return WORDS("may_suffer" if state.phase == HELD else "may_take", damage=card.damage, card=card.name)
        if state.phase == ATTACK:
            return WORDS("may_stop" if state.attack else "may_not_attack")
        return WORDS("may_keep_hold" if state.phase == HOLDING else "may_not_act")
