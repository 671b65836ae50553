import os
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import expect

from tests.helpers import PRINT_ONLY, deck, picture, texts, write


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
    assert download.value.suggested_filename == "deck-duplex.pdf"


def test_search_and_count_in_a_narrow_window_and_after_back(visit):
    write("deck/groups.csv", "group,kind,members\nNight Shift,tag team,Zoë; Ada\n")
    table = "name,speed,count\nZoë,1234,1\nAda,7,3\nBea,8,1\n"
    page = visit(deck(table, 'format = 1\ngame = "trumps"\npartnerships = "groups.csv"\n'), is_preview=True)
    expect(page.locator("#status")).to_have_text("3 cards, 5 copies")
    assert page.locator("figure").count() > 3
    cards = page.locator('figure:not([data-copies="0"]):visible b')
    for typed, found in (("1234", ["Zoë"]), ("night shift", ["Zoë", "Ada"]), ("BÉA", ["Bea"]), ("zoe 1234", ["Zoë"])):
        page.fill("#search", typed)
        expect(cards).to_have_text(found)
    page.select_option("#sides", "both")
    page.goto(page.served.address + "api/status")
    page.go_back()
    expect(page.locator("#sides")).to_have_value("both")
    expect(cards).to_have_text(["Zoë"])
    page.set_viewport_size({"width": 320, "height": 600})
    front, back = (page.locator(f"figure:visible {side}").bounding_box() for side in (".front", ".back"))
    assert front["x"] >= 0 and back["x"] + back["width"] <= 320 == page.evaluate("document.body.scrollWidth")


def test_the_menu_the_close_up_and_downloads_follow_the_deck(visit):
    page = visit(deck("name\nAce\n"), is_preview=True)
    page.click(".front")
    write("deck/RULES.md", "# Rules\n"), write("deck/deck.toml", PRINT_ONLY + 'rulebook = "RULES.md"\n')
    expect(page.locator("#kind option")).to_contain_text(["Rulebook"])
    write("deck/cards.csv", "name\nRenamed\n")
    expect(page.locator("#close-up")).to_be_hidden()
    write("deck/cards.csv", "name,count\nRenamed,x\n")
    page.click("#download")
    expect(page.locator("#toasts")).to_contain_text("not-a-number")
    assert page.url == page.served.address


def test_a_damaged_picture_is_an_error_until_it_is_mended(visit):
    whole = picture("whole.png", Image.effect_noise((600, 600), 50)).read_bytes()
    write("deck/art/ace.png", whole[: len(whole) // 2])
    page = visit(deck("name\nAce\n"))
    expect(page.locator("#diagnostics")).to_contain_text("error[bad-picture]")
    expect(page.locator(".flaw")).to_contain_text("ace.png")
    os.replace("whole.png", "deck/art/ace.png")
    expect(page.locator(".flaw, .broken")).to_have_count(0)
    expect(page.locator(".front img")).to_have_js_property("naturalWidth", 468)


def test_pictures_and_writes_come_back_after_a_restart(visit, start_studio):
    source = deck("name,name_es\nAce,As\n", PRINT_ONLY + '[languages.es]\ntitle = "Baraja"\n')
    page = visit(source)
    page.served.stop()
    expect(page.locator("#offline")).to_be_visible()
    with page.expect_event("requestfailed", lambda request: "/face/" in request.url):
        page.select_option("#sides", "back")
    start_studio(source, port=urlsplit(page.url).port)
    expect(page.locator(".back img")).to_have_js_property("naturalWidth", 468)
    page.select_option("#language", label="Spanish")
    expect(page.locator("figure, #title")).to_have_text(["Baraja", "As"])
