"""Why a move may not be made, with the rule that says so."""

from collections import Counter
from difflib import get_close_matches

from rules_engine.core import IllegalMove, UnreadableMove
from rules_engine.trumps.pack import Pack
from rules_engine.trumps.rules import RULES
from rules_engine.trumps.terms import ANSWERS, STEAL, TrumpsTerms
from rules_engine.words import and_list, plural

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


def check(terms: TrumpsTerms, move: str, undealt: bool, asked: bool, still_in: int, ban: str | None) -> None:
    """Refuse a move that is not on the menu, unless it is the shuffle that is due."""
    verb, _, rest = move.partition(" ")
    if verb == "shuffle" and undealt:
        _check_shuffle(terms.pack, rest.split())
        return
    if verb == "shuffle":
        rule, why = "T5", "The cards have been dealt already."
    elif move not in terms.stat_of and move not in (STEAL, *ANSWERS):
        raise _unreadable(terms.pack, verb, rest)
    elif undealt:
        rule, why = "T5", "The cards have not been dealt: a game starts with a shuffle."
    elif asked:
        rule, why = "T16", "The cards are partners, so the loser must first withhold or surrender."
    elif terms.players > 2:
        rule, why = "T15" if still_in == 2 else "T14", f"There is no {move} in a game for {terms.players:,} players."
    elif not terms.partnerships:
        rule, why = "T14", f"There is no {move} in a game without partnerships."
    elif move in ANSWERS:
        rule, why = "T16", f"There is nothing to {move}: no card has just lost to its partner."
    else:
        rule, why = str(ban), _BANS[str(ban)]
    raise IllegalMove(RULES[rule], why)


def after_end(ending: str) -> IllegalMove:
    rule, why = _ENDINGS[ending]
    return IllegalMove(RULES[rule], why)


def _check_shuffle(pack: Pack, ids: list[str]) -> None:
    for card_id in ids:
        if card_id not in pack.by_id:
            raise UnreadableMove(f"The deck has no card {card_id[:60]!r}.")
    dealt = Counter(ids)
    faults = [
        f"{plural(dealt[card_id], 'copy', 'copies')} of {card_id} in place of {count:,}"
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
