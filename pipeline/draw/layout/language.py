"""What layouts add to the expression language: colours, markup and the bundled artwork."""

from pipeline.draw.art.artwork import scenes_by_style
from pipeline.draw.colour import BLACK, WHITE, as_hex, lightness, mix, read_colour
from pipeline.draw.errors import DrawError
from pipeline.draw.text.markup import escape
from pipeline.expression import Dialect, ExpressionError, LimitError, as_number, as_text, bounded

LAYOUT = Dialect(
    filters={
        "plain": lambda value: bounded(escape(as_text(value))),
        "lighten": lambda colour, share: as_hex(mix(read_colour(colour), WHITE, as_number(share))),
        "darken": lambda colour, share: as_hex(mix(read_colour(colour), BLACK, as_number(share))),
        "mix": lambda colour, other, share: as_hex(mix(read_colour(colour), read_colour(other), as_number(share))),
        "contrast": lambda colour: "#000000" if lightness(read_colour(colour)) > 0.6 else "#ffffff",
    },
    functions={"artwork": lambda style: scenes_by_style()[style]},
    hints={"for": "repeat an element with its for key, or use | join", "assign": "name values under [let]"},
)


def as_layout_error(error: ExpressionError) -> DrawError:
    return DrawError("too-large" if isinstance(error, LimitError) else "bad-layout", error.message, error.hint)
