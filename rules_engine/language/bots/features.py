"""The numbers that bots judge by: those of a position, and those of each option in it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import fsum, sqrt
from operator import mul
from typing import NamedTuple

from rules_engine.language.bots.cards import OptionFacts, Traits
from rules_engine.language.bots.probes import CARD_FORMS, Probe, Probes, as_number
from rules_engine.language.machine import Machine
from rules_engine.language.outline import PILE
from rules_engine.language.values import NUMBERS, CardCopy, Player, Value

Samples = Sequence[tuple[Machine, int]]  # positions, each with the seat that is to pick
_SPREAD = 0.4  # of each number of a position: there are many, and they often move together
_CLIP = 3 * _SPREAD
_MOST_READINGS, _MOST_RELATIONS = 28, 36
_ALIKE = 0.85  # the correlation at which one reading repeats another


class Reading(NamedTuple):
    """One number of a position, such as the sum of the ranks in my hand."""

    probe: Probe
    measure: str
    mean: float
    scale: float


class Relation(NamedTuple):
    """One number of an option, such as how many cards of the trick are higher and of its suit."""

    probe: Probe
    kin: int  # an index into OptionFacts.kin
    half: float  # the count that has half the effect of a great many
    mean: float
    scale: float


def mean_and_spread(values: Sequence[float]) -> tuple[float, float]:
    mean = fsum(values) / len(values)
    return mean, sqrt(fsum([(value - mean) ** 2 for value in values]) / len(values))


class Features:
    """Some readings and relations, ready to be worked out."""

    def __init__(self, probes: Probes, readings: Iterable[Reading], relations: Iterable[Relation] = ()) -> None:
        self.readings, self.relations = list(readings), list(relations)
        used = list(dict.fromkeys([each.probe for each in self.readings] + [each.probe for each in self.relations]))
        self._readers = [probes.reader(probe) for probe in used]
        self._readings = [(used.index(p), probes.measure(name), mean, scale) for p, name, mean, scale in self.readings]
        cards = len(probes.facts.cards)
        self._relations = [(used.index(r.probe), r.kin, _curve(r.half, r.mean, r.scale, cards)) for r in self.relations]
        self.work = len(used) * (0.7 + cards / 150) + len(self.readings) / 2

    def of(self, m: Machine, seat: int, options: Sequence[OptionFacts] = ()) -> tuple[list[float], list[list[float]]]:
        """The position's numbers, after a 1; and each option's."""
        seen = [read(m, seat) for read in self._readers]
        position = [1.0] + [
            _CLIP if (x := (measure(seen[at]) - mean) * scale) > _CLIP else x if x > -_CLIP else -_CLIP
            for at, measure, mean, scale in self._readings
        ]
        if not self._relations:
            return position, []
        zones = [(seen[at], kin, curve) for at, kin, curve in self._relations]
        return position, [[curve[(zone & own[kin]).bit_count()] for zone, kin, curve in zones] for _, own, _ in options]


@lru_cache(maxsize=256)
def _curve(half: float, mean: float, scale: float, cards: int) -> list[float]:
    return [max(-2.0, min(2.0, (count / (count + half) - mean) * scale)) for count in range(cards + 1)]


def find_readings(probes: Probes, candidates: Iterable[Probe], samples: Samples, is_long: bool) -> list[Reading]:
    """Those that vary among the samples, less any that only repeats another, or in a long game all but does.

    A lesson is learnt once for each copy, and a long game has many clocks: its turn, its round, the size of its deck.
    """
    found: dict[tuple[float, ...], tuple[Reading, list[float]]] = {}  # with its values, as standard scores
    for probe in candidates:
        read = probes.reader(probe)
        seen = [read(m, seat) for m, seat in samples]
        for name in probes.measures(probe, seen) if len(set(seen)) > 1 else ():
            values = list(map(probes.measure(name), seen))
            mean, spread = mean_and_spread(values)
            if spread > 1e-9:
                scores = [(value - mean) / spread for value in values]
                shape = tuple([round(abs(score), 4) for score in scores])
                shape += tuple([(value > mean) == (values[0] > mean) for value in values])
                found.setdefault(shape, (Reading(probe, name, mean, _SPREAD / spread), scores))
    kept: dict[Reading, list[float]] = {}
    for each, scores in sorted(found.values(), key=lambda f: f[0].probe[0] in CARD_FORMS and not _is_near(f[0].probe)):
        likeness = (abs(fsum(map(mul, scores, other))) / len(scores) for other in kept.values())
        if len(kept) < _MOST_READINGS and not (is_long and max(likeness, default=0) >= _ALIKE):
            kept[each] = scores
    return list(kept)


def _is_near(probe: Probe) -> bool:
    """Whether it looks at the seat's own cards or at shared ones, which matter more often than a rival's."""
    return probe[1] in ("shared", "owned", "unseen") or (probe[1] == "player" and probe[3] == 0)


def find_relations(probes: Probes, candidates: Iterable[Probe], samples: Samples) -> list[Relation]:
    """Those that tell some pick's options apart, less any that only repeats another."""
    offered = [describe_options(probes, m, seat)[:16] for m, seat in samples]
    found: dict[tuple[int, ...], Relation] = {}
    for probe in (probe for probe in candidates if probe[0] in CARD_FORMS):
        read = probes.reader(probe)
        zones = [read(m, seat) for m, seat in samples]
        for kin in range(probes.facts.relations) if len(set(zones)) > 1 else ():
            picks = [[(z & o.kin[kin]).bit_count() for o in options] for z, options in zip(zones, offered, strict=True)]
            if sum(min(pick) < max(pick) for pick in picks) > 1:
                counts = tuple([count for pick in picks for count in pick])
                half = max(0.25, sum(counts) / len(counts))
                mean, spread = mean_and_spread([count / (count + half) for count in counts])
                found.setdefault(counts, Relation(probe, kin, half, mean, 0.6 / spread))
    return sorted(found.values(), key=lambda each: not _is_near(each.probe))[:_MOST_RELATIONS]


