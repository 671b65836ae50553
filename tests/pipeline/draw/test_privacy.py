"""No metadata of a picture reaches a file that a build writes."""

import base64
import io
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image, PngImagePlugin

from pipeline.draw.images.jpeg import without_metadata
from tests.helpers import CASES, GREEN, build, deck, near, pages, write

SECRET = b"SECRET-PLACE"
LAYOUT = '[[front]]\ntype = "picture"\nbox = [5, 5, 10, 14]\nsrc = "{{ card.image }}"'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 70"><image width="50" height="70" href="{}"/></svg>'


def encoded(kind, size=(100, 140), **options):
    image = Image.new("RGB", size, GREEN)
    image.paste(Image.effect_noise((size[0], size[1] // 4), 60))
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def segment(marker, body):
    return bytes([0xFF, marker]) + (len(body) + 2).to_bytes(2) + body


def exif():
    tags = Image.Exif()
    tags.get_ifd(0x8825)[28] = SECRET  # the GPS area
    return tags.tobytes()


def with_notes(jpeg):
    """Every kind of note, in every place where one can lie."""
    thumbnail = segment(0xE0, b"JFIF\0\1\1\0\0\1\0\1\4\1" + SECRET) + segment(0xE0, b"JFXX\0\x10" + SECRET)
    notes = segment(0xE1, exif()) + segment(0xE1, b"http://ns.adobe.com/xap/1.0/\0" + SECRET) + segment(0xFE, SECRET)
    notes += segment(0xED, b"Photoshop 3.0\0" + SECRET) + segment(0xEE, b"Adobe\0\x64\0\0\0\0\1" + SECRET)
    first_scan, last_scan = jpeg.index(b"\xff\xda"), jpeg.rindex(b"\xff\xda")
    parts = [jpeg[:2], thumbnail, b"\xff", notes, SECRET, jpeg[2:first_scan], notes, jpeg[first_scan:last_scan], notes]
    return b"".join([*parts, jpeg[last_scan:-2], notes, jpeg[-2:]])


def png_with_text():
    text = PngImagePlugin.PngInfo()
    text.add_text("comment", SECRET)
    return encoded("PNG", pnginfo=text, exif=exif())


PICTURES = {
    "jpeg": lambda: with_notes(encoded("JPEG", progressive=True)),
    "scaled": lambda: encoded("JPEG", (400, 560), comment=SECRET, exif=exif(), xmp=SECRET),
    "appended": lambda: encoded("JPEG") + encoded("JPEG", exif=exif()),
    "mpo": lambda: encoded("MPO", save_all=True, append_images=[Image.new("RGB", (9, 9))], comment=SECRET),
    "png": png_with_text,
    "webp": lambda: encoded("WEBP", exif=exif(), xmp=SECRET),
    "heic": lambda: (CASES / "pictures/located.heic").read_bytes(),
}


def unpacked(data):
    """The bytes, and all that is packed within them."""
    yield data
    if data.startswith(b"PK\x03\x04"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        yield from (inner for name in archive.namelist() for inner in unpacked(archive.read(name)))
    for stream in re.findall(rb"(?s)stream\r?\n(.*?)endstream", data):
        with suppress(zlib.error):
            yield from unpacked(zlib.decompressobj().decompress(stream))
    for inline in re.findall(rb"(?s)\bID\s([!-z\s]*)~>", data):
        yield base64.a85decode(inline)


@pytest.mark.parametrize("how", ["direct", "linked", "embedded"])
@pytest.mark.parametrize("kind", PICTURES)
def test_the_picture_prints_and_its_metadata_does_not(kind, how, monkeypatch):
    monkeypatch.setenv("DECKWRIGHT_CACHE", "cache")
    data, suffix = PICTURES[kind](), kind if kind in ("png", "webp", "heic") else "jpg"
    assert SECRET in write(f"deck/a.{suffix}", data).read_bytes()
    link = f"a.{suffix}" if how == "linked" else f"data:image/jpeg;base64,{base64.b64encode(data).decode()}"
    write("deck/a.svg", SVG.format(link))
    folder = deck(f"name,image\nA,a.{suffix if how == 'direct' else 'svg'}\n", layout=LAYOUT)
    build(folder, "--as", "cards,share" if kind == "jpeg" else "cards", "--bleed", 0)
    assert near(pages("out/cards.pdf")[0].getpixel((28, 42)), GREEN)
    files = [path for top in ("out", "cache") for path in Path(top).rglob("*") if path.is_file()]
    assert not [path for path in files if any(SECRET in data for data in unpacked(path.read_bytes()))]


@pytest.mark.parametrize("body", ['<rect width="50" height="70"/>', '<text y="40">a</text>'])
def test_an_svgs_own_notes_do_not_print(body):
    notes = "<!--{0}--><title>{0}</title><desc>{0}</desc><metadata>{0}</metadata>".format(SECRET.decode())
    write("deck/a.svg", re.sub("<image.*/>", notes + body, SVG))
    build(deck("name,image\nA,a.svg\n", layout=LAYOUT), "--as", "cards", "--strict")
    assert not any(SECRET in data for data in unpacked(Path("out/cards.pdf").read_bytes()))


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}, {"keep_rgb": True}])
def test_a_jpeg_without_metadata_is_kept_byte_for_byte(options):
    assert without_metadata(data := encoded("JPEG", **options)) == data
