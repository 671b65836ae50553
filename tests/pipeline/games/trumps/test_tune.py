"""`tune` on Trumps decks: picking cards, and adjusting values."""

import random
from decimal import Decimal
from itertools import combinations
from statistics import fmean, pstdev

import pytest

from pipeline.deck.edit import with_values
from pipeline.games.trumps import adjust, pick
from pipeline.games.trumps.strength import Field, even_spread
from pipeline.jobs.open import open_deck
from tests.helpers import SAMPLE, run, write
from tests.pipeline.games.trumps.helpers import random_rows, spread, strengths, trumps

FLAWED = [[90, 90, 90], [10, 10, 10], [70, 20, 40], [60, 30, 50], [20, 70, 30], [30, 60, 20], [40, 50, 70]]
ALL = "s0,s1,s2"


def tune(deck, *flags, out="out", games=20):
    result = run("tune", deck, "--out", out, "--json", "--workers", 1, "--games", games, *flags)
    assert result.status == 0, result.err
    return result.json


def faults(folder):
    result = run("verify", folder, "--json", "--games", 1)
    return [code for code in result.warnings if code in ("never-wins", "never-loses", "identical-stats")]


def score(result, label):
    line = next(each for each in result["scores"] if each["label"] == label)
    return line["before"]["value"], line["after"]["value"]


def names(folder):
    return [card.name for card in open_deck(folder).cards]


@pytest.fixture
def short_search(monkeypatch):
    monkeypatch.setattr(pick, "_CELLS", 1_000_000)


