"""Text on cards, read back from the real PDF. Several are rows of the table of faults that other tools have."""

import csv
import io

import pytest
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from pipeline.draw.text import families as fonts
from tests.fonts import block_font
from tests.helpers import MM, RED, box_of, build, characters, deck, face, texts

BOX = '[[front]]\ntype = "text"\nbox = [10, 10, 40, 12]\ntext = "{{ card.text }}"\nsize = 9\ncolour = "red"\n'


def card_with(text, more="", layout=BOX, top=""):
    csv.writer(table := io.StringIO()).writerows([["name", "text"], ["Ada", text]])
    return deck(table.getvalue(), layout=layout and top + layout + more)


def printed(folder):
    result = build(folder, "--as", "cards", "--bleed", 0)
    return result, texts("out/cards.pdf")[0], characters("out/cards.pdf")


def inside_the_box(found):
    return all(
        left >= 10 * MM - 0.5 and right <= 50 * MM + 0.5 and bottom >= 66.9 * MM - 0.5 and top <= 78.9 * MM + 0.5
        for _, (left, bottom, right, top) in found
    )


def test_eight_short_lines_in_a_box_for_three_shrink_if_they_may():
    result, text, found = printed(card_with("\n".join(f"line{n}" for n in range(8)), "min_size = 3"))
    assert (result.warnings, text.split()) == ([], [f"line{n}" for n in range(8)])
    assert inside_the_box(found)


def test_eight_short_lines_that_may_not_shrink_are_reported_and_stay_in_their_box():
    result, text, found = printed(card_with("\n".join(f"line{n}" for n in range(8))))
    (warning,) = result.found("text-overflow")
    assert (warning["cards"], warning["column"], warning["row"]) == (["ada"], "text", 2)
    assert text.endswith("…")
    assert inside_the_box(found)


def test_a_word_wider_than_its_box_is_broken_and_not_lost():
    _, text, found = printed(card_with("W" * 60))
    assert text.count("W") == 60
    assert inside_the_box(found)


@pytest.mark.parametrize(
    "text",
    [
        "Żółć ěř ★",
        "Ελληνικά",
        "Кириллица",
        "Tiếng Việt",
        "R&D <b",
        "{{ 7*7 }}",
        "<img src=a.png>",
        "**x** [star] \\(",
        "a) Tj (",
    ],
)
@pytest.mark.parametrize("layout", [BOX, None])
def test_text_prints_as_typed(text, layout):
    result, found, _ = printed(card_with(text, layout=layout))
    assert text in found
    assert result.warnings == ["html-text"] * ("<img" in text)


def test_shaped_text_can_be_searched():
    assert "हिन्दी" in printed(card_with("हिन्दी"))[1]


def test_a_glyph_that_no_font_has():
    (warning,) = build(card_with("x\U0010fffd"), "--as", "sheets").found("missing-glyph")
    assert warning["cards"] == ["ada"]
    assert all(part in warning["message"] for part in ("Ada", "\U0010fffd", "U+10FFFD"))


@pytest.mark.parametrize("file", ["block.ttf", "block.otf"])
def test_sixty_chinese_characters_wrap_in_the_users_font(file):
    chinese = "".join(chr(0x4E00 + n) for n in range(60))
    folder = card_with(chinese, top=f'[fonts]\nfallback = ["{file}"]\n')
    block_font(folder / file, chinese)
    result, text, found = printed(folder)
    assert ("".join(text.split()), result.warnings) == (chinese, [])
    assert inside_the_box(found)
    left, _, right, _ = box_of(face(folder, "ada"), RED)
    assert right - left > 35 / 25.4 * 300  # the blocks really print


@pytest.mark.parametrize(("first", "last"), [("שלום", "עץ"), ("مرحبا", "دين")])
def test_right_to_left_text_keeps_its_number(first, last):
    _, _, found = printed(card_with(f"{first} 120 {last}"))
    seen = "".join(char for char, box in sorted(found, key=lambda each: each[1][0] + each[1][2]))
    assert seen == f"{last[::-1]}120{first[::-1]}"
    assert found and max(box[2] for _, box in found) > 48 * MM  # it starts at the right


def test_arabic_is_joined():
    folder = card_with("ببببب", layout=BOX.replace("size = 9", "size = 24"))
    image = face(folder, "ada")
    left, top, right, bottom = box_of(image, RED)
    assert all(box_of(image.crop((x, top, x + 1, bottom)), RED) for x in range(left, right))


def test_markup_where_the_layout_turns_it_on():
    folder = card_with("**Bold** *it* 2 * 3 [star] [nothing] \\*x\\*", "markup = true")
    _, text, _ = printed(folder)
    assert " ".join(text.split()) == "Bold it 2 * 3 [nothing] *x*"
    pdf = (folder.parent / "out/cards.pdf").read_bytes()
    assert b"SourceSansPro-Bold" in pdf and b"SourceSansPro-It" in pdf


def test_an_inline_icon_is_drawn():
    left, top, right, bottom = box_of(face(card_with("[square]", "markup = true"), "ada"), RED)
    assert 20 < right - left < 40
    assert abs((right - left) - (bottom - top)) <= 1


@pytest.mark.parametrize(("align", "x"), [("left", 10), ("centre", 30), ("right", 50)])
@pytest.mark.parametrize(("valign", "y"), [("top", 10), ("middle", 16), ("bottom", 22)])
def test_alignment(align, x, valign, y):
    _, _, [(_, (left, bottom, right, top))] = printed(card_with("H", f'align = "{align}"\nvalign = "{valign}"'))
    assert abs((left + right) / 2 / MM - x) < 1.3
    assert abs(88.9 - (top + bottom) / 2 / MM - y) < 2


def test_a_users_own_font_and_one_that_is_no_font():
    folder = card_with("AB", 'font = "title"', top='[fonts]\ntitle = "block.otf"\n')
    block_font(folder / "block.otf", "AB ")
    _, text, found = printed(folder)
    assert (text, round(found[1][1][0] - found[0][1][0])) == ("AB", 9)
    (folder / "block.otf").write_text("no font")
    assert build(folder, status=1).errors == [("bad-font", None, None)]


def test_text_near_the_cut_and_strict():
    folder = card_with("Edge", layout=BOX.replace("[10, 10,", "[2, 10,"))
    assert build(folder).warnings == ["outside-safe-zone"]
    assert build(folder, "--strict", out="strict", status=1).errors == [("outside-safe-zone", 2, "text")]
    assert not (folder.parent / "strict").exists()


def test_a_character_that_is_only_in_colour_layers_is_missing():
    folder = card_with("\U0010fffd", top='[fonts]\nfallback = ["colour.ttf"]\n')
    block_font(folder / "colour.ttf", "\U0010fffdx")
    font = TTFont(folder / "colour.ttf")
    font["glyf"]["u10fffd"] = TTGlyphPen(None).glyph()
    font["COLR"], font["CPAL"] = buildCOLR({"u10fffd": [("u78", 0)]}), buildCPAL([[(1, 0, 0, 1)]])
    font.save(folder / "colour.ttf")
    assert printed(folder)[0].warnings == ["missing-glyph"]


def test_the_users_font_folder_is_searched_past_what_is_no_font(tmp_path, monkeypatch):
    (tmp_path / "fonts/folder.ttf").mkdir(parents=True)
    block_font(tmp_path / "fonts/block.otf", "\U0003fffd")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(fonts, "installed_fonts", fonts.installed_fonts.__wrapped__)
    assert fonts.Fonts().stand_in("\U0003fffd", 400, False).font.title == "Block"
