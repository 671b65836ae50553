"""Images, print shops, the virtual table, the box and the archive."""

import json
import re
import struct
import zipfile
from itertools import pairwise
from pathlib import Path

import numpy
import pypdf
import pytest
from PIL import Image

from tests.helpers import (
    BLUE,
    GREEN,
    MM,
    PRINT_ONLY,
    RED,
    SAMPLE,
    box_of,
    build,
    deck,
    near,
    numbered,
    pages,
    picture,
    run,
    texts,
    write,
)

COLOURS = '[[front]]\ntype = "rect"\nfill = "{{ card.colour }}"\n[[back]]\ntype = "rect"\nfill = "lime"'


@pytest.mark.parametrize(
    ("flags", "size", "dpi"),
    [
        (["png"], (750, 1050), 300),
        (["png", "--dpi", 100], (250, 350), 100),
        (["gamecrafter"], (825, 1125), 300),
        (["mpc"], (822, 1122), 300),
        (["gamecrafter", "--size", "tarot"], (900, 1500), 300),
        (["gamecrafter", "--size", "trading"], (825, 1125), 300),
        (["gamecrafter", "--size", "120x70"], (900, 1500), 300),
        (["mpc", "--size", "63x88"], (816, 1110), 300),
    ],
)
def test_one_image_for_each_distinct_face_at_its_exact_size(flags, size, dpi):
    build(deck("name,count,colour\nA,3,red\nB,1,blue\n", layout=COLOURS), "--as", *flags)
    images = {path.stem: Image.open(path) for path in Path("out", flags[0]).glob("*.png")}
    assert {name: image.getcolors() for name, image in images.items()} == {
        name: [(size[0] * size[1], colour)] for name, colour in (("a", RED), ("b", BLUE), ("back", GREEN))
    }
    assert all((image.size, round(image.info["dpi"][0])) == (size, dpi) for image in images.values())


def test_a_wide_card_is_turned_upright_at_its_true_size_with_its_top_behind_its_top():
    bar = 'type = "rect"\nbox = [4, 4, 80, 10]\nfill = "red"\n'
    source = deck("name\nA\n", layout=f"size = [88, 63]\n[[front]]\n{bar}[[back]]\n{bar}")
    assert not build(source, "--as", "gamecrafter").warnings
    front, back = (box_of(Image.open(f"out/gamecrafter/{name}.png"), RED) for name in ("a", "back"))
    assert front == pytest.approx((88, 90, 206, 1035), abs=1)
    assert back == pytest.approx((825 - 206, 90, 825 - 88, 1035), abs=1)


@pytest.mark.parametrize(("shop", "size"), [("gamecrafter", "trumps"), ("gamecrafter", "euro"), ("mpc", "50x120")])
def test_a_size_that_the_shop_does_not_sell_is_a_warning_that_lists_its_sizes(shop, size):
    source = deck("name,colour\nA,red\n", layout=COLOURS)
    (warning,) = build(source, "--as", shop, "--size", size).found("shop-size")
    listed = warning["hint"].partition(" of ")[2].split(", ")
    assert {"poker", "tarot"} < set(listed)
    build(source, "--as", shop, "--size", listed[-1], "--strict")
    build(source, "--as", shop, "--size", size, "--strict", status=1)


def test_awkward_names_give_distinct_files_inside_the_folder():
    build(deck("id,name\n,Twin\n,Twin\n,AC/DC\n../../up,Up\nUP,Up too\ncon,Con\nback,Back\n"), "--as", "png")
    names = sorted(path.stem.lower() for path in Path().rglob("*.png") if path.parent == Path("out/png"))
    assert names == ["ac-dc", "back", "back-card", "con-2", "twin", "twin-2", "up", "up-2"]


def saved_object():
    return json.loads(Path("out/tts/deck.json").read_text())["ObjectStates"][0]


