"""The cards as they stand now, kept in step with the deck's files."""

import threading
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from pipeline.build.check import unknown_names
from pipeline.build.faces import Faces
from pipeline.build.game import Item
from pipeline.build.options import Flags, settle
from pipeline.build.variants import check_set_names
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Diagnostic, InputError, Report
from pipeline.draw.errors import DrawError
from pipeline.draw.images.files import Pictures
from pipeline.draw.layout.model import Layout
from pipeline.draw.marks import Face
from pipeline.games.definition import game_of
from pipeline.jobs.build import build
from pipeline.jobs.open import open_deck
from pipeline.pdf import MM
from pipeline.press.raster import png, rasterise
from pipeline.read.files import DeckFolder
from pipeline.write import scratch_folder

BLEED_MM = 3.175


@dataclass(frozen=True, slots=True)
class ShownCard:
    key: str
    name: str
    words: str  # that a search looks in
    copies: int
    front: Face
    back: Face
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class PageVersion:
    """One version of the page. After a broken edit it has the last good cards."""

    version: int = 0
    title: str = ""
    size: tuple[float, float] = (63.5, 88.9)
    cards: tuple[ShownCard, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    is_broken: bool = False
    faces: dict[str, Face] = field(default_factory=dict)  # by digest


class LiveDeck:
    """A deck that is being edited. `refresh` reads it again, and tells those who wait on `changed`."""

    def __init__(self, path: Path, allow_outside: bool, lets: dict[str, str] | None = None) -> None:
        self._flags: Flags = {"set": lets or {}}
        self.path, self._allow_outside = path, allow_outside
        self.view = PageVersion(title=path.name)
        self.deck: LoadedDeck | None = None
        self.changed = threading.Condition()
        self.drawn = 0  # fronts composed so far
        self._drawing = threading.Lock()  # fonts and pictures keep caches
        self._pictures = Pictures(DeckFolder(path))
        self._layout: Layout | None = None
        self._kept: dict[str, tuple[tuple[object, ...], Face, Face]] = {}

    def refresh(self, touched: Collection[Path] = (), *, show_faults: bool = True) -> bool:
        """Read the deck again, and return whether it is sound. After a table's edit, only changed cards are drawn."""
        report = Report()
        with self._drawing:
            tables = {path for path in self.deck.sources if path.suffix != ".toml"} if self.deck else set()
            if not touched or not tables.issuperset(touched):
                self._layout, self._kept = None, {}
            try:
                deck = open_deck(self.path, report, allow_outside=self._allow_outside)
                view, self.deck = self._draw(deck, report), deck
            except InputError:
                view = replace(self.view, is_broken=True)
        if show_faults or not view.is_broken:
            with self.changed:
                ordered = sorted(report, key=lambda each: ("error", "warning", "note").index(each.severity))
                self.view = replace(view, version=self.view.version + 1, diagnostics=tuple(ordered))
                self.changed.notify_all()
        return not view.is_broken

    def _draw(self, deck: LoadedDeck, report: Report) -> PageVersion:
        game, options = game_of(deck).printing(), settle(self._flags, deck.settings.print, report)
        if self.deck and (self.deck.stats, self.deck.settings, bool(self.deck.groups)) != (
            deck.stats,
            deck.settings,
            bool(deck.groups),
        ):
            self._layout, self._kept = None, {}
        faces = Faces(deck, game, options, report, self._pictures, self._layout, go_on=True)
        items, extras = list(game.items(deck, options.language)), list(game.extras(deck, options.language))
        faces.findings.add(unknown_names(faces.layout, deck, [*items, *extras]))
        check_set_names([faces.layout], options.set, report)
        kept, cards = {}, []
        for item in faces.by_copy(items):
            facts, old = _facts(deck, item, faces.numbers(item)), self._kept.get(item.key)
            if old and old[0] == facts:
                kept[item.key] = (facts, faces.checked(old[1], item.card), faces.checked(old[2], item.card))
            else:
                kept[item.key] = (facts, faces.front(item), faces.back(item))
                self.drawn += 1
            card = item.card
            words = " ".join((card.name, card.id, card.subtitle, card.text, item.set_id or "", *card.fields.values()))
            cards.append(ShownCard(item.key, card.name, words.lower()[:600], item.copies, *kept[item.key][1:]))
        for extra in extras:
            cards.append(
                ShownCard(extra.key, extra.title, extra.title.lower(), extra.copies, faces.extra(extra), faces.back())
            )
        faces.report_flaws()
        self._layout, self._kept = faces.layout, kept
        for index, shown in enumerate(cards):
            if flaws := shown.front.flaws + shown.back.flaws:
                cards[index] = replace(
                    shown, notes=tuple(dict.fromkeys(f"{flaw.code}: {flaw.message}" for flaw in flaws))
                )
        by_digest = {face.digest: face for shown in cards for face in (shown.front, shown.back)}
        return PageVersion(0, deck.title, faces.size, tuple(cards), faces=by_digest)

    def image(self, digest: str, dpi: int) -> bytes | None:
        if (face := self.view.faces.get(digest)) is None:
            return None
        try:
            with self._drawing:
                (image,) = rasterise([face], BLEED_MM * MM, dpi)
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


def _facts(deck: LoadedDeck, item: Item, numbers: dict[str, int]) -> tuple[object, ...]:
    """All that an item's faces depend on. Its row is not among them."""
    card = item.card
    groups = [
        (deck.groups.index(group), group.name, group.kind, [deck.by_id[member].name for member in group.members])
        for group in deck.groups_of.get(card.id, ())
    ]
    own = (card.id, card.name, card.subtitle, card.count, card.text, card.printed, card.fields)
    return own, numbers, item.values, item.face, groups, deck.pictures.get(card.id), deck.backs.get(card.id)
