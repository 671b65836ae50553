import tomllib

import pytest

from pipeline.draw.layout.load import BUNDLED, bundled_layouts
from pipeline.read.schema import faults, load_schema, validator
from tests.helpers import (
    BLUE,
    GREEN,
    PRINT_ONLY,
    RED,
    SAMPLE,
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

TABLE = "name,type,cost,tags\nAda,hero,3,a; b\nBo,Spell,,c\n"


def text(source, more=""):
    return f"[[front]]\ntype = \"text\"\nbox = [5, 5, 50, 70]\ntext = '''{source}'''\n{more}"


def in_mm(box):
    return tuple(round(side * 25.4 / 300) for side in box)


@pytest.mark.parametrize("name", bundled_layouts())
def test_bundled_layouts_use_nothing_that_a_users_cannot(name):
    assert not list(
        faults(validator(load_schema("layout")), tomllib.loads((BUNDLED / f"{name}.toml").read_text("utf-8")))
    )


def test_a_copy_of_a_bundled_layout_prints_the_same():
    for file in SAMPLE.iterdir():
        write(f"deck/{file.name}", file.read_bytes())
    before = face("deck", "anvil")
    assert run("layout", "trumps", "--out", "deck/mine.toml").status == 0
    write("deck/deck.toml", 'layout = "mine.toml"\n' + (SAMPLE / "deck.toml").read_text("utf-8"))
    assert face("deck", "anvil").tobytes() == before.tobytes()
    assert run("layout", "trumps", "--out", "deck/mine.toml").status == 1


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("{{ card.name | upper }}!", ["ADA!", "BO!"]),
        ("{{ card.cost | default(0) + 1 }}", ["4", "1"]),
        ("{% if card.cost > 2 %}dear{% elif card.cost %}cheap{% else %}free{% endif %}", ["dear", "free"]),
        ("{{ 'yes' if card.cost == 3 else 'no' }}", ["yes", "no"]),
        ("{{ card.tags | split | join('+') }}", ["a+b", "c"]),
        ("{{ card.nothing is defined }} {{ card.name[:1] ~ 7 // 2 }}", ["False A3", "False B3"]),
        ("{{ {'hero': 1}[card.type] | default('none') }}", ["1", "none"]),
    ],
)
def test_expressions(source, shown):
    build(deck(TABLE, layout=text(source)), "--as", "cards")
    assert texts("out/cards.pdf")[:2] == shown


@pytest.mark.parametrize(
    "layout",
    [
        *map(
            text,
            [
                "{{ 9**(9**9) }}",
                "{{ card.name.__class__ }}",
                "{{ card.name.upper() }}",
                "{{ 'x' * 10 }}",
                "{{ lipsum(9) }}",
            ],
        ),
        *map(
            text,
            ["{% for a in range(9) %}x{% endfor %}", "{% include 'deck.toml' %}", "{{ 'x' | center(1000000000) }}"],
        ),
        *map(
            text, ["{{ range(1000000000) }}", "{{ '%9999999999s' % 1 }}", "{{ " + "(" * 900 + "1" + ")" * 900 + " }}"]
        ),
        text("{{ 'xxxxxxxxxx'" + " | replace('x', 'xxxxxxxxxx')" * 12 + " }}"),
        "[let]\na0 = '[1, 1]'\n"
        + "".join(f"a{n + 1} = '[a{n}, a{n}]'\n" for n in range(60))
        + text("{{ a60 == a59 }}"),
        "[let]\na0 = '99999'\n" + "".join(f"a{n + 1} = 'a{n} * a{n}'\n" for n in range(60)) + text("{{ a60 }}"),
        "".join(
            f"[[front{'.items' * n}]]\ntype = 'group'\nfor = 'n{n} in range(1000)'\nstep = [0.001, 0]\n"
            for n in range(4)
        ),
        '[[parts.a]]\ntype = "group"\npart = "a"\n[[front]]\ntype = "group"\npart = "a"',
        "[let]\na = 'b'\nb = 'a'\n" + text("x"),
        'extends = "layout.toml"',
    ],
    ids=range(18),
)
def test_a_strangers_layout_runs_no_code_and_comes_to_an_end(layout):
    ((code, _, _),) = build(deck(TABLE, layout=layout), status=1).errors
    assert code in ("bad-layout", "too-large")


