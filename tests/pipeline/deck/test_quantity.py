from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.deck.numbers import rounded
from pipeline.deck.quantity import Misread, mark_shown, parse_quantity
from tests.helpers import CASES, PRINT_ONLY, column, deck, validate, write


def stat(cells, spec="", header="x", separator=";"):
    table = f"name{separator}{header}\n" + "".join(
        f'C{n}{separator}"{cell.replace(chr(34), chr(34) * 2)}"\n' for n, cell in enumerate(cells)
    )
    return deck(table, f"{PRINT_ONLY}[stats.x]\n{spec}")


@pytest.mark.parametrize(
    "cell",
    ["5'7\"", "5' 7\"", "5′7″", "5’7”", "5'7''", "5'7", "5ft7", "5 ft 7 in", "5 ft. 7 in.", "5 feet 7 inches",
     "5 foot 7", "5-7", "5'-7\"", "5'07\"", "67", "67.0", '67"', "67 in", "170 cm", "1.70 m", "1,70m", "1m70",
     "5 ft 7 in (1.70 m)", "1.70 m (5 ft 7 in)", "5'7\" / 170 cm", "5 FT 7 IN", "5'6½\"", "5 ft 6+1⁄2 in",
     "5\xa0ft\xa07\xa0in"],
)  # fmt: skip
def test_a_height_in_every_spelling(cell):
    assert column(stat([cell], 'unit = "ft-in"\ndecimals = 0'), "x", "printed") == ["5′7″"]


@pytest.mark.parametrize(
    "cell", ["175", "175lb", "175 lbs.", "175 Pounds", "12 st 7 lb", "12st7", "12.5 stone", "79.4 kg", "175 lb (79 kg)"]
)
def test_a_weight_in_every_spelling(cell):
    assert column(stat([cell, "150 kg"], 'unit = "lb"\ndecimals = 0'), "x") == [175, 331]


@pytest.mark.parametrize(
    ("cells", "separator", "values"),
    [
        (["1,640", "402"], ",", [1640, 402]),
        (["1,640", "2,500"], ",", [1640, 2500]),
        (["1,640", "2,5"], ";", [1.64, 2.5]),
        (["1.640", "1.234.567"], ";", [1640, 1234567]),
        (["1.234,5", "7"], ";", [1234.5, 7]),
        (["1,234.5", "1,000"], ";", [1234.5, 1000]),
        (["1.234", "2.345"], ",", [1.234, 2.345]),
        (["0,125", "1,500"], ";", [0.125, 1.5]),
        (["1 640", "1'015", "12,34,567"], ",", [1640, 1015, 1234567]),
        (["−3", "+4", ".5", "1.5E+03"], ",", [-3, 4, 0.5, 1500]),
        (["£2,000,000", "-£5"], ",", [2000000, -5]),
        (["12,50 €", "3 €"], ";", [12.5, 3]),
        (["45%", "7.5 %"], ",", [45, 7.5]),
    ],
)
def test_separators_are_settled_for_the_whole_column(cells, separator, values):
    folder = stat(cells, separator=separator)
    assert column(folder, "x") == values
    assert not validate(folder).warnings


def test_a_column_that_can_be_read_two_ways_is_never_read_silently():
    assert validate(stat(["1.640", "2.500"])).errors == [("ambiguous-number", 2, "x")]
    assert validate(stat(["1,5", "2,5", "3.5"])).errors == [("ambiguous-number", 4, "x")]
    assert validate(stat(["1.640", "402"], separator=",")).warnings == ["ambiguous-number"]
    assert validate(folder := stat(["1.640", "402"])).warnings == ["ambiguous-number"]
    assert column(folder, "x") == [1640, 402]


def test_the_decimal_setting_settles_it():
    assert column(deck("name;x\nA;1.640\n", f'{PRINT_ONLY}decimal = ","\n[stats.x]'), "x") == [1640]


@pytest.mark.parametrize(
    ("cell", "unit", "code"),
    [
        ("5.11", "ft-in", "ambiguous-height"),
        ("1.80", "ft-in", "ambiguous-height"),
        ("5'12\"", "ft-in", "bad-height"),
        ("05/11/2024", "ft-in", "date-for-number"),
        ("May-11", "ft-in", "date-for-number"),
        ("5 ft 7 in (1.90 m)", "ft-in", "values-disagree"),
        ("180 cm", "lb", "wrong-unit"),
        ("12 st 15 lb", "lb", "not-a-number"),
        *(
            (cell, "lb", "not-a-number")
            for cell in ("12B", "100-120", "~150", "1,2,3", "12 34", "NaN", "inf", "150?", "1/2", "2k")
        ),
        ("", "lb", "missing-value"),
    ],
)
def test_what_is_not_one_quantity(cell, unit, code):
    result = validate(stat([cell], f'unit = "{unit}"'))
    assert result.errors == [(code, 2, "x")]
    assert cell in result.found(code)[0]["message"]


