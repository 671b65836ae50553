"""What counts as our own earlier output, and that a folder is wholly old or wholly new."""

import json
import os
from itertools import count
from pathlib import Path

import pytest

from tests.helpers import SAMPLE, build, contents, deck, numbered, run, write

FEW = ("--games", 20, "--workers", 1)
WRITERS = {
    "out/rules.pdf": ("build", SAMPLE, "--out", "out", "--as", "rules"),
    "out/x.csv": ("export", SAMPLE, "--out", "out/x.csv"),
    "out/x.json": ("export", SAMPLE, "--out", "out/x.json"),
    "out/x.xlsx": ("export", SAMPLE, "--out", "out/x.xlsx"),
    "out/balance.json": ("balance", "tiny.csv", "--out", "out", *FEW),
    "out/game-07.json": ("simulate", SAMPLE, "--records", "out", *FEW),
    "out/endless-withhold-1.json": ("verify", SAMPLE, "--records", "out", "--games", 1),
    "out/entry.pdf": ("entry", *"ABCDE", "--out", "out"),
    "out/look.toml": ("layout", "plain", "--out", "out/look.toml"),
}


@pytest.mark.parametrize("file", WRITERS)
def test_a_users_file_is_replaced_only_with_overwrite(file, refused):
    write(file, "mine"), write("tiny.csv", "name,x\nA,1\nB,2\n")
    error = refused(*WRITERS[file])
    assert (Path(error["file"]), "--overwrite" in error["hint"]) == (Path(file), True)
    assert run(*WRITERS[file], "--overwrite").status == 0
    assert Path(file).read_bytes() != b"mine"
    assert run(*WRITERS[file]).status == 0


@pytest.mark.parametrize("to", ["csv", "json", "xlsx"])
def test_an_export_replaces_an_earlier_one(to):
    for cards in (1, 2):
        assert run("export", deck(numbered(cards)), "--out", f"x.{to}").status == 0
    assert len(run("export", f"x.{to}").json["cards"]) == 2


def test_a_table_in_the_form_of_an_export_is_still_another_decks(refused):
    run("new", "other", "--from", write("table.csv", numbered(2)))
    assert "another deck" in refused("export", SAMPLE, "--out", "other/cards.csv")["message"]


def test_balance_replaces_its_report_after_an_edit():
    for value in (2, 3):
        assert run("balance", write("t.csv", f"name,x\nA,1\nB{value},{value}\n"), "--out", "out", *FEW).status == 0
    assert b"B3" in contents()["balance.html"]


@pytest.mark.parametrize("command", [("new", "out"), ("tune", SAMPLE, "--pick", 4, "--out", "out", *FEW)])
def test_a_new_deck_replaces_a_file_only_with_overwrite(command, refused):
    write("out/cards.csv", "mine")
    assert "--overwrite" in refused(*command, code="folder-exists")["hint"]
    assert run(*command, "--overwrite").status == run("validate", "out").status == 0


def test_play_saves_over_a_file_only_with_overwrite():
    save = ("play", SAMPLE, "--save", write("game.json", "mine"))
    assert (run(*save, typed="quit\n").status, Path("game.json").read_text()) == (1, "mine")
    assert run(*save, "--overwrite", typed="quit\n").status == 0
    assert "resume it" in run(*save, typed="quit\n").err


@pytest.mark.parametrize(
    "theirs",
    [
        '{"name": "my site"}', '{"files": {"a.js": "1"}}', '{"format": 1}', '{"format": 2, "name": "pack"}', "[]",
        '// a comment\n{"name": "x"}', '{"format": 1, "title": "x", "cards": {"a": {"name": "A"}}, "files": {}}',
    ],
)  # fmt: skip
def test_another_programs_manifest_is_replaced_only_with_overwrite(theirs, refused):
    write("out/manifest.json", theirs)
    refused("build", deck(numbered(1)), "--out", "out")
    build("deck", "--overwrite", out="out")
    assert "sheets.pdf" in json.loads(contents()["manifest.json"])["files"]


def test_a_newer_manifest_is_refused(refused):
    write("out/manifest.json", '{"format": 2}')
    refused("build", deck(numbered(1)), "--out", "out", code="newer-format")


