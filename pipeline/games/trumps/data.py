"""What a Trumps deck must have, and what the engine is told of it."""

from typing import TYPE_CHECKING

from pipeline.deck.game import GameData
from pipeline.deck.model import DeckCard, LoadedDeck, StandardStats, Stat
from pipeline.deck.units import kind
from pipeline.diagnostics import Place, Report

if TYPE_CHECKING:
    from rules_engine.trumps.pack import CardData, StatData, TrumpsSnapshot


class TrumpsData(GameData):
    needs_stats = True
    standard = StandardStats(  # T1 to T3
        specs={
            "weight": {"label": "Weight", "unit": "lb", "decimals": 0},
            "height": {"label": "Height", "unit": "ft-in", "decimals": 0},
            "bmi": {"label": "BMI", "derive": "kg(weight) / m(height) ** 2", "decimals": 1},
            "matches": {"label": "Matches to date", "decimals": 0},
            "reign_days": {"label": "Reign days", "decimals": 0},
        },
        headers={
            "weight": ("weight", "billed weight"),
            "height": ("height", "billed height"),
            "matches": ("matches", "matches to date"),
            "reign_days": ("reign days", "days reigned", "title reign days"),
        },
        name_headers=("ring name", "wrestler name", "wrestler"),
    )

    def check(self, deck: LoadedDeck, report: Report) -> None:
        if not deck.stats:
            report.error(
                "no-stats",
                "A Trumps deck needs a stat to compare, and this one has none.",
                'add a column of numbers, or set game = "none" in deck.toml to print the cards only',
                Place(deck.origin.file),
            )

    def offered_settings(self, deck: LoadedDeck) -> list[str]:
        stats = {stat.key: stat for stat in deck.stats}
        weight = next((key for key in stats if key.startswith(("weight", "mass"))), None)
        height = next((key for key in stats if key.startswith("height")), None)
        if not weight or not height or "bmi" in stats:
            return []
        has_units = kind(stats[weight].unit) and kind(stats[height].unit)
        return [
            "For a BMI stat, take the # off these lines"
            + ("." if has_units else f", and give {weight} and {height} a unit."),
            "[stats.bmi]",
            'label = "BMI"',
            f'derive = "kg({weight}) / m({height}) ** 2"',
            "decimals = 1",
        ]

    def snapshot(self, deck: LoadedDeck) -> "TrumpsSnapshot":
        return {
            "stats": [_stat(stat) for stat in deck.stats],
            "cards": [_card(card, deck.stats) for card in deck.cards],
            "groups": [{"name": group.name, "members": list(group.members)} for group in deck.groups],
        }


def _stat(stat: Stat) -> "StatData":
    plain: StatData = {
        "key": stat.key,
        "label": stat.label,
        "best": stat.best,
        "unit": stat.unit,
        "decimals": stat.decimals,
    }
    return {**plain, "derive": stat.derive} if stat.derive else plain


def _card(card: DeckCard, stats: tuple[Stat, ...]) -> "CardData":
    return {
        "id": card.id,
        "name": card.name,
        "count": card.count,
        "values": [format(card.stats[stat.key], "f") for stat in stats],  # strings, as JSON numbers are not exact
        "printed": [str(card.printed[stat.key]) for stat in stats],  # without an edition's originals
    }


DATA = TrumpsData()
