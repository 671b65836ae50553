"""The parts of a Royal Rumble's balance report: wins by entry number, and the length of the evening."""

from collections.abc import Iterator, Mapping, Sequence

from pipeline.study.common_sections import mean_turns, method, or_none_won, share_of, was_won
from pipeline.study.estimate import Estimate
from pipeline.study.experiment import MAIN_BOT, Deal, Experiment
from pipeline.study.section import Bars, Block, Cell, Listing, Section, Verdict

_UNFAIR = 1.25  # times an even share
_PACES = {"30 seconds": 0.5, "1 minute": 1, "2 minutes": 2}  # for a turn
_CAP = 4


def entry_sections(experiment: Experiment) -> Iterator[Section]:
    yield _entries(experiment)
    yield _evening(experiment)


def _wins(deals: Sequence[Deal], numbers: slice) -> Estimate:
    return share_of(deals, lambda game: game.winners[0] in game.order[numbers], was_won)


def _entries(experiment: Experiment) -> Section:
    players, few = experiment.players, max(1, round(experiment.players / 4))
    rows = [(f"Number {n + 1}", _wins(experiment.main, slice(n, n + 1))) for n in range(players)]
    blocks: list[Block] = [Bars("Wins by entry number", [row for row in rows if row[1].games], 1 / players)]
    ends = {"last": slice(-few, None), "first": slice(few)}
    end = max(ends, key=lambda each: _wins(experiment.main, ends[each]).value)
    won, fair = _wins(experiment.main, ends[end]), few / players
    who = f"the {end} {few} in win" if few > 1 else f"the {end} one in wins"
    figures = f"{who} {won} between {MAIN_BOT} bots, where {fair:.0%} is even."
    if won.value > _UNFAIR * fair and won.stands_apart(fair, 2):
        table, advice = _remedies(experiment, ends[end], won, fair)
        blocks.append(Listing("What the options change", ["Rules", who, "turns"], table))
        verdict = Verdict("problem", f"The draw decides much: {figures}", advice=advice)
    elif won.high <= _UNFAIR * fair:
        verdict = Verdict("good", f"The entry number matters little: {figures}")
    else:
        verdict = Verdict("note", f"More games would tell if the entry number matters: {figures}")
    how = f"{method(experiment.main)} Numbers 1 and 2 start in the ring. Games that nobody won are left out."
    return Section("entries", "Does the entry number decide it?", how, blocks, [verdict] * bool(won.games))


def _remedies(experiment: Experiment, numbers: slice, now: Estimate, fair: float) -> tuple[list[list[Cell]], str]:
    """The same entrants' wins under each other option that bears on them, and the advice that follows."""
    settled = experiment.table.options
    others: dict[str, object] = {"shared_fortitude": "highest" if settled["shared_fortitude"] == "sum" else "sum"}
    if settled["ring_cap"] is None and experiment.players > _CAP:
        others["ring_cap"] = _CAP
    samples: Mapping[str, Sequence[Deal]] = {
        f"{key}={value}": experiment.play(f"with {key}={value}", experiment.games // 4, options={key: value})
        for key, value in others.items()
    }
    shares = {name: _wins(deals, numbers) for name, deals in samples.items()}
    rows: list[list[Cell]] = [["As played", now, mean_turns(experiment.main)]]
    rows += [[name, or_none_won(shares[name]), mean_turns(samples[name])] for name in samples]
    advice = (
        "For an even contest, play --option match=battle_royal, in which all start together. "
        "Or make the best numbers a prize, or give them to newcomers."
    )
    gains = [name for name, won in shares.items() if won.games and won.value < now.value and won.differs(now, 2)]
    if best := min(gains, key=lambda name: abs(shares[name].value - fair), default=None):
        return rows, f"--option {best} brings that to {shares[best]}. {advice}"
    return rows, f"{advice} No clear gain came from {' or '.join(samples)}."


def _clock(minutes: float) -> str:
    hours, rest = divmod(max(5, 5 * round(minutes / 5)), 60)
    return " ".join([f"{hours} h"] * bool(hours) + [f"{rest} min"] * bool(rest))


def _evening(experiment: Experiment) -> Section:
    lengths, mean = sorted(game.turns for deal in experiment.main for game in deal), mean_turns(experiment.main)
    long = lengths[9 * len(lengths) // 10]
    rows: list[list[Cell]] = [[pace, _clock(mean.value * n), _clock(long * n)] for pace, n in _PACES.items()]
    text = (
        f"With {experiment.players} entrants the evening lasts {mean} turns between {MAIN_BOT} bots, and 9 in 10 are "
        f"over by turn {long:,}. At a minute a turn, allow {_clock(long)}."
    )
    how = f"{method(experiment.main)} The turns are measured and the pace is not: time a few turns at your own table."
    block = Listing("The evening", ["If a turn takes", "on average", "9 in 10 within"], rows)
    return Section("evening", "How long is the evening?", how, [block], [Verdict("note", text)])
