"""Where cards lie on paper, measured on the real pages."""

import pypdf
import pytest
from PIL import Image, ImageOps

from tests.helpers import BLUE, GREEN, MM, RED, box_of, build, deck, numbered, pages, picture, run, texts

LAYOUT = """
[[front]]
type = "rect"
fill = "{{ 'red' if card.name == 'Card 4' else 'yellow' }}"
[[back]]
type = "rect"
fill = "black"
"""
YELLOW = (255, 255, 0)
DPI = 254  # ten pixels to the millimetre


def four_cards():
    back = Image.new("RGB", (750, 1050), BLUE)
    back.paste(GREEN, (100, 100, 650, 200))
    picture("deck/own.png", back)
    return deck("name,back\nCard 1,\nCard 2,\nCard 3,\nCard 4,own.png\n", layout=LAYOUT)


def test_with_a_long_flip_the_fourth_cards_back_is_in_row_2_column_3():
    build(four_cards(), "--as", "duplex")
    assert box_of(pages("out/duplex.pdf", DPI)[1], BLUE) == pytest.approx((1367.5, 1040.5, 2002.5, 1929.5), abs=2)


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize(
    "flags", [[], ["--paper", "letter", "--bleed", "2"], ["--size", "tarot", "--paper", "a3"], ["--paper", "a5"]]
)
def test_the_turned_sheet_lays_each_back_on_its_front_with_its_top_at_the_top(flip, flags):
    build(four_cards(), "--as", "duplex", "--flip", flip, *flags)
    sheets = pages("out/duplex.pdf", 100)
    front, back = next(pair for pair in zip(sheets[::2], sheets[1::2], strict=True) if box_of(pair[0], RED))
    about_upright_edge = (flip == "long") == (front.height > front.width)
    seen_through = (ImageOps.mirror if about_upright_edge else ImageOps.flip)(back)
    card = box_of(front, RED)
    assert box_of(seen_through, BLUE) == pytest.approx(card, abs=2)
    assert box_of(seen_through, GREEN)[3] < (card[1] + card[3]) / 2


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("count", "sheets"), [(1, 1), (9, 1), (10, 2), (18, 2)])
def test_no_blank_page_and_no_lost_sheet(paper, count, sheets):
    result = build(deck(numbered(count)), "--paper", paper, "--as", "sheets,duplex,gutterfold,cards")
    assert result.json["sheets"] == {"sheets": sheets, "duplex": sheets, "gutterfold": -(-count // 4)}
    lengths = {"sheets": sheets, "duplex": 2 * sheets, "gutterfold": -(-count // 4), "cards": count + 1}
    for kind, length in lengths.items():
        found = texts(f"out/{kind}.pdf")
        assert (len(found), all(found), "".join(found).count("Card ")) == (length, True, count)


def test_cards_are_centred_at_full_size_with_crop_marks_outside():
    build(deck(numbered(9), layout=LAYOUT.replace("'red'", "'yellow'")), "--as", "sheets")
    (page,) = pages("out/sheets.pdf", DPI)
    assert box_of(page, YELLOW) == pytest.approx((97.5, 151.5, 2002.5, 2818.5), abs=2)
    assert box_of(page.crop((100, 154, 2000, 2816)), (0, 0, 0)) is None
    marks = [x for x in range(page.width) if page.getpixel((x, 125))[2] < 130]
    assert {round((x - 97.5) / 635, 2) for x in marks} <= {0, 1, 2, 3} and len(marks) >= 4


def test_the_page_turns_when_more_cards_fit_and_keeps_its_margin():
    build(
        deck(numbered(18), layout=LAYOUT.replace("'red'", "'yellow'")),
        "--as",
        "sheets",
        "--paper",
        "a3",
        "--size",
        "bridge",
    )
    (page,) = pages("out/sheets.pdf", 25.4)
    assert page.width > page.height
    assert box_of(page, YELLOW)[0] >= 6


def test_a_back_offset_moves_only_the_backs():
    boxes = []
    for offset in ("0,0", "3,-1"):
        build(four_cards(), "--as", "duplex", "--back-offset", offset)
        front, back = pages("out/duplex.pdf", DPI)
        boxes.append((box_of(front, RED), box_of(back, BLUE)))
    assert boxes[0][0] == boxes[1][0]
    assert [after - before for before, after in zip(boxes[0][1], boxes[1][1], strict=True)] == pytest.approx(
        [30, -10, 30, -10], abs=1
    )


def test_one_card_to_a_page_has_exactly_its_bleed():
    build(four_cards(), "--as", "cards", "--bleed", 3)
    page = pypdf.PdfReader("out/cards.pdf").pages[3]
    assert [float(side) / MM for side in page.trimbox] == pytest.approx([3, 3, 66.5, 91.9], abs=0.001)
    assert [float(side) / MM for side in page.bleedbox] == pytest.approx([0, 0, 69.5, 94.9], abs=0.001)
    assert box_of(pages("out/cards.pdf", DPI)[3], RED) == pytest.approx((0, 0, 695, 949), abs=1)


def test_bleed_never_covers_a_neighbour():
    build(deck(numbered(6), layout=LAYOUT), "--as", "sheets", "--bleed", 3)
    left, top, right, bottom = box_of(pages("out/sheets.pdf", DPI)[0], RED)
    assert (right - left, bottom - top) == pytest.approx((695, 949), abs=2)


def test_a_gutterfold_lays_each_back_on_its_front():
    build(four_cards(), "--as", "gutterfold")
    (page,) = pages("out/gutterfold.pdf", 100)
    assert box_of(ImageOps.mirror(page), BLUE) == pytest.approx(box_of(page, RED), abs=2)


def test_the_calibration_bar_is_100_mm_and_the_rulers_zero_is_behind_the_cross():
    build(four_cards(), "--as", "calibration")
    front, back = pages("out/calibration.pdf", DPI)
    left, _, right, _ = box_of(front.crop((0, 2715, 2100, 2735)), (0, 0, 0))
    assert right - left == pytest.approx(1000, abs=2)
    cross = box_of(front.crop((0, 1150, 2100, 1160)), (0, 0, 0))
    ruler = ImageOps.invert(back.crop((900, 1245, 1170, 1250))).getbbox()
    assert (cross[0] + cross[2]) / 2 == pytest.approx(2100 - (900 + (ruler[0] + ruler[2]) / 2), abs=2)
    assert ruler[2] - ruler[0] == pytest.approx(200, abs=3)


@pytest.mark.parametrize(
    "flags",
    [
        ["--paper", "a44"],
        ["--size", "0x0"],
        ["--size", "400x400"],
        ["--bleed", "-1"],
        ["--bleed", "nan"],
        ["--as", "pdf"],
        ["--back-offset", "3"],
        ["--dpi", "0"],
    ],
)
def test_a_wrong_call(flags, tmp_path):
    assert run("build", deck(numbered(1)), *flags).status == 2
    assert not (tmp_path / "output").exists()


@pytest.mark.parametrize("flip", ["long", "short"])
def test_two_sided_files_ask_the_print_dialog_for_their_flip(flip):
    build(deck(numbered(1)), "--as", "sheets,duplex,calibration", "--flip", flip)
    asked = [pypdf.PdfReader(f"out/{kind}.pdf").viewer_preferences for kind in ("sheets", "duplex", "calibration")]
    assert [each.get("/Duplex") for each in asked] == [None, *[f"/DuplexFlip{flip.title()}Edge"] * 2]
    assert all(each["/PrintScaling"] == "/None" for each in asked)


def test_a_files_id_follows_its_content():
    def ids(table):
        build(deck(table), "--as", "sheets,duplex")
        return [str(pypdf.PdfReader(f"out/{kind}.pdf", strict=True).trailer["/ID"]) for kind in ("sheets", "duplex")]

    first, edited, again = ids("name\nA\n"), ids("name\nB\n"), ids("name\nA\n")
    assert first == again and len({*first, *edited}) == 4
