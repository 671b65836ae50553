"""Running the product as a user would, and reading what it really wrote."""

import json
from dataclasses import dataclass
from pathlib import Path

import pypdfium2
from click.testing import CliRunner
from PIL import Image

from pipeline.cli.main import deckwright

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests/cases"
SAMPLE = CASES / "trumps/sample"
MM = 72 / 25.4
PRINT_ONLY = 'format = 1\ngame = "none"\n'
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def found(self, code=None, severity=None):
        listed = self.json["diagnostics"]
        return [each for each in listed if code in (None, each["code"]) and severity in (None, each["severity"])]

    @property
    def errors(self):
        return [(each["code"], each["row"], each["column"]) for each in self.found(severity="error")]

    @property
    def warnings(self):
        return [each["code"] for each in self.found(severity="warning")]


def run(*arguments, typed=None):
    result = CliRunner().invoke(deckwright, [str(each) for each in arguments], input=typed, catch_exceptions=False)
    return Run(result.exit_code, result.stdout, result.stderr)


def validate(deck, *flags):
    return run("validate", deck, "--json", *flags)


def cards(deck):
    result = run("export", deck)
    assert result.status == 0, result.err
    return result.json["cards"]


def column(deck, key, part="stats"):
    return [card[part][key] for card in cards(deck)]


def write(name, content):
    """In the test's own folder, which is the working one."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def deck(table, settings=PRINT_ONLY, layout=None, folder="deck"):
    write(f"{folder}/cards.csv", table)
    if layout is not None:
        settings = f'layout = "layout.toml"\n{settings}'
        write(f"{folder}/layout.toml", f"format = 1\n{layout}")
    return write(f"{folder}/deck.toml", settings).parent


def numbered(count):
    return "name\n" + "".join(f"Card {n}\n" for n in range(1, count + 1))


def picture(name, colour=RED, size=(750, 1050), **options):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    image = colour if isinstance(colour, Image.Image) else Image.new("RGB", size, colour)
    image.save(name, **options)
    return Path(name)


def build(source, *flags, out=None, status=0):
    """With no `out`, any deck may take over the folder "out"."""
    result = run("build", source, *(("--out", out) if out else ("--out", "out", "--overwrite")), "--json", *flags)
    assert result.status == status, result.err
    return result


def texts(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(Path(pdf).read_bytes())]


def pages(pdf, dpi=72):
    document = pypdfium2.PdfDocument(Path(pdf).read_bytes())
    return [page.render(scale=dpi / 72).to_pil().convert("RGB") for page in document]


def characters(pdf, page=0):
    """Each with its box in points: left, bottom, right, top."""
    text = pypdfium2.PdfDocument(Path(pdf).read_bytes())[page].get_textpage()
    found = [(text.get_text_range(i, 1), text.get_charbox(i)) for i in range(text.count_chars())]
    return [(char, box) for char, box in found if char.strip()]


def near(colour, other, within=12):
    return all(abs(a - b) <= within for a, b in zip(colour, other, strict=False))


def box_of(image, colour):
    """The bounds of the pixels of this colour, or None."""
    import numpy

    matches = (abs(numpy.asarray(image.convert("RGB"), int) - colour) <= 40).all(axis=2)
    return Image.fromarray(matches).getbbox()


def face(source, name, *flags):
    build(source, "--as", "png", *flags)
    return Image.open(f"out/png/{name}.png").convert("RGB")


def contents(folder="out"):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()
    }
