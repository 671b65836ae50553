"""Rules files against OpenSpiel: the same games move for move, and random decisions a second on one core."""

import statistics
import sys
from functools import partial
from pathlib import Path

from engines import crazy_eights, pace
from timing import row

from rules_engine.core import Table, play_game, random_bot

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.rules_engine.language import open_spiel_games
from tests.rules_engine.language.making import ROOT, folder_game, table_of

MATCHED_GAMES = 1000
# Each bundled game's folder, its players, and its target.
TIMED = (("hearts", 4, 0.2), ("crazy_eights", 5, 0.2), ("honeyflow", 2, 0.1))


def decisions(table: Table, count: int) -> int:
    return sum(play_game(table.start(), [random_bot] * table.players, 0, number) for number in range(count))


def main() -> None:
    for name, theirs in (("hearts", open_spiel_games.hearts), ("crazy_eights", open_spiel_games.crazy_eights)):
        game = folder_game(ROOT / "card_data" / name)
        for seed in range(MATCHED_GAMES):
            open_spiel_games.assert_same(game, theirs(seed))
        print(f"{name}: {MATCHED_GAMES:,} random games match OpenSpiel's, move for move.", flush=True)
    for name, players, target in TIMED:
        table = table_of(folder_game(ROOT / "card_data" / name), players)
        rounds = [(pace(partial(decisions, table, 500)), pace(partial(crazy_eights, 2000))) for _ in range(5)]
        ours, rival = map(statistics.median, zip(*rounds, strict=True))
        row(f"{name}, from its rules file", f"{ours:,.0f}", f"{rival:,.0f}", ours / rival, target, at_least=True)


if __name__ == "__main__":
    main()
