"""What a build leaves in its folder."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from pipeline.build import kinds
from pipeline.build.options import KINDS
from pipeline.diagnostics import Report
from pipeline.read.schema import CARD_DATA
from pipeline.write import Batch, Guard
from tests.helpers import PRINT_ONLY, SAMPLE, build, contents, deck, numbered, pages, picture, run, texts, write


def test_the_default_build_says_what_it_wrote_and_where():
    result = run("build", SAMPLE)
    assert set(contents("output/sample")) == {"sheets.pdf", "duplex.pdf", "rules.pdf", "manifest.json"}
    assert all(words in result.out for words in ("8 cards", "1 sheet", str(Path("output/sample/duplex.pdf"))))


def test_the_same_input_gives_the_same_bytes_from_any_folder():
    for number, folder in enumerate(["one", "two/deep"]):
        shutil.copytree(CARD_DATA / "hedgerow", f"{folder}/deck")
        picture(f"{folder}/deck/photo.jpg")
        write(
            f"{folder}/deck/cards.csv",
            "name,type,cost,tags,power,image,rules\nשלום ★,charm,1,,,photo.jpg,x\nB,place,1,,,hill.svg,y\n",
        )
        command = ["build", "deck", "--out", "out", "--as", ",".join(KINDS), "--tts-url", "https://example.org"]
        environment = os.environ | {"PYTHONHASHSEED": str(number)}
        subprocess.run(
            [sys.executable, "-m", "deckwright", *command], cwd=folder, env=environment, check=True, capture_output=True
        )
    assert len(contents("one/out")) > 20
    assert contents("one/out") == contents("two/deep/out")


def test_a_rebuild_removes_stale_pictures_and_nothing_else():
    build(deck(numbered(3)), "--as", "png,sheets", "--dpi", 30)
    write("out/png/mine.png", "mine"), write("out/png/card-2.png", "painted over")
    build(deck(numbered(1)), "--as", "sheets")
    build("deck", "--as", "png", "--dpi", 30)
    assert set(contents()) == {
        "manifest.json",
        "sheets.pdf",
        *(f"png/{name}.png" for name in ("card-1", "card-2", "back", "mine")),
    }


def test_a_doctored_manifest_deletes_nothing_outside():
    build(deck(numbered(1)), "--as", "png", "--dpi", 30)
    shutil.copy("out/png/card-1.png", "precious.png")
    write(
        "out/manifest.json", Path("out/manifest.json").read_text().replace("png/card-1.png", "png/../../precious.png")
    )
    build("deck", "--as", "png", "--dpi", 30)
    assert Path("precious.png").exists()


def test_a_failed_or_interrupted_build_leaves_the_earlier_output_whole(monkeypatch):
    build(deck(numbered(2)))
    before = contents()
    build(deck("name,count\nA,x\n"), status=1)

    def interrupted(self):
        raise KeyboardInterrupt

    monkeypatch.setattr(kinds.OutputMaker, "duplex", interrupted)
    build(deck(numbered(5)), status=130)
    assert (contents(), sorted(os.listdir("out"))) == (before, sorted(before))


def test_a_place_that_cannot_be_written():
    assert build(deck(numbered(1)), out=write("file", "x"), status=1).found("cannot-write")


def test_only_and_since_leave_a_full_build_alone():
    build(deck("name,text,count\nAda,a,1\nBo,b,1\nCy,c,1\nDi,d,1\n"))
    before = contents()
    result = build(deck("name,text,count\nNew,n,1\nAda,a,1\nBo,edited,1\nCy,c,3\n"), "--since", "out/manifest.json")
    assert [texts("out/partial/sheets.pdf")[0].count(name) for name in ("New", "Ada", "Bo", "Cy")] == [1, 0, 1, 2]
    assert [each["cards"] for each in result.found("changed-cards")] == [["new"], ["bo"], ["cy"]]
    assert "Di" in result.found("removed-cards")[0]["message"]
    assert build("deck", "--only", "ada,BO").json["cards"] == 2
    assert {name: data for name, data in contents().items() if not name.startswith("partial/")} == before


def test_since_with_no_change_and_only_with_no_such_card():
    build(deck(numbered(2)))
    assert build("deck", "--since", "out").json["files"] == []
    assert '"Card 1"' in build("deck", "--only", "Crad 1", status=1).found("unknown-card")[0]["hint"]
    assert build("deck", "--since", "deck/cards.csv", status=1).found("bad-manifest")


def test_adding_a_card_changes_no_face_but_its_partners():
    for file in SAMPLE.iterdir():
        write(f"deck/{file.name}", file.read_bytes())
    build("deck", "--as", "sheets")
    header, rest = Path("deck/cards.csv").read_text("utf-8").split("\n", 1)
    write("deck/cards.csv", f"{header}\nnew,Newcomer,300,80,20000,1,Hello\n{rest}")
    write(
        "deck/partnerships.csv",
        Path("deck/partnerships.csv").read_text("utf-8").replace("Gale Force", "Gale Force; new"),
    )
    assert [each["cards"] for each in build("deck", "--since", "out").found("changed-cards")] == [
        ["new"],
        ["anvil", "gale"],
    ]


def test_print_settings_are_defaults_that_flags_override():
    folder = deck(
        numbered(1), PRINT_ONLY + 'author = "A. Designer"\nedition = "2nd"\n[print]\npaper = "letter"\nas = ["duplex"]'
    )
    assert [Path(file).name for file in build(folder).json["files"]] == ["duplex.pdf", "manifest.json"]
    assert pages("out/duplex.pdf")[0].size == (612, 792)
    assert "A. Designer · 2nd" in texts("out/duplex.pdf")[1]
    build(folder, "--paper", "100x150")
    assert pages("out/duplex.pdf", 25.4)[0].size == pytest.approx((100, 150), abs=1)


def test_a_card_with_copies_is_drawn_once():
    build(deck("name,count\nOnly,900\n"), "--as", "sheets")
    assert "".join(texts("out/sheets.pdf")).count("Only") == 900
    assert Path("out/sheets.pdf").stat().st_size < 120_000


@pytest.mark.parametrize("flags", [(), ("--only", "card-1")])
def test_the_next_build_clears_what_a_killed_one_left(flags):
    build(deck(numbered(2)))
    before = contents()
    script = (
        "import os, runpy, pipeline.build.kinds as k; k.OutputMaker.duplex = lambda _: os._exit(9); "
        "runpy.run_module('deckwright', run_name='__main__')"
    )
    killed = subprocess.run([sys.executable, "-c", script, "build", "deck", "--out", "out", *flags], check=False)
    assert killed.returncode == 9
    assert contents().items() > before.items()
    build("deck")
    assert contents() == before


def test_a_build_leaves_the_drafts_of_a_running_one():
    with Batch(Path("out"), Guard(Report())) as running:
        running.add("box.pdf", b"box")
        build(deck(numbered(1)))
        running.commit()
    assert contents()["box.pdf"] == b"box"


def test_an_interrupt_while_the_files_move_in_waits_for_the_last(monkeypatch):
    build(deck(numbered(1)))
    build(deck(numbered(2)), out="whole")
    replace = Path.replace
    monkeypatch.setattr(Path, "replace", lambda *paths: (replace(*paths), signal.raise_signal(signal.SIGINT)))
    build("deck", status=130)
    assert contents() == contents("whole")


def test_a_shared_flaw_names_every_card_and_its_row():
    picture("deck/small.png", size=(50, 70))
    (warning,) = build(deck("name,back\nA,small.png\nB,\nC,small.png\n")).found("low-resolution")
    assert (warning["cards"], warning["row"], warning["column"]) == (["a", "c"], 2, "back")
    assert "A in row 2 and C in row 4" in warning["message"]
