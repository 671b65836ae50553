"""`balance` and `tune` on games whose truth is known."""

from pathlib import Path

import pytest

from pipeline import workers
from pipeline.diagnostics import Report
from pipeline.games.rules_file.card_effects import CardEffects
from pipeline.jobs.balance import Sampling, open_experiment
from pipeline.jobs.open import open_deck
from pipeline.jobs.seating import Seating
from rules_engine.language import RulesGame
from tests.helpers import build, run, texts, write
from tests.pipeline.games.rules_file.own_games import own

START = """seats(2)
deck = pile("hidden")
player.hand = pile("owner")
player.score = 0

def game():
    move(box, deck)
    shuffle(deck)
"""
DEALT = f"""{START}    for p in players:
        deal(deck, p.hand)
        show(p.hand)
        p.score = top(p.hand).power + random(range(4))
    win(random(highest(players, "score")))
"""
# Whoever is ahead draws more cards, so that every card goes with winning, and none is a cause of it.
WINNERS_DRAW = f"""{START}    lucky = random(players)
    deal(deck, lucky.hand, 3)
    deal(deck, lucky.next.hand)
    win(lucky if random(range(9)) else lucky.next)
"""
MARKET = """seats(2)
player.hand = pile("open")
player.score = 0

def game():
    for p in players:
        p.score = choose(p, box).power + random(range(4))
    win(random(highest(players, "score")))

def bot_best(me, options):
    return highest(options, "power")[0]

def bot_worst(me, options):
    return lowest(options, "power")[0]
"""
TOGETHER = f"""{START.replace("seats(2)", "seats(1, 2)")}    deal(deck, players[0].hand)
    show(players[0].hand)
    win(players if top(players[0].hand).power + random(range(10)) > 10 else [])
"""
TEAMS = f"""{START.replace("seats(2)", "seats(4)")}    first = random(range(4)) > 0
    win([p for p in players if p.seat % 2 == (0 if first else 1)])
"""


def table(*powers):
    return "id,name,power\n" + "".join(f"c{n},Card {n},{power}\n" for n, power in enumerate(powers))


FAIR, PLANTED = table(2, 2, 2, 2, 2, 2), table(9, 2, 2, 2, 2, 2)


@pytest.fixture
def plain_bots(monkeypatch):
    """Our bots play at random, which spares their learning. What is measured does not depend on them."""

    def seat_bots(self, table, names, prepared=None):
        return [self.designer_bots.get(name, self.bot("random")) for name in names]

    monkeypatch.setattr(RulesGame, "prepare_bots", lambda *_: None)
    monkeypatch.setattr(RulesGame, "seat_bots", seat_bots)


def balance(folder, *flags, games=400):
    result = run("balance", folder, "--games", games, "--json", "--workers", 1, *flags)
    assert result.status == 0, result.err
    return result.json


def findings(report, section):
    return [each for each in report["findings"] if each["section"] == section]


def effects_of(folder, games, seed=0):
    with open_experiment(open_deck(folder), Seating(), Sampling(games, seed, 1), Report()) as experiment:
        return CardEffects(experiment, "", games)


def tune(folder, *flags):
    result = run("tune", folder, "--out", "tuned", "--games", 300, "--workers", 1, "--json", *flags)
    assert result.status == 0, result.err
    return result.json


def test_a_planted_card_is_found_and_its_interval_holds_the_true_effect(plain_bots):
    folder = own(DEALT, PLANTED)
    # It always wins. Without it, the first seat wins 0.4, and the second (with the card still in the deck) 0.5.
    figure = effects_of(folder, 2000).main["c0"].figure
    assert figure.low < 0.55 < figure.high < figure.low + 0.15
    strong = findings(balance(folder), "cards")[0]
    assert (strong["level"], strong["cards"]) == ("problem", ["c0"])


@pytest.mark.parametrize("rules", [DEALT, WINNERS_DRAW, MARKET], ids=["dealt", "winners-draw", "market"])
def test_a_fair_deck_has_no_strong_card_and_its_intervals_hold_zero(rules, plain_bots):
    folder = own(rules, FAIR)
    samples = [effects_of(folder, 600, seed) for seed in range(4)]
    figures = [each.figure for sample in samples for each in sample.main.values()]
    assert len(figures) >= 20
    assert sum(not each.low < 0 < each.high for each in figures) <= 3
    assert sum(bool(sample.standing_out()) for sample in samples) <= 1  # about one sample in 40 raises a false alarm


def test_a_card_that_is_taken_is_measured_and_strategies_meet(plain_bots):
    report = balance(own(MARKET, PLANTED), games=900)
    assert findings(report, "cards")[0]["cards"] == ["c0"]
    assert "when taken" in findings(report, "cards")[0]["text"]
    said = " ".join(each["text"] for each in findings(report, "strategies"))
    for words in ("best outplays the greedy bot", "best is the best: it beats worst"):
        assert words in said
    assert "does not clearly beat random" in findings(report, "skill")[0]["text"]


@pytest.mark.parametrize("players", [1, 2])
def test_a_game_without_rivals_is_judged_by_how_hard_it_is(players, plain_bots):
    report = balance(own(TOGETHER, FAIR), "--players", players)
    first = report["sections"][0]
    ((_, won),) = first["blocks"][0]["rows"]
    assert (first["title"], won["low"] < 0.1 < won["high"]) == ("How hard is it to win?", True)
    page = Path("output/deck/balance.html").read_text("utf-8").lower()
    assert not [words for words in ("first seat", "seats fair", "comeback", "even share") if words in page]


