"""Cards as small pictures, for a page that needs no other file."""

import io
from collections.abc import Sequence

from pipeline.build.project_faces import ProjectFaces
from pipeline.deck.model import DeckCard, LoadedDeck
from pipeline.diagnostics import InputError, Report
from pipeline.draw.errors import DrawError
from pipeline.draw.images.data_uri import data_uri
from pipeline.games.definition import game_of
from pipeline.jobs.languages import to_print
from pipeline.press.raster import cut_out

_LONGEST_SIDE = 520  # pixels


def card_pictures(deck: LoadedDeck, report: Report, cards: Sequence[DeckCard]) -> dict[str, str]:
    """The fronts of one component's cards as data URIs, by id. If they cannot be drawn, a warning says so."""
    faults, wanted, pictures = Report(), {card.id for card in cards}, {}
    try:
        edition, options = to_print(deck, {}, faults)
        faces = ProjectFaces(edition, game_of(deck).printing(), options, faults)
        items = {item.card.id: item for item in faces.items() if item.card.id in wanted}
        fronts = [faces.front(item) for item in items.values()]
        faces.report_flaws(items)
        dpi = _LONGEST_SIDE * 72 / max((max(face.width, face.height) for face in fronts), default=1)
        for card, image in zip(items, cut_out(fronts, 0, dpi), strict=True):
            image.save(data := io.BytesIO(), "WEBP", quality=82, method=2)
            pictures[card] = data_uri(data.getvalue(), "webp")
    except (InputError, DrawError):
        message = "The cards cannot be drawn, so the sample hands show only their names."
        report.warning("undrawn-hands", message, "run `deckwright validate`, and mend what it finds")
    return pictures
