"""The address of a Google Sheet as people copy it, to the address that exports it."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

FORMATS = {".xlsx": "xlsx", ".ods": "ods", ".csv": "csv", ".tsv": "tsv", ".txt": "tsv"}  # by the ending of a file
_SHEET = re.compile(r"(?:/a/[^/]+|/u/\d+)?/spreadsheets(?:/u/\d+)?/d/(?P<published>e/)?(?P<id>[\w-]+)(?P<rest>/.*)?")


def is_sheet(address: str) -> bool:
    """Whether it is a Google Sheet's. A query (gviz) is not: it has its own format, and is fetched as typed."""
    parts = urlsplit(address)
    found = _SHEET.fullmatch(parts.path)
    return parts.hostname == "docs.google.com" and found is not None and "/gviz/" not in parts.path


def suffix_for(address: str) -> str:
    """The ending for a new copy of a sheet: the one that its address asks for, or else the whole workbook's."""
    query = dict(parse_qsl(urlsplit(address).query))
    asked = f".{query.get('format') or query.get('output')}"
    return asked if asked in FORMATS else ".csv" if query.get("single") == "true" else ".xlsx"


def export_address(address: str, suffix: str) -> str:
    """Where to get a file with this ending, which is one of FORMATS. Any address but a sheet's stays as it is.

    A workbook holds every tab. A text file holds one: the address's `gid`, or else the first.
    """
    parts = urlsplit(address)
    if not is_sheet(address) or not (sheet := _SHEET.fullmatch(parts.path)):
        return address
    given = dict(parse_qsl(parts.query) + parse_qsl(parts.fragment))  # only the fragment follows a change of tab
    query = {"output" if sheet["published"] else "format": FORMATS[suffix]}
    if "gid" in given and suffix not in (".xlsx", ".ods"):
        query |= {"gid": given["gid"]} | ({"single": "true"} if sheet["published"] else {})
    if "resourcekey" in given:  # an older shared link opens only with it
        query["resourcekey"] = given["resourcekey"]
    path = f"e/{sheet['id']}/pub" if sheet["published"] else f"{sheet['id']}/export"
    return f"https://docs.google.com/spreadsheets/d/{path}?{urlencode(query)}"
