import json
import shutil
from pathlib import Path

import pytest

from pipeline.jobs.open import open_deck
from tests.helpers import ROOT, run, write

# Between them, every option of each game, with a value that is not its default.
OPTIONS = [
    ("trumps", {"partnerships": True, "steal_after_win": True, "max_rounds": 9}),
    ("lockup", {"strong_pin": "highest", "max_turns": 9, "down_after": "attack", "pick_up_when_held": False}),
    ("rumble", {"match": "multiplayer", "win": "first_fall", "teams": ["a", "b"], "max_turns": 9}),
    ("rumble", {"match": "royal_rumble", "shared_fortitude": "highest", "ring_cap": 2}),
    ("lockup-editable", {"down_after": "attack", "pick_up_when_held": False, "max_turns": 9}),
]


@pytest.mark.parametrize("game", ["trumps", "lockup", "rumble"])
def test_every_option_is_tried_here(game):
    tried = {name for each, options in OPTIONS if each == game for name in options}
    assert tried == {option.name for option in open_deck(game).game.engine().options}


@pytest.mark.parametrize(("starter", "options"), OPTIONS)
def test_a_decks_options_reach_its_games(starter, options):
    shutil.copytree(ROOT / "card_data/starters" / starter, "deck")
    lines = "".join(f"{name} = {json.dumps(value)}\n" for name, value in options.items())
    write("deck/deck.toml", f"{Path('deck/deck.toml').read_text('utf-8')}\n[options]\n{lines}")
    result = run("play", "deck", "--bots", "human,random", "--save", "game.json", typed="quit\n")
    assert result.status == 0, result.err
    assert json.loads(Path("game.json").read_text("utf-8"))["options"].items() >= options.items()
