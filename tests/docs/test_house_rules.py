"""Each change on the page of house rules is made as it is printed there, and does what the page says."""

import re
import shlex
from pathlib import Path

import pytest

from pipeline.deck.game import take_snapshot
from pipeline.jobs.open import open_deck
from rules_engine.core import CHANCE, OVER, Rng
from tests.helpers import ROOT, build, run, texts, write

PAGE = (ROOT / "docs/house-rules.md").read_text("utf-8")
SECTIONS = dict(part.split("\n", 1) for part in PAGE.split("\n## "))
# Player 1 is dealt Bess, Dot, Flo and Hana, in that order.
DEAL = (
    "shuffle bess-bulwark gwen-gauntlet dot-dynamo cleo-catapult flo-flagpole edie-eclipse hana-hailstone ida-ironbark"
)


def follow(text):
    for language, block in re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL):
        if language == "sh":
            for line in block.splitlines():
                result = run(*shlex.split(line)[1:])
                assert (result.status, "hidden-leak" in result.out + result.err) == (0, False), result.err
            continue
        name, changes = block.removeprefix("--- ").split("\n", 1)
        for change in changes.split("@@\n"):
            old, new = ("".join(line[1:] for line in change.splitlines(True) if line[0] != mark) for mark in "+-")
            before = Path(name).read_text("utf-8")
            assert f"\n{before}".count(f"\n{old}") == 1, old
            write(name, f"\n{before}".replace(f"\n{old}", f"\n{new}")[1:])


def changed(folder, section):
    follow(SECTIONS["# House rules"] + (SECTIONS[section] if section else ""))
    deck = open_deck(folder)
    return deck.game.engine().table(take_snapshot(deck))


def after(table, *moves):
    state = table.start()
    for move in moves:
        state.play(move)
    return state


def random_game(table, seed):
    """Yields the state, and the move that is about to be made in it."""
    state, rng = table.start(), Rng(seed)
    while state.to_move != OVER:
        yield state, (move := state.sample_chance(rng) if state.to_move == CHANCE else rng.choice(state.legal_moves()))
        state.play(move)


def values(state):
    return state.summary()["values"]


def printed(folder, card):
    build(folder, "--as", "sheets", "--only", card)
    return " ".join(" ".join(texts("out/sheets.pdf")).split())


def test_the_changes_work_together():
    follow(PAGE)


@pytest.mark.parametrize(("section", "scores"), [("", [3, 5]), ("A Super Trump card", [5, 3])])
def test_a_super_trump_beats_a_better_value(section, scores):
    assert values(after(changed("my-trumps", section), DEAL, "matches"))["score"] == scores
    assert ("SUPER TRUMP: wins on any stat." in printed("my-trumps", "bess-bulwark")) == bool(section)


def test_a_pick_from_three_cards():
    table = changed("my-trumps", "A pick from three cards")
    assert after(table, DEAL).legal_moves() == ["bess-bulwark", "dot-dynamo", "flo-flagpole"]
    state = after(table, DEAL, "flo-flagpole", "cleo-catapult", "height")
    assert state.summary()["piles"]["pile"][0] == ["flo-flagpole", "cleo-catapult"]
    assert (state.legal_moves(), values(state)["score"]) == (["bess-bulwark", "dot-dynamo", "hana-hailstone"], [5, 3])


def test_a_round_limit_is_won_by_most_cards():
    table, counted = changed("my-trumps", "A round limit, won by most cards"), 0
    for seed in range(10):
        game = list(random_game(table, seed))
        state, rounds = game[0][0], sum(move not in ("withhold", "surrender") for _, move in game[1:])
        piles = state.summary()["piles"]
        held = [len(pile + card) for pile, card in zip(piles["pile"], piles["top_card"], strict=True)]
        assert state.winners == tuple(seat for seat in (0, 1) if held[seat] == max(held))
        assert rounds == 10 if state.ending == "most_cards" else rounds <= 10
        counted += state.ending == "most_cards"
    assert counted


def test_a_new_action_card_is_played_and_printed():
    table = changed("my-lockup", "A new Lockup action card")
    games = (step for seed in range(20) for step in random_game(table, seed))
    state = next(state for state, _ in games if {"chair", "pass"} <= set(state.legal_moves()))
    health, rival = values(state)["health"], 1 - state.to_move
    state.play("chair")
    assert values(state)["health"][rival] == health[rival] - 3
    text = printed("my-lockup", "chair")
    assert text.count("A rival of your choice loses 3 health. It cannot be reversed.") == 2  # one for each deck
    assert "FOUL" in text.replace(" ", "")


def test_tag_teams():
    table, tags = changed("my-lockup", "Tag teams"), 0
    for seed in range(2):
        before = None
        for state, move in random_game(table, seed):
            now = values(state)
            waiting = [seat for seat in range(4) if now["waiting"][seat]]
            if state.to_move != CHANCE:
                assert ({seat % 2 for seat in waiting}, state.to_move in waiting) == ({0, 1}, False)
                assert not before or all(now["health"][seat] == before["health"][seat] for seat in waiting)
                before, tags = now, tags + (move == "tag")
        assert state.winners == ((1, 3), (0, 2))[values(state)["health"].index(0) % 2]
    assert tags
