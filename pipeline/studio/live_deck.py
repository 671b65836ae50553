"""The cards as they stand now, kept in step with the deck's files."""

import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from pipeline.build.check import check_names
from pipeline.build.game import Extra, Item
from pipeline.build.options import Flags, Options
from pipeline.build.project_faces import ProjectFaces
from pipeline.deck.edition import other_codes, own_code
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Diagnostic, Place, Report
from pipeline.diagnostics.unforeseen import report_exception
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
from pipeline.read.files import DeckFolder
from pipeline.read.table_file import TABLE_SUFFIXES
from pipeline.studio.guides import BLEED_MM, Guides
from pipeline.studio.search_words import card_words, face_words
from pipeline.write import scratch_folder
from pipeline.write.remember import Stamp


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
    item: Item | None = None  # None for a reference card or a track

    @property
    def is_extra(self) -> bool:
        return self.item is None

    def address(self, face: Face) -> str:
        """Of a side's picture, which has the bleed. A browser may keep it, since the address changes with the look."""
        bleed = self.guides.bleed
        return f"/face/{face.digest}.png" + ("" if bleed == BLEED_MM else f"?bleed={bleed:g}")


@dataclass(frozen=True)
class PageVersion:
    """One version of the page. After a broken edit it has the last good cards."""

    version: int = 0
    title: str = ""
    cards: tuple[ShownCard, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    is_broken: bool = False
    faces: dict[str, Face] = field(default_factory=dict)  # by digest
    bleed: float = BLEED_MM
    languages: tuple[str, ...] = ()  # the deck's own, and then its other editions


class _GaveWay(Exception):
    """Ends a refresh that is no longer wanted."""


class LiveDeck:
    """A deck that is being edited. `refresh` reads it again, and tells those who wait on `changed`.

    Whoever else draws must hold `drawing`, since fonts and pictures keep caches.
    """

    def __init__(self, path: Path | None, allow_outside: bool, flags: Flags | None = None) -> None:
        self.flags = flags or {}  # as a build takes them: `set` and `language`
        self._allow_outside = allow_outside
        self.view = PageVersion()
        self.changed = threading.Condition()
        self.drawn = 0  # fronts composed so far
        self.drawing = threading.RLock()
        self.already_read: dict[Path, Stamp | None] = {}  # our own writes, which the watch need not read again
        self.turn_to(path)

    def turn_to(self, path: Path | None) -> None:
        """Follow another deck, from the next `refresh` on."""
        with self.drawing:
            self.path = path
            self.folder = path if path is None or path.is_dir() else path.parent
            self.deck: LoadedDeck | None = None
            self.view = PageVersion(self.view.version, path.name if path else "")
            self.pictures = Pictures(DeckFolder(self.folder or Path()))
            self.layouts: dict[str, Layout] = {}
            self._kept: dict[str, tuple[tuple[object, ...], Face, Face, str]] = {}
            self._damaged: dict[str, Diagnostic] = {}  # by digest: faces with a picture that could not be decoded

    def refresh(
        self,
        touched: Collection[Path] = (),
        *,
        show_faults: bool = True,
        report: Report | None = None,
        give_way: Callable[[], bool] = lambda: False,
    ) -> bool:
        """Read the deck again, and return whether it is sound. After a table's edit, only changed cards are drawn.

        `give_way` is asked before each card. If it says so, the view stays as it was, and the caller must try again.
        """
        report = Report() if report is None else report
        with self.drawing:
            tables = {path for path in self.deck.sources if path.suffix in TABLE_SUFFIXES} if self.deck else set()
            if not touched or not tables.issuperset(touched):
                self.layouts, self._kept = {}, {}
            try:
                deck, options = to_print(opened := self._open(report), self.flags, report)
                view = replace(
                    self._draw(deck, options, report, give_way), languages=(own_code(opened), *other_codes(opened))
                )
                self.deck = deck
            except _GaveWay:
                return False
            except Exception as error:
                report_exception(error, report)
                view = replace(self.view, is_broken=True)
            if show_faults or not view.is_broken:
                self._publish(replace(view, diagnostics=tuple(report)))
        return not view.is_broken

    def _open(self, report: Report) -> LoadedDeck:
        if self.path is None:
            raise report.fatal("no-deck", "There is no deck yet.", "make one under Start")
        return open_deck(self.path, report, allow_outside=self._allow_outside)

    def _publish(self, view: PageVersion) -> None:
        self._damaged = {digest: fault for digest, fault in self._damaged.items() if digest in view.faces}
        faults = [fault for fault in dict.fromkeys(self._damaged.values()) if fault not in view.diagnostics]
        cards = tuple(self._with_notes(card) for card in view.cards)
        with self.changed:
            self.view = replace(
                view, version=self.view.version + 1, diagnostics=(*view.diagnostics, *faults), cards=cards
            )
            self.changed.notify_all()

    def _with_notes(self, card: ShownCard) -> ShownCard:
        damage = filter(None, (self._damaged.get(face.digest) for face in (card.front, card.back)))
        notes = [f"{flaw.code}: {flaw.message}" for flaw in card.front.flaws + card.back.flaws]
        notes += [f"{fault.code}: {fault.place}: {fault.message}" for fault in damage]
        return replace(card, notes=tuple(dict.fromkeys(notes))) if notes else card

    def _draw(self, deck: LoadedDeck, options: Options, report: Report, give_way: Callable[[], bool]) -> PageVersion:
        game = game_of(deck).printing()
        if self.deck and _shared_facts(self.deck) != _shared_facts(deck):
            self.layouts, self._kept = {}, {}
        project = ProjectFaces(deck, game, options, report, self.pictures, dict(self.layouts))
        everything: list[Item | Extra] = [*project.items(), *project.extras()]
        check_names(project, everything, options, report)
        kept, cards, bleed = {}, [], BLEED_MM if options.bleed is None else options.bleed
        for faces, items in project.by_component(everything):
            label = faces.deck.label if deck.component else ""
            of_component = Guides.of(faces.size, faces.shape, faces.safe_zone, bleed), label
            for item in faces.by_copy(items):
                if give_way():
                    raise _GaveWay
                if isinstance(item, Extra):
                    front, back = faces.extra(item), faces.back()
                    words = face_words(front, item.title)
                    cards.append(ShownCard(item.key, item.title, words, item.copies, front, back, *of_component))
                    continue
                card, facts, old = item.card, _facts(faces.deck, item, faces.numbers(item)), self._kept.get(item.key)
                if old and old[0] == facts:
                    front, back, words = faces.checked(old[1], card), faces.checked(old[2], card), old[3]
                else:
                    front, back = faces.front(item), faces.back(item)
                    words = card_words(faces.deck, item, front)
                    self.drawn += 1
                kept[item.key] = facts, front, back, words
                cards.append(ShownCard(item.key, card.name, words, item.copies, front, back, *of_component, item=item))
        project.report_flaws()
        self.layouts, self._kept = project.layouts, kept
        by_digest = {face.digest: face for shown in cards for face in (shown.front, shown.back)}
        return PageVersion(0, deck.title, tuple(cards), faces=by_digest, bleed=bleed)

    def image(self, digest: str, dpi: int) -> bytes | None:
        """A face's PNG, or None. A picture is decoded only now, so its damage makes a new version with that error."""
        with self.drawing:
            if (face := self.view.faces.get(digest)) is None:
                return None
            try:
                (image,) = cut_out([face], self.view.bleed * MM, dpi)
            except DrawError as error:
                if digest not in self._damaged:
                    self._damaged[digest] = Diagnostic(
                        "error", error.code, error.message, error.hint, Place(error.file)
                    )
                    self._publish(self.view)
                return None
        return png(image, dpi)

    def pdf(self, kind: str, paper: tuple[float, float] | None) -> bytes:
        """Build one kind of PDF, or raise InputError or UsageError."""
        with self.drawing, scratch_folder() as folder:
            deck = self._open(report := Report())
            flags = self.flags | {"kinds": (kind,), "strict": False} | ({"paper": paper} if paper else {})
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
