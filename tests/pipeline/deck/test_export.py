import csv
import io
import shutil
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.jobs.open import bundled_names
from pipeline.read.schema import CARD_DATA
from tests.helpers import PRINT_ONLY, cards, deck, run, write

RISKY = ["=1+1", "+cmd", "-minus", "@SUM(A1)", "'=kept", "'tis", "<r>x</r>", "007"]
each_format = pytest.mark.parametrize("to", ["csv", "xlsx"])


def read_back(folder, to):
    assert run("export", folder, "--out", f"again.{to}").status == 0
    shutil.rmtree("copy", ignore_errors=True)
    shutil.copytree(folder, "copy")
    shutil.copy(f"again.{to}", "copy/cards.csv")  # a file's content decides how it is read
    return cards("copy")


@each_format
@pytest.mark.parametrize("name", bundled_names())
def test_a_bundled_deck_reads_back(name, to):
    assert read_back(CARD_DATA / name, to) == cards(name)


@each_format
def test_it_reads_back_under_settings_that_were_for_the_first_file(to):
    extra = (
        'encoding = "cp1250"\ndecimal = ","\n[columns]\nname = "Held"\nx = "Tempo"\n[stats.x]\nprefix = "£"\nunit = "m"'
    )
    folder = deck("Held;Tempo\nDvořák;1,640\nB;-1.000,5\n".encode("cp1250"), PRINT_ONLY + extra)
    assert read_back(folder, to) == cards(folder)


def test_text_stays_text_and_numbers_stay_numbers():
    folder = deck(
        "name,x\n" + "".join(f"'{name},-3\n" if name == "'=kept" else f"{name},-3\n" for name in RISKY),
        PRINT_ONLY + "[stats.x]",
    )
    assert [card["name"] for card in cards(folder)] == RISKY
    rows = list(csv.DictReader(io.StringIO(run("export", folder, "--to", "csv").out.lstrip("\ufeff"))))
    assert [row["name"] for row in rows] == [f"'{name}" for name in RISKY[:5]] + RISKY[5:]
    assert {row["x"] for row in rows} == {"-3"}
    run("export", folder, "--out", "cards.xlsx")
    sheet = list(openpyxl.load_workbook("cards.xlsx").active.iter_rows(min_row=2))
    assert [(row[1].value, row[1].data_type, row[3].value) for row in sheet] == [(name, "s", -3) for name in RISKY]


def test_export_never_writes_over_its_own_source():
    path = write("cards.csv", "Title row\nname,x\nA,1\n")
    assert run("export", path, "--out", path).status == 1
    assert Path(path).read_text().startswith("Title row")


TEXT = st.text("ab é漢\"',;|\t\n=+-@0.\\_x", min_size=1, max_size=8).filter(lambda text: text.strip())


@each_format
@settings(max_examples=25)
@given(
    rows=st.lists(
        st.tuples(TEXT, TEXT, st.decimals(-(10**6), 10**6, places=3), st.integers(12, 99)), min_size=1, max_size=5
    )
)
def test_any_deck_reads_back(to, rows):
    csv.writer(table := io.StringIO()).writerows([("name", "text", "x", "y"), *rows])
    folder = deck(table.getvalue(), f'{PRINT_ONLY}[stats.x]\n[stats.y]\nunit = "ft-in"')
    assert [card["stats"]["x"] for card in cards(folder)] == [float(row[2]) for row in rows]
    assert read_back(folder, to) == cards(folder)
