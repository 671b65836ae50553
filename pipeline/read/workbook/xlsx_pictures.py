"""The pictures of an XLSX file, whether placed in a cell or floating over it."""

import posixpath
import re
import zipfile
from typing import Any
from urllib.parse import unquote

from pipeline.read.table import SheetPicture
from pipeline.read.workbook.scan import CellIndex, SheetScan, parse_xml

_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_EMU_PER_POINT = 12700


def links_of(book: zipfile.ZipFile, part: str) -> dict[str, str]:
    """The parts of the file that this one refers to, by their ids. Links to the outside are left out."""
    folder, name = posixpath.split(part)
    names = set(book.namelist())
    if (listing := f"{folder}/_rels/{name}.rels") not in names:
        return {}
    targets = {each.get("Id"): unquote(each.get("Target", "")) for each in parse_xml(book.open(listing))}
    paths = {key: posixpath.normpath(posixpath.join(folder, target)).lstrip("/") for key, target in targets.items()}
    return {key: path for key, path in paths.items() if path in names}


def pictures_in_cells(book: zipfile.ZipFile) -> dict[int, SheetPicture]:
    """By a cell's `vm`, which leads through the metadata to a rich value, and from that to a link."""
    parts = [f"xl/richData/{name}.xml" for name in ("rdrichvalue", "rdrichvaluestructure", "richValueRel")]
    if not {"xl/metadata.xml", *parts} <= set(book.namelist()):
        return {}
    metadata, values, structures, relations = (parse_xml(book.open(part)) for part in ("xl/metadata.xml", *parts))
    links, ids = links_of(book, parts[2]), [each.get(f"{_RELATION}id") for each in relations]
    values, blocks = list(values), [int(each.get("i")) for each in metadata.iter("{*}rvb")]
    found = {}
    for vm, record in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc"), 1):
        value = values[blocks[int(record.get("v"))]]
        for key, given in zip(structures[int(value.get("s"))], value.iterfind("{*}v"), strict=False):
            if key.get("n") == "_rvRel:LocalImageIdentifier" and (part := links.get(ids[int(given.text)])):
                found[vm] = SheetPicture(book, part)
    return found


def pictures_over_cells(
    book: zipfile.ZipFile, sheet: str, data: bytes, scan: SheetScan
) -> dict[CellIndex, SheetPicture]:
    found: dict[CellIndex, SheetPicture] = {}
    for drawing in (part for part in links_of(book, sheet).values() if re.search(r"drawings/[^/]*\.xml$", part)):
        links, heights = links_of(book, drawing), _row_heights(data)
        for anchor in parse_xml(book.open(drawing)):
            for part in (links.get(blip.get(f"{_RELATION}embed")) for blip in anchor.iter("{*}blip")):
                spot = _spot(anchor, heights)
                if part and spot and spot not in found:
                    found[spot] = SheetPicture(book, part)
                else:
                    scan.has_loose_pictures = True
    return found


def _row_heights(data: bytes) -> dict[int, float]:
    """In points, by row from 0. The usual height is under -1."""
    usual = re.search(rb'defaultRowHeight="([\d.]+)"', data)
    rows = re.findall(rb'<(?:\w+:)?row r="(\d+)"[^>]*? ht="([\d.]+)"', data)
    return {-1: float(usual[1]) if usual else 15} | {int(row) - 1: float(height) for row, height in rows}


def _spot(anchor: Any, heights: dict[int, float]) -> CellIndex | None:
    """The cell of the picture's top left corner; or the one below, if it only just reaches into that row."""
    if (corner := anchor.find("{*}from")) is None:
        return None
    row, column, down = (int(corner.findtext(f"{{*}}{key}", "0")) for key in ("row", "col", "rowOff"))
    return row + (down / _EMU_PER_POINT > 0.6 * heights.get(row, heights[-1])), column
