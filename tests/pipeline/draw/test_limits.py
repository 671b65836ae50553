"""A slow layout is refused, whatever it is slow at, and a large deck is not."""

import pytest

from pipeline.draw.layout import compose
from pipeline.expression import STANDARD, Budget, ExpressionError, budget
from tests.helpers import CASES, build, deck, numbered, picture, texts, write

BIG = """
[let]
many = "range(2000)"
nested = "[many, many, many]"
twin = "[range(2000), range(2000), range(2000)]"
long = "'aaaaaaaaaa' | replace('a', 'aaaaaaaaaa') | replace('a', 'aaaaaaaaaa') | replace('a', 'aaaaaaaaaa')"
blanks = "long | replace('a', ';')"
"""


def repeated(keys, times=200):
    """Few enough steps to be allowed, if work within a key were free."""
    return f'{BIG}[[front]]\ntype = "group"\nfor = "n in range({times})"\nstep = 0.1\nitems = [{{ {keys} }}]'


def condition(source):
    return f'type = "rect", if = "({source}) and n < 0"'


SLOW = {
    "filter": condition("many | sum"),
    "function": condition("range(2000) | length"),
    "in": condition("-1 not in many"),
    "equal": condition("nested == twin"),
    "slice": condition("many[1:]"),
    "list": condition("[many, n]"),
    "text": condition("many ~ n"),
    "long text": condition("long | title"),
    "long number": condition("long | int(1)"),
    "key": condition("{'a': 1}[nested] | default(1)"),
    "nodes": condition(" ~ ".join(["-n"] * 400)),
    "lets": 'type = "group", let = {' + ", ".join(f'a{n} = "n + {n}"' for n in range(300)) + "}",
    "points": 'type = "polygon", points = "many"',
    "blank items": 'type = "rect", for = "each in blanks"',
    "scaling": 'type = "picture", src = "a.png", box = [0, 0, "9 + n / 10", 9]',
    "art": 'type = "picture", art = "mask", seed = "{{ n }}"',
}


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(budget, "MOST_OPERATIONS", 200_000)
    monkeypatch.setattr(budget, "REFILL", 20_000)


def refusal(folder):
    (found,) = build(folder, "--as", "cards", status=1).found("too-large")
    return found


def test_the_slow_layout_is_refused_at_its_key():
    found = refusal(CASES / "faults/slow-layout")
    assert (found["file"], found["column"]) == ("l.toml", "front[1].items[1].if")


@pytest.mark.parametrize("kind", SLOW)
def test_work_within_a_key_is_counted(kind, small_budget):
    picture("deck/a.png", size=(400, 400))
    build(deck(numbered(1), layout=repeated(SLOW[kind], 1)), "--as", "cards")
    assert "operations" in refusal(deck(numbered(1), layout=repeated(SLOW[kind])))["message"]


def test_one_heavy_card_and_many_light_ones_build_but_not_many_heavy_ones(small_budget):
    keys = condition("(many | sum) and card.name == ''")
    build(deck(numbered(1), layout=repeated(keys, 50)), "--as", "cards")
    build(deck(numbered(100), layout=repeated(keys, 3)), "--as", "cards")
    assert "Card" in refusal(deck(numbered(100), layout=repeated(keys, 50)))["message"]


def test_the_names_that_a_shared_stencil_copies_are_counted(small_budget):
    lets = ", ".join(f"a{n} = 1" for n in range(480))
    layout = f'[[front]]\ntype = "group"\nlet = {{ {lets} }}\npart = "p0"\n'
    for n in range(10):  # which doubles the holes at each level
        layout += f'[[parts.p{n}]]\ntype = "group"\npart = "p{n + 1}"\n' * 2
    layout += '[[parts.p10]]\ntype = "text"\nlet.b = 1\ntext = "{{ card.blank }}"'
    rows = [f"C{n},\n" for n in range(40)]
    build(deck("name,blank\n" + rows[0], layout=layout), "--as", "cards")
    assert "operations" in refusal(deck("name,blank\n" + "".join(rows), layout=layout))["message"]


def test_a_repeat_of_too_many_shared_marks_stops_the_build_at_once(monkeypatch):
    monkeypatch.setattr(compose, "MOST_STEPS", 1000)
    layout = """[[front]]
type = "group"
for = "n in card.heavy"
items = [{ type = "rect", if = "n == 'y'", for = "m in range(150)", step = 0.1 }]"""
    heavy = [*(["y" if n == m else "n" for m in range(8)] for n in range(8)), ["y"] * 8]
    table = "name,heavy\n" + "".join(f"C{n},{';'.join(each)}\n" for n, each in enumerate(heavy))
    assert "(Drawing C8.)" in refusal(deck(table, layout=layout))["message"]


@pytest.mark.parametrize("name", ["trumps", "lockup", "rumble"])
def test_the_bundled_looks_take_under_a_twentieth_of_what_a_card_may(name, monkeypatch):
    monkeypatch.setattr(budget, "MOST_OPERATIONS", budget.REFILL // 20)
    assert not build(name, "--as", "cards").errors


def test_an_expression_outside_a_layout_has_a_budget_too(small_budget):
    heavy, shared = STANDARD.expression(" + ".join(["range(2000) | sum"] * 30)), Budget()
    assert heavy.evaluate({}, shared) == 30 * sum(range(2000))
    with pytest.raises(ExpressionError, match="operations"):
        heavy.evaluate({}, shared)


def chain(length, last):
    for n in range(1, length):
        write(f"deck/l{n}.toml", f'format = 1\nextends = "l{n + 1}.toml"')
    write(f"deck/l{length}.toml", f"format = 1\n{last}")
    return deck(numbered(1), layout='extends = "l1.toml"')


def test_a_long_chain_of_extends_is_no_circle():
    build(chain(30, 'extends = "plain"'), "--as", "cards")
    assert "card 1" in texts("out/cards.pdf")[0].lower()
    assert "extends" in refusal(chain(101, ""))["message"]


def test_a_circle_of_extends_is_named_where_it_closes():
    (found,) = build(chain(3, 'extends = "./L2.toml"'), status=1).found("bad-layout")
    assert (found["file"], "circle" in found["message"]) == ("l3.toml", True)