def test_a_bare_number_is_in_the_headers_unit_even_among_others():
    assert column(stat(["100", "100 lb"], 'unit = "lb"', "X (kg)"), "x") == [220, 100]
    assert column(stat(["100", "100 kg", "90 kg"], 'unit = "lb"'), "x") == [100, 220, 198]


@pytest.mark.parametrize(
    ("cells", "shown"),
    [(["128.0", "212"], ["128", "212"]), (["2.00", "3.50"], ["2.00", "3.50"]), (["2.50", "3"], ["2.5", "3.0"]),
     (["0.30000000000000004", "1"], ["0.3", "1.0"]), (["2016", "20160"], ["2016", "20,160"])],
)  # fmt: skip
def test_the_default_decimals_and_grouping(cells, shown):
    assert column(stat(cells), "x", "printed") == shown


def test_prefix_and_grouping():
    assert column(stat(["2000000"], 'prefix = "£"'), "x", "printed") == ["£2,000,000"]
    assert column(stat(["2016"], "grouping = true"), "x", "printed") == ["2,016"]
    assert column(stat(["20160"], "grouping = false"), "x", "printed") == ["20160"]


def test_every_fault_of_the_shared_case_in_one_run():
    result = validate(CASES / "input/faults.csv")
    assert result.status == 1
    assert sorted(result.errors, key=lambda each: each[1:]) == [
        ("ambiguous-height", 2, "height"),
        ("not-a-number", 3, "weight"),
        ("bad-height", 4, "height"),
        ("out-of-range", 4, "matches"),
        ("spreadsheet-error", 4, "reign_days"),
        ("missing-value", 5, "reign_days"),
        ("date-for-number", 6, "height"),
    ]
    assert all(each["hint"] and each["file"] == "faults.csv" for each in result.found(severity="error"))
    assert [(each["row"], "27.5" in each["message"]) for each in result.found("derived-differs")] == [(5, True)]


@pytest.mark.parametrize(
    ("weights", "rows"), [("212 128 175 141 186 68 150", [7]), ("212 128 175 141 186 160 290", []), ("212 128 175", [])]
)
def test_a_weight_in_kg_among_pounds(weights, rows):
    assert [each["row"] for each in validate(stat(weights.split(), 'unit = "lb"')).found("likely-slip")] == rows


def test_a_whole_column_in_centimetres_under_a_plain_header():
    path = write("cards.csv", "name,weight,height,matches,reign days\nA,96,180,1,1\nB,58,163,1,1\nC,79,183,1,1\n")
    assert {each["column"] for each in validate(path).found("guessed-unit")} == {"weight", "height"}


@given(
    st.integers(-(10**15), 10**15), st.integers(0, 6), st.sampled_from([".,", ",.", ", ", ".'", ".\u202f", ".", ","])
)
def test_any_number_reads_back_however_it_is_grouped(steps, decimals, marks):
    value = Decimal(steps).scaleb(-decimals)
    text = f"{value:,f}".translate({ord("."): marks[0], ord(","): marks[1:]})
    assert parse_quantity(text, marks[0]).value == Fraction(value)
    assert mark_shown(text) in (None, marks[0], "?.", "?,")


@given(st.integers(1, 8), st.integers(0, 11), st.sampled_from(["{}'{}\"", "{} ft {} in", "{}′ {}″", "{}-{}"]))
def test_any_height_reads_back(feet, inches, form):
    assert parse_quantity(form.format(feet, inches), heights=True).value == 12 * feet + inches


@given(st.text("0123456789.,'\"-+e %£()/ftinmkg²٣", max_size=14), st.sampled_from(".,"), st.booleans())
def test_any_text_is_a_quantity_or_a_misread(text, mark, heights):
    mark_shown(text)
    try:
        assert isinstance(parse_quantity(text, mark, heights).value, int | Fraction)
    except Misread as fault:
        assert fault.hint


@given(st.fractions(-1000, 1000), st.integers(0, 4))
def test_rounding_is_to_the_nearest_with_halves_away_from_zero(value, decimals):
    miss = (Fraction(rounded(value, decimals)) - value) * 10**decimals * (1 if value > 0 else -1)
    assert -Fraction(1, 2) < miss <= Fraction(1, 2)
