"""The Print page: a build of one kind, to look at and to download."""

from pathlib import Path, PurePosixPath

from starlette.responses import Response
from starlette.routing import Route

from pipeline.build.options import read_flags
from pipeline.diagnostics import UsageError
from pipeline.languages import bundled_codes
from pipeline.studio.pages.print_form import PrintOptionJson, form_options, kinds_by_group, option_types, stored_options
from pipeline.studio.settings_file import edit_settings, table_at
from pipeline.studio.sheets import PrintedJson, sheet_png
from pipeline.studio.state import Studio
from pipeline.studio.tasks import PageTask
from pipeline.studio.web import ApiCall, api, download, page
from pipeline.write.archive import zipped
from rules_engine import OpenDict


def routes(studio: Studio) -> list[Route]:
    task = PageTask(studio, "print", lambda call: _arguments(studio, call))

    def form(_: ApiCall) -> dict[str, list[PrintOptionJson]]:
        deck, languages = studio.live.deck, studio.live.view.languages
        choices = {
            "language": list(dict.fromkeys([*languages, *bundled_codes()]))[1:],
            "component": [part.component for part in deck.components] if deck and deck.others else [],
        }
        return {"options": form_options(dict(deck.settings.print) if deck else {}, choices)}

    def sheet(call: ApiCall) -> Response:
        result: PrintedJson = task.finished(call)[1]
        if (index := call.get("index", int)) >= len(result["sheets"]):
            raise UsageError("There is no such sheet.")
        data = sheet_png(Path(result["folder"]), result["sheets"][index], 2000 if "large" in call.values else 900)
        return Response(data, headers={"Cache-Control": "private, max-age=86400"}, media_type="image/png")

    def files(call: ApiCall) -> Response:
        result: PrintedJson = task.finished(call)[1]
        kind = result["kind"]
        found = {name: Path(result["folder"], name).read_bytes() for name in result["files"]}
        if len(found) > 1:
            return download(b"".join(zipped(found)), f"{result['name']}-{kind}.zip")
        for name, data in found.items():
            ending = PurePosixPath(name).suffix
            return download(data, result["name"] + (ending if ending[1:] == kind else f"-{kind}{ending}"))
        raise UsageError("There is nothing to download.")

    def keep(call: ApiCall) -> None:
        chosen = {name: value for name, value in _chosen(call).items() if name in stored_options()}
        read_flags(chosen)
        edit_settings(studio, lambda settings: table_at(settings, "print").update(chosen))

    return [
        page(studio, "/print", "print", lambda _: {"groups": kinds_by_group()}),
        *task.routes(),
        api("GET", "/api/print/form", form),
        api("GET", "/api/print/sheet/{index:int}.png", sheet),
        api("GET", "/api/print/download", files),
        api("POST", "/api/print/keep", keep),
    ]


def _chosen(call: ApiCall) -> OpenDict:
    return {name: call.get(name, kind) for name, kind in option_types().items() if name in call.values}


def _arguments(studio: Studio, call: ApiCall) -> dict[str, object]:
    """The flags, as the command line gives them to `read_flags`. With `save`, the files go to the deck's output/."""
    flags: OpenDict = _chosen(call) | {"kinds": [call.get("kind", str)]}
    for name in flags.keys() & {"icc", "since"}:
        flags[name] = str(studio.files.path(flags[name]))
    for name in flags.keys() & {"only", "component"}:
        flags[name] = [flags[name]]
    pairs = [each.partition("=") for each in flags.get("set", "").split(";") if each.strip()]
    if not all(sign for _, sign, _ in pairs):
        raise UsageError("To set a name of the layout, write name=value.")
    flags["set"] = {name.strip(): value.strip() for name, _, value in pairs}
    if not read_flags(flags)["kinds"]:
        raise UsageError("Choose what to print.")
    if not call.get("save", bool, False):
        return {"flags": flags, "out": None}
    studio.files.refuse_if_bundled()
    return {"flags": flags, "out": str(studio.files.path("/".join(filter(None, ["output", flags.get("language")]))))}
