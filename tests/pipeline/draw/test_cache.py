"""The cache of scaled pictures saves work and memory, and never changes what is printed."""

import os
import random
import shutil
import tracemalloc
from pathlib import Path

import pytest
from PIL import Image

from pipeline.draw.images import files, scaled
from pipeline.draw.images.raster import Raster
from pipeline.draw.images.svg import picture as svg
from pipeline.studio.live_deck import LiveDeck
from pipeline.write import results
from tests.helpers import BLUE, RED, build, contents, deck, face, picture, write

LAYOUT = '[[front]]\ntype = "picture"\nsrc = "{{ card.image }}"\n[[back]]\ntype = "rect"'
SMALL = ("--size", "20x20")
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><image width="9" height="9" href="a.png"/></svg>'


def noise(seed, mode="RGB", side=240):
    return Image.frombytes(mode, (side, side), random.Random(seed).randbytes(len(mode) * side * side))


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch):
    monkeypatch.setenv("DECKWRIGHT_CACHE", os.path.abspath("cache"))
    monkeypatch.setattr(files, "SETTLED_SECONDS", -1)


@pytest.fixture
def mixed():
    picture("deck/a.png", noise(1, "RGBA"))
    picture("deck/b.jpg", noise(2, side=500))
    write("deck/c.svg", SVG)
    return deck("name,image\nA,a.png\nB,b.jpg\nC,c.svg\n", layout=LAYOUT)


def built(source, *flags):
    build(source, "--as", "cards", *SMALL, *flags)
    return contents()


def entries():
    return sorted(Path("cache/results").iterdir())


def forbid_scaling(monkeypatch):
    monkeypatch.setattr(Raster, "pixels", None)
    monkeypatch.setattr(svg, "render", None)


def test_a_rebuild_reads_no_photo_and_gives_the_same_bytes(mixed, monkeypatch):
    first = built(mixed)
    forbid_scaling(monkeypatch)
    assert built(shutil.copytree(mixed, "other/deck")) == first  # by content, wherever it lies
    monkeypatch.setattr(files, "_read", lambda path: path.read_bytes() if path.suffix == ".svg" else None)
    assert built(mixed) == first


def test_the_preview_uses_it(monkeypatch):
    picture("deck/a.png", noise(1))
    source = deck("name,image\nA,a.png\n", layout=LAYOUT)

    def shown():
        (live := LiveDeck(source, False, {})).refresh()
        return live.image(live.view.cards[0].front.digest, 50)

    first = shown()
    forbid_scaling(monkeypatch)
    assert first and shown() == first


@pytest.mark.parametrize("flags", [("--dpi", 400), ("--bleed", 1), ("--ink-saver",), ("--size", "20x30")])
def test_other_settings_get_their_own_pixels(flags):
    picture("deck/b.jpg", noise(2, side=500))
    built(source := deck("name,image\nB,b.jpg\n", layout=LAYOUT))
    warm = built(source, *flags)
    shutil.rmtree("cache")
    assert built(source, *flags) == warm


@pytest.mark.parametrize("image", ["a.png", "c.svg"])
def test_a_changed_picture_is_seen_even_with_its_size_and_date(image):
    write("deck/c.svg", SVG)
    source, before = deck(f"name,image\nA,{image}\n", layout=LAYOUT), None
    for colour in (RED, BLUE):
        path = picture("deck/a.png", colour, (9, 9), compress_level=0)
        before = before or path.stat()
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert path.stat().st_size == before.st_size
        assert face(source, "a", *SMALL).getpixel((99, 99)) == colour


def test_a_picture_that_changes_in_mid_build_spoils_nothing(monkeypatch):
    picture("deck/a.png", RED, (9, 9))
    source, pixels = deck("name,image\nA,a.png\n", layout=LAYOUT), Raster.pixels
    with monkeypatch.context() as patch:
        patch.setattr(Raster, "pixels", lambda self, crop: picture(self.path, BLUE, (9, 9)) and pixels(self, crop))
        assert "changed" in build(source, "--as", "png", *SMALL, status=1).found("bad-picture")[0]["message"]
    picture("deck/a.png", RED, (9, 9))
    assert face(source, "a", *SMALL).getpixel((99, 99)) == RED


def test_damaged_entries_are_made_again(mixed):
    first, paths = built(mixed), entries()
    whole = [path.read_bytes() for path in paths]
    for index, (path, data) in enumerate(zip(paths, whole, strict=True)):
        path.write_bytes([b"", data[:-1], data[:-9] + bytes(9), whole[0]][index % 4])
    assert len(paths) >= 5 and built(mixed) == first
    assert [path.read_bytes() for path in entries()] == whole


@pytest.mark.parametrize("trouble", ["no folder", "no disk", "too small"])
def test_the_bytes_are_the_same_without_it(mixed, trouble, monkeypatch):
    first = built(mixed)
    shutil.rmtree("cache")
    if trouble == "no folder":
        write("cache", "a file")
    elif trouble == "no disk":
        monkeypatch.setattr(scaled, "store_result", lambda key, data: False)
    else:
        monkeypatch.setattr(results, "MOST_BYTES", 1)
        monkeypatch.setattr(results, "_room", {})
    assert built(mixed) == first


def test_it_is_bounded_and_keeps_what_is_used(monkeypatch):
    monkeypatch.setattr(results, "MOST_BYTES", 200_000)
    mine = write("cache/results/mine.txt", "not ours")
    for number in range(60):
        assert results.store_result(str(number), bytes(10_000))
        for path in entries():  # a second passes
            os.utime(path, (0, path.stat().st_mtime - 1))
        assert results.load_result("0")
        assert sum(path.stat().st_size for path in entries()) <= 200_000
    assert results.load_result("59") and not results.load_result("1") and mine.exists()


@pytest.mark.parametrize("kind", ["sheets", "drivethru"])
def test_a_pdf_is_never_whole_in_memory(kind, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    monkeypatch.setattr("pipeline.press.raster._FACES_AT_ONCE", 2)
    for n in range(24):
        picture(f"deck/{n}.jpg", noise(n), quality=95)
    peaks, sizes = [], []
    for count in (2, 6, 24):  # the first loads the libraries
        source = deck("name,image\n" + "".join(f"C{n},{n}.jpg\n" for n in range(count)), layout=LAYOUT)
        tracemalloc.start() if peaks else None
        build(source, "--as", kind, *SMALL)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        sizes.append(Path(f"out/{kind}.pdf").stat().st_size)
    assert peaks[2] - peaks[1] < (sizes[2] - sizes[1]) / 2
