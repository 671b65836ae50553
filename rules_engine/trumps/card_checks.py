"""T1 to T4, which are about the cards: the snapshot's values against their print, and against the engine's ranks."""

import re
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import floor

from rules_engine.core import Audit
from rules_engine.trumps.pack import CardData, Pack, StatData, TrumpsSnapshot

_STANDARD_STATS = {"weight", "height", "bmi", "matches", "reign_days"}
_STANDARD_SIZE = 23
_BMI = "kg(weight)/m(height)**2"
_KILOGRAMS = {"lb": Fraction("0.45359237"), "kg": Fraction(1)}
_METRES = {"ft-in": Fraction("0.0254"), "in": Fraction("0.0254"), "cm": Fraction(1, 100), "m": Fraction(1)}


def check_ranks(audit: Audit, snapshot: TrumpsSnapshot, pack: Pack) -> None:
    """T1 covers the standard deck and its stats, and T4 whatever differs from them."""
    stats, cards = snapshot["stats"], snapshot["cards"]
    standard = {stat["key"] for stat in stats} == _STANDARD_STATS
    size = sum(card["count"] for card in cards)
    whole = (pack.size, len(pack.ids), len(pack.ranks)) == (size, len(cards), len(stats))
    audit.check("T1" if standard and size == _STANDARD_SIZE else "T4", whole, "The engine's pack is not the deck.")
    for index, stat in enumerate(stats if whole else ()):
        ranks, low = pack.ranks[index], stat["best"] == "low"
        values = [Decimal(card["values"][index]) for card in cards]
        rule = "T1" if standard and not low else "T4"
        # Neighbours in order of value are enough: the order of all pairs follows from theirs.
        for worse, better in pairwise(sorted(range(len(cards)), key=values.__getitem__, reverse=low)):
            level = values[worse] == values[better]
            holds = ranks[worse] == ranks[better] if level else ranks[worse] < ranks[better]
            fault = "" if holds else _misranked(cards[better], cards[worse], stat, index, level)
            audit.check("T3" if level else rule, holds, fault)


def _misranked(better: CardData, worse: CardData, stat: StatData, index: int, level: bool) -> str:
    one, other = (f"{card['name']} ({card['printed'][index]})" for card in (better, worse))
    return f"In {stat['label']}, {one} should {'draw with' if level else 'beat'} {other}, but does not."


def check_print(audit: Audit, snapshot: TrumpsSnapshot) -> None:
    """T3: the digits of each compared value are the ones on the card, and one text means one value."""
    for index, stat in enumerate(snapshot["stats"]):
        meanings: dict[str, Decimal] = {}
        for card in snapshot["cards"]:
            value, text = Decimal(card["values"][index]), card["printed"][index]
            if text in meanings:
                holds = meanings[text] == value
            else:
                meanings[text] = value
                holds = _digits_of(value, stat["unit"]) in re.sub(r"\D", "", text)
            fault = "" if holds else f"{card['name']} prints {text} for {stat['label']}, but plays as {value}."
            audit.check("T3", holds, fault)


def _digits_of(value: Decimal, unit: str) -> str:
    whole, _, decimals = format(value.copy_abs(), "f").partition(".")
    if unit == "ft-in":
        feet, inches = divmod(int(whole), 12)
        whole = f"{feet or ''}{inches}"
    return whole + decimals.rstrip("0")


def check_bmi(audit: Audit, snapshot: TrumpsSnapshot) -> None:
    """T2 and T3, where BMI is derived by the standard formula: work it out again, exactly."""
    stats = {stat["key"]: stat for stat in snapshot["stats"]}
    place = {key: index for index, key in enumerate(stats)}
    if not {"weight", "height", "bmi"} <= stats.keys() or "".join(stats["bmi"].get("derive", "").split()) != _BMI:
        return
    kilograms, metres = _KILOGRAMS.get(stats["weight"]["unit"]), _METRES.get(stats["height"]["unit"])
    if kilograms is None or metres is None:
        return
    step = Fraction(1, 10 ** stats["bmi"]["decimals"])
    for card in snapshot["cards"]:
        weight, height, bmi = (Fraction(card["values"][place[key]]) for key in ("weight", "height", "bmi"))
        if weight < 0 or not height:
            continue
        exact = weight * kilograms / (height * metres) ** 2
        rounded = floor(exact / step + Fraction(1, 2)) * step
        near = bmi == rounded or abs(bmi - exact) < step  # a near miss is a fault of rounding, not of the formula
        printed = card["printed"][place["bmi"]]
        fault = "" if bmi == rounded else f"{card['name']} prints a BMI of {printed}, but it is {float(exact):.4f}."
        audit.check("T2", near, fault)
        if near:
            audit.check("T3", bmi == rounded, fault)
