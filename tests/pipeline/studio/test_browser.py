from pathlib import Path

from playwright.sync_api import expect

from tests.helpers import texts, write


def test_an_edit_swaps_one_card_and_keeps_the_scroll(page):
    page.locator('[data-key="card-20"]').scroll_into_view_if_needed()
    top = page.evaluate("document.querySelectorAll('figure').forEach(each => each.seen = true), scrollY")
    table = Path("deck/cards.csv").read_text()
    write("deck/cards.csv", table.replace("Text 20", "Too long. " * 300))
    expect(page.locator('[data-key="card-20"] .flaw')).to_contain_text("text-overflow")
    assert page.evaluate("[...document.querySelectorAll('figure')].every(each => each.seen)")
    write("deck/cards.csv", table + "Extra,cell,here\n")
    expect(page.locator(".broken")).to_contain_text("extra-cells")
    expect(page.locator("figure")).to_have_count(40)
    write("deck/cards.csv", table)
    expect(page.locator(".broken, .flaw")).to_have_count(0)
    assert page.evaluate("scrollY") == top > 0


def test_cards_come_go_and_move(page):
    write("deck/cards.csv", "name\nCard 2\nNew\nCard 1\n")
    expect(page.locator("figure")).to_have_text(["Card 2", "New", "Card 1"])


def test_it_works_by_keyboard_and_shows_text_as_text(page):
    page.keyboard.press("/")
    page.keyboard.type("bold")
    expect(page.locator("figure:visible")).to_have_text(["<b>Bold</b> & Co"])
    front = page.locator("figure:visible .front")
    widths = [front.bounding_box()["width"]]
    for keys in (["Tab", "ArrowRight"], ["Tab", "ArrowDown", "Tab", "Space"]):  # zoom; both sides; bleed
        for key in keys:
            page.keyboard.press(key)
        widths.append(front.bounding_box()["width"])
    assert widths == sorted(set(widths))
    expect(page.locator("figure:visible .back")).to_be_visible()
    front.press("Enter")
    expect(page.locator("dialog img")).to_have_js_property("naturalWidth", 1100)
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        page.locator("#download").press("Enter")
    assert "Card 39" in "".join(texts(download.value.path()))
