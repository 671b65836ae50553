"""`balance`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from pipeline import games
from pipeline.build.output import write_file
from pipeline.deck.model import Deck
from pipeline.diagnostics import Progress, Report, WrongCall, no_progress
from pipeline.jobs.table import Seating, set_table
from pipeline.study.compare import comparison
from pipeline.study.lab import Lab
from pipeline.study.measures import common_sections
from pipeline.study.report import Balance
from pipeline.study.section import Section
from pipeline.workers import Workers


@dataclass(frozen=True)
class Effort:
    games: int | None = None
    seed: int = 0
    workers: int | None = None
    scheduler: str | None = None
    progress: Progress = no_progress


@contextmanager
def open_lab(deck: Deck, seating: Seating, effort: Effort, report: Report) -> Iterator[Lab]:
    game, _, table = set_table(deck, seating, report)
    count = effort.games or games.study(deck.game).games
    with Workers(effort.workers, effort.scheduler) as workers:
        yield Lab(
            deck,
            game,
            games.data(deck.game).snapshot,
            workers,
            count,
            effort.seed,
            table.players,
            seating.options,
            effort.progress,
        )


def balance(
    deck: Deck, other: Deck | None, seating: Seating, effort: Effort, out: Path | None, report: Report
) -> tuple[Balance, list[Path]]:
    if other and other.game != deck.game:
        raise WrongCall(f"--against needs a deck of the same game, and that one's is {other.game}.")
    with open_lab(deck, seating, effort, report) as lab:
        lab.games = effort.games or min(games.study(deck.game).games_for(each) for each in (deck, other or deck))
        if other:
            set_table(other, seating, report)
        sections = _sections(lab)
        if other:
            # Figures are matched by the names on them, and a card may have been renamed.
            cards = tuple(replace(card, name=deck.by_id.get(card.id, card).name) for card in other.cards)
            sections.insert(0, comparison(other, _sections(lab.on(replace(other, cards=cards))), deck, sections))
    result = Balance(deck.title, lab.game.title, len(deck.cards), effort.seed, sections)
    folder = out or Path("output") / deck.name
    write_file(folder / "balance.html", result.to_html().encode(), report)
    write_file(folder / "balance.json", json.dumps(result.to_json(), indent=1).encode(), report)
    return result, [folder / "balance.html", folder / "balance.json"]


def _sections(lab: Lab) -> list[Section]:
    study = games.study(lab.deck.game)
    seats, *rest = common_sections(lab, study)
    return [seats, *study.sections(lab), *rest]
