"""One capped report gathers every fault of a run."""

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NotRequired, TypedDict

from pipeline.diagnostics.words import printable, quote

Severity = Literal["error", "warning", "note"]
MOST_PER_CODE = 1000


@dataclass(frozen=True, slots=True)
class Place:
    """Where a fault is. Rows count as a spreadsheet shows them. In TOML, `row` is the line and `column` the key."""

    file: str | None = None
    row: int | None = None
    column: str | None = None
    card: str | None = None  # the row's name, which people find faster than its number
    letter: str | None = None  # the column's letter in a spreadsheet
    header: str | None = None  # and its header as typed
    is_text: bool = False  # the file is no table, so `row` is a line

    def __str__(self) -> str:
        is_toml = bool(self.file and self.file.endswith(".toml"))
        is_json = bool(self.file and self.file.endswith((".json", ".jsonl")))
        parts = [self.file] if self.file else []
        if self.row is not None and not (is_json and self.row == 1):  # JSON has no header row
            row = f"record {self.row - 1}" if is_json else f"{'line' if is_toml or self.is_text else 'row'} {self.row}"
            parts.append(f"{row} ({quote(self.card, 40)[1:-1]})" if self.card else row)
        if self.column:
            letter = f"{self.letter} " if self.letter else ""
            parts.append(f"key {self.column}" if is_toml else f"column {letter}{quote(self.header or self.column)}")
        return ", ".join(parts)


NOWHERE = Place()


class DiagnosticJson(TypedDict):
    severity: Severity
    code: str
    message: str
    hint: str | None
    file: str | None
    row: int | None
    column: str | None
    cards: list[str]
    record: NotRequired[str]


class ReportJson(TypedDict):
    """What `validate --json` prints, and what the results of most other commands begin with."""

    format: int
    diagnostics: list[DiagnosticJson]
    omitted: dict[str, int]  # by code: how many are not listed


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One error, warning or note. Its `hint` is a promise: following it must fix the fault."""

    severity: Severity
    code: str
    message: str
    hint: str | None = None
    place: Place = NOWHERE
    cards: tuple[str, ...] = ()
    record: str | None = None  # the path of a saved game that shows it

    def to_json(self) -> DiagnosticJson:
        told: DiagnosticJson = {
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "hint": self.hint,
            "file": self.place.file,
            "row": self.place.row,
            "column": self.place.column,
            "cards": list(self.cards),
        }
        return {**told, "record": self.record} if self.record else told

    def __str__(self) -> str:
        lines = [f"{self.severity}[{self.code}] {self.place}".rstrip(), f"  {self.message}"]
        lines += [f"  hint: {self.hint}"] if self.hint else []
        lines += [f"  to see it: deckwright replay {shlex.quote(self.record)}"] if self.record else []
        return printable("\n".join(lines))


class Report:
    """The diagnostics of one run. Add to it and go on, so that users see every fault at once; then `stop_on_errors`."""

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.omitted: Counter[str] = Counter()
        self.counts: Counter[str] = Counter()  # by severity, omitted ones included
        self._kept: Counter[str] = Counter()

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(self.diagnostics)

    @property
    def ok(self) -> bool:
        return not self.counts["error"]

    def add(self, diagnostic: Diagnostic) -> None:
        self.counts[diagnostic.severity] += 1
        if self._kept[diagnostic.code] < MOST_PER_CODE:
            self._kept[diagnostic.code] += 1
            self.diagnostics.append(diagnostic)
        else:
            self.omitted[diagnostic.code] += 1

    def error(self, code: str, message: str, hint: str | None, at: Place = NOWHERE, cards: Iterable[str] = ()) -> None:
        self.add(Diagnostic("error", code, message, hint, at, tuple(cards)))

    def warning(
        self, code: str, message: str, hint: str | None, at: Place = NOWHERE, cards: Iterable[str] = ()
    ) -> None:
        self.add(Diagnostic("warning", code, message, hint, at, tuple(cards)))

    def note(self, code: str, message: str, hint: str | None, at: Place = NOWHERE, cards: Iterable[str] = ()) -> None:
        self.add(Diagnostic("note", code, message, hint, at, tuple(cards)))

    def make_warnings_errors(self) -> None:
        self.diagnostics = [replace(each, severity="error") if each.severity == "warning" else each for each in self]
        self.counts["error"] += self.counts.pop("warning", 0)

    def stop_on_errors(self) -> None:
        if not self.ok:
            raise InputError(self)

    def fatal(self, code: str, message: str, hint: str | None, at: Place = NOWHERE) -> "InputError":
        """Add an error after which nothing more can be read. Raise the result."""
        self.error(code, message, hint, at)
        return InputError(self)

    def to_json(self) -> ReportJson:
        return {"format": 1, "diagnostics": [each.to_json() for each in self], "omitted": dict(self.omitted)}


class InputError(Exception):
    """A fault in the user's files. `report` holds all that was found."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        return "\n".join([str(each) for each in self.report if each.severity == "error"][:20])


class UsageError(ValueError):
    """An argument that makes no sense, whatever the deck holds."""
