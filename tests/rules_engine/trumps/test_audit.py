"""The referee passes a sound engine on any deck, and names the rule that a broken one breaks."""

import inspect
import sys
import textwrap

import pytest
from hypothesis import given, settings

from rules_engine.trumps import pack, state
from rules_engine.trumps.game import GAME
from tests.rules_engine.trumps.helpers import deck, decks, large_deck

DECK = deck(
    {card: (n % 3, n * 2 % 5, n // 4) for n, card in enumerate("abcdefghijkl")}, ["a b", "b c", "d e f g"], low="y"
)
State = state.TrumpsState


def mutate(monkeypatch, owner, name, old, new):
    """Replace a function with one whose source differs in one place."""
    function = getattr(owner, name)
    source = textwrap.dedent(inspect.getsource(function))
    assert source.count(old) == 1
    made = {}
    exec(source.replace(old, new), vars(sys.modules[function.__module__]), made)
    monkeypatch.setattr(owner, name, made[name])


def test_every_rule_of_play_comes_up_and_holds():
    audit = GAME.audit(DECK)
    assert (audit.broken, audit.games) == ({}, 240)
    assert set(audit.checks) == {f"T{n}" for n in range(3, 23)}


def test_a_rule_that_decides_nothing_is_not_counted():
    audit = GAME.audit(deck({"a": [1], "b": [2]}))
    assert set(audit.checks) == {"T3", "T4", "T5", "T6", "T7", "T8", "T11"}


def test_a_single_card_plays_no_games():
    audit = GAME.audit(deck({"a": [1]}))
    assert (audit.games, audit.broken) == (0, {})


def test_the_seed_and_the_number_of_games_are_honoured():
    assert GAME.audit(DECK, 5, 1) == GAME.audit(DECK, 5, 1) != GAME.audit(DECK, 5, 2)
    assert [GAME.audit(DECK, games).games for games in (0, 5)] == [0, 5]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(decks())
def test_a_sound_engine_is_never_blamed(snapshot):
    assert GAME.audit(snapshot, 8).broken == {}


def test_rare_partners_in_a_large_deck_still_come_up():
    audit = GAME.audit(large_deck(3000, groups=["c70 c900", "c900 c2500"]), 50)
    assert audit.broken == {}
    assert all(audit.checks[rule] for rule in ("T9", "T11", "T15", "T16", "T18"))


@pytest.mark.parametrize(
    ("rule", "owner", "name", "old", "new"),
    [
        (
            "T3",
            pack,
            "_rank",
            "rank_of[numbers[text]] for text in texts",
            "rank_of[numbers[text]] * 99 + i for i, text in enumerate(texts)",
        ),
        ("T4", pack, "_rank", "reverse=low_wins", "reverse=False"),
        ("T5", State, "_deal", "cards[seat ::", "cards[seat : -1 :"),
        ("T5", State, "view", "owner == seat", "True"),
        ("T6", State, "_deal", "cards[seat ::", "cards[::-1][seat ::"),
        ("T7", State, "_engage", "self._win(winner)", "self._win(self.attacker)"),
        ("T7", State, "_win", "_end_round(winner,", "_end_round(self.attacker,"),
        ("T7", State, "_engage", "pack.ranks[stat]", "pack.ranks[stat + 9]"),
        ("T8", State, "_win", "self._clockwise(winner)", "self.live"),
        ("T9", State, "_win", "if self.centre:", "if False:"),
        ("T9", State, "_engage", "drawn = True", "pass"),
        ("T9", State, "_draw", "_end_round(self.attacker)", "_end_round(self.live[0])"),
        ("T10", State, "_draw", "self._clockwise(self.attacker)", "self.live"),
        ("T10", State, "_engage", "rank, seat, False", "rank, seat, drawn"),
        (
            "T11",
            State,
            "_drop_out",
            "len(still_in) == 1",
            "len(still_in) == 1 or (len(still_in) == 2 and not self.centre)",
        ),
        ("T12", State, "_drop_out", '"T12", "draw"', '"T12", "whole_pack", 0'),
        ("T12", State, "_drop_out", "self._take_centre(still_in[0])", "pass"),
        ("T13", State, "_end_round", ">= self.terms", "> self.terms"),
        ("T13", State, "_end_round", "self.turns += 1", "self.turns += 2"),
        ("T14", State, "legal_moves", " and self.terms.partnerships", ""),
        (
            "T15",
            pack.Pack,
            "are_partners",
            "not self.groups_of[one].isdisjoint(self.groups_of[other])",
            "bool((self.partners(one) | {one}) & self.partners(other))",
        ),
        (
            "T15",
            State,
            "legal_moves",
            "self.terms.partnerships",
            "(self.terms.partnerships or len(self.live) == 2 < self.terms.players)",
        ),
        ("T16", State, "_engage", "elif self.terms.partnerships", "elif False"),
        ("T16", State, "_withhold", "(winner,)", "(winner, loser)"),
        ("T17", State, "_withhold", "self._take_centre(winner)", "pass"),
        (
            "T17",
            State,
            "_withhold",
            "self._take_centre(winner)",
            "self._take_centre(winner); self.piles[loser].rotate(-1)",
        ),
        ("T18", State, "_steal", "self._end_round(opponent)", "self._end_round(thief)"),
        ("T18", State, "_steal", "(thief, opponent)", "(thief, 7)"),
        ("T19", State, "_steal", "(thief,)", "()"),
        ("T19", State, "view", " or owner == self.face_up", ""),
        ("T20", State, "_steal", "(thief, opponent)", "(opponent, thief)"),
        ("T20", State, "_steal", '"T20", opponent', "None, opponent"),
        ("T20", State, "_steal", "self._end_round(opponent)", "self._take_centre(thief); self._end_round(opponent)"),
        ("T21", State, "_win", '"T21"', "None"),
        ("T22", State, "_win", "self.terms.steal_after_win", "False"),
        ("T22", State, "_withhold", "self.centre and ", ""),
        ("T22", State, "_draw", "_end_round(self.attacker)", "_end_round(self.attacker, self.ban)"),
    ],
)
def test_a_broken_engine_is_blamed_on_the_rule_it_breaks(monkeypatch, rule, owner, name, old, new):
    mutate(monkeypatch, owner, name, old, new)
    assert set(GAME.audit(DECK, 64).broken) == {rule}


def test_t12_an_attack_that_does_not_pass_on_clockwise_is_caught(monkeypatch):
    drawish = deck({"a": [0], "b": [1]}, counts={"a": 24, "b": 6})
    assert GAME.audit(drawish).broken == {}
    mutate(monkeypatch, State, "_drop_out", "self.to_move = still_in[0]", "self.to_move = still_in[-1]")
    assert set(GAME.audit(drawish).broken) == {"T12"}


def test_t13_a_round_limit_that_is_missed_when_a_player_drops_out_is_caught(monkeypatch):
    mutate(monkeypatch, State, "_end_round", "break", "return")
    assert set(GAME.audit(large_deck(30), 18).broken) == {"T13"}
