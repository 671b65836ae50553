"""The one note that names all that was guessed of a card table, and the settings that change it."""

from collections.abc import Sequence

from pipeline.deck.headers import ColumnClaims
from pipeline.deck.model import StatSettings, StatSpecs
from pipeline.diagnostics import Report, and_list, quote
from pipeline.read.table import Column

_ROLES = {
    "name": "the names",
    "count": "the copies",
    "text": "the text",
    "subtitle": "the subtitles (since names repeat)",
    "image": "the pictures",
}


def describe_stat(key: str, spec: StatSettings) -> str:
    unit = " ".join(filter(None, (spec.get("prefix", "").strip(), spec.get("unit")))) or "no unit"
    return f"{key} ({'derived' if 'derive' in spec else unit}, {spec.get('best', 'high')}er wins)"


def note_guesses(
    claims: ColumnClaims,
    report: Report,
    *,
    copies: int,
    stats: StatSpecs | None,
    is_prototype: bool,
    with_text: Sequence[Column],
    unprinted: Sequence[Column],
    is_bare: bool,
) -> None:
    """`stats` is None if they were not guessed. `with_text` are the columns that were chosen to print below it."""
    table, said, hints = claims.table, [], []
    roles = {key: quote(claims.guessed[key].header) for key in _ROLES if key in claims.guessed}
    if not (roles or unprinted or is_prototype or stats is not None):
        return
    if table.guessed_part:
        said.append(f"The cards are those of {quote(table.guessed_part)}.")
        hints.append('sheet = "…" reads another table')
    if roles:
        gives = _ROLES | {"count": f"the copies ({copies:,} in all)"}
        said.append(f"{and_list([f'{header} gives {gives[key]}' for key, header in roles.items()])}.")
        keys = and_list([f'{key} = "Header"' for key in roles], last="or")
        hints.append(f"{keys} under [columns] picks another column" + ', and "" none' * (roles.keys() != {"name"}))
    if is_prototype:
        said.append('The deck is for print only, in the look "prototype", which shows every column.')
        hints.append('show = ["Header", …] prints only those columns, and game or layout picks another look')
        if stats:
            said.append(f"Played as it is, its stats would be {and_list(list(stats), 100)}.")
    elif stats:
        said.append(f"The stats are {and_list([describe_stat(*each) for each in stats.items()], 100)}.")
        hints.append('a [stats.KEY] table for every stat chooses them, with best = "low" where the lower value wins')
    elif stats is not None:
        said.append("No column holds quantities throughout.")
        hints.append("a [stats.KEY] table makes a column a stat")
    if with_text:
        said.append(f"Printed with the text: {and_list([quote(column.header) for column in with_text], 30)}.")
    if unprinted:
        said.append(f"Not printed: {and_list([quote(column.header) for column in unprinted], 100)}.")
    if with_text or unprinted:
        listed = ", ".join(quote(column.header, 200) for column in (*with_text, *unprinted[:3]))
        hints.append(f'show = [{listed}] prints columns with the text, and layout = "prototype" prints them all')
    hint = f"in deck.toml, {'; '.join(hints)}"
    if is_bare and table.file != "DataFrame":
        file = quote(table.file, 300) if " " in table.file else table.file
        hint += f". `deckwright new FOLDER --from {file}` writes that file for you"
    if stats is None and roles.keys() == {"name"} and not said[1:]:
        report.note("guessed-name", said[0], hint, table.place(None, claims.guessed["name"]))
    else:
        report.note("guessed-columns" if stats is None else "inferred-stats", " ".join(said), hint, table.place(None))
