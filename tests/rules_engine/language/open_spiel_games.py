"""Games of OpenSpiel's Hearts and Crazy Eights as our moves, with the legal moves that it gives before each.

Run as a module, it writes the tests' fixture. It needs the `bench` extra; benchmarks/rules_files.py compares many more.
"""

import json
import random

from rules_engine.core import OVER
from tests.rules_engine.language.making import ROOT, table_of

FIXTURE = ROOT / "tests/cases/open_spiel.json"
IDS = [rank + suit for rank in [*map(str, range(2, 11)), *"jqka"] for suit in "cdhs"]  # by OpenSpiel's action
WORDS = ["draw", "pass", "clubs", "diamonds", "hearts", "spades"]


def _played(name, parameters, seed):
    import pyspiel

    rng, state, chance, picks = random.Random(seed), pyspiel.load_game(name, parameters).new_initial_state(), [], []
    while not state.is_terminal():
        action = rng.choice(state.legal_actions())
        if state.is_chance_node():
            chance.append(action)
        else:
            legal = " ".join(sorted([*IDS, *WORDS][each] for each in state.legal_actions()))
            picks.append([state.current_player(), legal, [*IDS, *WORDS][action]])
        state.apply_action(action)
    return chance, picks, state.returns()


def hearts(seed):
    (distance, *dealt), picks, returns = _played("hearts", {}, seed)
    deck = [IDS[card] for seat in range(4) for card in dealt[seat::4]]
    chance = [f"random {distance}", " ".join(["shuffle", *deck])]
    return {"game": "hearts", "players": 4, "chance": chance, "picks": picks, "scores": [r - 26 for r in returns]}


def crazy_eights(seed):
    players = 2 + seed % 4
    (dealer, *cards), picks, returns = _played("crazy_eights", {"players": players}, seed)
    dealer, count, cards = dealer - 52, players * (7 if players == 2 else 5), [IDS[card] for card in cards]
    hands = [cards[(seat - dealer - 1) % players : count : players] for seat in range(players)]
    dealt, turned = [card for hand in hands for card in hand], cards[count:]
    eights = next(at for at, card in enumerate(turned) if card[0] != "8")
    chance = [f"random seat {dealer}"]
    for at, top in enumerate([[card] for card in turned[:eights]] + [turned[eights:]]):
        rest = [card for card in IDS if card not in dealt + top]
        chance.append(" ".join(["shuffle", *dealt * (at == 0), *top, *rest]))
    return {"game": "crazy_eights", "players": players, "chance": chance, "picks": picks, "scores": returns}


def their_points(card):
    """OpenSpiel's slip: a number card costs its place in the pack plus 2, where it means its rank."""
    return 50 if card[0] == "8" else 10 if card[0] in "jqka" else IDS.index(card) + 2


def assert_same(game, theirs):
    state = table_of(game, theirs["players"]).start()
    for move in theirs["chance"]:
        state.play(move)
    for seat, legal, move in theirs["picks"]:
        assert (state.to_move, sorted(state.legal_moves())) == (seat, legal.split())
        state.play(move)
    assert state.to_move == OVER
    scores, hands = state.summary()["values"]["score"], state.summary()["piles"]["hand"]
    if theirs["game"] == "crazy_eights":
        points = [[their_points(card) if card[0] in "8jqka" else int(card[:-1]) for card in hand] for hand in hands]
        assert scores == [-sum(each) for each in points]
        scores = [-sum(map(their_points, hand)) for hand in hands]
    assert scores == theirs["scores"]


if __name__ == "__main__":
    games = [hearts(seed) for seed in range(6)] + [crazy_eights(seed) for seed in range(8)]
    games.append(next(game for game in map(hearts, range(6, 999)) if sum(game["scores"]) == -78))  # the moon is shot
    games.append(next(game for game in map(crazy_eights, range(8, 999)) if len(game["chance"]) > 2))
    FIXTURE.write_text("[\n" + ",\n".join(json.dumps(game, separators=(",", ":")) for game in games) + "\n]\n")
