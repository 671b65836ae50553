"""The Play page's calls: what reaches the browser, and what a record holds."""

import json
import random
import shutil
from pathlib import Path

import pytest

from pipeline.read.schema import CARD_DATA
from tests.helpers import CASES, deck, run, write

SECRETS = "name,power\n" + "".join(f"Secret{n:02}x,{n}\n" for n in range(1, 13))
SECRET_RULES = """seats(2, 3)
deck = pile("hidden")
spent = pile("open")
player.hand = pile("owner")
player.bid = pile("owner")

def game():
    "Deal three each."
    move(box, deck)
    shuffle(deck)
    for p in players:
        deal(deck, p.hand, 3)
    for turn in range(2):
        "Lay a card face down."
        for p in players:
            move(choose(p, p.hand), p.bid)
        for p in players:
            move(p.bid, spent)
    win(players[0])
"""


class Player:
    """Calls the server as the page does, and keeps its last answer."""

    def __init__(self, served):
        self.served, self.room = served, served.call("/api/play/now")

    def __call__(self, name, /, **values):
        answer = self.served.call(f"/api/play/{name}", **{"stamp": self.room["stamp"]} | values)
        self.room = answer if "stamp" in answer else self.served.call("/api/play/now")
        return answer

    @property
    def game(self):
        return self.room["game"]

    def go_on(self, rng):
        if (due := self.game["waitsFor"]) == "choice":
            return self("move", choice=rng.randrange(len(self.game["choices"])))
        return self("sit") if due == "screen" else self("step")

    def cards_on_the_wire(self):
        """The ids of the cards whose name, id or front is anywhere in the last answer."""
        text = json.dumps(self.room | {"offer": None}, ensure_ascii=False)
        cards = (each for each in self.served.studio.live.view.cards if each.item)
        signs = ((each.item.card.id, each.name, each.front.digest) for each in cards)
        return {
            card
            for card, name, digest in signs
            if f'"{card}"' in text or json.dumps(name, ensure_ascii=False)[1:-1] in text or digest in text
        }


def rules_deck(rules):
    write("deck/game.rules", rules)
    return deck(SECRETS, 'format = 1\nrules = "game.rules"\n')


@pytest.mark.parametrize("players", [["human", "random"], ["human", "human", "random"], ["random", "random"]])
def test_just_the_cards_that_the_screen_may_see_are_on_the_wire(start_studio, players):
    play, rng, waits = Player(start_studio(rules_deck(SECRET_RULES))), random.Random(0), set()
    play("start", players=players, seed=1)
    while True:
        piles, game = run("replay", play("save")["path"], "--json").json["state"]["piles"], play.game
        is_lone = players.count("human") == 1
        if game["waitsFor"] != "bots":
            assert game["viewer"] == (0 if is_lone else game["toMove"] if game["waitsFor"] == "choice" else None)
        own = [] if game["viewer"] is None else piles["hand"][game["viewer"]] + piles["bid"][game["viewer"]]
        assert play.cards_on_the_wire() == (allowed := {*piles["spent"], *own})
        waits.add(play.game["waitsFor"])
        if play.game["waitsFor"] == "nobody":
            break
        assert play.served.call("/api/play/record") == ["bad-request"]
        play.go_on(rng)
    assert len(allowed) >= 2 * len(players)
    assert ("screen" in waits) == (players.count("human") > 1)


def test_trumps_sends_no_card_before_it_has_come_to_the_top(start_studio):
    play, rng = Player(start_studio(shutil.copytree(CASES / "trumps/sample", "deck"))), random.Random(0)
    play("start", players=["human", "greedy"], options={"partnerships": "no"}, seed=2)
    seen = set()
    for _ in range(4):
        piles = run("replay", play("save")["path"], "--json").json["state"]["piles"]
        seen.add(piles[0][0])
        assert play.cards_on_the_wire() == seen
        seen.add(piles[1][0])  # which this round shows
        play.go_on(rng)


@pytest.mark.parametrize("game", ["lockup", "rumble"])
def test_a_wrestler_is_sent_their_own_hand_and_none_of_their_opponents(start_studio, game):
    play, rng = Player(start_studio(shutil.copytree(CARD_DATA / game, "deck"))), random.Random(0)
    play("start", players=["human", "random"], seed=3)
    for _ in range(40):
        if any(pile["cards"] and pile["label"].lower() == "hand" for pile in play.game["piles"]):
            break
        play.go_on(rng)
    mine, theirs = map(set, run("replay", play("save")["path"], "--json").json["state"]["hands"])
    assert theirs - mine and (mine | theirs) & play.cards_on_the_wire() == mine


