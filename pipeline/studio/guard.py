"""Which requests the studio answers. Any site that the user visits can aim a request at a port on loopback."""

import re
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

TOKEN_HEADER = "X-Studio-Token"
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")  # any other name may have been rebound to loopback
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
        "frame-ancestors 'none'; form-action 'self'; base-uri 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class RequestGuard:
    """Middleware that refuses other sites, and wants this run's token on all but GET and HEAD.

    So a route that changes anything must not be a GET. Every answer gains the security headers that it lacks.
    """

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope.get("method", ""), Headers(scope=scope))
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, method: str, headers: Headers) -> PlainTextResponse | None:
        if not _OWN_HOST.fullmatch(host := headers.get("host", "")):
            return PlainTextResponse("The studio answers only at 127.0.0.1 and localhost.", 400)
        is_embedded = (
            headers.get("sec-fetch-site", "").endswith("-site") and headers.get("sec-fetch-dest") != "document"
        )
        if is_embedded or headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("The studio does not answer other sites.", 403)
        given = headers.get(TOKEN_HEADER, "").encode()
        if method not in ("GET", "HEAD") and not secrets.compare_digest(given, self._token.encode()):
            return PlainTextResponse("This page is from an earlier run of the studio. Reload it.", 403)
        return None
