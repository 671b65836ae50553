"""Playing one game with bots, and replaying one from its moves."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from rules_engine.core.bots import Bot, random_bot
from rules_engine.core.errors import MoveError
from rules_engine.core.game import Table
from rules_engine.core.rng import Rng
from rules_engine.core.state import CHANCE, OVER, State

# Called with the state, the mover and the move, after the move is made.
Watcher = Callable[[State, int, str], None]


def play_game(state: State, bots: Sequence[Bot], seed: int, game: int, watch: Watcher | None = None) -> int:
    """Play game number `game` of a run to its end, and count the players' decisions. A forced move draws no number."""
    chance, *streams = Rng.streams(seed, game, 1 + len(bots))
    decisions = 0
    while True:
        seat = state.to_move
        if seat >= 0:
            decisions += 1
            legal = state.legal_moves()
            count = len(legal)
            if count == 1:
                move = legal[0]
            elif bots[seat] is random_bot:  # it looks at no view, so none is built
                move = legal[streams[seat].below(count)]
            else:
                move = bots[seat](state.view(seat), legal, streams[seat])
        elif seat == CHANCE:
            move = state.sample_chance(chance)
        else:
            return decisions
        state.apply(move)
        if watch is not None:
            watch(state, seat, move)


def moves_of(state: State, bots: Sequence[Bot], seed: int, game: int) -> Iterator[str]:
    """The moves that `play_game` makes, for a caller that applies each one to `state` before it takes the next."""
    chance, *streams = Rng.streams(seed, game, 1 + len(bots))
    while (seat := state.to_move) != OVER:
        if seat == CHANCE:
            yield state.sample_chance(chance)
        else:
            legal = state.legal_moves()
            yield legal[0] if len(legal) == 1 else bots[seat](state.view(seat), legal, streams[seat])


def replay(table: Table, moves: Iterable[str], *, events: bool = False) -> State:
    """The state after these moves, each one checked. A refusal carries the move's `index`."""
    state = table.start(events=events)
    for index, move in enumerate(moves):
        try:
            state.play(move)
        except MoveError as error:
            error.index = index
            raise
    return state
