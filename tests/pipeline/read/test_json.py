import json

import pytest

from tests.helpers import SAMPLE, cards, run, validate, write

A, B = {"name": "Ada", "speed": 1.5}, {"name": "Bo", "speed": 20}
SHAPES = {
    "list": json.dumps([A, B]),
    "wrapped": json.dumps({"version": 2, "meta": {"by": "me"}, "heroes": [A, B]}),
    "wrapped twice": json.dumps({"result": {"heroes": [A, B]}}),
    "wrapped, with a name of its own": json.dumps({"name": "My deck", "heroes": [A, B]}),
    "keyed by id": json.dumps({"ada": A, "bo": B}),
    "keyed by number": json.dumps({"1": A, "2": B}),
    "keyed by name": json.dumps({"Ada": {"speed": 1.5}, "Bo": {"speed": 20}}),
    "keyed under a wrapper": json.dumps({"heroes": {"ada": A, "bo": B}}),
    "lines": f"{json.dumps(A)}\n\n{json.dumps(B)}\n",
    "columns": json.dumps({"name": ["Ada", "Bo"], "speed": [1.5, 20]}),
    "pandas": json.dumps({"name": {"0": "Ada", "1": "Bo"}, "speed": {"0": 1.5, "1": 20}}),
    "rows": json.dumps([["name", "speed"], ["Ada", 1.5], ["Bo", 20]]),
    "nested": json.dumps(
        [{"name": {"english": each["name"], "other": "x"}, "base": {"Speed": each["speed"]}} for each in (A, B)]
    ),
    "loose": (
        "/* top */ [{name: 'Ada', speed: 1.5, url: 'http://x/,]', /* , */ }, // one\n {\"name\": \"Bo\", speed: 20,},]"
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_cards(shape):
    found = [(card["name"], card["printed"]) for card in cards(write("cards.json", SHAPES[shape]))]
    assert found == [("Ada", {"speed": "1.5"}), ("Bo", {"speed": "20.0"})]


def test_a_list_is_no_stat_even_of_one_number():
    (card,) = cards(write("cards.json", '[{"name": "A", "rolls": [3], "tags": ["x", "y"], "hp": 2}]'))
    assert (card["stats"], card["fields"]) == ({"hp": 2}, {"rolls": "[3]", "tags": "x; y"})


def test_a_json_number_is_never_read_as_grouped():
    assert cards(write("cards.json", '[{"name": "A", "x": 1.640}, {"name": "B", "x": 402}]'))[0]["stats"] == {"x": 1.64}


def test_a_repeated_key_would_lose_a_card():
    (error,) = validate(write("cards.json", '{"a": {"name": "A"}, "a": {"name": "B"}}')).found("bad-json")
    assert '"a"' in error["message"]


def test_a_syntax_error_names_its_line():
    (error,) = validate(write("cards.json", '[\n// note\n{"name": "A"}\n{"name": "B"}]')).found("bad-json")
    assert "Line 4" in error["message"]


def test_our_own_export_reads_back():
    run("export", SAMPLE, "--out", "again.json")
    assert [card["printed"] for card in cards("again.json")] == [card["printed"] for card in cards(SAMPLE)]


def test_a_newer_export_is_refused():
    assert validate(write("cards.json", '{"format": 2, "cards": [{"name": "A"}]}')).found("newer-format")
