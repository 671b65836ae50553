"""Odd names, links and streams end in a message: never in a traceback, or in a command to the terminal."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pipeline.cli.console import Console
from tests.helpers import CASES, SAMPLE, cards, deck, numbered, picture, run, texts, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs links, /dev/full and names of any bytes")

TABLE = "name,speed,luck\n" + "".join(f"Card {n}{{0}},{n},{9 - n}\n" for n in range(1, 9))
FEW = ("--games", 20, "--workers", 1)
# DECK is the deck, and OUT a path to write to.
COMMANDS = [
    ("validate", "DECK"),
    ("export", "DECK"),
    ("export", "DECK", "--to", "xlsx"),
    ("export", "DECK", "--to", "csv", "--out", "OUT"),
    ("build", "DECK", "--as", "sheets,rules,box,png,share", "--dpi", 30),
    ("build", "DECK", "--as", "sheets", "--out", "OUT"),
    ("verify", "DECK", "--games", 1, "--records", "OUT"),
    ("simulate", "DECK", "--games", 2, "--records", "OUT"),
    ("balance", "DECK", *FEW, "--out", "OUT"),
    ("tune", "DECK", "--pick", 6, *FEW, "--out", "OUT"),
    ("new", "OUT"),
    ("new", "OUT", "--from", "DECK"),
    ("layout", "trumps", "--out", "OUT"),
    ("entry", "Ada", "Ben", "Cleo", "Dev", "Esme", "--out", "OUT"),
    ("play", "DECK", "--seed", 1, "--save", "OUT"),
]
EVERY_COMMAND = pytest.mark.parametrize("command", COMMANDS, ids=lambda command: " ".join(map(str, command)))
CONTROLS = "\x1b\x07\x7f\x9b\u202e\u2066\u200f"


def call(command, source, out, *flags):
    return run(*({"DECK": source, "OUT": out}.get(word, word) for word in command), *flags, typed="1\nlook\nquit\n")


def as_json(command):
    return () if command[0] == "play" else ("--json",)


def process(*arguments, **options):
    """As a user runs it, without the tracebacks that the tests ask for."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    environment = os.environ | {"DECKWRIGHT_DEBUG": "", "PYTHONUNBUFFERED": ""} | options.pop("env", {})
    return subprocess.run([sys.executable, "-m", "deckwright", *map(str, arguments)], env=environment, **options)


@EVERY_COMMAND
def test_names_that_are_not_utf8_or_hold_controls(command):
    source = write(f"caf\udce9{CONTROLS}/caf\udce9{CONTROLS}.csv", TABLE.format("\u202ex")).parent
    picture(source / "art/card-1\udce9.png", size=(9, 9))
    for flags in {(), as_json(command)}:
        result = call(command, source, f"th\udce9{CONTROLS}{len(flags)}", *flags)
        assert result.status == 0, result.err
        assert not re.search(f"[{CONTROLS}]", result.out + result.err)
        assert not flags or result.json


def test_a_name_that_is_not_utf8_is_read_as_windows_1252():
    picture("caf\udce9/th\udce9.png", size=(75, 105))
    picture("caf\udce9/th\udce8.png", size=(75, 105))
    assert run("export", "caf\udce9").json["title"] == "Café"
    assert run("new", "copy", "--from", "caf\udce9").status == 0
    assert [card["name"] for card in cards("copy")] == ["thè", "thé"]
    assert run("build", "caf\udce9", "--as", "box", "--out", "out").status == 0
    assert "café" in texts("out/box.pdf")[0].lower()


def test_a_record_of_a_deck_whose_folder_is_not_utf8_replays():
    run("simulate", write("caf\udce9/cards.csv", TABLE.format("")).parent, "--games", 1, "--records", "games")
    assert run("replay", "games/game-0.json").status == 0


def test_json_escapes_controls_and_loses_nothing():
    source = deck(numbered(1), 'format = 1\ngame = "none"\ntitle = "a\\u009b\\u202e\\u007fb"')
    result = run("export", source)
    assert (result.out.isascii(), "\x7f" in result.out, result.json["title"]) == (True, False, "a\x9b\u202e\x7fb")


