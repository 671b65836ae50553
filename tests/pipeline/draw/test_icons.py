"""Icons as designers type them: any string, with a size, a baseline, a colour and a layer."""

import pytest

from tests.helpers import BLUE, GREEN, RED, box_of, build, deck, face, picture, texts, validate, write

SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
SVG += 'viewBox="0 0 10 10">{}</svg>'
SHEET = """
<g inkscape:label="Red Wood" id="layer1" style="display:none"><rect width="4" height="2" fill="red"/></g>
<g transform="translate(5 5)" fill="blue"><g id="stone"><rect width="2" height="4"/></g></g>
<symbol id="moss" viewBox="0 0 3 3"><rect width="3" height="3" fill="lime"/></symbol>
"""
TEXT = '[[front]]\ntype = "text"\nbox = [5, 20, 53, 60]\nsize = 12\ntext = "{{ card.text }}"\n'
SIDE = 0.92 * 12 * 300 / 72  # of an icon in that text, in pixels


def with_icons(icons, text, element=f"{TEXT}markup = true"):
    write("deck/red.svg", SVG.format('<rect width="10" height="10" fill="red"/>'))
    write("deck/sheet.svg", SVG.format(SHEET))
    return deck(f'name,text\nA,"{text}"\n', layout=f"[icons]\n{icons}\n{element}")


def size_of(image, colour):
    left, top, right, bottom = box_of(image, colour)
    return pytest.approx((right - left, bottom - top), abs=3)


@pytest.mark.parametrize(
    ("icons", "text", "left"),
    [
        ('"💡" = "red.svg"', "a💡b", "ab"),
        ('"❤" = "red.svg"', "a❤\ufe0fb", "ab"),
        ('"❤\ufe0f" = "red.svg"', "a❤b", "ab"),
        ('"{T}" = "red.svg"', "{T}: go", ":go"),
        ('w = { src = "red.svg", replaces = "Wood" }', r"Wood, Woods, wood, \Wood", ",Woods,wood,Wood"),
        ('w = { src = "red.svg", replaces = ["Wood", "Wood Pile"] }', "**2 Wood Pile**", "2"),
        ('w = { src = "red.svg", replaces = "Wood" }', "a [Wood]", "a"),
        ('w = { src = "red.svg", replaces = "(*)" }', "a (*) *b*", "ab"),
        ('heart = { replaces = "<3", fill = "red" }', "a <3", "a"),
        ('"💡" = { icon = "square", fill = "red" }', "a 💡", "a"),
    ],
)
def test_a_typed_string_is_its_icon(icons, text, left):
    assert box_of(face(with_icons(icons, text), "a", "--as", "sheets", "--strict"), RED)
    assert "".join(texts("out/sheets.pdf")[0].split()) == left


def test_without_markup_a_symbol_is_an_icon_and_a_word_stays():
    source = with_icons('w = { src = "red.svg", replaces = ["Wood", "🪵"] }', "Wood *Elf* 🪵", TEXT)
    assert size_of(face(source, "a", "--as", "sheets", "--strict"), RED) == (SIDE, SIDE)
    assert texts("out/sheets.pdf")[0].strip() == "Wood *Elf*"


def test_size_and_baseline():
    icons = 'a = "red.svg"\nb = { src = "red.svg", fill = "blue", size = 2 }\n'
    card = face(with_icons(icons + 'c = { src = "red.svg", fill = "lime", baseline = 0.5 }', "[a][b][c]"), "a")
    usual, large, raised = (box_of(card, colour) for colour in (RED, BLUE, GREEN))
    assert size_of(card, BLUE) == (2 * SIDE, 2 * SIDE)
    assert usual[2] < large[0] and large[2] < raised[0]
    assert usual[1] - raised[1] == pytest.approx(25, abs=1)