@pytest.mark.parametrize(
    ("layout", "fault", "hint"),
    [
        (text("{{ card.nmae }}"), ("bad-layout", 5, "front[1].text"), '"name"'),
        (text("x", "sise = 9"), ("unknown-setting", 6, "front[1].sise"), '"size"'),
        (text("x", 'colour = "rde"'), ("bad-layout", 6, "front[1].colour"), "#"),
        (text("x", 'size = "1 / 0"'), ("bad-layout", 6, "front[1].size"), "values"),
        (
            text("x") + '[[front]]\ntype = "group"\n[[front.items]]\ntype = "rectt"',
            ("bad-setting", 9, "front[2].items[1].type"),
            '"rect"',
        ),
        (text("{{ card.name | uper }}"), ("bad-layout", 5, "front[1].text"), '"upper"'),
        ('[[front]]\ntype = "path"\nd = "M0 Q"', ("bad-layout", 4, "front[1].d"), "M0 0"),
        (
            '[[front]]\ntype = "picture"\nsrc = "../secret.png"',
            ("outside-folder", 4, "front[1].src"),
            "--allow-outside",
        ),
        ('[fonts]\nx = "../secret.png"', ("outside-folder", 3, "fonts.x"), "--allow-outside"),
    ],
    ids=range(9),
)
def test_a_fault_names_its_line_and_key(layout, fault, hint):
    picture("secret.png")
    result = build(deck(TABLE, layout=layout), status=1)
    assert result.errors == [fault]
    assert hint in result.found(severity="error")[0]["hint"]


def test_a_newer_layout_is_refused():
    folder = deck(TABLE, layout="")
    write("deck/layout.toml", "format = 2")
    assert build(folder, status=1).errors == [("newer-format", 1, "format")]


def test_repeats_conditions_and_a_face_for_a_type():
    layout = """
[[front]]
type = "rect"
for = "n in range(card.cost)"
box = [10, 10, 5, 5]
step = [10, 0]
fill = "red"
[[front]]
type = "rect"
for = "tag in card.tags"
if = "loop.last"
box = [10, 30, 20, 42]
gap = 2
fill = "blue"
[[faces.spell]]
type = "rect"
fill = "lime"
"""
    hero = face(folder := deck(TABLE, layout=layout), "ada")
    assert (in_mm(box_of(hero, RED)), in_mm(box_of(hero, BLUE))) == ((10, 10, 35, 15), (10, 52, 30, 72))
    assert face(folder, "bo").getpixel((300, 300)) == GREEN


def test_a_local_name_that_hides_a_shared_one_is_not_cached_across_cards():
    layout = '[let]\nx = "1"\n[[front]]\ntype = "group"\nlet = {x = "card.name"}\n' + text("{{ x }}").replace(
        "[[front]]", "[[front.items]]"
    )
    build(deck(TABLE, layout=layout), "--as", "cards")
    assert texts("out/cards.pdf")[:2] == ["Ada", "Bo"]


def test_fades_and_gradients_survive_in_a_card_with_copies():
    layout = '[[front]]\ntype = "rect"\nfill = ["red", "blue"]\n'
    layout += '[[front]]\ntype = "rect"\nbox = [0, 0, 30, "h"]\nfill = "white"\nopacity = 0.5'
    build(deck("name,count\nA,2\n", layout=layout), "--as", "cards", "--bleed", 0)
    image = pages("out/cards.pdf")[1]
    assert near(image.getpixel((170, 2)), RED) and near(image.getpixel((170, 249)), BLUE)
    assert near(image.getpixel((10, 2)), (255, 127, 127))


def test_a_back_may_depend_on_the_card():
    layout = text("x") + "[[back]]\ntype = \"rect\"\nfill = \"{{ 'red' if card.type == 'hero' else 'blue' }}\""
    folder = deck(TABLE + "Cy,hero,1,\n", layout=layout)
    assert (face(folder, "back").getpixel((9, 9)), face(folder, "bo-back").getpixel((9, 9))) == (RED, BLUE)


def test_the_layouts_size_is_the_default_and_it_scales_to_others():
    folder = deck(
        TABLE, layout='size = [50, 100]\n[[front]]\ntype = "rect"\nbox = [10, 10, "w - 20", 10]\nfill = "red"'
    )
    assert in_mm((*face(folder, "ada").size, *box_of(face(folder, "ada"), RED))) == (50, 100, 10, 10, 40, 20)
    assert in_mm(box_of(face(folder, "ada", "--size", "40x50"), RED)) == (5, 5, 35, 10)


def test_ink_saver_keeps_the_words_and_drops_the_ground():
    layout = '[[front]]\ntype = "rect"\nfill = "navy"\n' + text("HHH", 'colour = "white"\nsize = 40')
    image = face(deck(TABLE, PRINT_ONLY, layout), "ada", "--ink-saver")
    assert image.getpixel((375, 900)) == WHITE
    assert image.convert("L").getextrema()[0] < 80


def test_the_example_deck_has_no_flaw():
    assert build("hedgerow", "--strict").json["cards"] == 12
