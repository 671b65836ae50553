"""Marks are plain data, and know the layout element that drew them."""

import hashlib
import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

from pipeline.build.faces import Faces
from pipeline.build.options import Options
from pipeline.diagnostics import Report
from pipeline.jobs.open import open_deck
from pipeline.pdf import Document
from pipeline.press.impose import face_page
from tests.fonts import block_font
from tests.helpers import ROOT, deck, picture, write

OWN_FILES = """
fonts.own = "own.otf"
front = [
  { type = "picture", src = "a.jpg" },
  { type = "picture", src = "a.svg", box = [5, 40, 20, 20], opacity = 0.5 },
  { type = "text", text = "AB ★ مرحبا", font = "own", box = [5, 5, 50, 20] },
]
"""
NESTED = """
icons.photo = "a.jpg"
parts.badge = [{ type = "rect", fill = "red" }, { type = "text", text = "[photo]", markup = true }]
front = [
  { type = "group", part = "badge", box = [5, 5, 20, 10] },
  { type = "group", part = "badge", box = [5, 5, 20, 20], for = "n in range(2)", rotate = 0 },
]
"""


def faces_of(source):
    opened = open_deck(source, report := Report())
    faces = Faces(opened, game := opened.game.printing(), Options(), report)
    pieces = [faces.piece(item) for item in (*game.items(opened), *game.extras(opened))]
    return list(dict.fromkeys(face for piece in pieces for face in (piece.front, piece.back)))


def painted(faces):
    document = Document()
    for face in faces:
        face_page(document, face, 9)
    return hashlib.sha256(document.save()).hexdigest(), [mark.origin for face in faces for mark in face.marks]


def test_every_bundled_deck_paints_the_same_bytes_in_a_spawned_process():
    block_font(deck("name\nA\n", layout=OWN_FILES) / "own.otf", "AB ")
    picture("deck/a.jpg", size=(75, 105))
    write("deck/a.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 70"><text y="20">Hi</text></svg>')
    bundled = [path.parent.name for path in ROOT.glob("card_data/*/deck.toml")]
    assert len(bundled) >= 5
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for faces in map(faces_of, [*bundled, "deck"]):
            here = painted(faces)
            assert all(here[1])
            assert pool.submit(painted, faces).result() == here


def test_a_painted_picture_is_pickled_without_its_pixels():
    picture("deck/a.jpg", size=(75, 105))
    front, _ = faces_of(deck("name\nA\n", layout='front = [{ type = "picture", src = "a.jpg" }]'))
    before = len(pickle.dumps(front))
    painted([front])
    assert len(pickle.dumps(front)) == before


def test_a_mark_knows_its_element_and_the_part_and_repeat_that_it_came_from():
    picture("deck/a.jpg", size=(9, 9))
    first, _, second = faces_of(deck("name\nA\nB\n", layout=NESTED))
    origins = [mark.origin for mark in second.marks]
    assert [each.key for each in origins] == [("parts", "badge", n) for n in (0, 1, 1)] * 3
    assert [each.parent[:5] for each in origins[1::3]] == [
        ("layout.toml", ("front", 0), (5, 5, 20, 10), "badge", None),
        ("layout.toml", ("front", 1), (5, 5, 20, 10), "badge", 0),
        ("layout.toml", ("front", 1), (5, 15, 20, 10), "badge", 1),
    ]
    assert first.marks == second.marks  # the very same objects


def test_expressions_load_no_drawing_library():
    code = """
import sys
from pipeline.expression import STANDARD
assert STANDARD.expression("card.cost + 1").evaluate({"card": {"cost": "2"}}) == 3
print({"PIL", "reportlab", "uharfbuzz", "fontTools", "lxml", "pipeline.draw"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "set()"
