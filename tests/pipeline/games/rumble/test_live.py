import json
from pathlib import Path

import pytest

from pipeline.diagnostics import Report
from pipeline.games.rumble.live.terminal import run_evening
from pipeline.jobs.open import open_deck
from pipeline.jobs.seating import Seating, set_table
from rules_engine.core import CHANCE, OVER, Rng
from rules_engine.rumble.live import LiveRumble
from tests.helpers import run, write

FILE = Path("output/live/rumble-1.json")
FIVE = ("Ada", "Big Ben", "Cleo", "Dev", "Esme", "--in-order")


def live(*steps, start=FIVE):
    return run("live", *start, "--json", *(word for step in steps for word in ("--do", step)))


def names(entrants):
    return [each["name"] for each in entrants]


@pytest.mark.parametrize("cap", [None, 2, 3])
def test_it_keeps_step_with_played_matches(cap):
    options = {"match": "royal_rumble"} | ({"ring_cap": cap} if cap else {})
    _, table = set_table(open_deck("rumble", Report()), Seating(7, (), options), Report())
    for seed in range(3):
        state, rng = table.start(events=True), Rng(seed)
        while state.to_move != OVER:
            state.play(state.sample_chance(rng) if state.to_move == CHANCE else rng.choice(state.legal_moves()))
        order = next(event.seats for event in state.events if event.kind == "order")
        match, entered = LiveRumble(list(map(str, order)), cap), []
        for event in state.events:
            if event.kind == "first":
                match.go_first(order.index(event.seat))
            elif event.kind == "out":
                match.put_out([order.index(event.seat)], None)
            elif event.kind == "enter":
                entered.append((order.index(event.seat), event.facts["how"]))
            elif event.kind == "turn":
                if match.turns < event.facts["turn"]:
                    match.end_turn()
                assert (match.turns, order[match.active]) == (event.facts["turn"], event.seat)
        assert [(each.seat, each.kind) for each in match.events if each.kind in ("due", "late", "at_once")] == entered
        assert tuple(order[seat] for seat in match.seating) == state.seating
        assert (match.is_over, tuple(order[seat] for seat in match.circle)) == (True, state.winners)


def test_the_draw_is_that_of_entry():
    given = (*FIVE[:5], "--seed", 7)
    board = live(start=given).json
    assert names(board["ring"] + board["waiting"]) == names(run("entry", *given, "--json").json["entries"])


def test_a_full_ring_keeps_the_next_waiting_for_the_freed_seat():
    board = live(*["end"] * 8, start=(*FIVE, "--cap", 3)).json
    assert (board["next"]["name"], board["next"]["when"]) == ("Dev", "as soon as a seat is free")
    assert (board["active"]["name"], names(board["ring"])) == ("Ada", ["Ada", "Big Ben", "Cleo"])
    board = live("out ben by a", start=()).json
    assert (board["next"]["when"], names(board["rewards"])) == ("after this turn", ["Ada"])
    board = live("end", start=()).json
    assert (names(board["ring"]), board["rewards"]) == (["Ada", "Dev", "Cleo"], [])
    assert board["next"]["when"] == "in 3 turns, after turn 12, if a seat is free"


def test_a_latecomer_enters_on_the_count_though_it_had_stood_still():
    board = live(*["end"] * 9, "add Zoë", start=("A", "B", "--in-order")).json
    assert (board["next"]["number"], board["next"]["after_turn"]) == (3, 12)
    assert live("end", "end", "end", start=()).json["active"]["name"] == "Zoë"


def test_a_skipped_turn_does_not_count():
    board = live("skip").json
    assert (board["turn"], board["active"]["name"]) == (1, "Big Ben")


@pytest.mark.parametrize(("sharing", "shared"), [("sum", [13, 5]), ("highest", [8, 5])])
def test_fortitude_is_shared_by_those_in_the_ring(sharing, shared):
    before = live("f 5", "fortitude big 10", "f 2 -2", start=(*FIVE, "--shared-fortitude", sharing))
    assert [before.json["shared_fortitude"], live("out 2", start=()).json["shared_fortitude"]] == shared


