"""What layouts add to the expression language: colours, units, markup, printed words and the bundled artwork."""

from decimal import Decimal

from pipeline.diagnostics import did_you_mean, quote
from pipeline.draw.art.artwork import scenes_by_style
from pipeline.draw.colour import BLACK, WHITE, as_hex, lightness, mix, read_colour
from pipeline.draw.errors import DrawError
from pipeline.draw.layout.units import length_of, with_units
from pipeline.draw.text.markup import escape
from pipeline.expression import Dialect, ExpressionError, LimitError, Names, Value, as_number, as_text, bounded
from pipeline.expression.filters import FILTERS
from pipeline.languages import CATALOGS
from rules_engine.core.messages import Language

LANGUAGE = "say()"  # the name under which a layout is given the build's Language: no expression can spell it


def _say(language: Language, key: str, arguments: Names | None = None) -> str:
    """`say('table.key', {'count': 2})` in a layout: one of our printed words, in the build's language."""
    table, _, name = key.partition(".")
    if name not in CATALOGS.get(table, ()):
        known = [f"{each.name}.{word}" for each in CATALOGS.values() for word in each.templates]
        raise ExpressionError(f"There are no words with the key {quote(key)}.", did_you_mean(key, known))
    given = {slot: value if type(value) is int else as_text(value) for slot, value in (arguments or {}).items()}
    try:
        return bounded(language.say(CATALOGS[table](name, **given)))
    except KeyError as error:
        raise ExpressionError(f"{quote(key)} needs a value for {error}.", f"add {{{error}: …}} after the key") from None


def _number(language: Language, value: Value, places: Value = None) -> str:
    """`number(card.cost / 2)` in a layout: a number as the build's language writes it. A blank stays blank."""
    if value == "":
        return ""
    number = as_number(value)
    text = (
        as_text(number)
        if places is None
        else f"{FILTERS['round'](number, places):.{max(0, min(int(as_number(places)), 10))}f}"
    )
    return language.number(Decimal(text), abs(number) >= 10_000)


LAYOUT = Dialect(
    filters={
        "plain": lambda value: bounded(escape(as_text(value))),
        "lighten": lambda colour, share: as_hex(mix(read_colour(colour), WHITE, as_number(share))),
        "darken": lambda colour, share: as_hex(mix(read_colour(colour), BLACK, as_number(share))),
        "mix": lambda colour, other, share: as_hex(mix(read_colour(colour), read_colour(other), as_number(share))),
        "contrast": lambda colour: "#000000" if lightness(read_colour(colour)) > 0.6 else "#ffffff",
    },
    functions={"artwork": lambda style: scenes_by_style()[style], "say": _say, "number": _number, "_length": length_of},
    rewrite=with_units,
    implied={"say": LANGUAGE, "number": LANGUAGE},
    hints={"for": "repeat an element with its for key, or use | join", "assign": "name values under [let]"},
)


def as_layout_error(error: ExpressionError) -> DrawError:
    return DrawError("too-large" if isinstance(error, LimitError) else "bad-layout", error.message, error.hint)
