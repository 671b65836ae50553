"""Each card's effect on winning, from games in which chance decided who got it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import copysign, sqrt
from typing import NamedTuple

from pipeline.diagnostics import and_list
from pipeline.study.common_sections import listing_of
from pipeline.study.estimate import Estimate, Z
from pipeline.study.experiment import MAIN_BOT, Experiment, Planned
from pipeline.study.section import Cell, Section, Verdict
from rules_engine.language import RulesTable
from rules_engine.language.trials import KINDS, ONE_RANDOM_PICK_IN, TrialGame, TrialKey, play_trials

BATCHES = 20  # of games, for the jackknife
_LEAST_TIMES = 30  # that a card must come up, to be given a figure
_LARGE, _SMALL, _NEGLIGIBLE = 0.15, 0.05, 0.02  # effects
_SELDOM, _ALWAYS = 0.02, 0.95  # shares of the times that a card is offered
_MOST_NAMED, _MOST_ROWS = 3, 300


@dataclass
class _Sums:
    """Of the regression of a seat's wins on its luck with one card, by batch. The seats of one game go together."""

    gain: list[float] = field(default_factory=lambda: [0.0] * BATCHES)
    squares: list[float] = field(default_factory=lambda: [0.0] * BATCHES)
    weight: list[float] = field(default_factory=lambda: [0.0] * BATCHES)

    def effect(self, games: int, without: int | None = None) -> tuple[float, float]:
        """The slope and its standard error, if need be without one batch."""
        gain, squares, weight = (
            sum(each) - (0 if without is None else each[without]) for each in (self.gain, self.squares, self.weight)
        )
        return (gain / weight, sqrt(max(0, squares - gain**2 / games)) / weight) if weight > 1e-9 else (0, 0)


class CardEffect(NamedTuple):
    kind: str  # how the card came up: one of KINDS
    figure: Estimate


class CardEffects:
    """Plays a sample of games. `main` has each card's effect by the way in which players most often come to own it.

    Where that way has no figure, or nobody gains the card, the first of KINDS that has one stands in.
    """

    def __init__(self, experiment: Experiment, stage: str, games: int) -> None:
        setup = experiment.setup()
        self.games = played = experiment.run(stage, _play, [(setup, number) for number in range(games)])
        usual = [sum(seat in game.winners for game in played) / games for seat in range(setup.players)]
        self.sums: dict[TrialKey, _Sums] = {}
        times, gained = Counter[TrialKey](), Counter[TrialKey]()
        for number, game in enumerate(played):
            times.update(game.times)
            gained.update(game.gained)
            surprises, batch = [(seat in game.winners) - mean for seat, mean in enumerate(usual)], number % BATCHES
            for trial, luck in game.luck.items():
                sums = self.sums.get(trial) or self.sums.setdefault(trial, _Sums())
                sums.gain[batch] += (gain := sum(map(float.__mul__, luck, surprises)))
                sums.squares[batch] += gain * gain
                sums.weight[batch] += sum(map(float.__mul__, luck, luck))
        self.figures: dict[TrialKey, Estimate] = {}
        self.main: dict[str, CardEffect] = {}
        for kind, card in sorted(self.sums, key=lambda trial: (-gained[trial], KINDS.index(trial[0]))):
            value, error = self.sums[kind, card].effect(games)
            if times[kind, card] >= _LEAST_TIMES and sum(self.sums[kind, card].weight) >= _LEAST_TIMES / 3 and error:
                self.figures[kind, card] = figure = Estimate(value, value - Z * error, value + Z * error, games)
                self.main.setdefault(card, CardEffect(kind, figure))

    def standing_out(self) -> list[tuple[str, CardEffect]]:
        """The cards whose effect is beyond noise and worth a word, the largest first."""
        found = [
            (card, effect)
            for card, effect in self.main.items()
            if abs(value := effect.figure.value) >= _SMALL
            and effect.figure.stands_apart(copysign(_NEGLIGIBLE, value), len(self.main))
        ]
        return sorted(found, key=lambda each: -abs(each[1].figure.value))


def _play(games: Planned, seed: int) -> list[TrialGame]:
    played = []
    for setup, number in games:
        table, bots = setup.rebuild()
        assert isinstance(table, RulesTable)
        played.append(play_trials(table, bots, seed, number))
    return played


