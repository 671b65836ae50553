"""Cutting a long table down to a deck, before its stats are guessed."""

import re
from collections.abc import Sequence

from pipeline.deck.cards import CardReader
from pipeline.deck.headers import ColumnClaims
from pipeline.deck.identity import slug
from pipeline.deck.number_column import ColumnReader
from pipeline.diagnostics import Place, Report, and_list, did_you_mean, listed_names, plural, quote
from pipeline.read.table import Column


class RowFilter:
    """`new`'s --where, --keep and --stats, as a `Loader.adjust`."""

    def __init__(
        self, where: Sequence[tuple[str, str]], keep: Sequence[str], stats: Sequence[str], report: Report
    ) -> None:
        self._where, self._keep, self._stats, self._report = where, keep, stats, report
        self.is_set = bool(where or keep or stats)

    def __call__(self, reader: CardReader) -> None:
        """Values of one column widen the choice, and other columns narrow it. `keep` adds to what they choose."""
        table = reader.table
        wanted: dict[Column, set[str]] = {}
        for name, value in self._where:
            wanted.setdefault(self._column(reader, name), set()).add(_plain(value))
        rows = range(len(table.rows))
        chosen = {i for i in rows if all(_holds(column.cells[i], values) for column, values in wanted.items())}
        if not chosen:
            column, values = next(iter(wanted.items()))
            hint = (
                did_you_mean(min(values), dict.fromkeys(column.cells)) if len(wanted) == 1 else "leave one --where out"
            )
            raise self._report.fatal("empty-table", "No row matches --where.", hint, table.place(None, column))
        chosen = (chosen if wanted or not self._keep else set()) | self._kept(reader)
        table.keep(sorted(chosen))
        reader.wanted_stats = self._stats
        for name in self._stats:
            self._leave_out_unreadable(reader, self._column(reader, name))

    def _column(self, reader: CardReader, name: str) -> Column:
        if found := ColumnClaims(reader.table, {}, self._report).named(name):
            return found
        hint = did_you_mean(name, [column.header for column in reader.table.columns])
        raise self._report.fatal(
            "missing-column", f"The table has no column {quote(name)}.", hint, reader.table.place(None)
        )

    def _kept(self, reader: CardReader) -> set[int]:
        names, ids = reader.table.names, reader.claims.columns.get("id")
        rows: dict[str, list[int]] = {}
        for index, name in enumerate(names):
            for word in {_plain(name), slug(name), _plain(ids.cells[index]) if ids else ""}:
                rows.setdefault(word, []).append(index)
        kept: set[int] = set()
        for name in listed_names(self._keep, lambda text: _plain(text) in rows):
            if _plain(name) not in rows:
                self._report.error(
                    "unknown-card",
                    f"--keep names {quote(name)}, which is in no row.",
                    did_you_mean(name, names),
                    Place(reader.table.file),
                )
            kept.update(rows.get(_plain(name), ()))
        self._report.stop_on_errors()
        return kept

    def _leave_out_unreadable(self, reader: CardReader, column: Column) -> None:
        table = reader.table
        reading = ColumnReader(table, reader.settings.decimal, reader.settings.language).read(column, None, None)
        faults = reading.faults | reading.doubts
        bad = sorted(i for i, fault in faults.items() if i >= 0 and not fault.code.startswith("ambiguous"))
        if bad and len(bad) < len(table.rows):
            rows = and_list([f"{table.rows[index]} ({table.names[index]})" for index in bad], 20)
            message = f"{plural(len(bad), 'row')} left out, for want of a number under {quote(column.header)}: {rows}."
            self._report.warning(
                "rows-left-out", message, "fill those cells in to have them", table.place(bad[0], column)
            )
            table.keep(sorted(set(range(len(table.rows))) - set(bad)))


def _plain(text: str) -> str:
    return re.sub(r"^(-?\d+)\.0+$", r"\1", " ".join(text.casefold().split()))


def _holds(cell: str, values: set[str]) -> bool:
    """A cell that lists several things holds each of them."""
    return _plain(cell) in values or any(_plain(part) in values for part in cell.split(";"))
