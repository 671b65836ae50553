"""Trumps and Lockup as rules files play the same games as the built-in engines, move for move."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from pipeline.deck.game import take_snapshot
from pipeline.jobs.open import open_deck
from rules_engine.core import CHANCE, OVER, Rng
from rules_engine.lockup import state as lockup
from tests.helpers import ROOT, SAMPLE, run, validate, write

STARTERS = ROOT / "card_data/starters"
LOW_AND_LEVEL = "name,pace,fines,count\nA,1,1,2\nB,1,2,1\nC,2,2,2\nD,3,1,1\n"  # many ties, and copies


def both(source, game):
    """Makers of tables for a deck: by the built-in engine, and by the game's rules file."""
    folder = Path(shutil.copytree(source, "mine"))
    built_in = open_deck(folder)
    shutil.copy(STARTERS / f"{game}-editable/game.rules", folder)
    write(folder / "deck.toml", 'rules = "game.rules"\n' + (folder / "deck.toml").read_text("utf-8"))
    return [(deck.game.engine(), take_snapshot(deck)) for deck in (built_in, open_deck(folder))]


def trumps_game(theirs, ours, rng):
    while theirs.to_move != OVER:
        assert ours.to_move == theirs.to_move
        assert list(ours.legal_moves()) == [move.removeprefix("choose ") for move in theirs.legal_moves()]
        move = theirs.sample_chance(rng) if theirs.to_move == CHANCE else rng.choice(theirs.legal_moves())
        theirs.play(move)
        ours.play(move.removeprefix("choose "))
        piles = ours.summary()["piles"]
        held = [card + pile for card, pile in zip(piles["top_card"], piles["pile"], strict=True)]
        assert {"piles": held, "centre": piles["centre"][::-1]} == theirs.summary()
    assert (ours.to_move, ours.ending, ours.winners) == (OVER, theirs.ending, theirs.winners)
    return ours.ending


@pytest.mark.parametrize("source", [STARTERS / "trumps", ROOT / "card_data/trumps", SAMPLE, "level"])
def test_trumps(source, games=60):
    write("level/cards.csv", LOW_AND_LEVEL)
    write("level/deck.toml", 'format = 1\ngame = "trumps"\n[stats.pace]\n[stats.fines]\nbest = "low"\n')
    makers, endings = both(source, "trumps"), set()
    settings = [(2, {}), (2, {"steal_after_win": True}), (2, {"partnerships": False}), (3, {}), (4, {}), (6, {})]
    for seed in range(games):
        players, options = settings[seed % len(settings)]
        options = {**options, "max_rounds": 3 if seed % 7 == 0 else 60}
        states = [game.table(snapshot, players, (), options).start() for game, snapshot in makers]
        endings.add(trumps_game(*states, Rng(seed)))
    assert endings >= {"whole_pack", "unfinished", *["draw"] * (source == "level")}


def lockup_picks(state, move):
    """The picks that one built-in move stands for. A pick with a single target, or with no card, is not asked."""
    verb, *rest = move.split()
    if verb == "pass" and state.phase == lockup.PICK_UP:
        return ("done",) if state.hands[state.to_move] else ()
    if verb == "pass" and state.phase == lockup.HOLDING:
        return ("keep",)
    if verb in ("roll", "shuffle"):
        return (f"random {rest[0]}",) if verb == "roll" else (move,) if len(rest) > 1 else ()
    if len(rest) == 2 and sum(each.startswith(f"play {rest[0]} ") for each in state.legal_moves()) > 1:
        return rest[0], f"seat {rest[1]}"
    return (rest[0] if rest else verb,)


