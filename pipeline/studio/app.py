"""The studio as a web application: its pages, and the routes that they all use."""

from collections.abc import Callable
from functools import cache

import font_source_sans_pro
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route

from pipeline.games import game_pages
from pipeline.studio.game_pages import ROUTES
from pipeline.studio.guard import RequestGuard
from pipeline.studio.pages import cards, check, layout, play, printing, start
from pipeline.studio.state import Studio
from pipeline.studio.web import ASSETS, ApiCall, api

# In the order of their tabs: each page's address, its title, and its routes.
PAGES: list[tuple[str, str, Callable[[Studio], list[Route]]]] = [
    ("/start", "Start", start.routes),
    ("/", "Cards", cards.routes),
    ("/layout", "Layout", layout.routes),
    ("/play", "Play", play.routes),
    ("/check", "Check", check.routes),
    ("/print", "Print", printing.routes),
    *((page.address, page.title, ROUTES[page.address]) for page in game_pages()),
]
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FONTS = {"regular": "SourceSansPro", "semibold": "SourceSansProSemibold", "black": "SourceSansProBlack"}
_KEPT = {"Cache-Control": "private, max-age=86400"}


def make_app(studio: Studio) -> Starlette:
    pages = [each for each in PAGES if each[0] == "/" or not studio.is_preview]
    studio.tabs = {path: title for path, title, _ in pages}
    routes = [*_shared_routes(studio), *(route for *_, routes_of in pages for route in routes_of(studio))]
    return Starlette(routes=routes, middleware=[Middleware(RequestGuard, studio.token)])


def _shared_routes(studio: Studio) -> list[Route]:
    live = studio.live

    def face(call: ApiCall) -> Response:
        data = live.image(call.get("digest", str), 400 if "large" in call.values else 170)
        if data is None:
            return PlainTextResponse("There is no such face.", 404)
        return Response(data, headers=_KEPT, media_type="image/png")

    def wait(call: ApiCall) -> Response:
        """Answers as soon as the deck is newer than the browser's, or after five seconds."""
        seen = call.get("version", str, "")
        with live.changed:
            for _ in range(25):
                if studio.is_stopping() or live.changed.wait_for(lambda: str(live.view.version) != seen, 0.2):
                    break
        return PlainTextResponse(str(live.view.version))

    return [
        api("GET", "/static/{name:path}", _asset),
        api("GET", "/face/{digest}.png", face),
        api("GET", "/wait", wait),
        api("GET", "/api/status", lambda _: studio.status()),
    ]


def _asset(call: ApiCall) -> Response:
    if (name := call.get("name", str)) not in _assets():
        return PlainTextResponse("There is no such file.", 404)
    path, media_type = _assets()[name]
    return FileResponse(path, media_type=media_type, headers=_KEPT if media_type == "font/ttf" else None)


@cache
def _assets() -> dict[str, tuple[str, str]]:
    """Each file that may be served, by name, with its media type. Windows' own table calls a script plain text."""
    found = {
        path.relative_to(ASSETS).as_posix(): (str(path), _MEDIA_TYPES[path.suffix])
        for path in ASSETS.rglob("*")
        if path.suffix in _MEDIA_TYPES
    }
    files = font_source_sans_pro.font_files_ttf
    return found | {f"fonts/{weight}.ttf": (files[name], "font/ttf") for weight, name in _FONTS.items()}
