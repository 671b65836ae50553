"""From a deck and the user's choices to a game that is ready to play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pipeline.deck.game import take_snapshot
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Place, Report, UsageError, and_list
from pipeline.games import playable_games
from pipeline.jobs.open import without_settings
from rules_engine.core import Game, SetupError, Snapshot, Table


@dataclass(frozen=True)
class Seating:
    """Who plays, and under which options, as the user gave it. `seats` are ids or names from the roster."""

    players: int | None = None
    seats: Sequence[str] = ()
    options: Mapping[str, object] = field(default_factory=dict)

    def options_for(self, deck: LoadedDeck) -> dict[str, object]:
        """The deck's own `[options]`, under those that the user gave."""
        return {**deck.settings.options, **self.options}


def snapshot_of(deck: LoadedDeck, report: Report) -> Snapshot:
    """What the engine is told of a deck. Raises InputError if the deck has no game."""
    if not deck.game.has_rules:
        games = and_list(list(playable_games()), last="or")
        hint = f"set game to {games}, or rules to a rules file, in deck.toml{without_settings(deck)}"
        message = "This deck is for print only, so there is no game to play."
        raise report.fatal("no-game", message, hint, Place(deck.name))
    return take_snapshot(deck)


def set_table(deck: LoadedDeck, seating: Seating, report: Report) -> tuple[Snapshot, Table]:
    """Seat the players. Raises InputError if the deck makes no game at all, and UsageError if this seating does not."""
    snapshot, game = snapshot_of(deck, report), deck.game.engine()
    by_name = {card.name.casefold(): card.id for card in deck.cards}
    seats = [seat if seat in deck.by_id else by_name.get(seat.casefold(), seat) for seat in seating.seats]
    try:
        return snapshot, game.table(snapshot, seating.players, seats, seating.options_for(deck))
    except SetupError as error:
        try:
            game.table(snapshot)
        except SetupError as always:
            raise report.fatal("no-game", str(always), "add cards to the deck", Place(deck.origin.file)) from None
        raise UsageError(str(error)) from None


def bots_by_seat(game: Game, names: Sequence[str], players: int, also: Sequence[str] = ()) -> tuple[str, ...]:
    """A bot's name for each seat. One name serves all seats; `also` lists players that are no bots."""
    if len(names) not in (1, players):
        raise UsageError(f"There are {players} players but {len(names)} bots. Give one name, or one for each seat.")
    for name in names:
        if name not in (*game.bots, *also):
            raise UsageError(f"{game.title} has no bot {name!r}. It has {and_list([*also, *game.bots])}.")
    return tuple(names) * (players // len(names))
