"""`balance`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from pipeline import games
from pipeline.build.owner import default_folder, is_own, mark_own
from pipeline.deck.model import Deck
from pipeline.diagnostics import Progress, Report, WrongCall, no_progress
from pipeline.jobs.guard import guard_for
from pipeline.jobs.table import Seating, set_table
from pipeline.study.compare import comparison
from pipeline.study.lab import Lab
from pipeline.study.measures import common_sections
from pipeline.study.report import Balance
from pipeline.study.section import Section
from pipeline.workers import Workers
from pipeline.write import Batch, existing_bytes

# Each file of the report, and the marks by which an earlier one is known.
_FILES = {
    "balance.html": (b": balance</title>", b"<p>Balance of a "),
    "balance.json": (b'{\n "format": 1,\n "title": ', b'\n "findings": [', b'\n "sections": ['),
}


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
    deck: Deck,
    other: Deck | None,
    seating: Seating,
    effort: Effort,
    out: Path | None,
    report: Report,
    overwrite: bool = False,
) -> tuple[Balance, list[Path]]:
    if other and other.game != deck.game:
        raise WrongCall(f"--against needs a deck of the same game, and that one's is {other.game}.")
    folder, guard = out or default_folder(deck, report), guard_for(deck, report, overwrite, other)
    with guard.checking():  # before the games, which can take minutes
        ours = _earlier_report(folder, deck)
        for name in _FILES:
            guard.check(folder / name, name in ours)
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
    with Batch(folder, guard) as batch:
        batch.add("balance.html", result.to_html().encode())
        batch.add("balance.json", json.dumps(result.to_json(), indent=1).encode())
        batch.commit(_earlier_report(folder, deck))
    mark_own(folder / "balance.json", deck)
    return result, [folder / name for name in _FILES]


def _earlier_report(folder: Path, deck: Deck) -> list[str]:
    if not is_own(folder / "balance.json", deck):
        return []
    return [name for name, marks in _FILES.items() if all(map(existing_bytes(folder / name).__contains__, marks))]


def _sections(lab: Lab) -> list[Section]:
    study = games.study(lab.deck.game)
    seats, *rest = common_sections(lab, study)
    return [seats, *study.sections(lab), *rest]
