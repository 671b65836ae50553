import os
from pathlib import Path

import pypdf
import pytest
from PIL import Image

from tests.helpers import (
    BLUE,
    GREEN,
    PRINT_ONLY,
    RED,
    WHITE,
    box_of,
    build,
    deck,
    face,
    near,
    picture,
    run,
    validate,
    write,
)

OVER_RED = """
[[front]]
type = "rect"
fill = "red"
[[front]]
type = "picture"
src = "{{ card.image }}"
fit = "{{ card.fit }}"
focus = "{{ card.focus }}"
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 50 70">{}</svg>'


def halves(size=(750, 1050)):
    """Green above blue."""
    image = Image.new("RGB", size, BLUE)
    image.paste(GREEN, (0, 0, size[0], size[1] // 2))
    return image


def showing(file):
    return deck(f"name,image\nA,{file}\n", layout=OVER_RED)


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_red_shows_through_a_transparent_png(mode):
    image = Image.new("RGBA", (750, 1050))
    image.paste((255, 255, 255, 255), (0, 0, 750, 100))
    picture("deck/a.png", image.convert(mode))
    card = face(showing("a.png"), "a")
    assert (card.getpixel((375, 500)), card.getpixel((375, 50))) == (RED, WHITE)


@pytest.mark.parametrize(("orientation", "turn"), [(1, 0), (3, 180), (6, 90), (8, 270)])
def test_a_jpeg_is_upright_and_its_notes_are_left_out(orientation, turn):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = orientation, "taken at home"
    picture("deck/a.jpg", halves().rotate(turn, expand=True), exif=exif)
    card = face(folder := showing("a.jpg"), "a")
    assert near(card.getpixel((20, 20)), GREEN) and near(card.getpixel((20, 1030)), BLUE)
    build(folder)
    assert b"taken at home" not in Path("out/sheets.pdf").read_bytes()


@pytest.mark.parametrize(
    ("image", "file"),
    [
        (Image.new("CMYK", (750, 1050), (0, 0, 0, 127)), "a.jpg"),
        (Image.new("I;16", (750, 1050), 32900), "a.png"),
        (Image.new("L", (750, 1050), 128), "a.jpg"),
    ],
)
def test_other_colour_modes(image, file):
    picture(f"deck/{file}", image)
    assert near(face(showing(file), "a").getpixel((99, 99)), (128, 128, 128))


def test_ninety_cards_with_art_at_1200_dpi_hold_it_once_at_300():
    picture("deck/big.jpg", size=(3000, 4200))
    build(deck("name,image\n" + "".join(f"C{n},big.jpg\n" for n in range(90)), layout=OVER_RED), "--as", "sheets")
    pages = pypdf.PdfReader("out/sheets.pdf").pages
    images = {each.idnum: each.get_object() for page in pages for each in page["/Resources"]["/XObject"].values()}
    assert [(each["/Width"], each["/Height"]) for each in images.values()] == [(750, 1050)]


@pytest.mark.parametrize(("size", "warnings"), [((372, 521), ["low-resolution"]), ((375, 525), [])])
def test_art_under_150_dpi(size, warnings):
    picture("deck/a.png", size=size)
    assert build(showing("a.png")).warnings == warnings


def test_a_windows_path_in_another_case_is_found():
    picture("deck/art/gale.png", BLUE)
    assert face(showing("art\\Gale.PNG"), "a").getpixel((99, 99)) == BLUE


def test_a_layout_sees_a_pictures_name_as_typed_and_not_this_machines_path():
    picture("deck/art/gale.png"), picture("deck/large/gale.png", BLUE)
    folder = deck("name,image\nA,gale.png\n", layout=OVER_RED.replace("{{ card.image }}", "large/{{ card.image }}"))
    assert face(folder, "a").getpixel((99, 99)) == BLUE


def test_a_missing_picture_is_one_warning_and_its_cards_get_drawn_art():
    folder = deck("name,image\nA,gone.png\nB,\nC,gone.png\n")
    (warning,) = build(folder).found(severity="warning")
    assert (warning["code"], warning["cards"]) == ("missing-picture", ["a", "c"])
    assert "Rows 2 and 4" in warning["message"]
    assert face(folder, "a").tobytes() == face(deck("name\nA\n", folder="bare"), "a").tobytes()


def test_art_is_matched_by_id_or_name_and_leftovers_are_reported():
    for name in ("x1.png", "zoe_comet.JPG", "stray.png"):
        picture(f"deck/art/{name}", BLUE)
    result = validate(folder := deck("id,name\nx1,Ada\nx2,Zoë Comet\nx3,Mako\n", layout=OVER_RED))
    assert "stray.png" in result.found("unused-picture")[0]["message"]
    assert result.found("missing-picture")[0]["cards"] == ["x3"]
    assert [near(face(folder, card).getpixel((99, 99)), BLUE) for card in ("x1", "x2", "x3")] == [True, True, False]


def test_focus_and_fit_steer_the_crop():
    picture("deck/tall.png", halves((750, 4200)))
    table = (
        "name,image,focus,fit\nTop,tall.png,top,\nLow,tall.png,50% 90%,\nWhole,tall.png,,contain\nOdd,tall.png,nose,\n"
    )
    folder = deck(table, layout=OVER_RED)
    assert [face(folder, card).getpixel((20, 520)) for card in ("top", "low", "whole")] == [GREEN, BLUE, RED]
    assert [(each["row"], each["column"]) for each in build(folder).found("bad-fit")] == [(5, "focus")]


def test_a_folder_of_finished_cards_is_a_deck_whose_edges_run_into_the_bleed():
    image = Image.new("RGB", (750, 1050), BLUE)
    image.paste(GREEN, (5, 5, 745, 1045))
    picture("cards/Card 10.png", image), picture("cards/Card 2.png", size=(750, 750)), picture("cards/back.png", GREEN)
    result = build("cards", "--as", "gamecrafter")
    assert [card["name"] for card in run("export", "cards").json["cards"]] == ["Card 2", "Card 10"]
    assert result.found("picture-shape")[0]["cards"] == ["card-2"]
    card = Image.open("out/gamecrafter/card-10.png")
    assert all(near(card.getpixel(corner), BLUE) for corner in ((0, 0), (824, 1124), (0, 500)))
    assert box_of(card, GREEN) == pytest.approx((42.5, 42.5, 782.5, 1082.5), abs=1.6)
    assert Image.open("out/gamecrafter/back.png").getpixel((0, 0)) == GREEN
    assert "inside pictures" in run("verify", "cards").err


@pytest.mark.parametrize("how", ["dots", "absolute", "link", "svg image", "svg use"])
def test_nothing_outside_the_folder_is_read_without_the_flag(how):
    secret = picture("secret.png", BLUE).resolve()
    write("secret.svg", SVG.format('<rect id="r" width="50" height="70" fill="blue"/>'))
    body = (
        '<use xlink:href="../secret.svg#r"/>'
        if how == "svg use"
        else f'<image width="50" height="70" xlink:href="{secret}"/>'
    )
    os.symlink(secret, write("deck/a.svg", SVG.format(body)).with_name("link.png"))
    folder = showing({"dots": "../secret.png", "absolute": secret, "link": "link.png"}.get(how, "a.svg"))
    assert not box_of(face(folder, "a"), BLUE)
    assert build(folder).warnings in (["outside-folder"], ["svg-feature"])
    assert bool(box_of(face(folder, "a", "--allow-outside"), BLUE)) == (how != "svg use")


def test_an_svg_that_multiplies_itself_is_refused():
    groups = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(9))
    write("deck/a.svg", SVG.format(f'<defs><rect id="g0"/>{groups}</defs><use href="#g9"/>'))
    assert build(showing("a.svg"), status=1).found("too-large")


def test_too_many_pixels():
    picture("deck/a.png", Image.new("1", (11_000, 11_000)))
    assert "pixels" in build(showing("a.png"), status=1).found("too-large")[0]["message"]


def test_a_damaged_picture_is_named():
    write("deck/a.png", "no picture")
    assert "a.png" in build(showing("a.png")).found("bad-picture")[0]["message"]
    whole = picture("deck/a.jpg", Image.effect_noise((750, 1050), 50)).read_bytes()
    write("deck/a.jpg", whole[: len(whole) // 2])
    assert build(showing("a.jpg"), status=1).found("bad-picture")[0]["file"] == "a.jpg"


def test_the_decks_back_is_a_picture():
    picture("deck/back.png", BLUE)
    assert face(deck("name\nA\n", PRINT_ONLY + 'back = "back.png"'), "back").getpixel((0, 0)) == BLUE


def test_a_turned_tiff_keeps_its_shape():
    exif = Image.Exif()
    exif[0x0112] = 6
    picture("deck/a.tif", BLUE, (525, 750), exif=exif)
    folder = deck("name,image,fit\nA,a.tif,contain\n", layout=OVER_RED)
    assert box_of(face(folder, "a"), BLUE) == pytest.approx((0, 262.5, 750, 787.5), abs=2)


@pytest.mark.parametrize("grey", [0.5, 128.0])
def test_a_tiff_of_floats_keeps_its_grey(grey):
    picture("deck/a.tif", Image.new("F", (750, 1050), grey))
    assert near(face(showing("a.tif"), "a").getpixel((99, 99)), (128, 128, 128))


def test_a_speck_of_a_picture_at_the_cut_is_not_run_on():
    picture("deck/a.png", BLUE)
    folder = deck("name,image\nA,a.png\n", layout=OVER_RED + "box = [0, 0, 1e-9, 1e-9]")
    assert box_of(face(folder, "a", "--bleed", 3), BLUE) is None


def test_an_svgs_edges_run_into_the_bleed_and_nothing_shows_twice():
    write(
        "deck/a.svg",
        SVG.format(
            '<rect x="5" y="5" width="10" height="10" fill="blue"/><rect y="60" width="50" height="10" fill="lime"/>'
        ),
    )
    card = face(showing("a.svg"), "a", "--bleed", 5.08)
    assert box_of(card, BLUE) == pytest.approx((135, 135, 285, 285), abs=2)
    assert box_of(card, GREEN) == pytest.approx((0, 960, 870, 1170), abs=2)


def test_saving_ink_pales_an_svg_as_a_whole():
    write("deck/a.svg", SVG.format('<rect width="50" height="70" fill="blue"/>' * 2))
    assert near(face(showing("a.svg"), "a", "--ink-saver").getpixel((99, 99)), (128, 128, 255))


def test_an_svgs_text_keeps_the_size_and_weight_of_its_font_rule():
    boxes = []
    for style in ("font: bold 30px/1.2 'Any Face', serif", "font-size: 30px; font-weight: bold"):
        write("deck/a.svg", SVG.format(f'<text y="40" fill="blue" style="{style}">Hi</text>'))
        boxes.append(box_of(face(showing("a.svg"), "a"), BLUE))
    assert boxes[0] == boxes[1] is not None


@pytest.mark.parametrize(
    ("src", "file", "column"),
    [
        ("faces/{{ card.kind }}.png", "cards.csv", "kind"),
        ("faces/{{ card.kind }}-{{ card.name }}.png", "layout.toml", "front[1].src"),
        ("faces/all.png", "layout.toml", "front[1].src"),
    ],
)
def test_a_missing_picture_is_blamed_on_what_names_it(src, file, column):
    folder = deck("name,kind\nSaw,tool", layout=f'[[front]]\ntype = "picture"\nsrc = "{src}"')
    (fault,) = run("build", folder, "--as", "png", "--json").found("missing-picture")
    assert (fault["file"], fault["column"]) == (file, column)
