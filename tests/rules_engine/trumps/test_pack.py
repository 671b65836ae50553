import pytest

from rules_engine.core import SetupError, play_game
from rules_engine.trumps.game import GAME
from rules_engine.trumps.pack import read_pack
from tests.rules_engine.trumps.helpers import deck, large_deck


def test_a_rank_counts_the_cards_beaten_with_their_copies():
    pack = read_pack(deck({"a": [1, 1], "b": [2, 2], "c": [2, 3]}, low="y", counts={"a": 3}))
    assert pack.ranks == ((0, 3, 3), (2, 1, 0))


@pytest.mark.parametrize(
    ("part", "key", "value"),
    [
        (None, "stats", []),
        (None, "cards", None),
        (None, "cards", [7]),
        (None, "groups", {}),
        ("stats", "key", "y"),
        ("stats", "key", " x"),
        ("stats", "best", "middle"),
        ("cards", "id", "b"),
        ("cards", "id", "a a"),
        ("cards", "count", 0),
        ("cards", "count", True),
        ("cards", "values", ["1"]),
        ("cards", "values", [1, 2]),
        ("cards", "values", ["1", "NaN"]),
        ("cards", "values", ["1", "tall"]),
        ("cards", "printed", ["1", None]),
        ("groups", "members", ["a", "q"]),
        ("groups", "members", [["a"]]),
    ],
)
def test_a_damaged_snapshot_is_refused(part, key, value):
    snapshot = deck({"a": [1, 2], "b": [2, 1]}, ["a b"])
    (snapshot[part][0] if part else snapshot)[key] = value
    with pytest.raises(SetupError, match="snapshot is damaged"):
        GAME.table(snapshot)


def test_a_pack_too_large_to_deal_is_refused_but_can_be_verified():
    snapshot = deck({"a": [1, 2], "b": [2, 1]}, ["a b"], counts={"a": 10**12})
    with pytest.raises(SetupError, match="at most 1,000,000"):
        GAME.table(snapshot)
    assert [(each.code, each.record) for each in GAME.findings(snapshot)] == [("endless-withhold", None)] * 2
    assert GAME.audit(snapshot, 8).broken == {}


@pytest.mark.parametrize(("size", "stats"), [(20_000, 2), (6, 500)])
def test_a_large_deck_plays(size, stats):
    state = GAME.table(large_deck(size, stats, ["c0 c1 c2"]), options={"max_rounds": 30}).start()
    play_game(state, [GAME.bot("counter"), GAME.bot("greedy")], 0, 0)
    assert state.ending in GAME.endings
    assert state.census().total() == size
