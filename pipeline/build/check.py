"""Finding all that a build would refuse, in one run and without writing a file."""

import os
import re
import string
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pipeline.build.context import LayoutNames
from pipeline.build.faces import NUMBERS, Faces
from pipeline.build.game import Extra, Item
from pipeline.build.kinds import OutputMaker
from pipeline.build.options import Options
from pipeline.build.project_faces import ProjectFaces
from pipeline.build.variants import check_set_names
from pipeline.deck.model import DeckCard, LoadedDeck
from pipeline.diagnostics import InputError, Place, Report, UsageError, nearest, quote
from pipeline.draw.errors import DrawError, Flaw
from pipeline.draw.images.picture import PictureMark
from pipeline.draw.layout.model import Layout
from pipeline.draw.marks import Face
from pipeline.draw.text.embed import use_font
from pipeline.draw.text.font import Font
from pipeline.expression import LENGTH, TRUTH
from pipeline.pdf import MM, Content, Document
from pipeline.press.piece import Piece

_TRIAL_DPI = 10  # enough to make a picture decode
_ALWAYS_TRIED = 100  # items
_MOST_UNKNOWN = 100  # names of one layout: the search for a near one is slow


def unknown_names(layout: Layout, deck: LoadedDeck, items: Sequence[Item | Extra] | None = None) -> Iterator[Flaw]:
    """Each name that the user's layout reads and nothing gives, even where `default` or a condition hides that.

    Without the deck's `items`, only the names after `card.` and `deck.` are checked.
    """
    elements = [each for each in layout.elements() if not each.is_bundled]
    if not elements or not deck.cards:
        return
    names = LayoutNames(deck)
    given = names.of_deck() | names.of_card(deck.cards[0])
    tables = {name: [*given[name]] for name in ("card", "deck") if name not in {*layout.lets, *layout.local_names}}
    tables.get("card", []).extend([*deck.origin.columns, *NUMBERS])
    known = {*given, *layout.lets, *layout.local_names, "w", "h", "W", "H", "SAFE", "ink_saver"}
    known.update(name for item in items or () for name in item.values)
    found: dict[tuple[Place, str, str], str] = {}
    for element in elements:
        for key, value in (*element.values.items(), *(("let", each) for each in element.lets.values())):
            # What goes with a name that is expected to be absent, as another game's is, may be absent too.
            is_idle = any(
                name not in known and f"{name} is defined and " in element.toml.text for name, *_ in value.paths
            )
            for name, column, *_ in sorted((*path, TRUTH) for path in value.paths):
                if name in tables and column not in (*tables[name], TRUTH, LENGTH):
                    found[element.place(key), name, column] = element.toml.text
                elif items is not None and name not in known and name.isidentifier() and not is_idle:
                    found[element.place(key), "", name] = element.toml.text
    for (at, table, name), source in list(found.items())[:_MOST_UNKNOWN]:
        choices = tables[table] if table else [*known]
        if not table and name in tables.get("card", ()):
            hint = f'did you mean "card.{name}"?'
        elif joined := [
            key for key in tables.get("card", ()) if name in key.split("_") and key.replace("_", "-") in source
        ]:
            hint = f"write card.{joined[0]}, since a - subtracts"
        elif near := nearest(name, sorted(choices), 0.7):
            hint = f'did you mean "{near}"?'
        elif re.search(rf"\b{re.escape(name)}\W* (is (not )?(un)?defined|in {table}\b)", source):
            continue  # the layout expects that it may be absent
        else:
            hint = (
                "add that column to the table, or take it out"
                if table == "card"
                else f"set it under [let], or write '{name}' in quotes if it is text"
            )
            hint = f"use one of {', '.join(choices)}" if table == "deck" else hint
        message = f"No table has a column {quote(name)}." if table == "card" else f"There is no {quote(name)} here."
        yield Flaw("unknown-column", message, hint, None, name, at)


def check_names(faces: ProjectFaces, items: Sequence[Item | Extra], options: Options, report: Report) -> None:
    """Of each layout once, however many components have it, and of `--set`."""
    for each in {part.layout.name: part for part in faces}.values():
        each.findings.add(unknown_names(each.layout, each.deck, items))
    check_set_names([each.layout for each in faces], options.set, report)
    check_set_names([each.layout for each in faces], faces.deck.settings.let, report, "A language's let in deck.toml")


