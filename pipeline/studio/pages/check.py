"""The Check page: `validate`, `verify` and `balance`."""

from starlette.responses import Response
from starlette.routing import Route

from pipeline.diagnostics import UsageError
from pipeline.studio.state import Studio
from pipeline.studio.tasks import PageTask
from pipeline.studio.web import ApiCall, api, download, page
from pipeline.write.archive import zipped

_MOST_GAMES = 1_000_000_000
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"


def routes(studio: Studio) -> list[Route]:
    validate = PageTask(studio, "validate", lambda _: {})
    verify = PageTask(studio, "verify", lambda call: _sampling(call, 1))
    balance = PageTask(studio, "balance", lambda call: _sampling(call, 20) | {"players": _count(call, "players", 1)})

    def report(call: ApiCall) -> Response:
        data = (balance.finished(call)[0] / "balance.html").read_bytes()
        if "save" in call.values:
            return download(data, f"{studio.deck.name}-balance.html")
        return Response(data, headers={"Content-Security-Policy": _REPORT_POLICY}, media_type="text/html")

    def records(call: ApiCall) -> Response:
        folder, result = verify.finished(call)
        files = {path.name: path.read_bytes() for path in map(folder.joinpath, result["files"])}
        return download(b"".join(zipped(files)), f"{studio.deck.name}-records.zip")

    def names(_: ApiCall) -> dict[str, object]:
        deck = studio.live.deck
        return {"is_played": deck is None or bool(deck.game.has_rules or deck.playable_as)}

    return [
        page(studio, "/check", "check", names),
        *(route for task in (validate, verify, balance) for route in task.routes()),
        api("GET", "/api/check/balance.html", report),
        api("GET", "/api/check/records.zip", records),
    ]


def _sampling(call: ApiCall, least_games: int) -> dict[str, int | None]:
    return {"games": _count(call, "games", least_games), "seed": call.get("seed", int, 0)}


def _count(call: ApiCall, name: str, least: int) -> int | None:
    if call.values.get(name) is None:
        return None
    if not least <= (count := call.get(name, int)) <= _MOST_GAMES:
        raise UsageError(f"Give from {least} to {_MOST_GAMES:,} {name}, or leave it blank.")
    return count
