"""The designer's own [fields] and [[checks]]."""

import re
import shutil
import tomllib
from pathlib import Path

import pytest

import deckwright
from pipeline.read import limits
from tests.helpers import CASES, PRINT_ONLY, ROOT, build, cards, column, deck, run, texts, validate, write


def checked(table, settings):
    """Through `export`, which reads a deck as `validate` does, but draws nothing."""
    return run("export", deck(table, PRINT_ONLY + settings), "--out", "out.json", "--json", "--overwrite")


def test_every_planted_fault_comes_in_one_run_by_cell():
    folder = shutil.copytree(CASES / "scrapyard", "yard")
    assert validate(folder).found() == []
    table = (CASES / "scrapyard/parts.csv").read_text("utf-8")
    for old, new in {
        "2,Torque Wrench": "2,Torque Wrnech",
        "tool,4": "tool,four",
        "Rust,scrap,0": "Rust,scrap,12",
        "Spark,tool,2": "Spark,tol,",
        "6,,1": "6,rain,2",
    }.items():
        table = table.replace(old, new)
    write("yard/parts.csv", table)
    found = validate(folder).found()
    assert {(each["code"], each["file"], each["row"], each["column"], *each["cards"]) for each in found} == {
        ("bad-field", "parts.csv", 2, "upgrades_to", "spanner"),
        ("bad-field", "parts.csv", 3, "cost", "torque-wrench"),
        ("bad-field", "parts.csv", 4, "cost", "bent-nail"),
        ("bad-field", "parts.csv", 5, "cost", "magnet"),
        ("bad-field", "parts.csv", 5, "kind", "magnet"),
        ("failed-check", "parts.csv", 4, None, "bent-nail"),
        ("failed-check", "deck.toml", 39, "checks[2].copies", "magnet", "blowtorch", "frayed-wire"),
    }
    assert {'did you mean "Torque Wrench"?', 'did you mean "tool"?'} <= {each["hint"] for each in found}
    assert any(each["message"].startswith("Scrap is free. ") and "cost is 12" in each["message"] for each in found)


@pytest.mark.parametrize(
    ("spec", "good", "values", "bad"),
    [
        ('type = "integer"', ["+2", "−1", "3.0", ""], [2, -1, 3, None], ["2.5", "X", "3x", "$3", "1/2", "9" * 16]),
        ('type = "number"\nmin = 0.1\nmax = 2', ["0.1", "2"], [0.1, 2], ["0.09", "2.01", "1 kg", "2024-01-02"]),
        ('type = "number"', ["0,5", "1.000,25"], [0.5, 1000.25], ["nan"]),
        ("max = 3", ["3"], [3], ["4", "a"]),
        ('type = "integer"\none_of = [1, 5]', ["05"], [5], ["2"]),
        ('one_of = [1, "X"]', ["1", "X"], ["1", "X"], ["x", "2"]),
        ('type = "boolean"', ["Yes", "FALSE", "x", ""], [True, False, True, None], ["maybe"]),
        ('type = "list"\nmax = 2\none_of = ["a", "b"]', ["a; b", "b"], [["a", "b"], ["b"]], ["a;c", "a;b;a", "a, b"]),
        ('type = "list"\nrequired = true', ["a, b"], [["a", "b"]], ["", ","]),
        ("max_length = 3\nunique = true", ["äöü", "", ""], ["äöü", "", ""], ["four", "ÄÖÜ"]),
        ('type = "card"', ["c1", "C0", ""], ["c1", "C0", ""], ["nobody"]),
    ],
)
def test_each_type_reads_its_cells_and_refuses_the_others(spec, good, values, bad):
    def table(cells):
        return "name,My value\n" + "".join(f'C{n},"{cell}"\n' for n, cell in enumerate(cells))

    settings = f'[fields."My value"]\n{spec}\n'
    assert column(deck(table(good), PRINT_ONLY + settings), "my_value", "fields") == values
    rows = range(len(good) + 2, len(good + bad) + 2)
    assert sorted(checked(table(good + bad), settings).errors) == [("bad-field", row, "my_value") for row in rows]


