"""S15: a card from the hand to its last point of damage, in the order of the steps. ACEs and reversals follow."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rules_engine.rumble.cards.effects import Modify
from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.engine import damage, modifiers, resolve, reversals, zones
from rules_engine.rumble.engine.in_play import EffectSource, Play, Refusal, immutable, play_of, source_of
from rules_engine.rumble.engine.state import RumbleQuestion, RumbleState

_ACE = frozenset(("ace",))


def play_card(state: RumbleState, seat: int, mode: Mode, target: int | None) -> None:
    """Step 1: show the card and name its target. Step 2 was the check that the move is legal."""
    if state.events is not None:
        cost, fortitude = modifiers.cost(state, seat, mode, target), state.fortitude_for(seat, mode)
        state.log(
            "S15",
            "play",
            seat=seat,
            card=mode.id,
            type=mode.type,
            target=target,
            cost=max(0, cost),
            fortitude=fortitude,
        )
    printed = mode.damage if mode.is_maneuver else 0
    play = state.current = play_of(seat, mode, target, printed, True, False, _is_blank(state, seat, mode, target))
    zones.leave_hand(state.players[seat], mode.id)
    if target is not None:
        state.players[target].targeted_by = state.players[target].attacked_by = seat
    reversers = state.format.reversers(state, play)
    if "play" in mode.at:  # the card's own modifiers come first
        state.then(*resolve.own_text(play, "play", "S15"), (_modify_and_offer, reversers))
    else:
        _modify_and_offer(state, reversers)


def _modify_and_offer(state: RumbleState, reversers: tuple[int, ...]) -> None:
    modifiers.apply_in_order(state)  # steps 3 and 4
    offer_reversal(state, reversers)


def offer_reversal(state: RumbleState, seats: tuple[int, ...]) -> None:
    """Step 5. Each is asked whatever they hold, or the asking would give their hand away."""
    play = state.current
    assert play is not None
    if play.seat not in state.circle:
        return  # M8: its own cost put them out
    if seats:
        state.question = _reversing(seats)
    elif play.ace:
        _ace_succeeds(state, play)
    else:
        succeed(state, play)


@lru_cache(maxsize=1024)
def _reversing(seats: tuple[int, ...]) -> "Reversing":
    """The question is frozen and holds only seats, so one serves every time."""
    return Reversing(seats[0], seats[1:])


def succeed(state: RumbleState, play: Play) -> None:
    seat, mode, target = play.seat, play.mode, play.target
    state.current = play.changed(play.damage, False)
    zones.enter_ring(state, seat, mode)  # step 6
    if state.events is not None:
        state.log("S15", "succeed", seat=seat, card=mode.id, fortitude=state.players[seat].fortitude)
    steps = resolve.triggers(state, seat, "you_succeed", "S15", play, target)  # step 7: its player's first
    for other in state.format.reactors(state, play):
        if "opponent_succeeds" in state.players[other].by_when:
            steps += resolve.triggers(state, other, "opponent_succeeds", state.format.cite("M5"), play, seat)
    if "success" in mode.at:
        steps += resolve.own_text(play, "success", "S15")  # step 8
    if "end_of_this_turn" in mode.at:
        state.at_turn_end += (*resolve.own_text(play, "end_of_this_turn", "S4"),)
    if "throw_out" in mode.traits:
        steps.append((_throw_out,))
    if mode.is_maneuver:
        steps.append((damage.deal,))  # step 9, with the after-damage triggers
    steps.append((_remember,))
    state.stack += reversed(steps)


def _throw_out(state: RumbleState) -> None:
    play = state.current
    if play and play.seat in state.circle and play.target is not None and play.target in state.circle:
        state.format.throw_out(state, play.target, play.seat)


def _remember(state: RumbleState) -> None:
    """S12: only a card becomes the link to a follow-up, so abilities in between do not break it."""
    state.previous = state.current


def _is_blank(state: RumbleState, seat: int, mode: Mode, target: int | None) -> bool:
    if "blank" not in state.players[seat].in_force:
        return False
    blank = bool(modifiers.on_card(state, seat, mode, target, "blank"))
    if blank:
        state.log("S15", "blank", seat=seat, card=mode.id)
    return blank


def use_ability(state: RumbleState, seat: int, mode: Mode, target: int | None) -> None:
    """S11: the cost comes first. A Superstar's ability is no ACE, so nobody may reverse it."""
    effect, source = mode.at["activate"][0], source_of(seat, mode, target, "S11", "activate")
    is_ace = mode.type != "superstar"
    if state.events is not None:
        state.log("S11", "use", seat=seat, card=mode.id, target=target, ace=is_ace)
    play = state.current = play_of(seat, mode, target, 0, False, True)
    if target is not None:
        state.players[target].targeted_by = seat
    resolve.count_use(state, source, effect)
    reversers = state.format.reversers(state, play) if is_ace else ()
    state.stack.append((offer_reversal, reversers))
    resolve.perform(state, source, effect.pay)