def slot_colour(card, url):
    sheet = card["CustomDeck"][str(card["CardID"] // 100)]
    image = Image.open(Path("out/tts", sheet[url].rpartition("/")[2]))
    assert max(image.size) <= 4096 and sheet["NumWidth"] <= 10 and sheet["NumHeight"] <= 7
    if url == "BackURL" and not sheet["UniqueBack"]:
        return image.getpixel((image.width // 2, image.height // 2))
    row, column = divmod(card["CardID"] % 100, sheet["NumWidth"])
    return image.getpixel(
        ((column + 0.5) * image.width / sheet["NumWidth"], (row + 0.5) * image.height / sheet["NumHeight"])
    )


def test_tabletop_simulator_finds_each_card_and_its_back():
    picture("deck/own.png", BLUE)
    rows = "".join(f"C{n},#{3 * n:02x}0000,{2 if n == 5 else 1},{'own.png' * (n == 71)}\n" for n in range(72))
    build(deck(f"name,colour,count,back\n{rows}", layout=COLOURS), "--as", "tts", "--size", "mini")
    pack = saved_object()
    cards = {card["Nickname"]: card for card in pack["ContainedObjects"]}
    assert (pack["Name"], len(pack["DeckIDs"]), list(pack["CustomDeck"])) == ("DeckCustom", 73, ["1", "2"])
    assert pack["DeckIDs"] == [card["CardID"] for card in pack["ContainedObjects"]]
    for n in (0, 12, 68, 69, 71):
        assert near(slot_colour(cards[f"C{n}"], "FaceURL"), (3 * n, 0, 0), 1)
        assert slot_colour(cards[f"C{n}"], "BackURL") == (BLUE if n == 71 else GREEN)


def test_a_deck_of_one_is_a_card():
    build(deck("name,colour\nA,red\n", layout=COLOURS), "--as", "tts", "--tts-url", "https://example.org/cards")
    card = saved_object()
    assert (card["Name"], slot_colour(card, "FaceURL")) == ("Card", RED)
    assert card["CustomDeck"]["1"]["FaceURL"].startswith("https://example.org/cards/fronts-1")


@pytest.mark.parametrize(("size", "height"), [("poker", 88.9), ("mini", 63.5), ("70x70", 70)])
def test_tabletop_cards_have_their_true_scale(size, height):
    build(deck("name,colour\nA,red\nB,red\n", layout=COLOURS), "--as", "tts", "--size", size)
    for each in (saved_object(), *saved_object()["ContainedObjects"]):
        assert [80 * each["Transform"][key] for key in ("scaleX", "scaleZ")] == pytest.approx([height] * 2, abs=0.01)


@pytest.mark.parametrize("address", ["example.org/cards", "//example.org", "C:/cards", "https://", "https://a.org/?b"])
def test_an_address_that_the_game_cannot_load_is_refused(address):
    result = run("build", deck(numbered(1)), "--as", "tts", "--tts-url", address)
    assert (result.status, "https://" in result.err, Path("output").exists()) == (2, True, False)


def heavy_profile():
    """A CMYK profile that lays all four inks on anything dark: 400%."""
    ramp, matrix = bytes(range(256)), struct.pack(">9i", 65536, 0, 0, 0, 65536, 0, 0, 0, 65536)
    to_inks = b"mft1\0\0\0\0\3\4\2\0" + matrix + ramp * 3 + b"\xff" * 16 + b"\0" * 16 + ramp * 4
    to_lab = b"mft1\0\0\0\0\4\3\2\0" + matrix + ramp * 4 + b"\xff\x80\x80" + b"\0\x80\x80" * 15 + ramp * 3
    white = struct.pack(">3i", 63190, 65536, 54061)
    tags = {b"A2B0": to_lab, b"B2A0": to_inks, b"wtpt": b"XYZ \0\0\0\0" + white}
    table, body = struct.pack(">I", len(tags)), b""
    for name, data in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(data))
        body += data
    head = (
        struct.pack(">I", 128 + len(table) + len(body))
        + b"\0\0\0\0\2\x10\0\0prtrCMYKLab "
        + bytes(12)
        + b"acsp"
        + bytes(28)
        + white
    )
    return head.ljust(128, b"\0") + table + body


@pytest.mark.parametrize("profile", [False, True])
def test_drivethru_meets_the_shops_demands(profile):
    flags = ["--icc", write("press.icc", heavy_profile())] if profile else []
    build(SAMPLE, "--as", "drivethru", "--only", "anvil,comet", *flags)
    reader, data = pypdf.PdfReader("out/drivethru.pdf"), Path("out/drivethru.pdf").read_bytes()
    assert ["Ada Anvil" in text for text in texts("out/drivethru.pdf")] == [False, True, False, False]
    assert reader.metadata["/GTS_PDFXVersion"] == "PDF/X-1a:2003"
    assert ("/DestOutputProfile" in reader.root_object["/OutputIntents"][0]) == profile
    assert data.startswith(b"%PDF-1.4") and not re.search(rb"DeviceRGB|/SMask|/ExtGState|Helvetica", data)
    for page in reader.pages:
        assert (list(page.mediabox), list(page.trimbox)) == ([0, 0, 198, 270], [9, 9, 189, 261])
        (image,) = (each.get_object() for each in page["/Resources"]["/XObject"].values())
        inks = numpy.frombuffer(image.get_data(), numpy.uint8).reshape(1125, 825, 4)
        assert 1 < inks.sum(axis=2).max() / 255 <= 2.4
        operators = page.get_contents().operations
        assert not {operator for _, operator in operators} & {b"rg", b"RG"}
        assert all(sum(map(float, inks)) <= 2.4 for inks, operator in operators if operator == b"k")
        assert all(
            "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]
            for font in page["/Resources"]["/Font"].values()
        )
    if profile:  # its greys are made of all four inks, where our own formula's are not
        assert (inks[..., 0] == inks[..., 2]).all()


def test_a_profile_that_is_not_cmyk():
    assert build(SAMPLE, "--as", "drivethru", "--icc", write("x.icc", "no"), status=1).found("bad-profile")


@pytest.mark.parametrize(
    ("count", "flags", "inside"),
    [(54, [], (65, 90.4, 18.78)), (20, ["--size", "tarot", "--thickness", 0.5], (71.35, 122.15, 11.5))],
)
def test_the_boxs_panels_measure_what_the_cards_need(count, flags, inside):
    build(deck(f"name,count\nA,{count}\n"), "--as", "box", *flags)
    operations = pypdf.PdfReader("out/box.pdf").pages[0].get_contents().operations
    panels = sorted(
        (float(box[2]) / MM, float(box[3]) / MM)
        for (box, operator), (_, then) in pairwise(operations)
        if (operator, then) == (b"re", b"f")
    )
    width, height, depth = inside
    assert numpy.allclose(panels, sorted([(width, height), (depth, height), (width, depth)] * 2), atol=0.02)
    (page,) = pages("out/box.pdf", 25.4)
    left, top, right, bottom = box_of(page, (27, 27, 36))
    assert right - left == pytest.approx(2 * (width + depth) + 10, abs=2)  # with the glue tab
    assert min(left, top, page.width - right, page.height - bottom) >= 6


def test_a_deck_too_thick_for_one_box_says_how_many():
    assert "times" in build(deck("name,count\nA,500\n"), "--as", "box").found("box-size")[0]["hint"]


def test_the_archive_for_sharing():
    build(SAMPLE, "--as", "share")
    with zipfile.ZipFile("out/share.zip") as archive:
        archive.extractall("shared")
        assert archive.namelist() == ["cards-a4.pdf", "cards-letter.pdf", "rules.pdf", "overview.png"]
    assert [page.size for page in pages("shared/cards-letter.pdf")] == [(612, 792)] * 2
    build(deck(numbered(2), PRINT_ONLY), "--as", "share")
    assert "rules.pdf" not in zipfile.ZipFile("out/share.zip").namelist()


def test_a_very_large_deck_gets_boxes_that_fit_the_paper():
    (warning,) = build(deck("name,count\nA,5000\n"), "--as", "box").found("box-size")
    times = int(re.search(r"(\d+) times", warning["hint"])[1])
    assert times * int(re.search(r"for\s(\d+)\scards", texts("out/box.pdf")[0])[1]) >= 5000
    assert sorted(pages("out/box.pdf", 25.4)[0].size) == pytest.approx([210, 297], abs=1)


@pytest.mark.parametrize(("game", "boxes", "first"), [("lockup", 7, "Sal Scupper"), ("rumble", 9, "Marigold Kiln")])
def test_each_set_has_its_own_box_and_the_extras_another(game, boxes, first):
    total = build(game, "--as", "box", "--strict", "--extras").json["cards"]
    found = texts("out/box.pdf")
    assert (len(found), first in found[0], first in found[1]) == (boxes, True, False)
    assert sum(int(re.search(r"for\s+(\d+)\s+cards", text)[1]) for text in found) == total
