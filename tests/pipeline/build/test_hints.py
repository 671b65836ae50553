"""A hint is a promise, in layouts and builds too. Each case does what the hint says, and finds the fault gone."""

import re
import shutil
from pathlib import Path

import pytest

from tests.helpers import PRINT_ONLY, deck, picture, run, write

TEXT = '[[front]]\ntype = "text"\nbox = [5, 5, 50, 20]\n'
PICTURE = '[[front]]\ntype = "picture"\nbox = [5, 5, 50, 15]\n'
FINISHED = PRINT_ONLY + 'layout = "picture"\n'


def found(*flags):
    return run("build", "deck", "--out", "out", "--json", *(flags or ("--as", "sheets"))).found()


def hint(code, *flags):
    return next(each["hint"] for each in found(*flags) if each["code"] == code)


def faults(*flags):
    return [each["code"] for each in found(*flags) if each["severity"] != "note"]


def edit(file, old, new):
    text = Path("deck", file).read_text("utf-8")
    assert old in text
    write(f"deck/{file}", text.replace(old, new, 1))


@pytest.mark.parametrize(
    ("typed", "says", "mended"),
    [
        ("{{ card.my col }}", "write card.my_col", "{{ card.my_col }}"),
        ("{{ card.mana-cost }}", "write card.mana_cost", "{{ card.mana_cost }}"),
        ("{{ card.name ? 1 : 2 }}", "if … else", "{{ 1 if card.name else 2 }}"),
        ("{{ card.name && 1 }}", "as words", "{{ card.name and 1 }}"),
        ("{{ card.name || 1 }}", "as words", "{{ card.name or 1 }}"),
        ("{{ !card.name }}", "as words", "{{ not card.name }}"),
        ("{{ ‘a’ }}", "straight quotes", "{{ 'a' }}"),
        ("{% if card.name %}x", "{% endif %}", "{% if card.name %}x{% endif %}"),
        ("{{ card.name and }}", "its last word", "{{ card.name }}"),
        ("{{ card.name", "close it with }}", "{{ card.name }}"),
        ("{{ 50% }}", "w * 0.5", "{{ w * 0.5 }}"),
        ("{{ card.name + '!' }}", "use ~", "{{ card.name ~ '!' }}"),
        ("{{ card.name * 2 }}", "| int", "{{ card.name | int * 2 }}"),
        ("{{ card.text * 2 }}", "| default(0)", "{{ card.text | default(0) * 2 }}"),
        ("{{ 6 / 0 }}", "if n != 0", "{{ 6 / 0 if 0 != 0 else 0 }}"),
        ("{{ card.name.upper() }}", "| upper", "{{ card.name | upper }}"),
        ("{{ name }}", '"card.name"', "{{ card.name }}"),
        ("{{ tool }}", "'tool' in quotes", "{{ 'tool' }}"),
    ],
)
def test_a_hint_about_an_expression(typed, says, mended):
    deck("name,my col,mana-cost\nA,1,2\n", layout=f'{TEXT}text = "{typed}"')
    assert says in hint("bad-layout")
    edit("layout.toml", typed, mended)
    assert faults() == []


@pytest.mark.parametrize(
    ("code", "layout", "says", "old", "new"),
    [
        ("bad-setting", f'{TEXT}text = "x"\nweight = 700', '"bold"', "700", '"bold"'),
        ("bad-layout", '[[faces.y]]\ntype = "rect"', "[[front]]", "faces.y", "front"),
        ("picture-cropped", PICTURE + 'src = "{{ card.image }}"', "key of the picture", "src", 'focus = "top"\nsrc'),
        ("missing-picture", PICTURE + 'fit = "contain"\nsrc = "art/a.png"', "its path from", "art/", ""),
        ("outside-safe-zone", TEXT.replace("5, 5", "0, 0") + 'text = "x"', "3.2 mm", "0, 0", "3.2, 3.2"),
    ],
)
def test_a_hint_about_a_layout(code, layout, says, old, new):
    deck("name,image\nA,a.png\n", layout=layout)
    picture("deck/a.png")
    assert says in hint(code)
    edit("layout.toml", old, new)
    assert faults() == []


def test_a_picture_goes_where_the_hint_says():
    deck("name,image\nA,pictures/a.png\n", FINISHED)
    assert hint("missing-picture") == "put it in the deck's art/ folder"
    picture("deck/art/a.png")
    assert faults() == []
    shutil.move("deck/art/a.png", "a.png")
    edit("cards.csv", "pictures", "..")
    assert "and name it there" in hint("outside-folder")
    shutil.move("a.png", "deck")
    edit("cards.csv", "../", "")
    assert faults() == []


@pytest.mark.parametrize(("code", "size"), [("picture-shape", (750, 900)), ("turned-picture", (1050, 750))])
def test_the_size_that_a_hint_gives_suits_the_picture(code, size):
    deck("name,image\nA,a.png\n", FINISHED + '[components.a]\ncards = "cards.csv"\nsize = "poker"')
    picture("deck/a.png", size=size)
    edit("deck.toml", "poker", re.search(r"component's size.*--size ([\d.x]+)", hint(code))[1])
    assert code not in [each["code"] for each in found()]


@pytest.mark.parametrize("size", ["200x280", "400x450"])
def test_the_paper_that_a_hint_gives_holds_the_card(size):
    deck("name\nA\n", f'{PRINT_ONLY}[print]\nsize = "{size}"\n')
    [error] = run("validate", "deck", "--json").found("bad-setting")
    edit("deck.toml", "size", f"paper = {error['hint'].partition('such as ')[2]}\nsize")
    assert run("validate", "deck").status == 0


def test_each_size_that_a_shop_is_said_to_sell_is_taken():
    deck("name\nA\n", PRINT_ONLY + 'size = "50x71"', '[[front]]\ntype = "rect"\n[[back]]\ntype = "rect"')
    for size in hint("shop-size", "--as", "mpc").partition("one of ")[2].split(", ")[::4]:
        assert "shop-size" not in faults("--as", "mpc", "--size", size)


def test_a_setting_that_was_added_at_the_end_is_sent_to_the_top():
    deck("name\nA\n", f'{PRINT_ONLY}[print]\nrulebook = "RULES.md"\n')
    write("deck/RULES.md", "Play.")
    assert "above the first [table]" in hint("unknown-setting")
    edit("deck.toml", '[print]\nrulebook = "RULES.md"', 'rulebook = "RULES.md"\n[print]')
    assert faults("--as", "rules") == []


def test_a_bare_table_is_told_how_to_get_a_deck_toml():
    write("t.csv", "name,text\nA,Draw a card.\nB,Pass.\n")
    assert "`deckwright new FOLDER --from TABLE`" in run("simulate", "t.csv", "--json").found("no-game")[0]["hint"]
    assert run("new", "deck", "--from", "t.csv").status == 0
    assert "deckwright new" not in run("simulate", "deck", "--json").found("no-game")[0]["hint"]


def test_naming_the_language_ends_the_guess_at_translations():
    deck("name,name_es\nKey,Llave\n")
    assert 'language = "en"' in hint("guessed-translation")
    edit("deck.toml", "format", 'language = "en"\nformat')
    assert "guessed-translation" not in [each["code"] for each in found()]