def card_section(experiment: Experiment) -> Section:
    effects = CardEffects(experiment, "cards’ effects", experiment.games)
    cards = [card for card in experiment.deck.all_cards if card.count]
    shared = Counter(card.name for card in cards)
    names = {card.id: card.name if shared[card.name] == 1 else f"{card.name} ({card.id})" for card in cards}
    offered, picked = Counter[str](), Counter[str]()
    for game in effects.games:
        offered.update(game.offered)
        picked.update(game.picked)
    rates = {card: picked[card] / times for card, times in offered.items() if times >= 3 * _LEAST_TIMES}
    by_size = sorted(names, key=lambda card: -abs(effects.main[card].figure.value) if card in effects.main else 1)
    kinds = [kind for kind in KINDS if any(kind == each for each, _ in effects.figures)]
    rows: list[dict[str, Cell]] = [
        {"Card": names[card]}
        | {f"when {kind}": effects.figures.get((kind, card), "–") for kind in kinds}
        | ({"picked when offered": f"{rates[card]:.0%}" if card in rates else "–"} if rates else {})
        for card in sorted(
            by_size[:_MOST_ROWS], key=lambda c: -effects.main[c].figure.value if c in effects.main else 9
        )
    ]
    verdicts = _effect_verdicts(effects, names)
    for lead, found in (
        ("Almost never picked", [card for card in names if rates.get(card, 1) < _SELDOM]),
        ("Almost always picked", [card for card in names if rates.get(card, 0) > _ALWAYS]),
    ):
        if found:
            text = f"{lead} by {MAIN_BOT} bots that have a choice: {and_list([names[card] for card in found], 6)}."
            verdicts.append(Verdict("note", text, tuple(found)))
    how = (
        f"{len(effects.games):,} games of {MAIN_BOT} bots, with one pick of a card in {ONE_RANDOM_PICK_IN} made at "
        "random. A figure is what one copy adds to its player’s chance of winning, in place of whatever else chance "
        "might have given: drawn from a shuffled pile, taken from a pile that is not the player’s, played (or passed, "
        "or discarded) from their own cards, or turned up for all after their move. A dash means too few cases."
    ) + (f" The {_MOST_ROWS} largest effects are listed." if len(names) > _MOST_ROWS else "")
    return Section("cards", "Which cards win games?", how, [listing_of("Effect on winning", rows)], verdicts)


def _effect_verdicts(effects: CardEffects, names: dict[str, str]) -> list[Verdict]:
    def listed(found: Sequence[tuple[str, CardEffect]]) -> str:
        each = [f"{names[card]} {'+' * (it.figure.value > 0)}{it.figure} when {it.kind}" for card, it in found]
        return and_list(each, _MOST_NAMED)

    verdicts, out = [], effects.standing_out()
    for sign, word in ((1, "Strong"), (-1, "Weak")):
        if found := [each for each in out if sign * each[1].figure.value > 0]:
            text = f"{word} cards, by the change in a {MAIN_BOT} bot’s chance of winning: {listed(found)}."
            is_large = abs(found[0][1].figure.value) >= _LARGE
            advice = (
                f"{'Weaken' if sign > 0 else 'Strengthen'} {names[found[0][0]]} first, or print fewer copies of it, "
                "and compare with --against. Or run tune with --free and a column of numbers."
            )
            cards = tuple(card for card, _ in found)
            verdicts.append(Verdict("problem" if is_large else "note", text, cards, advice))
    if verdicts:
        return verdicts
    if not effects.main:
        return [Verdict("note", "No card’s effect was measured: too few came up by chance, or they decided no game.")]
    most = max(max(-each.figure.low, each.figure.high) for each in effects.main.values())
    unmeasured = len(names) - len(effects.main)
    rest = f" {unmeasured:,} of the {len(names):,} cards came up too seldom to tell." if unmeasured else ""
    if most < 2 * _SMALL:
        text = f"The cards are even under {MAIN_BOT} bots: none changes the chance of winning by over {most:.0%}."
        return [Verdict("note" if unmeasured else "good", text + rest)]
    text = f"No card is clearly strong or weak under {MAIN_BOT} bots, but an effect of {most:.0%} could hide in noise."
    return [Verdict("note", f"{text}{rest} More --games would tell.")]
