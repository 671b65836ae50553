import re
import tomllib
import zipfile
from dataclasses import fields
from pathlib import Path

import pypdfium2
from playwright.sync_api import expect

from pipeline.build.options import KINDS, Options
from pipeline.studio.pages.print_form import kinds_by_group, option_types
from tests.helpers import contents, deck, numbered, picture, texts

TRUMPS = "name,speed,size\n<b>Ace</b>,9,9\nBea,3,4\nCy,4,2\nDi,1,5\n"


def test_checks_run_show_progress_and_stop(visit):
    picture("deck/art/bea.png", size=(40, 30))  # a warning of reading, for the other cards, and one of drawing
    page = visit(deck(TRUMPS, 'format = 1\ngame = "trumps"\n'), "/check")
    before = contents(".")
    expect(page.locator("#validate .verdict")).to_contain_text("4 cards read")
    listed = page.locator("#validate li b").all_text_contents()
    assert [listed.count(f"warning[{code}]") for code in ("missing-picture", "low-resolution")] == [1, 1]
    page.fill("#verify [name=games]", "900000000"), page.keyboard.press("Enter")
    expect(page.locator("#verify .meter")).to_contain_text(re.compile(r": [1-9][\d,]* of 900,000,000"))
    page.locator("#verify").get_by_role("button", name="Stop").click()
    expect(page.locator("#verify .result")).to_have_text("Stopped.")
    page.fill("#verify [name=games]", "5"), page.keyboard.press("Enter")
    expect(page.locator("#verify .verdict")).to_contain_text("In 5 games")
    assert "T1" in page.locator("#verify .tested b").all_text_contents()

    page.fill("#balance [name=games]", "20"), page.keyboard.press("Enter")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("<b>Ace</b>")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the report").click()
    assert (download.value.suggested_filename, contents(".")) == ("deck-balance.html", before)

    Path("deck/cards.csv").write_text(TRUMPS + "Ed,1,2,3\n")
    expect(page.locator("#validate .result")).to_contain_text("extra-cells")
    expect(page.locator("#balance .stale")).to_be_visible()


def test_sheets_are_shown_downloaded_and_saved(visit):
    page = visit(deck(numbered(10), folder="Zoë"), "/print")
    expect(page.locator("#count")).to_have_text("10 cards on 2 sheets")
    expect(page.locator("#sheets img")).to_have_count(4)
    expect(page.locator("#sheets img").first).to_have_js_property("naturalHeight", 900)
    page.get_by_label("Paper").fill("a33"), page.keyboard.press("Tab")
    expect(page.locator("#notes")).to_contain_text('Did you mean "a3"?')
    expect(page.locator("#notes")).to_contain_text("“Paper”: There is no")
    expect(page.locator("#download")).to_be_disabled()
    page.get_by_label("Paper").fill("a3"), page.keyboard.press("Tab")
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.suggested_filename == "Zoë-duplex.pdf" and "Card 10" in texts(download.value.path())[0]
    assert sorted(map(round, pypdfium2.PdfDocument(download.value.path()).get_page_size(0))) == [842, 1191]
    with page.expect_response("**/api/print/form?*"):
        page.click("#keep")
    assert tomllib.loads(Path("Zoë/deck.toml").read_text())["print"] == {"paper": "a3"}

    page.get_by_text("Tabletop Simulator").click()
    page.click("#save")
    with page.expect_download() as download:
        page.click("#download")
    assert "tts/deck.json" in zipfile.ZipFile(download.value.path()).namelist()
    assert "output/tts/" in Path("Zoë/output/tts/deck.json").read_text("utf-8")


def test_a_build_reads_and_writes_nothing_outside_the_deck(start_studio):
    served = start_studio(deck(numbered(1)))
    Path("elsewhere").mkdir(), Path("deck/output").symlink_to("../elsewhere")
    for values in ({"icc": "../a.icc"}, {"since": "../manifest.json"}, {"save": True}):
        assert served.call("/api/tasks/print", kind="sheets", **values) == ["outside-folder"]


def test_every_kind_and_every_option_of_a_build_is_offered():
    assert {kind["name"] for kinds in kinds_by_group().values() for kind in kinds} == set(KINDS)
    assert set(option_types()) == {each.name for each in fields(Options)} - {"kinds", "overwrite"}
    assert [option_types()[name] for name in ("bleed", "dpi", "cut_lines", "paper")] == [float, int, bool, str]
