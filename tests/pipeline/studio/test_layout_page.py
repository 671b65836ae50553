"""Each job of the Layout page, from end to end in Chromium."""

import shutil
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pipeline.draw.text.families import sans_file
from tests.helpers import BLUE, RED, box_of, deck, face, picture, validate, write

TABLE = f"name,Motto\nFox,<b>Sly</b>\n{'Long name ' * 5},Wise\nOwl,Old\n"
LAYOUT = """
# The ground.
[[front]]
type = "rect"
box = ["w / 2 - 20", 40, 20, 10]  # left of the middle
fill = "#ff0000"

[[front]]
type = "text"
box = [5, 5, "w - 10", 8]
text = "{{ card.name }}"
size = 14
lines = 1

[[front]]
type = "group"
for = "n in range(2)"
box = [10, 70, 8, 8]
step = [30, 0]
rotate = "180 * n"
part = "pip"

[[parts.pip]]
type = "ellipse"
fill = "#00ff00"
"""


@pytest.fixture
def page(visit):
    return settled(visit(deck(TABLE, layout=LAYOUT), "/layout"))


def settled(page):
    page.wait_for_selector("body[aria-busy=false]")
    return page


def on_card(page, x, y):
    sheet = page.locator("#sheet").bounding_box()
    return sheet["x"] + x * sheet["width"] / 63.5, sheet["y"] + y * sheet["width"] / 63.5


def drag(page, start, end, release=True):
    page.mouse.move(*on_card(page, *start)), page.mouse.down(), page.mouse.move(*on_card(page, *end))
    if release:
        page.mouse.up()


def press(page, *keys):
    for key in keys:
        settled(page).keyboard.press(key)


def front(page):
    settled(page)
    return tomllib.loads(Path("deck/layout.toml").read_text("utf-8"))["front"]


def test_drag_resize_snap_and_undo_are_what_prints(page):
    drag(page, (20, 45), (29.7, 58), release=False)  # its middle snaps to the card's
    expect(page.locator("#readout")).to_have_text("X 21.75 Y 53 20 × 10 mm")
    page.mouse.up()
    assert front(page)[0]["box"] == ["w / 2 - 10", 53, 20, 10]
    drag(page, (41.75, 63), (60.1, 66))  # the corner snaps to the safe zone
    assert front(page)[0]["box"] == ["w / 2 - 10", 53, 38.55, 13]
    assert box_of(face("deck", "fox", "--dpi", 127), RED) == pytest.approx((109, 265, 301, 330), abs=2)
    drag(page, (30, 58), (30, 30), release=False)
    press(page, "Escape"), page.mouse.up()
    press(page, "Control+z", "Control+z", "Control+Shift+z")
    assert front(page)[0]["box"] == ["w / 2 - 10", 53, 20, 10]
    expected = LAYOUT.replace('"w / 2 - 20", 40', '"w / 2 - 10", 53')
    assert Path("deck/layout.toml").read_text() == f"format = 1\n{expected}"

    drag(page, (44, 74), (44, 64))  # the second pip, which is upside down
    expect(settled(page).locator(".about")).to_contain_text("In the part “pip”.Repeats for n in range(2)")
    assert 'box = [0, 10, "w", "h"]' in Path("deck/layout.toml").read_text()


def test_it_works_by_keyboard_and_finds_the_worst_fit(page):
    page.focus("#layers")
    press(page, "ArrowDown", "ArrowDown", "Enter")
    for key in ("ArrowRight", "ArrowRight", "Shift+ArrowDown", "Alt+ArrowLeft"):
        page.keyboard.press(key)
    assert front(page)[1]["box"] == [6, 10, "w - 10.5", 8]
    press(page, "Control+d", "[", "[")
    assert [each["box"][:2] for each in front(page)] == [[8, 12], ["w / 2 - 20", 40], [6, 10], [10, 70]]
    assert '# The ground.\n[[front]]\ntype = "rect"' in Path("deck/layout.toml").read_text()
    press(page, "Delete", "PageUp")
    assert len(front(page)) == 3
    expect(page.locator("#card")).to_have_value("owl")
    page.press("#worst", "Enter")
    expect(page.locator("#card :checked")).to_contain_text("Long name")
    expect(page.locator("#toasts")).to_contain_text("shrinks the most: from 14 to")
    expect(page.locator("#inspector h2")).to_have_text("Name")


def test_things_are_added_and_styled(visit):
    source = deck(TABLE)
    shutil.copy(sans_file("It"), write("deck/fonts/Lean.ttf", ""))
    page = settled(visit(source, "/layout"))
    page.click("[aria-label='Add text']")
    expect(page.locator("#toasts")).to_contain_text("your own copy, layout.toml")
    settled(page).select_option("#column", label="Motto")
    settled(page).select_option("#key-font", "fonts/Lean.ttf")
    settled(page).fill("#key-colour-0", "#123456")
    settled(page).fill("#key-size", "15")
    page.click("#key-align-right")  # straight from a field that is not yet saved
    settled(page).fill("#box-1", "20"), press(page, "Tab")
    style = {"text": "{{ card.motto }}", "font": "Lean", "size": 15, "colour": "#123456", "align": "right"}
    assert front(page)[-1] == {"type": "text", "box": [11.75, 20, 40, 8], "valign": "middle", **style}
    page.select_option("#column", "")
    settled(page).fill("#key-text", "{{ card.name"), press(page, "Tab")
    expect(settled(page).locator("#toasts")).to_contain_text("bad-layout")
    assert (page.input_value("#key-text"), front(page)[-1]["text"]) == ("{{ card.name", "<b>Sly</b>")
    page.click("[aria-label='Add icon']")
    settled(page).select_option("#key-icon", "crown")
    page.click("[aria-label='Add ellipse']"), page.click("[aria-label='Add picture']")
    with settled(page).expect_file_chooser() as chooser:
        page.click("#upload")
    chooser.value.set_files(picture("sea.png", BLUE, (400, 400)))
    expect(page.locator("#key-src")).to_have_value("art/sea.png")
    assert [each.get("icon", each["type"]) for each in front(page)[-3:]] == ["crown", "ellipse", "picture"]
    expect(page.locator("#layers")).to_contain_text("Crown")
    assert box_of(face("deck", "fox", "--dpi", 40), BLUE) and not validate("deck").errors


def test_it_follows_the_file_and_never_overwrites_it(page):
    drag(page, (20, 45), (20, 25), release=False)
    version = page.served.studio.live.view.version
    write("deck/layout.toml", theirs := "format = 1\n" + LAYOUT.replace("40, 20, 10", "60, 20, 10"))
    page.served.call(f"/wait?version={version}")
    page.mouse.up()
    expect(page.locator("#toasts")).to_contain_text("changed in another program")
    expect(page.locator("#box-1")).to_have_value("60")
    assert Path("deck/layout.toml").read_text() == theirs
    write("deck/layout.toml", "format = 1\n[[front")
    expect(page.locator("#findings")).to_contain_text("bad-toml")
    write("deck/layout.toml", theirs)
    expect(page.locator("#findings")).not_to_contain_text("bad-toml")