def lockup_game(theirs, ours, rng):
    while theirs.to_move != OVER:
        if theirs.to_move == CHANCE:
            picks = lockup_picks(theirs, move := theirs.sample_chance(rng))
        else:
            legal = {move: lockup_picks(theirs, move) for move in theirs.legal_moves()}
            picks = legal[move := rng.choice(list(legal))]
            if picks:
                assert set(ours.legal_moves()) == {each[0] for each in legal.values()}
                health = [points * (seat in theirs.still_in) for seat, points in enumerate(theirs.health)]
                assert lockup_position(ours) == theirs.summary() | {"counts": theirs.counts, "health": health}
        for at, pick in enumerate(picks):
            assert ours.to_move == theirs.to_move
            assert not at or set(ours.legal_moves()) == {each[1] for each in legal.values() if each[0] == picks[0]}
            ours.play(pick)
        theirs.play(move)
    assert (ours.to_move, ours.ending, ours.winners) == (OVER, theirs.ending, theirs.winners)
    return ours.ending


def lockup_position(state):
    summary, pick = state.summary(), state.machine.pick
    values, hands = summary["values"], [Counter(hand) for hand in summary["piles"]["hand"]]
    hands[pick.seat] -= Counter(card.id for card in pick.picked)  # discards leave the hand together
    marked = {key: [seat for seat, is_so in enumerate(values[key]) if is_so] for key in ("down", "outside")}
    out = [seat for seat, health in enumerate(values["health"]) if not health]
    hands = [sorted(hand.elements()) for hand in hands]
    return {"health": values["health"], "hands": hands, **marked, "out": out, "counts": values["count"]}


@pytest.mark.parametrize(("source", "games"), [(STARTERS / "lockup", 30), (ROOT / "card_data/lockup", 5)])
def test_lockup(source, games):
    (built_in, cards), (editable, snapshot) = both(source, "lockup")
    roster, endings = [each["id"] for each in cards["wrestlers"]], set()
    for seed in range(games):
        seats = [roster[(seed + seat) % len(roster)] for seat in range((2, 3, 2, 4, 6)[seed % 5])]
        options = {"strong_pin": ("sum", "highest")[seed % 2], "max_turns": 20 if len(seats) == 6 else 500}
        options |= {"down_after": "attack" if seed % 3 == 1 else "hit", "pick_up_when_held": seed % 7 != 3}
        ours = editable.table(snapshot, len(seats), (), options).start()
        for wrestler in seats:
            ours.play(f"random {wrestler}")
        theirs = built_in.table(cards, None, seats, options).start()
        assert [Counter(deck) for deck in ours.summary()["piles"]["deck"]] == list(map(Counter, theirs.discards))
        endings.add(lockup_game(theirs, ours, Rng(seed)))
    assert len(endings) >= (5 if games > 20 else 2)


@pytest.mark.parametrize("game", ["trumps", "lockup"])
def test_an_editable_starter_has_the_plain_ones_cards_and_look(game):
    for folder, flags in (("plain", ()), ("editable", ("--editable",))):
        assert run("new", folder, "--game", game, *flags).status == 0
    plain, editable = open_deck("plain"), open_deck("editable")
    assert [(card.id, card.count, card.values, card.stats) for card in editable.cards] == [
        (card.id, card.count, card.values, card.stats) for card in plain.cards
    ]
    assert editable.game.printing().layout(editable) == game
    assert validate("editable").found() == []


def test_a_lockup_type_matches_in_any_case_and_a_slip_is_named():
    run("new", "mine", "--game", "lockup", "--editable")
    table = Path("mine/cards.csv").read_text("utf-8").replace("Jab,,strike,1", "Jab,,STRIKE,2")
    write("mine/cards.csv", table.replace(",heal,", ",haal,"))
    assert [each["hint"] for each in validate("mine").found("unused-value")] == ['did you mean "heal"?']
    jab = next(card for card in take_snapshot(open_deck("mine"))["cards"] if card["id"] == "jab")
    assert (jab["cells"]["type"], jab["cells"]["damage"]) == ("strike", 2)


def test_validate_warns_of_a_misspelt_type_in_the_rules():
    run("new", "mine", "--game", "lockup", "--editable")
    rules = Path("mine/game.rules").read_text("utf-8")
    write("mine/game.rules", rules.replace('c.type == "heal"', 'c.type == "Heal"'))
    line = rules[: rules.index('c.type == "heal"')].count("\n") + 1
    assert [(each["code"], each["row"]) for each in validate("mine").found()] == [("doubtful-rule", line)]
