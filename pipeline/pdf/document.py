"""One PDF file. ReportLab keeps its objects and writes it, but our operators come ready-made and are cached.

Going through the canvas call by call would cost more for each card than all the rest of a build.
"""

import hashlib
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

from reportlab.pdfbase import pdfdoc

from pipeline.pdf.outline import PieceOutline, Shape

MM = 72 / 25.4
RGB = tuple[float, float, float]
Rect = tuple[float, float, float, float]  # left, bottom, right and top, in points
Layer = Literal["all", "art", "words"]
_LONG = 600  # characters of operators


class Paintable(Protocol):
    """Anything that can be put on a page. Sizes are in points, and it paints from its cut's bottom left."""

    @property
    def width(self) -> float: ...

    @property
    def height(self) -> float: ...

    @property
    def shape(self) -> Shape: ...

    @property
    def digest(self) -> str:
        """A hash that is equal for faces that look the same."""

    def paint(self, content: "Content", bleed: float, layer: Layer = "all") -> None: ...

    def prepare(self, bleed: float, dpi: int) -> list[Callable[[], object]]:
        """Return the slow jobs of painting, which threads may do beforehand."""


@dataclass(eq=False, repr=False)
class UsedGlyphs:
    """What a document has shown of one font, and so must embed."""

    characters: set[str] = field(default_factory=set)
    shaped: dict[int, str] = field(default_factory=dict)  # glyphs that shaping chose, with the text of each


class _Raw(pdfdoc.PDFObject):  # type: ignore[misc]
    def __init__(self, body: bytes = b"") -> None:
        self.body = body

    def format(self, document: object) -> bytes:
        return self.body


class _LateStream(pdfdoc.PDFObject):  # type: ignore[misc]
    def __init__(self, read: Callable[[], bytes], entries: str, encoding: str) -> None:
        self._read, self._entries, self._encoding = read, entries, encoding

    def format(self, document: object) -> bytes:
        return _stream(self._read(), self._entries, self._encoding)


def _stream(data: bytes, entries: str, encoding: str) -> bytes:
    head = f"<< {entries} /Filter /{encoding} /Length {len(data)} >>\nstream\n"
    return b"".join((head.encode("latin-1"), data, b"\nendstream"))


class Document:
    """A PDF being written: fill a `Content` for each page, pass it to `add_page`, and call `save` or `chunks` once."""

    def __init__(self, title: str = "", author: str = "", dpi: int = 300) -> None:
        self.dpi = dpi  # that pictures are scaled down to
        self.pages = 0
        self.separate: Callable[[RGB], tuple[float, ...]] | None = None  # turns the colours of words into inks
        self.glyphs: dict[str, UsedGlyphs] = {}  # by the font's name
        self.info = {"Title": pdf_text(title), "Author": pdf_text(author), "Creator": "(Deckwright)"}
        self._file = pdfdoc.PDFDocument(invariant=1, pdfVersion=(1, 4))
        self._resources: dict[str, tuple[str, str]] = {}
        self._forms: dict[tuple[int, float], tuple[str, Paintable]] = {}
        self._reusable: dict[tuple[str, ...], tuple[int, str]] = {}  # by operators: their uses, and their form's name
        self._late: list[tuple[_Raw, Callable[[], str]]] = []
        self.set_in_catalog("ViewerPreferences", "<< /PrintScaling /None >>")

    def add(self, body: str | bytes) -> str:
        """Add a PDF object, and return its reference, such as `7 0 R`."""
        return self._reference(_Raw(body.encode("latin-1") if isinstance(body, str) else body))

    def add_late(self, write: Callable[[], str]) -> str:
        """Add an object whose body is known only when the file is saved."""
        self._late.append((raw := _Raw(), write))
        return self._reference(raw)

    def add_stream(self, data: bytes, entries: str = "", encoding: str | None = None) -> str:
        """Add a stream. `encoding` names the filter of data that is already compressed."""
        return self.add(_stream(data if encoding else zlib.compress(data, 1), entries, encoding or "FlateDecode"))

    def add_late_stream(self, read: Callable[[], bytes], entries: str, encoding: str) -> str:
        """Add a compressed stream whose data is read only as it is written, in the order of adding, and not kept."""
        return self._reference(_LateStream(read, entries, encoding))

    def _reference(self, reportlab_object: object) -> str:
        return str(self._file.Reference(reportlab_object).format(self._file).decode())

    def declare(self, name: str, kind: str, embed: Callable[["Document"], str]) -> None:
        if name not in self._resources:
            self._resources[name] = (kind, embed(self))

    def add_page(
        self, width: float, height: float, content: "Content", boxes: Mapping[str, Rect] | None = None
    ) -> None:
        rects = {"MediaBox": (0, 0, width, height), **(boxes or {})}
        entries = "".join(f"/{name} [{' '.join(f'{side:.4f}' for side in rect)}] " for name, rect in rects.items())
        entries += f"/Contents {self.add_stream(content.data())} /Resources {self._dictionary(content)}"
        self._file.addPage(_Raw(f"<< /Type /Page /Parent {self._reference(self._file.Pages)} {entries} >>".encode()))
        self.pages += 1

    def form(self, face: Paintable, bleed: float) -> str:
        """Paint a face into a form, unless that is done already, and return the form's name."""
        if (key := (id(face), bleed)) not in self._forms:
            content, name = Content(self), f"Face{len(self._forms)}"
            self._forms[key] = (name, face)
            face.paint(content, bleed)
            box = f"{-bleed:.3f} {-bleed:.3f} {face.width + bleed:.3f} {face.height + bleed:.3f}"
            entries = f"/Type /XObject /Subtype /Form /BBox [{box}] /Resources {self._dictionary(content)}"
            self._resources[name] = ("XObject", self.add_stream(content.data(), entries))
        return self._forms[key][0]

    def set_in_catalog(self, key: str, value: str) -> None:
        catalog = self._file.Catalog
        catalog.__NoDefault__ = list(dict.fromkeys([*catalog.__NoDefault__, key]))
        setattr(catalog, key, _Raw(value.encode("latin-1")))

    def ask_for_duplex(self, flip: str) -> None:
        """Have the print dialog offer both sides, flipped on the "long" or the "short" edge."""
        self.set_in_catalog("ViewerPreferences", f"<< /PrintScaling /None /Duplex /DuplexFlip{flip.title()}Edge >>")

    def save(self) -> bytes:
        return b"".join(self.chunks())

    def chunks(self) -> Iterator[bytes]:
        """Finish the file, and give it object by object. With fixed dates, the same input gives the same bytes."""
        for raw, write in self._late:
            raw.body = write().encode("latin-1")
        dated = {"CreationDate": "(D:20000101000000Z)", "ModDate": "(D:20000101000000Z)", "Trapped": "/False"}
        info = " ".join(f"/{key} {value}" for key, value in (self.info | dated).items())
        self._file.info.format = lambda _: f"<< {info} >>".encode()
        file, hashed = self._file, hashlib.sha256()
        file.Catalog.Outlines = None
        root, about = file.Reference(file.Catalog), file.Reference(file.info)
        yield (chunk := pdfdoc.PDFFile(file._pdfVersion).format(file))
        offset, names = len(chunk), list[str]()
        while name := file.numberToId.get(len(names) + 1):  # formatting an object can add another
            chunk = pdfdoc.PDFIndirectObject(name, file.idToObject[name]).format(file)
            file.idToOffset[name], offset = offset, offset + len(chunk)
            names.append(name)
            hashed.update(chunk)
            yield chunk
        (table := pdfdoc.PDFCrossReferenceTable()).addsection(0, names)
        yield table.format(file)
        # Readers and print queues know a file by its /ID, so it follows the content.
        identity = _Raw(b"[<%s><%s>]" % ((hashed.hexdigest()[:32].encode(),) * 2))
        yield pdfdoc.PDFTrailer(offset, Size=len(names) + 1, Root=root, Info=about, ID=identity).format(file)
        file.idToObject.clear()  # it is in a cycle, which would keep every page until the collector came by

    def _dictionary(self, content: "Content") -> str:
        kinds: dict[str, list[str]] = {}
        for name in content.names:
            kind, reference = self._resources[name]
            kinds.setdefault(kind, []).append(f"/{name} {reference}")
        return "<< " + " ".join(f"/{kind} << {' '.join(entries)} >>" for kind, entries in kinds.items()) + " >>"