@pytest.mark.parametrize(
    ("body", "fill", "colour"),
    [
        ('<path d="M0 0H10V10H0Z"/>', "", BLUE),
        ('<style>path{fill:none;stroke:currentColor;stroke-width:4}</style><path d="M0 5H10"/>', "", BLUE),
        ('<rect width="10" height="10" style="fill:red"/>', "", RED),
        ('<rect width="10" height="10" style="fill:#fff"/>', ', fill = "lime"', GREEN),
        ('<clipPath id="c"><circle r="9"/></clipPath><rect width="10" height="10" clip-path="url(#c)"/>', "", BLUE),
    ],
)
def test_one_colour_takes_its_fill_and_black_takes_the_texts(body, fill, colour):
    write("deck/a.svg", SVG.format(body))
    assert box_of(face(with_icons(f'"💡" = {{ src = "a.svg"{fill} }}', "💡", f'{TEXT}colour = "blue"'), "a"), colour)


@pytest.mark.parametrize("file", ["sheet.svg", "a.png"])
def test_a_fill_that_cannot_be_taken_is_a_warning(file):
    picture("deck/a.png", BLUE, (99, 99))
    source = with_icons(f'a = {{ src = "{file}", fill = "lime" }}', "[a]")
    write("deck/sheet.svg", SVG.format(SHEET + '<circle r="2"/>'))
    assert build(source, "--as", "png").warnings == ["svg-feature"]


def test_a_layer_by_label_or_id_is_trimmed_to_its_drawing():
    icons = 'a = "sheet.svg#Red Wood"\nb = "sheet.svg#stone"\nc = { src = "sheet.svg#moss" }'
    card = face(with_icons(icons, "[a] [b] [c]"), "a", "--strict")
    assert [size_of(card, each) for each in (RED, BLUE, GREEN)] == [(SIDE, SIDE / 2), (SIDE / 2, SIDE), (SIDE, SIDE)]


def test_a_pictures_layer_keeps_its_place_and_takes_a_colour():
    element = '[[front]]\ntype = "picture"\nbox = [0, 0, 50.8, 50.8]\nsrc = "{{ card.text }}"\ncolour = "lime"'
    card = face(with_icons("", "sheet.svg#stone", element), "a")
    assert box_of(card, GREEN) == pytest.approx((300, 300, 420, 540), abs=1) and not box_of(card, BLUE)


def test_an_icon_element_takes_a_typed_string():
    element = '[[front]]\ntype = "icon"\nicon = "{{ card.text }}"'
    assert box_of(face(with_icons('w = { src = "red.svg", replaces = "Wood" }', "Wood", element), "a"), RED)


def test_a_layout_adjusts_an_icon_of_the_one_that_it_extends():
    source = with_icons('w = "red.svg"', "Wood")
    (source / "layout.toml").rename("deck/base.toml")
    write("deck/layout.toml", 'format = 1\nextends = "base.toml"\n[icons]\nw = { replaces = "Wood", fill = "blue" }')
    assert size_of(face(source, "a"), BLUE) == (SIDE, SIDE)


@pytest.mark.parametrize(
    ("icons", "code", "words"),
    [
        ('a = "sheet.svg#ston"', "missing-picture", '"stone"'),
        ('a = "cut.svg"', "bad-picture", "plain SVG"),
        ('a = { src = "nope.svg#a" }', "missing-file", "nope.svg"),
        ('a = { src = "red.svg", d = "M0 0" }', "bad-layout", "both"),
        ('a = { replaces = "x" }', "bad-layout", "nothing to draw"),
        ('a = { icon = "haert" }', "bad-layout", '"heart"'),
        ('a = { src = "red.svg", fill = "redd" }', "bad-layout", "not a colour"),
        ('a = { src = "red.svg", size = 12 }', "bad-setting", "0.1 to 10"),
        ('"💡" = "red.svg"\na = { src = "red.svg", replaces = "💡" }', "bad-layout", "two icons"),
    ],
)
def test_validate_names_a_faulty_icon(icons, code, words):
    write("deck/cut.svg", "<svg")
    [error] = validate(with_icons(icons, "[a]")).found(severity="error")
    assert error["code"] == code and words in error["message"] + error["hint"]
