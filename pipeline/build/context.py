"""The names that a layout sees."""

import re
from collections.abc import Mapping

from pipeline.deck.model import PROTOTYPE, DeckCard, Group, LoadedDeck, ShownColumn, Stat
from pipeline.deck.numbers import figure, unit_suffix
from pipeline.deck.pictures import ART, is_picture
from pipeline.diagnostics import capital
from pipeline.draw.art.icons import Icon
from pipeline.draw.errors import Flaw
from pipeline.draw.images.files import FoundPicture
from pipeline.draw.layout.model import Layout
from pipeline.draw.text.markup import escape
from pipeline.expression import Value, cell_value
from pipeline.languages import CATALOGS
from pipeline.read.files import split_layer

_WORDS = CATALOGS["card"]
_MARKUP = re.compile(r"\*\*[^\s*][^*]*\*\*|\[([\w-]+)\]")


class LayoutNames:
    """Turns a deck and its cards into the values that expressions see, as listed in docs/layouts.md."""

    def __init__(self, deck: LoadedDeck, layout: Layout | None = None) -> None:
        self._deck, layout = deck, layout or Layout("")
        paths = {path for element in layout.elements() for path in element.paths}
        # An effect that the layout prints by name is left out of `text`.
        self._placed = {path[1] for path in paths if path[0] == "card" and path[1:]} - {"text"}
        self._icons, self._set_marks = layout.icons, {cell: f"set-mark-{n}" for n, cell in enumerate(deck.set_marks)}
        has_word_icons = any(each[0].isalnum() for icon in layout.icons.values() for each in icon.replaces)
        self._has_markup = bool(
            deck.settings.html or (has_word_icons if deck.settings.markup is None else deck.settings.markup)
        )
        self._follows_markup = any(path[:2] == ("deck", "markup") or path[0] == "cells" for path in paths)
        self._described = {stat.key: _describe(stat) for stat in deck.stats}
        self._stats: dict[tuple[str, str], Mapping[str, Value]] = {}
        self._with_text = [column for column in deck.columns if column.with_text and column.key != "text"]
        self._blanks = dict.fromkeys(
            ("focus", "fit", "component", "printed_number", "small_print", *deck.project_columns), ""
        )
        self._lists_cells = deck.layout in (PROTOTYPE, f"{PROTOTYPE}-token") or "." in (deck.layout or "")
        self._cells: dict[tuple[str, str], Mapping[str, Value]] = {}
        self._placing = {key: value for key in ("fit", "focus") if (value := getattr(deck.settings, key))}
        names = deck.by_id
        self.groups = {
            group: {
                "name": group.name,
                "kind": group.kind,
                "index": index,
                "members": tuple(names[member].name for member in group.members),
            }
            for index, group in enumerate(deck.groups)
        }

    def of_deck(self) -> dict[str, Value]:
        """The names that every face sees. Adding a card changes none, unless it brings the first group or picture."""
        deck, curly = self._deck, self._deck.settings.curly_apostrophes
        return {
            "deck": {
                "title": deck.own_settings.get("title") or deck.title,
                "seed": deck.seed,
                "label": deck.label if deck.component else "",
                "shape": deck.settings.shape,
                "author": deck.settings.author,
                "edition": deck.settings.edition,
                "stats": tuple(_FixedTable(_describe(stat)) for stat in deck.stats),
                "language": deck.language.code or "en",
                "has_groups": bool(deck.groups),
                "has_art": bool(deck.pictures),
                "markup": self._has_markup,
                "curly_apostrophes": bool(deck.language.code) if curly is None else curly,
            }
        }

    def set_mark_icons(self) -> dict[str, Icon]:
        """The icons that `card.small_print` names, for the set marks that are pictures."""
        paths = self._deck.set_marks
        return {name: Icon(picture=paths[cell], layer=split_layer(cell)[1]) for cell, name in self._set_marks.items()}

    def unread_markup(self, card: DeckCard) -> list[Flaw]:
        """A note, if the card's text has bold or an icon that prints as typed only for want of `markup = true`."""
        if self._has_markup or not self._follows_markup or self._deck.settings.markup is not None:
            return []
        if "*" not in card.text and "[" not in card.text:
            return []
        if not any(not each[1] or each[1] in self._icons for each in _MARKUP.finditer(card.text)):
            return []
        hint = "for bold and icons, write markup = true atop deck.toml; markup = false ends this note"
        return [Flaw("bad-markup", "Stars and [brackets] print as typed.", hint, "text", is_note=True)]

    def of_card(self, card: DeckCard) -> dict[str, Value]:
        deck = self._deck
        own: dict[str, Value] = {
            "id": card.id,
            "name": card.name,
            "subtitle": card.subtitle,
            "count": card.count,
            "text": self._text(card) if self._with_text or card.effects else card.text,
        }
        if card.component:
            own["component"] = card.component
        if self._placing:
            own |= {key: value for key, value in self._placing.items() if not card.fields.get(key)}
        path, given = deck.pictures.get(card.id), deck.settings.pictures.get(card.id, {})
        own.update(given)
        own["image"] = FoundPicture(given.get("image") or card.image or f"{ART}/{path.name}", path) if path else ""
        groups = tuple([self._group(group, card) for group in deck.groups_of.get(card.id, ())]) if self.groups else ()
        partners = deck.partners(card.id) if groups and deck.settings.partner_names else ()
        cells = {**self._blanks, **self._imprint(card), **card.fields, **card.printed}
        for key, value in deck.typed_cells(card).items():
            cells[key] = cell_value(value, card.cell(key))
        return {
            "card": {**cells, **card.effects, **own},
            "stats": tuple([self._stat(stat, card) for stat in deck.stats]),
            "cells": self._cells_of(card) if self._lists_cells else {},
            "groups": groups,
            "partners": tuple(sorted(deck.by_id[each].name for each in partners)) if partners else (),
        }

    def _group(self, group: Group, card: DeckCard) -> Mapping[str, Value]:
        others = (self._deck.by_id[each].name for each in group.members if each != card.id)
        return _FixedTable(self.groups[group], partners=tuple(others))

    def _imprint(self, card: DeckCard) -> dict[str, str]:
        """Its number as typed; and its set's mark and its artist's credit, as one line of markup."""
        if not (columns := self._deck.imprint):
            return {}
        number, artist = (
            " ".join(card.cell(columns[part]).split()) if part in columns else "" for part in ("number", "artist")
        )
        credit = artist and self._deck.language.say(_WORDS("art", artist=artist))
        mark = self._set_mark(card.cell(columns["set"])) if "set" in columns else ""
        return {"printed_number": number, "small_print": " · ".join(filter(None, (mark, escape(credit))))}

    def _set_mark(self, cell: str) -> str:
        """As markup: a picture, an icon or words. A missing picture has been warned of."""
        if is_picture(cell):
            return f"[{self._set_marks[cell]}]" if cell in self._set_marks else ""
        return cell if cell.strip("[]") in self._icons else escape(" ".join(cell.split()))

    def _text(self, card: DeckCard) -> str:
        """What a look with one box for text prints: the card's effects, its own text, and the cells of `show`."""
        effects = card.effect_lines(self._placed)
        others = (column for column in self._with_text if column.key not in card.effects)
        shown = " · ".join(f"{column.header}: {cell}" for column in others if (cell := card.cell(column.key)))
        return "\n".join(filter(None, [*effects, "" if "text" in card.effects else card.text, shown]))

    def _cells_of(self, card: DeckCard) -> dict[str, Value]:
        """The card's filled cells, by the kind of their column."""
        kinds: dict[str, list[Value]] = {"numbers": [], "words": [], "prose": [], "small": []}
        for column in self._deck.columns:
            if (value := card.effects.get(column.key, card.cell(column.key))) and column.key != "subtitle":
                kind = "small" if column.key == self._deck.imprint.get("artist") else column.kind
                kinds["prose" if column.key in card.effects else kind].append(self._cell(column, value))
        return {kind: tuple(cells) for kind, cells in kinds.items()}

    def _cell(self, column: ShownColumn, value: str) -> Mapping[str, Value]:
        if (column.key, value) not in self._cells:
            label = column.header.replace("_", " ").rstrip(": ")
            label = capital(label)
            text = value if self._has_markup else escape(value)
            text = self._set_mark(value) if column.key == self._deck.imprint.get("set") else text
            colon = "" if label.endswith((".", "#", "?")) else ":"
            self._cells[column.key, value] = _FixedTable(
                key=column.key,
                label=label,
                value=value,
                line=text if label.lower() == "text" else f"**{escape(label)}{colon}** {text}",
                letters=max(2.4 * len(value), len(label) / 2, *map(len, label.split())),
            )
        return self._cells[column.key, value]

    def _stat(self, stat: Stat, card: DeckCard) -> Mapping[str, Value]:
        if (key := (stat.key, card.printed[stat.key])) not in self._stats:
            value = card.stats[stat.key]
            shown = {"printed": card.printed[stat.key], "figure": figure(value, stat), "value": float(value)}
            self._stats[key] = _FixedTable(self._described[stat.key], **shown)
        return self._stats[key]


class _FixedTable(dict[str, Value]):
    """A table that never changes, and so can key the cache of what was drawn from it. It is made once and reused."""

    __hash__ = object.__hash__  # type: ignore[assignment]


def _describe(stat: Stat) -> dict[str, Value]:
    return {"key": stat.key, "label": stat.label, "unit": unit_suffix(stat).strip(), "low": stat.best == "low"}
