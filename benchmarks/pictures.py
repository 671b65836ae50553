"""Cards with 12-megapixel photos: a rebuild against the first build, and the memory of 500 photos against 50.

An argument such as 0.1 takes that share of the cards, for a quick trial.
"""

import io
import os
import random
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from PIL import Image
from timing import DECKWRIGHT, Cost, cost, row

from pipeline.draw.images.files import SETTLED_SECONDS

SIZE = (4000, 3000)
BUILD = [*DECKWRIGHT, "build", "cards.csv", "--as", "sheets", "--out", "out", "--overwrite"]


def photo(kind: str) -> bytes:
    """Soft shapes under coarse and fine grain, which compress about as a photograph does."""
    rng, image = random.Random(1), Image.new("RGB", SIZE)
    for width, share in ((12, 1), (500, 0.15), (SIZE[0], 0.02)):
        noise = Image.frombytes("RGB", (width, width * 3 // 4), rng.randbytes(3 * width * (width * 3 // 4)))
        image = Image.blend(image, noise.resize(SIZE, Image.Resampling.BICUBIC), share)
    image.save(file := io.BytesIO(), kind, quality=92, compress_level=1)
    return file.getvalue()


def write_photos(folder: Path, kind: str, count: int) -> None:
    """Each ends in its own number of zeros, which decoders skip. So none is a copy, and each is scaled."""
    data = photo(kind)
    for n in range(count):
        (folder / f"{n}.{kind}").write_bytes(data + bytes(n))
    time.sleep(SETTLED_SECONDS)  # as a designer's are: a file that was only just saved is read at every build


def build(folder: Path, kind: str, count: int, speed: int = 1) -> Cost:
    """Each count has its own cache, which starts empty. `speed` is the one cell that changes."""
    rows = [f"Card {n},{n + 2 if n else speed},{(7 * n) % 90 + 1},{n}.{kind}\n" for n in range(count)]
    (folder / "cards.csv").write_text("".join(["name,speed,power,image\n", *rows]))
    os.environ["DECKWRIGHT_CACHE"] = str(folder / f"cache-{count}")
    return cost(BUILD, folder)


def main(share: float) -> None:
    few, usual, many = (max(2, round(share * count)) for count in (50, 100, 500))
    for kind, target in (("jpeg", 0.2), ("png", 0.05)):
        with tempfile.TemporaryDirectory() as name:
            with ProcessPoolExecutor(1) as pool:  # Linux counts this process's peak memory as its children's too
                pool.submit(write_photos, folder := Path(name), kind, many if kind == "jpeg" else usual).result()
            first = build(folder, kind, usual)
            again = sorted(build(folder, kind, usual, speed) for speed in (2, 3, 4))[1]
            row(
                f"{usual} {kind.upper()}s rebuilt, against the first",
                again,
                first,
                again.seconds / first.seconds,
                target,
            )
            if kind == "jpeg":
                small, large = build(folder, kind, few), build(folder, kind, many)
                row(f"the memory of {many} JPEGs, against {few}", large, small, large.mib / small.mib, 2)


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 1)
