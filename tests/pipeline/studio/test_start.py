import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pipeline.deck.export import to_xlsx
from pipeline.read.schema import CARD_DATA
from tests.helpers import cards, column, contents, deck, picture, write

PETS = "Pet,Breed,Weight,Sprint,Year,<i>Lore</i>,Stock\nRex,Collie,20,9,2019,Barks.,2\nTom,Manx,4,7,2021,Naps.,1\nPip,Hen,2,30,2020,Lays.,3\n"  # noqa: E501


def test_from_a_dropped_table_to_a_corrected_deck_with_a_look(visit, drop):
    write("my-pets/mine.txt", "kept")
    page = visit()
    drop(page.locator("#drop"), write("in/my_pets.csv", PETS), picture("in/Manx.png"), write("in/notes.doc", "x"))
    expect(page.locator("#dropped")).to_contain_text("notes.doc")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Pet: used as")).to_have_value("name")
    for label, value in (
        ("Breed: used as", "name"),
        ("Pet: used as", "subtitle"),
        ("<i>Lore</i>: used as", "text"),
        ("Stock: used as", "count"),
        ("Year: used as", "other"),
        ("Sprint: which wins", "low"),
    ):
        with page.expect_response("**/api/start/looks?*"):
            page.get_by_label(label).select_option(value)
    page.get_by_label("Weight: unit").fill("kg"), page.keyboard.press("Enter")
    expect(page.locator("tbody")).to_contain_text("20 kg")
    page.get_by_role("button", name="Trumps").press("Enter")
    expect(page.locator("[aria-pressed=true]")).to_have_text("Trumps")

    before = contents("my-pets-2")
    page.get_by_label("Pet: used as").select_option("stat")
    expect(page.locator("#toasts")).to_contain_text("not-a-number")
    expect(page.locator("#toasts")).to_contain_text("That change was not saved.")
    expect(page.get_by_label("Pet: used as")).to_have_value("subtitle")
    assert contents("my-pets-2") == before and before["my_pets.csv"] == PETS.encode() and "art/Manx.png" in before
    rex, settings = cards("my-pets-2")[0], tomllib.loads(before["deck.toml"].decode())
    assert [(rex | rex["fields"])[key] for key in ("name", "subtitle", "text", "count")] == [
        "Collie",
        "Rex",
        "Barks.",
        2,
    ]
    assert rex["printed"] == {"weight": "20 kg", "sprint": "9"}
    assert (settings["title"], settings["layout"], settings["stats"]["sprint"]["best"]) == ("My pets", "trumps", "low")


def test_a_bundled_deck_is_copied_and_never_changed(visit):
    page, before = visit("bundled:kuhn", "/start"), contents(CARD_DATA / "kuhn")
    assert page.served.call("/api/start/title", title="Mine") == ["cannot-write"]
    page.get_by_role("button", name="Make my own copy").click()
    expect(page.locator("#status")).to_have_text("3 cards")
    assert contents("kuhn") == before
    page.served.call("/api/start/title", title="Mine")
    expect(page.locator("#title")).to_have_text("Mine")
    assert contents(CARD_DATA / "kuhn") == before


BOOK = to_xlsx({"Tools": [["Name", "Text"], ["Saw", "Cuts."]], "Coins": [["Name", "Value"], ["Penny", "1"]]})


@pytest.mark.parametrize(
    "files, outcome",
    [
        ({"game.xlsx": BOOK}, ["Saw", "Penny"]),
        ({"ace.png": None, "back.png": None}, ["ace"]),
        ({"cars.csv": b"id,name\n7,Falke\n7,Otter\n"}, ["Falke", "Otter"]),
        ({"a.csv": b"name\nA\n", "b.csv": b"name\nB\n"}, "bad-request"),
        ({"empty.csv": b""}, "empty-table"),
    ],
)
def test_other_kinds_of_drop(files, outcome, start_studio):
    served, png = start_studio(), picture("red.png").read_bytes()
    for name, data in files.items():
        assert served.call(f"/api/start/file?name={name}", png if data is None else data) is None
    refused = served.call("/api/start/make", title="../New")
    if isinstance(outcome, str):
        assert (refused, Path("new").exists()) == ([outcome], False)
    else:
        assert [card["name"] for card in cards("new")] == outcome