def test_those_who_go_out_together_share_a_place_and_the_last_two_draw():
    start = ("Stand by Me", "Salt and Pepper", "Smith, J", "7", "--in-order")
    board = live(*["end"] * 4, "out stand by me and Salt and Pepper by Smith, J", start=start).json
    assert [each["for"] for each in board["rewards"]] == ["Stand by Me", "Salt and Pepper"]
    board = live("out 7, smith", start=()).json
    assert (board["over"], board["winner"], [each["place"] for each in board["finish"]]) == (True, None, [1, 1, 3, 3])


@pytest.mark.parametrize(
    "step", ["1 out by 2", "1 is eliminated by 2", "2 puts 1 out.", "2 threw out 1", "2 eliminates 1"]
)
def test_an_elimination_may_be_typed_as_it_is_called_out(step):
    assert live(step).json["finish"] == live("out 1 by 2").json["finish"] != []


@pytest.mark.parametrize(
    ("step", "why"),
    [
        ("out Cleo", "Cleo has yet to enter"),
        ("out Ada by Ada", "not an opponent who is still in the ring (B5)"),
        ("out Adda", 'did you mean "Ada"'),
        ("out", "Say who"),
        ("add ADA", "named twice"),
        ("add", "is blank"),
        ("f -1", "from 0 to 9,999"),
        ("first 1", "first turn is past"),
        ("reward", "No reward"),
        ("end Ada", "by itself"),
        ("ouy Ada", 'did you mean "out"'),
    ],
)
def test_a_refused_step_changes_nothing(step, why):
    live()
    before, result = FILE.read_bytes(), live("end", step, start=())
    assert (result.status, FILE.read_bytes()) == (1, before)
    assert why in result.found("refused-step")[0]["message"]


def test_the_terminal_saves_each_step_and_undoes_after_a_restart():
    first = run("live", "A", "B", "--in-order", typed="\nbogus\nrule countouts\nout a by b\n").out
    assert "Turn 2: B." in first and "Refused." in first and "B2 Going out" in first
    assert "B wins the Royal Rumble." in first and "2. A  number 1   out in turn 2, by B" in first
    assert "Undone.\nTurn 2: B." in run("live", typed="undo\n").out
    assert json.loads(FILE.read_text())["steps"] == [{"do": "end"}]


def test_a_step_typed_at_a_stale_board_is_not_taken():
    live()
    said, typed = [], iter([lambda: live("end", start=()) and "end", lambda: "quit"])
    run_evening(FILE, said.append, lambda _: next(typed)())
    assert "moved on in another window" in said[1] and live(start=()).json["turn"] == 2


def test_a_new_evening_replaces_no_file():
    live("end")
    assert live().json["files"] == [str(FILE.with_name("rumble-2.json"))]
    assert live(start=(*FIVE, "--save", FILE)).errors[0][0] == "cannot-write"


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({}, None),
        ({"format": 2}, ("newer-format", None, None)),
        ({"kind": "record"}, ("bad-evening", None, None)),
        ({"order": ["A", "a"]}, ("bad-evening", None, "order")),
        ({"steps": [{"do": "end"}, {"do": "out", "who": [9]}]}, ("bad-evening", None, "steps.1")),
        ({"steps": [{"do": "fortitude"}]}, ("bad-evening", None, "steps.0")),
        ({"steps": [{"do": "dance"}]}, ("bad-evening", None, "steps.0.do")),
    ],
)
def test_a_saved_evening_opens_or_is_refused_at_its_fault(change, error):
    saved = {"format": 1, "kind": "live-royal-rumble", "order": ["A", "B"], "steps": [{"do": "end"}]}
    result = live(start=[write("night.json", json.dumps(saved | change))])
    assert result.errors == ([error] if error else [])
    assert error or result.json["active"]["name"] == "B"
