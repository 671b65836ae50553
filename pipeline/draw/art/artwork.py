"""The SVG scenes in `templates/art`, which a layout reads with `artwork(style)` and colours as it likes.

A file is one scene. Each `<svg>` inside it is that scene in the style that its `id` names, and each `<path>` is the
layer that its `class` names. The colours in the files are only for whoever edits them.
"""

from functools import cache

from pipeline.bundled import TEMPLATES

Scenes = dict[str, dict[str, str]]  # by scene and layer: SVG path data


@cache
def scenes_by_style() -> dict[str, Scenes]:
    from xml.etree import ElementTree

    styles: dict[str, Scenes] = {}
    for file in sorted((TEMPLATES / "art").glob("*.svg")):
        for drawing in ElementTree.parse(file).getroot().iterfind("{*}svg"):
            layers = {path.attrib["class"]: path.attrib["d"] for path in drawing.iterfind("{*}path")}
            styles.setdefault(drawing.attrib["id"], {})[file.stem] = layers
    return styles
