from itertools import permutations

from hypothesis import given, settings

from rules_engine.core import replay
from rules_engine.trumps.game import GAME
from tests.rules_engine.trumps.helpers import GROUPS, LADDER, deck, decks, large_deck


def found(snapshot, code=None):
    return [(each.code, each.cards) for each in GAME.findings(snapshot) if code in (None, each.code)]


def by_definition(snapshot):
    signs = [-1 if stat["best"] == "low" else 1 for stat in snapshot["stats"]]
    rows = {card["id"]: [s * int(v) for s, v in zip(signs, card["values"], strict=True)] for card in snapshot["cards"]}
    groups = [group["members"] for group in snapshot["groups"]]

    def beats(one, other):
        return any(a > b for a, b in zip(rows[one], rows[other], strict=True))

    def within(i, j):
        return set(groups[i]) < set(groups[j]) or (set(groups[i]) == set(groups[j]) and j < i)

    alike = {tuple(other for other in rows if rows[other] == row) for row in rows.values()}
    pairs = {pair for group in groups for pair in permutations(group, 2)}
    places = range(len(groups))
    return [
        *(("never-loses", (card,)) for card in rows if not any(beats(other, card) for other in rows)),
        *(("never-wins", (card,)) for card in rows if not any(beats(card, other) for other in rows)),
        *(("identical-stats", cards) for cards in alike if len(cards) > 1),
        *(("endless-withhold", pair) for pair in pairs if beats(*pair)),
        *(("redundant-group", tuple(groups[i])) for i in places if any(within(i, j) for j in places)),
    ]


def assert_endless(snapshot, finding):
    record = finding.record
    table = GAME.table(snapshot, record.players, options=record.options)
    before, after = replay(table, record.moves[:-2]), replay(table, record.moves)
    assert (after.ending, record.moves[-1]) == ("unfinished", "withhold")
    assert before.summary() == after.summary()
    piles = after.summary()["piles"]
    assert (piles[1], piles[0][0]) == ([finding.cards[0]], finding.cards[1])


@settings(max_examples=200, derandomize=True, deadline=None)
@given(decks())
def test_findings_match_their_definitions_and_records_show_the_loop(snapshot):
    assert sorted(found(snapshot)) == sorted(by_definition(snapshot))
    for finding in GAME.findings(snapshot):
        if finding.record:
            assert_endless(snapshot, finding)


def test_a_lower_wins_stat_turns_the_findings_round():
    assert found(deck({"a": [1], "b": [2]}, ["a b"], low="x")) == [
        ("never-loses", ("a",)),
        ("never-wins", ("b",)),
        ("endless-withhold", ("a", "b")),
    ]


def test_copies_are_neither_rivals_nor_partners():
    assert found(deck({"a": [1, 2], "b": [2, 1]}, counts={"a": 3})) == []


def test_the_first_twenty_endless_withholds_have_a_record():
    snapshot = deck(LADDER, [*GROUPS, "a b c d e f"])
    endless = [each for each in GAME.findings(snapshot) if each.code == "endless-withhold"]
    assert [bool(each.record) for each in endless] == [True] * 20 + [False] * 12
    for finding in endless[:20]:
        assert_endless(snapshot, finding)


def test_there_is_no_record_where_the_other_cards_can_only_draw():
    snapshot = deck({"a": [3], "b": [1], "c": [2]}, ["a b"], counts={"c": 2})
    assert [each.record for each in GAME.findings(snapshot) if each.code == "endless-withhold"] == [None]


def test_findings_can_be_indexed_like_a_list():
    findings = GAME.findings(deck(LADDER, [*GROUPS, "a b c"]))
    whole = list(findings)
    assert (len(findings), findings[:], findings[-1], findings[1:4]) == (len(whole), whole, whole[-1], whole[1:4])


def test_large_groups_are_counted_without_making_every_finding():
    groups = [" ".join(f"c{n}" for n in range(start, start + 200)) for start in range(0, 10_000, 200)]
    snapshot = large_deck(10_000, 1, groups, spread=2**32)
    findings = GAME.findings(snapshot)
    assert len(findings) == 2 + 50 * (200 * 199 // 2)
    assert_endless(snapshot, findings[2])
