"""A picture of the table, drawn from a scene: the reader's cards at the foot. Lengths are in millimetres."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pipeline.diagnostics import capital
from pipeline.draw.marks import Face
from pipeline.draw.sketch import INK, Sketch
from pipeline.draw.text.typeset import TextStyle
from pipeline.languages import CATALOGS
from pipeline.rulebook.examples import TableMoment
from pipeline.rulebook.pages import PageStyle
from rules_engine.core.messages import COMMON
from rules_engine.core.scene import Pile, SceneCounter

_WORDS = CATALOGS["rulebook"]
_LABEL, _NAME = TextStyle(8.5, 6, weight=600, leading=1.05, lines=2), TextStyle(10, 6, weight=900, lines=1)
_MOST_SEATS, _MOST_PILES, _MOST_COUNTERS = 7, 10, 3
_CARD_LENGTHS = (34, 30, 27, 24, 21, 18, 15, 13)  # to try
_PAD, _GAP, _NAME_HEIGHT, _LABEL_HEIGHT, _LEAST_LABEL = 4, 3, 7, 7.5, 19
_FAN, _STACK = 0.36, 0.035  # the step from one card to the next, as a share of its width


class _Spread(NamedTuple):
    """One pile as it is drawn: its faces from the bottom up. With none, it is an outline."""

    label: str
    faces: Sequence[Face]
    step: float = _STACK


class _Zone(NamedTuple):
    """A seat's part of the table, or the middle, which has no name."""

    name: str
    counters: str
    spreads: Sequence[_Spread]


