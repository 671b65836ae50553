"""The like card of the benchmarks: a JPEG from a pool of 23, five stats and 25 words."""

import csv
import random
from pathlib import Path

from PIL import Image, ImageFilter

WORDS = [
    "she",
    "holds",
    "the",
    "ring",
    "with",
    "a",
    "calm",
    "that",
    "no",
    "rope",
    "or",
    "corner",
    "can",
    "shake",
    "and",
    "then",
    "flies",
    "over",
    "every",
    "rival",
    "crowd",
]
STATS = ("weight", "height", "bmi", "matches", "reign_days")


def write_table(folder: Path, count: int) -> None:
    rng = random.Random(count)
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["name", "weight", "height", "matches", "reign_days", "image", "text"])
        for n in range(count):
            height = f"{rng.randint(5, 6)}'{rng.randint(0, 11)}\""
            stats = [rng.randint(110, 240), height, rng.randint(10, 2000), rng.randint(0, 1500)]
            writer.writerow([f"Wrestler {n}", *stats, f"art/{n % 23}.jpg", " ".join(rng.choices(WORDS, k=25))])


def write_deck(folder: Path, count: int) -> None:
    write_table(folder, count)
    (folder / "art").mkdir(exist_ok=True)
    for n in range(23):
        rng = random.Random(n)
        # Soft shapes under a little grain compress about as a photograph does.
        shapes = Image.frombytes("RGB", (12, 8), rng.randbytes(288)).resize((700, 460), Image.Resampling.BICUBIC)
        grain = Image.frombytes("RGB", shapes.size, rng.randbytes(700 * 460 * 3)).filter(ImageFilter.GaussianBlur(0.7))
        Image.blend(shapes, grain, 0.2).save(folder / f"art/{n}.jpg", quality=85)
