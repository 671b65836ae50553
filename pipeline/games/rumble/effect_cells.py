"""An effects cell, in the notation or in JSON, to effects that make sense on their card."""

import json
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from pipeline.deck.identity import Lookup
from pipeline.diagnostics import Place, Report, did_you_mean, quote
from pipeline.games.rumble.notation import parse
from pipeline.games.rumble.tokens import NotationError
from pipeline.games.rumble.wording import LONGEST, guess_notation
from pipeline.read.schema import load_schema, validator
from rules_engine.rumble.cards.dead_effects import dead_parts
from rules_engine.rumble.cards.effect_checks import check_sense, scope_fault
from rules_engine.rumble.cards.effect_json import read_effect
from rules_engine.rumble.cards.effects import EffectError
from rules_engine.rumble.cards.snapshot import read_card
from rules_engine.rumble.cards.stored import EffectData, FilterData
from rules_engine.rumble.text.card_text import card_text

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from jsonschema.protocols import Validator

_DEEPEST_JSON = 20  # more than any effect needs


class EffectCell:
    """One cell of one card. It reports each fault at its place, and `sound` says whether there was none."""

    def __init__(self, text: str, at: Place, card_id: str, report: Report) -> None:
        self.text, self.at, self.cards, self.report = text.strip(), at, [card_id], report
        self.sound = True

    def read(self, card_type: str, throws_out: bool, titles: Lookup, *, is_valid: bool) -> list[EffectData]:
        """If the deck `is_valid`, its effects are known to make sense, which takes as long to test as to read them."""
        found = self._json(card_type, titles) if self.text.startswith(("[", "{")) else self._notation(card_type, titles)
        for given, name in found:
            if is_valid or self._makes_sense(given, name, card_type, throws_out):
                for card in filters(given):
                    if "title" in card:
                        card["title"] = [self._title(title, titles) for title in card["title"]]
        return [given for given, _ in found]

    def _makes_sense(self, given: EffectData, name: str, card_type: str, throws_out: bool) -> bool:
        try:
            effect = read_effect(given)
            check_sense(effect, card_type)
        except EffectError as error:
            self._error("senseless-effect", f"{name} cannot work. {error.why}", error.hint)
            return False
        for dead in islice(dead_parts(effect, card_type), 1):
            if dead.refused:
                self._error("senseless-effect", f"{name} cannot work. {dead.why}", dead.hint)
            else:
                message = f"{name} has a part that does nothing. {dead.why}"
                self.report.warning("idle-effect", message, dead.hint, self.at, self.cards)
        if fault := scope_fault(effect, card_type, throws_out):
            self.report.note("effect-scope", f"{name} {fault[0]} (M13).", fault[1], self.at, self.cards)
        return True

    def _error(self, code: str, message: str, hint: str | None) -> None:
        self.sound = False
        self.report.error(code, message, hint, self.at, self.cards)

    def _title(self, title: str, titles: Lookup) -> str:
        """As the named card spells it, since it is printed."""
        if found := titles.all(title):
            return found[0].name
        self._error("unknown-title", *titles.why_not(title, "card"))
        return title

    def _notation(self, card_type: str, titles: Lookup) -> list[tuple[EffectData, str]]:
        try:
            return [(effect, f"The effect {quote(source, 80)}") for effect, source in parse(self.text)]
        except NotationError as error:
            guess = guess_notation(self.text, card_type, titles.names) if len(self.text) <= LONGEST else ""
            printed = _printed(guess, card_type)
            if printed and _plain_words(printed) == _plain_words(self.text):
                return [(effect, f"The effect {quote(source, 80)}") for effect, source in parse(guess)]
            hint = f"if you mean “{printed}”, write: {guess}" if printed else error.hint
            self._error("unreadable-effect", f"{self._where(error.at)}: {error.why}", hint)
            return []

    def _where(self, at: int) -> str:
        before = f"{'…' if at > 40 else ''}{self.text[max(0, at - 40) : at].strip()}"
        return f"At character {at + 1}, after {quote(before)}" if before else "At the start of the cell"

    def _json(self, card_type: str, titles: Lookup) -> list[tuple[EffectData, str]]:
        try:
            given = json.loads(self.text)
        except json.JSONDecodeError as error:
            hint = 'write a list of effects, such as [{"do": [{"act": "end_turn"}]}], or use the notation'
            self._error("unreadable-effect", f"{self._where(error.pos)}: this is not JSON ({error.msg}).", hint)
            return []
        except (RecursionError, ValueError):
            given = None
        if given is None or _deeper_than(given, _DEEPEST_JSON):
            self._error("unreadable-effect", "The JSON is too deep, or holds too long a number.", "simplify it")
            return []
        effects = given if isinstance(given, list) else [given]
        found: list[tuple[EffectData, str]] = []
        for number, effect in enumerate(effects, 1):
            if isinstance(effect, str):  # a JSON file may list effects in the notation
                part = EffectCell(effect, self.at, self.cards[0], self.report)
                found += part._notation(card_type, titles)
                self.sound &= part.sound
            elif (fault := next(_validator().iter_errors([effect]), None)) is not None:
                self._error("unreadable-effect", *_explain(fault, number))
            else:
                found.append((effect, f"Effect {number}"))
        return found


def _printed(cell: str, card_type: str) -> str:
    """The text that a cell in the notation would print, or "" if it would be refused."""
    try:
        mode = {"type": card_type, "effects": [effect for effect, _ in parse(cell)]}
        card = read_card({"id": "card", "name": "Card", "modes": [mode]})
    except (NotationError, EffectError):
        return ""
    dead = (part for effect in card.modes[0].effects for part in dead_parts(effect, card_type))
    return "" if any(part.refused for part in dead) else card_text(card)


def _plain_words(text: str) -> list[str]:
    """A text's words, but for those that only spell out what is meant anyway, and so may be left out."""
    text = re.sub(r"\b(?:other|of your own|from your own hand)\b", "", text.casefold())
    return [{"an": "a", "1": "a", "cards": "card"}.get(word, word) for word in re.findall(r"\w+|\.(?=\s+\S)", text)]


def filters(value: object) -> Iterator[FilterData]:
    """Every card filter within effects that are known to be well formed."""
    if isinstance(value, list):
        for each in value:
            yield from filters(each)
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from [each] if key in ("card", "only_after") else filters(each)


def _deeper_than(value: object, depth: int) -> bool:
    if not isinstance(value, list | dict):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_deeper_than(each, depth - 1) for each in inner)


@cache
def _validator() -> "Validator":
    return validator(load_schema("rumble-effects"))


def _explain(fault: "ValidationError", number: int) -> tuple[str, str]:
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in list(fault.path)[1:])
    where = f"Effect {number}" + (f", at {path.lstrip('.')}" if path else "")
    schema: Any = fault.schema
    given: Any = fault.instance
    if fault.validator == "enum":
        return f"{where}: {quote(str(given))} is no word of the vocabulary.", did_you_mean(str(given), schema["enum"])
    if fault.validator == "additionalProperties":
        key = next(key for key in given if key not in schema["properties"])
        return f"{where}: the key {quote(key)} does not belong there.", did_you_mean(key, schema["properties"])
    return f"{where}: {fault.message[:120]}.", "hold it against rumble-effects.schema.json"
