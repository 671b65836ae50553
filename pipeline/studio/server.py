"""The preview's web server. It listens on loopback alone, and serves only what it has made itself."""

import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from importlib.resources import files

import uvicorn
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from pipeline.diagnostics import InputError, Report, UsageError, encodable, plural
from pipeline.jobs.open import locate
from pipeline.press.sizes import PAPERS
from pipeline.studio.guides import BLEED_MM
from pipeline.studio.live_deck import LiveDeck
from pipeline.studio.watch import follow

_USUAL_PORT = 8765
_VERSIONS_KEPT = 4
_KINDS = {"duplex": "Fronts and backs", "sheets": "Fronts only", "gutterfold": "Gutterfold", "rules": "Rulebook"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def make_app(live: LiveDeck, is_stopping: Callable[[], bool]) -> Starlette:
    folder = files("pipeline.templates") / "preview"
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["plural"] = plural
    page_template, card_template = (
        environment.from_string((folder / f"{name}.html.j2").read_text("utf-8")) for name in ("page", "card")
    )

    sent: dict[str, tuple[list[str], list[Markup]]] = {}  # by version: the cards' keys, and their HTML

    @lru_cache(maxsize=20_000)
    def card_html(**card: object) -> Markup:
        return Markup(card_template.render(card))

    def page(request: Request) -> Response:
        view = live.view
        cards = [
            card_html(
                key=each.key,
                name=each.name,
                words=each.words,
                copies=each.copies,
                notes=each.notes,
                guides=each.guides,
                component=each.component,
                front=each.front.digest,
                back=each.back.digest,
            )
            for each in view.cards
        ]
        sent[str(view.version)] = ([each.key for each in view.cards], cards)
        keys, before = sent.get(request.query_params.get("since", ""), (None, []))
        if only_changes := keys == [each.key for each in view.cards]:  # a browser is slow to parse a thousand cards
            cards = [new for new, old in zip(cards, before, strict=True) if new != old]
        for version in list(sent)[:-_VERSIONS_KEPT]:
            sent.pop(version, None)
        has_rules = bool(live.deck and live.deck.game.has_rules)
        kinds = {kind: label for kind, label in _KINDS.items() if has_rules or kind != "rules"}
        html = page_template.render(view=view, cards=cards, only_changes=only_changes, kinds=kinds, bleed=BLEED_MM)
        return Response(encodable(html), headers=_HEADERS, media_type="text/html")

    def asset(request: Request) -> Response:
        name = request.url.path.lstrip("/")
        return Response(
            (folder / name).read_bytes(),
            headers=_HEADERS,
            media_type="text/css" if name.endswith("css") else "text/javascript",
        )

    def face(request: Request) -> Response:
        data = live.image(request.path_params["digest"], 400 if "large" in request.query_params else 170)
        if data is None:
            return PlainTextResponse("There is no such face.", 404)
        return Response(data, headers=_HEADERS | {"Cache-Control": "private, max-age=86400"}, media_type="image/png")

    def wait(request: Request) -> Response:
        """Answers as soon as the page is newer than the browser's."""
        seen = request.query_params.get("version")
        with live.changed:
            for _ in range(25):
                if is_stopping() or live.changed.wait_for(lambda: str(live.view.version) != seen, 0.2):
                    break
        return PlainTextResponse(str(live.view.version), headers=_HEADERS)

    def pdf(request: Request) -> Response:
        if (kind := request.query_params.get("kind", "duplex")) not in _KINDS:
            return PlainTextResponse("There is no such PDF.", 404)
        try:
            data = live.pdf(kind, PAPERS.get(request.query_params.get("paper", "")))
        except (InputError, UsageError, FileNotFoundError) as error:
            return PlainTextResponse(
                "This deck has no rulebook." if isinstance(error, OSError) else str(error), 409, _HEADERS
            )
        return Response(
            data,
            headers=_HEADERS | {"Content-Disposition": f'attachment; filename="{kind}.pdf"'},
            media_type="application/pdf",
        )

    routes = [
        ("/", page),
        ("/preview.css", asset),
        ("/preview.js", asset),
        ("/face/{digest}.png", face),
        ("/wait", wait),
        ("/deck.pdf", pdf),
    ]
    hosts = Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"], www_redirect=False)
    return Starlette(routes=[Route(*route) for route in routes], middleware=[hosts])


def serve(
    deck: str,
    port: int | None,
    allow_outside: bool,
    report: Report,
    announce: Callable[[str], None],
    lets: dict[str, str] | None = None,
    language: str | None = None,
) -> None:
    """Serve the preview until Ctrl-C. `announce` is given its address, and `lets` are the values of --set."""
    live = LiveDeck(locate(deck, report).resolve(), allow_outside, lets, language)
    stop, ready = threading.Event(), threading.Event()
    with _listener(port) as listener:
        watcher = threading.Thread(target=follow, args=(live, stop, ready), daemon=True)
        app = make_app(live, lambda: server.should_exit)
        server: uvicorn.Server = uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="off"))
        try:
            with suppress(KeyboardInterrupt):
                watcher.start()
                while watcher.is_alive() and not ready.wait(0.1):
                    pass
                announce(f"http://127.0.0.1:{listener.getsockname()[1]}/")
                server.run([listener])
        finally:
            stop.set()
            watcher.join(5)


def _listener(port: int | None) -> socket.socket:
    for each in (_USUAL_PORT, 0) if port is None else (port,):
        listener = socket.socket(
            socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP
        )  # so that asyncio sends at once
        try:
            if sys.platform != "win32":  # there it would let two servers share a port
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind(("127.0.0.1", each))
            listener.listen()
        except OSError:
            listener.close()
        else:
            return listener
    raise UsageError(f"Port {port} is in use, or not allowed. Choose another with --port.")
