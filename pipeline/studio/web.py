"""What a page's routes are made with: `page` for its HTML, and `api` for the calls of its scripts."""

import json
import os
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import TypeVar
from urllib.parse import quote as percent_encoded

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from pipeline.bundled import TEMPLATES
from pipeline.diagnostics import InputError, Place, Report, UsageError, encodable, plural
from pipeline.diagnostics.unforeseen import DEBUG, errors_of
from pipeline.read import limits
from pipeline.studio.diagnostics_json import diagnostic_json
from pipeline.studio.state import Studio
from rules_engine import OpenDict, OpenMapping

ASSETS = TEMPLATES / "studio"
T = TypeVar("T")


@dataclass(frozen=True)
class ApiCall:
    """One request. `values` joins its query, its JSON object and the parameters of its path."""

    values: OpenMapping
    body: bytes = b""  # of an upload

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        """A value of this type, or raise UsageError. One with no default is required. A query's are all `str`."""
        value = default if self.values.get(name) is None else self.values[name]
        value = float(value) if kind is float and type(value) is int else value
        if type(value) is not kind:
            raise UsageError(f"The request needs {name}, of type {kind.__name__}.")
        return value


def api(method: str, path: str, handler: Callable[[ApiCall], object], upload_bytes: int = 0) -> Route:
    """A route whose handler runs in a thread, and returns a Response or else what is to be sent as JSON.

    An InputError or a UsageError reaches the page as diagnostics. The body is a JSON object of at most 1 MiB; or with
    `upload_bytes`, a file of at most that size.
    """

    async def endpoint(request: Request) -> Response:
        try:
            body = await _read_body(request, upload_bytes or limits.SETTINGS_BYTES)
            sent = _json_object(body) if body and not upload_bytes else {}
            call = ApiCall({**request.query_params, **sent, **request.path_params}, body)
            result = await run_in_threadpool(handler, call)
            return result if isinstance(result, Response) else _json_response(result)
        except ClientDisconnect:
            return Response(status_code=400)
        except Exception as error:
            status = 400 if isinstance(error, UsageError) else 409 if isinstance(error, InputError) else 500
            if status == 500 and os.environ.get(DEBUG):
                traceback.print_exc()
            return _json_response({"diagnostics": [diagnostic_json(each) for each in errors_of(error)]}, status)

    return Route(path, endpoint, methods=[method])


def page(
    studio: Studio,
    path: str,
    name: str,
    names: Callable[[ApiCall], Mapping[str, object]] = lambda _: {},
    needs_deck: bool = True,
) -> Route:
    """The route of templates/studio/NAME/page.html.j2, which extends the shell and is given `names`."""

    def render(call: ApiCall) -> Response:
        if needs_deck and studio.live.path is None:
            return RedirectResponse("/start")
        shell = {"page": name, "path": path, "tabs": studio.tabs_at(path), "status": studio.status()}
        html = templates().get_template(f"{name}/page.html.j2").render(shell | dict(names(call)))
        return Response(encodable(html), media_type="text/html")

    return api("GET", path, render)


@cache
def templates() -> Environment:
    options: OpenDict = {"trim_blocks": True, "lstrip_blocks": True, "auto_reload": False}
    environment = Environment(loader=FileSystemLoader(ASSETS), autoescape=True, undefined=StrictUndefined, **options)
    environment.filters["plural"] = plural
    return environment


def download(data: bytes, name: str, media_type: str = "application/octet-stream") -> Response:
    """A file for the browser to save under this name."""
    name = "".join(char if char.isprintable() and char not in '\\/:*?"<>|' else "-" for char in encodable(name))
    plain = name.encode("ascii", "replace").decode().replace("?", "-")
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{percent_encoded(name)}"
    return Response(data, headers={"Content-Disposition": disposition}, media_type=media_type)


async def _read_body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise limits.too_large(Report(), Place(request.query_params.get("name")), "The upload", most, "bytes")
    return bytes(body)


def _json_object(body: bytes) -> OpenDict:
    def refuse(constant: str) -> None:
        raise ValueError(constant)

    try:
        if isinstance(sent := json.loads(body, parse_constant=refuse), dict):
            return sent
    except (ValueError, RecursionError):
        pass
    raise UsageError("The request is not a JSON object.")


def _json_response(result: object, status: int = 200) -> Response:
    return Response(json.dumps(result), status, media_type="application/json")
