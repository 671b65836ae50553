"""Who wins a rules file's game: seats, teams, or everyone together. The games themselves show which it is."""

from collections.abc import Sequence
from dataclasses import replace

from pipeline.diagnostics import and_list
from pipeline.study.common_sections import SEAT_REMEDIES, method, seat_section, seat_shares, share_of, was_won
from pipeline.study.experiment import MAIN_BOT, Deal, Experiment, is_cooperative
from pipeline.study.game import GameStudy
from pipeline.study.section import Bars, Section, Verdict

_EASY, _HARD = 0.9, 0.1  # shares of co-operative games won
_UNEVEN = 0.03  # beyond a side's even share
_OFTEN = 0.1  # of games, that settle nothing


def sides_of(deals: Sequence[Deal]) -> list[list[int]]:
    """The seats, in groups that won together every time. A seat that won only a few games stands alone."""
    games = [game for deal in deals for game in deal]
    sides: dict[object, list[int]] = {}
    for seat in range(len(games[0].played)):
        wins = tuple(number for number, game in enumerate(games) if seat in game.winners)
        sides.setdefault(wins if len(wins) >= 5 else seat, []).append(seat)
    return list(sides.values())


def side_section(experiment: Experiment, study: GameStudy) -> Section:
    if is_cooperative(experiment.main):
        return _difficulty(experiment)
    sides = sides_of(experiment.main)
    section = _teams(experiment, sides) if 1 < len(sides) < experiment.players else seat_section(experiment, study)
    everyone = experiment.players
    unsettled = share_of(
        experiment.main, lambda game: game.ending != "unfinished" and len(game.winners) in (0, everyone)
    )
    if unsettled.low <= _OFTEN:
        return section
    text = f"{unsettled} of games between {MAIN_BOT} bots end with no winner, or with everyone tied."
    return replace(section, verdicts=[*section.verdicts, Verdict("note", text)])


def _difficulty(experiment: Experiment) -> Section:
    won, is_solo = share_of(experiment.main, was_won), experiment.players == 1
    who = f"the {MAIN_BOT} bot wins" if is_solo else f"{MAIN_BOT} bots win together in"
    if won.low > _EASY or won.high < _HARD:
        text = f"The game is very {'easy' if won.low > _EASY else 'hard'}: {who} {won} of games."
        advice = (
            f"Make the goal {'harder' if won.low > _EASY else 'easier'} to reach, or run tune with --free and a column "
            "of numbers, which aims at half the games won."
        )
        verdict = Verdict("problem", text, advice=advice)
    elif won.low > _HARD and won.high < _EASY:
        verdict = Verdict("good", f"The game can be won and lost: {who} {won} of games.")
    else:
        verdict = Verdict("note", f"{who.capitalize()} {won} of games.")
    how = f"{method(experiment.main)}{'' if is_solo else ' In every game, all of them won or none did.'}"
    return Section("seats", "How hard is it to win?", how, [Bars("Games won", [(MAIN_BOT, won)])], [verdict])


def _teams(experiment: Experiment, sides: Sequence[Sequence[int]]) -> Section:
    shares = seat_shares(experiment.main)
    rows = [
        (f"Seat{'s' * (len(side) > 1)} {and_list([str(seat + 1) for seat in side], 50)}", shares[side[0]])
        for side in sides
    ]
    fair = sum(figure.value for _, figure in rows) / len(rows)
    name, best = max(rows, key=lambda row: row[1].value)
    wins = f"the side of {name.lower()} wins {best} between {MAIN_BOT} bots"
    if best.value > fair + _UNEVEN and best.stands_apart(fair, len(rows)):
        verdict = Verdict("problem", f"The teams are uneven: {wins}.", advice=SEAT_REMEDIES.advice)
    elif best.high <= fair + 2 * _UNEVEN:
        verdict = Verdict("good", f"The teams are close to even: {wins}.")
    else:
        verdict = Verdict("note", f"No team is clearly ahead: {wins}. More games would tell.")
    how = f"{method(experiment.main)} A team is the seats that always won together. Games that nobody won are left out."
    return Section("seats", "Are the teams fair?", how, [Bars("Wins by team", rows, fair)], [verdict])
