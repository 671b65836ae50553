"""The checks that every game must pass, whatever its rules. `verify` runs them on games played by bots."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from rules_engine.core.bots import Bot, random_bot
from rules_engine.core.errors import MoveError, SetupError
from rules_engine.core.findings import Audit
from rules_engine.core.game import Game, Table
from rules_engine.core.match import moves_of, replay
from rules_engine.core.rng import Rng
from rules_engine.core.state import OVER, State

_LONGEST_GAME = 2000  # moves
_STOPS = 25  # the positions of that game that are examined
_NO_MOVES = ("", "nonsense", "play", "choose", "play x 99", "roll ²")

Verdicts = Iterator[tuple[bool, str]]  # whether one test held, and what to say if it did not


@dataclass(frozen=True)
class _Played:
    game: Game
    table: Table
    bots: Mapping[str, Bot]
    moves: Sequence[str]
    stops: Sequence[State]  # some positions with a player to move
    end: State


def _cards(played: _Played) -> Verdicts:
    census = played.table.start().census()
    for state in (*played.stops, played.end) if census else ():
        yield state.census() == census, "A card was made or lost."


def _record(played: _Played) -> Verdicts:
    game, table, end = played.game, played.table, played.end
    again = replay(table, played.moves, events=True)
    yield (
        (again.summary(), again.ending, again.winners) == (end.summary(), end.ending, end.winners),
        "A replay differs.",
    )
    is_named = end.ending in game.endings or not game.lists_endings
    yield end.to_move != OVER or is_named, f"It ends as {end.ending!r}, which is not among the game's `endings`."
    yield end.to_move != OVER or not end.legal_moves(), "It has legal moves after its end."
    for event in again.events or ():
        table.tell(event, table.names)
        yield not event.rule or event.rule in game.rules, f"An event cites {event.rule}, which is no rule."


def _copies(played: _Played) -> Verdicts:
    players = played.table.players
    for state in played.stops[::5]:
        before, twin = (json.dumps(state.summary()), state.view(state.to_move)), state.copy()
        for move in islice(moves_of(twin, [random_bot] * players, 1, 0), 100):
            twin.apply(move)
        yield (json.dumps(state.summary()), state.view(state.to_move)) == before, "Playing a copy changed the game."


def _moves(played: _Played) -> Verdicts:
    others = {*played.moves[:: len(played.moves) // 30 + 1], *_NO_MOVES}
    for state in played.stops:
        legal = state.legal_moves()
        yield len(set(legal)) == len(legal) > 0, "The legal moves are none, or one is listed twice."
        for move in sorted({*legal, *others}):
            yield _is_allowed(state, move) == (move in legal), f"The check and the legal moves differ on {move!r}."


def _is_allowed(state: State, move: str) -> bool:
    try:
        state.check(move)
    except MoveError:
        return False
    return True


def _secrets(played: _Played) -> Verdicts:
    """The other state is made from the state, never from the view: a view that leaked would carry the leak over."""
    table = played.table
    for number, state in enumerate(played.stops):
        for seat in sorted({state.to_move, 0, table.players - 1}):
            view, other, who = state.view(seat), state.redeal(seat, Rng(number)), table.names[seat]
            if other.summary() != state.summary():
                yield other.view(seat) == view, f"{who}'s view changes with cards that are hidden from them."
                yield table.scene(other, seat) == table.scene(state, seat), f"{who} is shown something hidden."


def _bots(played: _Played) -> Verdicts:
    for number, state in enumerate(played.stops):
        seat, legal = state.to_move, state.legal_moves()
        view = state.view(seat)
        guess = view.sample(Rng(number))
        fits = (guess.view(seat), guess.census(), list(guess.legal_moves())) == (view, state.census(), list(legal))
        yield fits, "A state sampled from a view does not fit that view."
    for state in [state for state in played.stops if len(state.legal_moves()) > 1][::8]:
        seat, legal = state.to_move, state.legal_moves()
        for name, bot in played.bots.items():
            one, other = (bot(each.view(seat), legal, Rng(3)) for each in (state, state.redeal(seat, Rng(99))))
            yield one == other and one in legal, f"The {name} bot's move is illegal, or depends on hidden cards."


CHECKS: dict[str, tuple[str, Callable[[_Played], Verdicts]]] = {
    "cards": ("No card is made or lost", _cards),
    "record": ("A record replays, and can be told", _record),
    "copies": ("A copy of a game is independent", _copies),
    "moves": ("Just the legal moves are allowed", _moves),
    "secrets": ("No seat is shown what is hidden", _secrets),
    "bots": ("Bots use only what their seat sees", _bots),
}


def check_game(game: Game, table: Table, seed: int = 0, games: int = 1) -> Audit:
    """Play games at this table, and put each through CHECKS, whose keys are the audit's rules."""
    audit, bots = Audit(games=games), game.bots_to_check()
    for number in range(games):
        try:
            played = _play(game, table, bots, seed, number)
        except SetupError:  # a fault of the game's own rules file, and not of the engine
            raise
        except Exception as error:  # a broken engine may raise anything
            audit.check("record", False, f"The engine failed: {error!r}.")
            continue
        for key, (_, check) in CHECKS.items():
            try:
                for holds, fault in check(played):
                    audit.check(key, holds, fault)
            except SetupError:
                raise
            except Exception as error:
                audit.check(key, False, f"The engine failed: {error!r}.")
    return audit


def _play(game: Game, table: Table, bots: Mapping[str, Bot], seed: int, number: int) -> _Played:
    seated = [bots[("random", "greedy")[seat % 2]] for seat in range(table.players)]
    moves, end = [], table.start()
    for move in islice(moves_of(end, seated, seed, number), _LONGEST_GAME):
        end.apply(move)
        moves.append(move)
    stops, state = [], table.start()
    for made, move in enumerate(moves):
        if made % (len(moves) // _STOPS + 1) == 0 and state.to_move >= 0:
            stops.append(state.copy())
        state.apply(move)
    return _Played(game, table, bots, moves, stops, end)
