"""Stores what a release writes and offers, for `test_promises.py`. Run it once, on the release's own commit:

python -m tests.released.capture tests/released/COMMIT
"""

import contextlib
import inspect
import json
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

import deckwright
from pipeline.cli.main import deckwright as commands
from tests.helpers import build, run, texts, write

DECK_OF_LOOK = {
    "emblem": "trumps",
    "trumps": "trumps",
    "lockup": "lockup",
    "rumble": "rumble",
    "plain": "none",
    "picture": "none",
}
MATCHES = {
    "trumps": "trumps",
    "trumps-three": "trumps --players 3 --option max_rounds=20",
    "lockup": "lockup",
    "lockup-three": "lockup --players 3 --option strong_pin=highest",
    "singles": "rumble",
    "teams": "rumble --players 4 --option teams=a,b,a,b --option win=first_fall",
    "battle-royal": "rumble --players 3 --option match=battle_royal",
    "royal-rumble": "rumble --players 4 --option match=royal_rumble --option ring_cap=3",
}
JSON_CALLS = (
    "validate decks/own",
    "validate missing",
    "export decks/trumps",
    "build decks/own --as sheets --out scratch/build",
    "new scratch/new",
    "layout",
    "verify decks/trumps --games 2",
    "replay records/lockup.json",
    "rules trumps T7",
    "simulate decks/trumps --games 5 --workers 1",
    "balance decks/trumps --games 20 --workers 1 --out scratch/balance",
    "tune decks/trumps --pick 6 --games 20 --workers 1 --out scratch/tune",
    "entry Ann Bob Cy Di --out scratch/entry",
)
OWN_LAYOUT = """format = 1
size = [63.5, 88.9]

[[front]]
type = "rect"
fill = "#dde8f5"

[[front]]
type = "text"
box = [5, 5, "w - 10", 12]
text = "{{ card.name | upper }}"
size = 18
"""


def flags():
    """By command: each flag or argument, with the values that it lists."""
    return {
        name: {
            word: sorted(getattr(parameter.type, "choices", ()))
            for parameter in commands.get_command(None, name).params
            for word in (*parameter.opts, *parameter.secondary_opts)
        }
        for name in commands.list_commands(None)
    }


def signatures():
    """By public name: each parameter's name, kind and default."""
    members = {f"Deck.{name}": each for name, each in vars(deckwright.Deck).items() if not name.startswith("_")}
    return {
        name: [[p.name, p.kind.name, repr(p.default)] for p in inspect.signature(each).parameters.values()]
        if inspect.isfunction(each)
        else []
        for name, each in ({name: getattr(deckwright, name) for name in deckwright.__all__} | members).items()
    }


def layout_names(look):
    """What a layout that extends this one can use or replace."""
    layout = tomllib.loads(run("layout", look).out)
    own = {f"{table}.{name}" for table in ("let", "parts", "faces", "icons") for name in layout.get(table, ())}
    return sorted(own.union(layout_names(layout["extends"]) if "extends" in layout else ()))


def json_keys(call):
    """Two levels of them. Those of a list are its first item's."""
    result = run(*call.split(), "--json").json
    rows = {key: value[0] for key, value in result.items() if value and isinstance(value, list)}
    return sorted([*result, *(f"{key}.{each}" for key, row in rows.items() if isinstance(row, dict) for each in row)])


def printed_words(layout):
    """On a stored deck's own cards, under a stored layout. Reference cards must build, but we may reword them."""
    with tempfile.TemporaryDirectory() as scratch:
        deck = Path(shutil.copytree(Path("decks", DECK_OF_LOOK[layout.stem.split("-")[1]]), Path(scratch, "deck")))
        settings = [line for line in (deck / "deck.toml").read_text().splitlines() if not line.startswith("layout")]
        write(deck / "deck.toml", "\n".join(['layout = "mine.toml"', *settings]))
        shutil.copy(layout, deck / "mine.toml")
        for extras in ("--extras", "--no-extras"):
            build(deck, "--as", "cards", extras, "--strict", out=Path(scratch, "out"))
        return sorted({word for page in texts(Path(scratch, "out/cards.pdf")) for word in page.split()})


def capture():
    for game in ("trumps", "lockup", "rumble", "none"):
        run("new", f"decks/{game}", "--game", game)
    run("new", "decks/from-table", "--from", write("scratch/birds.csv", "Name,Span (cm)\nOwl,95\nJay,55\nTit,18\n"))
    write("decks/own/cards.csv", "name,count\nAsh,1\nElm,2\nOak,1\n")
    write("decks/own/layout.toml", OWN_LAYOUT)
    write("decks/own/deck.toml", 'format = 1\ngame = "none"\nlayout = "layout.toml"\n')
    for look in DECK_OF_LOOK:
        run("layout", look, "--out", f"layouts/copy-{look}.toml")
        write(f"layouts/extend-{look}.toml", f'format = 1\nextends = "{look}"\n\n[let]\npaper = "#ffeedd"\n')
    for name, match in MATCHES.items():
        run("simulate", *f"decks/{match} --games 1 --bots greedy --records scratch-{name}".split())
        write(f"records/{name}.json", Path(f"scratch-{name}/game-0.json").read_bytes())
        shutil.rmtree(f"scratch-{name}")
    run("play", "decks/lockup", "--seed", 1, "--save", "records/saved.json", typed="1\n1\n2\nquit\n")
    build("decks/own", "--as", "sheets", out="built")
    build("decks/trumps", "--as", "sheets", out="scratch")
    write("manifests/trumps.json", Path("scratch/manifest.json").read_bytes())
    shutil.rmtree("scratch")
    expected = {
        "flags": flags(),
        "api": signatures(),
        "json": {call: json_keys(call) for call in JSON_CALLS},
        "layout names": {look: layout_names(look) for look in DECK_OF_LOOK},
        "cards": {deck.name: run("export", deck).json["cards"] for deck in sorted(Path("decks").iterdir())},
        "words": {layout.name: printed_words(layout) for layout in sorted(Path("layouts").iterdir())},
        "replays": {path.name: run("replay", path, "--json").json for path in sorted(Path("records").iterdir())},
    }
    write("expected.json", json.dumps(expected, ensure_ascii=False) + "\n")
    shutil.rmtree("scratch")


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir()
    with contextlib.chdir(sys.argv[1]):
        capture()
