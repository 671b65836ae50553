"""What the Layout page's calls do to the deck's files."""

import shutil
import tomllib
from pathlib import Path

import pytest

from pipeline.draw.layout.load import bundled_layouts
from tests.helpers import PRINT_ONLY, ROOT, deck, validate, write

TABLE = "name,text,Speed,Power,suit,rank\nFox,Sly.,3,4,Hearts,2\nOwl,Wise.,5,1,Clubs,3\n"
RECT = '\n[[front]]\ntype = "rect"\nbox = [10, 10, 20, 20]\nfill = "red"\n'


class Editing:
    """One side of one card, as the page edits it."""

    def __init__(self, served, card="", side="front"):
        self.served = served
        self.scene = served.call("/api/layout/show", card=card, side=side, pixels=100)

    def call(self, name, **values):
        where = {key: self.scene[key] for key in ("card", "side", "stamp")}
        answer = self.served.call(f"/api/layout/{name}", **where | values, pixels=100)
        self.scene = answer if "stamp" in answer else self.scene
        return answer

    def edit(self, action, layer="", **values):
        return self.call("edit", action=action, route=[int(each) for each in layer.split(".") if each], **values)

    def box(self, layer):
        return next(each["box"] for each in self.scene["drawings"] if each["id"] == layer)

    def move_there_and_back(self):
        """The deepest upright element, which is the likeliest to come from a part of another file."""
        drawn = [each for each in self.scene["drawings"] if each["hasInk"] and not each["turns"]]
        layer, before = max(drawn, key=lambda each: each["id"].count("."))["id"], self.scene["picture"]
        x, y, *size = self.box(layer)
        layer = self.edit("shift", layer, by=[2, 1, 0, 0])["select"]
        assert self.box(layer) == pytest.approx([x + 2, y + 1, *size], abs=0.02)
        assert self.edit("shift", layer, by=[-2, -1, 0, 0])["picture"] == before


def digests(served):
    served.studio.live.refresh()
    assert not served.studio.live.view.is_broken
    return [(card.key, card.front.digest, card.back.digest) for card in served.studio.live.view.cards]


def bundled_copy(name):
    return Path(shutil.copytree(ROOT / "card_data" / name, "deck"))


@pytest.mark.parametrize("look", bundled_layouts())
def test_every_bundled_look_can_be_edited_and_its_copy_prints_the_same(start_studio, look):
    if look in ("lockup", "rumble"):
        source = bundled_copy(f"starters/{look}")
    else:
        size = 'size = "30"\nshape = "circle"\n' if look.endswith("-token") else ""
        source = deck(TABLE, f'# Mine\n{PRINT_ONLY}{size}layout = "{look.removesuffix("-token")}"\n')
    served = start_studio(source)
    before, warnings = digests(served), [each.code for each in served.studio.live.view.diagnostics]
    for side in ("front", "back"):
        Editing(served, side=side).move_there_and_back()
    assert tomllib.loads(Path("deck/layout.toml").read_text("utf-8"))["extends"] == look
    assert tomllib.loads(Path("deck/deck.toml").read_text("utf-8"))["layout"] == "layout.toml"
    assert digests(served) == before
    assert {each.code for each in served.studio.live.view.diagnostics} <= set(warnings)


@pytest.mark.parametrize(
    "table",
    [
        "Title,Qty,Cost,Rules\nFox,2,1,Draw two cards and then discard one.\nOwl,3,,Look at the top card of it.\n",
        "Ship,Speed,Crew,Age,Notes\n"
        + "".join(f"S{n},{n},{9 - n},{n or ''},It flew far and wide.\n" for n in range(8)),
    ],
)
def test_a_bare_table_keeps_its_guesses_under_its_own_look(start_studio, table):
    served = start_studio(write("deck/cards.csv", table))
    before, copies = digests(served), [card.copies for card in served.studio.live.view.cards]
    Editing(served).move_there_and_back()
    assert (digests(served), [card.copies for card in served.studio.live.view.cards]) == (before, copies)


def test_a_guessed_prototype_stays_one(start_studio):
    served = start_studio(deck("Name,Qty,Cost,Power,Type\nA,3,1,2,Spell\nB,2,X,5,Unit\nC,2,3,1,Unit\n", "format = 1\n"))
    before = digests(served)
    Editing(served).move_there_and_back()
    assert digests(served) == before and not validate("deck").warnings


def test_a_copy_made_in_another_language_leaves_the_columns_alone(start_studio):
    served = start_studio(deck("name,text,text_es\nFox,Sly.,Astuto.\n", f'{PRINT_ONLY}language = "en"\n'))
    served.call("/api/cards/language", code="es")
    Editing(served).move_there_and_back()
    assert "columns" not in Path("deck/deck.toml").read_text()


def test_each_component_of_a_project_is_edited_in_its_own_file(start_studio):
    served = start_studio(bundled_copy("lowtide"))
    before, settings = digests(served), Path("deck/deck.toml").read_text("utf-8")
    for card in {each.component: each.key for each in served.studio.live.view.cards}.values():
        for side in ("front", "back"):
            Editing(served, card, side).move_there_and_back()
    assert (digests(served), Path("deck/deck.toml").read_text("utf-8")) == (before, settings)


def test_a_component_with_a_bundled_look_gets_a_copy_of_its_own(start_studio):
    write("deck/coins.csv", "name\nOne\n"), write("deck/coins-layout.toml", "# Not to be replaced")
    parts = '[components.cards]\ncards = "cards.csv"\n[components.coins]\ncards = "coins.csv"\nsize = "80x50"\n'
    served = start_studio(deck(TABLE, PRINT_ONLY + parts))
    before = digests(served)
    Editing(served, "one").move_there_and_back()
    components = tomllib.loads(Path("deck/deck.toml").read_text())["components"]
    assert [each.get("layout") for each in components.values()] == [None, "coins-layout-2.toml"]
    assert digests(served) == before


