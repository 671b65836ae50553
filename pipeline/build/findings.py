"""What drawing found, as diagnostics: each flaw once, at the cell or the layout's key that causes it."""

from collections.abc import Container, Iterable, Sequence

from pipeline.deck.model import DeckCard, LoadedDeck
from pipeline.diagnostics import Diagnostic, Place, Report, Severity, and_list, plural
from pipeline.draw.errors import Flaw
from pipeline.draw.layout.model import Layout


class FaceFindings:
    """Collects the flaws of one deck's faces, each with the cards that have it."""

    def __init__(self, deck: LoadedDeck, layout: Layout, report: Report) -> None:
        self._deck, self._layout, self._report = deck, layout, report
        self._flaws: dict[Flaw, dict[str, DeckCard | None]] = {}
        self.warned_of: Container[str] | None = None  # the codes of the warnings to give; None for all

    @property
    def has_errors(self) -> bool:
        return any(flaw.is_error for flaw in self._flaws)

    def add(self, flaws: Iterable[Flaw], card: DeckCard | None = None) -> None:
        for flaw in flaws:
            self._flaws.setdefault(flaw, {})[card.id if card else ""] = card

    def report(self, only: Iterable[str] | None = None) -> None:
        """Report and forget them. Warnings are given only of the cards in `only`; errors are given of any."""
        wanted = None if only is None else {"", *only}
        failed = {(flaw.at, flaw.typed) for flaw in self._flaws if flaw.is_error}
        unknown = {(flaw.at, flaw.typed): flaw for flaw in self._flaws if flaw.code == "unknown-column"}
        for flaw, found in self._flaws.items():
            kept = [card for key, card in found.items() if flaw.is_error or wanted is None or key in wanted]
            if flaw.is_error:
                if twin := unknown.get((flaw.at, flaw.typed)):  # it knows the table, so its words are better
                    flaw = flaw._replace(message=twin.message, hint=twin.hint)
            elif (flaw.at, flaw.typed) in failed or (self.warned_of is not None and flaw.code not in self.warned_of):
                continue
            if kept:
                self._report.add(self._diagnostic(flaw, sorted(filter(None, kept), key=lambda card: card.row or 0)))
        self._flaws.clear()

    def _diagnostic(self, flaw: Flaw, cards: Sequence[DeckCard]) -> Diagnostic:
        column = _column(flaw, cards[0]) if cards and not flaw.is_error else None
        is_in_table = bool(cards and (column or not flaw.at))
        if column in self._layout.lets and column not in self._deck.origin.columns:  # a text made of several cells
            column = None
        at = self._deck.place(cards[0], column) if is_in_table else flaw.at or Place(self._layout.name)
        # The place names one row at most, so the others go beside their cards.
        says_rows = len(cards) > 1 or not is_in_table
        names = and_list(
            [f"{card.name} in row {card.row}" if says_rows and card.row else card.name for card in cards], 5
        )
        who = f"{names}: " if len(cards) == 1 else f"{plural(len(cards), 'card')} ({names}): " if cards else ""
        ids = tuple(card.id for card in cards)
        severity: Severity = "error" if flaw.is_error else "note" if flaw.is_note else "warning"
        return Diagnostic(severity, flaw.code, who + flaw.message, flaw.hint, at, ids)


def _column(flaw: Flaw, card: DeckCard) -> str | None:
    """The column at fault. A text may print several, and some words of the layout's own."""
    if not flaw.typed:
        return flaw.field
    cells = {"text": card.text, "name": card.name, "subtitle": card.subtitle, **card.fields}
    holding = [key for key, cell in cells.items() if flaw.typed.casefold() in cell.casefold()]
    if holding:
        return flaw.field if flaw.field in holding else holding[0]
    # A filter or the words around it may have changed the cell.
    return flaw.field if flaw.at is None or any(mark in cells.get(flaw.field or "", "") for mark in "*[") else None