def test_a_cooperative_game_that_is_never_won_is_very_hard_and_needs_no_tie_break(plain_bots):
    (found,) = findings(balance(own(TOGETHER.replace("> 10", "> 99"), FAIR), games=100), "seats")
    assert found["text"].startswith("The game is very hard")


@pytest.mark.parametrize(("dips", "kind"), [("random(range(4)) == 0", "taken"), ("True", "drawn")])
def test_a_card_is_judged_by_the_usual_way_to_get_it(dips, kind, plain_bots):
    rules = f"""stall = pile("open")\n{START}    deal(deck, stall, 3)
    for p in players:
        move(choose(p, stall), p.hand)
        if {dips}:
            deal(deck, p.hand, 2)
        p.score = sum(c.power for c in p.hand)
    win(random(highest(players, "score")))
"""
    effects = effects_of(own(rules, "id,name,power,count\nbig,Big,9,4\nsmall,Small,1,6\n"), 600)
    assert {("drawn", "big"), ("taken", "big")} <= effects.figures.keys()
    assert effects.main["big"].kind == kind


def test_teams_are_compared_as_teams(plain_bots):
    report = balance(own(TEAMS, FAIR))
    (found,) = findings(report, "seats")
    assert found["text"].startswith("The teams are uneven: the side of seats 1 and 3 wins 7")
    even = balance(own(TEAMS.replace("> 0", "> 1"), FAIR))
    assert findings(even, "seats")[0]["level"] != "problem"


def test_a_fault_at_another_size_of_table_is_not_swallowed(plain_bots):
    rules = DEALT.replace("seats(2)", "seats(2, 3)").replace("show(p.hand)", "assert p.seat < 2")
    assert run("balance", own(rules, FAIR), "--games", 20, "--json").found("rules-error")[0]["row"] == 11


def test_a_costly_game_gets_fewer_games(plain_bots):
    def games(rules):
        with open_experiment(deck := open_deck(own(rules, FAIR)), Seating(), Sampling(), Report()) as experiment:
            return deck.game.study().games_for(experiment)

    long = DEALT.replace("show(p.hand)", "for n in range(1000):\n            choose(p, [1, 2])")
    assert games(long) < 100 < 2000 < games(DEALT)


def test_spawned_workers_and_a_cluster_give_the_same_report(monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(workers, "_START_METHOD", "spawn")
    monkeypatch.setattr(workers, "_WORTH_A_POOL", 0)
    alone = balance(folder := own(MARKET, PLANTED), games=120)
    assert balance(folder, "--workers", 2, games=120) == alone
    with LocalCluster(
        n_workers=1, processes=False, protocol="tcp://", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert balance(folder, "--scheduler", cluster.scheduler_address, games=120) == alone


def test_tune_weakens_just_the_planted_card_and_the_new_deck_builds(plain_bots):
    write("deck/RULES.md", "# Mine\n\n![](card:c0)\n")
    result = tune(own(DEALT, PLANTED, 'rulebook = "RULES.md"'), "--free", "power")
    assert [(each["card"], each["after"]) for each in result["changes"]] == [("c0", "2")]
    assert result["verdict"] == "better"
    build("tuned")
    assert "Mine" in texts("out/rules.pdf")[0]
    assert Path("tuned/game.rules").read_text() == DEALT


def test_tune_leaves_a_fair_deck_alone(plain_bots):
    assert tune(own(DEALT, FAIR), "--free", "power=1..9", "--free", "count")["verdict"] == "unchanged"


def test_tune_changes_counts_in_any_component_and_keeps_the_game_playable(plain_bots):
    write("deck/strong.csv", "id,name,power,count\nbig,Big,9,4\n")
    settings = '[components.plain]\ncards = "cards.csv"\n[components.strong]\ncards = "strong.csv"'
    result = tune(own(DEALT, FAIR, settings), "--free", "count", "--keep", "c1")
    counts = {card.id: card.count for card in open_deck("tuned").all_cards}
    assert (counts["big"] < 4, counts["c1"], len(counts), result["verdict"]) == (True, 1, 7, "better")
    assert run("verify", "tuned", "--games", 10).status == 0


def test_tune_brings_a_cooperative_game_near_to_even_odds_within_declared_bounds(plain_bots):
    result = tune(own(TOGETHER, FAIR, '[fields.power]\ntype = "integer"\nmin = 1\nmax = 6'), "--free", "power=0..9")
    assert 0.38 < result["scores"][0]["after"]["value"] < 0.56
    assert max(int(card.fields["power"]) for card in open_deck("tuned").cards) <= 6


def test_tune_keeps_decimals_and_blank_cells(plain_bots):
    tune(own(DEALT, table(9.5, 0.5, 0.5, 0.5, 0.5, "")), "--free", "power", "--keep", "c1,c2,c3,c4")
    first, *rest = (card.fields["power"] for card in open_deck("tuned").cards)
    assert (float(first) < 2, rest) == (True, ["0.5"] * 4 + [""])


def test_tune_tames_the_one_great_card_where_cards_alone_decide(plain_bots):
    rules = DEALT.replace("p.hand)\n        show", "p.hand, 5)\n        show").replace(
        "top(p.hand).power + random(range(4))", "sum(c.power for c in p.hand)"
    )
    cards = "id,name,power,count\na,A,1,8\nb,B,2,8\nc,C,3,8\nbig,Big,15,2\n"
    result = tune(own(rules, cards), "--free", "power", "--keep", "a,c")
    (change,) = result["changes"]
    assert (change["card"], int(change["after"]) < 6, result["verdict"]) == ("big", True, "better")
