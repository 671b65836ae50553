"""`validate` names all that `build` would refuse, and both do so in one run."""

from pathlib import Path

import pytest

import deckwright
from pipeline.draw.layout.load import bundled_layouts
from tests.fonts import block_font
from tests.helpers import CASES, PRINT_ONLY, build, deck, picture, run, texts, validate, write

FAULTS = CASES / "faults"
TABLE = "name,cost,rules\nAda,3,Draw\nBo,x,Pass\nCy,0,Rest\n"


def text(source, more=""):
    return f"[[front]]\ntype = \"text\"\nbox = [5, 5, 50, 70]\ntext = '''{source}'''\n{more}\n"


def refused(folder):
    """The errors, which must be the same from both commands."""
    checked = validate(folder)
    assert checked.status == 1 and not Path("out").exists()
    errors = checked.found(severity="error")
    assert sorted(map(str, build(folder, status=1).found(severity="error"))) == sorted(map(str, errors))
    return errors


def places(found):
    return [(each["code"], each["file"], each["row"], each["column"]) for each in found]


def cut_short(name):
    data = picture(name, size=(900, 900)).read_bytes()
    write(name, data[: len(data) // 2])


def test_typos_in_markup_and_in_a_type_are_named_by_cell():
    for result in validate(FAULTS / "silent-typos"), build(FAULTS / "silent-typos"):
        found = sorted((each["row"], each["column"], each["code"], each["hint"]) for each in result.found())
        assert [each[:3] for each in found] == [
            (3, "text", "bad-markup"),
            (3, "type", "unknown-face"),
            (4, "text", "bad-markup"),
        ]
        assert 'did you mean "[heart]"' in found[0][3] and 'did you mean "spell"' in found[1][3]
    build(FAULTS / "silent-typos", "--strict", status=1)


def test_emphasis_crosses_a_line_break():
    assert not build(FAULTS / "markup-slips", "--as", "cards", "--strict").found()
    assert [page.split() for page in texts("out/cards.pdf")[:2]] == [
        ["The", "tide", "goes", "out,", "the", "tide", "comes", "in."],
        ["Do", "not", "shuffle."],
    ]
    build(FAULTS / "markup-slips", "--as", "cards", "--only", "poem", out="poem")
    assert b"SourceSansPro-It" in Path("poem/cards.pdf").read_bytes()


@pytest.mark.parametrize(
    ("slip", "mended", "prints"),
    [
        ("*Burn", "*Burn*", "Burn"),
        ("Burn** it", "Burn\\*\\* it", "Burn** it"),
        ("** Burn **", "**Burn**", "Burn"),
        ("**Burn*", "**Burn**", "Burn"),
        ("a [Heart] b", "a [heart] b", "a b"),
        ("a [heart b", "a [heart] b", "a b"),
        ("a [ heart ] b", "a [heart] b", "a b"),
        ("[Action] a", "\\[Action] a", "[Action] a"),
    ],
)
def test_a_slip_is_found_in_its_own_cell_and_its_hint_mends_it(slip, mended, prints):
    layout = text("{{ card.name }}: {{ card.rules }}", "markup = true")
    found = validate(deck(f"name,rules\nAda,{slip}\n", layout=layout)).found()
    assert set(places(found)) == {("bad-markup", "cards.csv", 2, "rules")}
    assert not build(deck(f"name,rules\nAda,{mended}\n", layout=layout), "--as", "cards").found()
    assert texts("out/cards.pdf")[0].split() == ["Ada:", *prints.split()]


@pytest.mark.parametrize("cell", ["2 * 3", "2*3\n4*5", "Cost X*", "* one\n* two", "Rated ***", "[see page 4]"])
def test_stars_and_brackets_that_are_no_markup_print_with_no_warning(cell):
    folder = deck(f'name,rules\nAda,"{cell}"\n', layout=text("{{ card.rules }}", "markup = true"))
    assert not build(folder, "--as", "cards").found()
    assert texts("out/cards.pdf")[0].split() == cell.split()


def test_a_slip_in_the_layouts_own_words_is_placed_there():
    found = validate(deck(TABLE, layout=text("[haert] {{ card.rules }}", "markup = true"))).found()
    assert places(found) == [("bad-markup", "layout.toml", 5, "front[1].text")]


def test_a_column_that_default_hides():
    (warning,) = build(FAULTS / "default-typo").found()
    assert (warning["code"], warning["row"], warning["hint"]) == ("unknown-column", 5, 'did you mean "cost"?')
    assert (
        validate(FAULTS / "default-typo").found() == [warning] == deckwright.load(FAULTS / "default-typo").diagnostics
    )


@pytest.mark.parametrize(
    ("source", "near"),
    [
        ("{{ card['cots'] | default(0) }}", "cost"),
        ("{{ 1 if card.cots is defined }}", "cost"),
        ("{{ card.ruels if card.name == 'Zed' }}", "rules"),
        ("{{ cost | default(0) }}", "card.cost"),
        ("{{ deck.titel | default('') }}", "title"),
        ("{{ card.flavour if card.flavour is defined }}", None),
    ],
)
def test_other_hidden_names(source, near):
    hints = [each["hint"] for each in validate(deck(TABLE, layout=text(source))).found("unknown-column")]
    assert hints == ([f'did you mean "{near}"?'] if near else [])


@pytest.mark.parametrize("name", [name for name in bundled_layouts() if name not in ("lockup", "rumble")])
def test_a_copy_of_a_bundled_layout_has_no_unknown_name(name):
    folder = deck("name,speed\nAda,1\nBo,2\n", 'format = 1\ngame = "trumps"\nlayout = "mine.toml"\n')
    run("layout", name, "--out", "deck/mine.toml")
    assert not validate(folder).found("unknown-column")


def test_three_bad_names():
    errors = refused(FAULTS / "bad-names")
    assert [each["message"].split('"')[1] for each in errors] == ["nmae", "cots", "rulez"]
    assert errors[0]["hint"] == 'did you mean "name"?' and "count" not in errors[1]["hint"]


def test_an_expression_that_fails_on_some_cards_names_them():
    errors = refused(deck(TABLE, layout=text("{{ 6 / card.cost }}", 'colour = "rde"')))
    assert sorted((each["column"], each["cards"]) for each in errors) == [
        ("front[1].colour", ["ada", "bo", "cy"]),
        ("front[1].text", ["bo"]),
        ("front[1].text", ["cy"]),
    ]


def test_faults_of_every_kind_come_in_one_run():
    layout = '[fonts]\na = "lost.ttf"\nb = "junk.ttf"\n[icons]\ngem = "gem.svg"\n'
    layout += text("{{ card.nmae }} [gem]", 'sise = 9\nfont = "a"\nmarkup = true') + text("{{ card.name | uper }}")
    layout += '[[front]]\ntype = "picture"\nsrc = "{{ card.image }}"\n[[back]]\ntype = "rect"\nfill = "bleu"'
    table = "name,count,image\nAda,1,a.png\nBo,many,\nCy,1,c.png\n"
    folder = deck(table, PRINT_ONLY + '[print]\nflip = "long"\npaper = "b9"\nicc = "lost.icc"\n', layout)
    write("deck/junk.ttf", "no font")
    cut_short("deck/a.png")
    picture("deck/c.png", (0, 0, 9))
    write("deck/c.png", Path("deck/c.png").read_bytes()[:900])
    assert sorted((each["file"], each["column"] or "") for each in refused(folder)) == [
        ("a.png", ""),
        ("c.png", ""),
        ("cards.csv", "count"),
        ("deck.toml", "print.icc"),
        ("deck.toml", "print.paper"),
        ("junk.ttf", ""),
        ("layout.toml", "back[1].fill"),
        ("layout.toml", "fonts.a"),
        ("layout.toml", "front[1].sise"),
        ("layout.toml", "front[1].text"),
        ("layout.toml", "front[2].text"),
        ("layout.toml", "icons.gem"),
    ]


def test_every_damaged_picture_is_named_when_nothing_else_is_wrong():
    cut_short("deck/a.png")
    cut_short("deck/b.jpg")
    folder = deck("name,image\nAda,a.png\nBo,b.jpg\n")
    assert [each["file"] for each in refused(folder)] == ["a.png", "b.jpg"]


def test_a_layouts_fault_is_named_beside_a_table_that_cannot_be_read():
    errors = refused(deck("", layout=text("x", "sise = 9")))
    assert [each["code"] for each in errors] == ["empty-table", "unknown-setting"]


@pytest.mark.parametrize("more", ['fro = "n in range(2)"', 'for = "n of range(2)"', 'lett = {n = "1"}', "if = 3"])
def test_a_faulty_key_causes_no_false_errors(more):
    assert len(refused(deck(TABLE, layout=text("{{ n }}", more)))) == 1


def test_a_sound_font_passes_and_a_card_too_large_for_its_paper_does_not():
    layout = 'size = [250, 250]\n[fonts]\nsans = "a.otf"\n' + text("A")
    block_font(deck("name\nA\n", layout=layout) / "a.otf", "A ")
    assert validate("deck").errors == [("bad-setting", None, "print")]
    assert validate(deck("name\nA\n", PRINT_ONLY + '[print]\npaper = "a3"', layout)).status == 0
    build("deck")


def test_text_is_measured_only_for_a_strict_deck():
    table, layout = f"name,rules\nAda,{'word ' * 900}\n", text("{{ card.rules }}")
    assert not validate(deck(table, layout=layout)).found()
    assert [each["code"] for each in refused(deck(table, PRINT_ONLY + "[print]\nstrict = true", layout))] == [
        "text-overflow"
    ]
