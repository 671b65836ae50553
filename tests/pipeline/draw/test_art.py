import re
import tomllib
from itertools import combinations

import pytest

from pipeline.draw.art import geometry
from pipeline.draw.art.artwork import scenes_by_style
from pipeline.draw.art.styles import VIEW, art_styles
from pipeline.draw.colour import lightness
from pipeline.draw.pen import UPRIGHT, Pen
from pipeline.games.trumps.mask_outlines import HAIR
from pipeline.jobs.open import open_deck
from tests.helpers import ROOT

STYLES = ("mask", "hood", "emblem")
SEEDS = [f"card-{number}" for number in range(300)]
RED, GREEN, BLUE = (0.9, 0.1, 0.1), (0.1, 0.8, 0.1), (0.1, 0.1, 0.9)


def points(outline):
    numbers = [float(number) for number in re.findall(r"-?[\d.]+", outline)]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def draw_art(style, seed, colours):
    return art_styles()[style](seed, colours)


def outlines(style, seed, colours=()):
    return [outline for outline, _ in draw_art(style, seed, colours)]


@pytest.mark.parametrize("style", STYLES)
def test_the_seed_alone_decides_the_art(style):
    first = [draw_art(style, seed, ()) for seed in SEEDS]
    assert first == [draw_art(style, seed, ()) for seed in reversed(SEEDS)][::-1]
    assert len(set(map(tuple, first))) == len(SEEDS)


@pytest.mark.parametrize(("style", "deck", "least"), [("mask", "trumps", 6), ("emblem", "airships", 2)])
def test_bundled_cards_differ_in_shape_and_not_only_in_colour(style, deck, least):
    shapes = [set(outlines(style, card.id)) for card in open_deck(deck).cards]
    assert min(len(one ^ other) for one, other in combinations(shapes, 2)) >= least


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("colours", [(RED,), (RED, GREEN), (RED, GREEN, BLUE), (RED, GREEN, BLUE, RED)])
def test_given_colours_are_used_and_change_no_shape(style, colours):
    for seed in SEEDS[:20]:
        paints = [paint for _, paint in draw_art(style, seed, colours)]
        assert set(colours[:2]) <= {colour for paint in paints for colour in (*paint.fill, paint.stroke)}
        assert outlines(style, seed, colours) == outlines(style, seed)


@pytest.mark.parametrize("style", STYLES)
def test_art_is_small_and_comes_from_a_fixed_stock(style):
    pen = Pen(100, 100)
    sizes = [len(pen.drawing(draw_art(style, seed, ()), VIEW, (0, 0, 100, 100), UPRIGHT).code) for seed in SEEDS]
    assert max(sizes) < 12_000
    assert len({outline for number in range(3000) for outline in outlines(style, str(number))}) < 200


def test_an_emblem_stays_in_its_view():
    reach = [
        number for seed in SEEDS for each in outlines("emblem", seed) for point in points(each) for number in point
    ]
    assert min(reach) >= 0
    assert max(reach) <= 100


@pytest.mark.parametrize("colours", [(), ((0, 0, 0),), ((1, 1, 1),)])
def test_an_emblem_has_a_light_rim_within_a_dark_one(colours):
    for seed in SEEDS[:20]:
        rims = [paint for _, paint in draw_art("emblem", seed, colours) if paint.stroke and paint.width >= 4]
        outer, inner = sorted(rims, key=lambda paint: -paint.width)
        assert lightness(outer.stroke) < 0.2 < 0.7 < lightness(inner.stroke)


def test_half_an_outline_makes_the_whole():
    assert points(geometry.whole("M0 0Q4 0 4 4L0 8")) == [(0, 0), (4, 0), (4, 4), (0, 8), (-4, 4), (-4, 0), (0, 0)]


def test_a_window_cuts_an_outline():
    square = "M0 0L4 0L4 4L0 4Z"
    assert set(points(geometry.cut(square, "M2 2L9 2L9 9L2 9Z"))) == {(2, 2), (4, 2), (4, 4), (2, 4)}
    assert geometry.cut(square, "M5 5L9 5L9 9Z") == ""


def test_a_hood_has_no_buns_plaits_or_tails():
    tied = {geometry.moved(locks, 50, 0) for locks, _ in HAIR[3:7]}
    assert tied <= {outlines("mask", seed)[0] for seed in SEEDS}
    assert not tied & {outlines("hood", seed)[0] for seed in SEEDS}


@pytest.mark.parametrize(("look", "style"), [("lockup", "outlined"), ("rumble", "flat")])
def test_the_svg_scenes_hold_what_layouts_that_extend_a_released_look_read(look, style):
    released = tomllib.loads((ROOT / f"tests/released/768bc75/layouts/copy-{look}.toml").read_text("utf-8"))
    assert scenes_by_style()[style] == released["let"]["scenes"]
