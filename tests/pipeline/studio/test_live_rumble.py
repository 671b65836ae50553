from pathlib import Path

from playwright.sync_api import expect

from tests.helpers import run, write

FILE = "output/live/rumble-1.json"


def test_an_evening_from_the_bell_to_the_finishing_order(visit):
    page = visit(None, "/start")
    page.get_by_role("link", name="Run a live Royal Rumble").click()
    page.get_by_label("Entrants").fill("Ada\n<b>Ben</b>\n\nCleo\n")
    page.get_by_label("Make no draw").check()
    page.get_by_role("button", name="Ring the bell").click()
    page.get_by_role("button", name="<b>Ben</b> starts").click()
    expect(page.locator("#now")).to_have_text("Turn 1<b>Ben</b>")
    page.locator("#seat-1").click()
    page.keyboard.type("+7\n")
    expect(page.locator("#shared b")).to_have_text("7")
    for turn in range(2, 6):
        page.keyboard.press("e")
        expect(page.locator("#now h3")).to_have_text(f"Turn {turn}")
    expect(page.locator("#ring .name")).to_have_text(["Ada", "Cleo", "<b>Ben</b>"])
    expect(page.locator("#ring [aria-current] .name")).to_have_text("Cleo")
    page.get_by_role("button", name="Add a latecomer").click()
    page.keyboard.type("Dev\n")
    expect(page.locator("#next")).to_have_text("Next in: number 4Devin 4 turns, after turn 8")
    page.keyboard.press("o")
    page.get_by_role("checkbox", name="Ada").check()
    page.get_by_role("button", name="Put out", exact=True).click()
    expect(page.locator(".reward")).to_contain_text("Reward for Ada: Cleo may shuffle up to 3 Ring cards")
    page.reload()
    page.get_by_role("button", name="Taken").click()
    expect(page.locator(".reward")).to_have_count(0)

    assert run("live", "--do", "out 2 by Cleo", "--do", "out Cleo by Dev").status == 0
    expect(page.locator("#finish .name")).to_have_text(["Dev", "Cleo", "<b>Ben</b>", "Ada"])
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#ring .name")).to_have_text(["Cleo", "Dev"])
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_damaged_evening_is_told_of_and_another_can_begin(visit):
    write(FILE, "{}")
    page = visit(None, "/live")
    expect(page.get_by_role("alert").filter(has_text="not a live Royal Rumble")).to_be_visible()
    expect(page.get_by_role("button", name="Ring the bell")).to_be_visible()
    assert page.served.call("/api/live", names="A\nB")["file"] == "rumble-2.json"
    assert Path(FILE).read_text() == "{}"


def test_a_step_on_a_stale_board_is_refused_and_the_file_lies_in_the_decks_folder(forty, start_studio):
    served = start_studio(forty)
    stamp, address = served.call("/api/live", names="A\nB")["stamp"], "/api/live/rumble-1.json"
    assert served.call(address, stamp=stamp, step={"do": "end"})["turn"] == 2
    assert served.call(address, stamp=stamp, step={"do": "end"}) == ["changed-elsewhere"]
    assert run("live", forty / FILE, "--json").json["turn"] == 2