def worth_trying(faces: Faces, items: Sequence[Item | Extra]) -> list[Item | Extra]:
    """The items that a dry run must draw. A bundled layout can fail only on a picture, on markup or on a vast cell."""
    has_typed_pictures = any(icon.picture and icon.replaces for icon in faces.layout.icons.values())
    if has_typed_pictures or not all(each.is_bundled for each in faces.layout.elements()):
        return faces.by_copy(items)
    deck = faces.deck

    def may_fail(card: DeckCard) -> bool:
        cells = "".join([card.name, card.subtitle, card.text, *card.fields.values()])
        if deck.set_marks and card.cell(deck.imprint["set"]) in deck.set_marks:
            return True
        return card.id in deck.pictures or card.id in deck.backs or "[" in cells or "*" in cells or len(cells) > 2000

    return [
        *items[:_ALWAYS_TRIED],
        *(each for each in items[_ALWAYS_TRIED:] if isinstance(each, Extra) or may_fail(each.card)),
    ]


def check_output(faces: ProjectFaces, pieces: Sequence[Piece], options: Options, report: Report) -> None:
    """Report what only painting would find: damage within pictures and fonts, and settings that cannot be met."""
    check_files(faces, pieces, report)
    maker = OutputMaker(faces, pieces, options, faces.deck.folder, report)
    refusals = set()
    for kind in dict.fromkeys([*(options.kinds or ["sheets"]), *["drivethru"] * bool(options.icc)]):
        try:
            maker.check(kind)
        except UsageError as error:
            refusals.add(str(error))
        except InputError:
            continue
    for message in sorted(refusals):
        larger = f'under [print], set a larger paper, such as "{_paper_for(pieces, options)}"'
        hint = "under [print], lower dpi" if "dpi" in message else larger
        report.error("bad-setting", message, hint, Place("deck.toml", column="print"))


def _paper_for(pieces: Sequence[Piece], options: Options) -> str:
    """A paper with room for the largest piece and its back, side by side."""
    edge = 2 * (options.margin + 10)  # with any bleed, and the fold between them
    sides = [sorted((piece.front.width / MM, piece.front.height / MM)) for piece in pieces]
    short, long = sorted((2 * max(each[0] for each in sides) + edge + 20, max(each[1] for each in sides) + edge))
    return "a3" if short <= 297 and long <= 420 else f"{short:.0f}x{long:.0f}"


def check_files(faces: ProjectFaces, pieces: Sequence[Piece], report: Report) -> None:
    """Decode each picture that the pieces show, and embed each of the layout's fonts. Report the damaged ones."""
    from concurrent.futures import ThreadPoolExecutor

    sides = dict.fromkeys(face for piece in pieces for face in (piece.front, piece.back) if isinstance(face, Face))
    marks = {mark.source.digest: mark for face in sides for mark in face.marks if isinstance(mark, PictureMark)}
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:  # what succeeds here is kept for the painting below
        list(pool.map(_failure, (job for mark in marks.values() for job in mark.prepare(0, _TRIAL_DPI))))
    trials: list[Callable[[], object]] = [partial(_paint, mark) for mark in marks.values()]
    if fonts := dict.fromkeys(font for each in faces for font in each.layout.fonts.own):
        cells = (cell for card in faces.deck.all_cards for cell in (card.name, card.text, *card.fields.values()))
        characters = set(string.printable).union(*cells)
        trials += [partial(_embed, font, characters) for font in fonts]
    for error in filter(None, map(_failure, trials)):
        error.add_to(report)


def _failure(trial: Callable[[], object]) -> DrawError | None:
    try:
        trial()
    except DrawError as error:
        return error
    return None


def _paint(mark: PictureMark) -> None:
    mark.paint(Content(Document(dpi=_TRIAL_DPI)), 0)


def _embed(font: Font, characters: set[str]) -> None:
    use_font(content := Content(document := Document()), font).characters.update(characters)
    document.add_page(1, 1, content)
    document.save()
