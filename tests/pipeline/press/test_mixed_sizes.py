"""Pieces of several sizes and shapes on paper, measured on the real pages."""

from math import pi, sqrt

import numpy
import pytest
from PIL import Image, ImageOps

from tests.helpers import BLUE, GREEN, PRINT_ONLY, RED, WHITE, box_of, build, deck, pages, run, texts, write

# Both sides have the component's own colour, and a black spot near the top.
SIDE = """
[[SIDE]]
type = "rect"
fill = "{{ card.colour }}"
[[SIDE]]
type = "rect"
box = ["W * 0.4", "H * 0.15", "W * 0.2", "H * 0.15"]
fill = "#ffff00"
"""
LAYOUT = SIDE.replace("SIDE", "front") + SIDE.replace("SIDE", "back")
YELLOW, CYAN = (255, 255, 0), (0, 255, 255)
PARTS = {
    "cards": ("#ff0000", "poker", "rectangle"),
    "wide": ("#00ff00", "88.9x63.5", "rectangle"),
    "coins": ("#0000ff", "25", "circle"),
    "tiles": ("#00ffff", "46x40", "hexagon"),
}


def project(layout=LAYOUT, **counts):
    rows = "".join(f"{key},{count},{PARTS[key][0]}\n" for key, count in counts.items())
    parts = "".join(
        f'[components.{key}]\nwhere = "card.id == \'{key}\'"\nsize = "{PARTS[key][1]}"\nshape = "{PARTS[key][2]}"\n'
        for key in counts
    )
    return deck(f"name,count,colour\n{rows}", PRINT_ONLY + parts, layout)


def where(page, colour):
    return (abs(numpy.asarray(page, int) - colour) <= 60).all(axis=2)


def assert_alike(front, back):
    for colour in (RED, GREEN, BLUE, CYAN, YELLOW):
        ours, theirs = where(front, colour), where(back, colour)
        assert (ours ^ theirs).sum() <= 0.2 * ours.sum(), colour


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("flags", [[], ["--paper", "letter", "--bleed", 2, "--gap", 1], ["--paper", "a3"]])
def test_every_back_lies_behind_its_front_with_its_top_at_the_top(flip, flags):
    build(project(cards=4, wide=3, coins=7, tiles=3), "--as", "duplex", "--flip", flip, "--no-cut-lines", *flags)
    sheets = pages("out/duplex.pdf", 60)
    for front, back in zip(sheets[::2], sheets[1::2], strict=True):
        about_upright_edge = (flip == "long") == (front.height > front.width)
        assert_alike(front, (ImageOps.mirror if about_upright_edge else ImageOps.flip)(back))


def test_a_gutterfold_of_mixed_sizes_folds_each_back_onto_its_front():
    build(project(cards=2, wide=3, coins=7, tiles=3), "--as", "gutterfold", "--no-cut-lines")
    for page in pages("out/gutterfold.pdf", 60):
        assert_alike(page, ImageOps.mirror(page))


@pytest.mark.parametrize(
    ("counts", "sheets"),
    [
        ({"cards": 5, "wide": 4}, 1),
        ({"cards": 18, "wide": 2, "coins": 16}, 3),
        ({"cards": 3, "coins": 7, "tiles": 8}, 1),
    ],
)
def test_sizes_share_sheets_and_no_piece_is_lost_or_covered(counts, sheets):
    assert build(project(**counts), "--as", "sheets").json["sheets"] == {"sheets": sheets}
    card = 63.5 * 88.9
    areas = {"cards": card, "wide": card, "coins": pi * 12.5**2, "tiles": 1.5 * sqrt(3) * 23**2}
    inked = sum((numpy.asarray(page).min(axis=2) < 128).sum() for page in pages("out/sheets.pdf", 50.8)) / 4
    assert inked == pytest.approx(sum(areas[key] * count for key, count in counts.items()), rel=0.03)


@pytest.mark.parametrize(("key", "colour", "size"), [("coins", BLUE, (25, 25)), ("tiles", CYAN, (46, 39.84))])
def test_a_token_has_its_own_shape_and_its_bleed_follows_it(key, colour, size):
    build(project(**{key: 1}), "--as", "cards,png", "--bleed", 2)
    page = pages("out/cards.pdf", 254)[0]
    left, top, _, bottom = box_of(page, colour)
    assert bottom - top == pytest.approx(10 * size[1] + 40, abs=3)
    assert page.getpixel((left + 25, top + 25)) == WHITE
    image = Image.open(f"out/png/{key}.png").convert("RGBA")
    assert (image.getpixel((3, 3))[3], image.getpixel((image.width // 2, image.height // 2))) == (0, (*colour, 255))


@pytest.mark.parametrize(
    ("key", "flags", "has_line"),
    [("coins", [], True), ("coins", ["--no-cut-lines"], False), ("cards", [], False), ("cards", ["--cut-lines"], True)],
)
def test_tokens_get_cut_lines_and_cards_can(key, flags, has_line):
    build(project(**{key: 1}), "--as", "sheets", "--bleed", 2, *flags)
    (page,) = pages("out/sheets.pdf", 254)
    left, top, right, bottom = box_of(page, BLUE if key == "coins" else RED)
    row = numpy.asarray(page)[(top + bottom) // 2, left + 3 : right - 3].max(axis=1)
    dark = numpy.flatnonzero(row < 200) + 3
    assert bool(len(dark)) == has_line
    assert all(min(x, right - left - x) == pytest.approx(19, abs=2.5) for x in dark)  # just outside the cut


def test_a_gap_parts_the_cards():
    build(project(cards=2), "--as", "sheets", "--gap", 3)
    left, _, right, _ = box_of(pages("out/sheets.pdf", 254)[0], RED)
    assert right - left == pytest.approx(635 + 30 + 635, abs=2)


@pytest.mark.parametrize(
    ("shape", "warnings"), [("rectangle", []), ("circle", ["outside-safe-zone"]), ("hexagon", ["outside-safe-zone"])]
)
def test_the_safe_zone_follows_the_shape(shape, warnings):
    layout = 'size = [40, 40]\n[[front]]\ntype = "text"\nbox = [4, 4, 20, 6]\ntext = "Corner"\n'
    folder = deck("name\nA\n", f'{PRINT_ONLY}size = "40x40"\nshape = "{shape}"\n', layout)
    assert build(folder, "--as", "sheets").warnings == warnings


@pytest.mark.parametrize("look", ["prototype", "plain", "picture", "emblem"])
@pytest.mark.parametrize("shape", ["circle", "hexagon"])
def test_the_bundled_looks_fit_a_token(look, shape):
    write("deck/cards.csv", "name,text\nForest,Take two wood.\n")
    write("deck/deck.toml", f'{PRINT_ONLY}layout = "{look}"\nsize = "30x30"\nshape = "{shape}"\n')
    build("deck", "--as", "duplex", "--strict")
    assert "Forest" in texts("out/duplex.pdf")[0]


def test_a_piece_that_fits_no_sheet_is_named_by_its_size():
    result = run("build", project(coins=1, wide=1), "--paper", "70x70", "--as", "sheets")
    assert result.status == 2 and "88.9 × 63.5 mm" in result.err