def test_a_menu_sets_a_cards_cells_apart_and_a_shared_win_is_a_list(start_studio):
    rules = SECRET_RULES.replace("choose(p, p.hand)", "choose(p, [c for c in p.hand if c.power])")
    play = Player(start_studio(rules_deck(rules.replace("players[0]", "players"))))
    play("start", players=["human", "random", "random"], seed=1)
    hand = next(pile["cards"] for pile in play.game["piles"] if pile["cards"])
    assert all("power" in each["about"] for each in play.game["choices"])
    assert {each["label"] for each in play.game["choices"]} == {card["name"] for card in hand}
    while play.game["waitsFor"] != "nobody":
        play.go_on(random.Random(0))
    assert play.game["outcome"].endswith("Won by Player 1, Player 2 and Player 3.")


RUMBLES = [(3, {"teams": "a,b,a"}), (3, {"match": "battle_royal"}), (5, {"match": "royal_rumble"})]


@pytest.mark.parametrize(
    ("source", "seatings"),
    [
        ("trumps", [(3, {"max_rounds": "8"})]),
        ("lockup", [(3, {"max_turns": "4"})]),
        ("rumble", [(players, options | {"max_turns": "2"}) for players, options in RUMBLES]),
        (CASES / "heist/deck", [(3, {})]),
    ],
)
def test_a_game_is_played_to_its_end_and_its_record_replays(start_studio, source, seatings):
    play = Player(start_studio(source))
    for players, options in seatings:
        play_through(play, players, options, random.Random(0))


def play_through(play, players, options, rng):
    play("start", players=["human", "human", *["random"] * (players - 2)], options=options, seed=1)
    while play.game["waitsFor"] != "nobody":
        assert all(card["picture"] for pile in play.game["piles"] for card in pile["cards"])
        if play.game["waitsFor"] == "screen":
            assert play.game["viewer"] is None and not play.game["choices"]
        play.go_on(rng)
    cited = {line["rule"] for line in play.game["log"]} - {""}
    assert cited and cited <= {rule["id"] for rule in play.served.call("/api/play/rules")["rules"]}
    record = write("game.json", json.dumps(play.served.call("/api/play/record")))
    assert run("replay", record).out.splitlines()[-1] == play.game["outcome"]


def test_a_stale_or_senseless_call_changes_nothing(start_studio):
    play = Player(start_studio(rules_deck(SECRET_RULES)))
    assert play("move", choice=0) == play("start", players=["human"] * 9) == ["bad-request"]
    assert play("start", players=["human", "nobody"]) == play("resume", name="deck.toml") == ["bad-request"]
    stamp = play("start", players=["human", "human"])["stamp"]
    assert play("move", choice=0) == play("hint") == ["bad-request"]  # nobody has taken the screen
    before = play("sit")["game"]
    assert play("move", choice=-1) == play("move", choice=3) == ["bad-request"]
    assert play("move", choice=0, stamp=stamp)["game"] == before


def test_saving_spares_a_record_that_was_changed_elsewhere(start_studio):
    play = Player(start_studio(rules_deck(SECRET_RULES)))
    play("start", players=["human", "random"])
    first = Path(play("save")["path"])
    assert play("save")["path"] == str(first)
    first.write_text("mine")
    assert Path(play("save")["path"]).name == "game-2.json"
    assert first.read_text() == "mine"
    first.write_text('{"deck": "bundled:trumps", "moves": []}')
    assert play("resume", name="output/game-1.json") == ["bad-record"]
    assert play.game["waitsFor"] == "choice"


def test_a_fault_of_the_rules_halts_the_game_and_can_be_undone(start_studio):
    rules = SECRET_RULES.replace("move(p.bid, spent)", "move(p.bid[5], spent)")
    play, rng = Player(start_studio(rules_deck(rules))), random.Random(0)
    play("start", players=["human", "random"])
    while play.game["waitsFor"] != "nobody":
        play.go_on(rng)
    assert "game.rules" in play.game["faults"][0]["place"]
    assert not list(Path().rglob("*.json"))
    assert play.game["faults"][0]["message"] in run("replay", play("save")["path"]).out
    game = play("undo")["game"]
    assert (game["waitsFor"], game["faults"]) == ("choice", [])


def test_a_plain_table_shows_only_faces_that_are_up_or_in_the_open_hand(start_studio):
    play = Player(start_studio(deck(SECRETS)))
    play("lay", players=2)
    assert not play.cards_on_the_wire()
    play("arrange", action="deal", pile=0, count=4)
    first = play.cards_on_the_wire()
    play("arrange", action="look", pile=4)
    second = play.cards_on_the_wire()
    assert len(first) == len(second) == 4 and not first & second
    play("arrange", action="move", pile=4, card=0, to=2, faceDown=True)
    play("arrange", action="look", pile=4)
    play("arrange", action="spread", pile=0)
    assert not play.cards_on_the_wire()
    play("arrange", action="turn", pile=0)
    assert len(play.cards_on_the_wire() - first - second) == 4
    for senseless in ({"pile": 9}, {"pile": 1}, {"pile": 0, "card": -1}, {"pile": 0, "to": 7}):
        assert play("arrange", **{"action": "move", "to": 1} | senseless) == ["bad-request"]
    assert [pile["size"] for pile in play.room["plain"]["piles"]] == [4, 0, 1, 4, 3]