@pytest.mark.parametrize(("is_terminal", "shown"), [(True, "a b\n"), (False, "a\u202eb\r\n")])
def test_csv_is_altered_only_for_a_terminal(is_terminal, shown, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    Console(False, False, {}).write_data("a\u202eb\r\n".encode(), is_json=False)
    assert capsys.readouterr().out == shown


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_a_name_as_text(is_terminal, capsys, monkeypatch):
    monkeypatch.setattr("pipeline.cli.console._QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.setenv("TERM", "xterm")
    with Console(False, False, {}).progress("[/a]\x9b\u202eb", 2) as advance:
        advance(1)
    assert "[/a]  b" in capsys.readouterr().err


@pytest.mark.parametrize("words", [["validate", "trumps", "{}"], ["--{}"], ["simulate", "trumps", "--seats", "{}"]])
def test_a_usage_error_holds_no_controls(words):
    result = run(*(word.format(f"a{CONTROLS}b") for word in words))
    assert (result.status, re.search(f"[{CONTROLS}]", result.err)) == (2, None)


def test_a_prompt_holds_no_controls():
    run("play", CASES / "lockup/sample", "--save", "game.json", typed="quit\n")
    record = write("game.json", Path("game.json").read_text().replace('"name": "', '"name": "\\u009b\\u202eX'))
    out = run("play", record, "--bots", "human,human", typed="\nquit\n").out + run("replay", record).out
    assert ("keyboard to   X" in out, re.search(f"[{CONTROLS}]", out)) == (True, None)


@EVERY_COMMAND
@pytest.mark.parametrize("path", ["loop", "loop/inside"])
def test_a_link_that_loops(command, path):
    os.symlink("loop", "loop")
    os.symlink("output", "output")
    if "DECK" in command:
        assert call(command, path, "out").status == 1
    result = call(command, write("deck/cards.csv", TABLE.format("")), path)
    # Success may only mean that there was nothing to write, or that the link itself gave way to the file.
    assert result.status == 1 or command[0] == "verify" or len(command) == 2 or Path(path).is_file()


@pytest.mark.parametrize(
    "words", [["replay"], ["build", SAMPLE, "--since"], ["build", SAMPLE, "--as", "drivethru", "--icc"], ["preview"]]
)
def test_a_file_to_read_is_a_loop_or_has_too_long_a_name(words):
    os.symlink("loop", "loop")
    assert (run(*words, "loop").status, run(*words, "x" * 300).status) == (1, 1)


def test_a_link_that_loops_inside_the_output():
    os.mkdir("out")
    os.symlink("tts", "out/tts")
    assert run("build", deck(numbered(2)), "--as", "tts", "--out", "out").status == 1


@pytest.mark.parametrize("name", ["deck.toml", "cards.csv", "layout.toml"])
def test_a_decks_own_file_is_a_link(name):
    source = deck(numbered(2), layout='extends = "trumps"')
    link = source / name
    link.rename(name)
    link.symlink_to(f"../{name}")
    assert [code for code, *_ in run("validate", source, "--json").errors] == ["outside-folder"]
    assert run("validate", source, "--allow-outside").status == 0
    link.unlink()
    link.symlink_to(name)
    assert "round in a loop" in run("validate", source).err


@pytest.mark.parametrize("words", [["--help"], ["export", SAMPLE], ["rules", "trumps", "--json"]])
def test_a_full_disk_on_standard_output(words):
    with open("/dev/full", "w") as full:
        result = process(*words, stdout=full, text=True)
    assert result.returncode == 1
    assert re.fullmatch(r"error\[cannot-write\]\n  The output cannot be written: .*\n  hint: .*\n", result.stderr)


def test_a_closed_pipe_and_closed_streams():
    reader, writer = os.pipe()
    os.close(reader)
    result = process("export", SAMPLE, stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")
    result = process("play", SAMPLE, preexec_fn=lambda: os.closerange(0, 2))
    assert (result.returncode, result.stderr) == (0, b"")


def test_any_bytes_typed_into_play_on_an_ascii_console():
    result = process("play", SAMPLE, "--seed", 1, input="é\n".encode() + b"\xe9\n", env={"PYTHONIOENCODING": "ascii"})
    assert (result.returncode, result.stderr, result.stdout.count(b"Refused.")) == (0, b"", 2)


def test_an_unforeseen_error(monkeypatch):
    monkeypatch.setattr("pipeline.deck.load.Loader.load", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run("build", SAMPLE)
    monkeypatch.delenv("DECKWRIGHT_DEBUG")
    result = run("build", SAMPLE, "--json")
    assert (result.status, result.errors, json.loads(result.out)["files"]) == (1, [("internal-error", None, None)], [])
    assert ("ZeroDivisionError" in result.err, "DECKWRIGHT_DEBUG=1" in result.err) == (True, True)


@EVERY_COMMAND
def test_a_name_too_long_for_the_disk(command):
    source = write("deck/cards.csv", TABLE.format("")) if "OUT" in command else "x" * 300
    assert call(command, source, "x" * 300).status == 1 or command[0] == "verify"  # which has no hole to save
