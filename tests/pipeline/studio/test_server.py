import io
import os
import re
import sys
import time
from http.client import HTTPConnection
from pathlib import Path

import pytest
from PIL import Image

from pipeline.studio.live_deck import LiveDeck
from tests.helpers import BLUE, box_of, deck, numbered, picture, write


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


@pytest.mark.parametrize("command_address", [("preview", "deck"), ("studio", "deck")], indirect=True)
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
