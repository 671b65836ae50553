import numpy
import pandas
import pytest

import deckwright
from tests.helpers import SAMPLE

NARROW = numpy.array([1.1, 2.5], "float32")


@pytest.mark.parametrize(
    "values",
    [
        pandas.array([1.1, 2.5], "Float32"),
        numpy.array([1.1, 2.5], "float16"),
        pandas.Series(list(NARROW), dtype=object),
        pandas.Categorical(NARROW),
        pandas.arrays.SparseArray(NARROW),
    ],
)
def test_a_narrow_float_prints_as_it_was_typed(values):
    deck = deckwright.from_dataframe(pandas.DataFrame({"name": ["A", "B"], "x": values}))
    assert [card["printed"]["x"] for card in deck.cards] == ["1.1", "2.5"]


@pytest.fixture
def frame():
    table = pandas.DataFrame({"name": ["A", "B"], "lap": [61, 59], "mass": [2, 4], "year": [1990, 1991]})
    stats = {"lap": {"unit": "s", "best": "low"}, "mass": {"unit": "kg"}, "double": {"derive": "mass * 2"}}
    return deckwright.from_dataframe(table, stats=stats).to_dataframe()


def read(frame):
    deck = deckwright.from_dataframe(frame)
    return deck.cards[0]["printed"], [(each["severity"], each["message"]) for each in deck.diagnostics]


def test_an_added_number_column_is_a_stat(frame):
    printed, said = read(frame.assign(luck=[3, 4], is_new=[True, False]))
    assert printed == {"lap": "61 s", "mass": "2 kg", "double": "4", "luck": "3"}
    assert said == [("note", "New stats: luck (no unit, higher wins).")]


def test_an_added_column_with_a_gap_is_not_dropped_in_silence(frame):
    printed, said = read(frame.assign(luck=[3, None]))
    assert ("luck" in printed, said[0][0], '"luck" is not a stat' in said[0][1]) == (False, "warning", True)


def test_an_added_column_of_serial_numbers_is_named_and_the_hint_makes_it_a_stat(frame):
    frame["number"] = [8, 9]
    assert read(frame)[1] == [("note", '"number" is not taken for a stat.')]
    frame.attrs["stats"]["number"] = {}
    assert read(frame)[0]["number"] == "8"


def test_a_renamed_column_is_a_stat_and_the_hint_restores_its_settings(frame):
    frame = frame.rename(columns={"lap": "time"})
    printed, said = read(frame)
    assert printed["time"] == "61"
    assert said == [("warning", "New stats: time (no unit, higher wins). Gone: lap (s, lower wins).")]
    frame.attrs["stats"]["time"] = frame.attrs["stats"].pop("lap")
    assert read(frame) == ({"time": "61 s", "mass": "2 kg", "double": "4"}, [])


def test_a_change_of_case_keeps_the_settings(frame):
    assert read(frame.rename(columns=str.title)) == read(frame)


def test_a_formula_that_lost_its_input_keeps_its_values(frame):
    assert read(frame.drop(columns="mass"))[0] == {"lap": "61 s", "double": "4"}
    assert read(frame.drop(columns=["mass", "double"]))[0] == {"lap": "61 s"}


def test_a_column_of_copies_is_no_new_stat():
    frame = deckwright.load(SAMPLE).to_dataframe().drop(columns="count").assign(qty=2)
    card = deckwright.from_dataframe(frame).cards[0]
    assert (card["count"], "qty" in card["stats"]) == (2, False)
