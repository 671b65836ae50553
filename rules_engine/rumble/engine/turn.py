"""S4: a turn, from its start to the start of the next."""

from collections.abc import Sequence
from functools import cache

from rules_engine.rumble.engine import modifiers, playable, resolve, timing, zones
from rules_engine.rumble.engine.in_play import Refusal, immutable
from rules_engine.rumble.engine.state import RumbleQuestion, RumbleState

MOST_PLAYS = 100  # cards and abilities in one turn, so that a loop of effects cannot hold the game up


def next_turn(state: RumbleState) -> None:
    interlude, arrival, next_player = state.format.interlude, state.format.arrival, state.format.next_player
    if step := (interlude and interlude(state)) or (arrival and arrival(state)):
        state.then(step, (next_turn,))
        return
    state.active = next_player(state) if state.turns else state.clockwise(state.active)[0]
    while state.lasting and modifiers.skips_turn(state):
        state.active = next_player(state)
    seat = state.active
    state.turns += 1
    state.previous, state.used, state.plays, state.turn_over, state.freed = None, (), 0, False, ()
    if state.lasting:
        modifiers.start_turn(state)
    if state.events is not None:
        state.log("S4", "turn", seat=seat, turn=state.turns)
    if "start_of_turn" in state.players[seat].by_when:
        state.stack.append((draw_for_turn,))
        state.stack += resolve.triggers(state, seat, "start_of_turn", "S4")[::-1]
    else:
        draw_for_turn(state)


def draw_for_turn(state: RumbleState) -> None:
    if not state.turn_over:
        zones.draw(state, state.active, modifiers.allowance(state, state.active, "draws", 1), "S4")
    if state.ending is None:
        carry_on(state)


def carry_on(state: RumbleState) -> None:
    """Between one card and the next."""
    state.current = None
    if state.format.interlude and (step := state.format.interlude(state)):
        state.then(step, (carry_on,))
    elif state.turn_over:
        end_turn(state, "forced")
    elif state.plays >= MOST_PLAYS:
        end_turn(state, "limit")
    else:
        state.question = _turn_of(state.active)


def end_turn(state: RumbleState, how: str) -> None:
    if state.events is not None:
        state.log("S4", "end_turn", seat=state.active, how=how)
    if "end_of_turn" in state.players[state.active].by_when or state.at_turn_end:
        state.then(*resolve.triggers(state, state.active, "end_of_turn", "S4"), *state.at_turn_end, (_close_turn,))
        state.at_turn_end = ()
    else:
        _close_turn(state)


def _close_turn(state: RumbleState) -> None:
    empty = {}
    for seat in state.circle:
        if not state.players[seat].arsenal:
            empty[seat] = state.players[seat].emptied_by
    if empty:
        state.format.count_out(state, empty, False)  # S14
    if state.ending is None:
        if state.turns < state.terms.options.max_turns:
            next_turn(state)
        else:
            state.finish("S4", "unfinished")


@immutable
class Turn(RumbleQuestion):
    """S4: which card or ability to play next, or whether to end the turn."""

    def moves(self, state: RumbleState) -> Sequence[str]:
        return playable.turn_moves(state, self.seat)

    def refusal(self, state: RumbleState, words: Sequence[str]) -> Refusal:
        return playable.why_not(state, self.seat, words)

    def answer(self, state: RumbleState, move: str) -> None:
        if move == "end":
            end_turn(state, "choice")
            return
        is_use, mode, target = state.terms.index.meant(move)
        state.plays += 1
        state.stack.append((carry_on,))
        if is_use:
            timing.use_ability(state, self.seat, mode, target)
        else:
            timing.play_card(state, self.seat, mode, target)


_turn_of = cache(Turn)  # it is frozen and holds only a seat, so one serves for all of that seat's turns
