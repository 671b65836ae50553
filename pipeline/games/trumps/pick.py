"""Choosing the cards of a deck from a larger table.

Strength is measured within the pick, so one swap moves every card's figure, in jumps. That is neither linear, as
an integer program needs, nor a function on a box of numbers, as global optimisers need: they know nothing of sets, and
would work out each pick afresh. So this is annealing by swaps, which weighs many newcomers for one place at once.
Its work is bounded by counts, so that a seed gives the same deck on a slow machine as on a fast one.

The first seat attacks until it loses a round, so the surer the cards are of their best stats, the more it wins. Each
run leans harder against that, and games choose among the results.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from pipeline.deck.edit import with_cards
from pipeline.games.trumps.samples import LARGEST_PLAYED, affordable, pack_size
from pipeline.games.trumps.strength import Array, Field, Strengths, ideal_spread
from pipeline.study.common_sections import seat_shares
from pipeline.study.experiment import MAIN_BOT, Experiment

_RANDOM_PICKS = 500
_LEANS = (0, 0.1, 0.2, 0.3, 0.5, 0.8)  # one for each run
_CELLS = 60_000_000  # that one run may weigh: newcomers by stats by cards
_MOST_NEWCOMERS = 64
_SEATS = 0.3  # a point of the best seat's wins is worth this much of a point of spread


def pick_cards(experiment: Experiment, count: int, keep: Sequence[str]) -> tuple[list[str], list[str]]:
    ids = [card.id for card in experiment.deck.cards]
    kept = np.isin(ids, list(keep)) if keep else np.zeros(len(ids), bool)
    if count in (len(ids), kept.sum()):
        return (ids if count == len(ids) else list(keep)), ["There was only one way to pick these cards."]
    search = _PickSearch(Field.of(experiment.deck), kept, count, experiment.seed)
    starts = [search.best_random, *search.likely_picks()]
    found: list[Array] = []
    with experiment.progress("picking", len(_LEANS)) as advance:
        for lean in _LEANS:
            found.append(search.anneal(min([*starts, *found], key=partial(search.cost, lean=lean)), lean))
            advance(1)
    finalists = search.finalists(found)
    decks = [with_cards(experiment.deck, [ids[card] for card in pick]) for pick in finalists]
    best, remarks = 0, []
    if len(decks) > 1 and max(map(pack_size, decks)) <= LARGEST_PLAYED:
        leads = [_best_seat(experiment.on(deck), number) for number, deck in enumerate(decks, 1)]
        best = int(np.argmin([search.cost(pick) + _SEATS * lead for pick, lead in zip(finalists, leads, strict=True)]))
        remarks.append(
            f"Of {len(decks)} finalists, it best joins even strength with fair seats between {MAIN_BOT} bots."
        )
    if (size := pack_size(decks[best])) % experiment.players:
        remarks.append(
            f"{size:,} cards do not deal evenly to {experiment.players} players, which favours the early seats."
        )
    return [card.id for card in decks[best].cards], [*search.remarks(finalists[best]), *remarks]


def _best_seat(experiment: Experiment, number: int) -> float:
    """The most that a finalist's best seat is likely to win. Every finalist gets the same deals."""
    deals = experiment.play(f"seats of finalist {number}", affordable(experiment.games // 2, experiment.deck))
    return max(share.high for share in seat_shares(deals))


@dataclass(frozen=True)
class _Rival:
    """A random pick's figures."""

    faults: int
    spread: float
    is_playable: bool


class _PickSearch:
    """Anneals a pick, which is an array of rows of the table with the kept cards first."""

    def __init__(self, table: Field, kept: Array, count: int, seed: int) -> None:
        self._table, self._count = table, count
        self._kept, self._free = np.flatnonzero(kept), np.flatnonzero(~kept)
        self._rng = np.random.default_rng(seed % 2**64)
        self._profiles = np.unique(table.rungs, axis=1, return_inverse=True)[1].ravel()
        self._rivals: list[_Rival] = []
        self._bar, least = np.inf, np.inf
        for _ in range(_RANDOM_PICKS):
            pick = self._with_kept(self._rng.choice(self._free, count - len(self._kept), replace=False))
            now, twins = table.among(pick).now, self._twins(pick)
            is_playable = now.strength.mean() > 0.55 and twins <= count / 4
            self._rivals.append(_Rival(int(now.faults), float(now.spread), bool(is_playable)))
            if (cost := self._cost(now, twins)) < least:
                least, self.best_random = float(cost), pick
        self._bar = min((each.spread for each in self._rivals if each.is_playable), default=np.inf)

    def _with_kept(self, cards: Array) -> Array:
        return np.concatenate([self._kept, cards[: self._count - len(self._kept)]])

    def _twins(self, pick: Array) -> int:
        """How many cards repeat another in every stat."""
        return len(pick) - int(np.count_nonzero(np.bincount(self._profiles[pick])))

    def _cost(self, field: Strengths, twins: Array | int, lean: float = 0) -> Array:
        """Cards that tie are even, and no fun: so draws cost more than the spread that they save.

        Fewer draws must not be bought with a wider spread than luck would give, though.
        """
        behind = np.maximum(0, field.spread - 0.95 * self._bar)
        cost = 10 * field.faults + field.spread + 5 * behind + field.draws + twins / self._count
        return np.asarray(cost + lean * (field.strength.mean(axis=-1) + field.draws))

    def cost(self, pick: Array, lean: float = 0) -> float:
        return float(self._cost(self._table.among(pick).now, self._twins(pick), lean))

    def finalists(self, picks: Sequence[Array]) -> list[Array]:
        """The distinct picks, best first, less any that is behind both the best and a random pick."""
        ranked = sorted({np.sort(pick).tobytes(): pick for pick in picks}.values(), key=self.cost)
        spreads = [self._table.among(pick).now.spread for pick in ranked]
        return [
            pick for pick, spread in zip(ranked, spreads, strict=True) if spread < self._bar or spread <= spreads[0]
        ]

    def likely_picks(self) -> list[Array]:
        """Specialists, from each stat in turn; the strongest; and mixtures. Swaps alone build a large deck slowly."""
        now = self._table.now
        shares = (now.beaten / np.maximum(1, now.rivals))[:, self._free]
        stat, ranked = shares.argmax(axis=0), np.sort(shares, axis=0)
        is_repeat = np.ones(len(self._free), bool)
        is_repeat[np.unique(self._profiles[self._free], return_index=True)[1]] = False
        picks = []
        for weight in (1, 0.5, 0.2, 0):
            promise = ranked[-1] - weight * ranked[max(0, len(ranked) - 2)] - 2 * is_repeat
            order = np.lexsort((-promise, stat))
            turn = np.arange(len(order)) - np.searchsorted(stat[order], stat[order])
            picks.append(self._with_kept(self._free[order[np.lexsort((turn, is_repeat[order]))]]))
            picks.append(self._with_kept(self._free[np.argsort(-promise, kind="stable")]))
        return picks

    def anneal(self, start: Array, lean: float) -> Array:
        table, rng, pick = self._table, self._rng, start.copy()
        field, twins, left_out = table.among(pick), self._twins(pick), np.setdiff1d(self._free, pick)
        batch = max(1, min(_MOST_NEWCOMERS, len(left_out), _CELLS // (100 * field.rungs.size)))
        steps = max(10, min(_CELLS // ((batch + 2) * field.rungs.size), 40 * self._count, 2000))
        best, least = start, self.cost(start, lean)
        for step in range(steps):
            place, offered = self._place_to_try(field.now), rng.choice(len(left_out), batch, replace=False)
            cards = np.append(pick[place], left_out[offered])
            then, has_twin = field.weigh(place, table.rungs[:, cards].T, table.counts[cards])
            all_twins = twins - int(has_twin[0]) + has_twin
            costs = self._cost(then, all_twins, lean)
            heat = 0.1 / self._count**2 * (1 - step / steps) ** 2 + 1e-12
            if choice := int(np.argmin(costs - heat * rng.gumbel(size=len(costs)))):
                left_out[offered[choice - 1]], pick[place], twins = pick[place], cards[choice], all_twins[choice]
                field.put(place, table.rungs[:, cards[choice]], table.counts[cards[choice]])
                if costs[choice] < least:
                    best, least = pick.copy(), costs[choice]
        return best

    def _place_to_try(self, now: Strengths) -> int:
        """The place in the pick to swap next: half the time a faulty or weak card's, and else any."""
        first = len(self._kept)
        if self._rng.random() < 0.5:
            return int(self._rng.integers(first, self._count))
        need = 2 * now.is_faulty[first:] - now.strength[first:]
        return first + int(np.argmax(need + now.spread * self._rng.random(len(need))))

    def remarks(self, pick: Array) -> list[str]:
        now, spreads = self._table.among(pick).now, [each.spread for each in self._rivals]
        beaten = sum(now.spread < spread - 1e-12 for spread in spreads)
        level = sum(abs(now.spread - spread) <= 1e-12 for spread in spreads)
        outcome = "all" if beaten == len(spreads) else f"{beaten} and equals {level} of" if level else f"{beaten} of"
        lines = [
            f"This pick's spread of strength, {now.spread:.1%}, beats {outcome} {len(spreads)} random picks: "
            f"their best is {min(spreads):.1%}, and their median {np.median(spreads):.1%}. "
            f"The ideal without ties or copies is {ideal_spread(self._count, len(self._table.rungs)):.1%}."
        ]
        evener = [each for each in self._rivals if each.spread < now.spread - 1e-12]
        if evener and all(each.faults > now.faults or not each.is_playable for each in evener):
            lines.append("The more even random picks have cards that mostly tie, or that never win or never lose.")
        if now.draws > 0.08:
            lines.append(
                f"In its best stat a card ties with {now.draws:.0%} of its rivals. A draw keeps the attack, "
                "which favours the first seat: finer values in the table would help."
            )
        if now.faults:
            lines.append(
                f"No pick was found without cards that never win or never lose: this one has {now.is_faulty.sum():,}."
            )
        return lines
