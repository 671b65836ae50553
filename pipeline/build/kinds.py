"""Each kind of output, as the files that it makes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.build.faces import Faces
from pipeline.build.options import Options
from pipeline.build.project_faces import ProjectFaces
from pipeline.diagnostics import Place, Report, UsageError
from pipeline.draw.marks import Face
from pipeline.pdf import MM, Content, Document
from pipeline.press import impose
from pipeline.press.packing import SheetFormat, SheetPlan
from pipeline.press.piece import Advance, Piece, outline_of
from pipeline.press.sizes import PAPERS, Size
from pipeline.read import limits
from pipeline.read.files import DeckFolder, read_bytes, real_path
from pipeline.write.batch import FileData

if TYPE_CHECKING:
    from pipeline.build.rulebook import RulebookPrinter
    from pipeline.press.drivethru import Separation
    from pipeline.rulebook.leaflet import LeafletSheet

Files = Iterator[tuple[str, FileData]]
IMAGE_KINDS = ("png", "gamecrafter", "mpc", "drivethru")  # whose work goes by distinct faces, and not by copies
_SHOP_BLEED_MM = 25.4 / 8
_MOST_IN_A_ROOM = 10_000  # a browser draws every one


def pages_pdf(pages: Sequence[Face], document: Document) -> bytes:
    for page in pages:
        page.paint(content := Content(document), 0)
        document.add_page(page.width, page.height, content)
    return document.save()


@dataclass(eq=False, repr=False)
class OutputMaker:
    """Makes the files of each kind. A method imports what only it needs, so that a plain build starts quickly."""

    faces: ProjectFaces
    pieces: Sequence[Piece]
    options: Options
    out: Path
    report: Report
    advance: Advance = lambda _: None
    sheet_counts: dict[str, int] = field(default_factory=dict)
    _printer: "RulebookPrinter | None" = None
    _rules: bytes = b""  # made once, for `rules` and for `share`

    def files(self, kind: str) -> Files:
        """The files of one of KINDS, each with its path in the output folder."""
        makers: dict[str, Callable[[], Files]] = {
            "sheets": self.sheets, "duplex": self.duplex, "gutterfold": self.gutterfold, "cards": self.cards,
            "calibration": self.calibration, "png": self.png, "tts": self.tts, "drivethru": self.drivethru,
            "gamecrafter": partial(self.shop, "gamecrafter"), "mpc": partial(self.shop, "mpc"),
            "box": self.box, "share": self.share, "rules": self.rules, "pcio": self.pcio, "leaflet": self.leaflet,
        }  # fmt: skip
        return makers[kind]()

    def check(self, kind: str) -> None:
        """Raise as `files` would for settings that this kind cannot meet, but make nothing."""
        if kind in ("sheets", "duplex", "calibration", "gutterfold") and self.pieces:
            self._plan(impose.GUTTER if kind == "gutterfold" else 0)
        elif kind == "share" and self.pieces:
            for paper in ("a4", "letter"):
                replace(self, options=replace(self.options, paper=PAPERS[paper]))._plan()
        elif kind == "png":
            self.png()  # it draws only when its files are read
        elif kind == "drivethru":
            self._separation()
        elif kind == "leaflet":
            self._leaflet_sheets()
        elif kind == "pcio":
            self._refuse_a_crowded_room()

    def sheets(self) -> Files:
        impose.sheets(document := self._document(), plan := self._plan(), self.advance)
        self.sheet_counts["sheets"] = len(plan)
        yield "sheets.pdf", document.chunks()

    def duplex(self) -> Files:
        document, flip, (x, y) = self._document(), self.options.flip, self.options.back_offset
        document.ask_for_duplex(flip)
        impose.sheets(document, plan := self._plan(), self.advance, flip, (x * MM, y * MM))
        self.sheet_counts["duplex"] = len(plan)
        yield "duplex.pdf", document.chunks()

    def gutterfold(self) -> Files:
        impose.gutterfold(document := self._document(), plan := self._plan(impose.GUTTER), self.advance)
        self.sheet_counts["gutterfold"] = len(plan)
        yield "gutterfold.pdf", document.chunks()

    def calibration(self) -> Files:
        from pipeline.build.calibration import calibration_pages

        width, height = self._plan().page  # turned as the duplex sheets are, so that X and Y mean the same
        pages = calibration_pages((width / MM, height / MM), self.options.flip, self.options.language)
        (document := self._document()).ask_for_duplex(self.options.flip)
        yield "calibration.pdf", pages_pdf(pages, document)

    def cards(self) -> Files:
        impose.single_faces(document := self._document(), self.pieces, self._bleed(_SHOP_BLEED_MM), self.advance)
        yield "cards.pdf", document.chunks()

    def png(self) -> Files:
        from pipeline.press.images import face_images

        areas = (piece.front.width * piece.front.height for piece in self.pieces)
        if max(areas, default=0) * (self.options.dpi / 72) ** 2 > limits.PIXELS:
            raise UsageError(f"--dpi: a card would be past the limit of {limits.PIXELS:,} pixels.")
        return _inside("png", face_images(self.pieces, self._bleed(), self.options.dpi, self.advance))

    def shop(self, shop: str) -> Files:
        from pipeline.press.shops import SHOPS, shop_files

        return _inside(shop, shop_files(SHOPS[shop], self.pieces, self.report, self.advance))

    def tts(self) -> Files:
        from pipeline.press.tabletop import tabletop_files

        # The game reads no relative address. It takes a local one with its spaces as they are.
        base = self.options.tts_url or f"file:///{real_path(self.out / 'tts').as_posix().lstrip('/')}"
        title, base = self.faces.deck.title, f"{base.rstrip('/')}/"
        return _inside("tts", tabletop_files(self.pieces, self._labels(), title, base, self.advance))

    def pcio(self) -> Files:
        from pipeline.press.pcio import room

        self._refuse_a_crowded_room()
        yield "deck.pcio", room(self.pieces, self._labels(), self.advance)

    def _refuse_a_crowded_room(self) -> None:
        if sum(piece.copies for piece in self.pieces) > _MOST_IN_A_ROOM:
            raise limits.too_large(self.report, Place("deck.pcio"), "The room", _MOST_IN_A_ROOM, "copies")

    def _labels(self) -> dict[str, str]:
        return {deck.component: deck.label for deck in self.faces.deck.components}

    def _separation(self) -> "Separation":
        from pipeline.press.drivethru import BadProfile, Separation

        deck, icc = self.faces.deck, self.options.icc
        if isinstance(icc, str):
            icc = DeckFolder(deck.folder, deck.allow_outside).need(
                icc, Place("deck.toml", column="print.icc"), self.report
            )
        try:
            return Separation(read_bytes(icc, icc.name, self.report) if icc else None)
        except BadProfile:
            hint = "give a press profile, such as US Web Coated (SWOP) v2"
            raise self.report.fatal(
                "bad-profile", "This is not a CMYK ICC profile.", hint, Place(str(self.options.icc))
            ) from None

    def drivethru(self) -> Files:
        from pipeline.press.drivethru import drivethru

        separation = self._separation()
        if not self.options.icc:
            message = "With no ICC profile, colours go to CMYK by a plain formula, and may shift in print."
            self.report.note("no-profile", message, "give the shop's profile with --icc")
        if len({outline_of(piece.front) for piece in self.pieces}) > 1:
            message = "These pieces are of several sizes, and a shop prints one PDF at one size."
            self.report.warning("shop-size", message, "build a file for each, with --component and --out")
        drivethru(document := self._document(), self.pieces, separation, self.advance)
        yield "drivethru.pdf", document.chunks()

    def box(self) -> Files:
        from pipeline.build.box import Boxes

        boxes, first = Boxes(self._faces_at, self.options, self.report), self.faces.first
        yield "box.pdf", pages_pdf([first.checked(page) for page in boxes.pages(self.pieces)], self._document())

    def _faces_at(self, size: Size) -> Faces:
        """The first component's faces as in a plain deck: rectangles of this size, with the game's title."""
        deck, first = self.faces.deck, self.faces.first
        if not deck.component and deck.settings.shape == "rectangle":
            return first
        plain = replace(deck, component="", settings=replace(deck.settings, size=None, shape="rectangle"))
        faces = Faces(plain, first.game, replace(self.options, size=size), self.report, layouts=self.faces.layouts)
        faces.findings = first.findings
        return faces

    def rules(self) -> Files:
        if printer := self._rulebook_printer():
            if not self._rules:
                document, pages = self._document(), printer.book()
                if self.faces.extras():  # their backs must meet their fronts
                    document.ask_for_duplex("long")
                self._rules = pages_pdf(pages, document)
            yield "rules.pdf", self._rules

    def leaflet(self) -> Files:
        if printer := self._rulebook_printer():
            document, pages = self._document(), printer.leaflet(self._leaflet_sheets())
            document.ask_for_duplex("long" if pages[0].width < pages[0].height else "short")
            yield "leaflet.pdf", pages_pdf(pages, document)

    def _leaflet_sheets(self) -> list["LeafletSheet"]:
        from pipeline.rulebook.leaflet import SMALLEST, sheets_for

        sizes = [sorted(each.size) for each in self.faces]  # the box takes the largest each way
        card = (max(size[0] for size in sizes), max(size[1] for size in sizes))
        if not (sheets := sheets_for(card, self.options.paper, self.options.margin)):
            least = f"{SMALLEST[0] + 1} × {SMALLEST[1] + 1} mm"
            raise UsageError(f"A leaflet needs cards of at least {least}, and paper that holds one. Use --as rules.")
        return sheets

    def _rulebook_printer(self) -> "RulebookPrinter | None":
        if not self._printer and (self.faces.deck.game.has_rules or self.faces.deck.settings.rulebook):
            from pipeline.build.rulebook import RulebookPrinter

            self._printer = RulebookPrinter(self.faces, self.options, self.report)
        return self._printer

    def share(self) -> Files:
        from pipeline.press.images import overview
        from pipeline.write.archive import zipped

        files: dict[str, FileData] = {}
        for paper in ("a4", "letter"):
            # Another printer has another offset.
            options = replace(self.options, paper=PAPERS[paper], back_offset=(0, 0))
            other = replace(
                self, options=options, sheet_counts={}, advance=self.advance if paper == "a4" else lambda _: None
            )
            files |= {f"cards-{paper}.pdf": data for _, data in other.duplex()}
        own = replace(self, options=replace(self.options, back_offset=(0, 0)), _printer=None, _rules=b"")
        files |= dict((own if any(self.options.back_offset) else self).rules()) | {
            "overview.png": overview(self.pieces)
        }
        yield "share.zip", zipped(files)

    def _document(self) -> Document:
        return Document(self.faces.deck.title, self.faces.deck.settings.author, max(300, self.options.dpi))

    def _bleed(self, default: float = 0) -> float:
        return MM * (default if self.options.bleed is None else self.options.bleed)

    def _plan(self, gutter: float = 0) -> SheetPlan:
        options, (width, height) = self.options, self.options.paper
        gap = None if options.gap is None else options.gap * MM
        sheet = SheetFormat(
            (width * MM, height * MM), self._bleed(), options.margin * MM, gap, gutter, options.cut_lines
        )
        return SheetPlan(self.pieces, sheet)


def _inside(folder: str, files: Files) -> Files:
    return ((f"{folder}/{name}", data) for name, data in files)
