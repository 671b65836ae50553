"""Why a move may not be made, with the rule that says so."""

from collections import Counter
from difflib import get_close_matches
from typing import TYPE_CHECKING

from rules_engine.core import CHANCE, IllegalMove, UnreadableMove
from rules_engine.trumps.pack import Pack
from rules_engine.trumps.rules import RULES
from rules_engine.trumps.terms import ANSWERS, STEAL
from rules_engine.trumps.words import count_of
from rules_engine.words import and_list

if TYPE_CHECKING:
    from rules_engine.trumps.state import TrumpsState

_BANS = {
    "T20": "A failed steal cannot be answered with a steal.",
    "T21": "The attacker has just won a card, and so cannot steal.",
    "T22": "The attacker has just taken the centre, and so cannot steal.",
}
_ENDINGS = {
    "whole_pack": ("T11", "The game is over: one player has the whole pack."),
    "draw": ("T12", "The game is over: nobody has a card."),
    "unfinished": ("T13", "The game is over: it has reached the round limit."),
}


def check(state: "TrumpsState", move: str) -> None:
    verb, _, rest = move.partition(" ")
    if verb == "shuffle":
        if state.to_move != CHANCE:
            raise IllegalMove(RULES["T5"], "The cards have been dealt already.")
        _check_shuffle(state.terms.pack, rest.split())
    elif move not in state.terms.stat_of and move not in (STEAL, *ANSWERS):
        raise _unreadable(state.terms.pack, verb, rest)
    elif move not in state.legal_moves():
        rule, why = _why_not(state, move)
        raise IllegalMove(RULES[rule], why)


def after_end(state: "TrumpsState") -> IllegalMove:
    rule, why = _ENDINGS[str(state.ending)]
    return IllegalMove(RULES[rule], why)


def _why_not(state: "TrumpsState", move: str) -> tuple[str, str]:
    players = state.terms.players
    if state.to_move == CHANCE:
        return "T5", "The cards have not been dealt: a game starts with a shuffle."
    if state.asked is not None:
        return "T16", "The cards are partners, so the loser must first withhold or surrender."
    if players > 2:
        return "T15" if len(state.live) == 2 else "T14", f"There is no {move} in a game for {players:,} players."
    if not state.terms.partnerships:
        return "T14", f"There is no {move} in a game without partnerships."
    if move in ANSWERS:
        return "T16", f"There is nothing to {move}: no card has just lost to its partner."
    return str(state.ban), _BANS[str(state.ban)]


def _check_shuffle(pack: Pack, ids: list[str]) -> None:
    for card_id in ids:
        if card_id not in pack.by_id:
            raise UnreadableMove(f"The deck has no card {card_id[:60]!r}.")
    dealt = Counter(ids)
    faults = [
        f"{count_of(dealt[card_id], 'copy', 'copies')} of {card_id} in place of {count:,}"
        for card_id, count in zip(pack.ids, pack.counts, strict=True)
        if dealt[card_id] != count
    ]
    if faults:
        raise IllegalMove(RULES["T5"], f"The shuffle is not the pack: it has {and_list(faults, 4)}.")


def _unreadable(pack: Pack, verb: str, rest: str) -> UnreadableMove:
    if verb != "choose":
        move = f"{verb} {rest}".strip()[:60]
        return UnreadableMove(f"{move!r} is no move. The moves are shuffle, choose, steal, withhold and surrender.")
    keys = [stat.key for stat in pack.stats]
    near = get_close_matches(rest[:60].lower(), keys, 1)
    hint = f"Did you mean {near[0]}?" if near else f"The stats are {and_list(keys)}."
    return UnreadableMove(f"The deck has no stat {rest[:60]!r}. {hint}" if rest else f"Choose which stat? {hint}")
