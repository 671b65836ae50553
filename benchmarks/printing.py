"""`deckwright build`, validation included, against Typst and bare ReportLab."""

import shutil
import sys
import tempfile
from pathlib import Path

from decks import write_deck
from timing import DECKWRIGHT, row, side_by_side

HERE = Path(__file__).resolve().parent
RIVAL = [sys.executable, str(HERE / "rivals.py")]
LOOKS = {"like": "like.toml", "bundled": "trumps"}

for count, kind, rival, target, rounds in (
    (10_000, "sheets", "typst", 0.6, 11),
    (1_000, "sheets", "typst", 1.25, 25),
    (23, "sheets", "reportlab", 1.5, 51),  # a short job needs more rounds to see past a slow spell
    (200, "png", "typst-png", 0.7, 3),
):
    with tempfile.TemporaryDirectory() as name:
        write_deck(folder := Path(name), count)
        shutil.copy(HERE / "like.toml", folder)
        for look in LOOKS:
            (folder / f"{look}-deck.toml").write_text(f'format = 1\ngame = "trumps"\nlayout = "{LOOKS[look]}"')
        builds = [
            [*DECKWRIGHT, "build", f"{look}-deck.toml", "--as", kind, "--out", "out", "--overwrite"] for look in LOOKS
        ]
        *costs, theirs = side_by_side([*builds, [*RIVAL, rival]], folder, rounds)
        for look, ours in zip(LOOKS, costs, strict=True):
            row(
                f"{count:,} {look} cards as {kind}, against {rival}",
                ours,
                theirs,
                ours.seconds / theirs.seconds,
                target,
            )
            if count == 10_000:
                row("the same, for memory", f"{ours.mib:.0f} MiB", f"{theirs.mib:.0f} MiB", ours.mib / theirs.mib, 0.1)
