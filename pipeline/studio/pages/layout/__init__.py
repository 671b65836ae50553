"""The Layout page: editing a layout on the real card."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import TypedDict

from starlette.routing import Route

from pipeline.deck.pictures import PICTURE_SUFFIXES
from pipeline.diagnostics import UsageError, encodable
from pipeline.draw.text.installed import installed_families
from pipeline.read import limits
from pipeline.studio.pages.card_picture import uploaded_picture
from pipeline.studio.pages.layout.editor import LayoutEditor
from pipeline.studio.pages.layout.edits import FONT_SUFFIXES
from pipeline.studio.pages.layout.fit import worst_fit
from pipeline.studio.pages.layout.scene import picture_of, route_id, scene_of
from pipeline.studio.pages.layout.side import CardSide
from pipeline.studio.state import Studio
from pipeline.studio.web import ApiCall, api, page

_MOST_FILES = 2000  # of each kind, that are offered
_Shown = tuple[CardSide, dict[str, str]]  # with what the page is to `select`, and any `news`


class ChoicesJson(TypedDict):
    """`Choices` in layout/scene.js."""

    cards: list[dict[str, str]]
    pictures: list[str]
    fontFiles: list[str]
    installedFonts: Sequence[str]


def routes(studio: Studio) -> list[Route]:
    editor = LayoutEditor(studio)

    def scene_route(method: str, name: str, draw: Callable[[ApiCall], _Shown]) -> Route:
        def answer(call: ApiCall) -> Mapping[str, object]:
            with editor.turn():
                side, more = draw(call)
                picture = {"picture": picture_of(side, call.get("pixels", int, 900))}
                if call.get("isTrial", bool, False):
                    return picture
                return scene_of(side) | picture | more | {"canUndo": bool(editor.done), "canRedo": bool(editor.undone)}

        return api(method, f"/api/layout/{name}", answer)

    def show(call: ApiCall) -> _Shown:
        return CardSide(studio, call.get("card", str, ""), call.get("side", str, "front")), {}

    def edit(call: ApiCall) -> _Shown:
        side, selected = editor.edit(call)
        return side, {"select": route_id(selected)}

    def retrace(call: ApiCall) -> _Shown:
        step = editor.retrace(call.get("isUndo", bool))
        return CardSide(studio, step.card, step.side), {"select": route_id(step.selected[1])}

    def worst(call: ApiCall) -> _Shown:
        """Among the cards of the shown card's component."""
        editor.catch_up(may_give_way=False)
        now = show(call)[0]
        group = (now.shown.component, now.shown.is_extra)
        cards = [each for each in studio.live.view.cards if (each.component, each.is_extra) == group]
        found = worst_fit((each.front if now.side == "front" else each.back for each in cards), now.scale)
        side = CardSide(studio, cards[found[1]].key, now.side) if found else now
        if not (found := worst_fit([side.face], side.scale)):
            raise UsageError(f"These cards have no text on their {now.side}s.")
        fit, _, mark = found
        return side, {"select": route_id(side.drawings[id(mark.origin)].route), "news": fit.in_words(mark)}

    def upload(call: ApiCall) -> str:
        name, file = uploaded_picture(studio, call)
        studio.files.write({name: file})
        return name

    return [
        page(studio, "/layout", "layout"),
        api("GET", "/api/layout/choices", lambda _: _choices(studio)),
        scene_route("POST", "show", show),
        scene_route("POST", "edit", edit),
        scene_route("POST", "retrace", retrace),
        scene_route("POST", "worst", worst),
        api("POST", "/api/layout/picture", upload, limits.FILE_BYTES),
    ]


def _choices(studio: Studio) -> ChoicesJson:
    folder = studio.files.folder
    inside = (path.relative_to(folder) for pattern in ("*", "*/*", "art/*/*") for path in folder.glob(pattern))
    names = [encodable(path.as_posix()) for path in inside if path.parts[0] != "output"]

    def files(suffixes: Sequence[str]) -> list[str]:
        found = (name for name in names if name.lower().endswith(tuple(suffixes)) and not name.startswith("."))
        return sorted(islice(found, _MOST_FILES))

    return {
        "cards": [
            {"key": each.key, "name": each.name, "group": "Reference" if each.is_extra else each.component}
            for each in studio.live.view.cards
        ],
        "pictures": files(PICTURE_SUFFIXES),
        "fontFiles": files(FONT_SUFFIXES),
        "installedFonts": installed_families(),
    }
