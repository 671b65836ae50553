"""A table from an address, checked before it may take a file's place."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from pipeline.diagnostics import InputError, Place, Report, and_list
from pipeline.fetch import google
from pipeline.fetch.download import FetchError, check_address, download
from pipeline.read.header_row import fold
from pipeline.read.table_file import TableFile

_KINDS = {
    ".csv": "CSV", ".tsv": "CSV", ".txt": "CSV", ".json": "JSON", ".jsonl": "JSON", ".ndjson": "JSON",
    ".xlsx": "XLSX", ".xlsm": "XLSX", ".ods": "ODS", ".xls": "XLS",
}  # fmt: skip


def fetch_table(address: str, file: str | None, seconds: float, at: Place, report: Report) -> tuple[str, bytes]:
    """A file's name, and the reply, which is of that file's kind. With no `file`, the name suits the reply."""
    try:
        check_address(address := address.strip())
        if google.is_sheet(address):
            file = file or f"cards{google.suffix_for(address)}"
            if (suffix := Path(file).suffix.lower()) not in google.FORMATS:
                hint = f"let cards name a file that ends in {and_list(list(google.FORMATS)[:4], last='or')}"
                raise FetchError("bad-source", f"Google Sheets cannot export a {suffix} file.", hint)
            address = google.export_address(address, suffix)
        data = download(address, seconds)
        if not data.strip():
            raise FetchError("bad-reply", "The reply is empty.", "check the address, and that the table has cards")
        suffix = _suffix_of(data)
        file = file or f"cards{suffix}"
        if (kind := _KINDS[suffix]) != (wanted := _KINDS[Path(file).suffix.lower()]):
            hint = f'check the address; if it is right, write cards = "{Path(file).with_suffix(suffix).as_posix()}"'
            seen = "text" if kind == "CSV" else kind
            raise FetchError("bad-reply", f"The reply is {seen}, and {file} is to be {wanted}.", hint)
    except FetchError as error:
        raise report.fatal(error.code, error.message, error.hint, at) from None
    return file, data


def check_reply(
    copy: Path, sheets: Iterable[str | int | None], encoding: str | None, at: Place, report: Report
) -> None:
    """Raise InputError unless the reply, saved as `copy`, has a table with rows on each of these sheets."""
    try:
        source = TableFile(copy, copy.name, Report(), encoding)
        if all(source.table((), sheet).rows for sheet in [*sheets] or [None]):
            return
        why, hint = "It has a first row, and no cards.", None
    except InputError as error:
        fault = next(each for each in error.report if each.severity == "error")
        why, hint = fault.message, fault.hint if fault.code in ("no-sheet", "too-large", "bad-encoding") else None
    hint = hint or "open the address in your browser, and check that it gives your table"
    raise report.fatal("bad-reply", f"The reply cannot be read as the deck's table. {why}", hint, at)


def headers_in(path: Path, encoding: str | None) -> Collection[str]:
    """The folded headers of a text table. Empty for a workbook, and for a file that cannot be read."""
    with suppress(InputError):
        if not (source := TableFile(path, path.name, Report(), encoding)).sheets:
            return {fold(column.header) for column in source.table(()).columns}
    return ()


def _suffix_of(data: bytes) -> str:
    if data.startswith(b"PK\x03\x04"):
        return ".ods" if b"opendocument.spreadsheet" in data[:200] else ".xlsx"
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return ".xls"
    return ".json" if re.match(rb'(\xef\xbb\xbf)?\s*(\{\s*["}]|\[\s*[\[{"\]])', data) else ".csv"
