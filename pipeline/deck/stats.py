"""The stats of deck.toml and their columns, to the printed value of each stat on each card."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from graphlib import CycleError, TopologicalSorter

from pipeline.deck import plausible
from pipeline.deck.formula import Formula, FormulaError
from pipeline.deck.headers import ColumnClaims, read_header
from pipeline.deck.model import StandardStats, Stat, StatSettings, StatSpecs
from pipeline.deck.number_column import ColumnReader, NumberColumn, is_coarse
from pipeline.deck.numbers import Exact, exact, printed, rounded
from pipeline.deck.units import FEET_INCHES, kind, known_unit
from pipeline.diagnostics import Place, Report, and_list, capital, quote
from pipeline.read.table import Column

StatColumn = list[Decimal | None]


def label_for(key: str) -> str:
    words = key.replace("_", " ")
    return words.upper() if key in ("bmi", "hp", "iq", "xp") else capital(words)


class StatReader:
    """After `read`, `stats` holds each stat, and `values` its printed value in each row (None for a faulty cell)."""

    def __init__(
        self,
        claims: ColumnClaims,
        reader: ColumnReader,
        standard: StandardStats,
        place: Callable[..., Place],
        report: Report,
        is_guessed: bool = False,
    ) -> None:
        self._claims, self._table, self._reader = claims, claims.table, reader
        self._standard, self._place, self._report = standard, place, report
        self._is_guessed = is_guessed
        self.stats: dict[str, Stat] = {}
        self.values: dict[str, StatColumn] = {}

    def read(self, specs: StatSpecs) -> None:
        for key, spec in specs.items():
            self.stats[key] = self._stat(key, spec)
            self.values[key] = [None] * len(self._table.rows)
            if "derive" not in spec:
                self._read_column(key, spec)
        for key, formula in self._formulas():
            self._derive(key, formula, specs[key])
        for key in specs:
            self._check_bounds(key)

    def _stat(self, key: str, spec: StatSettings) -> Stat:
        unit = spec.get("unit", "")
        unit = unit if spec.get("prefix") or unit in ("M", "G", "T") else known_unit(unit) or unit
        never_negative = self._standard.is_tally(key) or (key in self._standard.specs and kind(unit))
        low, high = spec.get("min", 0 if never_negative else None), spec.get("max")
        if low is not None and high is not None and low > high:
            message = f"The min of {key}, {low}, is above its max, {high}."
            self._report.error("bad-setting", message, "swap them", self._place("stats", key, "min"))
            low = high = None
        least, most = (None if bound is None else Decimal(str(bound)) for bound in (low, high))
        label, best, prefix = spec.get("label", label_for(key)), spec.get("best", "high"), spec.get("prefix", "")
        decimals = int(spec.get("decimals", 0))
        stat = Stat(key, label, unit, best, decimals, prefix, spec.get("grouping"), spec.get("derive"), least, most)
        return replace(stat, description=" ".join(spec.get("description", "").split()))

    def _read_column(self, key: str, spec: StatSettings) -> None:
        stat = self.stats[key]
        if (column := self._claims.columns.get(key)) is None:
            self._claims.report_missing(key)
            return
        whole = spec.get("decimals") == 0 or self._standard.is_tally(key)
        # A word in a header's bracket is printed only if it was asked for: it may be a remark.
        takes_unit = "unit" not in spec and (key not in self._standard.specs or "unit" in self._standard.specs[key])
        reading = self._reader.read(column, None if takes_unit else stat.unit, spec.get("prefix"), stat.label, whole)
        stat = replace(stat, unit=reading.unit, prefix=reading.prefix)
        if "decimals" in spec:
            self.values[key] = reading.printed_values(stat.decimals)
        else:
            decimals, trims, self.values[key] = reading.fitted()
            stat = replace(stat, decimals=decimals, trims=trims)
        self.stats[key] = stat
        for found, add in ((reading.faults, self._report.error), (reading.doubts, self._report.warning)):
            for index, fault in found.items():
                add(fault.code, fault.message, fault.hint, self._table.place(None if index < 0 else index, column, key))
        if reading.decimals > stat.decimals and not reading.converted:
            self._note_rounding(column, stat, reading)
        if reading.converted:
            self._warn_of_coarse_rounding(column, stat, reading)
        self._compare_twins(column, stat, reading)
        for index, message, hint in plausible.unit_slips(stat, column, reading):
            self._report.warning("likely-slip", message, hint, self._table.place(index, column, key))
        is_assumed = kind(stat.unit) and (self._is_guessed or stat.unit == FEET_INCHES)
        if is_assumed and len(reading.unmarked) == len(column.cells) and not read_header(column.header).unit:
            first = printed(self.values[key][0] or Decimal(), stat)
            message = f"Neither the header nor a cell names a unit, so {quote(column.cells[0])} was taken for {first}."
            hint = f"put the unit in the header, as in {column.header} ({'kg' if kind(stat.unit) == 'mass' else 'cm'})"
            self._report.note("guessed-unit", message, hint, self._table.place(None, column, key))

    def _under(self, key: str) -> str:
        """Where a stat's settings go. A lone [stats.KEY] would make it the only stat, in place of those guessed."""
        return f"under [stats.{key}]" + ", in the deck.toml that `deckwright new --from` writes" * self._is_guessed

    def _note_rounding(self, column: Column, stat: Stat, reading: NumberColumn) -> None:
        for index, (value, shown) in enumerate(zip(reading.values, self.values[stat.key], strict=True)):
            if shown is not None and value != exact(shown):
                message = f"{quote(column.cells[index])} prints as {printed(shown, stat)}, and games compare that."
                hint = f"to keep more digits, set decimals {self._under(stat.key)}"
                self._report.note("rounded", message, hint, self._table.place(index, column, stat.key))
                return

    def _warn_of_coarse_rounding(self, column: Column, stat: Stat, reading: NumberColumn) -> None:
        """With decimals = 0 and kilograms, 20 g prints as 0 kg."""
        for index, (value, shown) in enumerate(zip(reading.values, self.values[stat.key], strict=True)):
            if value is not None and shown is not None and is_coarse(value, shown):
                message = f"{quote(column.cells[index])} prints as {printed(shown, stat)}, and games compare that."
                hint = f"set a smaller unit, or more decimals, {self._under(stat.key)}"
                self._report.warning("rounded", message, hint, self._table.place(index, column, stat.key))

    def _compare_twins(self, column: Column, stat: Stat, reading: NumberColumn) -> None:
        """Weight (kg) may stand beside Weight (lb), if they agree."""
        for twin in self._claims.matches([read_header(column.header).stem]):
            if kind(read_header(twin.header).unit) and twin.header != column.header:
                others = self._reader.read(twin, stat.unit, stat.prefix).values
                pairs = ((a, b) for a, b in zip(reading.values, others, strict=True) if a is not None and b is not None)
                if any(abs(float(a - b)) * 20 > abs(float(a)) for a, b in pairs):
                    self._claims.report_twin(stat.key, twin)

    def _formulas(self) -> list[tuple[str, Formula]]:
        """Each after those that it uses."""
        stat_units = {key: stat.unit for key, stat in self.stats.items()}
        formulas = {}
        for key, stat in self.stats.items():
            if stat.derive is not None:
                try:
                    formulas[key] = Formula(stat.derive, stat_units)
                except FormulaError as error:
                    self._report.error("bad-formula", error.message, error.hint, self._place("stats", key, "derive"))
        while True:
            try:
                order = TopologicalSorter({key: each.uses for key, each in formulas.items()}).static_order()
                return [(key, formulas[key]) for key in order if key in formulas]
            except CycleError as error:
                cycle = error.args[1][::-1]
                message = f"{cycle[0]} depends on itself: {' needs '.join(cycle)}."
                hint = "derive it only from stats that do not need it"
                self._report.error("circular-formula", message, hint, self._place("stats", cycle[0], "derive"))
                del formulas[cycle[0]]

    def _derive(self, key: str, formula: Formula, spec: StatSettings) -> None:
        results: dict[tuple[Decimal | None, ...], Exact | FormulaError | None] = {}
        inputs = list(zip(*(self.values[used] for used in formula.uses), strict=True)) or [()] * len(self._table.rows)
        for index, row in enumerate(inputs):
            if row in results and not isinstance(results[row], FormulaError):
                continue
            given = {used: value for used, value in zip(formula.uses, row, strict=True) if value is not None}
            if row not in results:
                try:
                    results[row] = formula({k: exact(v) for k, v in given.items()}) if len(given) == len(row) else None
                except FormulaError as error:
                    results[row] = error
            if isinstance(fault := results[row], FormulaError):
                where = and_list([f"{used} is {value}" for used, value in given.items()])
                message = f"The formula of {key} {fault.message}" + (f" here, where {where}." if where else ".")
                self._report.error("formula-fails", message, fault.hint, self._table.place(index, None, key))
        sound = {row: value for row, value in results.items() if not (value is None or isinstance(value, FormulaError))}
        if "decimals" not in spec:
            self.stats[key] = replace(self.stats[key], decimals=_derived_decimals(list(sound.values())))
        shown = {row: rounded(value, self.stats[key].decimals) for row, value in sound.items()}
        self.values[key] = [shown.get(row) for row in inputs]
        if column := self._claims.columns.get(key):
            self._compare_given(column, self.stats[key])

    def _compare_given(self, column: Column, stat: Stat) -> None:
        reading = self._reader.read(column, stat.unit, stat.prefix)
        decimals = min(stat.decimals, reading.decimals)
        for index, (given, derived) in enumerate(zip(reading.values, self.values[stat.key], strict=True)):
            if derived is None or not column.cells[index]:
                continue
            if given is None or rounded(given, decimals) != rounded(exact(derived), decimals):
                message = f"The table gives {quote(column.cells[index])}, but {stat.label} works out as {derived}."
                hint = f"the card prints {derived}; clear the cell, or mend the values that it comes from"
                self._report.warning("derived-differs", message, hint, self._table.place(index, column, stat.key))

    def _check_bounds(self, key: str) -> None:
        stat, column = self.stats[key], self._claims.columns.get(key)
        for index, value in enumerate(self.values[key]):
            if value is None:
                continue
            if stat.min is not None and value < stat.min:
                problem = "is negative" if stat.min == 0 else f"is below the least allowed, {stat.min}"
            elif stat.max is not None and value > stat.max:
                problem = f"is above the most allowed, {stat.max}"
            else:
                continue
            cell = quote(column.cells[index]) if column and not stat.derive else f"{stat.label} {value}"
            hint = f"mend the value, or set min and max {self._under(key)}"
            is_loose = self._is_guessed and not self._standard.specs.keys() <= self.stats.keys()
            add = self._report.warning if is_loose else self._report.error
            add("out-of-range", f"{cell} {problem}.", hint, self._table.place(index, column, key))


def _derived_decimals(values: list[Exact]) -> int:
    """None for whole results; else enough for about three digits."""
    if all(value.denominator == 1 for value in values):
        return 0
    return (
        1
        if any(not -10 < value < 10 for value in values) or all(10 % value.denominator == 0 for value in values)
        else 2
    )