class Content:
    """The operators of one page or form, and the resources that they name."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.code: list[str] = []
        self.names: dict[str, None] = {}

    def use(self, name: str, kind: str, embed: Callable[[Document], str]) -> None:
        """Let the operators use a named resource. `embed` adds it to the document, the first time only."""
        if name not in self.names:
            self.document.declare(name, kind, embed)
            self.names[name] = None

    def add_reusable(self, codes: tuple[str, ...]) -> None:
        """Add operators that name no resource. If they are long, they are stored once from their third use."""
        if sum(map(len, codes)) <= _LONG:
            self.code += codes
            return
        uses = self.document._reusable
        count, name = uses.get(codes) or (0, f"M{len(uses)}")
        uses[codes] = (count + 1, name)
        if count >= 2:
            if name not in self.names:
                entries = "/Type /XObject /Subtype /Form /BBox [-3000 -3000 3000 3000] /Resources << >>"
                self.use(name, "XObject", lambda file: file.add_stream("\n".join(codes).encode("latin-1"), entries))
            self.code.append(f"/{name} Do")
        elif len(codes) == 1:
            self.code += codes
        else:  # some of them may be common, though the whole is not
            for code in codes:
                self.add_reusable((code,))

    def place(
        self,
        face: Paintable,
        x: float,
        y: float,
        bleed: float = 0,
        *,
        scale: float = 1,
        shared: bool = False,
        layer: Layer = "all",
    ) -> None:
        """Paint a face with its box's bottom left at x, y, clipped to its bleed. A `shared` face is stored once."""
        self.code.append(f"q {scale:.5f} 0 0 {scale:.5f} {x:.3f} {y:.3f} cm")
        if face.shape != "rectangle":
            self.code.append(f"{PieceOutline(face.shape, face.width, face.height).path(bleed)} W n")
        if shared:
            self.names[name := self.document.form(face, bleed)] = None
            self.code.append(f"/{name} Do Q")
        else:
            width, height = face.width + 2 * bleed, face.height + 2 * bleed
            self.code.append(f"{-bleed:.3f} {-bleed:.3f} {width:.3f} {height:.3f} re W n")
            face.paint(self, bleed, layer)
            self.code.append("Q")

    def data(self) -> bytes:
        return "\n".join(self.code).encode("latin-1")


def pdf_text(text: str) -> str:
    return f"<FEFF{text.encode('utf-16-be', 'replace').hex()}>"
