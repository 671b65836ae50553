"""Small things that a buyer would see: apostrophes, markup and set marks in the bundled looks, and blanks' labels."""

import shutil
from pathlib import Path

import pytest

from pipeline.draw.text.apostrophes import curled
from pipeline.draw.text.font import APOSTROPHE
from tests.helpers import (
    BLUE,
    GREEN,
    PRINT_ONLY,
    RED,
    ROOT,
    WHITE,
    box_of,
    build,
    deck,
    face,
    near,
    pages,
    picture,
    run,
    texts,
    write,
)

LOOKS = ["prototype", "plain", "emblem", "full-art", "trumps"]
STATS = '{}format = 1\ngame = "none"\nlayout = "{}"\n[stats.cost]\n'


def printed(source, *flags, kind="cards"):
    build(source, "--as", kind, *flags)
    return " ".join(texts(f"out/{kind}.pdf")[0].split())


@pytest.mark.parametrize(
    "expected",
    ["It’s the rivals’ turn", "l’été", "Player 2’s", "Jr.’s", "5'11\" or 6'", "say 'pass', don’t", "'pass'"],
)
def test_only_apostrophes_curl(expected):
    typed = expected.replace("’", "'")
    assert curled([typed], typed) == [expected.replace("’", APOSTROPHE)]


def test_a_card_curls_its_apostrophes_only_if_asked_and_its_text_stays_as_typed():
    def drawn(name, setting):
        source = deck(f"id,name\na,{name}\n", PRINT_ONLY + setting)
        assert name in printed(source)
        return pages("out/cards.pdf", 100)[0].tobytes()

    curly = drawn("Mill’n", "")
    assert drawn("Mill'n", 'language = "en"') == drawn("Mill'n", "curly_apostrophes = true") == curly
    assert drawn("Mill'n", 'language = "en"\ncurly_apostrophes = false') == drawn("Mill'n", "") != curly


def test_a_rulebook_curls_its_apostrophes_but_for_code():
    def drawn(text):
        write("deck/RULES.md", text)
        assert text.strip("`") in printed(deck("name\nOwl\n", f'{PRINT_ONLY}rulebook = "RULES.md"'), kind="rules")
        return pages("out/rules.pdf", 100)[0].tobytes()

    assert drawn("Mill'n") == drawn("Mill’n")
    assert drawn("`Mill'n`") != drawn("`Mill’n`")


@pytest.mark.parametrize("look", LOOKS)
def test_a_bundled_look_prints_markup_when_asked_and_else_says_how(look):
    table = "name,cost,text\nOwl,1,Pay **two** [star] now.\n"
    (note,) = build(deck(table, STATS.format("", look)), "--as", "cards", "--strict").found("bad-markup")
    assert "markup = true" in note["hint"]
    assert "**two** [star]" in texts("out/cards.pdf")[0]
    assert "Pay two now." in printed(deck(table, STATS.format("markup = true\n", look)))
    assert not build(deck(table, STATS.format("markup = false\n", look)), "--as", "cards").found("bad-markup")


@pytest.mark.parametrize("look", LOOKS)
def test_a_word_stands_for_its_icon_in_the_text_of_a_bundled_look(look):
    write("deck/look.toml", f'format = 1\nextends = "{look}"\n[icons]\nleaf = {{ replaces = "Wood" }}')
    front = printed(deck("name,cost,text\nWood Elf,1,Pay Wood now.\n", STATS.format("", "look.toml")))
    assert "Wood Elf" in front
    assert "Pay now." in front


@pytest.mark.parametrize("look", LOOKS)
def test_a_set_mark_may_be_a_picture(look):
    picture("deck/art/one.png", GREEN)
    picture("deck/art/two.png", RED)
    source = deck("name,cost,Set\nOwl,1,one.png\nJay,2,art/two.png\n", STATS.format("", look))
    assert "png" not in printed(source, "--strict")
    left, _, right, _ = box_of(face(source, "owl", "--dpi", 127), GREEN)
    assert 5 < right - left < 20


