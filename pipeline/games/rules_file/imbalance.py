"""How far a rules file's deck is from balance, as the one figure that `tune` lowers."""

from collections.abc import Callable, Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple, Self

from pipeline.deck.model import LoadedDeck
from pipeline.games.rules_file.card_effects import BATCHES, CardEffects
from pipeline.study.common_sections import seat_shares, share_of, was_won
from pipeline.study.estimate import Estimate
from pipeline.study.experiment import Deal, Experiment, is_cooperative
from pipeline.study.section import Score

_AIM = 0.5  # of co-operative games won
_OFF = 0.1  # this far from the aim, other columns are worth a trial; so too for an imbalance
_STUDENT_T = 2.093  # for BATCHES
_SCORING_SAMPLES = 4  # times the games of one trial


class Gap(NamedTuple):
    """A squared distance from balance: in all the games, and without each batch of them in turn, for a jackknife."""

    whole: float
    parts: Sequence[float]
    games: int

    @classmethod
    def of(cls, square: Callable[[int | None], float], games: int) -> Self:
        return cls(square(None), [square(batch) for batch in range(min(BATCHES, games))], games)

    def root(self) -> Estimate:
        reach = _STUDENT_T * _standard_error(self.parts)
        value, low, high = (sqrt(max(0, each)) for each in (self.whole, self.whole - reach, self.whole + reach))
        return Estimate(value, low, high, self.games)

    def gain_on(self, other: "Gap") -> float:
        """How much smaller this is than a gap that was measured on the same deals, in standard errors."""
        differences = [theirs - ours for theirs, ours in zip(other.parts, self.parts, strict=True)]
        return (other.whole - self.whole) / max(_standard_error(differences), 1e-9)


def _standard_error(parts: Sequence[float]) -> float:
    mean = fmean(parts)
    return sqrt((len(parts) - 1) * fmean((part - mean) ** 2 for part in parts))


def scores(experiment: Experiment, by_copies: bool) -> list[Score]:
    if is_cooperative(experiment.main):
        return [Score("Games won", share_of(experiment.main, was_won), _AIM, _OFF)]
    effects = CardEffects(experiment, "cards’ effects", _SCORING_SAMPLES * experiment.games)
    found = [Score("Imbalance of cards and seats", whole_gap(effects, experiment.deck, by_copies).root(), slack=_OFF)]
    if figures := [each.figure for each in effects.main.values()]:
        found.append(Score("Effect of the strongest card", max(figures, key=lambda figure: figure.value)))
    best = max(seat_shares(experiment.main), key=lambda figure: figure.value)
    return [*found, Score("Wins of the best seat", best, experiment.even_share)]


def difficulty_gap(deals: Sequence[Deal]) -> Gap:
    """How far a co-operative game is from being won half the time."""
    won = [was_won(game) for deal in deals for game in deal]

    def square(without: int | None) -> float:
        return (fmean([each for number, each in enumerate(won) if number % BATCHES != without] or won) - _AIM) ** 2

    return Gap.of(square, len(won))


def seat_gap(effects: CardEffects) -> Gap:
    """The mean square of each seat's distance from an even share of wins, less what noise adds to it.

    A game that settles nothing counts against every seat, or else a deck in which all tie would be perfect.
    """
    players = effects.games[0].players

    def square(without: int | None) -> float:
        games = [game for number, game in enumerate(effects.games) if number % BATCHES != without] or effects.games
        settled = [game for game in games if 0 < len(game.winners) < players]
        shares = [sum(seat in game.winners for game in settled) / max(1, len(settled)) for seat in range(players)]
        fair = fmean(shares)
        seats = fmean((share - fair) ** 2 - share * (1 - share) / max(1, len(settled)) for share in shares)
        return seats + ((1 - len(settled) / len(games)) / players) ** 2

    return Gap.of(square, len(effects.games))


def whole_gap(effects: CardEffects, deck: LoadedDeck, by_copies: bool) -> Gap:
    """The seats' gap and the cards', less what noise adds to each card's squared effect.

    The cards' is the root mean square of those squares, which the largest rule. Their mean would not do: where cards
    decide the game, weakening one makes the others matter more. But fewer copies leave a card as strong as it was, so
    `by_copies` takes the mean over all copies instead.
    """
    copies, seats = {card.id: card.count for card in deck.all_cards}, seat_gap(effects)
    if not effects.main:
        return seats

    def square(without: int | None) -> float:
        figures = (effects.sums[kind, card].effect(seats.games, without) for card, (kind, _) in effects.main.items())
        squares = [value**2 - error**2 for value, error in figures]
        if by_copies:
            cards = fmean(squares, [copies[card] for card in effects.main])
        else:
            cards = sqrt(max(0, fmean(each * abs(each) for each in squares)))
        return cards + (seats.whole if without is None else seats.parts[without])

    return Gap.of(square, seats.games)
