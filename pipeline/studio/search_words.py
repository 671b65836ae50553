"""The words by which a search finds a card."""

import unicodedata
from collections.abc import Iterator, Mapping

from pipeline.build.game import Item
from pipeline.deck.model import LoadedDeck
from pipeline.draw.marks import Face
from pipeline.draw.text.text_mark import TextMark


def card_words(deck: LoadedDeck, item: Item, front: Face) -> str:
    """All that is printed on a card, all of its cells, and its groups."""
    card, label = item.card, deck.label if deck.component else ""
    groups = [(group.name, group.kind) for group in deck.groups_of.get(card.id, ())]
    cells = card.name, card.id, card.subtitle, card.text, card.fields, card.printed, card.effects, card.stats
    return face_words(front, label, item.set_id, groups, cells)


def face_words(face: Face, *more: object) -> str:
    """Each word once, in lower case and without accents, as `folded` in cards/search.js makes a query."""
    runs = (run for mark in face.marks if isinstance(mark, TextMark) for _, run in mark.texts)
    printed = [run if isinstance(run, str) else "".join(glyph.text for glyph in run) for run in runs]
    text = unicodedata.normalize("NFKD", " ".join(_strings([more, printed]))).lower()
    if not text.isascii():
        text = "".join(char for char in text if unicodedata.category(char) not in ("Mn", "Cf"))
    return " ".join(dict.fromkeys(text.split()))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, Mapping | list | tuple):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from _strings(each)
    elif value is not None:
        yield str(value)
