"""Opening the picture files of a deck. Pillow and svglib load only when a picture needs them."""

from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.draw.errors import DrawError
from pipeline.read import limits
from pipeline.read.files import DeckFolder

if TYPE_CHECKING:
    from pipeline.draw.images.raster import Raster
    from pipeline.draw.images.svg import Svg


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
    """Opens each file once, for as long as it does not change."""

    def __init__(self, folder: DeckFolder) -> None:
        self.folder = folder
        self._opened: dict[Path, tuple[tuple[int, int], Raster | Svg]] = {}
        self._by_digest: dict[str, Raster] = {}

    def open(self, path: Path) -> "Raster | Svg":
        try:
            status = path.stat()
            stamp = (status.st_mtime_ns, status.st_size)
            if path in self._opened and self._opened[path][0] == stamp:
                return self._opened[path][1]
            if status.st_size > 4 * limits.FILE_BYTES:
                message = f"It is past the limit of {limits.FILE_BYTES // 2**18} MiB."
                raise DrawError("too-large", message, "scale it down", path.name)
            data = path.read_bytes()
        except OSError as error:
            message = f"It cannot be read: {error.strerror}."
            raise DrawError("bad-picture", message, "check the file", path.name) from None
        if path.suffix.lower() == ".svg":
            from pipeline.draw.images.svg import Svg

            self._opened[path] = (stamp, Svg.open(path, data, self.folder))
        else:
            from pipeline.draw.images.raster import Raster

            raster = Raster.open(path, data)
            raster.scaled = self._by_digest.setdefault(raster.digest, raster).scaled  # copies share the work
            self._opened[path] = (stamp, raster)
        return self._opened[path][1]
