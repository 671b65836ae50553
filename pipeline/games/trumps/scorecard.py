"""What `tune` reports of a Trumps deck, before and after."""

from pipeline.deck.model import LoadedDeck
from pipeline.games.trumps.samples import affordable
from pipeline.games.trumps.strength import Field, even_spread, ideal_spread
from pipeline.study.common_sections import share_of
from pipeline.study.estimate import Estimate
from pipeline.study.experiment import Experiment
from pipeline.study.section import Score


def imbalance(deck: LoadedDeck) -> Score:
    """A small deck cannot be as even as a large one, so each is held to its own ideal."""
    now, shape = Field.of(deck).now, (len(deck.cards), len(deck.stats))
    excess = max(0, float(now.spread) - ideal_spread(*shape))
    return Score(
        "Imbalance (spread beyond the ideal, plus 100 for each never-wins or never-loses)",
        Estimate.exact(100 * (excess + int(now.faults)), is_share=False),
        slack=100 * (even_spread(*shape) - ideal_spread(*shape)) + 1e-9,
    )


def scorecard(experiment: Experiment) -> list[Score]:
    """Wins are shares of all games, since a large table that is yet to be picked from has no won games."""
    now, fair = Field.of(experiment.deck).now, 1 / experiment.players
    deals = experiment.play("greedy bots", affordable(experiment.games, experiment.deck))
    return [
        imbalance(experiment.deck),
        Score("Spread of strength", Estimate.exact(float(now.spread))),
        Score("Weakest card's strength", Estimate.exact(float(now.strength.min())), 1),
        Score("Cards that never win", Estimate.exact(int(now.never_wins.sum()), is_share=False)),
        Score("Cards that never lose", Estimate.exact(int(now.never_loses.sum()), is_share=False)),
        Score("Games that the first seat wins", share_of(deals, lambda game: 0 in game.winners), fair),
        Score(
            "Games that the last seat wins", share_of(deals, lambda game: experiment.players - 1 in game.winners), fair
        ),
        Score("Games that nobody wins", share_of(deals, lambda game: not game.winners)),
    ]
