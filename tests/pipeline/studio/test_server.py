import io
import os
import re
import shutil
import sys
import time
from http.client import HTTPConnection
from pathlib import Path

import pytest
from PIL import Image

from pipeline.read.schema import CARD_DATA
from pipeline.studio.live_deck import LiveDeck
from tests.helpers import BLUE, PRINT_ONLY, box_of, deck, numbered, picture, write


def get(address, path, **headers):
    connection = HTTPConnection(address.split("/")[2], timeout=30)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read()


def page_with(address, words, there=True):
    for _ in range(600):
        if (words in (html := get(address, "/")[1].decode())) == there:
            return html
        time.sleep(0.05)
    raise AssertionError(words)


@pytest.mark.parametrize("command_address", [("preview", "deck")], indirect=True)
def test_it_serves_its_own_output_and_nothing_else(command_address):
    address = command_address
    html = page_with(address, "&lt;b&gt;Bold&lt;/b&gt; &amp; Co")
    assert Image.open(io.BytesIO(get(address, re.search(r'src="(/face/[^"]+)', html)[1])[1])).size == (468, 638)
    assert get(address, "/deck.pdf")[1].startswith(b"%PDF")
    assert get(address, "/", Host="elsewhere.example")[0] == 400
    assert {
        get(address, path)[0]
        for path in ("/cards.csv", "/../deck/cards.csv", "/face/..%2fcards.png", "/deck.pdf?kind=../x")
    } == {404}


def test_a_save_by_renaming_as_spreadsheets_do(address):
    write("deck/~$cards.csv", "lock"), write("deck/A1B2.tmp", "name\nRenamed\n")
    os.rename("deck/cards.csv", "deck/C3D4.tmp")
    os.rename("deck/A1B2.tmp", "deck/cards.csv")
    assert "error[" not in page_with(address, "Renamed")


def test_a_broken_edit_keeps_the_last_good_cards_until_it_is_mended(address):
    write("deck/cards.csv", "name,count\nMended,x\n")
    assert "Card 39" in page_with(address, "not-a-number")
    write("deck/cards.csv", "name,count\nMended,1\n")
    assert "Mended" in page_with(address, "Card 39", there=False)


def test_art_in_a_new_folder_and_changes_to_it_are_seen(address):
    picture("deck/art/card-1.png", size=(40, 40))
    page_with(address, "low-resolution")
    os.replace(picture("blue.png", BLUE), "deck/art/card-1.png")  # at once, or a half-written file might be seen
    html = page_with(address, "low-resolution", there=False)
    source = re.search(r'src="([^"]+)" alt="Card 1"', html)[1]
    assert box_of(Image.open(io.BytesIO(get(address, source)[1])), BLUE)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs names of any bytes")
@pytest.mark.parametrize("folder", ["deck", "caf\udce9"])
def test_names_that_are_not_utf8_do_not_stop_the_watch(folder, address):
    write(f"{folder}/th\udce9.txt", "")
    for name in ("Saved", "Again"):
        write(f"{folder}/cards.csv", f"name\n{name}\n")
        assert folder.replace("\udce9", "é").title() in page_with(address, name)


def test_only_what_changed_is_drawn_again():
    live = LiveDeck(deck(numbered(30)).resolve(), False)
    live.refresh()
    table = write("deck/cards.csv", numbered(30).replace("name\n", "name\nFirst\n")).resolve()
    live.refresh([table])
    assert (live.drawn, live.view.cards[0].name) == (31, "First")
    live.refresh([Path("deck/deck.toml").resolve()])
    assert live.drawn == 62


@pytest.mark.parametrize("replaced", ["deck", "deck/art"])
def test_a_folder_that_is_replaced_is_still_followed(replaced, forty, start_studio):
    picture("deck/art/card-1.png")
    address = start_studio(forty).address
    for size, swap in ((41, lambda: os.rename(replaced, "old")), (42, lambda: shutil.rmtree(replaced))):
        shutil.copytree(replaced, "new"), swap(), os.rename("new", replaced)
        for side in (size, size + 10):  # the first may be seen along with the swap
            os.replace(picture("small.png", size=(side, side)), "deck/art/card-1.png")
            page_with(address, f"is {side} \\u00d7 {side} pixels")


def test_an_unforeseen_error_is_shown_and_does_not_stop_the_watch(address, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("pipeline.studio.live_deck.check_names", lambda *_: 1 / 0)
        write("deck/cards.csv", "name\nUnlucky\n")
        assert "Card 39" in page_with(address, "internal-error")
    write("deck/cards.csv", "name\nMended\n")
    assert "internal-error" not in page_with(address, "Mended")


def test_the_bleed_is_the_decks_own(start_studio):
    address = start_studio(deck("name\nAce\n", PRINT_ONLY + "[print]\nbleed = 6.35\n")).address
    source = re.search(r'src="(/face/[^"]+)', page_with(address, "--bleed: 6.35"))[1]
    assert source.endswith("?bleed=6.35") and Image.open(io.BytesIO(get(address, source)[1])).size == (510, 680)


def test_a_search_finds_rules_text_that_no_cell_holds():
    (live := LiveDeck(CARD_DATA / "starters/rumble", False)).refresh()
    cells = (CARD_DATA / "starters/rumble/cards.csv").read_text("utf-8").lower()
    assert "strikes" not in cells and "strikes" in live.view.cards[0].words
