"""A designer's own rulebook, through the commands."""

import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image

import deckwright
from pipeline.read import limits
from tests.helpers import (
    BLUE,
    CASES,
    PRINT_ONLY,
    RED,
    SAMPLE,
    box_of,
    build,
    contents,
    deck,
    pages,
    picture,
    run,
    texts,
    validate,
    write,
)

TABLE = 'name,cost,text\nSpanner,1,"**Take** a [star] | # <q> ![](card:magnet) {{ 1 + 1 }}"\nMagnet,,\n'
NAMED = 'rulebook = "RULES.md"\n'
FILLED = '[[front]]\ntype = "rect"\nfill = "#f00"\n[[back]]\ntype = "rect"\nfill = "#00f"\n'
PER_MM = 254 / 25.4 / 2  # at 127 dpi


def game(markdown, settings="", **more):
    write("deck/RULES.md", markdown)
    return deck(TABLE, PRINT_ONLY + NAMED + settings, **more)


def printed(folder="deck", *flags):
    build(folder, "--as", "rules", *flags)
    return " ".join(" ".join(texts("out/rules.pdf")).split())


def size_of(colour, folder="deck"):
    """In millimetres, on the first page."""
    build(folder, "--as", "rules")
    left, top, right, bottom = box_of(pages("out/rules.pdf", 127)[0], colour)
    return pytest.approx(((right - left) / PER_MM, (bottom - top) / PER_MM), abs=0.8)


def faults(folder="deck", severity="error"):
    return [
        (each["code"], each["row"]) for each in validate(folder).found(None, severity) if each["file"] == "RULES.md"
    ]


def copy_of(folder, markdown):
    shutil.copytree(folder, "deck")
    write("deck/RULES.md", markdown)
    return write("deck/deck.toml", NAMED + Path("deck/deck.toml").read_text("utf-8")).parent


def test_it_is_built_by_default_and_shared():
    game("# Rules\n\nA Spanner costs {{ cards['spanner'].cost }}, of {{ copies() }} cards in {{ deck.title }}.")
    assert validate("deck").warnings == []
    build("deck")
    assert texts("out/rules.pdf")[0].split("\r\n")[:2] == ["Rules", "A Spanner costs 1, of 2 cards in Deck."]
    build("deck", "--as", "share")
    assert zipfile.ZipFile("out/share.zip").read("rules.pdf") == Path("out/rules.pdf").read_bytes()


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("{{ cards.spanner.text }}", "**Take** a [star] | # <q> ![](card:magnet) {{ 1 + 1 }}"),
        ("{{ cards.spanner.text | markup }}", "Take a | # <q> ![](card:magnet) {{ 1 + 1 }}"),
        ("| a | b |\n| - | - |\n| {{ 'x|y' | upper }} | {{ '}}' }} |", "a b X|Y }}"),
        ("{{ cards['spanner'].cost * 3 }}. Next", "3. Next"),
        ("**{{ cards.magnet.cost | default('') }}**\nx", "x"),
        ("{{ cards.nobody.cost | default('none') }} {{ copies('card.cost == 1') }}", "none 1"),
        ("\\{{ x }} `{{ 1 + 1 }}` <img src=a.png> {% if %}", "{{ x }} 2 <img src=a.png> {% if %}"),
        ("![A map](http://127.0.0.1:1/a.png)", "A map"),
    ],
)
def test_values_are_worked_out_and_stay_text(markdown, text):
    assert printed(game(markdown)) == f"Deck {text} Deck 1"


