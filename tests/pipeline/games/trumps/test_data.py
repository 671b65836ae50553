"""From a deck's files to the engine."""

import json

import pytest

from pipeline.diagnostics import InputError
from pipeline.games.trumps.data import DATA
from pipeline.jobs.open import open_deck
from rules_engine.core import OVER, SetupError, replay
from rules_engine.trumps import pack
from rules_engine.trumps.game import GAME

SETTINGS = 'format = 1\ntitle = "Test"\ngame = "trumps"\ncards = "cards.csv"\n'


def snapshot_of(folder, table, stats=""):
    (folder / "cards.csv").write_text(table, encoding="utf-8")
    (folder / "deck.toml").write_text(SETTINGS + stats, encoding="utf-8")
    return DATA.snapshot(open_deck(folder))


@pytest.mark.parametrize("name", ["two-players", "three-players", "open-with-centre"])
def test_the_sample_records_replay_to_their_expected_lines(cases, sample, name):
    record, expected = (json.loads((cases / "records" / f"{name}.{end}").read_text()) for end in ("json", "expected"))
    state = replay(GAME.table(sample, record["players"], options=record["options"]), record["moves"])
    assert expected == {
        "ending": state.ending,
        "winner": state.winners[0] if state.winners else None,
        "to_move": None if state.to_move == OVER else state.to_move,
        "legal": sorted(state.legal_moves()),
        "state": state.summary(),
    }


def test_the_snapshot_keeps_its_released_shape(sample):
    assert json.loads(json.dumps(sample)) == sample
    assert sample["stats"][0] == {"key": "weight", "label": "Weight", "best": "high", "unit": "lb", "decimals": 0}
    assert sample["cards"][0] == {
        "id": "anvil",
        "name": "Ada Anvil",
        "count": 1,
        "values": ["212", "71", "29.6", "640", "1204"],
        "printed": ["212 lb", "5′11″", "29.6", "640", "1204"],
    }
    assert sample["groups"][0] == {"name": "Heavy Weather", "members": ["anvil", "gale"]}


def test_a_deck_with_no_stat_is_an_error(tmp_path):
    with pytest.raises(InputError) as caught:
        snapshot_of(tmp_path, "name,text\nAda,Strong\nBea,Quick\n")
    assert [each.code for each in caught.value.report if each.severity == "error"] == ["no-stats"]


def test_a_single_card_validates_but_cannot_be_played(tmp_path):
    snapshot = snapshot_of(tmp_path, "name,power\nAda,3\n")
    assert [each.code for each in GAME.findings(snapshot)] == ["never-loses", "never-wins"]
    with pytest.raises(SetupError, match="1 card is too few"):
        GAME.table(snapshot)


def test_t2_t3_cards_that_print_the_same_bmi_draw(tmp_path):
    # 175 lb at 5′7″ is 27.409, and 180 lb at 5′8″ is 27.369.
    (table := tmp_path / "bare.csv").write_text("name,weight,height,matches,reign days\nA,175,67,1,1\nB,180,68,2,2\n")
    snapshot = DATA.snapshot(open_deck(table))
    assert [card["printed"][2] for card in snapshot["cards"]] == ["27.4", "27.4"]
    assert replay(GAME.table(snapshot), ["shuffle a b", "choose bmi"]).ending == "draw"


def test_t3_a_half_rounds_up(tmp_path):
    stats = '[stats.weight]\nunit = "kg"\n[stats.height]\nunit = "cm"\n'
    stats += '[stats.bmi]\nderive = "kg(weight) / m(height) ** 2"\ndecimals = 1\n'
    snapshot = snapshot_of(tmp_path, "name,weight,height\nA,109,200\nB,60,160\n", stats)
    audit = GAME.audit(snapshot, 0)
    assert (snapshot["cards"][0]["values"][2], audit.checks["T2"], audit.broken) == ("27.3", 2, {})


def test_odd_values_print_as_they_play(tmp_path):
    stats = '[stats.debt]\nprefix = "£"\ngrouping = true\nbest = "low"\n[stats.reach]\nunit = "ft-in"\n'
    stats += '[stats.area]\nunit = "m2"\ndecimals = 2\n'
    table = "name,debt,reach,area\nA,-2500000.5,9,0.004\nB,0,72,-0.001\nC,1000,60.5,10\nD,7,0,0.5\n"
    assert GAME.audit(snapshot_of(tmp_path, table, stats), 8).broken == {}


@pytest.mark.parametrize(
    ("rule", "value", "printed"), [("T2", "31.0", "31.0"), ("T3", "29.5", "29.5"), ("T3", "29.6", "29.7")]
)
def test_a_wrong_bmi_breaks_its_rule(sample, rule, value, printed):
    sample["cards"][0]["values"][2], sample["cards"][0]["printed"][2] = value, printed
    assert set(GAME.audit(sample, 2).broken) == {rule}


def test_t1_an_engine_in_which_the_smaller_value_wins_is_caught(sample, monkeypatch):
    rank = pack._rank
    monkeypatch.setattr(pack, "_rank", lambda texts, counts, low_wins: rank(texts, counts, True))
    assert set(GAME.audit(sample).broken) == {"T1"}
