"""What a layout may ask of an SVG: one of its layers, and another colour."""

from collections.abc import Sequence

from lxml import etree

from pipeline.diagnostics import did_you_mean, quote
from pipeline.draw.colour import BLACK
from pipeline.draw.errors import DrawError
from pipeline.draw.images.choice import Tint
from pipeline.draw.images.svg.tree import (
    NAMESPACE,
    SHAPES,
    TEXTS,
    UNDRAWN,
    Drawn,
    Element,
    as_css,
    read_paint,
    tag_of,
    view_box,
)

# Inkscape's, Affinity's and Illustrator's names for a layer
_LABELS = ("{http://www.inkscape.org/namespaces/inkscape}label", "{http://www.serif.com/}id", "data-name")


def keep_layer(root: Element, name: str) -> None:
    """Draw only the element with this id or label, where it lies on the page, even if it is hidden there."""
    named = {each.get(key): each for key in (*_LABELS, "id") for each in reversed(list(root.iter())) if each.get(key)}
    layer = named.get(name, {key.casefold(): each for key, each in named.items()}.get(name.casefold()))
    if layer is None:
        layers = [key for key, each in reversed(named.items()) if tag_of(each) in ("g", "symbol")] or list(named)
        hint = did_you_mean(name, layers) if layers else "name the layer in your drawing program, or leave out the #"
        raise DrawError("missing-picture", f"It has no layer {quote(name)}.", hint)
    if any(tag_of(each) in UNDRAWN for each in (layer, *layer.iterancestors())):  # one of a sheet of symbols
        layer.set("id", layer.get("id") or "deckwright-layer")
        use = etree.SubElement(root, f"{NAMESPACE}use", href=f"#{layer.get('id')}")
        if view := view_box(layer):
            root.attrib.update({"viewBox": f"0 0 {view[2]} {view[3]}", "width": "100%", "height": "100%"})
        layer = use
    for element in (layer, *layer.iterancestors()):
        element.attrib.pop("display", None)
        element.attrib.pop("visibility", None)
        if (parent := element.getparent()) is not None:  # the rest stays within reach of `use`
            others = [each for each in parent if each is not element]
            etree.SubElement(parent, f"{NAMESPACE}defs").extend(others)


def recolour(drawn: Sequence[Drawn], tint: Tint) -> bool:
    """Give the colour to `currentColor`, and to a drawing of one colour. Return whether anything took it."""
    painted = [
        (each, key, paint)
        for each in drawn
        if each.tag in SHAPES or each.tag in TEXTS
        for key, default in (("fill", "none" if each.tag == "line" else "black"), ("stroke", "none"))
        if (paint := each.style.get(key, default)) != "none" and (read_paint(paint) or (BLACK, 1))[1]
    ]
    if current := [each for each, _, paint in painted if paint == "currentColor"]:
        taking = [each for each in current if tint.is_asked or "color" not in each.style]
        for each in taking:
            each.element.set("color", as_css(tint.colour))
        return bool(taking)
    paints = [read_paint(paint) for _, _, paint in painted]
    colours = {paint and paint[0] for paint in paints}
    if len(colours) != 1 or None in colours or any(each.tag == "image" for each in drawn):
        return False
    if not tint.is_asked and colours != {BLACK}:
        return False
    for (each, key, _), old in zip(painted, paints, strict=True):
        each.element.set(key, as_css(tint.colour, old[1] if old else 1))
    return True
