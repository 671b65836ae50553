import tomllib
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.helpers import BLUE, PRINT_ONLY, RED, box_of, contents, deck, face, picture, validate, write


def red_over_blue(name):
    image = Image.new("RGB", (700, 2800), RED)
    image.paste(BLUE, (0, 1400, 700, 2800))
    return picture(name, image)


def given():
    return tomllib.loads(Path("deck/deck.toml").read_text()).get("pictures")


def colours(card="fox"):
    image = face("deck", card, "--dpi", 40)
    return [colour for colour in (RED, BLUE) if box_of(image, colour)]


def test_a_dropped_picture_and_its_crop_are_what_prints(visit, drop):
    page = visit(deck(table := "name\nFox\nOwl\n", "# Mine\n" + PRINT_ONLY))
    drop(page.locator('[data-key="fox"] .front'), red_over_blue("tall.png"))
    page.hover("#crop")
    assert colours() == [RED]
    page.mouse.down(), page.mouse.move(600, -2000)
    with page.expect_response("**/api/cards/picture?*"):
        page.mouse.up()
    assert colours() == [BLUE]
    dragged = given()["fox"]["focus"]
    expect(page.locator(".flaw")).to_have_count(0)
    with page.expect_response("**/api/cards/crop"):
        page.press("#crop", "Shift+ArrowDown")
    assert float(given()["fox"]["focus"].split()[1][:-1]) < float(dragged.split()[1][:-1])

    drop(page.locator("#easel"), write("broken.png", "words"))
    page.locator(".toast", has_text="bad-picture").get_by_label("Dismiss").click()  # so it lies over the close-up
    drop(page.locator("#easel"), picture("other/tall.png"))
    page.get_by_role("button", name="Cancel").click()
    assert colours() == [BLUE]
    drop(page.locator("#easel"), Path("other/tall.png"))
    with page.expect_response("**/api/cards/picture?*beside*"):
        page.get_by_role("button", name="Keep both").click()
    assert given() == {"fox": {"image": "art/tall-2.png"}}
    assert contents("deck/art") == {
        "tall.png": Path("tall.png").read_bytes(),
        "tall-2.png": contents("other")["tall.png"],
    }
    drop(page.locator("#easel"), Path("other/tall.png"))
    with page.expect_response("**/api/cards/picture?*replace*"):
        page.get_by_role("button", name="Replace it").click()
    assert (colours(), given()) == ([RED], {"fox": {"image": "art/tall.png"}})
    with page.expect_response("**/api/cards/forget"):
        page.click("#forget")
    assert Path("deck/deck.toml").read_text().strip() == ("# Mine\n" + PRINT_ONLY).strip()
    assert Path("deck/cards.csv").read_text() == table


def test_an_upload_that_is_no_sound_picture_changes_nothing(start_studio, monkeypatch):
    monkeypatch.setattr("pipeline.read.limits.FILE_BYTES", 50_000)
    served, data = start_studio(deck("name\nFox\n")), picture("red.png").read_bytes()
    before = contents("deck")
    for name, body, code in (
        ("layout.toml", data, "unreadable-file"),
        ("a.png", b"words", "bad-picture"),
        ("a.png", data[:900], "bad-picture"),
        ("a.png", bytes(50_001), "too-large"),
    ):
        assert served.call(f"/api/cards/picture?key=fox&name={name}", body) == [code]
    assert served.call("/api/cards/crop", key="fox", x="left", y=0) == ["bad-request"]
    assert contents("deck") == before
    served.call("/api/cards/picture?key=fox&name=..%2F..%5Cup.png", data)
    assert contents("deck").keys() - before.keys() == {"art/up.png"}


def test_pictures_in_the_settings_win_and_leave_other_cards_theirs():
    picture("deck/art/fox.png", RED), picture("deck/art/owl.png", BLUE)
    deck("name\nFox\nOwl\nHen\n", PRINT_ONLY + '[pictures]\nfox.image = "art/owl.png"\nhen.image = "art/fox.png"\n')
    assert (colours("fox"), colours("owl"), colours("hen"), validate("deck").warnings) == ([BLUE], [BLUE], [RED], [])
    write("deck/deck.toml", PRINT_ONLY + '[pictures]\nfx.focus = "top"\nhen.image = "x.png"\nowl.image = "../x.png"\n')
    found = [(each["code"], each["row"]) for each in validate("deck").found(severity="warning")]
    assert found == [("unused-picture", 3), ("missing-picture", 5), ("outside-folder", 6)]
