"""The `export` command's work: a deck's clean table, as JSON, CSV or XLSX."""

import io
import json
import re
import zipfile
import zlib
from pathlib import Path

from pipeline.build.owner import mark_own
from pipeline.deck.export import project_rows, to_csv, to_json, to_xlsx, workbook_sheets
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Report
from pipeline.jobs.guard import guard_for
from pipeline.write import write_file

FORMATS = ("json", "csv", "xlsx")


def export(deck: LoadedDeck, to: str) -> bytes:
    if to == "json":
        return json.dumps(to_json(deck), indent=1, ensure_ascii=False).encode() + b"\n"
    if to == "csv":
        # A comma that was only guessed would be guessed anew, and "2,620" then read as thousands.
        has_settings = any(path.suffix.lower() == ".toml" for path in deck.sources)
        return to_csv(project_rows(deck), (has_settings and deck.settings.decimal) or ".")
    return to_xlsx(workbook_sheets(deck))


def save_export(deck: LoadedDeck, to: str, path: Path, report: Report, overwrite: bool) -> None:
    write_file(path, export(deck, to), guard_for(deck, report, overwrite), _is_export)
    mark_own(path, deck)


def _is_export(data: bytes) -> bool:
    """Whether a file has the form of an export, of any deck. A spreadsheet program's save of a workbook does not."""
    if not data.startswith(b"PK"):
        csv, json = rb"\xef\xbb\xbfid,name,count[,\r]", rb'\{\n "format": 1,\n "title": .*\n "game": .*\n "cards": \['
        return bool(re.match(csv, data) or re.match(json, data))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as book, book.open("docProps/core.xml") as properties:
            return b">2000-01-01T00:00:00Z</dcterms:modified>" in properties.read(10_000)
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError):
        return False
