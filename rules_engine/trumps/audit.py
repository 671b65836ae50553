"""Holds the engine to the rules on one deck: the cards first, then refereed games at tables of every kind."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from rules_engine import OpenDict
from rules_engine.core import Audit, Game, Rng, Table, Trial, run_trials
from rules_engine.trumps.card_checks import check_bmi, check_print, check_ranks
from rules_engine.trumps.pack import GroupData, TrumpsSnapshot, read_pack
from rules_engine.trumps.referee import RefereeDeck, TrumpsReferee
from rules_engine.words import and_list

_GAMES = 240
_MANY_STATS = 100  # beyond this each move costs more to judge, so there are fewer games
_LARGE_PACK = 60  # a larger one seldom reaches an endgame within the round limit, so cuts of it are played
_LARGEST_DEAL = 200_000  # up to here, a large pack is also played whole, once and briefly
_CUTS, _CUT_CARDS = 6, 20

_TABLES: tuple[tuple[int, OpenDict], ...] = (
    (2, {}),
    (3, {}),
    (2, {"steal_after_win": True}),
    (2, {"max_rounds": 3}),
    (2, {"max_rounds": 200}),
    (4, {"max_rounds": 200}),
    (2, {"partnerships": False, "max_rounds": 200}),
    (6, {"max_rounds": 200}),
)

Seated = tuple[Table, RefereeDeck, OpenDict]


def audit_deck(game: Game, snapshot: TrumpsSnapshot, games: int | None, seed: int) -> Audit:
    pack = read_pack(snapshot)
    partnered = {card_id: groups for card_id, groups in zip(pack.ids, pack.groups_of, strict=True) if groups}
    audit = Audit(
        {
            card_id: [f"Partners in {and_list([pack.groups[each].name for each in sorted(groups)])}"]
            for card_id, groups in partnered.items()
        }
    )
    check_ranks(audit, snapshot, pack)
    playable = pack.size > 1 and not audit.broken  # with wrong ranks, games would blame sound rules
    check_print(audit, snapshot)
    check_bmi(audit, snapshot)
    usual = max(len(_TABLES), _GAMES * _MANY_STATS // max(len(pack.stats), _MANY_STATS))
    sittings = _sittings(game, snapshot, pack.size, Rng(seed)) if playable else ()
    return run_trials(audit, (_trial(audit, each) for each in sittings), games, seed, usual_games=usual)


def _sittings(game: Game, snapshot: TrumpsSnapshot, size: int, rng: Rng) -> Iterator[Seated]:
    decks = [snapshot]
    if size > _LARGE_PACK:
        if size <= _LARGEST_DEAL:
            brief = {"max_rounds": 10}
            yield game.table(snapshot, 2, options=brief), RefereeDeck(snapshot), brief
        decks = [_cut(snapshot, rng) for _ in range(_CUTS)]
    yield from cycle(
        (game.table(deck, players, options=options), cards, options)
        for deck, cards in ((deck, RefereeDeck(deck)) for deck in decks)
        # The last table's round limit falls on the round in which the first piles can run out.
        for players, options in (*_TABLES, (6, {"max_rounds": len(cards.pack) // 6}))
        if players <= len(cards.pack)
    )


def _cut(snapshot: TrumpsSnapshot, rng: Rng) -> TrumpsSnapshot:
    """A few of a deck's cards, with partners and a tie among them if it has any."""
    cards, groups = snapshot["cards"], snapshot["groups"]
    chosen = {rng.choice(cards)["id"] for _ in range(_CUT_CARDS // 2)}
    near = groups
    for _ in range(3 if groups else 0):  # groups that overlap, for T15
        group = rng.choice(near)
        members = set(group["members"])
        near = [other for other in groups if other is not group and not members.isdisjoint(other["members"])] or groups
        chosen.update(group["members"][:2], sorted(members.intersection(rng.choice(near)["members"]))[:1])
    stat, start = rng.below(len(snapshot["stats"])), rng.below(len(cards))
    holders: dict[str, str] = {}
    for card in cards[start:] + cards[:start]:
        if (first := holders.setdefault(card["values"][stat], card["id"])) != card["id"]:
            chosen.update((first, card["id"]))
            break
    chosen.update(card["id"] for card in cards[:2])
    cut_groups: dict[frozenset[str], GroupData] = {}
    for group in groups:
        if len(kept := [member for member in group["members"] if member in chosen]) > 1:
            cut_groups[frozenset(kept)] = {**group, "members": kept}
    return {
        "stats": snapshot["stats"],
        "cards": [{**card, "count": min(card["count"], 3)} for card in cards if card["id"] in chosen],
        "groups": list(cut_groups.values()),
    }


def _trial(audit: Audit, sitting: Seated) -> Trial:
    table, cards, options = sitting
    referee = TrumpsReferee(audit, cards, table.players, options)

    def player(view: object, legal: Sequence[str], rng: Rng) -> str:
        """Random, with a taste for the moves that test the rarer rules."""
        if "steal" in legal and rng.below(2):
            return "steal"
        draw = referee.last_card_draw()
        return str(draw) if draw in legal and rng.below(3) else rng.choice(legal)

    return Trial(table, referee, [player] * table.players)