def test_a_set_marks_picture_is_copied_and_a_missing_one_is_named():
    picture("deck/art/one.png")
    source = deck("name,cost,Set\nOwl,1,one.png\nJay,2,gone.png\n", STATS.format("", "plain"))
    (warning,) = build(source, "--as", "cards").found("missing-picture")
    assert (warning["row"], warning["message"]) == (3, 'There is no picture "gone.png".')
    run("new", "copy", "--from", source)
    assert Path("copy/art/one.png").exists()


def test_a_column_of_pictures_under_a_foreign_header_is_found():
    picture("deck/art/p1.png", GREEN)
    assert box_of(face(deck("name,cost,Bild\nOwl,1,p1.png\n", STATS.format("", "full-art")), "owl", "--dpi", 30), GREEN)


@pytest.mark.parametrize(
    ("settings", "layout", "expected"),
    [
        (STATS.format("", "plain"), None, "Cost:"),
        (STATS.format("", "prototype"), None, "Cost Home Land:"),
        (
            None,
            '[[front]]\ntype = "text"\nbox = [5, 5, 50, 30]\ntext = "Pay: {{ card.cost }}\\n{{ card.text }}"',
            "Pay:",
        ),
    ],
)
def test_blanks_keep_their_labels_and_no_cells_words(settings, layout, expected):
    table = "name,cost,Home Land,text\nOwl,1,Old Woods,Flying: it may pass over any card.\n"
    source = deck(table, layout=layout) if layout else deck(table, settings)
    assert printed(source, "--blanks", 1, "--strict") == expected


def test_a_full_art_blank_has_a_frame():
    build(deck("name,cost\nOwl,1\n", STATS.format("", "full-art")), "--as", "cards", "--blanks", 1, "--bleed", 0)
    card = pages("out/cards.pdf", 50.8)[0]
    assert [near(card.getpixel((x, 60)), WHITE) for x in (2, 60)] == [False, True]


def test_the_box_keeps_its_title_whole_and_tells_tokens_from_cards():
    write("deck/coins.csv", "name,count\nOne,5\n")
    settings = f'{PRINT_ONLY}title = "Zum ertrunkenen Wirt"\nlanguage = "de"\n[components.cards]\n'
    settings += '[components.coins]\ncards = "coins.csv"\nshape = "circle"\nsize = "20"'
    box = printed(deck("name\nOwl\nJay\n", settings), kind="box")
    assert box.count("Zum ertrunkenen Wirt") == box.count("Zum") > 4
    assert "2 Karten und 5 Plättchen" in box


@pytest.mark.parametrize("shape", ["circle", "hexagon"])
def test_a_token_in_a_rulebook_has_no_rectangular_frame(shape):
    write("deck/RULES.md", "![](card:owl)")
    settings = f'{PRINT_ONLY}rulebook = "RULES.md"\nshape = "{shape}"\nsize = "40"'
    build(deck("name\nOwl\n", settings, '[[front]]\ntype = "rect"\nfill = "#0000ff"'), "--as", "rules")
    page = pages("out/rules.pdf", 127)[0]
    left, top, *_ = box_of(page, BLUE)
    assert page.crop((left - 5, top - 5, left + 10, top + 10)).getcolors() == [(225, WHITE)]


def test_a_card_in_mid_sentence_leaves_its_name():
    write("deck/RULES.md", "She plays ![](card:owl) and wins.\n\nThe Owl ![](card:owl) flies. ![](card:owl) It hoots.")
    book = printed(deck("name\nOwl\n", f'{PRINT_ONLY}rulebook = "RULES.md"'), kind="rules")
    assert "She plays Owl and wins." in book
    assert "The Owl flies. It hoots." in book


@pytest.mark.parametrize(
    ("game", "card", "wanted"),
    [
        ("lockup", "Anchor Drop", "SPECIAL MOVE · Deal 7 damage. This ends your attack. Sal Scupper"),
        ("rumble", "Second Helping", "Strike · cost 2 · DAMAGE 6 · STUN 1 Punch Play only after a Strike. Deck:"),
    ],
)
def test_the_full_art_look_prints_what_a_game_needs_of_a_card(game, card, wanted):
    shutil.copytree(ROOT / "card_data" / game, "deck")
    write("deck/deck.toml", 'layout = "full-art"\n' + Path("deck/deck.toml").read_text("utf-8"))
    assert not build("deck", "--as", "cards", "--only", card).warnings
    assert wanted in " ".join(texts("out/cards.pdf")[0].split())
