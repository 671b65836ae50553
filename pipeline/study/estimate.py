"""A measured figure with its 95% interval."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import hypot, sqrt
from statistics import NormalDist, fmean, variance

Z = 1.959964


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float
    high: float
    games: int = 0  # 0 for a figure that was worked out exactly
    is_share: bool = True

    @classmethod
    def exact(cls, value: float, is_share: bool = True) -> "Estimate":
        return cls(value, value, value, 0, is_share)

    def number(self, value: float) -> str:
        if self.is_share:
            return f"{100 * value:z.{0 if self.high - self.low > 0.06 or value in (0, 1) else 1}f}%"
        return f"{value:,.{0 if abs(self.value) >= 100 or (not self.games and value == int(value)) else 1}f}"

    @property
    def figure(self) -> str:
        return self.number(self.value)

    @property
    def interval(self) -> str:
        return f"{self.number(self.low).rstrip('%')} to {self.number(self.high)}" if self.games else ""

    def __str__(self) -> str:
        return f"{self.figure} ({self.interval})" if self.games else self.figure

    def stands_apart(self, value: float, among: int = 1) -> bool:
        """Whether it surely differs from `value`, allowing for its being the oddest `among` so many figures."""
        reach = self.value - self.low if value < self.value else self.high - self.value
        return abs(self.value - value) > reach * _widening(among)

    def differs(self, other: "Estimate", among: int = 1) -> bool:
        """Whether the difference is beyond noise."""
        lower, upper = sorted((self, other), key=lambda each: each.value)
        return (
            upper.value - lower.value
            > hypot(upper.value - upper.low, lower.high - lower.value) * _widening(among) + 1e-12
        )


def _widening(among: int) -> float:
    return NormalDist().inv_cdf(1 - 0.025 / max(1, among)) / Z


def share(deals: Iterable[Sequence[float]]) -> Estimate:
    """A share of games, with Wilson's interval. Games on one deal go together, so the deals' spread sets its width."""
    mean, error, deal_count, games = _clustered(deals)
    if not games:
        return Estimate(0, 0, 1, 0)
    worth = min(games, max(deal_count, mean * (1 - mean) / error**2)) if error else deal_count
    return _wilson(mean, worth, games)


def proportion(count: int, games: int) -> Estimate:
    """The share that `count` is of so many independent games."""
    return _wilson(count / games, games, games) if games else Estimate(0, 0, 1, 0)


def _wilson(mean: float, worth: float, games: int) -> Estimate:
    middle, scale = mean + Z**2 / (2 * worth), 1 + Z**2 / worth
    reach = Z * sqrt(mean * (1 - mean) / worth + (Z / (2 * worth)) ** 2)
    return Estimate(
        mean, max(0, min(mean, (middle - reach) / scale)), min(1, max(mean, (middle + reach) / scale)), games
    )


def average(deals: Iterable[Sequence[float]]) -> Estimate:
    mean, error, deal_count, games = _clustered(deals)
    reach = error * Z * (1 + 2.4 / max(1, deal_count - 1))  # close to Student's t
    return Estimate(mean, max(0, mean - reach), mean + reach, games, is_share=False)


def _clustered(deals: Iterable[Sequence[float]]) -> tuple[float, float, int, int]:
    """The mean over all games, its standard error, and the counts of deals and of games."""
    kept = [(sum(deal), len(deal)) for deal in deals if deal]
    if not kept:
        return 0, 0, 0, 0
    games = sum(size for _, size in kept)
    mean = sum(total for total, _ in kept) / games
    misses = [total - mean * size for total, size in kept]
    error = sqrt(variance(misses) / len(kept)) / fmean(size for _, size in kept) if len(kept) > 1 else 0
    return mean, error, len(kept), games