def test_every_fault_comes_in_one_run_with_its_line():
    lines = [
        "{{ cards['spaner'].cost }} {{ 1 +", "2 }} {{ cards['spanner'].cots }}", "![](card:nobody)", "",
        "| a |", "| - |", "| **![](back:gone)** |", "| 1 | lost |", "", "> - ![](map.png) ![](../out.png)",
        "# {{ 1 / 0 }} ![](block:rules)", "![](card:Big Spanner) ![](bad.png)", "{{ oops", "",
        "{{ copies('card.nope') }} ![](card:{{ cards.x.id }})",
    ]  # fmt: skip
    picture("out.png")
    write(game("\n".join(lines)) / "bad.png", picture("whole.png").read_bytes()[:200])
    expected = {
        ("unknown-card", 1), ("unknown-column", 2), ("unknown-card", 3), ("unknown-card", 7), ("extra-cells", 8),
        ("missing-file", 10), ("outside-folder", 10), ("bad-expression", 11), ("unknown-block", 11),
        ("unknown-card", 12), ("bad-picture", 12), ("bad-expression", 13), ("bad-expression", 15), ("unknown-card", 15),
    }  # fmt: skip
    assert sorted(faults()) == sorted(expected)
    assert 'RULES.md, line 1\n  No card that is printed has the id "spaner".\n  hint: did you mean "spanner"?' in (
        validate("deck").err
    )
    assert len(build("deck", status=1).errors) == len(expected)
    assert not Path("out").exists()
    build("deck", "--as", "sheets")
    with pytest.raises(deckwright.DeckError, match="spaner"):
        deckwright.load("deck")
    write("deck/cards.csv", "name,cost,count\nSpanner,1,many\n")  # a faulty card is still a card
    assert sorted(faults()) == sorted(expected)


def test_what_prints_oddly_is_warned_of():
    game(
        "{{ cards.magnet.cost }} [note] [x]\n[haert]\n{% for %}\n![](my map.png)\n![](https://a.example/b.png)\n\ue123"
    )
    codes = ["missing-value", "bad-markup", "bad-markup", "bad-markup", "missing-picture", "missing-glyph"]
    assert sorted(faults(severity="warning"), key=lambda each: each[1]) == list(zip(codes, range(1, 7), strict=True))
    assert sorted(build("deck", "--as", "rules,share").warnings) == sorted(codes)


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [("gone.md", None, "missing-file"), ("../out.md", "x", "outside-folder"), ("r.pdf", "%PDF-1", "unreadable-file")],
)
def test_the_file_is_markdown_in_the_folder(name, content, code):
    deck(TABLE, f'{PRINT_ONLY}rulebook = "{name}"')
    if content:
        write(f"deck/{name}", content)
    assert [each[0] for each in validate("deck").errors] == [code]


@pytest.mark.parametrize(
    "markdown",
    [
        "x" * (limits.RULEBOOK_BYTES + 1), "> " * 21 + "x", "- " * 60 + "x", "*a " * 500 + "b* " * 500,
        "---\n" * (limits.RULEBOOK_BLOCKS + 1), "![](card:magnet)" * 2001, "{{ 1 }}" * 10_001,
        "{{ range(2000) | join(' ') }}" * 200,
    ],
    ids=range(8),
)  # fmt: skip
def test_limits(markdown):
    assert [code for code, _ in faults(game(markdown))] == ["too-large"]


def test_the_deepest_nesting_that_is_allowed_prints():
    assert "deep" in printed(game("- " * 20 + "deep\n\n" + "> " * 20 + "| a |\n" + "> " * 20 + "| - |"))


def test_a_card_of_any_component_has_its_own_size_and_shape():
    parts = '[components.cards]\n[components.coins]\ncards = "coins.csv"\nsize = "25x25"\nshape = "circle"\n'
    write("deck/coins.csv", "name\nPenny\n")
    game("![](card:spanner) ![](back:penny)", parts, layout=FILLED)
    assert (size_of(RED), size_of(BLUE)) == ((63.5, 88.9), (25, 25))
    page = pages("out/rules.pdf", 127)[0]
    left, top, *_ = box_of(page, BLUE)
    assert page.getpixel((left + 8, top + 8)) == (255, 255, 255)
    write("deck/RULES.md", '![](card:spanner "1in")')
    assert size_of(RED) == (25.4, 35.6)