def test_a_layout_that_extends_ours_gains_only_the_part_that_is_edited(start_studio):
    own = 'extends = "trumps"\r\n\r\n[let]\r\ngold = "#00ff00"  # ours\r\n'
    editing = Editing(start_studio(deck(TABLE, "format = 1\n", own)))
    before = Path("deck/layout.toml").read_bytes()
    ribbon = next(each for each in editing.scene["layers"] if each["part"] and each["part"]["name"] == "plate")
    editing.edit("delete", ribbon["id"])
    text = Path("deck/layout.toml").read_bytes().decode()
    assert own in text and "# A ribbon with notched ends.\r\n" in text
    assert tomllib.loads(text).keys() == {"format", "extends", "let", "parts"}
    editing.call("retrace", isUndo=True)
    assert Path("deck/layout.toml").read_bytes() == before


def test_the_games_back_is_copied_without_taking_the_layouts_names(start_studio):
    own = f'[let]\nnight = "#00ff00"\n{RECT}\n[[parts.mascot]]\ntype = "rect"\n'
    served = start_studio(deck(TABLE, "format = 1\n", own))
    before = digests(served)
    Editing(served, side="back").move_there_and_back()
    assert digests(served) == before and not validate("deck").warnings


def test_the_last_element_can_go_without_the_bundled_ones_coming_back(start_studio):
    editing = Editing(start_studio(deck(TABLE, layout=f'extends = "plain"\n{RECT}')))
    assert editing.edit("delete", "0")["layers"] == []
    assert editing.edit("add", type="ellipse", box=[1, 1, 5, 5], values={"fill": "red"})["select"] == "0"


def test_a_scaled_layout_moves_by_printed_millimetres(start_studio):
    editing = Editing(start_studio(deck(TABLE, PRINT_ONLY + 'size = "127x177.8"\n', RECT)))
    editing.edit("shift", "0", by=[4, 0, 2, 0])
    assert editing.box("0") == pytest.approx([24, 20, 42, 40])
    assert "box = [12, 10, 21, 20]" in Path("deck/layout.toml").read_text()


def test_a_polygon_is_resized_by_its_points(start_studio):
    shape = '[[front]]\ntype = "polygon"\npoints = [[10, 10], ["w / 2", 10], [10, 30]]\nfill = "red"\n'
    Editing(start_studio(deck(TABLE, layout=shape))).edit("shift", "0", by=[0, 0, 3, -5])
    assert 'points = [[10, 10], ["w / 2 + 3", 10], [10, 25]]' in Path("deck/layout.toml").read_text()


def test_a_file_that_was_changed_elsewhere_is_never_overwritten(start_studio):
    editing = Editing(start_studio(deck(TABLE, layout=RECT)))
    editing.edit("shift", "0", by=[1, 0, 0, 0])
    write("deck/layout.toml", theirs := f"format = 1\n# Mine{RECT}")
    assert editing.edit("delete", "0") == editing.call("retrace", isUndo=True) == ["changed-elsewhere"]
    assert Path("deck/layout.toml").read_text() == theirs and not editing.call("show")["canUndo"]


def test_an_edit_that_brings_an_error_is_not_saved(start_studio):
    editing = Editing(start_studio(deck(TABLE, layout=RECT)))
    assert editing.edit("set", "0", values={"fill": "no colour"}) == ["bad-layout"]
    assert editing.edit("set", "0", values={"text": "A rect has none"}) == ["unknown-setting"]
    for action, layer, values in [
        ("shift", "0", {"by": [1, 2]}),
        ("delete", "7", {}),
        ("set", "0", {"values": {"a": 1}}),
    ]:
        assert editing.edit(action, layer, **values) == ["bad-request"]
    assert "picture" in editing.edit("shift", "0", by=[1, 0, 0, 0], isTrial=True)
    assert Path("deck/layout.toml").read_text() == f"format = 1\n{RECT}"


def test_a_look_is_not_copied_while_the_deck_has_errors(start_studio):
    editing = Editing(served := start_studio(deck(TABLE)))
    write("deck/cards.csv", "name\n"), served.studio.live.refresh()
    assert editing.edit("delete", "0") == ["cannot-write"] and not Path("deck/layout.toml").exists()


def test_the_worst_fit_is_not_a_text_that_its_low_box_shrinks_on_every_card(start_studio):
    text = '[[front]]\ntype = "text"\nbox = [5, {}, 40, {}]\ntext = "{}"\nsize = 20\nlines = 1\n'
    layout = text.format(5, 3, "1") + text.format(20, 9, "{{ card.name }}")
    worst = Editing(start_studio(deck("name\nFox\nA rather long one\nOwl\n", layout=layout))).call("worst")
    assert (worst["card"], worst["select"]) == ("a-rather-long-one", "1")


def test_a_bundled_deck_is_only_shown(start_studio):
    assert Editing(start_studio("bundled:kuhn")).edit("delete", "0") == ["cannot-write"]


def test_drawings_are_listed_from_back_to_front(start_studio):
    words = '[[front]]\ntype = "group"\nfor = "word in card.text"\nitems = [{ type = "rect" }, { type = "rect" }]\n'
    scene = Editing(start_studio(deck("name,text\nFox,a;b\n", layout=words + RECT))).scene
    assert [each["id"] for each in scene["drawings"]] == ["0", "0.0", "0.1", "0", "0.0", "0.1", "1"]
