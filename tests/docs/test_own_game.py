"""docs/own-game.md, followed from its first step to its last."""

import shlex
from pathlib import Path

from tests.docs.test_manual import blocks
from tests.helpers import run, texts, write
from tests.pipeline.games.rules_file.test_studying_rules import plain_bots  # noqa: F401

FEWER_GAMES = {"verify": 150, "balance": 300, "tune": 20}  # what tune finds has tests of its own


def edited(path, change):
    return lambda block: write(path, change(Path(path).read_text("utf-8"), block))


def test_from_an_idea_to_a_balanced_printed_game(plain_bots):  # noqa: F811
    edits = iter(
        [
            lambda block: write("market/cards.csv", block),
            lambda block: write("market/deck.toml", block),
            lambda block: write("market/game.rules", block),
            edited("market/game.rules", lambda old, block: old.partition("def dip")[0] + block),
            edited("market/game.rules", lambda old, block: f"{old}\n{block}"),
            edited("final/deck.toml", lambda old, block: old.replace('layout = "prototype"\n', block)),
        ]
    )
    results = []
    for language, block in blocks("docs/own-game.md"):
        if language == "output":
            assert block.strip() in results[-1].err
        elif language != "sh":
            next(edits)(block)
        for line in block.splitlines() if language == "sh" else ():
            words = shlex.split(line)[1:]
            words += ["--games", FEWER_GAMES[words[0]]] if words[0] in FEWER_GAMES else []
            results.append(run(*words, typed="quit\n"))
    _, replayed, verified, _, balanced, tuned, _ = results
    assert [each.status for each in results] == [1, 1, 0, 0, 0, 0, 0]
    assert "Lucky Dip" in replayed.out
    assert "no fault found" in verified.out
    assert "chance of winning: Jade Dragon +" in " ".join(balanced.out.split())
    assert "Jade Dragon: coins 15 to" in tuned.out
    assert "top card of the deck, if there is one." in " ".join(" ".join(texts("output/final/duplex.pdf")).split())
    assert "The highest score wins." in " ".join(texts("output/final/rules.pdf"))
