"""The Trumps sections of `balance`."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas
import pytest

from pipeline.diagnostics import Report
from pipeline.games.trumps import card_sections
from pipeline.games.trumps.data import DATA
from pipeline.games.trumps.strength import Field, ideal_spread
from pipeline.games.trumps.study import STUDY
from pipeline.jobs.balance import Sampling, open_experiment
from pipeline.jobs.open import open_deck
from pipeline.jobs.seating import Seating
from rules_engine.trumps.game import GAME
from tests.helpers import ROOT, run
from tests.pipeline.games.trumps.helpers import beats, random_rows, spread, strengths, trumps


def balance(deck, *flags, games=20):
    result = run("balance", deck, "--out", "out", "--json", "--workers", 1, *(["--games", games] * bool(games)), *flags)
    assert result.status == 0, result.err
    return result.json


def findings(report, section, level=None):
    return [each for each in report["findings"] if each["section"] == section and level in (None, each["level"])]


def block(report, title):
    return next((each for section in report["sections"] for each in section["blocks"] if each["title"] == title), None)


def method(report, key):
    return next(section["method"] for section in report["sections"] if section["key"] == key)


def odd_deck(seed):
    """With ties, copies, and a stat in which the lower value wins."""
    rows = random_rows(2 + seed % 9, 1 + seed % 3, most=4, seed=seed)
    return open_deck(trumps(rows, [1 + n * seed % 3 for n in range(len(rows))], {"s0": 'best = "low"'}))


@pytest.mark.parametrize("seed", range(18))
def test_the_exact_figures_agree_with_comparing_every_pair(seed):
    deck = odd_deck(seed)
    field, holes = Field.of(deck), list(GAME.findings(DATA.snapshot(deck)))
    assert field.now.strength.tolist() == pytest.approx(strengths(deck.cards, deck.stats))
    for code, flags in (("never-wins", field.now.never_wins), ("never-loses", field.now.never_loses)):
        assert [f"c{n}" for n in np.flatnonzero(flags)] == [each.cards[0] for each in holes if each.code == code]
    betters, is_whole = card_sections.find_betters(field)
    assert is_whole
    for card, better in zip(deck.cards, betters, strict=True):
        found = [n for n, other in enumerate(deck.cards) if all(beats(other, card, stat) for stat in deck.stats)]
        assert better in (found or [-1])
    pack = np.repeat(field.rungs, field.counts, axis=1)
    for (one, other), value in card_sections.correlations(field).items():
        assert value == pytest.approx(pandas.Series(pack[one]).rank().corr(pandas.Series(pack[other]).rank()))


@pytest.mark.parametrize("seed", range(10))
def test_weighing_a_newcomer_agrees_with_starting_afresh(seed):
    rng = np.random.default_rng(seed)
    table = Field(rng.integers(0, 3, (3, 20), np.int32), rng.integers(1, 4, 20, np.int32))
    then, has_twin = table.among(range(8)).weigh(0, table.rungs[:, 8:].T, table.counts[8:])
    for n in range(12):
        fresh = table.among([8 + n, *range(1, 8)]).now
        assert (then.beaten[n] == fresh.beaten).all() and (then.tied[n] == fresh.tied).all()
        assert (then.spread[n], then.draws[n], then.faults[n]) == pytest.approx(
            (float(fresh.spread), float(fresh.draws), int(fresh.faults))
        )
        assert has_twin[n] == (table.rungs[:, 8 + n].tolist() in table.rungs[:, 1:8].T.tolist())


def test_the_ideal_spread_is_that_of_a_deck_of_specialists():
    rows = [[100 - n if n % 3 == stat else n for stat in range(3)] for n in range(11)]
    assert spread(trumps(rows)) == pytest.approx(ideal_spread(11, 3))


def test_values_that_differ_in_their_thirtieth_digit_do_not_tie():
    deck = open_deck(trumps([[10**29 + n] for n in (0, 2, 1)], settings={"s0": 'best = "low"'}))
    assert Field.of(deck).now.strength.tolist() == [1, 0, 0.5]


def test_a_card_that_never_wins_and_one_that_never_loses_are_named():
    report = balance(trumps([[9, 1], [1, 9], [5, 3], [6, 4]], settings={"s1": 'best = "low"'}))
    wins, loses = findings(report, "strength", "problem")[:2]
    assert (wins["cards"], loses["cards"]) == (["c1"], ["c0"])
    assert "c1 can never win" in wins["text"] and "c0 can never lose" in loses["text"]
    assert not findings(report, "strength", "good")
    assert findings(report, "outclassed")[0]["cards"] == ["c1", "c2", "c3"]


def test_idle_and_duplicate_stats_are_named():
    rows = [[n, 100 - 3 * n, 7, -n] for n in range(8)]
    texts = [each["text"] for each in findings(balance(trumps(rows, settings={"s1": 'best = "low"'})), "stats")]
    assert texts == [
        "S2 is never worth choosing: it is no card’s best stat.",
        "S0 and S1 put the cards in the same order, so one of them adds little.",
    ]


@pytest.mark.parametrize("name", ["trumps", "airships"])
def test_the_bundled_decks_are_sound_and_even(name):
    report, deck = balance(name), open_deck(name)
    assert [each["level"] for each in findings(report, "strength") + findings(report, "stats")] == ["good", "good"]
    expected = dict(zip((card.name for card in deck.cards), strengths(deck.cards, deck.stats), strict=True))
    assert {label: figure["value"] for label, figure in block(report, "Strength")["rows"]} == pytest.approx(expected)
    assert bool(block(report, "The partnership graph")) == bool(findings(report, "checking")) == (name == "trumps")


def test_what_partnerships_change():
    report = balance("trumps", games=800)
    assert [row[1]["value"] for row in block(report, "Partners")["rows"]] == pytest.approx([30, 7, 30 / 253])
    rounds = {row[0]: row[2] for row in block(report, "With partnerships off and on")["rows"]}
    assert rounds["greedy bots, on"]["low"] > rounds["greedy bots, off"]["high"]
    moves = {row[0]: [cell["value"] for cell in row[1:]] for row in block(report, "Games with each move")["rows"]}
    assert moves["greedy bots, on"][0] > 0.5 and moves["greedy bots, on"][1:] == [0, 0]
    assert moves["counter bots, on, with steal_after_win"][1] > 0
    assert all(" bots" in each["text"] for each in findings(report, "checking"))
    assert "Front Office" in Path("out/balance.html").read_text("utf-8")


def test_partnerships_are_measured_for_two_whatever_the_table():
    report = balance(trumps(random_rows(6, 3), [3, 1, 1, 1, 1, 1], groups=[[0, 1]]), "--players", 3)
    assert block(report, "Partners")["rows"][2][1]["value"] == pytest.approx(3 / 28)
    assert len(block(report, "With partnerships off and on")["rows"]) == 5


def test_a_large_table_gets_a_short_report_that_says_what_it_leaves_out():
    report = balance(trumps(random_rows(1000, 4), groups=[[n, n + 1] for n in range(100)]), games=None)
    assert max(len(each.get("rows", ())) for section in report["sections"] for each in section["blocks"]) == 40
    assert sum(
        share["value"] for _, share in block(report, "Share of the cards, by strength")["rows"]
    ) == pytest.approx(1)
    assert "the 30 weakest are listed" in method(report, "strength")
    assert "30 of 100 groups" in method(report, "partners") and not block(report, "The partnership graph")
    assert method(report, "checking").startswith("Not measured")
    assert method(report, "seats").startswith("32 games")


def test_an_unfinished_search_for_outclassed_cards_claims_nothing(monkeypatch):
    monkeypatch.setattr(card_sections, "_MOST_CELLS", 10)
    report = balance(trumps([[n, -n] for n in range(9)]))
    assert "there may be more" in method(report, "outclassed") and not findings(report, "outclassed")


@pytest.mark.parametrize(
    ("rows", "counts", "words"),
    [
        ([[1, 2]], [4], "every round is a draw"),
        ([[1, 2]] * 4, None, "Draws are common"),
        ([[1], [2]], None, "one stat"),
    ],
)
def test_a_deck_that_is_hardly_a_game(rows, counts, words):
    report = balance(trumps(rows, counts))
    assert any(words in each["text"] for each in report["findings"] if each["level"] == "problem")
    assert not findings(report, "strength", "good") + findings(report, "stats", "good")


def test_against_shows_a_change_of_strength():
    before = trumps([[9, 1], [1, 9], [0, 0]], folder="before")
    rows = block(balance(trumps([[9, 1], [1, 9], [5, 5]]), "--against", before), "Figures")["rows"]
    assert [(row[1]["value"], row[2]["value"]) for row in rows if row[0] == "Strength: c2"] == [(0, 0.5)]


@pytest.mark.parametrize(
    ("counts", "players", "seat", "why"),
    [
        ([1, 1, 21], 2, 0, "dealing 23 cards gives it an extra one, and it attacks first"),
        ([1, 1, 2], 2, 0, "it attacks first"),
        ([1, 1, 3], 3, 1, "dealing 5 cards gives it an extra one"),
        ([1, 1, 3], 3, 2, ""),
    ],
)
def test_a_seat_is_explained_by_the_pack_at_hand(counts, players, seat, why):
    with open_experiment(
        open_deck(trumps(random_rows(3, 2), counts)), Seating(players), Sampling(), Report()
    ) as experiment:
        assert STUDY.explain_seat(experiment, seat) == why


def test_simulate_does_not_pay_for_numpy():
    code = "import sys, pipeline.games.trumps.study; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
