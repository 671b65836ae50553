"""The nouns of card text: types, traits, filters and conditions in English."""

from collections.abc import Iterator, Sequence

from rules_engine.core import Catalog
from rules_engine.rumble.cards.effects import KINDS, MEASURES, TRAITS, Condition, Filter
from rules_engine.words import and_list, capital

# Each type and trait, as a card prints it.
TERMS = Catalog(
    "rumble.term",
    {word: word.capitalize() for word in (*KINDS, *TRAITS)}
    | {"high_risk": "High Risk", "pre_match": "Pre-match", "set_up": "Set-up", "throw_out": "Throw-out"}
    | {"ppv": "PPV", "rms": "RMS", "ace": "ACE"},
)
_ADJECTIVES = ("pre_match", "ppv")  # these need "card" after them
ATTACK = "maneuver or action"  # what can be reversed, or succeed, where a filter names no type
_COMMON = ("maneuver", "action", "reversal", ATTACK)


def term(word: str) -> str:
    """A type, trait or subtype in English."""
    return TERMS.templates.get(word) or capital(word)


def join(words: Sequence[str], last: str = "and") -> str:
    """In full: a card's text may leave nothing out."""
    return and_list(words, len(words), last)


def noun(card: Filter, *, many: bool = False, default: str = "card", last: str = "or") -> str:
    """Such as "Heel Strike or Grapple with 5 or more damage"."""
    s = "s" if many else ""
    before = [join([term(word) for word in words], "or") for words in (card.traits, card.subtypes) if words]
    after = list(_bounds(card))
    if card.titles and not (card.types or before):
        head = ("copies of " if many else "") + join(card.titles, last)
    else:
        head = " ".join((*before, join([_type(kind) + s for kind in card.types or (default,)], last)))
        if card.titles:
            head += f" named {join(card.titles, 'or')}"
    return f"{head} with {' and '.join(after)}" if after else head


def a_card(card: Filter, default: str = "card") -> str:
    """With its article, which a title does without."""
    text = noun(card, default=default)
    if card.titles and not (card.types or card.traits or card.subtypes):
        return text
    vowel = (text[0].lower() in "aeiou" and not text.startswith("Uni")) or text.startswith("RMS")
    return f"{'an' if vowel else 'a'} {text}"


def some_cards(card: Filter, count: int | None, up_to: bool = False) -> str:
    if count is None:
        return f"all {noun(card, many=True, last='and')}"
    if count == 1 and not up_to:
        return a_card(card)
    return f"{'up to ' if up_to else ''}{count} {noun(card, many=count > 1)}"


def condition(test: Condition, target: str) -> str:
    """A clause to follow "if". `target` is what the text calls the target."""
    if test.test in MEASURES:
        return _measure(test, target)
    if test.test == "after":
        whose = "your" if test.who == "you" else f"{target}'s"
        return f"{whose} last card this turn was {a_card(test.card)}"
    if test.test == "reversed":
        return f"this reversed {a_card(test.card)}"
    if test.test == "from":
        return "this is played from your hand" if test.zone == "hand" else "this is overturned"
    ring = {"you": "your", "any": "any"}.get(test.who, f"{target}'s")
    if test.least > 1:
        return f"at least {some_cards(test.card, test.least)} are in {ring.replace('any', 'any one')} Ring"
    return f"{a_card(test.card)} is in {ring} Ring"


def _type(kind: str) -> str:
    if kind in (*_COMMON, "card"):
        return kind
    return f"{term(kind)} card" if kind in _ADJECTIVES else term(kind)


def _range(least: int | None, most: int | None) -> str:
    if least is not None and most is not None:
        return str(least) if least == most else f"{least} to {most}"
    if most is not None:
        return f"{most} or less" if most else "0"
    return "" if least is None else f"{least} or more"


def _bounds(card: Filter) -> Iterator[str]:
    if amount := _range(card.min_damage, card.max_damage):
        yield f"{amount} damage"
    if amount := _range(card.min_cost, card.max_cost):
        yield f"a cost of {amount}"
    for bound in card.by_fortitude:
        what, end = "damage" if bound.endswith("damage") else "a cost", "least" if bound.startswith("min") else "most"
        yield f"{what} of at {end} your Fortitude"


def _measure(test: Condition, target: str) -> str:
    has, whose = ("you have", "your") if test.who == "you" else (f"{target} has", f"{target}'s")
    if test.test in ("hand", "arsenal"):
        where = "in hand" if test.test == "hand" else f"in {'your' if test.who == 'you' else 'their'} Arsenal"
        if test.than is None:
            before, after = {
                "<": ("fewer", "than"),
                "<=": ("no more", "than"),
                "=": ("as many", "as"),
                ">=": ("at least as many", "as"),
                ">": ("more", "than"),
            }[test.compare]
            return f"{has} {before} cards {where} {after} {target}"
        if test.than == 0 and test.compare in ("<=", "="):
            return f"{has} no cards {where}"
        amount = {"<": "fewer than", "<=": "at most", "=": "exactly", ">=": "at least", ">": "more than"}[test.compare]
        return f"{has} {amount} {test.than} card{'' if test.than == 1 else 's'} {where}"
    what = "Fortitude" if test.test == "fortitude" else "Superstar value"
    amount = {"<": "lower than", "<=": "at most", "=": "equal to", ">=": "at least", ">": "higher than"}[test.compare]
    than = f"{target}'s" if test.than is None else test.than
    return f"{whose} {what} is {amount} {than}"
