"""An SVG's CSS, worked out once and written into its elements as attributes.

Both ways of drawing then see the same values, and resvg is spared CSS, of which it knows little and is slow on much.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import cssselect2
import tinycss2

from pipeline.draw.errors import DrawError
from pipeline.draw.images.svg.tree import NAMESPACE, Element, as_css, read_paint

_Declarations = tuple[tuple[str, str, bool], ...]  # each a name, a value, and whether it is !important
_MOST_WORK = 1_000_000  # tries of a selector on an element, and values set
_MOST_SELECTORS = 20_000
COLOURS = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color")
_KEYWORD = re.compile(r"(?i)none|inherit|initial|unset|currentcolor|context-\w+|canvas")  # that may stand for a colour
_ON_PAPER = re.compile(r"(?i)(\s|,|only|all|screen|print|and|\(\s*prefers-color-scheme\s*:\s*light\s*\))*")
_STYLE_ONLY = ("mix-blend-mode", "isolation", "font-kerning", "background-color")  # which resvg takes from no attribute
_NOT_CSS = ("id", "href", "style", "class", "xmlns")
_FONT = re.compile(r"(.*?)(?<!\S)(\d*\.?\d+(?:px|pt|em|mm|%))\s*(?:/\s*\S+)?\s(.+)")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")


@dataclass
class _StyleBudget:
    left: int = _MOST_WORK

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            hint = "save it with presentation attributes in place of CSS, or as PNG"
            raise DrawError("too-large", "Its style sheet is past the limit: it would take too long.", hint)

    def charging(self, test: Callable[[Any], bool], work: int) -> Callable[[Any], bool]:
        def charged(element: Any) -> bool:
            self.spend(work)
            return test(element)

        return charged


def inline_styles(root: Element) -> list[str]:
    """Apply every style sheet and `style`, and remove the sheets. Returns the heads of rules that it cannot apply."""
    budget, skipped = _StyleBudget(), list[str]()
    matcher = _matcher(root, budget, skipped)
    found: dict[Element, _Declarations] = {}
    if matcher.order:
        for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            rules = [payload for _, _, pseudo, payload in matcher.match(wrapper) if not pseudo]
            budget.spend(sum(map(len, rules)))
            found[wrapper.etree_element] = tuple(each for rule in rules for each in rule)
    variables: dict[Element | None, Mapping[str, str]] = {None: {}}
    for element in list(root.iter()):
        given = (*found.get(element, ()), *_declarations(element.attrib.pop("style", "")))
        values = {name: value for name, value, _ in sorted(given, key=lambda each: each[2])}
        known = variables[element.getparent()]
        if own := {name: value for name, value in values.items() if name.startswith("--")}:
            budget.spend(len(known))
            known = {**known, **own}
        variables[element] = known
        if element is root:  # a page's layout, which says nothing of the picture's shape
            values = {name: value for name, value in values.items() if name not in ("width", "height")}
        _set(element, values, known)
    for sheet in list(root.iter(f"{NAMESPACE}style")):
        sheet.text = None
    return skipped


def _matcher(root: Element, budget: _StyleBudget, skipped: list[str]) -> cssselect2.Matcher:
    matcher = cssselect2.Matcher()
    sheets = ["".join(sheet.itertext()) for sheet in root.iter(f"{NAMESPACE}style")]
    if not sheets:
        return matcher
    depth = max(sum(1 for _ in leaf.iterancestors()) for leaf in root.iter() if not len(leaf)) + 1
    breadth, size = max(map(len, root.iter())), sum(1 for _ in root.iter())
    for rule in (rule for sheet in sheets for rule in _rules(tinycss2.parse_stylesheet(sheet, True, True), skipped)):
        if any(token.type == "{} block" for token in rule.content):
            skipped.append(f"{tinycss2.serialize(rule.prelude).strip()} {{ … {{ }} }}")
        declarations = _declarations(tinycss2.serialize(rule.content))
        with suppress(cssselect2.SelectorError):  # a browser skips it too
            for parsed, text in _selectors(rule.prelude):
                budget.spend(_MOST_WORK // _MOST_SELECTORS)
                # Each of these parts of a selector searches the ancestors, the siblings or the whole tree.
                ancestors = len(re.findall(r"[^\s>+~]\s+(?=[^\s>+~])", text))
                siblings = len(re.findall(r"~(?!=)|-of-type|\sof\s", text))
                work = depth ** min(ancestors, 9) // 2**ancestors * breadth ** min(siblings, 9)
                parsed.test = budget.charging(parsed.test, max(1, work) * size ** min(text.count(":has("), 9))
                matcher.add_selector(parsed, declarations)
    return matcher


def _selectors(prelude: list[Any]) -> Iterator[tuple[Any, str]]:
    """Each selector of a rule's list, compiled and as text."""
    parts: list[list[Any]] = [[]]
    for token in prelude:
        if token == ",":
            parts.append([])
        else:
            parts[-1].append(token)
    for part in parts:
        yield cssselect2.compile_selector_list(part)[0], tinycss2.serialize(part)


