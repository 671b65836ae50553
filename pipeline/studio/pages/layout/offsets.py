"""Moving a layout's lengths without losing the expressions that they are written as."""

import re
from collections.abc import Sequence

Written = float | str  # a length as a layout has it
_OFFSET = re.compile(r"""(.*[\w)\]'"])(?<!\de)\s*([+-])\s*(\d+\.?\d*|\.\d+)""", re.S)
_LOOSER_THAN_A_SUM = re.compile(r"\b(if|and|or|not|is)\b|(?<![\d. ])\s+in\b|[<>=]")


def shifted(written: Written, by: float) -> Written:
    """`"w / 2"` by 3 is `"w / 2 + 3"`, and that by -1 is `"w / 2 + 2"`. An offset that comes to nothing goes."""
    if not round(by, 2):
        return written
    if not isinstance(written, str):
        return round(written + round(by, 2), 6)
    base = _without_braces(written)
    if _LOOSER_THAN_A_SUM.search(_outermost(base)):
        base = f"({base})"
    elif found := _OFFSET.fullmatch(base):
        base, by = found[1], round(by, 2) + float(found[2] + found[3])
    else:
        by = round(by, 2)
    if not (by := round(by, 6)):
        return base[1:-1] if base.startswith("(") and not _outermost(base) else base
    return f"{base} {'+' if by > 0 else '-'} {abs(by):g}"


def shifted_list(written: Sequence[Written] | Written, by: Sequence[float]) -> list[Written]:
    """A box or a point. One that is a single expression is taken apart by index."""
    return [shifted(each, step) for each, step in zip(items_of(written, len(by)), by, strict=True)]


def items_of(written: Sequence[Written] | Written, count: int) -> Sequence[Written]:
    if not isinstance(written, str):
        return written if isinstance(written, Sequence) else [written] * count
    whole = _without_braces(written)
    whole = whole if re.fullmatch(r"[\w.]+", _outermost(whole)) else f"({whole})"
    return [f"{whole}[{index}]" for index in range(count)]


def _without_braces(source: str) -> str:
    return (
        found[1] if (found := re.fullmatch(r"\s*\{\{\s*((?:(?!\{\{).)*?)\s*\}\}\s*", source, re.S)) else source.strip()
    )


def _outermost(source: str) -> str:
    """An expression without what it has in quotes or brackets."""
    source, count = re.sub(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\"""", "text", source), 1
    while count:
        source, count = re.subn(r"[(\[{][^()\[\]{}]*[)\]}]", "", source)
    return source
