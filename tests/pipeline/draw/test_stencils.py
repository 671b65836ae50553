"""Random layouts draw each card just as they do when no card shares anything."""

import json
import random

import pytest

from pipeline.draw.layout.cache import PathCache
from tests.helpers import build, deck, texts

CELLS = ("card.a", "card.b", "card.name", "card.label")


def random_table(rng):
    rows = (f"C{n},{rng.choice('0012')},{rng.choice(['', 'x', 'x;yy'])},{rng.choice('pq')}\n" for n in range(14))
    return "name,a,b,label\n" + "".join(rows)


def number(rng, names):
    name = rng.choice(names)
    return rng.choice(
        ["3", "w / 9", f"{name} | string | length", f"(2 if {name} else 5)", f"(1 if {name} == 1 else 4)"]
    )


def random_element(rng, names, depth):
    keys = {"type": rng.choice(["group", "group", "text", "rect"][2 * (depth == 3) :])}
    keys["box"] = [number(rng, names), number(rng, names), "w - 6", f"h - {number(rng, names)}"]
    if rng.random() < 0.3:
        keys |= {
            "for": "each in " + rng.choice(["range(2)", "card.b", f"range({number(rng, names)} | int)"]),
            "step": 3,
        }
        names = [*names, "each", "each", "loop.index"]
    if rng.random() < 0.4:
        name = rng.choice(["own", "l1"])  # which hides the layout's
        keys[f"let.{name}"], names = rng.choice([number(rng, names), rng.choice(names)]), [*names, name, name]
    if rng.random() < 0.25:
        keys["if"] = rng.choice(["", "not "]) + rng.choice(names)
    if keys["type"] == "text":
        keys |= {"text": f"{{{{ {rng.choice([*names, 'h'])} }}}}", "size": f"6 + {number(rng, names)}"}
    elif keys["type"] == "rect":
        keys["fill"] = f"{{{{ {rng.choice(names)} | pick(['red', 'navy', 'gold']) }}}}"
    written = [f"{key} = {json.dumps(value)}" for key, value in keys.items()]
    if keys["type"] == "group":
        written.append(f"items = [{', '.join(random_element(rng, names, depth + 1) for _ in range(2))}]")
    return "{ " + ", ".join(written) + " }"


def random_layout(rng):
    names, lets = list(rng.sample(CELLS, 2)), []
    for name in ("l1", "l2", "l3"):
        lets.append(f'{name} = "{number(rng, names)} + {number(rng, names)} - 4"')
        names.append(name)
    return f"front = [{', '.join(random_element(rng, names, 1) for _ in range(3))}]\n[let]\n" + "\n".join(lets)


def printed(folder):
    found = build(folder, "--as", "cards").json
    with open("out/manifest.json", encoding="utf-8") as file:
        return json.load(file)["cards"], found


@pytest.mark.parametrize("seed", range(25))
def test_a_shared_stencil_changes_no_card(seed, monkeypatch):
    rng = random.Random(seed)
    shared = printed(folder := deck(random_table(rng), layout=random_layout(rng)))
    monkeypatch.setattr(PathCache, "keep", lambda self, result: None)
    assert printed(folder) == shared


def test_a_let_that_hangs_on_a_yes_or_no_still_tells_cards_apart():
    layout = '[let]\nnear = "2 if card.b else 5"\nfar = "near + 1"\n'
    layout += '[[front]]\ntype = "rect"\nbox = [1, 1, "far", 9]\nfill = "red"'
    cards, _ = printed(deck("name,b\nAsh,x\nElm,\nOak,y\n", layout=layout))
    assert cards["ash"]["front"] == cards["oak"]["front"] != cards["elm"]["front"]


@pytest.mark.parametrize(
    ("one", "other", "text", "size"),
    [
        ("true", "1", "{{ v }}", "9"),
        ("1cm", "10", "A", "v"),
        ("1cm - 2", "8mm", "A", "v"),
        ("[1cm]", "[10]", "A", "v | first"),
    ],
)
def test_values_that_are_equal_but_print_differently_share_nothing(one, other, text, size):
    layout = f'[let]\nv = "{one} if card.b == 1 else {other}"\n'
    layout += f'[[front]]\ntype = "text"\ntext = "{text}"\nsize = "{size}"'
    cards, _ = printed(deck("name,b\nAsh,1\nElm,2\n", layout=layout))
    assert cards["ash"]["front"] != cards["elm"]["front"]


def test_a_translation_shares_nothing_with_a_cell_that_is_spelt_the_same():
    text = "{{ card.kind }} {{ 'harms' if card.kind == 'Poison' else 'helps' }}"
    layout = f'[[front]]\ntype = "text"\ntext = "{text}"'
    build(deck("name,kind,kind_de\nAsh,Poison,Gift\nElm,Gift,\n", layout=layout), "--as", "cards", "--language", "de")
    assert [text.strip() for text in texts("out/cards.pdf")[:2]] == ["Gift harms", "Gift helps"]