def test_a_declared_value_is_one_in_layouts_and_where_and_prints_as_typed():
    table = 'name,bonus,rare,tags\nA,+2,no,x;y\nB,2,yes,z\nC,"0,5",no,\nD,9,no,\n'
    settings = 'where = "card.bonus < 5"\n[fields]\nbonus.type = "number"\nrare.type = "boolean"\ntags.type = "list"\n'
    text = "{{ card.bonus }}/{{ card.bonus * 2 }}/{{ 'R' if card.rare else card.rare }}/{{ card.tags | length }}"
    text += "/{{ {2: 'two'}[card.bonus] | default('-') }}"
    element = '[[front]]\ntype = "text"\ntext = "{}"\nbox = [5, {}, 55, 9]\n'
    faces = element.format(text, 5) + element.format("={{ card.bonus }}", 30)
    build(deck(table, PRINT_ONLY + settings, faces), "--as", "sheets")
    assert sorted(re.findall(r"\S+/\S+/\S+|=\S+", texts("out/sheets.pdf")[0])) == [
        *("+2/4/no/2/two", "0,5/1/no/0/-", "2/4/R/1/two", "=+2", "=0,5", "=2")
    ]


def test_a_dataframe_has_declared_numbers():
    settings = '[fields]\ncost.type = "integer"\nodds.type = "number"\nrare.type = "boolean"\n'
    frame = deckwright.load(
        deck("name,cost,odds,rare,code\nA,1,.5,x,7\nB,,2,no,8\n", PRINT_ONLY + settings)
    ).to_dataframe()
    assert (frame["cost"].sum(), frame["cost"].isna().sum(), frame["odds"].sum()) == (1, 1, 2.5)
    assert (list(frame["rare"]), list(frame["code"])) == ([True, False], ["7", "8"])
    assert len(deckwright.from_dataframe(frame).cards) == 2


def test_fields_hold_for_a_games_stats_and_keep_text_from_being_one():
    table = "name,weight (kg),speed,year\nA,5,1,1990\nB,900 g,2,2001\nC,7,3,1985\n"
    settings = 'format = 1\ngame = "trumps"\n[fields.year]\n[fields.weight]\nmin = '
    assert list(cards(deck(table, settings + "0.5"))[0]["stats"]) == ["weight", "speed"]
    assert validate(deck(table, settings + "2")).errors == [("bad-field", 3, "weight")]


def test_a_components_field_adds_to_the_top_levels():
    write("deck/b.csv", "name,cost\nC,7\nD,\nE,-1\n")
    settings = """[fields.cost]\nmin = 0\nmax = 5\n[components.a]\ncards = "cards.csv"
[components.b]\ncards = "b.csv"\nfields.cost = {max = 9, required = true}\nfields.power = {}"""
    found = checked("name,cost,power\nA,7,1\nB,,1\n", settings).found(severity="error")
    assert [(each["code"], each["file"], each["row"]) for each in found] == [
        *(("bad-field", "cards.csv", 2), ("bad-field", "b.csv", 3), ("bad-field", "b.csv", 4)),
        ("missing-column", "deck.toml", 11),
    ]


def test_a_draft_is_not_checked_and_naming_one_warns():
    result = checked("name,cost,next,count\nA,1,B,1\nB,?,,0\n", '[fields]\ncost.min = 0\nnext.type = "card"')
    assert (result.errors, result.warnings) == ([], ["bad-field"])


@pytest.mark.parametrize(
    ("settings", "code", "key", "hint"),
    [
        ("[fields.cots]", "missing-column", "fields.cots", '"cost"'),
        ('[fields.cost]\ntype = "intger"', "bad-setting", "fields.cost.type", '"integer"'),
        ("[fields.cost]\nrequierd = true", "unknown-setting", "fields.cost.requierd", '"required"'),
        ('[fields.cost]\ntype = "text"\nmin = 1', "bad-setting", "fields.cost.min", "integer"),
        ("[fields.cost]\nmin = 5\nmax = 1", "bad-setting", "fields.cost.min", "swap"),
        ("[fields.cost]\none_of = [[1]]", "bad-setting", "fields.cost.one_of[1]", "word"),
        ('[fields.cost]\nmin = 0\none_of = ["X"]', "bad-setting", "fields.cost.one_of", "text"),
        ('[fields]\ncards = "integer"', "bad-setting", "fields.cards", "[fields.cost]"),
        ("[checks]\ncopies = 1", "bad-setting", "checks", "[[checks]]"),
        ("checks = [3]", "bad-setting", "checks[1]", "[[checks]]"),
        ('[[checks]]\nmessage = "Hm"', "bad-setting", "checks[1]", "each"),
        ("[[checks]]\ncopies = [3, 1]", "bad-setting", "checks[1].copies", "swap"),
        ("[[checks]]\ncopies = [3]", "bad-setting", "checks[1].copies", "least"),
        ('[[checks]]\neach = "true"\nper = "cost"', "bad-setting", "checks[1].per", "copies"),
        ('[[checks]]\ncopies = 1\nper = "cots"', "missing-column", "checks[1].per", '"cost"'),
        ('[[checks]]\neach = "card.cots > 0"', "bad-expression", "checks[1].each", '"cost"'),
        ('[[checks]]\ncopies = 9\nwhere = "card.cost = 1"', "bad-expression", "checks[1].where", "=="),
    ],
)
def test_a_faulty_setting_is_named_and_the_table_is_still_checked(settings, code, key, hint):
    found = checked("name,cost,kind\nA,1,\n", f"{settings}\n[fields.kind]\nrequired = true").found(severity="error")
    assert sorted((each["code"], each["column"]) for each in found) == sorted([(code, key), ("bad-field", "kind")])
    assert any(hint in each["hint"] for each in found)


