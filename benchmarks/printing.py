"""`deckwright build`, with its default layout and with validation, against Typst and bare ReportLab."""

import sys
import tempfile
from pathlib import Path

from decks import write_deck
from timing import DECKWRIGHT, row, side_by_side

RIVAL = [sys.executable, str(Path(__file__).with_name("rivals.py").resolve())]

for count, kind, rival, target in (
    (10_000, "sheets", "typst", 1),
    (1_000, "sheets", "typst", 1.5),
    (23, "sheets", "reportlab", 2),
    (200, "png", "typst-png", 0.7),
):
    with tempfile.TemporaryDirectory() as name:
        write_deck(folder := Path(name), count)
        build = [*DECKWRIGHT, "build", "cards.csv", "--as", kind, "--out", "out"]
        ours, theirs = side_by_side([build, [*RIVAL, rival]], folder, 3 if count == 10_000 or kind == "png" else 7)
        row(f"{count:,} cards as {kind}, against {rival}", ours, theirs, ours.seconds / theirs.seconds, target)
        if count == 10_000:
            row("the same, for memory", f"{ours.mib:.0f} MiB", f"{theirs.mib:.0f} MiB", ours.mib / theirs.mib, 0.2)
