import io
import json
import os
import subprocess
import sys
import threading

import pytest

from pipeline.cli import console
from pipeline.cli.main import deckwright
from tests.helpers import CASES, SAMPLE, run, write


def process(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], env=os.environ | environment, capture_output=True, check=False
    )


@pytest.mark.parametrize("name", deckwright.commands)
def test_help_has_an_example(name):
    assert f"deckwright {name} " in run(name, "--help").out.partition("Example:")[2]


def test_help_loads_nothing_heavy():
    loaded = process("-X", "importtime", "-m", "deckwright", "--help").stderr.decode()
    assert not [
        name for name in ("reportlab", "jsonschema", "jinja2", "pandas", "numpy", "PIL") if f" {name}\n" in loaded
    ]
    assert " click\n" in loaded


@pytest.mark.parametrize("command", ["validate", "export", "build", "verify", "simulate", "balance"])
def test_a_fault_is_status_1_with_json_alone_on_standard_output(command):
    result = run(command, CASES / "input/faults.csv", "--json")
    assert (result.status, len(result.errors)) == (1, 7)
    assert list(result.found()[0]) == ["severity", "code", "message", "hint", "file", "row", "column", "cards"]


def test_a_message_says_where_what_and_what_to_do():
    expected = 'error[ambiguous-height] faults.csv, row 2 (André Anvil), column D "height"\n'
    expected += '  "5.11" could be 5′11″ or 5.11 feet.\n  hint: '
    assert expected in run("validate", CASES / "input/faults.csv").err


def test_a_console_that_is_not_utf8():
    result = process("-m", "deckwright", "replay", CASES / "trumps/records/two-players.json", PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stderr) == (0, b"")
    assert "5′11″".encode() in process("-m", "deckwright", "export", SAMPLE, PYTHONIOENCODING="ascii").stdout


@pytest.mark.parametrize(("source", "status"), [(SAMPLE, 0), (CASES / "input/faults.csv", 1)])
def test_the_scripts_quick_exit_keeps_the_status_and_the_output_and_leaves_no_temporary_file(source, status, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    places = {"TMPDIR": str(temporary), "DECKWRIGHT_CACHE": str(write("a-file", "").resolve()), "PYTHONUNBUFFERED": ""}
    script = "from pipeline.cli.main import script; script()"
    result = process("-c", script, "build", source, "--as", "sheets", "--out", "out", "--json", **places)
    assert (result.returncode, bool(json.loads(result.stdout)["files"])) == (status, not status)
    assert not list(temporary.iterdir())


def test_a_deck_cannot_send_control_codes_to_the_terminal():
    write("deck/cards.csv", "name\nA\n")
    assert (
        "\x1b" not in run("validate", write("deck/deck.toml", 'format = 1\ngame = "none"\ntitle = "\\u001b]0;x"')).out
    )


@pytest.mark.parametrize(
    ("words", "offer"),
    [("deckwright sim", "simulate"), ("deckwright build loc", "lockup"), ("deckwright build x --as gu", "gutterfold")],
)
def test_shell_completion(words, offer):
    result = process(
        "-m", "deckwright", _DECKWRIGHT_COMPLETE="bash_complete", COMP_WORDS=words, COMP_CWORD=str(words.count(" "))
    )
    assert result.stdout.decode().split() == [f"plain,{offer}"]


def test_a_terminal_gets_a_progress_bar_that_starts_no_thread(monkeypatch):
    monkeypatch.setattr(console, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", terminal := type("Terminal", (io.StringIO,), {"isatty": lambda _: True})())
    threads = threading.active_count()
    with console.Console(False, False, {}).progress("drawing", 4) as advance:
        advance(1)
        assert "drawing" in terminal.getvalue() and "25%" in terminal.getvalue()
        assert threading.active_count() == threads
    assert "100%" in terminal.getvalue()
