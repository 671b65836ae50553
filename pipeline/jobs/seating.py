"""From a deck and the user's choices to a game that is ready to play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pipeline import games
from pipeline.deck.model import Deck
from pipeline.diagnostics import Place, Report, UsageError, and_list
from rules_engine.core import Game, SetupError, Snapshot, Table


@dataclass(frozen=True)
class Seating:
    players: int | None = None
    seats: Sequence[str] = ()
    options: Mapping[str, object] = field(default_factory=dict)


def engine_of(deck: Deck, report: Report) -> Game:
    if deck.game == games.PRINT_ONLY:
        hint = f"set game in deck.toml to {and_list(games.GAMES, last='or')}"
        raise report.fatal(
            "no-game", "This deck is for print only, so there is no game to play.", hint, Place(deck.name)
        )
    return games.engine(deck.game)


def set_table(deck: Deck, seating: Seating, report: Report) -> tuple[Game, Snapshot, Table]:
    """A deck that makes no game at all is the data's fault; anything else is the call's."""
    game, snapshot = engine_of(deck, report), games.data(deck.game).snapshot(deck)
    by_name = {card.name.casefold(): card.id for card in deck.cards}
    seats = [seat if seat in deck.by_id else by_name.get(seat.casefold(), seat) for seat in seating.seats]
    try:
        return game, snapshot, game.table(snapshot, seating.players, seats, seating.options)
    except SetupError as error:
        try:
            game.table(snapshot)
        except SetupError as always:
            raise report.fatal("no-game", str(always), "add cards to the deck", Place(deck.origin.file)) from None
        raise UsageError(str(error)) from None


def bots_by_seat(game: Game, names: Sequence[str], players: int, also: Sequence[str] = ()) -> tuple[str, ...]:
    """One name serves all seats."""
    if len(names) not in (1, players):
        raise UsageError(f"There are {players} players but {len(names)} bots. Give one name, or one for each seat.")
    for name in names:
        if name not in (*game.bots, *also):
            raise UsageError(f"{game.title} has no bot {name!r}. It has {and_list([*also, *game.bots])}.")
    return tuple(names) * (players // len(names))
