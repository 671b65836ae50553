"""Outlined and justified text, installed fonts, and lengths with units, as they print."""

from itertools import groupby
from pathlib import Path

import pytest

from pipeline.draw.text import families, installed
from tests.fonts import block_font
from tests.helpers import BLUE, MM, RED, box_of, build, characters, deck, face, texts, validate

PROSE = "When this enters play, draw two cards and gain a coin. Then each rival discards a card, or pays one coin."


def text_deck(keys, text="HH", top=""):
    element = f'[[front]]\ntype = "text"\nbox = [5, 10, 50, 60]\ntext = "{{{{ card.text }}}}"\n{keys}'
    return deck(f'name,text\nA,"{text}"\n', layout=top + element)


def line_ends(source):
    """In millimetres from the card's left edge."""
    build(source, "--as", "cards", "--bleed", 0)
    letters = [box for char, box in characters("out/cards.pdf") if char in "aceimnorsuvwxz,."]
    lines = groupby(letters, lambda box: round((box[1] - letters[0][1]) / (11 * 1.15)))
    return [max(box[2] for box in line) / MM for _, line in lines]


@pytest.mark.parametrize("text", [PROSE, PROSE.replace("two cards", "**two cards** [heart]")])
def test_justified_lines_reach_the_edge_but_for_a_paragraphs_last(text):
    keys = "size = 11\nmarkup = true\n"
    text = f"{text}\nNo more.".replace("d ", "de ").replace("h ", "he ").replace("y", "z")
    *full, last, alone = line_ends(text_deck(keys + 'align = "justify"', text))
    ragged = line_ends(text_deck(keys, text))
    assert len(full) >= 3
    assert all(54 < end <= 55.01 for end in full)
    assert min(ragged[:-2]) < 53
    assert [last, alone] == pytest.approx(ragged[-2:])


def test_an_outline_lies_outside_the_letters_and_is_not_found_twice():
    plain = box_of(face(text_deck('size = 60\ncolour = "red"'), "a"), RED)
    source = text_deck('size = 60\ncolour = "red"\nstroke = "blue"\nstroke_width = "0.04in"')
    image = face(source, "a")
    assert box_of(image, RED) == pytest.approx(plain, abs=1)
    assert box_of(image, BLUE) == pytest.approx((plain[0] - 12, plain[1] - 12, plain[2] + 12, plain[3] + 12), abs=2)
    build(source, "--as", "cards")
    assert texts("out/cards.pdf")[0].split() == ["HH"]


@pytest.fixture
def block_is_installed(monkeypatch):
    Path("fonts").mkdir()
    block_font(Path("fonts/any-name.ttf"), "H ")
    monkeypatch.setattr(installed, "font_folders", lambda: [Path("fonts").resolve()])
    caches = (installed.installed_fonts, installed._by_name, families._installed)
    for each in caches:
        each.cache_clear()
    yield
    for each in caches:
        each.cache_clear()


@pytest.mark.parametrize(("font", "top"), [("block", ""), ("title", '[fonts]\ntitle = "Block"\n')])
def test_an_installed_font_goes_by_its_name(block_is_installed, font, top):
    image = face(text_deck(f'size = 72\ncolour = "red"\nfont = "{font}"', "H", top), "a")
    assert box_of(image.crop(box := box_of(image, RED)).crop((2, 2, 230, 200)), (255, 255, 255)) is None
    assert (box[2] - box[0], box[3] - box[1]) == pytest.approx((240, 210), abs=2)


@pytest.mark.parametrize(("keys", "top"), [('font = "Blok"', ""), ('font = "title"', '[fonts]\ntitle = "Blok"\n')])
def test_a_font_that_is_not_installed_is_an_error(block_is_installed, keys, top):
    [error] = validate(text_deck(keys, top=top)).found(severity="error")
    assert error["hint"].startswith('did you mean "Block"? Or install it')
    assert validate(text_deck(keys.replace("Blok", "Block"), top=top.replace("Blok", "Block"))).status == 0


@pytest.mark.parametrize("line", ["colour = #c0392b", "fill = [#c0392b, #fff]", 'fill = ["red", #c0392b]'])
def test_a_colour_without_quotes_is_named(line):
    [error] = validate(text_deck(line)).found("bad-toml")
    assert '"#c0392b"' in error["hint"]
    assert error["row"] == 6


def test_lengths_with_units_print_as_their_millimetres_and_points():
    rect = '[[front]]\ntype = "rect"\nfill = "blue"\nbox = [{}, {}, {}, 10]\n'
    bare = face(text_deck("size = 36\nleading = 2", "H\nH", rect.format(3.175, 15, "'w - 25.4'")), "a")
    top = rect.format("'0.125in'", "'1.5cm'", "'w - 72pt'")
    assert face(text_deck('size = "0.5in"\nleading = "72pt"', "H\nH", top), "a").tobytes() == bare.tobytes()
    assert box_of(bare, BLUE)[:2] == pytest.approx((37.5, 177), abs=1)
