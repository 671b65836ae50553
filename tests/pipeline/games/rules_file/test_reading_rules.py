"""A deck's rules file is read with its table, and its faults are told at their places."""

import json

import pytest

from pipeline.deck.game import take_snapshot
from pipeline.jobs.open import open_deck
from tests.helpers import CASES, deck, run, validate, write
from tests.pipeline.games.rules_file.own_games import HIGH_CARD, TABLE, own

EMPTY = "seats(1)\ndef game():\n    pass\n"


def cells(table, settings=""):
    snapshot = take_snapshot(open_deck(own(EMPTY, table, settings)))
    return snapshot["columns"], [card["cells"] for card in snapshot["cards"]]


def test_a_column_of_numbers_gives_numbers_and_any_other_gives_words():
    kinds, rows = cells('name,a,b,c,d\nOne,+2,2,"1,000",2/3\nTwo,−0.5,J,,1/1\n')
    assert kinds == {"a": "number", "b": "word", "c": "number", "d": "word"}
    assert rows == [{"a": 2, "b": "2", "c": 1000, "d": "2/3"}, {"a": "-0.5", "b": "J", "d": "1/1"}]


def test_a_decimal_comma_is_read():
    assert cells("name;a\nOne;1,250\n", 'decimal = ","')[1] == [{"a": "1.25"}]


def test_a_stat_gives_its_printed_value():
    settings = '[stats.mass]\nunit = "kg"\ndecimals = 1\n[stats.twice]\nderive = "mass * 2"\ndecimals = 0'
    assert cells("name,mass\nOne,1.26 kg\n", settings)[1] == [{"mass": "1.3", "twice": 3}]


def test_a_declared_field_decides_its_kind():
    settings = '[fields.code]\ntype = "text"\n[fields.cost]\ntype = "integer"'
    assert cells("name,code,cost\nOne,007,3\n", settings)[1] == [{"code": "007", "cost": 3}]


def test_the_rules_get_every_component():
    write("deck/coins.csv", "id,name,worth,count\ncoin,Coin,5,3\n")
    settings = '[components.crew]\ncards = "cards.csv"\n[components.coins]\ncards = "coins.csv"'
    cards = take_snapshot(open_deck(own(settings=settings)))["cards"]
    assert [(card["id"], card["component"]) for card in cards] == [("low", "crew"), ("high", "crew"), ("coin", "coins")]
    assert cards[2]["cells"] == {"worth": 5, "count": 3}


def test_validate_gives_the_faults_of_the_rules_the_effects_and_the_table_in_one_run():
    rules = HIGH_CARD.replace("shuffle(deck)", "shuffle(dekc)").replace("show(p.hand)", "do(top(p.hand), p)")
    result = validate(
        own(rules.replace("p.score =", "p.scor ="), "id,name,power,count,effect\na,A,1,x,\nb,B,2,2,jump 2\n")
    )
    places = [(each["code"], each["file"], each["row"], each["column"]) for each in result.found(severity="error")]
    assert result.status == 1
    assert sorted(places, key=str) == [
        ("not-a-number", "cards.csv", 2, "count"),
        ("rules-error", "cards.csv", 3, "effect"),
        ("rules-error", "game.rules", 10, None),
        ("rules-error", "game.rules", 17, None),
    ]
    assert "game.rules, line 10" in result.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_rules_file_is_read_as_editors_save_it(encoding):
    folder = own()
    write("deck/game.rules", HIGH_CARD.replace("Deal one", "Déal one").replace("\n", "\r\n").encode(encoding))
    assert run("rules", folder, "R1", "--json").json["rules"][0]["text"] == "Déal one card each."


@pytest.mark.parametrize(
    ("name", "code"), [("../game.rules", "outside-folder"), ("none.rules", "missing-file"), ("big.rules", "too-large")]
)
def test_a_rules_file_must_be_there_inside_the_folder_and_small(name, code):
    write("game.rules", HIGH_CARD)
    write("deck/big.rules", "#" * 2**21)
    assert [each[0] for each in validate(deck(TABLE, f'format = 1\nrules = "{name}"')).errors] == [code]


def test_a_rules_file_is_never_overwritten():
    result = run("export", own(), "--out", "deck/game.rules", "--overwrite")
    assert result.status == 1
    assert (own().joinpath("game.rules")).read_text() == HIGH_CARD


def test_options_are_checked_at_their_lines():
    result = validate(own(settings='[options]\nbonsu = 1\nbonus = "x"'))
    assert result.errors == [("unknown-setting", 4, "options.bonsu"), ("bad-setting", 5, "options.bonus")]
    assert validate(deck(TABLE, 'format = 1\ngame = "none"\n[options]\na = 1')).errors == [
        ("bad-setting", 3, "options")
    ]


def test_a_built_in_game_follows_its_decks_options():
    table = (CASES / "trumps/sample/cards.csv").read_text()
    folder = deck(table, 'format = 1\ngame = "trumps"\n[options]\nmax_rounds = 1\npartnerships = false')
    assert run("simulate", folder, "--games", 3, "--json", "--records", "r").json["endings"] == {"unfinished": 3}
    assert json.loads(write("r/x", "").with_name("game-0.json").read_text())["options"]["max_rounds"] == 1
    assert "unfinished" not in run("simulate", folder, "--games", 3, "--option", "max_rounds=5000").out
    assert "T14" not in run("rules", folder).out.split()
