"""The Start page: a new deck, the guesses about its table, and its look."""

from starlette.routing import Route

from pipeline.studio.pages.start import guesses, looks, new_deck
from pipeline.studio.state import Studio
from pipeline.studio.web import page


def routes(studio: Studio) -> list[Route]:
    own = page(studio, "/start", "start", lambda _: new_deck.offers(studio), needs_deck=False)
    return [own, *new_deck.routes(studio), *guesses.routes(studio), *looks.routes(studio)]
