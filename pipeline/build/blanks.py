"""`--blanks`: empty cards to fill in by hand, in the deck's own frames."""

from collections.abc import Iterator, Sequence
from functools import partial

from pipeline.build.faces import Faces
from pipeline.build.game import Item
from pipeline.draw.layout.blank import leave_blank, list_contents, shared_contents
from pipeline.expression import Names
from pipeline.press.piece import Piece

_MOST_MODELS = 24  # of one type: enough to tell what its cards share
_UNGROUPED = dict.fromkeys(("groups", "partners", "symbols", "partnerships"), ())


def blank_pieces(faces: Faces, items: Sequence[Item], count: int) -> Iterator[Piece]:
    """So many blanks of one component. They are shared out among the types of `items`, the commonest first."""
    wanted = sorted(_by_type(faces, items).items(), key=lambda each: -sum(item.copies for item in each[1]))
    everything = _by_type(faces, list(faces.game.items(faces.deck, faces.deck.language)))
    names = [
        *(each.header.replace("_", " ").rstrip(": ") for each in faces.deck.columns),
        *(each.label for each in faces.deck.stats),
    ]
    headers = {name.lower() for name in names}
    for index, ((face, kind), some) in enumerate(wanted[:count]):
        copies = len(range(index, count, len(wanted)))
        survey = faces.altered_composer(list_contents)
        like = _spread(everything[face, kind])
        shared = shared_contents(faces.draw_with(survey, face, _values(faces, item, face)) for item in like)
        composer = faces.altered_composer(partial(leave_blank, faces.layout, shared, headers))
        models = _spread(some)[:copies]  # several, since a look may give each card its own colour
        for place, item in enumerate(models):
            piece = Piece(
                f"blank {faces.deck.component} {index + 1} {place + 1}",
                "Blank",
                faces.draw_with(composer, face, _values(faces, item, face)),
                faces.back(item),
            )
            yield piece._replace(copies=len(range(place, copies, len(models))), component=faces.deck.component)


def _by_type(faces: Faces, items: Sequence[Item]) -> dict[tuple[str, str], list[Item]]:
    """By the face that draws each card, and the type that its game gives it."""
    found: dict[tuple[str, str], list[Item]] = {}
    for item in items:
        found.setdefault((faces.face_name(item), str(item.card.values.get("type", ""))), []).append(item)
    return found


def _spread(items: Sequence[Item]) -> list[Item]:
    return list(items[:: -(-len(items) // _MOST_MODELS)])


def _values(faces: Faces, item: Item, face: str) -> Names:
    """As if the card had a picture, so that the layout leaves room for one, and no partners.

    A look that lists the cells, as `prototype` does, leaves that room only if the card has one.
    """
    values = {**faces.values(item, face), **_UNGROUPED, **item.when_blank}
    has_room = not any(path[0] == "cells" for path in faces.layout.reads(face)) or item.card.id in faces.deck.pictures
    return values | {"card": {**values["card"], "image": item.card.id if has_room else "", "small_print": ""}}