class TablePicture:
    """`front_of` takes a card's id, and the id of the character at whose seat it lies, or ""."""

    def __init__(
        self, moment: TableMoment, front_of: Callable[[str, str], Face | None], back: Face, style: PageStyle
    ) -> None:
        self.moment, self.front_of, self.back, self.style = moment, front_of, back, style
        self._ink, self._most_fanned = INK if style.ink_saver else "#ffffff", 3 if style.is_leaflet else 5
        self._card = self._tall = 0.0  # the width and height of one

    def face(self, ruler: Sketch, width: float, height: float) -> Face:
        """With the largest cards that fit, each seat's in one row, if any do. `ruler` is any page, for its fonts."""
        scene, seats = self.moment.scene, range(len(self.moment.names))
        others = [self._zone(seat) for seat in [*seats[scene.seat + 1 :], *seats[: scene.seat]][: _MOST_SEATS - 1]]
        narrowest = max((len(zone.spreads) for zone in others), default=1) * 14 + 12  # that a seat can be
        abreast = max(1, min(int(width / narrowest), 2 if len(others) in (2, 4) else 3))
        middle = [zone for zone in [self._zone(None)] if zone.spreads]
        bands = [*(others[n : n + abreast] for n in range(0, len(others), abreast)), middle, [self._zone(scene.seat)]]
        for longest in _CARD_LENGTHS:
            scale = longest / max(self.back.width, self.back.height)
            self._card, self._tall = self.back.width * scale, self.back.height * scale
            placed, y = [], float(_GAP)
            for band in filter(None, bands):
                wide = (width - _GAP) / len(band) - _GAP
                rows = [list(self._rows(zone, wide - 2)) for zone in band]
                high = _NAME_HEIGHT * bool(band[0].name) + 2 + max(map(len, rows)) * (self._tall + _LABEL_HEIGHT)
                placed += [(zone, rows[n], (_GAP + n * (wide + _GAP), y, wide, high)) for n, zone in enumerate(band)]
                y += high + _GAP
            if y <= height and all(len(its_rows) < 2 for _, its_rows, _ in placed):
                break
        page, (felt, mat) = ruler.blank((width, y)), ("", "") if self.style.ink_saver else ("#245c4b", "#33705d")
        page.rect((0.2, 0.2, width - 0.4, y - 0.4), felt, "" if felt else INK, radius=5)
        for zone, its_rows, (x, y, wide, high) in placed:
            if zone.name:
                page.rect((x, y, wide, high), mat, "" if mat else "#999999", radius=3)
                line, share = partial(page.text, colour=self._ink, valign="middle"), 0.5 if zone.counters else 1
                line(zone.name, (x + _PAD, y + 1, (wide - 2 * _PAD) * share, 6), _NAME)
                line(zone.counters, (x + wide / 2, y + 1, wide / 2 - _PAD, 6), _LABEL, align="right")
            for number, row in enumerate(its_rows):
                top = y + _NAME_HEIGHT * bool(zone.name) + 1.5 + number * (self._tall + _LABEL_HEIGHT)
                self._draw_row(page, row, x, top, wide)
        return page.face()

    def _zone(self, seat: int | None) -> _Zone:
        moment, say, is_small = self.moment, self.style.language.say, self.style.is_leaflet
        own = moment.seats[seat] if moment.seats and seat is not None else ""
        character = [_Spread("", [face])] if own and not is_small and (face := self.front_of(own, own)) else []
        piles = [self._spread(pile, own) for pile in moment.scene.piles if pile.seat == seat][:_MOST_PILES]
        counters = [
            self._counter(each) for each in moment.scene.counters if each.seat == seat and each.value is not None
        ]
        name = "" if seat is None else moment.names[seat]
        if seat is not None and name == str(numbered := COMMON("player", number=seat + 1)):
            name = say(numbered)
        if seat == moment.scene.seat:
            name = say(_WORDS("you_as", name=name) if own else _WORDS("you"))
        return _Zone(name, " · ".join(counters[:_MOST_COUNTERS]), [*character, *piles])

    def _counter(self, counter: SceneCounter) -> str:
        return capital(self.style.language.say(_WORDS("counter", label=counter.label, value=counter.value)))

    def _spread(self, pile: Pile, owner: str) -> _Spread:
        """A pile is fanned out if it is a hand, or small and all seen. Any other is a stack, a seen card on top."""
        label = capital(self.style.language.say(_WORDS("pile", label=pile.label, count=pile.size)))
        fronts = [self.front_of(card.id, owner) or self.back for card in pile.cards[: self._most_fanned]]
        is_open = len(pile.cards) == pile.size
        alike = {
            len(each.cards) == each.size
            for each in self.moment.scene.piles
            if each.label == pile.label and each.size > 1
        }
        is_hand = len(alike) == 2  # seen whole at one seat, and not at another
        if is_hand or (is_open and pile.size <= self._most_fanned):
            return _Spread(
                label,
                [*[self.back] * (min(pile.size, self._most_fanned) - len(fronts)), *fronts[::-1]],
                _FAN * (0.7 if self.style.is_leaflet else 1),
            )
        under = fronts[2:0:-1] if is_open else [self.back] * min(2, pile.size - 1)
        return _Spread(label, [*under, *(fronts or [self.back])[:1]] if pile.size else [])

    def _span(self, spread: _Spread) -> float:
        return self._card * (1 + spread.step * max(0, len(spread.faces) - 1))

    def _slot(self, spread: _Spread) -> float:
        return max(self._span(spread), _LEAST_LABEL * min(1, self._card / 15) * bool(spread.label)) + 2

    def _rows(self, zone: _Zone, width: float) -> Iterator[list[_Spread]]:
        row: list[_Spread] = []
        for spread in zone.spreads:
            if row and sum(map(self._slot, [*row, spread])) > width:
                yield row
                row = []
            row.append(spread)
        if row:
            yield row

    def _draw_row(self, page: Sketch, row: Sequence[_Spread], left: float, top: float, width: float) -> None:
        taken = sum(map(self._slot, row))
        gap = min(8, (width - taken) / (len(row) + 1))
        left += (width - taken - gap * (len(row) - 1)) / 2
        for spread in row:
            slot = self._slot(spread)
            x = left + (slot - self._span(spread)) / 2
            if not spread.faces:
                page.rect((x, top, self._card, self._tall), stroke="#9cc2b4", width=0.3, radius=1.2)
            for number, face in enumerate(spread.faces):
                wide = min(self._card, self._tall * face.width / face.height)
                page.piece(face, x + (self._card - wide) / 2 + number * spread.step * self._card, top, wide, "#d9d9d9")
            page.text(spread.label, (left, top + self._tall + 1, slot, _LABEL_HEIGHT - 1), _LABEL, self._ink, "center")
            left += slot + gap
