"""S15, step 9: damage a card at a time (S6), reversal by overturning (S8) and stun (S9)."""

from collections.abc import Sequence

from rules_engine.rumble.engine import resolve, reversals, zones
from rules_engine.rumble.engine.in_play import EffectSource, Play, Refusal, immutable
from rules_engine.rumble.engine.state import RumbleQuestion, RumbleState


def deal(state: RumbleState) -> None:
    play = state.current
    assert play is not None and play.target is not None
    amount = play.damage if play.mode.is_maneuver else state.format.reversal_damage(state, play)
    if not amount or play.seat not in state.circle or play.target not in state.circle:
        return
    target, victim = play.target, state.players[play.target]
    overturned: list[str] = []
    stopped, stoppers = False, state.terms.index.stoppers(play.mode.kinds)
    while victim.arsenal and len(overturned) < amount:
        card = zones.take_end(victim, "top")[0] if victim.peeked else victim.arsenal.pop()
        victim.ringside.append(card)
        overturned.append(card)
        if card in stoppers and (stopped := _stops(state, play, target, card)):
            break
    if state.events is not None:
        state.log(
            "S6", "damage", seat=play.seat, card=play.mode.id, target=target, amount=amount, cards=tuple(overturned)
        )
    if overturned and not victim.arsenal:
        state.format.arsenal_emptied(state, target, play.seat)

    if stopped and victim.in_ring:  # B2: going out comes before a reversal on the last card
        _reversed(state, play, overturned[-1], amount - len(overturned))
    elif len(overturned) < amount and victim.in_ring:
        zones.pin(state, target, play.seat)
    elif len(overturned) == amount:
        steps = resolve.own_text(play, "after_damage", "S15")
        for other in state.format.reactors(state, play):
            if "damaged" in state.players[other].by_when:
                steps += resolve.triggers(state, other, "damaged", state.format.cite("M5"), play, play.seat)
        if steps:
            state.then(*steps)


def _stops(state: RumbleState, play: Play, target: int, card: str) -> bool:
    """S8: if it could, it does. S7: a reversal's own damage cannot be reversed."""
    mode = state.cards[card].reversal
    assert mode is not None
    return play.mode.is_maneuver and not reversals.obstacle(state, target, mode, "arsenal")


def _reversed(state: RumbleState, play: Play, card: str, cancelled: int) -> None:
    """S8: both cards stay where they are, and the reversal's text and damage do not apply. Its cost does."""
    state.log("S8", "overturn_reverses", seat=play.target, card=card, stopped=play.mode.id, cancelled=cancelled)
    state.turn_over = True
    if cancelled and play.mode.stun:
        state.then((_offer_stun, play))
    mode = state.cards[card].reversal
    assert mode is not None and play.target is not None
    if (effect := reversals.stopping_effect(state, play.target, mode, "arsenal")) and effect.pay:
        resolve.perform(state, EffectSource(play.target, mode, play.seat, "S8"), effect.pay)


def _offer_stun(state: RumbleState, play: Play) -> None:
    if state.players[play.seat].arsenal:
        state.question = Stunning(play.seat, play.mode.stun)


@immutable
class Stunning(RumbleQuestion):
    """S9: how many cards to draw for a stun."""

    stun: int

    def moves(self, state: RumbleState) -> Sequence[str]:
        return [f"amount {n}" for n in range(min(self.stun, len(state.players[self.seat].arsenal)) + 1)]

    def refusal(self, state: RumbleState, words: Sequence[str]) -> Refusal:
        return "S9", f"An amount from 0 to {len(self.moves(state)) - 1} is wanted, to draw for the stun."

    def answer(self, state: RumbleState, move: str) -> None:
        state.log("S9", "stun", seat=self.seat, stun=self.stun, count=int(move[7:]))
        zones.draw(state, self.seat, int(move[7:]), "S9")
