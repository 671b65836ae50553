"""Opening the picture files of a deck. Pillow and lxml load only when a picture needs them."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.draw.errors import DrawError
from pipeline.draw.images.choice import PictureChoice
from pipeline.draw.images.scaled import MEMORY
from pipeline.read import limits
from pipeline.read.files import DeckFolder
from pipeline.write.remember import Stamp, stamp_of

if TYPE_CHECKING:
    from pipeline.draw.images.raster import Raster
    from pipeline.draw.images.svg.picture import Svg

SETTLED_SECONDS = 3  # some disks date a file to two seconds, so a newer one could change again unseen


class FoundPicture(str):
    """A picture's name, with the file that the deck has already found and allowed. No expression can make one."""

    path: Path

    def __new__(cls, name: str, path: Path) -> "FoundPicture":
        found = super().__new__(cls, name)
        found.path = path
        return found

    def __reduce__(self) -> tuple[type, tuple[str, Path]]:
        return FoundPicture, (str(self), self.path)


class Pictures:
    """Opens each file once, for as long as it and the files that it links to do not change."""

    def __init__(self, folder: DeckFolder) -> None:
        self.folder = folder
        self.own_bleed: float | None = None  # in mm, of every finished card's picture; None to tell it by its size
        self._opened: dict[PictureChoice, tuple[list[Stamp | None], Raster | Svg]] = {}
        self._by_content: dict[str, Raster | Svg] = {}

    def open(self, choice: PictureChoice) -> "Raster | Svg":
        path, is_svg = choice.path, choice.path.suffix.lower() == ".svg"
        choice = choice if is_svg else PictureChoice(path)
        if (known := self._opened.get(choice)) and known[0] == [stamp_of(each) for each in (path, *known[1].linked)]:
            return known[1]
        if (stamp := stamp_of(path)) and stamp.size > 4 * limits.FILE_BYTES:
            message = f"It is past the limit of {limits.FILE_BYTES // 2**18} MiB."
            raise DrawError("too-large", message, "scale it down", path.name)
        picture = self._svg(choice) if is_svg else _raster(path, stamp)
        picture.scaled = self._by_content.setdefault(picture.content_key, picture).scaled  # copies share the work
        self._opened[choice] = ([stamp, *map(stamp_of, picture.linked)], picture)
        return picture

    def _svg(self, choice: PictureChoice) -> "Raster | Svg":
        from pipeline.draw.images.svg.picture import Svg

        return Svg.open(choice, _read(choice.path), self.folder)


def _raster(path: Path, stamp: Stamp | None) -> "Raster":
    """A file that is as it was at an earlier build is not read again: hashing it would be most of a rebuild."""
    from pipeline.draw.images.raster import Raster

    def header() -> tuple[str, float, float, int, bool]:
        raster = Raster.open(path, _read(path))
        return raster.digest, raster.width, raster.height, raster.orientation, raster.is_print_ready

    is_settled = stamp and time.time_ns() - max(stamp.modified, stamp.changed) > SETTLED_SECONDS * 10**9
    return Raster(path, *(MEMORY.result(header, path, stamp) if is_settled else header()))


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        message, hint = f"It cannot be read: {error.strerror}.", "close any program that has it locked, or copy it"
        raise DrawError("bad-picture", message, hint, path.name) from None
