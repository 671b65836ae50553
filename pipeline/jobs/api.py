"""The objects and functions behind the public `deckwright` package. Their signatures are a promise."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline import diagnostics
from pipeline.deck import model
from pipeline.deck.export import card_rows, plain_number, to_json
from pipeline.deck.identity import slug
from pipeline.diagnostics import Report, WrongCall
from pipeline.jobs.open import check_settings, loader, open_deck

if TYPE_CHECKING:
    import pandas

Where = str | PathLike[str]


class DeckError(Exception):
    """A fault in a deck or a record. `diagnostics` holds all that was found, as `validate --json` lists it."""

    def __init__(self, message: str, diagnostics: Sequence[Mapping[str, Any]] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)


@contextmanager
def _reporting() -> Iterator[Report]:
    """Private errors become the public ones."""
    report = Report()
    try:
        yield report
    except diagnostics.DeckError as error:
        raise DeckError(str(error), error.report.to_json()["diagnostics"]) from None
    except WrongCall as error:
        raise ValueError(str(error)) from None


class Deck:
    """A valid deck. Get one from `load` or `from_dataframe`. Results are the JSON of the commands, as plain values."""

    def __init__(self, deck: model.Deck, report: Report) -> None:
        self._deck = deck
        self.title, self.game = deck.title, deck.game
        self.diagnostics: list[dict[str, Any]] = report.to_json()["diagnostics"]

    def __repr__(self) -> str:
        return f"<Deck {self.title!r}: {len(self._deck.cards)} cards>"

    @property
    def cards(self) -> list[dict[str, Any]]:
        """As `export` gives them."""
        return list(to_json(self._deck)["cards"])

    def to_dataframe(self) -> "pandas.DataFrame":
        """A row for each card. Stats are their printed values as numbers, in the units of `frame.attrs`."""
        import pandas

        deck = self._deck
        headers, *rows = card_rows(deck)
        headers[3 : 3 + len(deck.stats)] = [stat.key for stat in deck.stats]
        frame = pandas.DataFrame([[str(cell) for cell in row] for row in rows], columns=headers)
        frame["count"] = [card.count for card in deck.cards]
        for stat in deck.stats:
            frame[stat.key] = [plain_number(card.stats[stat.key]) for card in deck.cards]
        fixed = {stat.key: {"unit": stat.unit, "prefix": stat.prefix, "decimals": stat.decimals} for stat in deck.stats}
        frame.attrs["stats"] = {key: spec | fixed[key] for key, spec in deck.settings["stats"].items()}
        return frame

    def build(self, out: Where | None = None, kinds: Sequence[str] = (), **options: Any) -> dict[str, Any]:
        """`options` are the flags of `deckwright build`, as in `paper="letter"` or `back_offset=(1, 0)`."""
        from pipeline.build.options import Options, read_flags
        from pipeline.jobs.build import build

        if unknown := options.keys() - {each.name for each in fields(Options)}:
            raise TypeError(f"build() has no option {min(unknown)!r}")
        with _reporting() as report:
            built = build(
                self._deck, None if out is None else Path(out), read_flags({"kinds": kinds, **options}), report
            )
            return report.to_json() | built.to_json()

    def verify(self, games: int | None = None, *, seed: int = 0) -> dict[str, Any]:
        from pipeline.jobs.verify import verify

        with _reporting() as report:
            verified = verify(self._deck, report, games, seed)
            return report.to_json() | verified.to_json()

    def simulate(
        self,
        games: int,
        *,
        players: int | None = None,
        seats: Sequence[str] = (),
        bots: str | Sequence[str] = "random",
        seed: int = 0,
        options: Mapping[str, object] | None = None,
        workers: int | None = 1,
    ) -> dict[str, Any]:
        """`workers=None` uses every core; outside Linux, that needs the usual `if __name__ == "__main__"`."""
        from pipeline.jobs.simulate import Run, simulate
        from pipeline.jobs.table import Seating

        with _reporting() as report:
            run = Run(games, bots.split(",") if isinstance(bots, str) else bots, seed, workers)
            result = simulate(self._deck, Seating(players, seats, options or {}), run, report)
        if result.was_stopped:
            raise KeyboardInterrupt
        return result.to_json()


def load(deck: Where, *, allow_outside: bool = False) -> Deck:
    """A folder with a deck.toml, a table of cards, or a bundled name. Raises DeckError."""
    with _reporting() as report:
        opened = open_deck(fspath(deck), report, allow_outside=allow_outside)
        check_settings(opened, report)
        return Deck(opened, report)


def from_dataframe(
    frame: "pandas.DataFrame",
    *,
    title: str = "Cards",
    game: str | None = None,
    stats: Mapping[str, Mapping[str, Any]] | None = None,
    folder: Where = ".",
) -> Deck:
    """Read as a bare table is. `stats` is deck.toml's table of that name, and pictures are sought in `folder`."""
    import pandas

    from pipeline.deck.settings import check_given
    from pipeline.read.files import Folder
    from pipeline.read.frame import read_frame

    if not isinstance(frame, pandas.DataFrame):
        raise ValueError(f"from_dataframe() takes a pandas DataFrame, not a {type(frame).__name__}")
    with _reporting() as report:
        known = {key: spec for key, spec in frame.attrs.get("stats", {}).items() if key in frame or "derive" in spec}
        given = {"title": title, "game": game, "stats": {key: dict(spec) for key, spec in (stats or known).items()}}
        load = loader(report)
        load.settings = check_given({key: value for key, value in given.items() if value}, load.games)
        return Deck(load.from_table(read_frame(frame, report), Folder(Path(folder)), slug(title) or "cards"), report)


def replay(record: Where) -> dict[str, Any]:
    """The line that `replay --json` prints, an illegal move's too. Raises DeckError if the record cannot be read."""
    import rules_engine.core as core
    from pipeline.jobs.records import error_json, read_record, result_json

    with _reporting() as report:
        read = read_record(Path(record), report)
    try:
        return result_json(core.replay(read.table, read.moves))
    except core.MoveError as error:
        return error_json(error)
