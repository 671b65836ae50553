import inspect

import pandas
import pytest

import deckwright
from tests.helpers import CASES, SAMPLE, cards, run, texts


def test_the_public_surface_is_small_and_deliberate():
    assert deckwright.__all__ == ["Deck", "DeckError", "from_dataframe", "load", "replay"]
    deck = deckwright.load(SAMPLE)
    public = {name for name in dir(deck) if not name.startswith("_")}
    assert public == {"title", "game", "diagnostics", "cards", "to_dataframe", "build", "verify", "simulate"}
    assert list(inspect.signature(deck.simulate).parameters) == [
        "games",
        "players",
        "seats",
        "bots",
        "seed",
        "options",
        "workers",
    ]


def test_results_are_the_json_of_the_commands():
    deck = deckwright.load(SAMPLE)
    assert deck.cards == cards(SAMPLE)
    assert (
        deck.simulate(20, bots="greedy", seed=3)
        == run("simulate", SAMPLE, "--games", 20, "--bots", "greedy", "--seed", 3, "--json").json
    )
    assert deck.verify(5) == run("verify", SAMPLE, "--games", 5, "--json").json
    record = CASES / "trumps/records/two-players.json"
    assert deckwright.replay(record) == run("replay", record, "--json").json


@pytest.mark.parametrize("name", ["trumps", "airships", "lockup"])
def test_a_deck_to_a_dataframe_and_back(name):
    deck = deckwright.load(name)
    again = deckwright.from_dataframe(deck.to_dataframe(), game=deck.game)
    assert [card | {"partners": []} for card in deck.cards] == again.cards


def test_a_dataframe_as_people_have_them():
    frame = pandas.DataFrame(
        {"Speed": pandas.array([1.1, 2.5], "float32"), "qty": [2, None], "Laps": [3, 4]},
        pandas.Index(["None", "007"], name="Name"),
    )
    deck = deckwright.from_dataframe(frame, title="Cars")
    assert [(card["name"], card["count"], card["printed"]) for card in deck.cards] == [
        ("None", 2, {"speed": "1.1", "laps": "3"}),
        ("007", 1, {"speed": "2.5", "laps": "4"}),
    ]
    assert deck.build("out", ["sheets"], paper="letter")["cards"] == 3
    assert "007" in texts("out/sheets.pdf")[0]


def test_errors():
    with pytest.raises(deckwright.DeckError, match="12B") as caught:
        deckwright.load(CASES / "input/faults.csv")
    assert sum(each["severity"] == "error" for each in caught.value.diagnostics) == 7
    with pytest.raises(ValueError, match="a44"):
        deckwright.load(SAMPLE).build(paper="a44")
    with pytest.raises(TypeError, match="papr"):
        deckwright.load(SAMPLE).build(papr="a4")
    with pytest.raises(ValueError, match="lowest"):
        deckwright.from_dataframe(pandas.DataFrame({"name": ["A"], "x": [1]}), stats={"x": {"best": "lowest"}})
