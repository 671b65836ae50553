"""The values in an SVG that a browser draws, and that resvg would print black or skip, in silence."""

import re
from collections.abc import Iterator, Sequence

from pipeline.draw.images.svg.styles import COLOURS
from pipeline.draw.images.svg.tree import NAMESPACE, TEXTS, Drawn, Element, read_transform

_OFF = "|none|inherit|initial|unset"
# For each property, all that resvg is known to read of it, once `inline_styles` has been over it.
_SUPPORTED = {
    **dict.fromkeys(COLOURS, rf"rgba\([\d,.]*\)|url\(.*|currentColor|context-\w+|{_OFF}"),
    **dict.fromkeys(("clip-path", "mask"), rf"url\(.*|{_OFF}"),
    **dict.fromkeys(("mask-image", "background-image", "backdrop-filter", "rotate", "scale", "translate"), _OFF),
    **dict.fromkeys(("text-transform", "text-shadow"), _OFF),
    **dict.fromkeys(
        ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "stroke-width", "font-size", "letter-spacing"),
        r"(?!.*(\(|\d(rem|ch|v[a-z]+)\b)).*",
    ),
}


def unsupported_values(root: Element, drawn: Sequence[Drawn]) -> Iterator[str]:
    """Each as CSS writes it, such as `clip-path: circle(20px)`."""
    has_text = any(each.tag in TEXTS for each in drawn)
    given: dict[tuple[str, str], None] = {}
    for element, tag, _, style in drawn:
        if not tag.startswith(("animate", "set")):  # whose `fill` is no colour
            given |= {each: None for each in element.items() if not (each[0] == "rotate" and tag in TEXTS)}
        if element.get("pathLength") and style.get("stroke-dasharray", "none") != "none":
            yield f"pathLength: {element.get('pathLength')}"
    given |= {each: None for stop in root.iter(f"{NAMESPACE}stop") for each in stop.items()}
    for name, value in given:
        if name == "transform":
            is_supported = value == "none" or read_transform(value) is not None
        elif name.startswith(("text-", "font-", "letter-")) and not has_text:
            is_supported = True
        else:
            is_supported = name not in _SUPPORTED or bool(re.fullmatch(_SUPPORTED[name], value, re.DOTALL))
        if not is_supported:
            yield f"{name}: {value}"