def _ace_succeeds(state: RumbleState, play: Play) -> None:
    if state.events is not None:
        state.log("S11", "ability", seat=play.seat, card=play.mode.id, type=play.mode.type)
    resolve.carry_out(
        state, source_of(play.seat, play.mode, play.target, "S11", "activate"), play.mode.at["activate"][0]
    )


def reverse_from_hand(state: RumbleState, seat: int, mode: Mode) -> None:
    """S7: the card goes to Ringside unresolved, the reversal's text and damage apply, and the turn ends."""
    stopped, effect = state.current, reversals.stopping_effect(state, seat, mode, "hand")
    assert stopped is not None and effect is not None
    if state.events is not None:
        state.log(
            "S7",
            "reverse",
            seat=seat,
            card=mode.id,
            target=stopped.seat,
            stopped=stopped.mode.id,
            ace=stopped.ace,
            cost=reversals.cost(state, seat, mode, "hand"),
            fortitude=state.players[seat].fortitude,
        )
    blank = _is_blank(state, seat, mode, stopped.seat)
    zones.leave_hand(state.players[seat], mode.id)
    if not stopped.ace:
        state.players[stopped.seat].ringside.append(stopped.mode.id)
    play = Play(seat, mode, stopped.seat, mode.damage, blank=blank, answers=stopped)
    state.turn_over = True
    if effect.pay:
        state.current = replace(play, in_air=True)
        state.then((resolve.perform, EffectSource(seat, mode, stopped.seat, "S7"), effect.pay), (_land_reversal, play))
    else:
        _land_reversal(state, play)


def _land_reversal(state: RumbleState, play: Play) -> None:
    if play.seat not in state.circle:
        return  # M8: its cost put them out
    zones.enter_ring(state, play.seat, play.mode)
    state.current = play
    if "end_of_this_turn" in play.mode.at:
        state.at_turn_end += (*resolve.own_text(play, "end_of_this_turn", "S4"),)
    state.then(
        *resolve.own_text(play, "play", "S7"),
        (modifiers.apply_in_order,),
        *([(_add_backlash,)] if play.answers and play.answers.backlash else ()),
        *resolve.own_text(play, "success", "S7"),
        (damage.deal,),
    )


def _add_backlash(state: RumbleState) -> None:
    """The "reversal damage" of the card that was stopped, which comes after the reversal's other modifiers."""
    play = state.current
    assert play is not None and play.answers is not None
    stopped = play.answers
    if not modifiers.is_restricted(play.mode):
        state.current = modifiers.change(state, play, Modify("damage", stopped.backlash), stopped.seat, stopped.mode)


@immutable
class Reversing(RumbleQuestion):
    """S7: whether to reverse the card in play, and with what."""

    later: tuple[int, ...]  # M10: who is asked if this player passes

    def moves(self, state: RumbleState) -> Sequence[str]:
        moves, last, play = [], None, state.current
        assert play is not None
        stoppers = state.terms.index.stoppers(_ACE if play.ace else play.mode.kinds)
        for card in state.players[self.seat].hand:
            if card in stoppers and card != last:  # the hand is sorted, so copies lie together
                mode, last = state.cards[card].reversal, card
                if mode and not reversals.obstacle(state, self.seat, mode, "hand"):
                    moves.append(f"reverse {card}")
        moves.append("pass")
        return moves

    def refusal(self, state: RumbleState, words: Sequence[str]) -> Refusal:
        if words[0] != "reverse":
            return "S15", f"Seat {self.seat} is to reverse, or to pass."
        if words[1] not in state.players[self.seat].hand:
            return "S7", f"{{card}} is not in seat {self.seat}'s hand."
        mode = state.cards[words[1]].reversal
        return (mode and reversals.obstacle(state, self.seat, mode, "hand")) or ("S7", "{card} is no reversal.")

    def answer(self, state: RumbleState, move: str) -> None:
        if move == "pass":
            offer_reversal(state, self.later)
        else:
            mode = state.cards[move[8:]].reversal
            assert mode is not None
            reverse_from_hand(state, self.seat, mode)
