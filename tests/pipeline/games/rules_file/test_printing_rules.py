"""Effects on cards, the rulebook of a rules file, and decks that start from one."""

import shutil
from pathlib import Path

import pytest

from pipeline import games
from pipeline.deck.game import take_snapshot
from pipeline.jobs.open import open_deck
from tests.helpers import build, run, texts, write
from tests.pipeline.games.rules_file.own_games import FAULTY, HEIST, HIGH_CARD, own

RULES, CARDS = ((HEIST / name).read_text() for name in ("game.rules", "cards.csv"))
TEXT = '[[front]]\ntype = "text"\nbox = [5, {}, 50, 30]\ntext = "{{{{ card.{} }}}}"\n'


def printed(folder, kind="cards", *flags):
    build(folder, "--as", kind, *flags)
    return " ".join(" ".join(texts(f"out/{kind}.pdf")).split())


@pytest.mark.parametrize(
    "settings", ["", 'layout = "plain"', 'layout = "plain"\nshow = ["effect"]', "[stats.power]", 'game = "trumps"']
)
def test_every_look_prints_an_effect_in_the_rules_words(settings):
    text = printed(own(RULES, CARDS, settings), "sheets", "--only", "lookout")
    assert text.count("Take 1 from a rival's score. Draw 1.") == 5
    assert "steal" not in text


@pytest.mark.parametrize("names", [["effect"], ["text"], ["effect", "text"]])
def test_a_users_layout_prints_an_effect_once(names):
    layout = "".join(TEXT.format(5 + 35 * at, name) for at, name in enumerate(names))
    assert printed(own(RULES, CARDS, layout=layout), "sheets", "--only", "fence").count("Draw 2.") == 5


def test_the_rulebook_has_the_players_cards_rules_options_and_an_example():
    rules = RULES.replace("deck = pile", "prizes = option(5)  # how many are played for\ndeck = pile")
    text = printed(own(rules, CARDS, "[options]\nprizes = 7"), "rules")
    for words in (
        "2 to 4 players",
        "5 × Boss",
        "R2. Everyone lays a card",
        "are played for 7",
        "are turned up",
    ):
        assert words in text
    assert "steal" not in text


def test_the_example_does_not_confuse_like_cards_that_are_picked_together():
    rules = """seats(2)
player.hand = pile("owner")
player.garden = pile("open")
def game():
    for p in players:
        deal(box, p.hand)
    picks = together(players, [p.hand for p in players])
    for p in players:
        move(picks[p.seat], p.garden)
"""
    text = " ".join(printed(own(rules, "name,count\nMole,2\n"), "rules").split())
    assert "At the same moment, Ana chooses Mole and Ben chooses Mole. Ana adds Mole to her garden. Ben adds" in text


@pytest.mark.parametrize(
    ("game", "language", "told"),
    [
        (
            "hearts",
            "en",
            "Cleo follows with Three of Clubs, Dev with Four of Clubs and Ana with Seven of Clubs. Ana adds",
        ),
        ("hearts", "es", "Ana se lleva las 4 cartas a su montón «tricks». Luego juega Two of Diamonds."),
        ("kuhn", "de", "Ana fängt an; sie sagt „check“. Nun ist Ben dran und sagt „bet“."),
        (
            "stowaway",
            "en",
            "she says “search”, takes 2 cards from the hold and plays Captain Frog to the “on deck” pile",
        ),
        ("honeyflow", "en", "pile 3 times. That card says: “Gain 1 nectar.” This brings Ana’s nectar to 3. Then she"),
    ],
)
def test_the_example_is_told_as_a_person_would(game, language, told):
    assert run("new", "mine", "--game", game).status == 0
    settings = Path("mine/deck.toml")
    settings.write_text(settings.read_text().replace("rulebook =", "# "))
    assert told in printed("mine", "rules", "--language", language)


def test_the_example_numbers_a_seventh_player_in_its_language():
    folder = own('seats(7)\ndef game():\n    choose(players[6], ["up", "down"])\n', "name\nMole\n")
    assert "Spieler 7 fängt an" in printed(folder, "rules", "--language", "de")


def test_a_fault_in_the_rulebooks_example_is_reported():
    result = build(own(FAULTY.replace("[0, 1, 2]", "[0]")), "--as", "rules", status=1)
    assert result.errors == [("rules-error", 17, None)]


def test_a_rules_file_can_borrow_lockups_look_for_a_type_of_its_own():
    table = "name,type,health,damage,count,effect\nAda,wrestler,20,,1,\nJab,strike,,1,7,\nTaunt,jeer,,,1,draw 2\n"
    text = printed(own(RULES.replace(".power", ".damage"), table, 'game = "lockup"'), "sheets")
    assert ("JEER" in text.replace(" ", ""), text.count("Draw 2.")) == (True, 1)


def test_the_rules_can_read_a_cards_partners():
    write("deck/pairs.csv", "name,members\nOdd couple,low; high\n")
    folder = own(HIGH_CARD.replace("show(p.hand)", "x = top(p.hand).partners"), settings='partnerships = "pairs.csv"')
    assert [card["cells"]["partners"] for card in take_snapshot(open_deck(folder))["cards"]] == [["high"], ["low"]]


def test_new_starts_from_a_starter_with_a_rules_file(monkeypatch):
    shutil.copytree(HEIST, "data/starters/trumps-editable")
    write("data/starters/trumps-editable/art/note.txt", "")
    monkeypatch.setattr(games, "CARD_DATA", Path("data"))
    assert run("new", "mine", "--editable").status == 0
    assert (open_deck("mine").title, Path("mine/art/note.txt").exists()) == ("Mine", True)
    assert run("new", "other", "--game", "rumble", "--editable").status == 2


@pytest.mark.parametrize("game", games.starters(editable=True))
def test_every_starter_with_a_rules_file_plays(game):
    assert run("new", "mine", "--game", game, "--editable").status == 0
    assert run("simulate", "mine", "--games", 1).status == 0