def test_output_that_the_user_has_changed_is_theirs(refused):
    build(deck(numbered(1)))
    write("out/sheets.pdf", contents()["sheets.pdf"] + b"notes")
    assert refused("build", "deck", "--out", "out")["file"].endswith("sheets.pdf")


def test_a_full_build_may_follow_a_partial_one():
    build(deck(numbered(2)), "--only", "card-1", out="out")
    assert build("deck", out="out").json["cards"] == 2


def test_files_of_other_cards_are_called_stale_until_they_are_made_again():
    def stale(cards, kinds):
        found = build(deck(numbered(cards)), "--as", kinds, out="out").found("stale-output")
        manifest = json.loads(contents()["manifest.json"])
        assert ("duplex.pdf" in manifest["files"]) != ("duplex.pdf" in manifest.get("stale", ())) == bool(found)
        return [each["message"].partition(":")[0] for each in found]

    assert stale(1, "sheets,duplex,calibration") == stale(1, "sheets") == []
    assert stale(2, "sheets") == stale(2, "sheets") == ["duplex.pdf is stale"]
    assert stale(1, "sheets") == []
    assert stale(3, "sheets") != stale(3, "duplex") == []


def test_a_second_run_of_records_takes_the_place_of_the_first(refused):
    run("play", SAMPLE, "--save", "out/game-77.json", typed="quit\n"), write("out/game-88.json", "mine")
    for games in (12, 2):
        assert run("simulate", SAMPLE, "--games", games, "--workers", 1, "--records", "out").status == 0
    assert set(contents()) == {f"game-{number}.json" for number in (0, 1, 77, 88)}
    other = ("simulate", "trumps", "--games", 1, "--workers", 1, "--records", "out")
    assert "another deck" in refused(*other)["message"]
    run(*other, "--overwrite")
    assert set(contents()) == {f"game-{number}.json" for number in (0, 77, 88)}


@pytest.mark.parametrize("has_links", [True, False])
def test_whichever_rename_is_refused_the_output_stays_wholly_old(has_links, monkeypatch, refused):
    flags = ("--as", "sheets,png", "--dpi", 30)
    build(deck("name\nOld\n"), *flags)
    deck("name\nNew\n")
    replace = Path.replace

    def refuse(*_, **__):
        raise PermissionError(13, "In use")

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    for failing in range(5):  # the old card goes; the sheets, the new card, the back and the manifest come
        calls = count(-failing)
        monkeypatch.setattr(Path, "replace", lambda *paths, calls=calls: replace(*paths) if next(calls) else refuse())
        assert "In use" in refused("build", "deck", "--out", "out", *flags)["message"]


def test_an_old_file_that_cannot_be_put_back_is_kept(monkeypatch):
    build(deck(numbered(1)))
    old, replace, calls = contents()["sheets.pdf"], Path.replace, count()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", lambda *paths: os.rmdir("gone") if next(calls) else replace(*paths))
        hint = build(deck(numbered(2)), status=1).found("cannot-write")[-1]["hint"]
    build("deck")
    assert Path(hint.partition(" kept as ")[2]).read_bytes() == old


@pytest.mark.parametrize("out", [".", "..", "/", "folder", "file/x.csv", "loop/x.csv", "x" * 300, "a/" + "x" * 300])
def test_a_place_that_cannot_take_a_file(out, refused):
    Path("folder").mkdir(), write("file", "x"), os.symlink("loop", "loop")
    refused("export", SAMPLE, "--out", out, "--overwrite")
    refused("layout", "plain", "--out", out)


@pytest.mark.parametrize("out", ["file", "file/x", "loop", "x" * 300])
def test_a_place_that_cannot_be_a_folder(out, refused):
    write("file", "x"), os.symlink("loop", "loop")
    refused("build", deck(numbered(1)), "--out", out)
    refused("simulate", SAMPLE, "--records", out, *FEW)
    refused("entry", *"ABCDE", "--out", out)
    refused("new", out, code=None)


def test_standard_output_can_be_named_as_the_file(capfd):
    assert run("export", deck(numbered(1)), "--to", "csv", "--out", "/dev/stdout").status == 0
    assert "card-1,Card 1,1" in capfd.readouterr().out
