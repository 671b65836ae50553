"""Scaled pictures. Each is made once and lies in the cache, so a rebuild is quick and memory holds few at a time."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from pipeline.pdf import Document
from pipeline.write.remember import Memory
from pipeline.write.results import load_result, store_result

MEMORY = Memory(Path(__file__).parent, "PIL", "pi_heif", "resvg_py")  # of all that is worked out from a picture
Window = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the picture


class Crop(NamedTuple):
    """What a card needs of a picture. Where the window passes the picture's edge, the edge runs on."""

    window: Window
    size: tuple[float, float]  # the most pixels worth keeping
    is_faded: bool = False
    fills_corners: bool = False


class Pixels(NamedTuple):
    """Part of a picture, scaled and encoded for a PDF."""

    data: bytes
    entries: str
    encoding: str
    size: tuple[int, int]
    window: Window  # that the data covers
    alpha: bytes | None = None

    def to_bytes(self) -> bytes:
        head = json.dumps([self.entries, self.encoding, self.size, self.window, len(self.data)])
        return b"".join((head.encode(), b"\n", self.data, self.alpha or b""))

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Pixels":
        head, _, body = stored.partition(b"\n")
        entries, encoding, size, window, length = json.loads(head)
        return cls(body[:length], entries, encoding, tuple(size), tuple(window), body[length:] or None)


class Scalable(Protocol):
    """A photo or an SVG."""

    scaled: dict[Crop, Pixels]  # the results of its jobs

    @property
    def content_key(self) -> str:
        """Stands for all that decides its pixels."""

    def pixels(self, crop: Crop) -> Pixels: ...


@dataclass(frozen=True, slots=True)
class ScaleJob:
    """One crop of one picture. Equal jobs need doing only once."""

    source: Scalable
    crop: Crop

    def __call__(self) -> Pixels:
        """Do the job, unless it is done. The result's `data` and `alpha` are left empty if the cache has them."""
        if self.crop not in self.source.scaled:
            pixels, is_stored = self._fetch()
            self.source.scaled[self.crop] = (
                pixels._replace(data=b"", alpha=pixels.alpha and b"") if is_stored else pixels
            )
        return self.source.scaled[self.crop]

    def embed(self, document: Document) -> str:
        pixels = self()
        image = f"/Type /XObject /Subtype /Image /Width {pixels.size[0]} /Height {pixels.size[1]} /BitsPerComponent 8"
        entries = f"{image} {pixels.entries}"
        if pixels.alpha is not None:
            grey = f"{image} /ColorSpace /DeviceGray"
            entries += f" /SMask {document.add_late_stream(lambda: self._whole().alpha or b'', grey, 'FlateDecode')}"
        return document.add_late_stream(lambda: self._whole().data, entries, pixels.encoding)

    def _whole(self) -> Pixels:
        return pixels if (pixels := self()).data else self._fetch()[0]

    def _fetch(self) -> tuple[Pixels, bool]:
        """The pixels, and whether the cache now has them."""
        if stored := load_result(key := MEMORY.key(self.source.content_key, self.crop)):
            return Pixels.from_bytes(stored), True
        pixels = self.source.pixels(self.crop)
        return pixels, store_result(key, pixels.to_bytes())
