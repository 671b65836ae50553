import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb

import pytest

from pipeline.study import odds
from tests.helpers import CASES, deck, run

SCRAPYARD = CASES / "scrapyard"
WANTS = ("--want", 2, "card.kind == 'tool'", "--want", 3, "card.cost <= 1")


def test_the_chance_is_that_of_trying_every_hand():
    rng, found = random.Random(1), set()
    for _ in range(300):
        wants, size = rng.randint(1, 4), rng.randint(1, 11)
        pack = [tuple(rng.random() < 0.6 for _ in range(wants)) for _ in range(size)]
        draw = rng.randint(1, size)
        needs = [rng.randint(0, draw // 2 + 1) for _ in range(wants)]
        hands = list(combinations(pack, draw))
        good = sum(all(sum(card[i] for card in hand) >= need for i, need in enumerate(needs)) for hand in hands)
        assert odds.chance(Counter(pack), needs, draw) == Fraction(good, len(hands)), (pack, needs, draw)
        found.add(Fraction(good, len(hands)))
    assert len(found) > 50


def test_a_large_pack_follows_the_hypergeometric_law():
    good = sum(comb(3000, hits) * comb(7000, 100 - hits) for hits in range(30, 101))
    assert odds.chance({(True,): 3000, (False,): 7000}, [30], 100) == Fraction(good, comb(10_000, 100))


def test_the_hardest_sixty_cards_with_four_wants_take_a_tenth_of_the_limit(monkeypatch):
    monkeypatch.setattr(odds, "MOST_STEPS", odds.MOST_STEPS // 10)
    classes = {meets: 4 for meets in product((True, False), repeat=4) if any(meets)}
    assert 0.3 < odds.chance(classes, [15] * 4, 30) < 0.4


@pytest.mark.parametrize("narrowing", [("--component", "parts"), ("--where", "card.faction")])
def test_the_scrapyards_odds(narrowing):
    result = run("odds", SCRAPYARD, *narrowing, "--draw", 5, *WANTS, "--json")
    assert result.json == {"format": 1, "chance": 967 / 1428, "fraction": "967/1428"}


def test_the_words_name_the_pack_and_never_round_to_certainty():
    assert "Draw 5 of 36 cards (parts, events and coins)" in run("odds", SCRAPYARD, "--draw", 5, *WANTS).out
    pack = deck("name,count\nA,1\nB,99999\n")
    for want, words in (("A", "under 0.01%, or exactly 1/100000: about 1 hand in 100,000"), ("B", "over 99.99%")):
        assert words in run("odds", pack, "--draw", 1, "--want", 1, f"card.name == '{want}'").out
    nothing = run("odds", pack, "--draw", 1, "--want", 1, "card.name == 'a'", "--json")
    assert (nothing.json["fraction"], "warning[no-match]" in nothing.err) == ("0/1", True)


def test_every_fault_of_a_question_comes_at_once():
    result = run("odds", SCRAPYARD, "--draw", 37, "--want", 1, "card.cots", "--want", 1, "card.kind > 1", "--json")
    assert [code for code, *_ in result.errors] == ["too-few-cards", "bad-expression", "bad-expression"]
    assert run("odds", SCRAPYARD, "--draw", 5, *WANTS * 11).status == 2


def test_too_much_work_is_refused(monkeypatch):
    monkeypatch.setattr(odds, "MOST_STEPS", 10)
    result = run("odds", SCRAPYARD, "--draw", 5, *WANTS, "--json")
    assert (result.status, result.errors) == (1, [("too-large", None, None)])
