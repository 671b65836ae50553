"""The faces of a whole project: a `Faces` for each of its components."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, islice

from pipeline.build.faces import Faces
from pipeline.build.game import Extra, GamePrinting, Item
from pipeline.build.options import Options
from pipeline.deck.model import DeckCard, LoadedDeck
from pipeline.diagnostics import InputError, Report
from pipeline.draw.images.files import Pictures
from pipeline.draw.layout.model import Layout
from pipeline.draw.marks import Face
from pipeline.press.piece import Piece
from pipeline.read import limits
from pipeline.read.files import DeckFolder


class ProjectFaces:
    """Draws any card of a project. Faults wait for `report_flaws`, unless a layout cannot be loaded at all.

    `layouts` are those already loaded, by name, and gains the others. Extras belong to the first component.
    """

    def __init__(
        self,
        deck: LoadedDeck,
        game: GamePrinting,
        options: Options,
        report: Report,
        pictures: Pictures | None = None,
        layouts: dict[str, Layout] | None = None,
        *,
        is_dry_run: bool = False,
    ) -> None:
        self.deck, self._language, self._report = deck, options.language, report
        self.layouts = {} if layouts is None else layouts
        pictures = pictures or Pictures(DeckFolder(deck.folder, deck.allow_outside))
        self.parts: dict[str, Faces] = {}
        failed = set()
        for part, printing in printed_as(deck, game):
            if part.layout not in failed:
                with suppress(InputError):  # it is in the report, and the other layouts can be checked
                    self.parts[part.component] = Faces(
                        part, printing, options, report, pictures, self.layouts, go_on=True, is_dry_run=is_dry_run
                    )
                    continue
                failed.add(part.layout)
        if failed:
            raise InputError(report)
        self.first = self.parts[deck.component]

    def __iter__(self) -> Iterator[Faces]:
        return iter(self.parts.values())

    def of(self, card: DeckCard | None) -> Faces:
        return self.parts[card.component] if card else self.first

    def items(self) -> list[Item]:
        """Of every component, in print order. It stops just past the limit of copies."""
        items = (item for faces in self for item in faces.game.items(faces.deck, self._language))
        return list(islice(items, limits.COPIES + 1))

    def extras(self) -> list[Extra]:
        return list(self.first.game.extras(self.deck, self._language))

    def by_component(self, items: Sequence[Item | Extra]) -> Iterator[tuple[Faces, list[Item | Extra]]]:
        """Runs of the items, each with what draws it."""
        return ((faces, list(run)) for faces, run in groupby(items, self._drawer))

    def front(self, item: Item) -> Face:
        return self.of(item.card).front(item)

    def piece(self, item: Item | Extra, front: Face | None = None) -> Piece:
        return self._drawer(item).piece(item, front)

    def report_findings(self, only: Iterable[str] | None = None) -> None:
        """Report each flaw once. `only` names the cards being printed."""
        only = None if only is None else set(only)
        for faces in self:
            faces.findings.report(only)

    def report_flaws(self, only: Iterable[str] | None = None) -> None:
        """As `report_findings`, and raise InputError if there is any error."""
        self.report_findings(only)
        self._report.stop_on_errors()

    def _drawer(self, item: Item | Extra) -> Faces:
        return self.of(item.card if isinstance(item, Item) else None)


def printed_as(deck: LoadedDeck, game: GamePrinting) -> Iterator[tuple[LoadedDeck, GamePrinting]]:
    """Each component, and the game that prints it. A later one is the game's only if it has the stats."""
    yield deck, game
    for part in deck.others:
        if part.stats:
            yield part, game
        elif deck.game.has_rules and "layout" not in part.own_settings and part.layout == game.layout(deck):
            # That layout needs the game's cells.
            yield replace(part, settings=replace(part.settings, layout=None)), GamePrinting()
        else:
            yield part, GamePrinting()