def _rules(sheet: list[Any], skipped: list[str]) -> Iterator[Any]:
    """The rules that hold on paper. `@import` and `@font-face`, which could lead outside, are not among them."""
    for rule in sheet:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.content:
            kind, test = rule.lower_at_keyword, tinycss2.serialize(rule.prelude).strip()
            is_met = _ON_PAPER.fullmatch(test) if kind == "media" else kind == "supports" and not test.startswith("not")
            if is_met or kind == "layer":
                yield from _rules(tinycss2.parse_rule_list(rule.content, True, True), skipped)
            elif kind in ("container", "scope") or (kind == "media" and re.search("width|height|orientation", test)):
                skipped.append(f"@{kind} {test}")


@lru_cache(maxsize=1024)
def _declarations(css: str) -> _Declarations:
    found = []
    for each in tinycss2.parse_blocks_contents(css, True, True):
        if each.type == "declaration":
            name = each.name if each.name.startswith("--") else each.lower_name
            values = _longhands(name, tinycss2.serialize(each.value).strip())
            found += [(key, value, each.important) for key, value in values.items() if not _is_void(key, value)]
    return tuple(found)


def _is_void(name: str, value: str) -> bool:
    """Whether a browser ignores it, and keeps the colour from before, as with `stroke="null"`."""
    return name in COLOURS and "(" not in value and not (_KEYWORD.fullmatch(value) or read_paint(value))


def _longhands(name: str, value: str) -> dict[str, str]:
    if name == "marker":
        return dict.fromkeys(("marker-start", "marker-mid", "marker-end"), value)
    if name == "font" and (font := _FONT.fullmatch(value[:300])):
        weight = re.search(r"bold(er)?|lighter|[1-9]00", font[1])
        return {
            "font-size": font[2],
            "font-family": font[3].strip(),
            "font-weight": weight[0] if weight else "normal",
            "font-style": "italic" if re.search("italic|oblique", font[1]) else "normal",
        }
    if name == "transform":  # as the attribute writes it
        value = re.sub(r"(translate|scale)Y\(", lambda found: f"{found[1]}({int(found[1] == 'scale')},", value)
        value = re.sub(r"scaleX\(([^()]*)", r"scale(\1,1", value).replace("translateX", "translate")
        return {name: re.sub("px|deg", "", value)}
    if name == "d":
        return {name: value.removeprefix("path(").strip("\"') ")}
    return {"background-color" if name == "background" else name: value}


def _set(element: Element, values: Mapping[str, str], variables: Mapping[str, str]) -> None:
    for name, value in values.items():
        if re.fullmatch("[a-z][a-z-]*", name) and name not in _NOT_CSS and value.isprintable() | ("\n" in value):
            element.set(name, value)
    for name, value in element.items():
        if "var(" in value or name in COLOURS or "url(" in value:
            for _ in range(5):  # a variable may name another
                if len(value) < 1000:
                    value = _VARIABLE.sub(lambda found: variables.get(found[1], found[2] or "inherit")[:1000], value)
            value = re.sub(r"""url\(\s*["']?(#[^"')\s]*)["']?\s*\)""", r"url(\1)", value.strip())
            if _is_void(name, value):
                del element.attrib[name]
                continue
            paint = read_paint(value) if name in COLOURS else None
            element.set(name, as_css(*paint) if paint else "currentColor" if value.lower() == "currentcolor" else value)
    if style := ";".join(f"{name}:{element.get(name)}" for name in _STYLE_ONLY if name in values and element.get(name)):
        element.set("style", style)
