"""What the Check and Print pages run in the background. Each works in a scratch folder, and returns JSON values."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.build.options import read_flags
from pipeline.diagnostics import Progress, Report
from pipeline.jobs.open import open_deck, to_play
from rules_engine import OpenDict
from rules_engine.core.audit import COUNT_GAMES

if TYPE_CHECKING:
    from pipeline.studio.sheets import PrintedJson


def _validate(deck: str, report: Report, progress: Progress) -> dict[str, int]:
    from pipeline.jobs.validate import validate

    return {"cards": len(validate(deck, report).all_cards)}


def _verify(deck: str, report: Report, progress: Progress, games: int | None, seed: int) -> dict[str, object]:
    from pipeline.jobs.verify import verify

    opened = to_play(open_deck(deck), report)  # the files' own warnings have a section of their own
    with progress("Games played and checked", games or 0) as advance:
        COUNT_GAMES.set(advance)
        verified = verify(opened, report, games, seed, Path("records"))
    return verified.to_json() | {"hasReferee": not opened.rules_file and bool(verified.rules)}


def _balance(
    deck: str, report: Report, progress: Progress, games: int | None, players: int | None, seed: int
) -> dict[str, list[str]]:
    from pipeline.jobs.balance import Sampling, balance
    from pipeline.jobs.seating import Seating
    from pipeline.study.makeup import MakeUpFlags

    opened, sampling = open_deck(deck, report), Sampling(games, seed, progress=progress)
    result, _ = balance(opened, None, Seating(players), sampling, Path(), report, False, MakeUpFlags())
    return {"levels": [verdict.level for _, verdict in result.verdicts]}


def _print(deck: str, report: Report, progress: Progress, flags: OpenDict, out: str | None) -> "PrintedJson":
    from pipeline.jobs.build import build
    from pipeline.jobs.validate import open_to_print
    from pipeline.studio.sheets import find_sheets

    opened = open_to_print(deck, chosen := read_flags(flags), report)
    built = build(opened, Path(out or "out").absolute(), chosen, report, progress)
    files = [path for path in built.files if not path.name.endswith("manifest.json")]
    language = chosen.get("language")
    return {
        "name": f"{opened.name}-{language}" if language else opened.name,
        "kind": chosen["kinds"][0],
        "folder": str(built.folder),
        "isSaved": out is not None,
        "files": [path.relative_to(built.folder).as_posix() for path in files],
        "cards": built.cards,
        "paper": sum(built.sheets.values()),
        **find_sheets(built.folder, files),
    }


WORK: dict[str, Callable[..., object]] = {
    "validate": _validate,
    "verify": _verify,
    "balance": _balance,
    "print": _print,
}
