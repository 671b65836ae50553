"""A rulebook template to pages.

A template gives lines of a small Markdown: `#` to `###` headings, `-` and `1.` items, `>` callouts, `|` table rows and
paragraphs, with the layouts' markup in them. What `{{ }}` prints stays plain, unless it goes through `| markup`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from itertools import groupby
from typing import Any

from jinja2 import StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

from pipeline.build.flow import Flow
from pipeline.diagnostics import and_list, plural
from pipeline.draw.marks import Face


class Markup(str):
    """Text that may hold bold, italic and icons."""

    __slots__ = ()


def _plain(value: object) -> str:
    if isinstance(value, Markup):
        return value
    return re.sub(r"[\\*\[|#>@-]|(?<=\d)\.(?= )", r"\\\g<0>", " ".join(str(value).split()))


def write_rulebook(
    template: str,
    names: Mapping[str, Any],
    flow: Flow,
    face_of: Callable[[str], Face] | None = None,
    extras: Callable[[], Sequence[Face]] = list,
) -> list[Face]:
    """`face_of` gives a card's face by its key or id."""
    figures: list[Callable[[], None]] = []

    def figure(draw: Callable[[], None]) -> Markup:
        figures.append(draw)
        return Markup(f"\n\n@{len(figures) - 1}\n\n")

    def cards(keys: Sequence[str], captions: Sequence[str] = (), text: str = "", width: float = 38) -> Markup:
        """`text` is markup: capture it in the template with `{% set text %}`."""
        faces = [face_of(key) for key in keys] if face_of else []
        beside = "\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n", text.strip()))
        return figure(lambda: flow.cards(faces, [_plain(caption) for caption in captions], beside, width))

    def table(rows: Sequence[Sequence[object]], shares: Sequence[float] = ()) -> Markup:
        return figure(lambda: flow.table([[_plain(cell) for cell in row] for row in rows], shares))

    environment = SandboxedEnvironment(undefined=StrictUndefined, finalize=_plain, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"markup": Markup, "plural": plural, "and_list": and_list}
    environment.globals |= {
        "cards": cards,
        "table": table,
        "extras": lambda: figure(lambda: flow.cut_outs(faces) if (faces := extras()) else None),
        "page_break": lambda: figure(flow.page_break),
    }
    source = (files("pipeline.templates") / f"rulebooks/{template}.md.j2").read_text("utf-8")
    for chunk in re.split(r"\n\s*\n", environment.from_string(source).render(names).strip()):
        _flow_chunk(chunk, flow, figures)
    return flow.pages()


def _flow_chunk(chunk: str, flow: Flow, figures: list[Callable[[], None]]) -> None:
    # A line with no mark of its own runs on from the one before.
    lines = re.split(r"\n(?=#{1,3} |- |\d+\. |\||> )", "\n".join(line.strip() for line in chunk.strip().split("\n")))
    for kind, group in groupby((line.replace("\n", " ") for line in lines if line), lambda line: line[0]):
        if kind == "|":
            flow.table([[cell.strip() for cell in re.findall(r"((?:\\.|[^|\\])*)\|", line[1:])] for line in group])
        elif kind == ">":
            flow.callout(" ".join(line[2:] for line in group))
        else:
            for line in group:
                mark, _, rest = line.partition(" ")
                if kind == "@":
                    figures[int(line[1:])]()
                elif kind == "#":
                    flow.heading(len(mark), rest)
                elif mark == "-" or re.fullmatch(r"\d+\.", mark):
                    flow.paragraph(rest, "•" if mark == "-" else mark)
                else:
                    flow.paragraph(line)
