"""A damaged picture or font prints if it can, and is named if it cannot."""

import io
import random
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image

from pipeline.draw.errors import DrawError
from pipeline.draw.images.raster import Raster
from pipeline.draw.images.scaled import Crop
from pipeline.draw.sketch import Sketch
from pipeline.draw.text.families import Fonts
from pipeline.draw.text.typeset import TextStyle
from pipeline.pdf import Document
from pipeline.press.impose import face_page
from tests.fonts import block_font
from tests.helpers import CASES, GREEN, build, deck, near, pages, picture, write

PICTURE = '[[front]]\ntype = "picture"\nsrc = "{{ card.image }}"'
FONT = '[fonts]\nown = "a.ttf"\n[[front]]\ntype = "text"\nbox = [9, 9, 30, 30]\ntext = "AB"\nfont = "own"'


def mutants(data, count):
    chance = random.Random(1)
    for _ in range(count):
        mutant = bytearray(data)
        for _ in range(chance.choice([1, 2, 8])):
            mutant[chance.randrange(len(mutant))] = chance.choice([0, 0x7F, 0xFF, chance.randrange(256)])
        yield bytes(mutant)


def printed(data):
    write("deck/a.jpg", data)
    assert not build(deck("name,image\nA,a.jpg\n", layout=PICTURE), "--as", "cards").found("bad-picture")
    return pages("out/cards.pdf")[0].getpixel((90, 120))


def test_a_photo_whose_exif_has_a_tag_of_the_wrong_type_prints():
    path = CASES / "faults/bad-exif/a.jpeg"
    assert near(printed(path.read_bytes()), (128, 128, 128), within=90)  # it is grey noise
    assert Raster.open(path, path.read_bytes()).width == 50  # and lies on its side


@pytest.mark.parametrize(
    "segment",
    [b"\xe1\0\x0cExif\0\0junk", b"\xe2\0\x0eICC_PROFILE\0", b"\xe2\0\x11ICC_PROFILE\0\1\2x", b"\xe0\0\x06JFIF"],
)
def test_a_photo_with_damaged_metadata_prints(segment):
    data = picture("a.jpg", GREEN, (40, 50)).read_bytes()
    assert near(printed(data[:2] + b"\xff" + segment + data[2:]), GREEN)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "GIF", "BMP"])
def test_any_damage_to_a_picture_is_a_diagnostic(kind, count=60):
    exif = Image.Exif()
    exif.update({274: 6, 270: "note", 282: 72})
    Image.new("RGB", (8, 8), GREEN).save(file := io.BytesIO(), kind, exif=exif)
    refused = []
    for data in mutants(file.getvalue(), count):
        try:
            raster = Raster.open(write("a", data), data)
            if raster.width * raster.height < 1e5:
                assert raster.pixels(Crop((0, 0, 1, 1), (4, 4))).data
        except DrawError as error:
            refused.append(error.file)
    assert set(refused) == {"a"}


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data.replace(b"post", b"p\xffst", 1),
        lambda data: data.replace(b"hmtx", b"hmtX", 1),
        lambda data: data[: data.rindex(b"\0\1\0\x64\0\0\3\x84")],  # within the last outline
    ],
    ids=["a tag that is not text", "a lost table", "cut short"],
)
def test_a_damaged_font_is_named(damage):
    block_font(path := deck("name\nA\n", layout=FONT) / "a.ttf", "AB ")
    path.write_bytes(damage(path.read_bytes()))
    assert [(each["code"], each["file"]) for each in build("deck", status=1).found(severity="error")] == [
        ("bad-font", "a.ttf")
    ]


@pytest.mark.parametrize("name", ["a.ttf", "a.otf"])
def test_any_damage_to_a_font_is_a_diagnostic(name, count=80):
    block_font(path := Path(name), "AB ")
    printed = 0
    for data in mutants(path.read_bytes(), count):
        with suppress(DrawError):
            sketch = Sketch((50, 50), Fonts({"sans": {"regular": write(name, data)}}))
            sketch.text("AB BA", (5, 5, 40, 40), TextStyle(12))
            face_page(document := Document(), sketch.face())
            printed += document.save().startswith(b"%PDF")
    assert 0 < printed < count
