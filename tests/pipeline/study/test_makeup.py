"""`balance` on a deck with no game."""

import base64
import io
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from pipeline.study.cost_outliers import usual_costs
from tests.helpers import CASES, PRINT_ONLY, deck, run

SCRAPYARD = CASES / "scrapyard"
FAIR = [(cost, attack, 2 * cost + 1 - attack) for cost in range(1, 6) for attack in (0, cost, 2 * cost)]
BEASTS = "name,cost,attack,health\n" + "".join(f"Beast {n},{c},{a},{h}\n" for n, (c, a, h) in enumerate(FAIR))


def balance(source, *flags):
    result = run("balance", source, "--out", "out", "--overwrite", "--json", *flags)
    assert result.status == 0, result.err
    return result


def blocks(result):
    return {block["title"]: block for section in result.json["sections"] for block in section["blocks"]}


def counts(block):
    return {label: figure["value"] for label, figure in block["rows"]}


def test_the_scrapyard_is_counted_by_copies_and_dealt_as_real_cards():
    found = blocks(result := balance(SCRAPYARD))
    assert counts(found["Parts: copies by faction"]) == {"Rust": 9, "Spark": 9}
    assert counts(found["Parts: copies by cost"]) == {"0": 9, "1": 3, "2": 3, "3": 0, "4": 2, "5": 1}
    assert found["Parts: shares and means by kind"]["rows"][0][2]["value"] == pytest.approx(22 / 9)
    hands = found["Sample hands"]["hands"]
    assert [len(hand) for hand in hands] == [5, 5, 5] and "base64" not in result.out
    pictures = re.findall(r'base64,([^"]+)" alt=""><figcaption>([^<]+)', Path("out/balance.html").read_text("utf-8"))
    assert [name for _, name in pictures] == [name for hand in hands for _, name in hand]
    assert len({data for data, _ in pictures}) == len({name for _, name in pictures}) > 3
    assert Image.open(io.BytesIO(base64.b64decode(pictures[0][0]))).size == (371, 520)
    narrowed = blocks(balance(SCRAPYARD, "--where", "card.faction == 'Rust'", "--hand", 9))
    assert sorted(name for name, _ in narrowed["Sample hands"]["hands"][0]).count("bent-nail") == 4


def test_outliers_cannot_hide_each_other_and_lopsided_cards_are_none():
    result = balance(deck(BEASTS + "<i>Dragon,1,9,9\nWyrm,1,9,8\nSnail,5,1,1\nSpell,X,,\n"))
    problems = {each["cards"][0]: each for each in result.json["findings"] if each["level"] == "problem"}
    assert sorted(problems) == ["i-dragon", "snail", "wyrm"]
    assert "is dear" in problems["snail"]["text"] and "suggest 8.0" in problems["wyrm"]["text"]
    assert "<i>Dragon" not in Path("out/balance.html").read_text("utf-8")


def test_chance_seldom_makes_an_outlier():
    rng, alarms = np.random.default_rng(1), 0
    for _ in range(20):
        numbers = rng.integers(0, 8, (30, 2)).astype(float)
        alarms += usual_costs(numbers, np.round(numbers.mean(axis=1) + rng.normal(0, 0.7, 30)))[1].any()
    assert alarms <= 3


def test_wide_numbers_lists_and_decimal_commas():
    table = 'name,gold,size,tags\nA,-5,"0,5",x; y\nB,990,"1,5",x\nC,120,"1,5",\nD,130,2,x\n'
    found = blocks(balance(deck(table, PRINT_ONLY + 'decimal = ","\n'), "--cost", "Gold"))
    gold = counts(found["Copies by gold"])
    assert (gold["-100"], gold["100"], gold["900"], found["Copies by gold"]["step"]) == (1, 2, 1, "100")
    assert {label: n for label, n in counts(found["Copies by size"]).items() if n} == {"0.4": 1, "1.4": 2, "2": 1}
    assert counts(found["Copies by tags"]) == {"x": 3, "y": 1, "(blank)": 1}


def test_an_edit_shows_against_the_old_deck():
    old, new = deck(BEASTS, folder="old"), deck(BEASTS.replace("Beast 0,1", "Beast 0,2"))
    found = blocks(balance(new, "--against", old))
    assert found["Edits"]["rows"] == [["Beast 0", "cost", "1", "2"]]
    assert "Copies by cost: 2" in [row[0] for row in found["Figures"]["rows"]]


def test_a_game_can_be_counted_and_a_faulty_look_costs_only_the_pictures():
    assert "players" not in balance("lockup", "--make-up", "--hand", 1).json
    result = balance(deck(BEASTS, layout="[[front]]\nnonsense = 1\n"))
    assert result.warnings == ["undrawn-hands"] and "Sample hands" in blocks(result)


@pytest.mark.parametrize("flags", [("--games", 50), ("--cost", "cots"), ("--hand", 31)])
def test_a_wrong_call_writes_nothing(flags):
    assert (run("balance", SCRAPYARD, "--out", "out", *flags).status, Path("out").exists()) == (2, False)
