"""The cards as they stand now, kept in step with the deck's files."""

import threading
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from pipeline.build.check import check_names
from pipeline.build.game import Extra, Item
from pipeline.build.options import Flags, Options
from pipeline.build.project_faces import ProjectFaces
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Diagnostic, InputError, Report
from pipeline.draw.errors import DrawError
from pipeline.draw.images.files import Pictures
from pipeline.draw.layout.model import Layout
from pipeline.draw.marks import Face
from pipeline.games.definition import game_of
from pipeline.jobs.build import build
from pipeline.jobs.languages import to_print
from pipeline.jobs.open import open_deck
from pipeline.pdf import MM
from pipeline.press.raster import cut_out, png
from pipeline.studio.guides import BLEED_MM, Guides
from pipeline.read.files import DeckFolder
from pipeline.write import scratch_folder


@dataclass(frozen=True, slots=True)
class ShownCard:
    key: str
    name: str
    words: str  # that a search looks in
    copies: int
    front: Face
    back: Face
    guides: Guides
    component: str = ""  # its label
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class PageVersion:
    """One version of the page. After a broken edit it has the last good cards."""

    version: int = 0
    title: str = ""
    cards: tuple[ShownCard, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    is_broken: bool = False
    faces: dict[str, Face] = field(default_factory=dict)  # by digest


class LiveDeck:
    """A deck that is being edited. `refresh` reads it again, and tells those who wait on `changed`."""

    def __init__(
        self, path: Path, allow_outside: bool, lets: dict[str, str] | None = None, language: str | None = None
    ) -> None:
        self._flags: Flags = {"set": lets or {}, "language": language}
        self.path, self._allow_outside = path, allow_outside
        self.view = PageVersion(title=path.name)
        self.deck: LoadedDeck | None = None
        self.changed = threading.Condition()
        self.drawn = 0  # fronts composed so far
        self._drawing = threading.Lock()  # fonts and pictures keep caches
        self._pictures = Pictures(DeckFolder(path))
        self._layouts: dict[str, Layout] = {}
        self._kept: dict[str, tuple[tuple[object, ...], Face, Face]] = {}

    def refresh(self, touched: Collection[Path] = (), *, show_faults: bool = True) -> bool:
        """Read the deck again, and return whether it is sound. After a table's edit, only changed cards are drawn."""
        report = Report()
        with self._drawing:
            tables = {path for path in self.deck.sources if path.suffix != ".toml"} if self.deck else set()
            if not touched or not tables.issuperset(touched):
                self._layouts, self._kept = {}, {}
            try:
                deck = open_deck(self.path, report, allow_outside=self._allow_outside)
                deck, options = to_print(deck, self._flags, report)
                view, self.deck = self._draw(deck, options, report), deck
            except InputError:
                view = replace(self.view, is_broken=True)
        if show_faults or not view.is_broken:
            with self.changed:
                ordered = sorted(report, key=lambda each: ("error", "warning", "note").index(each.severity))
                self.view = replace(view, version=self.view.version + 1, diagnostics=tuple(ordered))
                self.changed.notify_all()
        return not view.is_broken

    def _draw(self, deck: LoadedDeck, options: Options, report: Report) -> PageVersion:
        game = game_of(deck).printing()
        if self.deck and _shared_facts(self.deck) != _shared_facts(deck):
            self._layouts, self._kept = {}, {}
        project = ProjectFaces(deck, game, options, report, self._pictures, dict(self._layouts))
        everything: list[Item | Extra] = [*project.items(), *project.extras()]
        check_names(project, everything, options, report)
        kept, cards = {}, []
        for faces, items in project.by_component(everything):
            label = faces.deck.label if deck.component else ""
            of_component = Guides.of(faces.size, faces.shape, faces.safe_zone), label
            for item in faces.by_copy(items):
                if isinstance(item, Extra):
                    sides = faces.extra(item), faces.back()
                    cards.append(
                        ShownCard(item.key, item.title, item.title.lower(), item.copies, *sides, *of_component)
                    )
                    continue
                card, facts, old = item.card, _facts(faces.deck, item, faces.numbers(item)), self._kept.get(item.key)
                if old and old[0] == facts:
                    sides = faces.checked(old[1], card), faces.checked(old[2], card)
                else:
                    sides = faces.front(item), faces.back(item)
                    self.drawn += 1
                kept[item.key] = (facts, *sides)
                words = (card.name, card.id, label, card.subtitle, card.text, item.set_id or "", *card.fields.values())
                searched = " ".join(filter(None, words)).lower()[:600]
                cards.append(ShownCard(item.key, card.name, searched, item.copies, *sides, *of_component))
        project.report_flaws()
        self._layouts, self._kept = project.layouts, kept
        for index, shown in enumerate(cards):
            if flaws := shown.front.flaws + shown.back.flaws:
                cards[index] = replace(
                    shown, notes=tuple(dict.fromkeys(f"{flaw.code}: {flaw.message}" for flaw in flaws))
                )
        by_digest = {face.digest: face for shown in cards for face in (shown.front, shown.back)}
        return PageVersion(0, deck.title, tuple(cards), faces=by_digest)

    def image(self, digest: str, dpi: int) -> bytes | None:
        if (face := self.view.faces.get(digest)) is None:
            return None
        try:
            with self._drawing:
                (image,) = cut_out([face], BLEED_MM * MM, dpi)
        except DrawError:
            return None
        return png(image, dpi)

    def pdf(self, kind: str, paper: tuple[float, float] | None) -> bytes:
        """Build one kind of PDF, or raise DeckError or UsageError."""
        with self._drawing, scratch_folder() as folder:
            deck = open_deck(self.path, report := Report(), allow_outside=self._allow_outside)
            flags = self._flags | {"kinds": (kind,), "strict": False} | ({"paper": paper} if paper else {})
            build(deck, folder, flags, report)
            return (folder / f"{kind}.pdf").read_bytes()


def _shared_facts(deck: LoadedDeck) -> list[object]:
    """What every face of a component depends on."""
    return [
        (each.stats, each.settings, each.columns, each.project_columns, bool(each.groups)) for each in deck.components
    ]


def _facts(deck: LoadedDeck, item: Item, numbers: dict[str, int]) -> tuple[object, ...]:
    """All that an item's faces depend on. Its row is not among them."""
    card = item.card
    groups = [
        (deck.groups.index(group), group.name, group.kind, [deck.by_id[member].name for member in group.members])
        for group in deck.groups_of.get(card.id, ())
    ]
    own = (card.id, card.component, card.name, card.subtitle, card.count, card.text, card.printed, card.fields)
    return own, numbers, item.values, item.face, groups, deck.pictures.get(card.id), deck.backs.get(card.id)
