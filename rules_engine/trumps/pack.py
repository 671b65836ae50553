"""A deck's snapshot as the engine uses it. A card is an index in table order, which its copies share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from functools import cached_property
from typing import NotRequired, TypedDict

from rules_engine.core import Snapshot, damaged, expect

MOST_CARDS = 1_000_000  # in a pack that is to be dealt, copies included


class StatData(TypedDict):
    key: str
    label: str
    best: str  # "high" or "low"
    unit: str
    decimals: int
    derive: NotRequired[str]


class CardData(TypedDict):
    id: str
    name: str
    count: int
    values: list[str]  # exact numbers, by stat
    printed: list[str]


class GroupData(TypedDict):
    name: str
    members: list[str]


class TrumpsSnapshot(TypedDict):
    stats: list[StatData]
    cards: list[CardData]
    groups: list[GroupData]


@dataclass(frozen=True, slots=True)
class PackStat:
    key: str
    label: str
    low_wins: bool


@dataclass(frozen=True, slots=True)
class PackGroup:
    name: str
    members: tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Pack:
    stats: tuple[PackStat, ...]
    ids: tuple[str, ...]
    names: tuple[str, ...]
    counts: tuple[int, ...]
    printed: tuple[tuple[str, ...], ...]  # by card, then stat
    ranks: tuple[tuple[int, ...], ...]  # by stat, then card: how many cards of the pack it beats
    groups: tuple[PackGroup, ...]
    groups_of: tuple[frozenset[int], ...]  # by card

    @cached_property
    def size(self) -> int:
        return sum(self.counts)

    @cached_property
    def cards(self) -> tuple[int, ...]:
        """The unshuffled pack, with every copy."""
        return tuple(card for card, count in enumerate(self.counts) for _ in range(count))

    @cached_property
    def by_id(self) -> Mapping[str, int]:
        return {card_id: card for card, card_id in enumerate(self.ids)}

    @cached_property
    def profiles(self) -> tuple[tuple[int, ...], ...]:
        """The ranks by card, then stat."""
        return tuple(zip(*self.ranks, strict=True))

    @cached_property
    def best_stats(self) -> tuple[int, ...]:
        """For each card, the first stat in which it beats the most cards."""
        return tuple(profile.index(max(profile)) for profile in self.profiles)

    @cached_property
    def ties(self) -> tuple[Mapping[int, int], ...]:
        """By stat, then rank: how many cards of the pack have it."""
        return tuple(Counter(map(ranks.__getitem__, self.cards)) for ranks in self.ranks)

    def are_partners(self, one: int, other: int) -> bool:
        """T14, T15: one group holds both. Copies of a card are not partners."""
        return one != other and not self.groups_of[one].isdisjoint(self.groups_of[other])

    def partners(self, card: int) -> set[int]:
        return set[int]().union(*(self.groups[group].members for group in self.groups_of[card])) - {card}

    def shared_group(self, one: int, other: int) -> str | None:
        """The name of the first group that makes two cards partners."""
        shared = self.groups_of[one] & self.groups_of[other]
        return self.groups[min(shared)].name if shared and one != other else None

    def winning_stat(self, one: int, other: int) -> int | None:
        """The first stat in which one card beats the other."""
        return next((stat for stat, ranks in enumerate(self.ranks) if ranks[one] > ranks[other]), None)


def read_pack(snapshot: Snapshot) -> Pack:
    stats = tuple(_read_stat(stat) for stat in expect(snapshot, "stats", list))
    cards = expect(snapshot, "cards", list)
    ids = tuple(expect(card, "id", str) for card in cards)
    counts = tuple(expect(card, "count", int) for card in cards)
    by_id = {card_id: card for card, card_id in enumerate(ids)}
    if not stats or len({stat.key for stat in stats}) < len(stats):
        raise damaged("it needs at least one stat, each with a key of its own")
    if len(by_id) < len(ids) or any(card_id.split() != [card_id] for card_id in ids):
        raise damaged("each card needs an id of its own, with no space in it")
    if any(count < 1 for count in counts):
        raise damaged("a card's count is less than 1")
    values = [_texts(card, "values", len(stats)) for card in cards]
    groups = tuple(_read_group(group, by_id) for group in expect(snapshot, "groups", list))
    return Pack(
        stats=stats,
        ids=ids,
        names=tuple(expect(card, "name", str) for card in cards),
        counts=counts,
        printed=tuple(_texts(card, "printed", len(stats)) for card in cards),
        ranks=tuple(_rank([row[i] for row in values], counts, stat.low_wins) for i, stat in enumerate(stats)),
        groups=groups,
        groups_of=_groups_of(len(ids), groups),
    )


def _groups_of(cards: int, groups: Sequence[PackGroup]) -> tuple[frozenset[int], ...]:
    found: dict[int, list[int]] = {}
    for index, group in enumerate(groups):
        for card in group.members:
            found.setdefault(card, []).append(index)
    none: frozenset[int] = frozenset()
    return tuple(frozenset(found[card]) if card in found else none for card in range(cards))


def _rank(texts: Sequence[str], counts: Sequence[int], low_wins: bool) -> tuple[int, ...]:
    """T1, T3, T4: ranks order cards exactly as their printed values do, and the higher rank wins."""
    numbers = {text: _number(text) for text in dict.fromkeys(texts)}
    holders = dict.fromkeys(numbers.values(), 0)
    for text, count in zip(texts, counts, strict=True):
        holders[numbers[text]] += count
    beaten, rank_of = 0, {}
    for number in sorted(holders, reverse=low_wins):
        rank_of[number] = beaten
        beaten += holders[number]
    return tuple(rank_of[numbers[text]] for text in texts)


def _number(text: str) -> Decimal:
    try:
        if (number := Decimal(text)).is_finite():
            return number
    except InvalidOperation:
        pass
    raise damaged(f"the value {text[:40]!r} is no number")


def _read_stat(stat: Snapshot) -> PackStat:
    key, best = expect(stat, "key", str), expect(stat, "best", str)
    if not key or key != " ".join(key.split()):
        raise damaged(f"{key!r} cannot be a stat's key")
    if best not in ("high", "low"):
        raise damaged(f"stat {key!r} is best {best!r}, which is neither 'high' nor 'low'")
    return PackStat(key, expect(stat, "label", str), best == "low")


def _read_group(group: Snapshot, by_id: Mapping[str, int]) -> PackGroup:
    name, members = expect(group, "name", str), expect(group, "members", list)
    if not all(isinstance(member, str) and member in by_id for member in members):
        raise damaged(f"group {name!r} has a member that is no card")
    return PackGroup(name, tuple(dict.fromkeys(by_id[member] for member in members)))


def _texts(card: Snapshot, key: str, stats: int) -> tuple[str, ...]:
    texts = tuple(expect(card, key, list))
    if len(texts) != stats or set(map(type, texts)) != {str}:
        raise damaged(f"{key!r} of card {card['id']!r} must hold one string for each stat")
    return texts
