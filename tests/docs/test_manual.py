"""The manual is true: its commands run, and its generated pages are fresh."""

import ast
import json
import re
import runpy
import shlex
import zipfile
from pathlib import Path

import pytest

from pipeline.cli.main import deckwright
from pipeline.deck.export import to_xlsx
from pipeline.draw.art.icons import BUILT_IN
from pipeline.draw.layout.language import LAYOUT
from pipeline.expression.filters import FILTERS
from pipeline.studio import server
from tests.helpers import ROOT, cards, run, texts, write

GENERATE = runpy.run_path(str(ROOT / "docs/generate.py"))
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text("utf-8")


def blocks(name):
    return re.findall(r"```(\w+)\n(.*?)```", page(name), re.DOTALL)


def run_commands(block, quickly=False):
    said = ""
    for line in block.splitlines():
        if line.startswith("deckwright "):
            words = shlex.split(line, comments=True)[1:]
            if quickly and words[0] in ("simulate", "balance", "tune"):
                words += ["--games", "20", "--workers", "1"]  # of two, the last counts
            if quickly and words[0] == "verify":
                words += ["--games", "4"]
            result = run(*words, typed="quit\n")
            assert result.status == 0, result.err
            said += result.out
    return said


@pytest.fixture(autouse=True)
def preview_draws_once(monkeypatch):
    """It would serve until Ctrl-C, and has tests of its own."""

    def draw(studio, *_):
        assert studio.live.path is None or studio.live.refresh()

    monkeypatch.setattr(server, "serve", draw)


@pytest.mark.parametrize(
    "name", ["README.md", "docs/printing.md", "docs/balance.md", "docs/commands.md", "docs/languages.md"]
)
@pytest.mark.usefixtures("hasty_search")
def test_the_commands_run(name):
    for language, block in blocks(name):
        if language == "sh":
            run_commands(block, quickly=True)
    assert any(Path().iterdir())


def test_the_tutorial_from_start_to_end():
    settings = Path("dragons/deck.toml")
    edits = iter(
        [
            lambda block: write("dragons.csv", block),
            lambda block: write(
                settings, block.join(re.split(r"best = .*\n(?![\s\S]*best = )", page(settings.resolve())))
            ),
            lambda block: write("dragons/layout.toml", block),
            lambda block: write(settings, block + settings.read_text("utf-8")),
        ]
    )
    steps = blocks("docs/tutorial.md")
    said = str([run_commands(block) if language == "sh" else next(edits)(block) for language, block in steps])
    assert "The new deck is better" in said and "Jitters can never win" in said
    assert cards("dragons")[2]["printed"] == {
        "wingspan": "9 m",
        "weight": "880 kg",
        "hoard": "£260,000",
        "take_off": "6 s",
    }
    fronts, _ = texts("output/final/duplex.pdf")
    assert (fronts.count("lower wins"), "Drizzle" in fronts) == (8, True)
    assert Path("final/layout.toml").exists()


def test_from_a_workbook_to_playtesters():
    steps = blocks("docs/playtest.md")
    finds, pearls = ([row.split(",") for row in block.splitlines()] for _, block in steps[:2])
    write("game.xlsx", to_xlsx({"Finds": finds, "Pearls": pearls}))
    for language, block in steps[2:-1]:
        run_commands(block) if language == "sh" else write(
            {"toml": "beach/deck.toml", "markdown": "beach/RULES.md"}[language], block
        )
    with zipfile.ZipFile("playtest-1/share.zip") as archive:
        rules = " ".join(texts(write("rules.pdf", archive.read("rules.pdf")))[0].split())
    assert ("Shuffle the 20 finds" in rules, "A Whelk takes 3 steps" in rules) == (True, True)
    finds[2][2] = "4"
    write("beach/game.xlsx", to_xlsx({"Finds": finds, "Pearls": pearls}))
    run_commands(steps[-1][1])
    assert [texts("changes/sheets.pdf")[0].count(name) for name in ("Whelk", "Cockle")] == [3, 0]


def test_the_api_example(capsys):
    ((_, source),) = blocks("docs/api.md")
    runpy.run_path(str(write("example.py", source)))
    assert "sheets.pdf" in capsys.readouterr().out


@pytest.mark.parametrize("name", GENERATE["layout_examples"]())
def test_each_layout_example_draws_with_no_flaw(name, tmp_path):
    faces = GENERATE["example_faces"](GENERATE["layout_examples"]()[name], tmp_path)
    assert len({face.tobytes() for face in faces}) > 1


def test_the_generated_pages_are_fresh():
    assert page("docs/rules.md") == GENERATE["rules_page"]()
    assert page("docs/diagnostics.md") == GENERATE["diagnostics_page"]()


def test_every_code_is_explained_and_every_explained_code_is_used():
    explained = {code for entries in GENERATE["codes"]().values() for code in entries}
    reporters = {"error", "warning", "note", "fatal", "complain", "Misread", "DrawError", "Flaw", "Finding"}
    reported, source = set(), ""
    for path in (*ROOT.glob("pipeline/**/*.py"), *ROOT.glob("rules_engine/**/*.py")):
        source += (text := path.read_text("utf-8"))
        for call in (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call) and node.args):
            if getattr(call.func, "attr", getattr(call.func, "id", "")) in reporters and isinstance(
                call.args[0], ast.Constant
            ):
                reported.add(call.args[0].value)
    source += "".join(path.read_text("utf-8") for path in ROOT.glob("card_data/schemas/*.json"))
    assert reported <= explained
    assert not [code for code in explained if f'"{code}"' not in source]


def test_every_flag_setting_filter_and_icon_is_in_the_manual():
    manual = "".join(path.read_text("utf-8") for path in PAGES)
    flags = {
        each.opts[0] for command in deckwright.commands.values() for each in command.params if each.opts[0][0] == "-"
    }
    keys = set()
    for name in ("deck", "layout"):
        json.loads(
            page(f"card_data/schemas/{name}.schema.json"),
            object_hook=lambda table: keys.update(table.get("properties", ())) or table,
        )
    assert not [
        word
        for word in (*flags, *keys, *FILTERS, *LAYOUT.filters, *BUILT_IN)
        if not re.search(rf"{word.replace('_', '[_-]')}\b", manual)
    ]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    prose = re.sub(r"```.*?```|`[^`]*`", "code", path.read_text("utf-8"), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)\)", prose):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
