"""The edits of a layout's text that the Layout page makes."""

import copy
import random
import re
import tomllib
from functools import reduce
from operator import getitem

import pytest

from pipeline.draw.layout.language import LAYOUT
from pipeline.draw.layout.load import BUNDLED, bundled_layouts
from pipeline.studio.pages.layout.offsets import shifted, shifted_list
from pipeline.studio.pages.layout.toml_edit import TomlText

AWKWARD = """\
format = 1  # one
back = [{ type = "rect" }, { type = "text", text = "a, ] } # b" }]

# two
[[front]]  # three
type = 'text'
text = '''
[[front]]
# no comment'''
[[ "parts" . 'a b' ]]
type = "group"
items = [
  # four
  { type = "rect", box = [1, 2, "w", 4], let.a = 1 },  # five
  { type = "text", text = \"\"\"say "hi\\\"\"\"\" }
]

[[front]]
type = "group"
box = [
  0,  # six
  1, 2, 3,
]
[front.let]
a = 1

[[parts.c]]
type = "rect"

# seven
[[front.items]]
type = "rect"

[[front.items]]
type = "line\""""


@pytest.mark.parametrize(
    ("written", "by", "expected"),
    [
        (4, 0.1, 4.1),
        (3.175, 1, 4.175),
        ("w / 2", 3, "w / 2 + 3"),
        ("w / 2 + 3", -4.5, "w / 2 - 1.5"),
        ("w / 2 - 1.5", 1.5, "w / 2"),
        ("w-8", 1, "w - 7"),
        ("h * -2", 1, "h * -2 + 1"),
        ("w - 2 * h", 1, "w - 2 * h + 1"),
        ("w - 6pt", 1, "w - 6pt + 1"),
        ("0.125in", 1, "0.125in + 1"),
        ("w + 1e-3", 1, "w + 1e-3 + 1"),
        ("w if h else h + 1", 2, "(w if h else h + 1) + 2"),
        ("(w if h else h + 1) + 2", -2, "w if h else h + 1"),
        ("(w + 1) * (h + 1) + 2", -2, "(w + 1) * (h + 1)"),
        ("min(w, 3 if h else 4)", 1, "min(w, 3 if h else 4) + 1"),
        ("w or 3", 1, "(w or 3) + 1"),
        ("{{ w }}", 1, "w + 1"),
        ("w", 0.001, "w"),
    ],
)
def test_a_move_keeps_the_expression_and_has_one_offset(written, by, expected):
    assert shifted(written, by) == expected
    before, after = (LAYOUT.expression(str(each)).closure({"w": 60, "h": 80}) for each in (written, expected))
    assert after == pytest.approx(before + by, abs=0.005)


def test_a_box_that_is_one_expression_is_taken_apart():
    assert shifted_list("frame", [1, 0, 0, 0]) == ["frame[0] + 1", "frame[1]", "frame[2]", "frame[3]"]
    assert shifted_list("a if b else c", [0, 2]) == ["(a if b else c)[0]", "(a if b else c)[1] + 2"]


def items(data, at=()):
    for key, value in enumerate(data) if isinstance(data, list) else data.items() if isinstance(data, dict) else ():
        if isinstance(value, dict) and isinstance(key, int) and "type" in value:
            yield (*at, key)
        yield from items(value, (*at, key))


def without_empty_groups(data):
    if isinstance(data, dict):
        return {key: without_empty_groups(value) for key, value in data.items() if (key, value) != ("items", [])}
    return list(map(without_empty_groups, data)) if isinstance(data, list) else data


@pytest.mark.parametrize("seed", range(25))
def test_each_edit_does_to_the_text_what_it_would_to_the_data(seed):
    chance, toml, data = random.Random(seed), TomlText(AWKWARD), tomllib.loads(AWKWARD)
    for _ in range(8):
        item = chance.choice(list(items(data)))
        array, index, before = reduce(getitem, item[:-1], data), item[-1], toml.text
        match action := chance.choice(["set", "box", "append", "duplicate", "remove", "move", "move"]):
            case "set":
                array[index]["text"] = 'é "\\\n\x7f'
                toml.set((*item, "text"), array[index]["text"])
            case "box":
                array[index]["box"] = [9, 1, "w", 3]
                toml.set((*item, "box"), array[index]["box"])
            case "append":
                array.append({"type": "icon"}), toml.append(item[:-1], {"type": "icon"})
            case "duplicate":
                array.insert(index, copy.deepcopy(array[index])), toml.duplicate(item)
            case "remove":
                array.pop(index), toml.remove(item)
            case "move":
                array.insert(to := chance.randrange(len(array)), array.pop(index)), toml.move(item, to)
        assert without_empty_groups(tomllib.loads(toml.text)) == without_empty_groups(data), (action, item, before)
        comments = [set(re.findall("# (one|two|three|four|five|six|seven)", each)) for each in (before, toml.text)]
        assert action == "remove" or comments[0] == comments[1]


def test_an_edit_touches_only_its_own_lines():
    toml = TomlText(AWKWARD)
    toml.set(("front", 1, "box"), [0, 1.5, 2, 3])
    toml.set(("parts", "a b", 0, "items", 0, "fill"), "red")
    assert toml.text == AWKWARD.replace("  1, 2, 3", "  1.5, 2, 3").replace("a = 1 }", 'a = 1, fill = "red" }') + "\n"


@pytest.mark.parametrize("name", bundled_layouts())
def test_every_bundled_list_can_be_copied(name):
    toml = TomlText((BUNDLED / f"{name}.toml").read_text("utf-8"))
    for array in {item[:-1] for item in items(toml.get(())) if "items" not in item}:
        assert reduce(getitem, array, tomllib.loads(toml.text_of(array))) == toml.get(array)
