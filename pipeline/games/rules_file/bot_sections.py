"""How good the bots proved at a rules file's game, and how the designer's own bots fare as strategies."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from pipeline.diagnostics import and_list
from pipeline.games.rules_file.budget import game_cost
from pipeline.study.common_sections import bot_share, or_none_won, share_of, was_won
from pipeline.study.estimate import Estimate
from pipeline.study.experiment import MAIN_BOT, Experiment, even_share, is_cooperative
from pipeline.study.section import Cell, Listing, Section, Verdict

_WEAKEST, _STRONGEST = "random", "search"
_SEARCH_WORK = 1.5  # times that of the main sample
_LEAST_GAMES = 8
_MOST_IN_PAIRS = 6  # strategies that all meet each other
_DESCRIBED = (
    f"{_WEAKEST} picks blindly, {MAIN_BOT} is quick and learns by playing itself, and {_STRONGEST} looks ahead."
)


class Contest(NamedTuple):
    """One bot against a table of another. In a co-operative game, a table of the one beside a table of the other."""

    bot: str
    rival: str
    won: Estimate
    par: Estimate
    is_cooperative: bool

    def result(self, among: int = 1) -> int:
        """1 if the bot is surely the better, -1 if it is surely the worse, and 0 if the games do not tell."""
        is_sure = self.won.differs(self.par, among) and self.won.games
        return (1 if self.won.value > self.par.value else -1) if is_sure else 0

    def __str__(self) -> str:
        if self.is_cooperative:
            return f"{self.bot} wins {self.won} of games, and {self.rival} {self.par}"
        return f"{self.bot} wins {self.won} against {self.rival}, where {self.par.value:.0%} is even"


class _Contests:
    def __init__(self, experiment: Experiment) -> None:
        self._experiment, self.is_cooperative = experiment, is_cooperative(experiment.main)
        self._tables = {MAIN_BOT: share_of(experiment.main, was_won)}

    def play(self, bot: str, rival: str, games: int) -> Contest:
        if self.is_cooperative:
            for each in (bot, rival):
                if each not in self._tables:
                    self._tables[each] = share_of(self._experiment.play(f"{each} bots", games, (each,)), was_won)
            return Contest(bot, rival, self._tables[bot], self._tables[rival], True)
        deals = self._experiment.play(f"{bot} against {rival}", games, (bot, rival))
        return Contest(bot, rival, bot_share(deals, bot), Estimate.exact(even_share(deals)), False)

    def section(self, key: str, title: str, lead: str, played: Sequence[Contest], verdicts: list[Verdict]) -> Section:
        word, par = ("beside", "the other wins") if self.is_cooperative else ("against", "even share")
        rows: list[list[Cell]] = [
            [f"{each.bot} {word} {each.rival}", or_none_won(each.won), each.par] for each in played
        ]
        how = (
            "Each bot plays every seat of its own games."
            if self.is_cooperative
            else "The first bot takes each seat in turn on the same deal, and the other has the rest, a partner’s too. "
            "Games that nobody won are left out."
        )
        return Section(key, title, f"{lead} {how}", [Listing(key.capitalize(), ["Bots", "wins", par], rows)], verdicts)


def bot_sections(experiment: Experiment, strategies: Sequence[str]) -> Iterator[Section]:
    contests = _Contests(experiment)
    if strategies:
        yield _strategies(experiment, contests, strategies)
    yield _skill(experiment, contests)


def _skill(experiment: Experiment, contests: _Contests) -> Section:
    played = [basic := contests.play(MAIN_BOT, _WEAKEST, experiment.games // 4)]
    if basic.result() > 0:
        verdicts = [Verdict("good", f"Sense beats luck: {basic}.")]
    else:
        doubt = "Either choices matter little, or the bot has not found how to play, and its figures say little."
        verdicts = [Verdict("note", f"The {MAIN_BOT} bot does not clearly beat random play: {basic}. {doubt}")]
    verdicts *= bool(basic.won.games)
    cost, searching = game_cost(experiment), experiment.players if contests.is_cooperative else 1
    games = int(_SEARCH_WORK * experiment.games * cost.greedy / (cost.greedy + searching * cost.search))
    if (games := min(games, experiment.games // 2)) < max(_LEAST_GAMES, 2 * experiment.players):
        text = f"The {_STRONGEST} bot was not tried, as it is too slow for this sample. More --games bring it in."
        verdicts.append(Verdict("note", text))
    elif (deep := contests.play(_STRONGEST, MAIN_BOT, games)).won.games:
        played.append(deep)
        text = {
            1: f"Deeper thought pays, so good players may find other figures than these: {deep}.",
            0: f"In {deep.won.games:,} games, deeper thought shows no clear gain: {deep}.",
            -1: f"The {MAIN_BOT} bot is the best that was tried here: {deep}.",
        }[deep.result()]
        verdicts.append(Verdict("good" if deep.result() > 0 else "note", text))
    return contests.section("skill", "How good are the bots?", f"Of the bots, {_DESCRIBED}", played, verdicts)


def _strategies(experiment: Experiment, contests: _Contests, names: Sequence[str]) -> Section:
    pairs = list(combinations(names, 2)) if len(names) <= _MOST_IN_PAIRS and not contests.is_cooperative else []
    games = min(experiment.games // 2, experiment.games // (len(names) + len(pairs)))
    tests = [contests.play(name, MAIN_BOT, games) for name in names]
    duels = [contests.play(one, other, games) for one, other in pairs]
    verdicts = []
    for test in (test for test in tests if test.won.games):
        text = {
            1: f"Your strategy {test.bot} outplays the {MAIN_BOT} bot, so the other figures come from weaker play",
            0: f"Your strategy {test.bot} and the {MAIN_BOT} bot are not told apart",
            -1: f"The {MAIN_BOT} bot outplays your strategy {test.bot}",
        }[test.result(len(tests))]
        verdicts.append(Verdict("note", f"{text}: {test}."))
    for name in names if duels else ():
        if all(duel.result(len(duels)) == (1 if duel.bot == name else -1) for duel in duels if name in duel[:2]):
            others = and_list([other for other in names if other != name])
            verdicts.append(Verdict("note", f"Of your strategies, {name} is the best: it beats {others}."))
    lead = f"A strategy is a bot_ function of the rules: {and_list(list(names), 20)}."
    return contests.section("strategies", "Which strategy wins?", lead, tests + duels, verdicts)
