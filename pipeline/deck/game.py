"""What reading a deck needs to know of its game. The base class serves a game that takes any cards."""

from collections.abc import Callable, Mapping
from typing import Protocol, cast

from pipeline.deck.model import DeckGame, LoadedDeck, StandardStats
from pipeline.diagnostics import Place, Report, did_you_mean, quote
from pipeline.read.schema import Schema
from rules_engine.core import SetupError


class GameData:
    """A schema's top-level `properties` name a table's columns, and each one's `type` says how its cells are read.

    "integer" is a whole number, "boolean" is yes or no, "array" is split at ";", and an `enum` matches whatever the
    case or spacing, as do `examples`, which allow other words too. "x-aliases" lists other headers for a column. A
    blank cell is absent from the row. A failed subschema's "description" becomes the message's hint, and its "x-code"
    the diagnostic's code.
    """

    card_schema: Schema | None = None  # for `Card.values`
    tables: Mapping[str, Schema] = {}  # a key of deck.toml that names a side table, to that table's schema
    needs_stats = False  # whether stats are inferred when deck.toml names none
    standard: StandardStats = StandardStats()

    def beside_rules_file(self) -> "GameData":
        """How the table is read when a rules file plays it, and this game only prints it."""
        return self

    def rules_file_cells(self, deck: LoadedDeck) -> Mapping[str, Mapping[str, int | str]]:
        """By card id: cells that a rules file gets in place of the table's. `count` is the copies in its box."""
        return {}

    def check(self, deck: LoadedDeck, report: Report) -> None:
        """Check across rows. It runs despite faulty rows, which stay in `deck.cards` without their faulty values."""

    def offered_settings(self, deck: LoadedDeck) -> list[str]:
        """Lines that suit this bare table, to stand as comments at the end of its new deck.toml."""
        return []

    def snapshot(self, deck: LoadedDeck) -> Mapping[str, object]:
        """All that the engine needs of a valid deck, as plain JSON values."""
        cards = (
            {**card.fields, **card.values, "id": card.id, "name": card.name, "count": card.count} for card in deck.cards
        )
        return {"cards": list(cards)}


class LoadableGame(DeckGame, Protocol):
    """A `GameDefinition`, as the loader sees it."""

    def data(self) -> GameData: ...


def data_of(game: DeckGame) -> GameData:
    return cast(LoadableGame, game).data()


def take_snapshot(deck: LoadedDeck) -> Mapping[str, object]:
    """What the deck's game tells its engine of it."""
    return data_of(deck.game).snapshot(deck)


def check_options(deck: LoadedDeck, place: Callable[..., Place], report: Report) -> None:
    """Check `[options]` against the game's own. `place` finds a key in deck.toml."""
    game, given = deck.playable_as or deck.game, deck.settings.options
    if not given or (deck.settings.rules and not deck.rules_file):  # a faulty file's options are unknown
        return
    if not game.has_rules:
        hint = "name a game or a rules file, or remove [options]"
        report.error("bad-setting", "This deck is for print only, so it has no options.", hint, place("options"))
        return
    known = {option.name: option for option in game.engine().options}
    for name, value in given.items():
        if name not in known:
            hint = did_you_mean(name, known, f"the options are {', '.join(known)}")
            report.error("unknown-setting", f"The game has no option {quote(name)}.", hint, place("options", name))
            continue
        try:
            known[name].read(value)
        except SetupError as error:
            report.error("bad-setting", str(error), "write such a value, or remove the line", place("options", name))
