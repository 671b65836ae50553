"""What every registered game must do, at every table that its own tests list."""

import json
from functools import cache
from importlib import import_module

import pytest

from pipeline import games
from pipeline.jobs.open import open_deck
from rules_engine.core import CHANCE, OVER, MoveError, Rng, State, play_game, random_bot, replay

TABLES = [
    pytest.param(game, index, id=f"{game}-{index}")
    for game in games.GAMES
    for index in range(len(import_module(f"tests.rules_engine.{game}.tables").TABLES))
]
every_table = pytest.mark.parametrize(("game", "index"), TABLES)


@cache
def played(game, index):
    """A table, the moves of one seeded game on it, and some of the states on the way."""
    snapshot = json.loads(json.dumps(games.data(game).snapshot(open_deck(f"bundled:{game}"))))
    table = games.engine(game).table(snapshot, **import_module(f"tests.rules_engine.{game}.tables").TABLES[index])
    moves = []
    bots = [(random_bot, games.engine(game).bots["greedy"])[seat % 2] for seat in range(table.players)]
    play_game(table.start(), bots, 7, index, lambda state, seat, move: moves.append(move))
    states, state, every = [], table.start(), max(1, len(moves) // 25)
    for number, move in enumerate(moves):
        state.apply(move)
        if number % every == 0 and state.to_move not in (CHANCE, OVER):
            states.append(state.copy())
    return table, moves, states, state


@every_table
def test_no_card_is_made_or_lost(game, index):
    table, _, states, end = played(game, index)
    census = table.start().census()
    assert census.total() > 0
    assert all(state.census() == census for state in (*states, end))
    assert end.ending in games.engine(game).endings
    assert not end.legal_moves()


@every_table
def test_a_record_replays_to_the_same_state_and_can_be_told(game, index):
    table, moves, _, end = played(game, index)
    again = replay(table, moves, events=True)
    assert (again.summary(), again.ending, again.winners) == (end.summary(), end.ending, end.winners)
    assert all(event.rule in games.engine(game).rules for event in again.events)
    assert any([table.tell(event, table.names) for event in again.events])  # noqa: C419 - all are told


@every_table
def test_a_copy_is_independent(game, index):
    table, _, states, _ = played(game, index)
    for state in states[::5]:
        before = json.dumps(state.summary()), [state.view(seat) for seat in range(table.players)]
        play_game(state.copy(), [random_bot] * table.players, 1, 0)
        assert (json.dumps(state.summary()), [state.view(seat) for seat in range(table.players)]) == before


@every_table
def test_the_check_accepts_exactly_the_legal_moves(game, index):
    table, moves, states, _ = played(game, index)
    for state in states:
        legal = list(state.legal_moves())
        assert len(set(legal)) == len(legal) > 0
        for move in legal:
            state.check(move)
            assert table.label(state, move)
        others = {*moves[:: max(1, len(moves) // 30)], "", "nonsense", "play", "choose", "play x 99", "roll ²"}
        for move in others - set(legal):
            with pytest.raises(MoveError):
                state.copy().play(move)


@every_table
def test_a_view_leaks_nothing_hidden(game, index):
    table, _, states, _ = played(game, index)
    resampled = False
    for state in states:
        for seat in {state.to_move, 0, table.players - 1}:
            view = state.view(seat)
            other = view.sample(Rng(seat))
            assert other.view(seat) == view
            assert other.view(seat).describe(table.names) == view.describe(table.names)
            assert (other.census(), other.to_move) == (state.census(), state.to_move)
            # Were anything hidden in the view, the two would sample differently.
            assert other.view(seat).sample(Rng(5)).summary() == view.sample(Rng(5)).summary()
            assert not any(isinstance(getattr(view, name), State) for name in dir(view) if not name.startswith("__"))
            resampled |= other.summary() != state.summary()
    assert resampled or sum(states[0].census().values()) <= table.players + 1


@every_table
def test_what_a_bot_cannot_see_never_changes_its_move(game, index):
    _, _, states, _ = played(game, index)
    for state in [state for state in states if len(state.legal_moves()) > 1][::5]:
        seat = state.to_move
        other = state.view(seat).sample(Rng(99))
        assert list(other.legal_moves()) == list(state.legal_moves())
        for bot in games.engine(game).bots.values():
            moves = [bot(each.view(seat), each.legal_moves(), Rng(3)) for each in (state, other)]
            assert moves[0] == moves[1]
            assert moves[0] in state.legal_moves()
