"""Opening the picture files of a deck. Pillow and lxml load only when a picture needs them."""

from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.draw.errors import DrawError
from pipeline.draw.images.choice import PictureChoice
from pipeline.read import limits
from pipeline.read.files import DeckFolder

if TYPE_CHECKING:
    from pipeline.draw.images.raster import Raster
    from pipeline.draw.images.svg.picture import Svg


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
        self._opened: dict[PictureChoice, tuple[list[tuple[int, int] | None], Raster | Svg]] = {}
        self._by_digest: dict[str, Raster | Svg] = {}

    def open(self, choice: PictureChoice) -> "Raster | Svg":
        path, is_svg = choice.path, choice.path.suffix.lower() == ".svg"
        choice = choice if is_svg else PictureChoice(path)
        if (known := self._opened.get(choice)) and known[0] == [_stamp(each) for each in (path, *known[1].linked)]:
            return known[1]
        if (stamp := _stamp(path)) and stamp[1] > 4 * limits.FILE_BYTES:
            message = f"It is past the limit of {limits.FILE_BYTES // 2**18} MiB."
            raise DrawError("too-large", message, "scale it down", path.name)
        try:
            data = path.read_bytes()
        except OSError as error:
            message, hint = f"It cannot be read: {error.strerror}.", "close any program that has it locked, or copy it"
            raise DrawError("bad-picture", message, hint, path.name) from None
        picture = self._svg(choice, data) if is_svg else self._raster(path, data)
        picture.scaled = self._by_digest.setdefault(picture.digest, picture).scaled  # copies share the work
        self._opened[choice] = ([stamp, *map(_stamp, picture.linked)], picture)
        return picture

    def _svg(self, choice: PictureChoice, data: bytes) -> "Raster | Svg":
        from pipeline.draw.images.svg.picture import Svg

        return Svg.open(choice, data, self.folder)

    def _raster(self, path: Path, data: bytes) -> "Raster":
        from pipeline.draw.images.raster import Raster

        return Raster.open(path, data)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