def describe_options(probes: Probes, m: Machine, seat: int) -> list[OptionFacts]:
    """For each move of the waiting pick. To be offered a card is to be shown it, so nothing here is hidden."""
    facts, options = probes.facts, m.menu.values()
    piles = {m.where[option.index] for option in options if type(option) is CardCopy}
    is_placed = len(piles) > 1 or m.setting.outline.card
    return [
        (_placed(probes, m, seat, option) if is_placed else facts.of(option.index))
        if type(option) is CardCopy
        else _other(probes, m, seat, move, option)
        for move, option in m.menu.items()
    ]


def _squashed(value: float) -> float:
    return 2 * value / (abs(value) + 2)


def _placed(probes: Probes, m: Machine, seat: int, card: CardCopy) -> OptionFacts:
    """A card, with the pile that it lies in and its variables."""
    traits, kin, gates = probes.facts.of(card.index)
    pile = m.setting.slots[m.where[card.index]]
    marks = zip(m.setting.outline.card, m.slots[m.setting.card_slots(card)], strict=True)
    more = [(f"card.{name}", _squashed(as_number(value))) for name, value in marks if value]
    whose = "" if pile.seat is None else (pile.seat - seat) % len(m.players)
    return OptionFacts([*traits, (f"in {pile.name} {whose}", 1.0), *more], kin, gates)


def _other(probes: Probes, m: Machine, seat: int, move: str, option: Value) -> OptionFacts:
    """A word, a number or a player."""
    facts = probes.facts
    named = facts.named.get(option, 0)
    traits: Traits = [(move, 1.0)]
    if isinstance(option, Player):
        traits = [(f"seat +{(option.seat - seat) % len(m.players)}", 1.0), (f"{move} for {seat}", 0.5)]
        for name, declared in m.setting.outline.player.items():
            values = [m.slots[m.setting.slot(name, player)] for player in m.players]
            mean, spread = mean_and_spread(list(map(as_number, values)))
            if spread:
                traits.append((f"player.{name}", (as_number(values[option.seat]) - mean) / spread))
            if declared.kind == PILE:
                named |= facts.mask([card for card in values[option.seat] if m.known[card.index] >> seat & 1])
    elif isinstance(option, NUMBERS) and m.pick:
        first, last = as_number(m.pick.options[0]), as_number(m.pick.options[-1])
        place = max(-2.0, min(2.0, (2 * float(option) - first - last) / (abs(last - first) or 1)))
        traits = [(move, 1.0), ("number", 1.5 * place), ("number²", 1.5 * place * place)]
    elif named and option in ((card := facts.cards[named.bit_length() - 1]).id, card.name):
        return facts.of(card.index)
    return OptionFacts(traits, [named] + [0] * (facts.relations - 1), [("word", 1.0)] if named else [])
