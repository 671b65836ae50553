"""Finished cards as other programs save them, crops, and kinds of picture file."""

import shutil
import struct
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from tests.helpers import BLUE, CASES, GREEN, RED, box_of, build, cards, deck, face, near, picture, validate, write

BLACK = (0, 0, 0)


def framed(size, margin):
    """Green within a blue margin."""
    image = Image.new("RGB", size, BLUE)
    image.paste(GREEN, (margin, margin, size[0] - margin, size[1] - margin))
    return image


def notes(result, code):
    return result.found(code, "note")


@pytest.mark.parametrize(
    ("pixels", "margin", "size"),
    [
        ((822, 1122), 36, "poker"),
        ((825, 1125), 37, "poker"),
        ((1096, 1496), 48, "poker"),
        ((1122, 822), 36, "poker"),
        ((815, 1110), 35, "trading"),
        ((900, 900), 37, "2.75x2.75in"),
        ((750, 1050), 0, "poker"),
        ((1000, 1000), 0, "70x70"),
    ],
)
def test_a_picture_with_its_own_bleed_is_cut_at_the_right_place(pixels, margin, size):
    for name in ("a", "back"):
        picture(f"cards/{name}.png", framed(pixels, margin))
    result = build("cards", "--as", "png", "--size", size, "--bleed", 2.54, "--strict")
    assert bool(notes(result, "own-bleed")) == bool(margin)
    for name in ("a", "back"):
        card = Image.open(f"out/png/{name}.png")
        edge = 30 if margin else 0
        assert box_of(card, GREEN) == pytest.approx((edge, edge, card.width - edge, card.height - edge), abs=2)


def test_the_known_case_of_own_bleed_reaches_the_shop_pixel_for_pixel():
    (note,) = notes(build(CASES / "faults/own-bleed", "--as", "mpc"), "own-bleed")
    assert note["cards"] == ["fox", "wolf"]
    given = Image.open(CASES / "faults/own-bleed/fox.png").convert("RGB")
    assert Image.open("out/mpc/fox.png").tobytes() == given.tobytes()


def test_the_setting_says_how_much_bleed_pictures_have():
    picture("cards/a.png", framed((822, 1122), 36))
    assert box_of(face("cards", "a", "--picture-bleed", 0), GREEN)[0] == pytest.approx(33, abs=2)
    picture("cards/a.png", framed((900, 1200), 75))
    write("cards/deck.toml", "format = 1\n[print]\npicture_bleed = 6.35")
    assert box_of(face("cards", "a", "--strict"), GREEN) == (0, 0, 750, 1050)


def test_a_wide_picture_is_turned_to_fill_the_card():
    image = Image.new("RGB", (1050, 750), BLUE)
    image.paste(GREEN, (0, 0, 1050, 100))
    picture("cards/a.png", image), picture("cards/back.png", image)
    result = build("cards", "--as", "png", "--strict")
    assert box_of(Image.open("out/png/a.png"), GREEN) == pytest.approx((0, 0, 100, 1050), abs=1)
    assert box_of(Image.open("out/png/back.png"), GREEN) == pytest.approx((650, 0, 750, 1050), abs=1)
    size = notes(result, "turned-picture")[0]["hint"].split()[-1]
    assert not notes(build("cards", "--as", "png", "--size", size, "--strict"), "turned-picture")
    known = build(CASES / "faults/landscape-card", "--as", "sheets", "--strict")
    assert notes(known, "turned-picture")[0]["cards"] == ["castle"]


def test_the_hint_for_another_shape_gives_its_size():
    picture("cards/a.png", size=(900, 1000))
    size = build("cards").found("picture-shape")[0]["hint"].split("--size ")[1].split(";")[0]
    build("cards", "--size", size, "--strict")


