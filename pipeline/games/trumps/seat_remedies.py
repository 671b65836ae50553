"""Remedies for the first seat's lead, each measured on the deck: an even deal, a turn-about attack, and a match."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, cast

from pipeline.games.trumps.samples import LARGEST_PLAYED, pack_size
from pipeline.study.common_sections import or_none_won
from pipeline.study.estimate import Estimate, average, proportion
from pipeline.study.experiment import Experiment, Planned
from pipeline.study.section import Cell, Listing, Remedies
from rules_engine.core import play_game
from rules_engine.trumps.table import TrumpsTable
from rules_engine.trumps.variants import HouseState

_CLOSE = 1.12  # times an even share, as for the seats' own finding
_STALLS = 0.03  # more games without a winner than under the usual rules


class _Result(NamedTuple):
    """Of one game, or of one match."""

    winner: int | None
    rounds: int


class _Measured(NamedTuple):
    """A remedy's figures. `first` and `best` are shares of the results that had a winner."""

    name: str
    first: Estimate
    best: Estimate
    unwon: Estimate
    rounds: Estimate

    @classmethod
    def of(cls, name: str, results: Sequence[_Result], players: int) -> "_Measured":
        winners = [each.winner for each in results if each.winner is not None]
        shares = [proportion(winners.count(seat), len(winners)) for seat in range(players)]
        unwon, rounds = proportion(len(results) - len(winners), len(results)), average([r.rounds] for r in results)
        return cls(name, shares[0], max(shares, key=lambda share: share.value), unwon, rounds)

    @property
    def row(self) -> list[Cell]:
        return [self.name.capitalize(), or_none_won(self.first), self.unwon, self.rounds]


def _play(planned: Planned, seed: int, *, even_deal: bool, turn_about: bool) -> list[_Result]:
    results = []
    for setup, number in planned:
        table, bots = setup.rebuild()
        play_game(state := HouseState(cast(TrumpsTable, table).terms, even_deal, turn_about), bots, seed, number)
        results.append(_Result(next(iter(state.winners), None), state.turns))
    return results


def _match(games: Sequence[_Result]) -> _Result:
    """Player n has the first seat in game n. Most wins take the match, and then the fewest rounds in those wins."""
    scores = [(0, 0)] * len(games)
    for number, game in enumerate(games):
        if game.winner is not None:
            player = (game.winner + number) % len(games)
            scores[player] = (scores[player][0] + 1, scores[player][1] - game.rounds)
    winner = scores.index(max(scores)) if scores.count(max(scores)) == 1 else None
    return _Result(winner, sum(game.rounds for game in games))


def seat_remedies(experiment: Experiment) -> Remedies | None:
    players, size, setup = experiment.players, pack_size(experiment.deck), experiment.setup()
    usual = [_Result(next(iter(game.winners), None), game.turns) for deal in experiment.main for game in deal]
    if size > LARGEST_PLAYED or len(usual) < 2 * players:
        return None

    def trial(name: str, games: int, even_deal: bool = False, turn_about: bool = False) -> _Measured:
        planned = [(setup, number) for number in range(max(20, games))]
        play = partial(_play, even_deal=even_deal, turn_about=turn_about)
        return _Measured.of(name, experiment.run(name, play, planned), players)

    now, rules = _Measured.of("the rules as they are", usual, players), []
    if spare := size % players:
        how = f"set {spare} of the shuffled cards aside, unseen"
        rules.append((trial("an even deal", experiment.games // 2, even_deal=True), how))
    # These games can run thirty times as long as the usual ones.
    turn_about = trial("a turn-about attack", experiment.games // 20, turn_about=True)
    rules.append((turn_about, "the attack passes to the left after every round, whoever won it"))
    matches = [_match(usual[at : at + players]) for at in range(0, len(usual) - players + 1, players)]
    match = _Measured.of(f"a match of {'two' if players == 2 else players} games", matches, players)
    how = "each player takes the first seat once, most wins take it, and if they are level, the quicker wins do"
    failings = {each.name: _failing(each, now, 1 / players) for each, _ in rules}
    # A match treats all players alike, so it is fair whatever its sample shows.
    chosen, how = next((pair for pair in rules if not failings[pair[0].name]), (match, how))
    advice = [f"What works is {chosen.name}: {how}. Whoever starts then wins {chosen.first}."]
    advice += [f"{name.capitalize()} {failing}." for name, failing in failings.items() if failing]
    advice += ["The deal is even already."] * (not spare)
    rows = [each.row for each in (now, *(each for each, _ in rules), match)]
    return Remedies(" ".join(advice), [Listing("Remedies", ["Remedy", "starter wins", "no winner", "rounds"], rows)])


def _failing(trial: _Measured, now: _Measured, fair: float) -> str:
    """Why the remedy is not advised, as the rest of a sentence; nothing if it works."""
    if trial.unwon.low > now.unwon.high + _STALLS or trial.rounds.low > 3 * now.rounds.high:
        return f"drags games out to {trial.rounds.figure} rounds, and {trial.unwon} have no winner"
    if trial.best.high <= _CLOSE * fair:
        return ""
    return f"{'is not enough' if trial.best.low > fair else 'is not shown to work'}: the best seat wins {trial.best}"
