"""A card's picture and its crop. They go under `[pictures]` in deck.toml, so that the table is never written."""

from itertools import count
from os.path import splitext
from typing import TypedDict

import tomlkit
from starlette.responses import Response
from starlette.routing import Route

from pipeline.deck.model import DeckCard
from pipeline.deck.pictures import ART, PICTURE_SUFFIXES
from pipeline.diagnostics import Report, UsageError
from pipeline.draw.errors import DrawError
from pipeline.draw.images.choice import PictureChoice
from pipeline.draw.images.files import Pictures
from pipeline.draw.images.picture import FITS, PictureMark, place_picture
from pipeline.draw.marks import Face
from pipeline.draw.pen import UPRIGHT, Pen
from pipeline.pdf import MM, Rect
from pipeline.press.raster import png, rasterise
from pipeline.read import limits
from pipeline.read.files import DeckFolder, split_layer
from pipeline.read.table_file import TABLE_SUFFIXES
from pipeline.studio.files import NEW_FILE, FileVersion
from pipeline.studio.live_deck import ShownCard
from pipeline.studio.settings_file import edit_settings, table_at
from pipeline.studio.state import Studio
from pipeline.studio.uploads import upload_name
from pipeline.studio.web import ApiCall, api
from pipeline.write import Guard, scratch_folder, write_file

_WHOLE_MM, _WHOLE_DPI = 100, 220  # the longer side of the picture that is dragged


class PictureJson(TypedDict):
    """`Picture` in cards/crop.js."""

    file: str | None
    isGiven: bool
    fit: str | None
    crop: dict[str, list[float]] | None
    canMove: bool
    digest: str | None


def routes(studio: Studio) -> list[Route]:
    return [
        api("GET", "/api/cards/picture", lambda call: _describe(studio, *_card(studio, call))),
        api("GET", "/api/cards/picture.png", lambda call: _whole_picture(studio, *_card(studio, call))),
        api("POST", "/api/cards/picture", lambda call: _upload(studio, call), limits.FILE_BYTES),
        api("POST", "/api/cards/crop", lambda call: _crop(studio, call)),
        api("POST", "/api/cards/forget", lambda call: _forget(studio, _card(studio, call)[1])),
    ]


def _card(studio: Studio, call: ApiCall) -> tuple[ShownCard, DeckCard]:
    shown = next((each for each in studio.live.view.cards if each.key == call.get("key", str)), None)
    if shown is None or shown.item is None:
        raise UsageError("Only a card of the table can have a picture.")
    return shown, shown.item.card


def _mark(studio: Studio, shown: ShownCard, card: DeckCard) -> PictureMark | None:
    """Where the card's own picture is drawn largest."""
    path = studio.deck.component_of(card).pictures.get(card.id)
    marks = (mark for mark in shown.front.marks if isinstance(mark, PictureMark) and mark.source.path == path)
    return max(marks, key=lambda mark: mark.bounds[2] - mark.bounds[0], default=None)


def _describe(studio: Studio, shown: ShownCard, card: DeckCard) -> PictureJson:
    part, given = studio.deck.component_of(card), studio.deck.settings.pictures.get(card.id, {})
    path, mark = part.pictures.get(card.id), _mark(studio, shown, card)
    elements = (element for layout in studio.live.layouts.values() for element in layout.elements())
    origin = mark and mark.origin and (mark.origin.file, mark.origin.key)
    read = {name for each in elements if (each.toml.file, each.key) == origin for name in each.paths}
    read -= {("card", column.key) for column in part.columns}  # a game's own column called Focus

    def millimetres(rect: Rect) -> list[float]:
        return [each / MM for each in (rect[0], shown.front.height - rect[3], rect[2] - rect[0], rect[3] - rect[1])]

    is_upright = mark and all(abs(a - b) < 0.01 for a, b in zip(mark.bounds, mark.visible, strict=True))
    fit = given.get("fit") or card.fields.get("fit") or part.settings.fit
    return {
        "file": None if not path else path.name if path.is_relative_to(part.folder) else "In the workbook",
        "isGiven": bool(given),
        "fit": FITS.get(fit.strip().lower(), "") if mark and ("card", "fit") in read else None,
        "crop": {"box": millimetres(mark.visible), "whole": millimetres(mark.shown)} if mark else None,
        "canMove": bool(is_upright and ("card", "focus") in read),
        "digest": mark.source.digest if mark else None,
    }


