"""The bundled Trumps decks and the starter."""

import csv
import shutil
from importlib.resources import files
from itertools import permutations

import pytest

from pipeline.diagnostics import Report
from pipeline.games.trumps.data import DATA
from pipeline.jobs.open import open_deck
from rules_engine.core import play_game
from rules_engine.trumps.game import GAME
from rules_engine.trumps.pack import read_pack

STARTER = str(files("pipeline.card_data") / "starters" / "trumps")


@pytest.fixture
def original(cases, tmp_path):
    """The author's partnership list, over a table of names alone."""
    shutil.copy(cases / "original-partnerships.csv", tmp_path / "partnerships.csv")
    with (tmp_path / "partnerships.csv").open(encoding="utf-8") as file:
        names = {name.strip() for row in csv.DictReader(file) for name in row["members"].split(";")}
    (tmp_path / "cards.csv").write_text("\n".join(["name", *sorted(names)]), encoding="utf-8")
    settings = 'format = 1\ntitle = "Names"\ngame = "none"\ncards = "cards.csv"\npartnerships = "partnerships.csv"\n'
    (tmp_path / "deck.toml").write_text(settings)
    return open_deck(tmp_path)


def pairs(deck):
    return {frozenset((card.id, partner)) for card in deck.cards for partner in deck.partners(card.id)}


def shape(groups):
    """Each member as the places of its groups. Two lists are isomorphic if some order of groups makes these equal."""
    members = {member for group in groups for member in group.members}
    return sorted([n for n, group in enumerate(groups) if member in group.members] for member in members)


@pytest.mark.parametrize("name", ["bundled:trumps", "bundled:airships", STARTER])
def test_a_deck_is_clean_and_its_cards_are_of_even_strength(name):
    report = Report()
    deck = open_deck(name, report=report)
    snapshot = DATA.snapshot(deck)
    assert list(report) == []
    assert {each.code for each in GAME.findings(snapshot)} <= {"endless-withhold", "redundant-group"}
    pack = read_pack(snapshot)
    assert min(map(max, pack.profiles)) / (pack.size - 1) >= 0.75
    assert set(pack.best_stats) == set(range(len(pack.stats)))
    assert all(0 < len(card.text.split()) <= 12 for card in deck.cards)


def test_t1_the_standard_deck(sample):
    snapshot = DATA.snapshot(open_deck("bundled:trumps"))
    assert (sum(card["count"] for card in snapshot["cards"]), snapshot["stats"]) == (23, sample["stats"])
    audit = GAME.audit(snapshot)
    assert audit.broken == {}
    assert {rule.id for rule in GAME.rules} - set(audit.checks) == {"T4"}  # which is about other decks


def test_t4_the_other_deck_has_a_lower_wins_stat_a_price_and_a_year():
    deck = open_deck("bundled:airships")
    printed = deck.by_id["saffron-caravan"].printed
    assert (printed["price"], printed["first_flight"]) == ("£2,000,000", "2030")
    assert [stat.key for stat in deck.stats if stat.best == "low"] == ["turning_circle"]


def test_the_16_original_names_give_30_pairs(original):
    assert (len(original.cards), len(original.groups), len(pairs(original))) == (16, 7, 30)


def test_the_bundled_groups_have_the_original_shape(original):
    deck = open_deck("bundled:trumps")
    assert any(shape(order) == shape(original.groups) for order in permutations(deck.groups))
    assert (len(pairs(deck)), sum(not deck.partners(card.id) for card in deck.cards)) == (30, 7)
    assert not {card.name for card in deck.cards} & {card.name for card in original.cards}


@pytest.mark.parametrize(("stronger", "weaker"), [("greedy", "random"), ("counter", "greedy")])
def test_each_bot_beats_the_one_before(stronger, weaker):
    table, wins = GAME.table(DATA.snapshot(open_deck("bundled:trumps"))), 0
    for game in range(300):
        for seat, bots in enumerate([(stronger, weaker), (weaker, stronger)]):
            state = table.start()
            play_game(state, [GAME.bot(bot) for bot in bots], 0, game)
            wins += state.winners == (seat,)
    assert wins / 600 > 0.62  # an even match would be within 0.04 of a half
