"""One build, from a deck to the files in its output folder."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pipeline.build import selection
from pipeline.build.check import check_files, check_names, check_output, worth_trying
from pipeline.build.drawing import drawn_pieces
from pipeline.build.faces import BOX_FRONT, Faces
from pipeline.build.game import Extra, GamePrinting, Item
from pipeline.build.inputs import DeckInputs
from pipeline.build.kinds import IMAGE_KINDS, OutputMaker
from pipeline.build.options import Options
from pipeline.build.output import Output
from pipeline.build.project_faces import ProjectFaces
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import InputError, Place, Progress, Report, and_list, no_progress, plural
from pipeline.diagnostics.report import ReportJson
from pipeline.draw.errors import DrawError
from pipeline.languages import NamedLanguage
from pipeline.press.piece import Piece
from pipeline.read import limits
from pipeline.write import Batch, Guard

# The warnings that show a mistake in the files. Those of how a card looks are left to the build.
_MISTAKES = ("bad-markup", "unknown-column", "unknown-face", "bad-picture", "missing-picture", "bad-fit")


class BuildJson(ReportJson):
    files: list[str]
    cards: int
    sheets: dict[str, int]


@dataclass
class BuildResult:
    folder: Path
    files: list[Path] = field(default_factory=list)
    cards: int = 0
    sheets: dict[str, int] = field(default_factory=dict)  # by kind

    def to_json(self, report: Report) -> BuildJson:
        files = [str(path) for path in self.files]
        return {**report.to_json(), "files": files, "cards": self.cards, "sheets": self.sheets}


def build_deck(
    deck: LoadedDeck,
    game: GamePrinting,
    options: Options,
    out: Path | None,
    report: Report,
    progress: Progress = no_progress,
) -> BuildResult:
    """Draw the cards, and write each kind of file. After an InputError, nothing in the folder has changed."""
    given = [options.icc] if isinstance(options.icc, Path) else []
    guard = Guard(report, options.overwrite, DeckInputs(deck, lambda: game, *given))
    output = Output(deck, out, options.is_partial, guard)
    folder = output.folder
    faces = ProjectFaces(deck, game, options, report)
    pieces = _pieces(faces, options, report, progress)
    if not pieces:
        report.note("nothing-to-print", "No card is new or changed, so nothing was written.", None)
        return BuildResult(folder)
    kinds = options.kinds or ("sheets", "duplex", "rules")[: 2 if options.is_partial else 3]
    maker = OutputMaker(faces, pieces, options, folder, report)
    count = sum(piece.copies for piece in pieces)
    with Batch(folder, guard) as batch:
        try:
            for kind in kinds:
                with progress(kind, len(pieces) if kind in (*IMAGE_KINDS, "tts", "pcio") else count) as maker.advance:
                    for name, data in maker.files(kind):
                        output.add(batch, name, data)
            if any(kind in options.kinds and f"{kind}.pdf" not in output.written for kind in ("rules", "leaflet")):
                report.note(
                    "no-rulebook",
                    "This deck has no rulebook.",
                    'write one, and put rulebook = "RULES.md" atop deck.toml',
                )
            _warn_of_english(options, report)
            faces.report_flaws(())  # of the rulebook and the box: the cards have had theirs
            _stop_if_strict(options, report)
        except DrawError as error:  # a picture is decoded only when it is painted
            check_files(faces, pieces, report)
            if not any(each.place.file == error.file and each.severity == "error" for each in report):
                error.add_to(report)
            raise InputError(report) from None
        cards = {piece.key: selection.entry(piece) for piece in pieces}
        pieces.clear()  # to make room for the manifests, old and new
        files = output.commit(batch, kinds, cards)
    return BuildResult(folder, files, count, maker.sheet_counts)


def try_build(deck: LoadedDeck, game: GamePrinting, options: Options, report: Report) -> None:
    """Report all that `build_deck` would refuse, and raise InputError if there is any.

    Text is set only if the deck is `strict`: that is the slow part, and it gives nothing but warnings.
    """
    faces = ProjectFaces(deck, game, options, report, is_dry_run=not options.strict)
    for each in faces:
        each.findings.warned_of = None if options.strict else _MISTAKES
    faces.first.cover()
    if BOX_FRONT in faces.first.layout.faces:
        faces.first.of_deck(BOX_FRONT)
    pieces = _pieces(faces, replace(options, extras=True), report, no_progress, is_trial=True)
    check_output(faces, pieces, options, report)
    if options.strict:
        _warn_of_english(options, report)
    _stop_if_strict(options, report)


def _pieces(
    faces: ProjectFaces, options: Options, report: Report, progress: Progress, is_trial: bool = False
) -> list[Piece]:
    """Draw what is to be printed. If that finds an error, the faults that painting would find are reported too."""
    cards, extras = faces.items(), faces.extras() if options.extras or faces.deck.layout else []
    check_names(faces, [*cards, *extras], options, report)
    items: Sequence[Item | Extra] = [*cards, *(extras if options.extras else ())]
    if options.only:
        items = selection.named(items, options.only, report)
    if options.component or options.where:
        items = selection.narrowed_items(items, faces.deck, options, report)
    if sum(item.copies for item in items) > limits.COPIES:
        raise limits.too_large(report, Place(faces.deck.origin.file), "The print run", limits.COPIES, "copies")
    if options.blanks:
        return _blanks(faces, items, options, report)
    chosen = worth_trying if is_trial and not options.strict else Faces.by_copy
    items = [item for each, some in faces.by_component(items) for item in chosen(each, some)]
    pieces = []
    try:
        with progress("drawing", len(items)) as advance:
            for piece in drawn_pieces(faces, items, options.language):
                pieces.append(piece)
                advance(1)
        if options.since and report.ok and not any(each.findings.has_errors for each in faces):
            pieces = selection.changed_since(pieces, options.since, report, not options.is_narrowed)
        printed = {piece.key for piece in pieces}
        faces.report_findings(item.card.id for item in items if isinstance(item, Item) and item.key in printed)
        _stop_if_strict(options, report)
    except InputError:
        faces.report_findings()  # of the cards before one that is past a limit
        check_output(faces, pieces, options, report)
        raise
    return pieces


def _blanks(faces: ProjectFaces, items: Sequence[Item | Extra], options: Options, report: Report) -> list[Piece]:
    from pipeline.build.blanks import blank_pieces

    pieces: list[Piece] = []
    for each, some in faces.by_component(items):
        cards = [item for item in some if isinstance(item, Item)]
        if any(each.face_name(card) not in each.layout.faces for card in cards):
            pieces += map(each.piece, cards)  # which finds the fault
        else:
            pieces += [
                *blank_pieces(each, cards, options.blanks),
                *(each.piece(x) for x in some if isinstance(x, Extra)),
            ]
    faces.report_findings(())
    _stop_if_strict(options, report)
    return pieces


def _warn_of_english(options: Options, report: Report) -> None:
    """One warning for all that the build's language had no words for."""
    if not isinstance(language := options.language, NamedLanguage) or not language.in_english:
        return
    things = [what for what in language.in_english if " " in what]
    keys = sorted(what for what in language.in_english if " " not in what)  # forks meet them in any order
    hint = None
    if keys:
        things.append(f"{plural(len(keys), 'phrase')} of ours ({and_list(keys, 4)})")
        hint = (
            f"fill the phrases in, in languages/{language.code}.toml, "
            f"which `deckwright language DECK {language.code}` writes"
        )
    report.warning("stays-english", f"Printed in English, and not in {language.name}: {and_list(things, 10)}.", hint)


def _stop_if_strict(options: Options, report: Report) -> None:
    if options.strict:
        report.make_warnings_errors()
    report.stop_on_errors()
