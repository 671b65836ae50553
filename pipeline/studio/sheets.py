"""The pages and images among a build's files, to look at before printing."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import NotRequired, TypedDict

from PIL import Image

from pipeline.press.raster import pdf_page, pdf_page_sizes, png

_IMAGES = (".png", ".jpg")
_MOST_SHOWN = 200


class SheetJson(TypedDict):
    """`Sheet` in print/sheets.js."""

    file: str
    page: NotRequired[int]  # of a PDF
    member: NotRequired[str]  # of an archive
    size: tuple[float, float]


class SheetsJson(TypedDict):
    sheets: list[SheetJson]
    hasMore: bool


class PrintedJson(SheetsJson):
    """The result of the Print page's task."""

    name: str
    kind: str
    folder: str
    isSaved: bool
    files: list[str]
    cards: int
    paper: int  # sheets of it


def find_sheets(folder: Path, files: Sequence[Path]) -> SheetsJson:
    """The first `sheets`, and whether there are more."""
    found = (each for path in files for each in _sheets_of(path, path.relative_to(folder).as_posix()))
    sheets = list(islice(found, _MOST_SHOWN + 1))
    return {"sheets": sheets[:_MOST_SHOWN], "hasMore": len(sheets) > _MOST_SHOWN}


def _sheets_of(path: Path, file: str) -> Iterator[SheetJson]:
    if path.suffix == ".pdf":
        for page, size in enumerate(pdf_page_sizes(path)):
            yield {"file": file, "page": page, "size": size}
    elif path.suffix in _IMAGES:
        with Image.open(path) as image:
            yield {"file": file, "size": image.size}
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            for member in (name for name in archive.namelist() if name.endswith(_IMAGES)):
                with archive.open(member) as stream, Image.open(stream) as image:
                    yield {"file": file, "member": member, "size": image.size}


def sheet_png(folder: Path, sheet: SheetJson, longest: int) -> bytes:
    """One of `find_sheets`, with at most so many pixels on a side."""
    path = folder / sheet["file"]
    if "page" in sheet:
        width, height = (max(1, round(side * longest / max(sheet["size"]))) for side in sheet["size"])
        return png(pdf_page(path, sheet["page"], (width, height)), 96)
    with ExitStack() as stack:
        member = "member" in sheet and stack.enter_context(zipfile.ZipFile(path)).read(sheet["member"])
        image = stack.enter_context(Image.open(io.BytesIO(member) if member else path))
        image.thumbnail((longest, longest))
        return png(image.convert("RGBA"), 96)