def test_a_wrong_guess_that_breaks_the_deck_can_be_corrected(start_studio):
    served = start_studio(write("deck/cards.csv", "name,count\nAce,Dracula\nTwo,Orlok\n"))
    assert served.studio.live.view.is_broken
    served.call("/api/start/role", header="count", role="text")
    assert [(card["fields"]["text"], card["count"]) for card in cards("deck")] == [("Dracula", 1), ("Orlok", 1)]
    assert not served.studio.live.view.is_broken


def test_a_new_deck_has_a_limit_of_files(start_studio, monkeypatch):
    monkeypatch.setattr("pipeline.read.limits.UPLOADS", 2)
    served = start_studio()
    answers = [served.call(f"/api/start/file?name={name}.png", b"x") for name in "aAbc"]
    assert answers == [None, ["file-exists"], None, ["too-large"]]


def test_each_component_names_its_own_table(start_studio):
    parts = start_studio("bundled:lowtide").call("/api/start/guesses")["components"]
    assert [Path(part["table"]).stem for part in parts] == [part["key"] for part in parts]


def test_a_currency_is_shown_and_set_as_the_unit(start_studio):
    served = start_studio(deck("name,Price,Fee\nA,€1,2\nB,€3,4\n", 'format = 1\ngame = "trumps"\n'))
    served.call("/api/start/stat", key="fee", unit="R$")
    columns = served.call("/api/start/guesses")["components"][0]["columns"]
    assert [each["stat"]["unit"] for each in columns[1:]] == ["€", "R$"]
    assert column("deck", "fee", "printed") == ["R$2", "R$4"]
    served.call("/api/start/stat", key="fee", unit="")
    assert column("deck", "fee", "printed") == ["2", "4"]


def test_no_layout_of_ones_own_is_lost_by_trying_another_look(start_studio):
    for name in ("layout-2.toml", "mine.toml"):
        write(f"deck/{name}", 'format = 1\nextends = "plain"\n')
    write("deck/words.toml", "[card]\n")
    served = start_studio(deck("name\nA\n", 'format = 1\ngame = "none"\nlayout = "mine.toml"\n'))
    served.call("/api/start/look", name="plain")
    looks = {each["name"]: each["isChosen"] for each in served.call("/api/start/looks")}
    assert {"layout-2.toml": False, "mine.toml": False, "plain": True}.items() <= looks.items()
    assert "words.toml" not in looks


def test_on_a_phone_every_control_is_in_view_and_the_warnings_fold_away(visit):
    page = visit(deck("name,Speed,text\nA,1,<b>x</b>\nB,2,y\n", 'format = 1\ngame = "trumps"\n'), "/start")
    page.set_viewport_size({"width": 375, "height": 740})
    box = page.get_by_label("Speed: which wins").bounding_box()
    assert box["x"] + box["width"] < 375
    for fold in (lambda: page.keyboard.press("Escape"), lambda: page.click("#title")):
        page.click("#diagnostics summary")
        expect(page.locator("#diagnostics ul")).to_be_visible()
        fold()
        expect(page.locator("#diagnostics ul")).to_be_hidden()


def test_quick_corrections_are_saved_in_the_order_they_were_made(visit, drop):
    page = visit()
    drop(page.locator("#drop"), write("in/pets.csv", PETS))
    expect(page.locator("#dropped")).to_contain_text("pets.csv")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Pet: used as")).to_have_value("name")
    # The second is refused if it overtakes the first, which is slowed here.
    page.evaluate("""() => {
        const send = fetch, pause = () => new Promise((resolve) => setTimeout(resolve, 500));
        window.fetch = async (to, how) => (how?.body?.includes("Breed") && (await pause()), send(to, how));
    }""")
    page.get_by_label("Breed: used as").select_option("name")
    with page.expect_response(lambda reply: '"subtitle"' in (reply.request.post_data or "")) as second:
        page.get_by_label("Pet: used as").select_option("subtitle")
    assert second.value.ok
    rex = cards("pets")[0]
    assert (rex["name"], (rex | rex["fields"])["subtitle"]) == ("Collie", "Rex")
