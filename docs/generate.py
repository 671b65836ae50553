"""Writes the pages and pictures that have their source elsewhere. Run it with `make docs`."""

import re
import shutil
import tempfile
import tomllib
from itertools import groupby
from pathlib import Path

from PIL import Image, ImageDraw

import deckwright
from pipeline.draw.text.families import sans_file
from pipeline.games import playable_games

DOCS = Path(__file__).parent
ROOT = DOCS.parent
MADE = "<!-- Made by docs/generate.py. Edit {}, and run `make docs`. -->\n"
SHOP_WINDOW = [
    ("honeyflow", "queen"),
    ("stowaway", "captain-fox"),
    ("airships", "cloud-orchard"),
    ("trumps", "calla-cinderwick"),
    ("lockup", "jab"),
    ("rumble", "kiln"),
]


def rules_page() -> str:
    lines = [MADE.format("rules_engine/GAME/rules.py"), "# Rules", ""]
    lines += [
        "A **rule** is what the game's publisher states. A **ruling** is our decision where that is silent, or can"
    ]
    lines += ["be read two ways. `deckwright rules GAME WORDS` [looks one up](commands.md#rules)."]
    for game in (each.engine() for each in playable_games().values()):
        lines += ["", f"## {game.title}"]
        for section, rules in groupby(game.rules, lambda rule: rule.section):
            lines += ["", f"### {section}", "", "| id | | rule | ruling |", "| --- | --- | --- | --- |"]
            lines += [f"| {rule.id} | {rule.title} | {rule.rule} | {rule.ruling} |" for rule in rules]
    return "\n".join(lines) + "\n"


def codes() -> dict[str, dict[str, str]]:
    found = tomllib.loads((ROOT / "pipeline/diagnostics/codes.toml").read_text("utf-8"))
    for name, game in playable_games().items():
        if path := game.codes():
            found[name.title()] = tomllib.loads(path.read_text("utf-8"))
    return found


def diagnostics_page() -> str:
    lines = [MADE.format("codes.toml in pipeline/diagnostics or pipeline/games/GAME"), "# Diagnostics", ""]
    lines += [
        "An **error** stops the command. A **warning** does not, unless you pass `--strict`. A **note** tells you"
    ]
    lines += ["what was guessed or found. [Commands](commands.md#json) gives their JSON."]
    for title, entries in codes().items():
        lines += ["", f"## {title}", "", "| code | when |", "| --- | --- |"]
        lines += [f"| `{code}` | {when} |" for code, when in entries.items()]
    return "\n".join(lines) + "\n"


def layout_examples() -> dict[str, str]:
    """Each TOML block of the page on layouts that a picture follows, by the picture's name."""
    page = (DOCS / "layouts.md").read_text("utf-8")
    return {
        name: source for source, name in re.findall(r"```toml\n([^`]*)```\n\n!\[.*\]\(pictures/([\w-]+)\.png\)", page)
    }


def example_faces(source: str, folder: Path) -> list[Image.Image]:
    """The example's layout on three cards of the deck `hedgerow`. A flaw in it is an error."""
    shutil.copytree(ROOT / "card_data/hedgerow", folder / "deck")
    (folder / "deck/fonts").mkdir()
    shutil.copy(sans_file("ExtraLightIt").replace(".ttf", ".otf"), folder / "deck/fonts/Title.otf")
    (folder / "deck/layout.toml").write_text(f"format = 1\nsize = [63.5, 44]\n{source}", "utf-8")
    cards = ["ember-moth", "cloudburst", "moonlit-hill"]
    deckwright.load(folder / "deck").build(folder, ["png"], only=cards, dpi=110, strict=True)
    return [
        Image.open(folder / f"png/{name}.png") for name in ([*cards[:2], "back"] if "[[back]]" in source else cards)
    ]


def row_of(faces: list[Image.Image], gap: int) -> Image.Image:
    width, height = faces[0].size
    picture = Image.new("RGBA", (len(faces) * (width + gap) - gap, height))
    ImageDraw.Draw(corners := Image.new("L", (4 * width, 4 * height))).rounded_rectangle(
        (0, 0, *corners.size), width // 6, 255
    )
    for index, face in enumerate(faces):
        ImageDraw.Draw(face).rounded_rectangle((0, 0, width - 1, height - 1), width // 24, outline="#888888")
        picture.paste(face, (index * (width + gap), 0), corners.resize(face.size))
    return picture


def pieces_in_a_row(faces: list[Image.Image], gap: int) -> Image.Image:
    """Pieces of any size and shape, on one centre line."""
    picture = Image.new("RGBA", (sum(face.width + gap for face in faces) - gap, max(face.height for face in faces)))
    left = 0
    for face in faces:
        picture.paste(face, (left, (picture.height - face.height) // 2))
        left += face.width + gap
    return picture


def main() -> None:
    (DOCS / "rules.md").write_text(rules_page(), "utf-8")
    (DOCS / "diagnostics.md").write_text(diagnostics_page(), "utf-8")
    (DOCS / "pictures").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for name, source in layout_examples().items():
            row_of(example_faces(source, Path(scratch, name)), 10).save(DOCS / f"pictures/{name}.png", optimize=True)
        faces = []
        for deck, card in SHOP_WINDOW:
            built = deckwright.load(f"bundled:{deck}").build(Path(scratch, deck, card), ["png"], only=[card], dpi=140)
            faces.append(Image.open(built["files"][0]))
        row_of(faces, 16).save(DOCS / "pictures/cards.png", optimize=True)
        shown = ["whelk", "crab", "toy-boat", "wind-chime", "turning", "five-pearls"]
        deckwright.load("bundled:lowtide").build(Path(scratch, "lowtide"), ["png"], only=shown, dpi=100)
        faces = [Image.open(Path(scratch, f"lowtide/png/{card}.png")) for card in shown]
        pieces_in_a_row(faces, 12).save(DOCS / "pictures/lowtide.png", optimize=True)


if __name__ == "__main__":
    main()
