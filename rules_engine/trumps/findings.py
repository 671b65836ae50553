"""The holes that a deck's data opens in the rules. Copies of one card are neither rivals nor partners."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from typing import overload

from rules_engine.core import Finding
from rules_engine.trumps.endless import endless_game
from rules_engine.trumps.pack import MOST_CARDS, Pack
from rules_engine.words import and_list

_RECORDS = 20  # endless withholds that come with a game
_LARGE_PACK = 2000  # above this, only the first does: a record names every card


def find_holes(pack: Pack) -> Sequence[Finding]:
    return _Findings(pack, [*_extremes(pack), *_identical(pack), *_redundant(pack)])


def _extremes(pack: Pack) -> Iterator[Finding]:
    best = tuple(max(ranks, default=0) for ranks in pack.ranks)
    for card_id, name, profile in zip(pack.ids, pack.names, pack.profiles, strict=True):
        if profile == best:
            message = f"No other card beats {name} in any stat."
            yield Finding("never-loses", "warning", message, "give it a weak stat", (card_id,))
        if not any(profile):
            message = f"{name} beats no other card in any stat."
            yield Finding("never-wins", "warning", message, "give it a strong stat", (card_id,))


def _identical(pack: Pack) -> Iterator[Finding]:
    alike: dict[tuple[int, ...], list[int]] = {}
    for card, profile in enumerate(pack.profiles):
        alike.setdefault(profile, []).append(card)
    for cards in alike.values():
        if len(cards) > 1:
            message = f"{and_list([pack.names[card] for card in cards])} tie in every stat."
            hint = "change a value, or keep one row and give it a count"
            yield Finding("identical-stats", "warning", message, hint, tuple(pack.ids[card] for card in cards))


def _redundant(pack: Pack) -> Iterator[Finding]:
    """Of groups with the same members, the first is needed and the rest are redundant."""
    firsts: dict[frozenset[int], int] = {}
    for index, group in enumerate(pack.groups):
        if not group.members:
            continue
        other = firsts.setdefault(frozenset(group.members), index)
        if other == index:
            fewest, *rest = sorted((pack.groups_of[card] for card in group.members), key=len)
            larger = (
                each for each in fewest.intersection(*rest) if len(pack.groups[each].members) > len(group.members)
            )
            other = min(larger, default=index)
        if other != index:
            message = f'The group "{group.name}" lies within "{pack.groups[other].name}", so it adds no partnership.'
            hint = "keep it for its name, or remove it: play is the same"
            yield Finding("redundant-group", "note", message, hint, tuple(pack.ids[card] for card in group.members))


def _beaten_partners(pack: Pack, card: int) -> list[int]:
    partners = pack.partners(card)
    unbeaten = list(partners)
    for ranks in pack.ranks:
        if not unbeaten:
            break
        rank = ranks[card]
        unbeaten = [partner for partner in unbeaten if ranks[partner] >= rank]
    return sorted(partners.difference(unbeaten))


class _Findings(Sequence[Finding]):
    """The endless withholds come last, and are made on demand: large groups give millions of them."""

    def __init__(self, pack: Pack, others: list[Finding]) -> None:
        self._pack, self._others = pack, others
        self._beaten = lru_cache(1)(partial(_beaten_partners, pack))
        counts = (len(self._beaten(card)) if groups else 0 for card, groups in enumerate(pack.groups_of))
        self._starts = list(accumulate(counts, initial=0))  # of each card's pairs
        self._records = _RECORDS if pack.size <= _LARGE_PACK else int(pack.size <= MOST_CARDS)

    def __len__(self) -> int:
        return len(self._others) + self._starts[-1]

    def __iter__(self) -> Iterator[Finding]:
        yield from self._others
        for card, groups in enumerate(self._pack.groups_of):
            for index, partner in enumerate(self._beaten(card) if groups else (), self._starts[card]):
                yield self._endless(card, partner, index)

    @overload
    def __getitem__(self, index: int) -> Finding: ...
    @overload
    def __getitem__(self, index: slice) -> list[Finding]: ...
    def __getitem__(self, index: int | slice) -> Finding | list[Finding]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        pair = range(len(self))[index] - len(self._others)
        if pair < 0:
            return self._others[pair]
        card = bisect_right(self._starts, pair) - 1
        return self._endless(card, self._beaten(card)[pair - self._starts[card]], pair)

    def _endless(self, card: int, partner: int, index: int) -> Finding:
        pack = self._pack
        stat = pack.winning_stat(card, partner)
        assert stat is not None
        name, other = pack.names[card], pack.names[partner]
        message = (
            f"{name} beats its partner {other} in {pack.stats[stat].label}. If they meet when {name} is a player's "
            f"only card, that player can attack for ever while the other keeps withholding {other.rstrip('.')}."
        )
        hint = "agree a round limit, or that the loser surrenders when the same two cards meet again"
        record = endless_game(pack, card, partner, stat) if index < self._records else None
        return Finding("endless-withhold", "note", message, hint, (pack.ids[card], pack.ids[partner]), record)
