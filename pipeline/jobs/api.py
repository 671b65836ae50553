"""The objects and functions behind the public `deckwright` package. Their signatures are a promise."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex

from pipeline import diagnostics
from pipeline.deck import model
from pipeline.deck.export import CardJson, to_json
from pipeline.deck.identity import slug
from pipeline.diagnostics import Report
from pipeline.diagnostics.report import DiagnosticJson
from pipeline.jobs import arguments
from pipeline.jobs.open import check_settings, loader, open_deck, to_play
from rules_engine import OpenMapping

if TYPE_CHECKING:
    import pandas

    from pipeline.build.run import BuildJson
    from pipeline.jobs.records import RefusalJson, StandingJson
    from pipeline.jobs.simulate import SimulationJson
    from pipeline.jobs.verify import VerifyJson

Where = str | os.PathLike[str]
OneOrMore = str | Iterable[str]


class DeckError(Exception):
    """A fault in a deck or a record. `diagnostics` holds all that was found, as `validate --json` lists it."""

    def __init__(self, message: str, diagnostics: Sequence[DiagnosticJson] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)


class _BadSelection(DeckError, ValueError):
    """`only` or `where` does not fit the deck's cards, which may be the fault of either."""


@contextmanager
def _reporting() -> Iterator[Report]:
    """Gather a call's diagnostics, and raise its errors as the public DeckError."""
    report = Report()
    try:
        yield report
    except diagnostics.InputError as error:
        of_flags = {each.code for each in error.report if not each.place.file} & {"bad-expression", "no-match"}
        kind = _BadSelection if of_flags or any(each.code == "unknown-card" for each in error.report) else DeckError
        raise kind(str(error), error.report.to_json()["diagnostics"]) from None


class Deck:
    """A valid deck. Get one from `load` or `from_dataframe`. Results are the JSON of the commands, as plain values."""

    def __init__(self, deck: model.LoadedDeck, report: Report) -> None:
        self._deck = deck
        self.title, self.game = deck.title, deck.game.name
        self.diagnostics = report.to_json()["diagnostics"]

    def __repr__(self) -> str:
        return f"<Deck {self.title!r}: {len(self._deck.all_cards)} cards>"

    @property
    def cards(self) -> list[CardJson]:
        """As `export` gives them."""
        return to_json(self._deck)["cards"]

    def to_dataframe(self) -> "pandas.DataFrame":
        """A row for each card. Stats are their printed values as numbers, in the units of `frame.attrs`."""
        from pipeline.deck.dataframe import to_frame

        return to_frame(self._deck)

    def build(self, out: Where | None = None, kinds: OneOrMore = (), **options: Any) -> "BuildJson":
        """`options` are the flags of `deckwright build`, as in `paper="letter"` or `back_offset=(1, 0)`."""
        from pipeline.jobs.build import build

        folder = None if out is None else Path(arguments.path("out", out))
        flags = arguments.build_options({"kinds": kinds, **options})
        with _reporting() as report:
            return build(self._deck, folder, flags, report).to_json(report)

    def verify(self, games: SupportsIndex | None = None, *, seed: SupportsIndex = 0) -> "VerifyJson":
        """Play refereed games; by default, enough for every rule to come up."""
        from pipeline.jobs.verify import verify

        count = None if games is None else arguments.whole("games", games, 1)
        with _reporting() as report:
            verified = verify(to_play(self._deck, report), report, count, arguments.whole("seed", seed))
            return {**report.to_json(), **verified.to_json()}

    def simulate(
        self,
        games: SupportsIndex,
        *,
        players: SupportsIndex | None = None,
        seats: OneOrMore = (),
        bots: OneOrMore = "random",
        seed: SupportsIndex = 0,
        options: Mapping[str, object] | None = None,
        workers: SupportsIndex | None = 1,
    ) -> "SimulationJson":
        """`workers=None` uses every core; outside Linux, that needs the usual `if __name__ == "__main__"`."""
        from pipeline.jobs.seating import Seating
        from pipeline.jobs.simulate import Simulation, simulate

        seating = Seating(
            None if players is None else arguments.whole("players", players, 1),
            () if seats is None else arguments.names("seats", seats),
            {} if options is None else arguments.mapping("options", options),
        )
        run = Simulation(
            arguments.whole("games", games, 1),
            arguments.names("bots", bots),
            arguments.whole("seed", seed),
            None if workers is None else arguments.whole("workers", workers, 1),
        )
        with _reporting() as report:
            result = simulate(to_play(self._deck, report), seating, run, report)
        if result.was_stopped:
            raise KeyboardInterrupt
        return result.to_json()


def load(deck: Where, *, allow_outside: bool = False) -> Deck:
    """A folder with a deck.toml, a table of cards, or a bundled name. Raises DeckError."""
    name, allow_outside = arguments.path("deck", deck), arguments.flag("allow_outside", allow_outside)
    with _reporting() as report:
        opened = open_deck(name, report, allow_outside=allow_outside)
        check_settings(opened, report)
        return Deck(opened, report)


def from_dataframe(
    frame: "pandas.DataFrame",
    *,
    title: str = "Cards",
    game: str | None = None,
    stats: Mapping[str, OpenMapping] | None = None,
    folder: Where = ".",
) -> Deck:
    """Read as a bare table is. `stats` is deck.toml's table of that name, and pictures are sought in `folder`."""
    import pandas

    from pipeline.deck.dataframe import describe_new_stats, number_columns, surviving_stats
    from pipeline.deck.settings import check_given
    from pipeline.read.dataframe import read_frame
    from pipeline.read.files import DeckFolder

    if not isinstance(frame, pandas.DataFrame):
        raise arguments.wrong("frame", "a pandas DataFrame", frame)
    if not os.path.isdir(pictures := arguments.path("folder", folder) or "."):
        raise arguments.wrong("folder", "a folder that exists", pictures)
    title = "" if title is None else arguments.text("title", title)
    game = "" if game is None else arguments.text("game", game).strip().lower()
    specs = {} if stats is None else arguments.mapping("stats", stats)
    carried = {} if specs else arguments.mapping('frame.attrs["stats"]', frame.attrs.get("stats", {}))
    with _reporting() as report:
        load = loader(report)
        load.settings = check_given({"title": title, "game": game, "stats": specs or carried}, load.games)
        if carried:
            load.settings = replace(load.settings, stats=surviving_stats(frame, carried))
            load.new_columns = number_columns(frame)
        deck = load.from_table(read_frame(frame, report), DeckFolder(Path(pictures)), slug(title) or "cards")
        describe_new_stats(carried, deck, load.new_columns, report)
        return Deck(deck, report)


def replay(record: Where) -> "StandingJson | RefusalJson":
    """The line that `replay --json` prints, an illegal move's too. Raises DeckError if the record cannot be read."""
    from pipeline.jobs.records import read_record, replay_json

    with _reporting() as report:
        read = read_record(Path(arguments.path("record", record)), report)
    return replay_json(read)