def test_a_pick_beats_hundreds_of_random_ones_and_changes_no_value(monkeypatch):
    monkeypatch.setattr(pick, "_CELLS", pick._CELLS // 4)
    table = open_deck(folder := trumps(random_rows(1000, 5), settings={"s1": 'best = "low"'}))
    result = tune(folder, "--pick", 30, "--keep", "c7,c500", games=1000)
    picked, rng = open_deck("out"), random.Random(5)
    assert len(picked.cards) == 30 and {"c7", "c500"} <= picked.by_id.keys()
    assert all(card.printed == table.by_id[card.id].printed for card in picked.cards)
    best = min(pstdev(strengths(rng.sample(table.cards, 30), table.stats)) for _ in range(300))
    assert spread("out") < 0.85 * best and not faults("out")
    assert f"{spread('out'):.1%}, beats all 500 random picks" in result["remarks"][0]
    assert score(result, "Spread of strength")[1] == pytest.approx(spread("out"))
    assert score(result, "Games that the first seat wins")[1] < 0.61  # evenness alone gives more
    assert result["verdict"] == "better"


@pytest.mark.usefixtures("short_search")
class TestPick:
    def test_a_seed_gives_the_same_deck(self):
        folder = trumps(random_rows(200, 4))
        for out, seed in (("a", 3), ("b", 3), ("c", -4)):
            tune(folder, "--pick", 12, "--seed", seed, out=out)
        assert names("a") == names("b") != names("c")

    def test_cards_that_tie_are_not_taken_for_even(self):
        rows = [[900, 100, 500]] * 200 + [[100, 900, 500]] * 200 + [[1, 1, 1]] * 50 + random_rows(60, 3)
        result = tune(trumps(rows), "--pick", 12)
        picked = open_deck("out")
        assert not faults("out") and fmean(strengths(picked.cards, picked.stats)) > 0.75
        assert "cards that mostly tie" in result["remarks"][1]

    def test_nearly_the_whole_table_with_copies(self):
        table = open_deck(folder := trumps(random_rows(14, 3), [1 + n % 3 for n in range(14)]))
        tune(folder, "--pick", 12)
        spreads = sorted(pstdev(strengths(cards, table.stats)) for cards in combinations(table.cards, 12))
        assert spread("out") == pytest.approx(spreads[0])
        assert all(card.count == table.by_id[card.id].count for card in open_deck("out").cards)

    def test_a_weak_favourite_is_given_a_card_to_beat(self):
        tune(
            trumps([[2, 2, 2], [1, 500, 500], *([n + 5 for n in row] for row in random_rows(80, 3))]),
            "--pick",
            8,
            "--keep",
            "c0",
        )
        assert {"c0", "c1"} <= set(names("out")) and not faults("out")

    def test_a_table_with_no_sound_pick_says_so(self):
        remarks = tune(trumps([[n, n] for n in range(9)]), "--pick", 5)["remarks"]
        assert any("never win or never lose: this one has 2" in each for each in remarks)
        assert "5 cards do not deal evenly to 2 players" in remarks[-1]

    @pytest.mark.parametrize(("flags", "cards"), [(["--pick", 7], 7), (["--pick", 2, "--keep", "c3,c2"], 2)])
    def test_no_choice(self, flags, cards):
        assert tune(trumps(FLAWED), *flags)["remarks"] == ["There was only one way to pick these cards."]
        assert len(names("out")) == cards and {"c2", "c3"} <= set(names("out"))


def test_faults_are_mended_and_no_change_could_be_smaller():
    before = open_deck(folder := trumps(FLAWED))
    result = tune(folder, "--free", "s0=10..90,s1=10..90,s2=10..90")
    assert not faults("out") and spread("out") <= even_spread(7, 3) and result["verdict"] == "better"
    assert score(result, "Cards that never win") == score(result, "Cards that never lose") == (1, 0)
    assert 2 <= len(result["changes"]) <= 4
    after = open_deck("out")
    for change in result["changes"]:
        old, new = (each.by_id[change["card"]].stats[change["column"]] for each in (before, after))
        assert 10 <= new <= 90
        for value in (old, new + (1 if old > new else -1)):
            now = Field.of(with_values(after, {(change["card"], change["column"]): value})).now
            assert now.faults or now.spread > even_spread(7, 3) or now.draws > Field.of(after).now.draws


@pytest.mark.parametrize(("name", "free"), [("trumps", "weight,height,matches"), ("airships", "price,turning_circle")])
def test_a_sound_and_even_deck_comes_back_as_it_was(name, free):
    result = tune(name, "--free", free)
    assert (result["verdict"], result["changes"]) == ("unchanged", [])
    assert score(result, "Cards that never win") == score(result, "Cards that never lose") == (0, 0)


def test_a_card_too_far_out_is_left_in_proportion_and_the_bounds_that_would_mend_it_are_named():
    result = tune(trumps(FLAWED), "--free", ALL)
    assert all(0.5 <= int(each["after"]) / int(each["before"]) <= 1.5 for each in result["changes"])
    assert "allow larger changes, with --free s0=10..90" in result["remarks"][0]


def test_derived_stats_follow():
    result = tune(SAMPLE, "--free", "weight")
    assert {change["column"] for change in result["changes"]} == {"weight", "bmi"}
    assert spread("out") < 0.6 * spread(SAMPLE)
    cards = open_deck("out").by_id
    assert all(cards[each["card"]].printed[each["column"]] == each["after"] for each in result["changes"])


def test_bounds_decimals_and_a_lower_wins_stat():
    rows = [[f"{row[0] / 10 + 0.01:.2f}", *row[1:]] for row in FLAWED]
    tune(trumps(rows, settings={"s0": 'best = "low"'}), "--free", "s0=2.5..8", "--keep", "c4")
    values = {card.id: card.stats["s0"] for card in open_deck("out").cards}
    assert values.pop("c4") == Decimal("2.01")
    assert all(Decimal("2.5") <= value <= 8 for value in values.values())


def test_a_kept_card_is_mended_by_changing_others():
    result = tune(trumps(FLAWED), "--free", "s0=0..100", "--keep", "c0,c1")
    assert not faults("out") and not {"c0", "c1"} & {change["card"] for change in result["changes"]}


def test_values_that_a_formula_cannot_take_are_avoided():
    derived = {
        "ratio": 'derive = "s1 / (s0 - 11)"\ndecimals = 2',
        "root": 'derive = "(s0 - 9) ** 0.5"\ndecimals = 1',
        "double": 'derive = "2 * s0"\nmax = 180',
    }
    result = tune(trumps(FLAWED, settings=derived), "--free", "s0=0..200")
    assert result["verdict"] == "better"
    assert all(9 <= card.stats["s0"] <= 90 and card.stats["s0"] != 11 for card in open_deck("out").cards)
    tune("deck", "--free", "s0=11..12", "--keep", "c0,c2,c3,c4,c5,c6", out="bounded")
    assert open_deck("bounded").by_id["c1"].stats["s0"] == 12


def test_one_stat_is_not_evened_by_making_ties():
    assert tune(trumps([[10 * n] for n in range(9)]), "--free", "s0")["changes"] == []


def test_cards_that_all_tie_are_told_apart():
    tune(trumps([[5, 5, 5]] * 6), "--free", "s0=1..9,s1=1..9,s2=1..9")
    assert not {"never-wins", "never-loses"} & set(faults("out"))


def test_with_little_work_to_spend_the_faults_come_first(monkeypatch):
    monkeypatch.setattr(adjust, "_WORK", 10_000_000)
    rows = "".join(f"c{n},{a},{b},{c}\n" for n, (a, b, c) in enumerate([*random_rows(3000, 3), [0] * 3, [1000] * 3]))
    result = tune(write("table.csv", f"name,{ALL}\n{rows}"), "--free", ALL)
    assert score(result, "Cards that never win") == score(result, "Cards that never lose") == (1, 0)
    assert len(result["changes"]) < 10