@pytest.mark.parametrize("file", ["known", "clear.png", "white.jpg", "drawn.svg"])
def test_round_corners_are_filled_with_the_borders_colour(file):
    image = Image.new("RGBA", (750, 1050), (255, 255, 255, 0))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, 749, 1049), 45, GREEN, BLUE, 30)
    if file == "known":
        shutil.copy(CASES / "faults/round-corners/fox.png", write("cards/known.png", ""))
    elif file == "drawn.svg":
        body = '<rect width="50" height="70" rx="3" fill="blue"/>'
        write("cards/drawn.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 70">{body}</svg>')
    else:
        picture(f"cards/{file}", image if file == "clear.png" else image.convert("RGB"), quality=90)
    for bleed, reach in ((3, 55), (0, 20)):
        card = face("cards", Path(file).stem, "--bleed", bleed, "--strict")
        for x, y in ((x, y) for x in (0, card.width - reach) for y in (0, card.height - reach)):
            colours = card.crop((x, y, x + reach, y + reach)).getcolors(reach**2)
            assert all(near(colour, BLACK if file == "known" else BLUE, 50) for _, colour in colours)


def test_a_white_border_is_no_round_corner():
    image = Image.new("RGB", (750, 1050), "white")
    ImageDraw.Draw(image).rounded_rectangle((20, 20, 729, 1029), 45, BLUE)
    picture("cards/a.png", image)
    assert face("cards", "a").tobytes() == image.tobytes()


@pytest.mark.parametrize(
    ("front", "back"),
    [
        ("fox_front", "fox_back"), ("fox", "Fox-Back"), ("front fox", "back fox"), ("fox (face)", "fox (back)"),
        ("fronts/fox", "backs/fox"), ("foxFront", "foxBack"), ("fox_recto", "fox_verso"),
    ],
)  # fmt: skip
def test_a_picture_named_as_a_cards_back_goes_behind_it(front, back):
    for name, colour in ((front, RED), (back, BLUE), ("back", GREEN), ("Come Back", RED), ("Hunchback", RED)):
        picture(f"cards/{name}.png", colour, (500, 700))
    assert notes(build("cards", "--as", "mpc", "--strict"), "paired-backs")
    rows = [line.split(",") for line in Path("out/mpc/order.csv").read_text().splitlines()[1:]]
    behind = {name: Image.open(f"out/mpc/{file}").getpixel((9, 9)) for name, _, file, _ in rows}
    assert behind == {"fox": BLUE, "Come Back": GREEN, "Hunchback": GREEN}


def test_the_known_case_of_paired_backs():
    assert [card["name"] for card in cards(CASES / "faults/paired-backs")] == ["fox", "wolf"]


def test_heic_is_read():
    import pi_heif

    colour = pi_heif.open_heif(CASES / "faults/heic/art/ann.heic").to_pillow().getpixel((9, 9))
    assert set(build(CASES / "faults/heic", "--as", "png").warnings) <= {"low-resolution"}
    assert all(near(Image.open(f"out/png/{name}.png").getpixel((375, 250)), colour) for name in ("ann", "bea"))


@pytest.mark.parametrize("table", ["name\nAnn\nBea\n", "name,image\nAnn,ann.png\nBea,\n", None])
def test_no_file_in_art_is_passed_over_without_a_word(table):
    picture("deck/art/ann.png"), picture("deck/art/old/cy.png")
    for name in ("bea.psd", "notes", ".DS_Store", "Thumbs.db"):
        write(f"deck/art/{name}", "?")
    said = " ".join(each["message"] for each in validate(deck(table) if table else "deck").found("unused-picture"))
    assert [name in said for name in ("bea.psd", "notes", "old/cy.png", "ann.png", "Store", "Thumbs")] == [True] * 3 + [
        False
    ] * 3


def test_no_file_among_finished_cards_is_passed_over_without_a_word():
    picture("deck/ann.png"), picture("deck/fronts/bea.png"), picture("deck/back.png"), picture("deck/more/cy.png")
    picture("deck/out/sheet.png")
    lost = ["di.pdf", "ed.docx", "flo", "fronts/gus.psd"]
    for name in (*lost, "README.md", "Thumbs.db", "out/manifest.json", "out/sheets.pdf", "output/deck/sheets.pdf"):
        write(f"deck/{name}", "?")
    assert [each["message"] for each in validate("deck").found("unused-picture")] == [
        "4 files cannot be read as a picture: di.pdf, ed.docx, flo and fronts/gus.psd.",
        "No card has more/cy.png.",
    ]


def test_a_folder_of_nothing_but_pdfs_is_told_what_to_save():
    write("deck/ann.pdf", "?")
    assert "save finished cards as PNG" in validate("deck").found("no-deck")[0]["hint"]


def portrait(height):
    """Blue, with a green head and a red foot."""
    image = Image.new("RGB", (800, height), BLUE)
    image.paste(GREEN, (0, 0, 800, 30))
    image.paste(RED, (0, height - 30, 800, height))
    return image


@pytest.mark.parametrize(("height", "focus", "warns"), [(1000, "", False), (2000, "", True), (2000, "top", False)])
def test_a_tall_picture_keeps_its_top_and_losing_over_half_is_a_warning(height, focus, warns):
    picture("deck/a.png", portrait(height))
    result = build(
        deck(f"name,power,image,focus\nA,1,a.png,{focus}\nB,2,,\n", 'format = 1\ngame = "trumps"'), "--as", "png"
    )
    assert box_of(Image.open("out/png/a.png"), GREEN)
    assert bool(result.found("picture-cropped", "warning")) == warns


@pytest.mark.parametrize("layout", ["trumps", "emblem", "plain"])
@pytest.mark.parametrize("subtitle", ["", "The Tall One"])
def test_contain_shows_all_of_it(layout, subtitle):
    picture("deck/a.png", portrait(1200))
    table = f"name,subtitle,power,image,fit\nA,{subtitle},1,a.png,contain\nB,,2,,\n"
    card = face(deck(table, f'format = 1\ngame = "trumps"\nlayout = "{layout}"'), "a")
    left, top, right, _ = box_of(card, GREEN)
    bottom = top + round(1.5 * (right - left))
    colours = card.crop((left + 22, bottom - 9, right - 22, bottom - 4)).getcolors(9999)
    assert all(near(colour, RED, 40) for _, colour in colours)


def profile(space, tags):
    table, body = struct.pack(">I", len(tags)), b""
    for name, data in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(data))
        body += data
    head = struct.pack(">I", 128 + len(table) + len(body)) + b"\0\0\0\0\2\x10\0\0mntr" + space + b"XYZ " + bytes(12)
    return (head + b"acsp" + bytes(28) + struct.pack(">3i", 63190, 65536, 54061)).ljust(128, b"\0") + table + body


@pytest.mark.parametrize("mode", ["P", "P clear", "RGB", "RGBA", "L", "LA"])
def test_a_colour_profile_is_applied_in_every_mode(mode):
    """The profile is linear, so its half grey is sRGB's 188."""
    points = {b"wtpt": (63190, 65536, 54061), b"rXYZ": (28578, 14581, 912), b"gXYZ": (25241, 46981, 6362)}
    points[b"bXYZ"] = (9376, 3972, 46799)
    tags = {name: b"XYZ \0\0\0\0" + struct.pack(">3i", *point) for name, point in points.items()}
    tags |= dict.fromkeys((b"rTRC", b"gTRC", b"bTRC", b"kTRC"), b"curv" + bytes(8))
    image = Image.new("RGB", (375, 525), (128, 128, 128))
    options = {"icc_profile": profile(b"GRAY" if "L" in mode else b"RGB ", tags)} | (
        {"transparency": 9} if " " in mode else {}
    )
    picture("cards/a.png", image.quantize() if "P" in mode else image.convert(mode), **options)
    assert near(face("cards", "a").getpixel((99, 99)), (188, 188, 188), 2)
