"""Diagnostics as the pages get them: `Diagnostic` in shared/messages.js."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypedDict

from pipeline.diagnostics import Diagnostic
from pipeline.diagnostics.report import DiagnosticJson

SEVERITIES = ("error", "warning", "note")
_MOST_LISTED = 200


class PageDiagnostic(DiagnosticJson):
    label: str
    place: str


class DiagnosticsJson(TypedDict):
    diagnostics: list[PageDiagnostic]
    counts: dict[str, int]  # by severity


def diagnostic_json(diagnostic: Diagnostic) -> PageDiagnostic:
    """As under --json, with its heading and its place in words."""
    return {
        **diagnostic.to_json(),
        "label": f"{diagnostic.severity}[{diagnostic.code}]",
        "place": str(diagnostic.place),
    }


def listed(diagnostics: Sequence[Diagnostic], counts: Mapping[str, int] | None = None) -> DiagnosticsJson:
    """The gravest of them, and the count of each severity. Give `counts` if some were left out already."""
    counts = counts or Counter(each.severity for each in diagnostics)
    gravest = sorted(diagnostics, key=lambda each: SEVERITIES.index(each.severity))[:_MOST_LISTED]
    return {
        "diagnostics": [diagnostic_json(each) for each in gravest],
        "counts": {severity: counts.get(severity, 0) for severity in SEVERITIES},
    }
