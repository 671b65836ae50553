"""The Cards page, which is all that `preview` serves. Programs may rely on its routes outside /api."""

from functools import lru_cache

from markupsafe import Markup
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from pipeline.diagnostics import InputError, UsageError
from pipeline.languages import read_code
from pipeline.press.sizes import PAPERS
from pipeline.studio.live_deck import ShownCard
from pipeline.studio.pages import card_picture
from pipeline.studio.state import Studio
from pipeline.studio.web import ApiCall, api, download, page, templates

_VERSIONS_KEPT = 4
_KINDS = {"duplex": "Fronts and backs", "sheets": "Fronts only", "gutterfold": "Gutterfold", "rules": "Rulebook"}


def routes(studio: Studio) -> list[Route]:
    live = studio.live
    sent: dict[str, tuple[list[str], list[Markup]]] = {}  # by version: the cards' keys, and their HTML

    def names(call: ApiCall) -> dict[str, object]:
        view = live.view
        keys, cards = [each.key for each in view.cards], [_card_html(each) for each in view.cards]
        sent[str(view.version)] = keys, cards
        keys_before, before = sent.get(call.get("since", str, ""), (None, []))
        if only_changes := keys == keys_before:  # a browser is slow to parse a thousand cards
            cards = [new for new, old in zip(cards, before, strict=True) if new != old]
        for version in list(sent)[:-_VERSIONS_KEPT]:
            sent.pop(version, None)
        has_book = bool(live.deck and (live.deck.game.has_rules or live.deck.settings.rulebook))
        kinds = {kind: label for kind, label in _KINDS.items() if has_book or kind != "rules"}
        components = list(dict.fromkeys(each.component for each in view.cards if each.component))
        return {"view": view, "cards": cards, "only_changes": only_changes, "kinds": kinds, "components": components}

    def pdf(call: ApiCall) -> Response:
        if (kind := call.get("kind", str, "duplex")) not in _KINDS:
            return PlainTextResponse("There is no such PDF.", 404)
        try:
            data = live.pdf(kind, PAPERS.get(call.get("paper", str, "")))
        except (InputError, UsageError, FileNotFoundError) as error:
            return PlainTextResponse("This deck has no rulebook." if isinstance(error, OSError) else str(error), 409)
        return download(data, f"{studio.deck.name}-{kind}.pdf", "application/pdf")

    def choose_language(call: ApiCall) -> None:
        code = read_code(call.get("code", str))
        live.flags["language"] = None if (code,) == live.view.languages[:1] else code
        live.refresh()

    return [
        *([] if studio.is_preview else card_picture.routes(studio)),
        api("POST", "/api/cards/language", choose_language),
        page(studio, "/", "cards", names),
        api("GET", "/deck.pdf", pdf),
        api("GET", "/preview.css", lambda _: Response('@import "/static/cards/cards.css";', media_type="text/css")),
        api("GET", "/preview.js", lambda _: Response('import("/static/cards/main.js");', media_type="text/javascript")),
    ]


def _card_html(card: ShownCard) -> Markup:
    shown = ("key", "name", "words", "copies", "notes", "guides", "component", "is_extra")
    sides = {"front": card.address(card.front), "back": card.address(card.back)}
    return _rendered(**{name: getattr(card, name) for name in shown}, **sides)


@lru_cache(maxsize=20_000)
def _rendered(**card: object) -> Markup:
    return Markup(templates().get_template("cards/card.html.j2").render(card))