FACTIONS = "name,faction,kind,tags,count\nA,Rust,tool,a;b,3\nB,Rust,scrap,a,1\nC,Spark,tool,,2\nD,Void,scrap,b,2\n"


@pytest.mark.parametrize(
    ("check", "failures"),
    [
        ("copies = 8", []),
        ("copies = [1, 7]", ["abcd"]),
        ("copies = 1\nwhere = \"card.kind == 'gold'\"", [""]),
        ('copies = [2, 3]\nper = "Faction"', ["ab"]),
        ("copies = [2, 3]\nper = 'faction'\nwhere = \"card.kind == 'tool'\"", [""]),
        ("copies = [2, 3]\nper = 'faction'\nwhere = \"card.kind == 'tool' and card.faction != 'Void'\"", []),
        ("copies = 4\nper = 'tags'", ["ad"]),
        ("each = \"'a' in card.tags\"\nwhere = 'card.count < 3'", ["c", "d"]),
        ("each = 'card.kind > 1'\nwhere = 'card.count == 2'", ["c", "d"]),
    ],
)
def test_a_check_names_the_cards_concerned(check, failures):
    result = checked(FACTIONS, f'[fields.tags]\ntype = "list"\n[[checks]]\n{check}')
    assert ["".join(each["cards"]) for each in result.found("failed-check", "error")] == failures
    assert result.status == bool(failures)


def test_warnings_do_not_stop_a_deck():
    checks = '[[checks]]\ncopies = 1\nseverity = "warning"\n[[checks]]\neach = "false"\nwhere = "card.kind == 1"'
    result = checked(FACTIONS, checks)
    assert (result.status, result.warnings) == (0, ["failed-check", "no-match"])


def test_a_check_passes_over_a_component_without_its_columns():
    write("deck/coins.csv", "name\nCoin\n")
    settings = (
        '[components.a]\ncards = "cards.csv"\n[components.b]\ncards = "coins.csv"\n[[checks]]\neach = "card.cost < 3"\n'
    )
    assert checked("name,cost\nA,1\nB,3\n", settings).errors == [("failed-check", 3, "cost")]
    found = checked("name,cost\nA,1\n", settings + "where = \"card.component == 'b'\"").found("failed-check")
    assert [each["cards"] for each in found] == [["coin"]]


def test_too_much_checking_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "CHECKED_CARDS", 7)
    assert checked(FACTIONS, "[[checks]]\ncopies = 8\n" * 2).errors == [("too-large", 3, "checks")]


def test_the_manuals_example():
    blocks = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/checks.md").read_text("utf-8"), re.DOTALL)
    table, settings, message = blocks[:3]
    assert validate(deck(table, settings)).status == 0
    assert message in run("validate", deck(table.replace("Spark,tool,2", "Spark,tol,2"), settings)).err


def test_new_proposes_fields_that_hold_and_then_catch_a_slip():
    assert run("new", "yard", "--from", CASES / "scrapyard/parts.csv").status == 0
    before, proposed = (settings := Path("yard/deck.toml")).read_text("utf-8").split("\n## ")
    write(settings, f"{before}\n# " + proposed.replace("\n# ", "\n"))
    fields = tomllib.loads(settings.read_text("utf-8"))["fields"]
    assert fields["kind"] == {"one_of": ["tool", "scrap"], "required": True}
    assert (fields["power"], fields["upgrades_to"]) == ({"type": "integer", "min": 0, "max": 6}, {"type": "card"})
    assert validate("yard").errors == []
    write("yard/cards.csv", Path("yard/cards.csv").read_text("utf-8").replace("tool", "tol", 1))
    assert validate("yard").errors == [("bad-field", 2, "kind")]
