"""The learnt bots against each bundled game's own `bot_` function. The wins are the same on every machine.

python benchmarks/bots.py [GAME ...] plays only those games.
"""

import sys
import time
from collections.abc import Sequence

from pipeline.diagnostics import Report
from pipeline.jobs.open import open_deck
from pipeline.jobs.seating import Seating, set_table
from pipeline.study.estimate import Estimate, share
from rules_engine.core import Bot, Rng, Table, View, play_game

# Each game, its players, its own bot, and the games that `greedy` and `search` play against that.
CONTESTS = (
    ("kuhn", 2, "honest", 4000, 200),
    ("crazy_eights", 2, "saver", 2000, 40),
    ("hearts", 4, "duck", 1200, 60),
    ("stowaway", 3, "sleuth", 600, 24),
    ("honeyflow", 2, "grower", 400, 12),
)


class TimedBot:
    def __init__(self, bot: Bot) -> None:
        self.bot, self.seconds, self.moves = bot, 0.0, 0

    def __call__(self, view: View, legal: Sequence[str], rng: Rng) -> str:
        started = time.process_time()
        move = self.bot(view, legal, rng)
        self.seconds += time.process_time() - started
        self.moves += 1
        return move


def wins(table: Table, bot: Bot, rival: Bot, games: int) -> Estimate:
    """The bot takes each seat in turn on the same deal. A tie is shared, and a game that nobody wins by all."""
    seats, deals = range(table.players), []
    for deal in range(games // table.players):
        deals.append([])
        for seat in seats:
            play_game(state := table.start(), [bot if each == seat else rival for each in seats], 1, deal)
            winners = state.winners or seats
            deals[-1].append((seat in winners) / len(winners))
    return share(deals)


def main() -> None:
    for name, players, rival, *counts in CONTESTS:
        if name in sys.argv[1:] or not sys.argv[1:]:
            deck = open_deck(f"bundled:{name}")
            game, (_, table) = deck.game.engine(), set_table(deck, Seating(players=players), Report())
            started = time.process_time()
            prepared = game.prepare_bots(table, ["greedy"])
            cells = [f"`{name}`, `{rival}`", f"{1 / players:.0%}", f"{time.process_time() - started:.1f} s"]
            for bot, games in zip(game.seat_bots(table, ["greedy", "search"], prepared), counts, strict=True):
                won = wins(table, timed := TimedBot(bot), game.bot(rival), games)
                cells += [f"{won} of {won.games:,}", f"{1000 * timed.seconds / timed.moves:.2g} ms"]
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