@pytest.mark.parametrize(
    ("markdown", "size"),
    [
        ("![](<art/A map.png>)", (50.8, 50.8)), ("[![](../ART/a%20map.png)](#top)", (50.8, 50.8)),
        ('![](a.svg "50%")', (84, 42)), ("![](a.svg)", (40, 20)), ("| a |\n| - |\n| ![](a.svg) |", (36, 18)),
        ("Pay 2 ![](<art/a map.png>) now.", (3.4, 3.4)), ("Thus:\n![](<art/a map.png>)", (50.8, 50.8)),
    ],
)  # fmt: skip
def test_pictures_are_found_and_sized(markdown, size):
    deck(TABLE, PRINT_ONLY + 'rulebook = "text/rules.md"')
    write("deck/text/rules.md", markdown)
    if "map" in markdown:
        picture("deck/art/a map.png", BLUE, (300, 300))
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="40mm" height="20mm" viewBox="0 0 2 1">'
    write("deck/text/a.svg", svg + '<rect width="2" height="1" fill="#00f"/></svg>')
    assert size_of(BLUE) == size
    assert validate("deck").warnings == []


def test_a_cards_own_picture_stays_on_it_when_the_rulebook_shows_it_too():
    for name in ("spanner", "magnet", "more/map"):
        picture(f"deck/art/{name}.png", BLUE, (900, 900))
    build(game("![](art/more/map.png) ![](art/spanner.png)"), "--as", "sheets")
    assert box_of(pages("out/sheets.pdf", 30)[0], BLUE)
    assert "picture" not in validate("deck").err


def test_the_layouts_icons_print():
    picture("deck/gem.png", BLUE, (100, 100))
    game("Take a [gem].", layout='[icons]\ngem = "gem.png"\n' + FILLED)
    assert size_of(BLUE) == (3.4, 3.4)


def test_a_photos_metadata_is_left_out():
    (exif := Image.Exif())[0x010E] = "SECRET-PLACE"
    assert b"SECRET" in picture("deck/a.jpg", BLUE, (300, 300), exif=exif, comment="SECRET-NOTE").read_bytes()
    assert size_of(BLUE, game("![](a.jpg)")) == (50.8, 50.8)
    assert b"SECRET" not in Path("out/rules.pdf").read_bytes()


@pytest.mark.parametrize("name", ["RULES.md", "pics/1.png", "pics/missing.png"])
def test_no_command_overwrites_it_or_its_pictures(name):
    picture("deck/pics/1.png", size=(9, 9))
    before = contents(game("![](pics/{{ cards.spanner.cost }}.png) ![](pics/missing.png)"))
    assert run("export", "deck", "--out", f"deck/{name}", "--overwrite", "--json").errors[0][0] == "cannot-write"
    assert contents("deck") == before


@pytest.mark.parametrize("name", ["trumps", "lockup", "rumble"])
def test_for_a_built_in_game_it_is_a_chapter(name):
    assert run("new", "start", "--game", name).status == 0
    text = printed(copy_of("start", "# House rules\n\nNo biting."))
    assert 500 < text.index("House rules No biting.") < text.rindex("The rules in full")


def test_a_game_with_no_rulebook_of_ours_offers_blocks():
    copy_of(CASES / "heist/deck", "# Mine\n\nFirst.\n\n![](block:page-break)\n\nSecond.")
    rule = run("rules", "deck", "--json").json["rules"][0]["text"]
    assert printed().index("Second. The rules in full") < printed().index(rule)
    assert [page.split()[0] for page in texts("out/rules.pdf")[:2]] == ["Mine", "Second."]
    write("deck/RULES.md", "![](block:rules)\n\nThen:\n\n![](block:example)")
    text = printed()
    assert (text.count(rule), text.index(rule) < text.index("Then: ") < text.index("Ana ")) == (1, True)


def test_copies_keep_it_and_say_if_it_names_a_card_that_they_lack():
    ids = [card["id"] for card in run("export", SAMPLE).json["cards"]]
    copy_of(SAMPLE, "![](pics/a.svg)" + "".join(f"{{{{ cards['{each}'].name }}}}" for each in ids))
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><image href="in.png" width="9" height="9"/></svg>'
    )
    write("deck/pics/a.svg", svg)
    picture("deck/pics/in.png", size=(99, 99))
    assert run("new", "copy", "--from", "deck", "--json").warnings == []
    tuned = run("tune", "deck", "--pick", 4, "--games", 20, "--workers", 1, "--out", "tuned")
    for folder in ("copy", "tuned"):
        assert {"RULES.md", "pics/a.svg", "pics/in.png"} <= contents(folder).keys()
    assert validate("copy").warnings == []
    assert (tuned.status, "warning[stale-rulebook]" in tuned.err) == (0, True)
