import re
import tomllib
from pathlib import Path

import pytest

from pipeline.diagnostics import InputError, Report
from pipeline.games.lockup import data
from pipeline.games.lockup.data import DATA, numbers
from pipeline.jobs.open import open_deck
from pipeline.read.schema import CARD_DATA
from rules_engine.lockup import findings
from rules_engine.lockup.game import GAME
from rules_engine.lockup.words import rules_text

HEADER = "id,name,type,damage,health,count,wrestler"
ROWS = ["ada,Ada Anvil,wrestler,,20,1,", "jab,Jab,strike,1,,7,"]


@pytest.fixture
def load(tmp_path):
    def load(*rows):
        (tmp_path / "deck.toml").write_text('format = 1\ntitle = "T"\ngame = "lockup"\ncards = "cards.csv"\n')
        (tmp_path / "cards.csv").write_text("\n".join([HEADER, *rows]), "utf-8")
        report = Report()
        try:
            deck = open_deck(tmp_path, report)
        except InputError:
            deck = None
        return deck, list(report)

    return load


def test_the_snapshot_keeps_its_released_shape(load):
    deck, faults = load(
        ROWS[0], "jab,Jab,Strike,,,7,", "nap,Nap,heal,0,3,,ada", "cover,Cover,pin,,,2,", "x,X,ring,,,0,"
    )
    assert faults == []
    assert DATA.snapshot(deck) == {
        "wrestlers": [{"id": "ada", "name": "Ada Anvil", "health": 20}],
        "cards": [
            {"id": "jab", "name": "Jab", "type": "strike", "damage": 1, "count": 7},
            {"id": "nap", "name": "Nap", "type": "heal", "health": 3, "count": 1, "wrestler": "ada"},
            {"id": "cover", "name": "Cover", "type": "pin", "count": 2},
        ],
    }


@pytest.mark.parametrize("cell", ["ada", "ADA", "Ada Anvil", "ada  anvil"])
def test_a_wrestler_goes_by_id_or_name_in_any_case(load, cell):
    deck, _ = load(*ROWS, f"slam,Slam,special,4,,1,{cell}")
    assert DATA.snapshot(deck)["cards"][1]["wrestler"] == "ada"


@pytest.mark.parametrize(
    ("row", "column"),
    [
        ("x,X,kick,1,,1,", "type"),
        ("x,X,,1,,1,", "type"),
        ("x,X,strike,2,,1,", "damage"),
        ("x,X,strike,0,,1,", "damage"),
        ("x,X,strike,-1,,1,", "damage"),
        ("x,X,special,,,1,", "damage"),
        ("x,X,special,lots,,1,", "damage"),
        ("x,X,special,2.5,,1,", "damage"),
        ("x,X,submission,0,,1,", "damage"),
        ("x,X,heal,,,1,", "health"),
        ("x,X,wrestler,,,1,", "health"),
        ("x,X,wrestler,,0,1,", "health"),
        ("x,X,pin,,,1,nobody", "wrestler"),
    ],
)
def test_a_faulty_cell_gets_one_error_that_points_at_it(load, row, column):
    deck, faults = load(*ROWS, row)
    assert deck is None
    assert [(fault.severity, fault.place.row, fault.place.column) for fault in faults] == [("error", 4, column)]
    assert faults[0].hint


@pytest.mark.parametrize(
    ("rows", "code", "words"),
    [
        ([*ROWS, "x,X,strike,2,,1,"], "strike-damage", "always deals 1"),
        ([*ROWS, "x,X,pin,,,1,Ada Anvill"], "unknown-wrestler", 'did you mean "Ada Anvil"'),
        ([*ROWS, "ada2,Ada Anvil,wrestler,,20,1,", "x,X,pin,,,1,Ada Anvil"], "ambiguous-wrestler", "ada or ada2"),
        ([ROWS[0], "bo,Bo,wrestler,,20,1,", "jab,Jab,strike,1,,6,", "x,X,pin,,,1,ada"], "deck-too-small", "Bo's deck"),
        ([ROWS[0], *[f"j{n},J{n},strike,1,,999," for n in range(101)]], "deck-too-large", "100,899 cards"),
        (ROWS[1:], "no-wrestlers", "add a row"),
        ([*ROWS, "x,X,reversal,2,,1,"], "unused-value", '"2" does nothing'),
        ([*ROWS, "bo,Bo,wrestler,,20,1,ada"], "unused-value", '"ada" does nothing'),
    ],
)
def test_checks_across_rows(load, rows, code, words):
    faults = load(*rows)[1]
    assert [fault.code for fault in faults] == [code]
    assert words in str(faults[0])


def test_one_slip_does_not_blame_other_rows(load):
    assert len(load("ada,Ada,wrassler,,20,1,", "jab,Jab,strike,1,,7,ada")[1]) == 1
    assert len(load(ROWS[0], "jab,Jab,strike,1,,7,adda")[1]) == 1
    assert len(load(ROWS[0], "jab,Jab,strike,1,,seven,")[1]) == 1


def card_rules(card):
    return str(rules_text(card.values["type"], **numbers(card)))


def test_rules_text_follows_the_data(load):
    deck, _ = load(*ROWS, "a,A,special,17,,1,", "b,B,submission,13,,1,", "c,C,heal,,11,1,")
    wrestler, strike, special, submission, heal = map(card_rules, deck.cards)
    assert wrestler.startswith("Start with 20 health.")
    assert strike.startswith("Deal 1 damage.")
    assert special.startswith("Deal 17 damage.")
    assert submission.count("13") == 2
    assert heal.startswith("Regain 11 health")


@pytest.mark.parametrize(("folder", "wrestlers"), [("lockup", 6), ("starters/lockup", 2)])
def test_the_bundled_decks_are_clean_and_each_wrestler_has_own_moves(folder, wrestlers):
    report = Report()
    deck = open_deck(CARD_DATA / folder, report)
    snapshot = DATA.snapshot(deck)
    assert (list(report), [finding.code for finding in GAME.findings(snapshot)]) == ([], ["pin-odds"])
    assert all(card.text and card_rules(card) for card in deck.cards)
    assert len(snapshot["wrestlers"]) == wrestlers
    for wrestler in GAME.roster(snapshot):
        assert deck.by_id[wrestler].subtitle
        assert {"special", "submission"} <= {
            card["type"] for card in snapshot["cards"] if card.get("wrestler") == wrestler
        }


def test_every_code_is_explained():
    sources = [Path(data.__file__), Path(findings.__file__), CARD_DATA / "schemas" / "lockup-card.schema.json"]
    text = "".join(path.read_text("utf-8") for path in sources)
    used = set(re.findall(r'(?:report\.\w+\(|Finding\(|"x-code": )"([a-z-]+)"', text))
    assert used == set(tomllib.loads(Path(data.__file__).with_name("codes.toml").read_text("utf-8")))
