import itertools
import pickle
from decimal import Decimal
from pathlib import Path

import numpy
import pandas
import pytest

import deckwright
from pipeline.build.options import Options
from pipeline.jobs.arguments import build_options
from tests.helpers import CASES, SAMPLE

FRAME = pandas.DataFrame({"name": ["A", "B"], "x": [1, 2]})
CONTAINERS = [list, tuple, iter, numpy.array, pandas.Series, pandas.Index]


@pytest.fixture(scope="module")
def calls():
    deck = deckwright.load(SAMPLE)
    return {
        "load": lambda deck=SAMPLE, **given: deckwright.load(deck, **given),
        "replay": deckwright.replay,
        "from_dataframe": lambda frame=FRAME, **given: deckwright.from_dataframe(frame, **given),
        "build": deck.build,
        "verify": deck.verify,
        "simulate": lambda games=2, **given: deck.simulate(games, **given),
    }


NEVER = [object(), FRAME, float("nan"), pandas.NA, 1j, [[None]], numpy.zeros((2, 2))]
COUNTS = [0, -5, 2.5, "3", True, float("inf")]
PATHS = [3, "a\0b", ["a"]]
WRONG = {
    "load": {"deck": [*PATHS, None], "allow_outside": ["no", 2]},
    "replay": {"record": [*PATHS, None, {"moves": []}]},
    "from_dataframe": {
        "frame": [None, FRAME.x, {"name": ["A"]}],
        "title": [3, "x" * 201],
        "game": [3, "chess"],
        "stats": [["x"], "x", {"x": "low"}, {1: {}}, {"x": {"min": float("nan")}}, {"name": {}}, {"x": {"bets": 1}}],
        "folder": [*PATHS, None, "nowhere"],
    },
    "build": {
        "out": PATHS,
        "kinds": [3, "shets", b"png"],
        "only": [[], (), "", [" , "], FRAME.name[:0], [None], True, "nobody", itertools.repeat("a")],
        "paper": [4, "a44", (1, 2), (210,)],
        "size": [4, (63, None)],
        "back_offset": [1, (1, 2, 3), (99, 0), ("a", "b")],
        "flip": [1, "sideways"],
        "tts_url": [1],
        **{name: ["3", True, -1] for name in ("bleed", "margin", "dpi", "thickness")},
        **dict.fromkeys(("icc", "since"), PATHS),
        **{name: ["no", 2] for name in ("ink_saver", "extras", "strict")},
        "papr": ["a4"],
    },
    "verify": {"games": COUNTS, "seed": [None, "1", 0.5]},
    "simulate": {
        "games": [*COUNTS, None],
        "players": [*COUNTS, 99],
        "workers": COUNTS,
        "seed": [None, "1", 0.5],
        "seats": [2.5, ["nobody"]],
        "bots": [None, [], "clever", ["random"] * 3],
        "options": ["max_rounds=3", {1: 2}, {"max_round": 3}, {"max_rounds": 2.5}],
    },
}


@pytest.mark.parametrize(("call", "name"), [(call, name) for call in WRONG for name in WRONG[call]])
def test_a_wrong_argument_is_a_value_error_that_names_it(calls, call, name):
    for value in [*WRONG[call][name], *(each for each in NEVER if not (name == "frame" and each is FRAME))]:
        with pytest.raises(ValueError, match=f"(?i){name.rstrip('s')}"):
            calls[call](**{name: value})
    assert not list(Path().iterdir())


def test_every_option_of_a_build_can_be_given():
    assert build_options(dict.fromkeys(vars(Options()))) == {}


@pytest.mark.parametrize("whole", [numpy.int64, numpy.uint8, float, numpy.float32, Decimal])
def test_whole_numbers_of_any_type(calls, whole):
    given = {"games": 5, "players": 3, "seed": 7, "workers": 1}
    result = calls["simulate"](**{k: whole(v) for k, v in given.items()}, options={"max_rounds": whole(2)})
    assert repr(result) == repr(calls["simulate"](**given, options={"max_rounds": 2}))
    assert repr(calls["verify"](whole(1), seed=whole(7))) == repr(calls["verify"](1, seed=7))


@pytest.mark.parametrize("holder", CONTAINERS)
def test_names_in_any_container(holder):
    deck = deckwright.load(CASES / "lockup/sample")
    seats, bots = list(deck.to_dataframe().name[1::-1]), ["greedy", "random"]
    assert deck.simulate(3, seats=holder(seats), bots=holder(bots)) == deck.simulate(3, seats=seats, bots=bots)
    given = {"kinds": ["png", "box"], "only": ["A, B", "C"], "back_offset": [1.5, -1.0], "size": [63, 88]}
    assert build_options({key: holder(value) for key, value in given.items()}) == {
        key: tuple(value) for key, value in given.items()
    }


def test_a_build_from_what_a_frame_gives():
    frame = pandas.DataFrame({"id": [7, 8, 9], "name": ["A", "B", "C"], "x": [1, 2, 3]})
    deck = deckwright.from_dataframe(frame, stats={"x": {"min": numpy.int64(0), "grouping": numpy.True_}})
    built = deck.build(
        Path("out"), "png", only=frame.id[frame.x > 1], dpi=numpy.int32(30), ink_saver=numpy.True_, bleed=Decimal(1)
    )
    assert built["cards"] == 2


@pytest.mark.parametrize("where", ["((", "card.nope > 1", "false"])
def test_a_faulty_where_is_a_value_error(calls, where):
    with pytest.raises(ValueError, match=r"bad-expression|no-match"):
        calls["build"](where=where)


def test_errors_keep_their_released_types_and_cross_processes(calls):
    with pytest.raises(deckwright.DeckError) as caught:
        calls["build"](only="nobody")
    assert pickle.loads(pickle.dumps(caught.value)).diagnostics[-1]["code"] == "unknown-card"
