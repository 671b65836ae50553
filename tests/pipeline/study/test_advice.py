"""What `balance` and `tune` say to try, and the measurements behind it."""

import ast
from collections import Counter
from decimal import Decimal
from pathlib import Path

import pytest

from pipeline.deck.save import deck_files
from pipeline.diagnostics import Report
from pipeline.games.definition import game_of
from pipeline.games.rumble.data import card_set
from pipeline.games.trumps import seat_remedies
from pipeline.jobs.balance import Sampling, open_experiment
from pipeline.jobs.open import open_deck
from pipeline.jobs.seating import Seating
from pipeline.jobs.tune import TuningResult
from pipeline.study import common_sections, list_tuning
from pipeline.study.common_sections import seat_section
from pipeline.study.estimate import proportion
from pipeline.study.section import Score
from rules_engine.core import play_game
from rules_engine.trumps.variants import HouseState
from tests.helpers import CASES, ROOT, SAMPLE, run, write


def experiment_on(name, games, players=None, **options):
    return open_experiment(open_deck(name), Seating(players, (), options), Sampling(games, workers=1), Report())


def test_every_problem_comes_with_advice():
    sources = (path.read_text("utf-8") for path in ROOT.glob("pipeline/**/*.py"))
    nodes = (node for source in sources if "Verdict(" in source for node in ast.walk(ast.parse(source)))
    calls = [node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Verdict"]
    problems = [call for call in calls if "'problem'" in ast.unparse(call.args[0])]
    assert len(problems) > 12
    bare = [call for call in problems if len(call.args) < 4 and "advice" not in [each.arg for each in call.keywords]]
    assert list(map(ast.unparse, bare)) == []


def test_the_report_states_what_was_played():
    result = run("balance", SAMPLE, "--games", 20, "--players", 3, "--option", "max_rounds=7", "--out", "out")
    page = Path("out/balance.html").read_text("utf-8")
    for text in (page, " ".join(result.out.split())):
        assert "3 players, with partnerships=false, steal_after_win=false, max_rounds=7." in text
        assert "Try:" in text and "raise --option max_rounds" in text
    assert "<dt>counter</dt><dd>Remembers" in page


def test_of_the_remedies_for_the_first_seat_the_match_works():
    with experiment_on("trumps", 600) as experiment:
        section = seat_section(experiment, game_of(experiment.deck).study())
    rows = {name: figures for name, *figures in section.blocks[1].rows}
    assert rows["An even deal"][0].low > 0.53 and rows["A turn-about attack"][2].low > 200
    assert rows["A match of two games"][0].low < 0.5 < rows["A match of two games"][0].high
    assert section.verdicts[0].advice.startswith("What works is a match of two games")


def test_the_house_rules_and_the_match_are_as_described():
    with experiment_on("trumps", 20, 3) as experiment:
        state, attackers = HouseState(experiment.table.terms, even_deal=True, turn_about=True), []
        play_game(state, [experiment.game.bot("random")] * 3, 0, 0, lambda now, *_: attackers.append(now.attacker))
    assert (attackers[:6], state.census().total()) == ([0, 1, 2, 0, 1, 2], 21)
    matches = [[(0, 9), (1, 50)], [(0, 9), (0, 8)], [(None, 9), (0, 8)], [(1, 5), (1, 5)]]
    winners = [seat_remedies._match([seat_remedies._Result(*game) for game in games]).winner for games in matches]
    assert winners == [0, 1, 1, None]


def test_long_matches_shrink_the_search_bots_sample_and_then_leave_it_out():
    with experiment_on("rumble", 2, 3, match="royal_rumble") as experiment:
        study, game = game_of(experiment.deck).study(), experiment.main[0][0]
        experiment.main = [[game._replace(turns=200)]] * 2
        skill = common_sections._skill(experiment, study)
        assert "search bot was not tried" in skill.verdicts[-1].text
        experiment.games = 1000
        for turns, games in ((20, 60), (80, 30), (401, None)):
            experiment.main = [[game._replace(turns=turns)]] * 2
            assert common_sections._strong_bot_games(experiment, study) == games


def test_a_royal_rumble_counts_wins_by_the_order_in_which_they_really_entered():
    with experiment_on("rumble", 12, 4, match="royal_rumble") as experiment:
        entries, evening, _, cards = game_of(experiment.deck).study().sections(experiment)
        wins, turns = Counter(), []
        for number, deal in enumerate(experiment.main):
            for game in deal:
                table, bots = game.setup.rebuild()
                play_game(state := table.start(events=True), bots, 0, number)
                order = next(event.seats for event in state.events if event.kind == "order")
                wins.update(order.index(seat) for seat in state.winners)
                turns.append(state.turns)
    assert [figure.value for _, figure in entries.blocks[0].rows] == [wins[n] / wins.total() for n in range(4)]
    listed = [row[0] for row in cards.blocks[0].rows]
    assert "Doorbell Jab" in listed and "Corn Exchange" not in listed  # B4: it is placed, and never played
    assert f"lasts {sum(turns) / 12:.1f} (" in evening.verdicts[0].text


def free(deck, *flags, keep=()):
    cells = game_of(deck).study().parameters(deck, game_of(deck).data(), flags, keep)
    return {(cell.owner, cell.card): cell for cell in cells}


def test_changes_stay_in_proportion_unless_bounds_are_given():
    deck = open_deck(SAMPLE)
    cells = free(deck, "reign_days").values()
    assert all(cell.low >= cell.value / 2 and cell.high <= max(cell.value * 3 / 2, 3) for cell in cells)
    assert max(cell.value for cell in cells) > 500
    assert {cell.low for cell in free(deck, "reign_days=0..2000").values()} == {0}


def test_tune_names_a_column_that_helps_and_it_does():
    def tune(out, *columns):
        return run("tune", SAMPLE, "--free", ",".join(columns), "--games", 20, "--out", out, "--json").json

    result = tune("first", "reign_days")
    assert result["verdict"] == "unchanged" and "add --free weight" in result["remarks"][0]
    result = tune("second", "reign_days", "weight")
    assert (result["verdict"], result["remarks"]) == ("better", [])


def test_swaps_even_the_lists_and_keep_them_legal(monkeypatch):
    """In place of games, a list wins by the damage that it holds, and the first Superstar starts far ahead."""
    deck = open_deck("rumble")
    study, before = game_of(deck).study(), card_set(deck).decks

    def wins(lists):
        gains = {
            who: sum(
                (n - before[who].get(card, 0)) * deck.by_id[card].values.get("damage", 0) for card, n in own.items()
            )
            for who, own in lists.items()
        }
        return {who: proportion(500 + 3 * gain + 200 * (who == "kiln"), 1000) for who, gain in gains.items()}

    monkeypatch.setattr(list_tuning._ListTuner, "measure", lambda _, lists, *__: wins(lists))
    monkeypatch.setattr(list_tuning, "field_shares", lambda *_: wins(before))
    monkeypatch.setattr(list_tuning, "_SHAKES", 12)
    with experiment_on("rumble", 20) as experiment:
        values = study.adjust(experiment, list(free(deck, "count", keep=["squall"]).values()))
    for name, data in deck_files(study.edited(deck, values)).items():
        write(f"new/{name}", data if isinstance(data, bytes) else data.read_bytes())
    after = card_set(tuned := open_deck("new")).decks  # which checks S1
    assert abs(wins(after)["kiln"].value - 0.5) < 0.08
    assert [who for who in after if after[who] != before[who]] == ["kiln"]
    assert {(each.card, Decimal(each.after)) for each in study.changes(deck, tuned)} == {
        (cell.card, value) for cell, value in values.items()
    }


@pytest.mark.parametrize(("after", "verdict"), [(380, "within noise"), (470, "better"), (620, "better")])
def test_a_change_that_goes_too_far_is_not_called_better(after, verdict):
    gaps = [Score("Widest gap", proportion(abs(wins - 500), 1000), slack=0.05) for wins in (710, after)]
    shares = [Score("Ada wins", proportion(wins, 1000), 0.5, 0.05) for wins in (710, after)]
    assert TuningResult(["a swap"], [tuple(gaps), tuple(shares)], (), []).verdict == verdict


def test_swaps_that_go_too_far_are_taken_back(monkeypatch):
    """Each swap is worth twice what the search believes, and a sample of 80 cannot prove that 38% is off."""
    deck = open_deck("rumble")
    study, before = game_of(deck).study(), card_set(deck).decks
    worths = {card.id: 0.005 * card.values.get("damage", 0) for card in deck.cards}

    def wins(lists):
        gain = sum((n - before["kiln"].get(card, 0)) * worths[card] for card, n in lists["kiln"].items())
        return {who: proportion(round(80 * (0.71 + 2.3 * gain)) if who == "kiln" else 40, 80) for who in before}

    monkeypatch.setattr(list_tuning._ListTuner, "measure", lambda _, lists, *__: wins(lists))
    monkeypatch.setattr(list_tuning._ListTuner, "worths", lambda _: worths)
    monkeypatch.setattr(list_tuning, "field_shares", lambda *_: wins(before))
    with experiment_on("rumble", 20) as experiment:
        values = study.adjust(experiment, list(free(deck, "count").values()))
    after = before["kiln"] | {cell.card: int(value) for cell, value in values.items()}
    assert abs(wins({"kiln": after})["kiln"].value - 0.5) < 0.08


def test_a_share_at_a_big_table_comes_with_the_even_share():
    findings = run("balance", SAMPLE, "--players", 3, "--games", 20, "--json").json["findings"]
    assert any("against a table of random bots, where 33% is even" in each["text"] for each in findings)


@pytest.mark.parametrize("keep", [(), ("anvil",)])
def test_lockup_frees_only_the_counts_of_a_wrestlers_own_cards(keep):
    deck = open_deck(CASES / "lockup/sample")
    owned = {card.id for card in deck.cards if card.values.get("wrestler") and card.values["type"] != "wrestler"}
    cells = free(deck, "count", keep=keep)
    assert cells and {card for _, card in cells} <= owned and ("anvil" in dict(cells.keys())) != bool(keep)
