"""The looks that a deck could have, each shown on its own cards."""

from contextlib import suppress
from dataclasses import replace
from typing import TypedDict

from starlette.routing import Route

from pipeline.build.options import settle
from pipeline.build.project_faces import ProjectFaces
from pipeline.deck.model import LoadedDeck
from pipeline.deck.settings import SETTINGS
from pipeline.diagnostics import InputError, Report, UsageError, quote
from pipeline.draw.errors import DrawError
from pipeline.draw.images.data_uri import data_uri
from pipeline.draw.images.files import Pictures
from pipeline.draw.layout.load import bundled_layouts
from pipeline.games import GAMES
from pipeline.games.definition import game_of
from pipeline.press.raster import cut_out, png
from pipeline.studio.settings_file import component_table, edit_settings, read_as_far_as_possible
from pipeline.studio.state import Studio
from pipeline.studio.web import ApiCall, api

_DPI = 130
_MOST_OWN = 12


class LookJson(TypedDict):
    """`Look` in start/looks.js."""

    name: str
    isChosen: bool
    pictures: list[str]


def routes(studio: Studio) -> list[Route]:
    def chosen_part(call: ApiCall) -> LoadedDeck:
        deck, key = read_as_far_as_possible(studio.live.path), call.get("component", str, "")
        return next((part for part in deck.components if part.component == key), deck)

    def looks(call: ApiCall) -> list[LookJson]:
        """A look that cannot draw these cards is left out."""
        part, found = chosen_part(call), dict[tuple[str, ...], LookJson]()
        current = part.layout or game_of(part).printing().layout(part)
        for name in _candidates(studio, part):
            with studio.live.drawing, suppress(InputError, DrawError):
                shown = replace(part, settings=replace(part.settings, layout=name), others=())
                pictures = sample_pictures(shown, 2, studio.live.pictures)
                addresses = [data_uri(each) for each in pictures]
                key = (name,) if "." in name else tuple(addresses)  # on a token, several bundled looks are one
                if name == current or key not in found:
                    found[key] = {"name": name, "isChosen": name == current, "pictures": addresses}
        return list(found.values())

    def choose(call: ApiCall) -> None:
        part = chosen_part(call)
        if (name := call.get("name", str)) not in _candidates(studio, part):
            raise UsageError(f"There is no look {quote(name)}.")
        edit_settings(
            studio, lambda settings: component_table(settings, part).update(layout=name), must_stay_sound=True
        )

    return [api("GET", "/api/start/looks", looks), api("POST", "/api/start/look", choose)]


def _candidates(studio: Studio, part: LoadedDeck) -> list[str]:
    """The user's own, so that none is lost by trying another, and then ours. A token's follows from the card's."""
    taken = {SETTINGS, *(each.layout for each in (studio.live.deck or part).components)}
    files = [path for path in studio.files.folder.glob("*.toml") if path.name not in taken and path.is_file()]
    newest = sorted(files, key=lambda path: -path.stat().st_mtime)[:_MOST_OWN]
    own = sorted([part.layout or "", *(path.name for path in newest)])
    bundled = [name for name in bundled_layouts() if not name.endswith("-token") and _suits(name, part)]
    return list(dict.fromkeys([*(name for name in own if name and name not in bundled), *bundled]))


def _suits(name: str, part: LoadedDeck) -> bool:
    """Whether the deck has what this bundled look is for."""
    needs = {
        "emblem": part.stats,
        **{game.name: part.stats for game in GAMES.values() if game.data().needs_stats},
        "picture": part.pictures,
        "playing-cards": "suit" in part.origin.columns,
    }
    return name == part.layout or bool(needs.get(name, name not in GAMES or name == part.game.name))


def sample_pictures(deck: LoadedDeck, count: int, pictures: Pictures | None = None) -> list[bytes]:
    """The fronts of the first cards, those with a picture before the rest. Raises InputError if one is faulty."""
    report = Report()
    project = ProjectFaces(deck, game_of(deck).printing(), settle({}, deck.settings.print, report), report, pictures)
    items = sorted(project.first.game.items(deck), key=lambda item: item.card.id not in deck.pictures)[:count]
    faces = [project.front(item) for item in items]
    project.report_flaws()
    return [png(image, _DPI) for image in cut_out(faces, 0, _DPI)]
