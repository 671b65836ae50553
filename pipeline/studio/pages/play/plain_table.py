"""A table with no rules: piles and hands of cards, which people move as they like."""

import random
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pipeline.diagnostics import UsageError, plural
from pipeline.studio.live_deck import ShownCard
from pipeline.studio.pages.play.faces import TableFaces
from pipeline.studio.pages.play.payloads import FaceJson, PlainPileJson, PlainTableJson
from rules_engine.core.seats import numbered_players

MOST_HANDS = 12
MOST_PILES = 100
MOST_CARDS = 100_000
MOST_SPREAD = 200  # of a longer spread, the page is shown just the top ones
UNDO_STEPS = 100


class LaidCard(NamedTuple):
    key: str  # of its ShownCard
    is_up: bool = False  # for all to see; a hand's owner sees the rest of it too


@dataclass(frozen=True)
class PlainPile:
    label: str
    cards: tuple[LaidCard, ...] = ()  # from the bottom up
    lands_up: bool = False  # how a card that is put here lies
    is_spread: bool = False
    seat: int | None = None  # whose hand it is


class PlainTable:
    """Piles are named by their index, and cards by their index in a pile, so that no name gives a card away."""

    def __init__(self, cards: Sequence[ShownCard], players: int) -> None:
        """It begins with a shuffled pile for each component, or for each set of a game that prints sets."""
        if not 1 <= players <= MOST_HANDS:
            raise UsageError(f"A plain table seats 1 to {MOST_HANDS} players.")
        if sum(card.copies for card in cards) > MOST_CARDS:
            raise UsageError(f"A plain table holds at most {MOST_CARDS:,} cards.")
        names = {card.key: card.name for card in cards}
        packs: dict[str, list[LaidCard]] = {}
        for card in cards:
            if card.item:
                label = names.get(card.item.set_id or "") or card.component or "Deck"
                packs.setdefault(label, []).extend([LaidCard(card.key)] * card.copies)
        self.piles = [
            *(PlainPile(label, _shuffled(pack)) for label, pack in packs.items()),
            PlainPile("Discards", lands_up=True),
            PlainPile("In play", lands_up=True, is_spread=True),
            *(PlainPile(name, is_spread=True, seat=seat) for seat, name in enumerate(numbered_players(players))),
        ]
        self.viewer: int | None = 0  # whose hand is shown
        self._log: list[str] = []
        self._before: deque[list[PlainPile]] = deque(maxlen=UNDO_STEPS)

    def look(self, pile: int) -> None:
        """Show this hand and hide the others; or hide it, if it is shown."""
        seat = self._pile(pile).seat
        self.viewer = None if seat == self.viewer else seat

    def shuffle(self, pile: int) -> None:
        old = self._pile(pile)
        cards = _shuffled([LaidCard(card.key) for card in old.cards])
        self._change(f"{old.label}: shuffled, face down.", {pile: replace(old, cards=cards)})

    def deal(self, pile: int, count: int) -> None:
        """One at a time to each hand, for as long as the pile lasts."""
        old = self._pile(pile)
        hands = [at for at, each in enumerate(self.piles) if each.seat is not None and at != pile]
        if not (dealt := old.cards[::-1][: max(count, 0) * len(hands)]):
            raise UsageError("There is nothing to deal. Choose a pile that has cards, and 1 or more for each hand.")
        changed = {pile: replace(old, cards=old.cards[: -len(dealt)])}
        for turn, at in enumerate(hands):
            changed[at] = _with(self.piles[at], dealt[turn :: len(hands)], is_up=False)
        self._change(f"{old.label}: {plural(len(dealt), 'card')} dealt.", changed)

    def turn_over(self, pile: int, card: int | None) -> None:
        """One card, or with None the whole pile."""
        old = self._pile(pile)
        span, cards = self._span(old, card), list(old.cards)
        turned = [LaidCard(each.key, not each.is_up) for each in cards[span]]
        cards[span] = turned if old.is_spread else turned[::-1]
        self._change(f"{old.label}: {plural(len(turned), 'card')} turned over.", {pile: replace(old, cards=(*cards,))})

    def spread(self, pile: int) -> None:
        """Spread a stack out, or stack a spread up."""
        old = self._pile(pile)
        new = replace(old, is_spread=not old.is_spread)
        self._change(f"{old.label}: {'spread out' if new.is_spread else 'stacked up'}.", {pile: new})

    def move(self, pile: int, card: int | None, to: int, face_down: bool = False, under: bool = False) -> None:
        """One card, or with None the whole pile. `to` may be one past the last pile, to start a new one."""
        old = self._pile(pile)
        span, left = self._span(old, card), list(old.cards)
        moved = left[span]
        del left[span]
        changed = {pile: replace(old, cards=tuple(left))}
        if to == len(self.piles):
            if to >= MOST_PILES:
                raise UsageError(f"A plain table holds at most {MOST_PILES} piles. Use an empty one again.")
            number = 1 + sum(each.label.startswith("Pile ") for each in self.piles)
            target = PlainPile(f"Pile {number}", lands_up=moved[-1].is_up or old.seat is not None)
        else:
            target = changed.get(to) or self._pile(to)
        changed[to] = _with(target, moved, target.lands_up and not face_down, under)
        self._change(f"{old.label}: {plural(len(moved), 'card')} to {target.label}.", changed)

    def undo(self) -> None:
        if self._before:
            self.piles = self._before.pop()
            self._log.pop()

    def to_json(self, faces: TableFaces) -> PlainTableJson:
        """A stack shows only its top card, and a face-down card only its back."""

        def pile_json(pile: PlainPile) -> PlainPileJson:
            is_held = pile.seat is not None and pile.seat == self.viewer
            cards: list[FaceJson] = [
                (faces.side(shown, is_up or is_held) if (shown := faces.by_key.get(key)) else {}) | {"isUp": is_up}
                for key, is_up in pile.cards[-(MOST_SPREAD if pile.is_spread else 1) :]
            ]
            size = len(pile.cards)
            return {"label": pile.label, "seat": pile.seat, "size": size, "isSpread": pile.is_spread, "cards": cards}

        return {
            "piles": [pile_json(pile) for pile in self.piles],
            "viewer": self.viewer,
            "back": faces.back(),
            "log": [{"rule": "", "words": words} for words in self._log[-UNDO_STEPS:]],
            "canUndo": bool(self._before),
        }

    def _pile(self, index: int) -> PlainPile:
        if not 0 <= index < len(self.piles):
            raise UsageError("There is no such pile.")
        return self.piles[index]

    def _span(self, pile: PlainPile, card: int | None) -> slice:
        if not 0 <= (card or 0) < len(pile.cards):
            raise UsageError(f"{pile.label} has no such card.")
        return slice(None) if card is None else slice(card, card + 1)

    def _change(self, words: str, changed: dict[int, PlainPile]) -> None:
        self._before.append(self.piles)
        self.piles = list((dict(enumerate(self.piles)) | changed).values())
        self._log.append(words)


def _with(pile: PlainPile, cards: Sequence[LaidCard], is_up: bool, under: bool = False) -> PlainPile:
    laid = tuple(LaidCard(card.key, is_up) for card in cards)
    return replace(pile, cards=laid + pile.cards if under else pile.cards + laid)


def _shuffled(cards: Sequence[LaidCard]) -> tuple[LaidCard, ...]:
    return tuple(random.sample(cards, len(cards)))
