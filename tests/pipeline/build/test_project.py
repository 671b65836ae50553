"""One build, one package and one table for a game of several components."""

import csv
import io
import json
import shutil
import zipfile
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from PIL import Image

from pipeline.studio.live_deck import LiveDeck
from tests.helpers import PRINT_ONLY, build, deck, texts, write

SETTINGS = f"""{PRINT_ONLY}
[components.parts]
cards = "cards.csv"
[components.events]
cards = "events.csv"
size = "tarot"
[components.coins]
cards = "coins.csv"
size = "25x25"
shape = "circle"
[components.tiles]
title = "Land"
cards = "tiles.csv"
size = "46x40"
shape = "hexagon"
"""


@pytest.fixture(autouse=True)
def project(own_folder):
    write("deck/events.csv", "name,cost\nRain,0\nSale,3\n")
    write("deck/coins.csv", "name,count\nPenny,3\n")
    write("deck/tiles.csv", "name,count\nWood,2\n")
    deck("name,cost,count\nSaw,1,2\nAxe,4,1\n", SETTINGS)


def printed(*flags):
    result = build("deck", "--as", "sheets", *flags)
    words = Counter(" ".join(texts(result.json["files"][0])).split())
    found = {name: words[name] for name in ("Saw", "Axe", "Rain", "Sale", "Penny", "Wood") if words[name]}
    assert sum(found.values()) == result.json["cards"]
    return found


@pytest.mark.parametrize(
    ("flags", "wanted"),
    [
        ([], {"Saw": 2, "Axe": 1, "Rain": 1, "Sale": 1, "Penny": 3, "Wood": 2}),
        (["--only", "axe,Penny"], {"Axe": 1, "Penny": 3}),
        (["--component", "events", "--component", "land"], {"Rain": 1, "Sale": 1, "Wood": 2}),
        (["--where", "card.cost and card.cost >= 3"], {"Axe": 1, "Sale": 1}),
        (["--where", "card.count > 1", "--component", "parts,coins"], {"Saw": 2, "Penny": 3}),
    ],
)
def test_flags_narrow_the_whole_project(flags, wanted):
    assert printed(*flags) == wanted


def test_an_unknown_component_gets_a_hint():
    (error,) = build("deck", "--component", "coin", status=1).found("unknown-component")
    assert "coins" in error["hint"]


def test_since_finds_the_changes_of_every_component():
    build("deck", "--as", "sheets")
    shutil.copy("out/manifest.json", "printed.json")
    write("deck/events.csv", "name,cost,text\nRain,0,\nSale,3,Now cheaper\n")
    write("deck/coins.csv", "name,count\nPenny,5\n")
    assert printed("--since", "printed.json") == {"Sale": 1, "Penny": 2}


def test_one_preview_shows_each_component_in_its_own_shape():
    live = LiveDeck(Path("deck").resolve(), False)
    assert live.refresh()
    shown = {card.component: card.front for card in live.view.cards}
    assert list(shown) == ["Parts", "Events", "Coins", "Land"]
    coin = Image.open(io.BytesIO(live.image(shown["Coins"].digest, 50)))
    assert coin.width == coin.height and coin.getpixel((0, 0))[3] == 0


def test_one_package_holds_every_piece_on_both_papers():
    build("deck", "--as", "share")
    with zipfile.ZipFile("out/share.zip") as package:
        assert package.namelist() == ["cards-a4.pdf", "cards-letter.pdf", "overview.png"]
        package.extractall("open")
    for paper in ("a4", "letter"):
        words = " ".join(texts(f"open/cards-{paper}.pdf")).split()
        assert [words.count(name) for name in ("Saw", "Rain", "Penny", "Wood", "Land")] == [2, 1, 3, 2, 4]


def test_one_saved_object_has_a_deck_of_each_size_and_the_tokens():
    build("deck", "--as", "tts", "--tts-url", "https://example.org/game")
    saved = Path("out/tts/deck.json").read_text("utf-8")
    parts, events, *tokens = json.loads(saved)["ObjectStates"]
    assert [(each["Nickname"], len(each["DeckIDs"])) for each in (parts, events)] == [("Parts", 3), ("Events", 2)]
    assert parts["CustomDeck"].keys().isdisjoint(events["CustomDeck"])
    assert events["Transform"]["scaleX"] / parts["Transform"]["scaleX"] == pytest.approx(4.75 / 3.5, abs=0.01)
    kinds = [(each["Name"], each["Nickname"], each["CustomImage"]["CustomTile"]["Type"]) for each in tokens]
    assert kinds == [("Custom_Tile", "Penny", 2)] * 3 + [("Custom_Tile", "Wood", 1)] * 2
    assert len({tuple(each["Transform"].values()) for each in (parts, events, *tokens)}) == 7
    named = {text.rpartition("/")[2] for text in saved.split('"') if text.startswith("https://")}
    assert named == {path.name for path in Path("out/tts").glob("*.png")}


def test_a_room_has_a_pile_for_each_component_a_hand_and_its_pictures():
    build("deck", "--as", "pcio")
    with zipfile.ZipFile("out/deck.pcio") as room:
        files = {name: room.read(name) for name in room.namelist()}
    widgets = {each["id"]: each for each in json.loads(files["widgets.json"])}
    assert (files["schemaVersion"], widgets["hand"]["type"]) == (b"8", "hand")
    piles, used = {}, set()
    for card in (each for each in widgets.values() if each["type"] == "card"):
        pack, holder = widgets[card["deck"]], widgets[card["parent"]]
        assert (pack["type"], holder["type"], pack["parent"]) == ("cardDeck", "holder", holder["id"])
        kind = pack["cardTypes"][card["cardType"]]
        piles.setdefault(holder["label"], []).append(kind["label"])
        for side in ("faceTemplate", "backTemplate"):
            (layer,) = pack[side]["objects"]
            used.add(name := kind[layer["value"]].removeprefix("package://"))
            image = Image.open(io.BytesIO(files[name]))
            assert image.width / image.height == pytest.approx(pack["cardWidth"] / pack["cardHeight"], abs=0.02)
            assert (image.mode == "RGBA") == (holder["label"] in ("Coins", "Land"))
    assert piles == {
        "Parts": ["Saw", "Saw", "Axe"],
        "Events": ["Rain", "Sale"],
        "Coins": ["Penny"] * 3,
        "Land": ["Wood"] * 2,
    }
    assert used == {name for name in files if name.startswith("userassets/")}
    holders = [each for each in widgets.values() if each["type"] == "holder"]
    assert all(one["x"] + one["width"] < other["x"] for one, other in pairwise(holders))


def test_a_room_of_too_many_copies_is_refused():
    write("deck/coins.csv", "name,count\nPenny,10000\n")
    assert build("deck", "--as", "pcio", status=1).found("too-large")


def test_a_shop_gets_each_component_at_its_own_size():
    assert build("deck", "--as", "gamecrafter").warnings == ["shop-size"] * 2  # of the tokens
    with open("out/gamecrafter/order.csv", encoding="utf-8-sig") as order:
        sizes = {
            (row["component"], Image.open(f"out/gamecrafter/{row[side]}").size)
            for row in csv.DictReader(order)
            for side in ("front", "back")
        }
    assert len(sizes) == 4 and sizes >= {("parts", (825, 1125)), ("events", (900, 1500))}


def test_one_pdf_for_a_shop_warns_of_mixed_sizes():
    assert build("deck", "--as", "drivethru", "--only", "axe,penny").warnings == ["shop-size"]
