"""The parts of the balance report that follow from the printed values alone, and so are exact."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import and_list, plural
from pipeline.games.trumps.strength import Array, Field, Strengths, even_spread, ideal_spread
from pipeline.study.estimate import Estimate
from pipeline.study.section import Bars, Block, Cell, Listing, Section, Verdict

_MOST_ROWS = 40
_MOST_NAMED, _MOST_IDS = 4, 1000  # in a verdict's text, and in its JSON
_MOST_CELLS = 1_500_000_000  # compared in the search for outclassed cards
_MANY_DRAWS = 0.15
_ALIKE = 0.9  # rank correlation
_FEWEST_TO_CORRELATE = 6  # fewer cards often fall into one order by chance


def card_sections(deck: LoadedDeck) -> Iterator[Section]:
    field, cards = Field.of(deck), _CardNames(deck)
    yield _strength(deck, cards, field.now)
    if len(deck.cards) > 1:
        yield _outclassed(deck, cards, field)
        yield _stats(deck, field)


class _CardNames:
    """Names for the report, by a card's place in the table."""

    def __init__(self, deck: LoadedDeck) -> None:
        self._cards, self._bearers = deck.cards, Counter(card.name for card in deck.cards)

    def name(self, place: int) -> str:
        card = self._cards[place]
        return card.name if self._bearers[card.name] == 1 else f"{card.name} ({card.id})"

    def listed(self, places: Sequence[int]) -> str:
        return and_list([self.name(place) for place in places], _MOST_NAMED)

    def ids(self, places: Sequence[int]) -> tuple[str, ...]:
        return tuple(self._cards[place].id for place in places[:_MOST_IDS])


def _percent(value: float) -> Estimate:
    return Estimate.exact(float(value))


def _count(value: int) -> Estimate:
    return Estimate.exact(int(value), is_share=False)


