"""The heist's records, and the snapshot that records store."""

import json
import pickle

import pytest

from rules_engine.core import SetupError, replay
from rules_engine.core.checks import CHECKS, check_game
from rules_engine.language import RulesGame
from tests.rules_engine.language.making import HEIST, folder_game, out, play, table_of, with_body

GAME = folder_game(HEIST / "deck")


@pytest.mark.parametrize("path", sorted(HEIST.glob("records/*.json")), ids=lambda path: path.stem)
def test_a_record_replays_to_its_expected_line(path):
    record, expected = (json.loads(each.read_text()) for each in (path, path.with_suffix(".expected")))
    state = replay(table_of(GAME, record["players"]), record["moves"])
    assert state.summary() == expected["state"]
    assert (state.ending, list(state.winners)) == (expected["ending"], expected["winners"])
    assert sorted(state.legal_moves()) == expected["legal"]
    assert expected["to_move"] == (state.to_move if state.to_move >= 0 else None)


@pytest.mark.parametrize("players", [2, 4])
def test_the_heist_passes_the_checks_of_every_game(players):
    audit = check_game(GAME, table_of(GAME, players))
    assert (audit.broken, set(audit.checks)) == ({}, set(CHECKS))


def test_effect_text_and_rules_come_from_the_strings():
    assert GAME.effect_texts()["lookout"] == "Take 1 from a rival's score. Draw 1."
    assert GAME.effect_texts()["boss"] == ""
    assert [(rule.id, rule.function, rule.line, rule.depth) for rule in GAME.rule_strings] == [
        ("R1", "game", 9, 0),
        ("R2", "game", 15, 1),
        ("R3", "game", 21, 2),
    ]


def test_a_snapshot_is_json_and_keeps_numbers_exact():
    game = with_body("out = box[0].worth * 3 == 0.3 and box[1].worth == 0", cards="id,worth\na,0.1\nb,\n")
    assert game.snapshot["cards"][0] == {"id": "a", "name": "A", "component": "", "count": 1, "cells": {"worth": "0.1"}}
    assert out(play(RulesGame(json.loads(json.dumps(game.snapshot))))) is True
    assert out(play(pickle.loads(pickle.dumps(game)))) is True


def damaged_snapshots():
    for value in (None, [], {}, -1, 2, 10**9, "x y", 1.5, True, [[]]):
        for key in GAME.snapshot:
            yield GAME.snapshot | {key: value}
        card = GAME.snapshot["cards"][0]
        for key in card:
            yield GAME.snapshot | {"cards": [card | {key: value}]}
        for key in card["cells"]:
            yield GAME.snapshot | {"cards": [card | {"cells": {key: value}}]}


def test_a_damaged_snapshot_is_refused_or_makes_a_game():
    refused = 0
    for snapshot in damaged_snapshots():
        try:
            table_of(RulesGame(snapshot)).start()
        except SetupError:
            refused += 1
    assert refused > 80
    with pytest.raises(SetupError, match="version 2 of the language"):
        RulesGame(GAME.snapshot | {"language": 2})
