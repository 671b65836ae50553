"""The Royal Rumble's tracker: blank in the rulebook, and filled in by `entry`."""

from dataclasses import dataclass
from pathlib import Path

from pipeline.build.kinds import pages_pdf
from pipeline.draw.layout.model import Layout
from pipeline.draw.marks import Face
from pipeline.draw.sketch import Sketch
from pipeline.games.rumble.entry import TRACKER, EntryOrder
from pipeline.pdf import Document
from pipeline.pdf.document import pdf_text
from pipeline.press.sizes import Size
from pipeline.rulebook.flow import Flow
from pipeline.rulebook.pages import PageStyle
from pipeline.rulebook.template import bundled_template, write_template
from pipeline.write import Guard, write_file
from rules_engine.core import Language, Rng
from rules_engine.core.messages import ENGLISH
from rules_engine.rumble.entry import INTERVAL, MOST_ENTRANTS, draw_entries

TITLE = TRACKER.templates["title"]
_SHARES = (10, 39, *[12] * INTERVAL, 43, 8, 20)
_WIDTH = 220  # mm before scaling: thirty rows then fit on a page of Letter
_BOX = "☐"


@dataclass(frozen=True)
class Tracker:
    """The tracker's page, for a template."""

    title: str
    about: str
    rows: list[tuple[str, ...]]  # the header first
    notes: list[str]
    shares = _SHARES


def tracker(order: EntryOrder | None = None, language: Language = ENGLISH) -> Tracker:
    """With no order it is blank, with a row for each entrant that there can be."""

    def say(key: str) -> str:
        return language.say(TRACKER(key))

    shown = order or EntryOrder(("",) * MOST_ENTRANTS, None, 0, tuple(draw_entries(MOST_ENTRANTS, None, Rng(0))))
    rows = [("#", say("entrant"), *[""] * INTERVAL, say("enters"), say("is_in"), say("put_out_by"))]
    for entry in shown.entries:
        counts = shown.how(entry) in ("on_time", "if_room")
        turns = range(entry.due_after - INTERVAL + 1, entry.due_after + 1)
        boxes = [f"{_BOX} {turn}" if counts else "" for turn in turns]
        rows.append((str(entry.number), shown.names[entry.entrant], *boxes, shown.when(entry, language), _BOX, ""))
    if order:
        about, notes = f"{order.heading()}.", order.notes()
    else:
        about, notes = say("about"), [say("waiting"), *shown.notes(language)]
    if any(row[2] for row in rows[1:]):
        about += " " + say("tick")
        notes.append(say("fresh_row"))
    return Tracker(say("title"), about, rows, notes)


def write_tracker(order: EntryOrder, folder: Path, paper: Size, guard: Guard) -> Path:
    """Raises InputError if the file cannot be written."""
    width, height = sorted(paper)
    flow = Flow(PageStyle((_WIDTH, _WIDTH * height / width)), Layout(TITLE), TITLE)
    write_template(bundled_template("rumble-entry"), {"tracker": tracker(order)}, flow)
    pages = flow.pages()
    for flaw in dict.fromkeys(flaw for page in pages for flaw in page.flaws):
        guard.report.warning(flaw.code, flaw.message, "install a font that has it, or spell the name another way")
    sheets = [_scaled(page, (width, height)) for page in pages]
    write_file(path := folder / "entry.pdf", pages_pdf(sheets, Document(TITLE, "", 300)), guard, _is_tracker)
    return path


def _is_tracker(pdf: bytes) -> bool:
    """As we wrote it: a viewer that saves somebody's notes in a PDF adds a second end to it, or writes it anew."""
    return b"(Deckwright)" in pdf and pdf_text(TITLE).encode() in pdf and pdf.count(b"%%EOF") == 1


def _scaled(page: Face, paper: Size) -> Face:
    """The tracker fills any paper, so that A3 makes a poster and A5 keeps its columns."""
    sheet = Sketch(paper)
    sheet.inset(page, 0, 0, paper[0])
    return sheet.face()
