"""One whole game of each format, told in words. After a change that is meant, run this file to write them again."""

from pathlib import Path

import pytest

from rules_engine.core import CHANCE, play_game
from rules_engine.rumble.game import GAME
from tests.rules_engine.rumble.helpers import bundled

FOLDER = Path(__file__).parent / "playthroughs"
GAMES = {
    "singles": (["kiln", "undercroft"], {}),
    "multiplayer": (["squall", "voss", "farthing", "bramble"], {"teams": "a,b,a,b", "win": "first_fall"}),
    "battle_royal": (["gantry", "moraine", "kiln"], {}),
    "royal_rumble": (["gantry", "undercroft", "squall", "moraine"], {"ring_cap": 3}),
}


def playthrough(match):
    seats, options = GAMES[match]
    table = GAME.table(bundled(), seats=seats, options={"match": match, **options})
    lines = [f"{match}: {', '.join(f'seat {seat} is {name}' for seat, name in enumerate(table.names))}", ""]

    def watch(state, seat, move):
        if not move.startswith("shuffle"):
            lines.append(f"{'chance' if seat == CHANCE else f'seat {seat}'}: {move}")
        for event in state.events:
            if told := table.tell(event, table.names):
                lines.extend(["", told] if event.kind == "turn" else [f"    {event.rule:4}{told}"])
        state.events.clear()

    play_game(table.start(events=True), [GAME.bots["greedy"]] * len(seats), 1, 0, watch)
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("match", GAMES)
def test_the_playthrough_is_what_the_engine_plays(match):
    assert playthrough(match) == (FOLDER / f"{match}.txt").read_text(encoding="utf-8")


if __name__ == "__main__":
    for name in GAMES:
        (FOLDER / f"{name}.txt").write_text(playthrough(name), encoding="utf-8", newline="\n")
