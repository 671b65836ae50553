"""A row of the card table to the engine's card, with every fault reported at its cell."""

from pipeline.deck.identity import Lookup
from pipeline.deck.model import DeckCard, LoadedDeck
from pipeline.diagnostics import Report, quote
from pipeline.games.rumble.effect_cells import EffectCell
from rules_engine import OpenDict
from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.model import RumbleCard
from rules_engine.rumble.cards.snapshot import read_card
from rules_engine.rumble.cards.stored import ModeData, RumbleRow
from rules_engine.rumble.text.phrases import term

_USED_BY = {
    "cost": fx.PLAYED,
    "damage": fx.PLAYED,
    "stun": fx.MANEUVERS,
    "hand_size": ("superstar",),
    "value": ("superstar",),
    "logo": (*fx.PLAYED, *fx.PRE_MATCH),
}


class RowReader:
    """Reads the rows of one set. If it `is_valid`, the slow tests of its effects are skipped."""

    def __init__(self, deck: LoadedDeck, report: Report, *, is_valid: bool = False) -> None:
        self.deck, self.report, self.is_valid = deck, report, is_valid
        self.cards = Lookup(deck.cards)
        # A row whose type is at fault may be a Superstar: its one error is enough.
        self.superstars = Lookup(card for card in deck.cards if card.values.get("type", "superstar") == "superstar")
        self._faulty = {(each.place.row, each.place.column) for each in report if each.place.file == deck.origin.file}

    def entry(self, card: DeckCard) -> RumbleRow | None:
        """The card as the snapshot holds it, less any cell of effects that is at fault. None if it has no type."""
        if "type" not in card.values:
            return None
        modes = [self._mode(card, card.values["type"], "")]
        if self._is_hybrid(card):
            modes.append(self._mode(card, card.values["hybrid"], "hybrid_"))
        used = self._used(card, [mode["type"] for mode in modes])
        for mode in modes:
            cost = used.get("cost", 0) if mode is modes[0] else card.values.get("hybrid_cost", used.get("cost", 0))
            if cost:
                mode["cost"] = cost
        entry: RumbleRow = {"id": card.id, "name": card.name, "modes": modes}
        for column in ("damage", "stun", "hand_size", "value"):
            if used.get(column):
                entry[column] = used[column]
        if traits := self._traits(card):
            entry["traits"] = traits
        if subtypes := list(dict.fromkeys(word.casefold() for word in card.values.get("subtypes", ()))):
            entry["subtypes"] = subtypes
        if "logo" in used and (logo := self._logo(card)):
            entry["logo"] = logo
        return entry

    def checked(self, card: DeckCard, entry: RumbleRow) -> RumbleCard:
        """The engine's card for an entry, with no effects if they make no sense together."""
        try:
            return read_card(entry)
        except fx.EffectError as error:
            self._error("senseless-effect", error.why, error.hint, card, "effects")
        for mode in entry["modes"]:
            mode.pop("effects", None)
        return read_card(entry)

    def _error(self, code: str, message: str, hint: str | None, card: DeckCard, column: str) -> None:
        self.report.error(code, message, hint, self.deck.place(card, column), [card.id])

    def _is_hybrid(self, card: DeckCard) -> bool:
        first, second = card.values["type"], card.values.get("hybrid")
        if second is None:
            given = [column for column in card.values if column.startswith("hybrid_")]
            if given and (card.row, "hybrid") not in self._faulty:
                message = f"The card has {given[0].replace('_', ' ')}, but no second type."
                self._error("bad-hybrid", message, 'name the second mode\'s type under "hybrid"', card, given[0])
            return False
        if first == second or first not in fx.PLAYED:
            message = f"A card cannot be a hybrid of {term(first)} and {term(second)} (S10)."
            self._error(
                "bad-hybrid", message, "join two different types of maneuver, action or reversal", card, "hybrid"
            )
            return False
        return True

    def _mode(self, card: DeckCard, card_type: str, prefix: str) -> ModeData:
        throws_out = "throw_out" in card.values.get(f"{prefix}traits", ())
        if throws_out and card_type not in (*fx.MANEUVERS, "action"):
            message = f"Only a maneuver or an action can throw a player out, and this is a {term(card_type)} card (B2)."
            self._error("bad-trait", message, "take throw-out away", card, f"{prefix}traits")
            throws_out = False
        column = f"{prefix}effects"
        cell = EffectCell(card.values.get(column, ""), self.deck.place(card, column), card.id, self.report)
        effects = cell.read(card_type, throws_out, self.cards, is_valid=self.is_valid)
        mode: ModeData = {"type": card_type}
        if throws_out:
            mode["throw_out"] = True
        if effects and cell.sound:
            mode["effects"] = effects
        return mode

    def _used(self, card: DeckCard, types: list[str]) -> OpenDict:
        """The values that a card of these types has."""
        used = {}
        for column, users in _USED_BY.items():
            value = card.values.get(column)
            if value is None:
                if users == ("superstar",) and types == ["superstar"] and (card.row, column) not in self._faulty:
                    message = f"The Superstar has no {column.replace('_', ' ')} (S1)."
                    self._error("superstar-incomplete", message, "write a whole number", card, column)
            elif any(each in users for each in types):
                used[column] = value
            elif value and not (column == "logo" and card in self.superstars.all(value)):
                what = f"A card of type {term(types[0])} has no {column.replace('_', ' ')}"
                message = f"{what}, so {quote(str(value))} does nothing."
                self.report.warning("unused-value", message, "empty the cell", self.deck.place(card, column), [card.id])
        return used

    def _traits(self, card: DeckCard) -> list[str]:
        traits = [trait for trait in fx.TRAITS if trait in card.values.get("traits", ()) and trait != "throw_out"]
        if "heel" in traits and "face" in traits:
            self._error("bad-trait", "A card cannot be both Heel and Face (S1).", "keep one of them", card, "traits")
            return traits[2:]
        return traits

    def _logo(self, card: DeckCard) -> str:
        cell = card.values["logo"]
        if owner := self.superstars.one(cell):
            return owner.id
        self._error("unknown-superstar", *self.superstars.why_not(cell, "Superstar"), card, "logo")
        return ""