def _strength(deck: LoadedDeck, cards: _CardNames, now: Strengths) -> Section:
    order = np.argsort(-now.strength, kind="stable").tolist()
    best = now.beaten.argmax(axis=0)
    summary: list[list[Cell]] = [
        ["Mean strength", _percent(now.strength.mean())],
        ["Spread of strength", _percent(float(now.spread))],
        ["Ideal spread", _percent(ideal_spread(len(deck.cards), len(deck.stats)))],
        ["Ties in a card’s best stat", _percent(float(now.draws))],
        ["Cards that never win", _count(now.never_wins.sum())],
        ["Cards that never lose", _count(now.never_loses.sum())],
    ]
    how = (
        "Exact. A card’s strength is its chance, in its best stat, to beat another card of the pack; its own copies do "
        "not count. The spread is the standard deviation, and the ideal is the least that so many cards and stats can "
        "have without ties or copies."
    )
    blocks: list[Block] = [Listing("The whole deck", ["Measure", "value"], summary)]
    shown = order
    if len(order) > _MOST_ROWS:
        shown = order[:10] + order[10 - _MOST_ROWS :]
        how += f" Of the {len(order):,} cards, the 10 strongest and the {_MOST_ROWS - 10} weakest are listed."
        tenths = np.bincount(np.minimum(9, 10 * now.beaten.max(axis=0) // now.rivals), minlength=10) / len(order)
        bands = [(f"{10 * n}% and up" if n == 9 else f"{10 * n} to under {10 * n + 10}%", n) for n in range(9, -1, -1)]
        blocks.append(Bars("Share of the cards, by strength", [(label, _percent(tenths[n])) for label, n in bands]))
    blocks.append(Bars("Strength", [(cards.name(place), _percent(now.strength[place])) for place in shown]))
    rows: list[list[Cell]] = [
        [cards.name(place), stat.label, deck.cards[place].printed[stat.key]]
        for place in shown
        if not now.never_wins[place] and (stat := deck.stats[best[place]])
    ]
    if rows:
        blocks.append(Listing("Best stats", ["Card", "best stat", "its value"], rows))
    return Section("strength", "How strong is each card?", how, blocks, [*_strength_verdicts(deck, cards, now, order)])


def _strength_verdicts(deck: LoadedDeck, cards: _CardNames, now: Strengths, order: Sequence[int]) -> Iterator[Verdict]:
    if len(order) == 1:
        text = f"Every card is a copy of {cards.name(0)}, so every round is a draw."
        yield Verdict("problem", text, cards.ids([0]), "Add cards with other values.")
        return
    for flags, what, need in ((now.never_wins, "win", "strong"), (now.never_loses, "lose", "weak")):
        if places := np.flatnonzero(flags).tolist():
            text = f"{cards.listed(places)} can never {what} a round, in any stat."
            advice = f"Give {'it' if len(places) == 1 else 'each'} a {need} stat, or run tune with --free and a column."
            yield Verdict("problem", text, cards.ids(places), advice)
    weakest, spread = order[-1], _percent(float(now.spread))
    extent = (
        f"from {_percent(now.strength[weakest])} ({cards.name(weakest)}) to {_percent(now.strength[order[0]])}, "
        f"with a spread of {spread} where {_percent(ideal_spread(len(order), len(deck.stats)))} is ideal"
    )
    if now.spread > (even := even_spread(len(order), len(deck.stats))):
        text = f"Strength is uneven: a card’s chance to win in its best stat runs {extent}."
        advice = (
            "Run tune with --pick 30, to choose an even deck from the table."
            if len(order) > 100
            else f"Give {cards.name(weakest)} one strong stat. Or run tune: with --free and a column if the values "
            "may change, or with --pick if they are facts."
        )
        yield Verdict("problem" if now.spread > 1.4 * even else "note", text, cards.ids([weakest]), advice)
    elif not now.faults:
        yield Verdict("good", f"Every card can win and can lose, and strength is even: it runs {extent}.")
    if now.draws > _MANY_DRAWS:
        text = f"Draws are common: in its best stat, a card ties with {_percent(float(now.draws))} of its rivals."
        advice = "Use finer values, such as 1 to 100 in place of 1 to 5, so that fewer cards share the best one."
        yield Verdict("problem" if now.draws > 2 * _MANY_DRAWS else "note", text, advice=advice)


def find_betters(field: Field) -> tuple[Array, bool]:
    """For each card, one that beats it in every stat, or -1; and whether the search was finished.

    A card's betters all have a higher total, and a better's better serves as well. So only the best that is left need
    be held against the rest.
    """
    left = np.argsort(-field.now.beaten.sum(axis=0), kind="stable")
    rungs, betters, cells = np.ascontiguousarray(field.rungs[:, left]), np.full(len(left), -1), 0
    while len(left) > 1 and cells < _MOST_CELLS:
        cells += rungs.size
        best, is_beaten = left[0], (rungs[:, 1:] < rungs[:, :1]).all(axis=0)
        left, rungs = left[1:], rungs[:, 1:]
        if is_beaten.any():
            betters[left[is_beaten]] = best
            left, rungs, cells = left[~is_beaten], rungs.compress(~is_beaten, axis=1), cells + 10 * rungs.size
    return betters, len(left) <= 1


def _outclassed(deck: LoadedDeck, cards: _CardNames, field: Field) -> Section:
    betters, is_whole = find_betters(field)
    places = [place for place in np.argsort(field.now.strength, kind="stable").tolist() if betters[place] >= 0]
    how = "Exact. A card is outclassed if another beats it in every stat, so that no choice saves it when they meet."
    if not is_whole:
        how += " This table is too large to compare every pair, so there may be more."
    if len(places) > _MOST_ROWS:
        how += f" The {_MOST_ROWS} weakest are listed."
    rows: list[list[Cell]] = [[cards.name(place), cards.name(betters[place])] for place in places[:_MOST_ROWS]]
    if places:
        text = (
            f"{'' if is_whole else 'At least '}{len(places):,} of the {len(deck.cards):,} cards "
            f"{'loses' if len(places) == 1 else 'lose'} to some other card in every stat"
            f"{':' if len(places) == 1 else ', such as'} {rows[0][0]} to {rows[0][1]}."
        )
        verdicts = [Verdict("note", text, cards.ids(places))]
    else:
        verdicts = [Verdict("good", "No card loses to another in every stat.")] if is_whole else []
        how += " None was found."
    blocks = [Listing("Outclassed cards", ["Card", "loses in every stat to"], rows)] if rows else []
    return Section("outclassed", "Is any card outclassed?", how, blocks, verdicts)


def correlations(field: Field) -> dict[tuple[int, int], float]:
    """Spearman's, over the pack, for each pair of stats that vary. It is 1 where they favour the same cards."""
    middles = field.now.beaten + (field.now.tied + field.counts) / 2
    varied = np.flatnonzero(np.ptp(field.rungs, axis=1)).tolist()
    if len(varied) < 2:
        return {}
    joint = np.cov(middles[varied], fweights=field.counts)
    found = joint / np.sqrt(np.outer(joint.diagonal(), joint.diagonal()))
    return {(varied[a], varied[b]): float(found[a, b]) for a, b in combinations(range(len(varied)), 2)}


def _stats(deck: LoadedDeck, field: Field) -> Section:
    now, labels = field.now, [stat.label for stat in deck.stats]
    best_for = ((now.beaten == now.beaten.max(axis=0)) & ~now.never_wins).mean(axis=1)
    ties = (now.tied / now.rivals).mean(axis=1)
    rows: list[list[Cell]] = [
        [stat.label, f"{stat.best}er", _percent(best_for[n]), _percent(ties[n]), _count(field.rungs[n].max() + 1)]
        for n, stat in enumerate(deck.stats)
    ]
    blocks: list[Block] = [
        Listing("Stats", ["Stat", "winning value", "best stat of", "ties", "different values"], rows)
    ]
    pairs = sorted(correlations(field).items(), key=lambda pair: -pair[1])
    if pairs:
        closest: list[list[Cell]] = [[f"{labels[a]} and {labels[b]}", f"{value:z.2f}"] for (a, b), value in pairs[:10]]
        blocks.append(Listing("The most alike stats", ["Stats", "rank correlation"], closest))
    verdicts = []
    if idle := [label for label, share in zip(labels, best_for, strict=True) if not share]:
        verb, noun = ("is", "it is") if len(idle) == 1 else ("are", "each is")
        text = f"{and_list(idle)} {verb} never worth choosing: {noun} no card’s best stat."
        advice = f"Give a weak card the best {idle[0]} of the deck, or drop that stat."
        verdicts.append(Verdict("problem", text, advice=advice))
    alike = [pair for pair in pairs if pair[1] >= _ALIKE and len(deck.cards) >= _FEWEST_TO_CORRELATE]
    for (a, b), value in alike[:3]:
        order = "the same order" if value > 1 - 1e-12 else f"nearly the same order (rank correlation {value:.2f})"
        text = f"{labels[a]} and {labels[b]} put the cards in {order}, so one of them adds little."
        other = "low" if deck.stats[b].best == "high" else "high"
        advice = f'Drop one of them, or write best = "{other}" under [stats.{deck.stats[b].key}] in deck.toml.'
        verdicts.append(Verdict("problem", text, advice=advice))
    if len(alike) > 3:
        verdicts.append(Verdict("note", f"The same goes for {plural(len(alike) - 3, 'more pair')} of stats."))
    if len(labels) == 1:
        text = "With one stat there is nothing to choose: the deal decides the game."
        verdicts.append(Verdict("problem", text, advice="Add columns of numbers in which other cards do best."))
    elif not verdicts:
        distinct = ", and no two rank the cards alike" if pairs and pairs[0][1] < _ALIKE else ""
        verdicts.append(Verdict("good", f"Every stat is the best of some card{distinct}."))
    how = (
        "Exact. A card with two equally good stats counts for both. A rank correlation is 1 where two stats favour the "
        "same cards in the same order, and -1 where they favour opposite cards."
    )
    return Section("stats", "Is every stat worth having?", how, blocks, verdicts)