def _whole_picture(studio: Studio, shown: ShownCard, card: DeckCard) -> Response:
    if (mark := _mark(studio, shown, card)) is None:
        raise UsageError("This card shows no picture.")
    layer = split_layer(studio.deck.settings.pictures.get(card.id, {}).get("image", card.image))[1]
    with studio.live.drawing:
        data = _drawn_whole(studio.live.pictures, PictureChoice(mark.source.path, layer), _WHOLE_DPI)
    return Response(data, headers={"Cache-Control": "private, max-age=86400"}, media_type="image/png")


def _drawn_whole(pictures: Pictures, choice: PictureChoice, dpi: int) -> bytes:
    """By our own renderer, since a browser cannot show HEIC, and a stranger's SVG must not be served."""
    try:
        source = pictures.open(choice)
        scale = _WHOLE_MM * MM / max(source.width, source.height)
        pen = Pen(max(MM, scale * source.width), max(MM, scale * source.height))
        mark = place_picture(pictures, choice, (0, 0, pen.width, pen.height), pen, UPRIGHT, "contain")
        return png(next(rasterise([Face(pen.width, pen.height, (mark,))], 0, dpi)), dpi)
    except DrawError as error:
        raise error.add_to(Report()) from None


def uploaded_picture(studio: Studio, call: ApiCall) -> tuple[str, FileVersion]:
    """The name under art/ and the file to write, once it is known to be a picture. It replaces none unasked.

    If the name is taken, the call may say `replace`, or `beside` for the same name with a number.
    """
    name = upload_name(call.get("name", str), PICTURE_SUFFIXES)
    with scratch_folder() as scratch, studio.live.drawing:
        write_file(trial := scratch / name, call.body, Guard(Report()))
        _drawn_whole(Pictures(DeckFolder(scratch)), PictureChoice(trial), 30)
    art = DeckFolder(studio.files.folder).listing(studio.files.folder).get(ART, ART)
    old = studio.files.read(name := f"{art}/{name}")
    stem, ending, numbers = *splitext(name), count(2)
    while "beside" in call.values and old.stamp != NEW_FILE and old.data != call.body:
        old = studio.files.read(name := f"{stem}-{next(numbers)}{ending}")
    may_replace = old.data == call.body or "replace" in call.values
    return name, FileVersion(call.body, old.stamp if may_replace else NEW_FILE)


def _upload(studio: Studio, call: ApiCall) -> None:
    card = _card(studio, call)[1]
    if not any(path.suffix.lower() in TABLE_SUFFIXES for path in studio.deck.sources):
        raise UsageError("Each card of this deck is a picture in its folder. To change one, replace that file.")
    name, file = uploaded_picture(studio, call)

    def give_picture(settings: tomlkit.TOMLDocument) -> None:
        given = table_at(settings, "pictures", card.id)
        given["image"] = name
        given.pop("focus", None)  # it was a point of the old picture

    edit_settings(studio, give_picture, {name: file})


def _crop(studio: Studio, call: ApiCall) -> None:
    card = _card(studio, call)[1]
    if "fit" not in call.values:
        x, y = (round(100 * min(1, max(0, call.get(axis, float))), 1) for axis in "xy")
        change = {"focus": f"{x:g}% {y:g}%"}
    elif (fit := call.get("fit", str)) in FITS.values():
        change = {"fit": fit}
    else:
        raise UsageError("A picture's fit is cover, contain or extend.")
    edit_settings(studio, lambda settings: table_at(settings, "pictures", card.id).update(change))


def _forget(studio: Studio, card: DeckCard) -> None:
    """The picture's file stays."""

    def remove(settings: tomlkit.TOMLDocument) -> None:
        table_at(settings, "pictures").pop(card.id, None)
        if not settings["pictures"]:
            del settings["pictures"]

    edit_settings(studio, remove)
