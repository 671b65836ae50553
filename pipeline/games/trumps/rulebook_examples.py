"""The rulebook's worked examples. Each stacks a few of the deck's cards, and the engine plays them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import chain, combinations, islice

from pipeline.deck.model import DeckCard, LoadedDeck, Stat
from pipeline.games.trumps.data import DATA
from pipeline.languages import CATALOGS
from pipeline.rulebook.examples import Example, Stage
from rules_engine.core import OVER, Event
from rules_engine.core.messages import ENGLISH, Argument, Language
from rules_engine.trumps.game import GAME
from rules_engine.trumps.terms import STEAL, WITHHOLD

_MOST_TRIED = 60  # cards or pairs, where any would do
_WORDS = CATALOGS["trumps_example"]
_PLAYERS = {key: _WORDS(key) for key in ("ana", "ben")}
_SENTENCES = {
    "win": ("win", "lower_wins", "takes_both"),
    "win_centre": ("win_centre", "lower_wins", "takes_all"),
    "ask": ("ask", "lower_wins"),
    **{kind: (kind,) for kind in ("draw", "withhold", "steal", "failed_steal")},
}  # by the kind of event that they tell

CardPair = tuple[DeckCard, DeckCard]


def worked_examples(deck: LoadedDeck, language: Language = ENGLISH) -> dict[str, Example | None]:
    """None for each that this deck cannot give."""
    picker = _CardPicker(deck, language)
    return {
        "win": picker.win(),
        "draw": picker.draw(),
        "withhold": picker.withhold(),
        "steal": picker.steal(),
        "failed_steal": picker.failed_steal(),
    }


class _CardPicker:
    """Picks the cards for each example, and tries not to show one twice."""

    def __init__(self, deck: LoadedDeck, language: Language) -> None:
        self._deck, self._language = deck, language
        self._shown: set[str] = set()
        # A stat in which the lower value wins is the one most worth an example.
        self._stats = sorted(deck.stats, key=lambda stat: stat.best != "low")

    def win(self) -> Example | None:
        pair = self._best(self._any_pairs(), self._differ)
        return pair and self._play(self._stronger_first(pair), [self._winning_move(pair)])

    def draw(self) -> Example | None:
        if (tie := next(self._ties(), None)) is None:
            return None
        tied, stat = tie
        self._shown |= {card.id for card in tied}

        def can_follow(pair: CardPair) -> bool:
            return self._differ(pair) and all(card.count > tied.count(card) for card in pair)

        if pair := self._best(self._any_pairs(), can_follow):
            return self._play((*tied, *self._stronger_first(pair)), [f"choose {stat.key}", self._winning_move(pair)])
        return self._play(tied, [f"choose {stat.key}"])

    def withhold(self) -> Example | None:
        pair = self._best(filter(self._differ, self._partners()))
        return pair and self._play(self._stronger_first(pair), [self._winning_move(pair), WITHHOLD], True)

    def steal(self) -> Example | None:
        pair = self._best(self._partners())
        return pair and self._play(pair, [STEAL], True)

    def failed_steal(self) -> Example | None:
        deck = self._deck
        hopefuls = [deck.by_id[each] for each in islice(deck.groups_of, _MOST_TRIED)]
        hopefuls.sort(key=lambda card: card.id in self._shown)
        for card in hopefuls:
            known = {card.id, *deck.partners(card.id)}
            if pair := self._best((card, other) for other in deck.cards if other.id not in known):
                return self._play(pair, [STEAL], True)
        return None

    def _any_pairs(self) -> Iterator[CardPair]:
        cards = self._deck.cards
        # If the first cards are all alike, one further on may still differ from them.
        odd = (card for card in cards if card.stats != cards[0].stats)
        return combinations([*cards[:_MOST_TRIED], *islice(odd, 2)], 2)

    def _partners(self) -> Iterator[CardPair]:
        by_id = self._deck.by_id
        for group in self._deck.groups:
            yield from ((by_id[group.members[0]], by_id[other]) for other in group.members[1:])

    def _ties(self) -> Iterator[tuple[CardPair, Stat]]:
        for stat in self._deck.stats:
            first: dict[Decimal, DeckCard] = {}
            for card in self._deck.cards:
                if (other := first.setdefault(card.stats[stat.key], card)) is not card:
                    yield (other, card), stat
        yield from (((card, card), self._deck.stats[0]) for card in self._deck.cards if card.count > 1)

    def _best(self, pairs: Iterable[CardPair], will_do: Callable[[CardPair], bool] = bool) -> CardPair | None:
        """Cards not yet shown come first, and then those that are not partners, which keep an example plain."""

        def staleness(pair: CardPair) -> tuple[int, bool]:
            groups = [{group.row for group in self._deck.groups_of.get(card.id, ())} for card in pair]
            return sum(card.id in self._shown for card in pair), not groups[0].isdisjoint(groups[1])

        return min(islice(filter(will_do, pairs), 5 * _MOST_TRIED), key=staleness, default=None)

    def _differ(self, pair: CardPair) -> bool:
        return pair[0].stats != pair[1].stats

    def _deciding_stat(self, pair: CardPair) -> Stat:
        return next(stat for stat in self._stats if pair[0].stats[stat.key] != pair[1].stats[stat.key])

    def _winning_move(self, pair: CardPair) -> str:
        return f"choose {self._deciding_stat(pair).key}"

    def _stronger_first(self, pair: CardPair) -> CardPair:
        stat = self._deciding_stat(pair)
        is_higher = pair[0].stats[stat.key] > pair[1].stats[stat.key]
        return pair if is_higher == (stat.best == "high") else (pair[1], pair[0])

    def _play(self, tops: Sequence[DeckCard], moves: Sequence[str], partnerships: bool = False) -> Example:
        self._shown |= {card.id for card in tops}
        self._stats.append(self._stats.pop(0))  # so that the next example names another
        pack = [card.id for card in chain(tops, self._spare_cards(tops))]
        table = GAME.table(DATA.snapshot(self._cut_down(Counter(pack))), 2, options={"partnerships": partnerships})
        stage = Stage(table, state := table.start(events=True))
        stage.play(f"shuffle {' '.join(pack)}")
        stage.start_here()
        stage.play(*moves)
        turns = ("card",) if len(tops) == 2 else ("first_card", "next_card")
        captions = [self._language.say(_WORDS(turn, player=player)) for turn in turns for player in _PLAYERS.values()]
        steps = self._told(stage.passage().events, None if state.to_move == OVER else state.to_move)
        return Example([card.id for card in tops], steps, captions)

    def _told(self, events: Sequence[Event], next_attacker: int | None) -> list[str]:
        """A paragraph for each thing that the engine says happened. Ana, in seat 0, attacks and never loses."""
        said: dict[str, Argument] = dict(_PLAYERS)
        told: list[str] = []
        is_low = False
        for event in events:
            if event.kind in ("choose", "steal", "failed_steal"):
                said |= zip(("mine", "theirs"), (self._deck.by_id[each].name for each in event.cards), strict=True)
            if event.kind == "choose":
                stat = next(each for each in self._deck.stats if each.key == event.facts["stat"])
                values = (str(each).replace(" ", "\N{NO-BREAK SPACE}") for each in event.items("printed"))
                said |= {"stat": stat.label, **dict(zip(("my_value", "their_value"), values, strict=True))}
                is_low = stat.best == "low"
            if "group" in event.facts:
                said["group"] = str(event.facts["group"])
            kind = "win_centre" if event.kind == "win" and event.facts.get("centre") else event.kind
            if keys := [key for key in _SENTENCES.get(kind, ()) if is_low or key != "lower_wins"]:
                told.append(" ".join(self._language.say(_WORDS(key, **said)) for key in keys))
        if next_attacker is not None:
            is_banned = events[-1].kind == "failed_steal"
            key = "must_name" if is_banned else "attack_passes" if next_attacker else "attacks_again"
            told.append(self._language.say(_WORDS(key, **said)))
        return told

    def _spare_cards(self, tops: Sequence[DeckCard]) -> Iterator[DeckCard]:
        """One more for each pile, so that an example ends the game only if the real pack would."""
        return islice((card for card in self._deck.cards for _ in range(card.count - tops.count(card))), 2)

    def _cut_down(self, counts: Counter[str]) -> LoadedDeck:
        deck = self._deck
        groups = [
            replace(group, members=tuple(each for each in group.members if each in counts)) for group in deck.groups
        ]
        return replace(
            deck,
            cards=tuple(replace(deck.by_id[each], count=count) for each, count in counts.items()),
            groups=tuple(group for group in groups if group.members[1:]),
        )
