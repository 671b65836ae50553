"""The `balance` command's work: measure a deck, and write the report."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from pipeline.build.owner import default_folder, is_own, mark_own
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Progress, Report, UsageError, no_progress
from pipeline.games.definition import game_of
from pipeline.jobs.guard import guard_for
from pipeline.jobs.open import to_play
from pipeline.jobs.play_faults import reporting_faults
from pipeline.jobs.seating import Seating, set_table
from pipeline.study.common_sections import report_sections
from pipeline.study.compare import card_changes, comparison
from pipeline.study.experiment import Experiment
from pipeline.study.makeup import MakeUpFlags, makeup_sections
from pipeline.study.report import Balance, Conditions
from pipeline.study.section import Section
from pipeline.workers import Workers
from pipeline.write import Batch, existing_bytes

# Each file of the report, and the marks by which an earlier one is known.
_FILES = {
    "balance.html": (b": balance</title>", b"<p>Balance of a "),
    "balance.json": (b'{\n "format": 1,\n "title": ', b'\n "findings": [', b'\n "sections": ['),
}


@dataclass(frozen=True)
class Sampling:
    """How many games `balance` or `tune` plays for a measurement, and where. None leaves the count to the game."""

    games: int | None = None
    seed: int = 0
    workers: int | None = None
    scheduler: str | None = None
    progress: Progress = no_progress


@contextmanager
def open_experiment(deck: LoadedDeck, seating: Seating, sampling: Sampling, report: Report) -> Iterator[Experiment]:
    _, table = set_table(deck, seating, report)
    games = sampling.games or game_of(deck).study().games
    with Workers(sampling.workers, sampling.scheduler) as workers, reporting_faults(deck, report):
        yield Experiment(deck, workers, games, sampling.seed, table.players, seating.options, sampling.progress)


def balance(
    deck: LoadedDeck,
    other: LoadedDeck | None,
    seating: Seating,
    sampling: Sampling,
    out: Path | None,
    report: Report,
    overwrite: bool,
    flags: MakeUpFlags,
) -> tuple[Balance, list[Path]]:
    """A deck with a game is played, and one without is counted. A table that might be either gets both."""
    is_played = flags == MakeUpFlags() and bool(deck.game.has_rules or deck.playable_as)
    if not is_played and (seating.players or seating.options or sampling.games):
        raise UsageError("A deck’s make-up takes no games, so it does not go with --games, --players or --option.")
    folder, guard = out or default_folder(deck, report), guard_for(deck, report, overwrite, other)
    with guard.checking():  # before the games, which can take minutes
        ours = _earlier_report(folder, deck)
        for name in _FILES:
            guard.check(folder / name, name in ours)
    other, play = other and _named_as(deck, other), None
    sections: list[Section] = []
    before: list[Section] = []
    if is_played:
        play, sections, before = _play(
            to_play(deck, report), other and to_play(other, report), seating, sampling, report
        )
    if not is_played or not deck.game.has_rules:
        from pipeline.jobs.card_pictures import card_pictures  # it loads all of drawing

        sections += makeup_sections(deck, flags, sampling.seed, partial(card_pictures, deck, report), report)
        before += makeup_sections(other, flags, sampling.seed, lambda _: {}, report) if other else []
    if other:
        changes = game_of(deck).study().changes(other, deck) if is_played else card_changes(other, deck)
        sections.insert(0, comparison(other.title, before, sections, list(changes)))
    result = Balance(deck.title, play, len(deck.cards), sampling.seed, sections, flags.narrowing)
    with Batch(folder, guard) as batch:
        batch.add("balance.html", result.to_html().encode())
        batch.add("balance.json", json.dumps(result.to_json(), indent=1).encode())
        batch.commit(_earlier_report(folder, deck))
    mark_own(folder / "balance.json", deck)
    return result, [folder / name for name in _FILES]


def _play(
    deck: LoadedDeck, other: LoadedDeck | None, seating: Seating, sampling: Sampling, report: Report
) -> tuple[Conditions, list[Section], list[Section]]:
    """What was played, the deck's sections, and the other deck's on the same deals."""
    if other and other.game.name != deck.game.name:
        raise UsageError(f"--against needs a deck of the same game, and that one's is {other.game.name}.")
    study, before = game_of(deck).study(), []
    with open_experiment(deck, seating, sampling, report) as experiment:
        if other:
            set_table(other, replace(seating, players=experiment.players), report)
        experiment.games = sampling.games or study.games_for(experiment)
        if other:
            with reporting_faults(other, report):
                theirs = experiment.on(other)
                games = sampling.games or min(experiment.games, game_of(other).study().games_for(theirs))
                experiment.games = theirs.games = games
                before = _sections(theirs)
        options, bots = experiment.table.options, study.describe_bots(experiment)
        return Conditions(experiment.game.title, experiment.players, options, bots), _sections(experiment), before


def _named_as(deck: LoadedDeck, other: LoadedDeck) -> LoadedDeck:
    """Figures are matched by the names on them, and a card may have been renamed."""
    return replace(other, cards=tuple(replace(card, name=deck.by_id.get(card.id, card).name) for card in other.cards))


def _earlier_report(folder: Path, deck: LoadedDeck) -> list[str]:
    if not is_own(folder / "balance.json", deck):
        return []
    return [name for name, marks in _FILES.items() if all(map(existing_bytes(folder / name).__contains__, marks))]


def _sections(experiment: Experiment) -> list[Section]:
    return report_sections(experiment, game_of(experiment.deck).study())
