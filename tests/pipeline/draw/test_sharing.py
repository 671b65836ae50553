"""Caches and forks save work, and never change what is printed or said."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from pipeline import forks
from pipeline.build import drawing
from pipeline.draw.layout.cache import PathCache
from tests.helpers import RED, build, contents, deck, picture, texts, write

LAYOUT = """
[let]
half = "w / 2"
[[front]]
type = "picture"
src = "{{ card.image }}"
art = "emblem"
seed = "{{ card.id }}"
colours = ["{{ card.name | pick(['red', 'navy']) }}"]
[[front]]
type = "group"
box = [4, 4, 20, 60]
let.y = 0
[[front.items]]
type = "text"
for = "word in card.text"
let.y = "y + word | length"
box = [0, 0, "half", 4]
step = [0, 9]
text = "{{ word }} {{ y }} {{ loop.index }}/{{ loop.length }} {{ half }} {{ w }} [star]"
markup = true
lines = 1
[[front]]
type = "text"
box = [4, 70, 40, 9]
text = "{{ say('box.glue') if card.name == 'C10' else card.name }}{{ 6 // card.cost | int }}"
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3" fill="red"/></svg>'
needs_forks = pytest.mark.skipif(sys.platform != "linux", reason="forks are for Linux")


def cards(last_cost=1):
    picture("deck/a.png", RED, (9, 9))
    write("deck/b.svg", SVG)
    words = ["a;bb", "ccc;a;bb", "", "a;" + "long " * 40]
    rows = [f"C{n},{['a.png', 'b.svg', ''][n % 3]},{words[n % 4]},{last_cost if n == 11 else 2}\n" for n in range(12)]
    return deck("".join(["name,image,text,cost\n", *rows]), layout=LAYOUT)


def outcome(source, *flags, status=0):
    shutil.rmtree("out", ignore_errors=True)
    return build(source, "--as", "duplex", *flags, status=status).json, contents() if not status else None


def on_three_cores(monkeypatch, waits=True):
    """Give the list that gains the id of each fork. If this process `waits`, the first fork draws all that it may."""
    children, fork, forked = [], os.fork, forks.forked

    @contextmanager
    def finished(work):
        with forked(work) as result:
            done = result()
            yield lambda: done

    monkeypatch.setattr(drawing, "BATCH", 2)
    monkeypatch.setattr(drawing, "LEAST_SHARE", 2)
    monkeypatch.setattr(forks, "spare_cores", lambda: 2)
    monkeypatch.setattr(forks, "forked", finished if waits else forked)
    monkeypatch.setattr(os, "fork", lambda: children.append(fork()) or children[-1])
    return children


@pytest.mark.parametrize("source", ["trumps", "lockup", cards])
def test_cards_that_share_nothing_are_the_same(source, monkeypatch):
    shared = outcome(source := source() if callable(source) else source)
    monkeypatch.setattr(PathCache, "keep", lambda self, result: None)
    assert outcome(source) == shared


def test_names_hold_where_they_should():
    build(cards(), "--as", "cards", "--only", "c1")
    assert "bb 6 3/3 31.75 31.75" in " ".join(texts("out/cards.pdf")[0].split())


@needs_forks
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize(("cost", "flags"), [(1, ()), (1, ("--language", "it")), (0, ())])
def test_forks_give_the_same_bytes_and_diagnostics(cost, flags, monkeypatch):
    alone = outcome(source := cards(cost), *flags, status=int(not cost))
    assert ("box.glue" if flags else "text-overflow" if cost else "divides by zero") in json.dumps(alone[0])
    children, drawn, piece = on_three_cores(monkeypatch), [], drawing.ProjectFaces.piece
    monkeypatch.setattr(
        drawing.ProjectFaces, "piece", lambda self, item, front=None: drawn.append(front) or piece(self, item, front)
    )
    assert outcome(source, *flags, status=int(not cost)) == alone
    assert len(children) == 2 and sum(map(bool, drawn)) == 10
    for child in children:
        with pytest.raises(ProcessLookupError):
            os.kill(child, 0)


@needs_forks
@pytest.mark.filterwarnings("ignore:.*fork")
def test_the_work_of_a_lost_fork_is_done_again(monkeypatch):
    alone = outcome(source := cards())
    children = on_three_cores(monkeypatch)
    fronts = drawing._fronts
    monkeypatch.setattr(drawing, "_fronts", lambda *given: fronts(*given) and os._exit(9))
    assert outcome(source) == alone and children


@needs_forks
@pytest.mark.filterwarnings("ignore:.*fork")
def test_forks_that_race_this_process_give_the_same_bytes(monkeypatch):
    alone = outcome("lockup")
    children = on_three_cores(monkeypatch, waits=False)
    assert outcome("lockup") == alone and children


def test_a_rebuild_imports_no_slow_library_and_gives_the_same_bytes():
    write("deck/cards.csv", "name,count,speed\nAsh,2,3\nElm,1,4\n")
    write("deck/layout.toml", 'format = 1\n[[front]]\ntype = "icon"\nicon = "star"\nbox = [0, 0, "w / 2", 9]')
    write("deck/deck.toml", 'format = 1\ngame = "trumps"\nlayout = "layout.toml"\nback = "a.png"')
    picture("deck/a.png", RED, (9, 9))
    code = """
import sys
from pipeline.cli.main import deckwright
try:
    deckwright(["build", "deck", "--as", "duplex", "--out", "out"])
finally:
    print(*sorted({"jinja2", "jsonschema", "fontTools", "lxml", "babel", "rules_engine.language"} & set(sys.modules)))
"""

    def imported():
        environment = os.environ | {"DECKWRIGHT_CACHE": os.path.abspath("cache")}
        done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=True)
        return done.stdout.splitlines()[-1], contents()

    first, again = imported(), imported()
    assert first[0] == "fontTools jinja2 jsonschema lxml" and again == ("", first[1])
    for path in Path("cache/results").iterdir():
        path.write_bytes(path.read_bytes()[:-1])
    assert imported() == first


@pytest.mark.parametrize("file", ["deck.toml", "layout.toml"])
def test_a_file_that_passed_its_schema_is_checked_again_once_it_changes(file):
    build(source := cards(), "--as", "cards", "--only", "c1")
    write(f"deck/{file}", "mistake = 1\n" + Path("deck", file).read_text())
    for _ in range(2):
        assert build(source, "--as", "cards", status=1).found("unknown-setting")
