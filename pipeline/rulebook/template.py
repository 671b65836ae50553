"""A rulebook template to pages. A template is Jinja that gives Markdown; only our own are run, never a user's.

What `{{ }}` prints stays text, unless it goes through `| markup`. Besides its names, a template may call:

    cards(keys, captions, text, width)   a row of cards, with Markdown beside them; it leaves out an unprinted one
    table(rows, shares)                  a table whose columns have set shares of the width
    extras()                             the reference cards, to cut out
    page_break()
"""

from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files

from jinja2 import StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

from pipeline.diagnostics import and_list, plural
from pipeline.draw.marks import Face
from pipeline.draw.text.markup import escape
from pipeline.rulebook.flow import Flow
from pipeline.rulebook.inline import mask
from pipeline.rulebook.markdown import FaceOf, MarkdownWriter, paragraphs_of


class _Markdown(str):
    """Text that a template prints as Markdown."""

    __slots__ = ()


def bundled_template(name: str) -> str:
    """The text of templates/rulebooks/NAME.md.j2."""
    return (files("pipeline.templates") / f"rulebooks/{name}.md.j2").read_text("utf-8")


def write_rulebook(
    template: str,
    names: Mapping[str, object],
    flow: Flow,
    face_of: FaceOf = lambda _: None,
    extras: Callable[[], Sequence[Face]] = list,
) -> list[Face]:
    """The pages that this template's text gives with these names."""
    figures: dict[str, Callable[[], None]] = {}

    def figure(draw: Callable[[], None]) -> _Markdown:
        figures[address := f"figure:{len(figures)}"] = draw
        return _Markdown(f"\n\n![]({address})\n\n")

    def cards(keys: Sequence[str], captions: Sequence[str] = (), text: str = "", width: float = 38) -> _Markdown:
        found = {index: face for index, key in enumerate(keys) if (face := face_of(key))}
        if not found:
            return _Markdown(f"\n\n{text}\n\n")
        under = [_plain(caption) for index, caption in enumerate(captions) if index in found]
        return figure(lambda: flow.cards([*found.values()], under, paragraphs_of(text), width))

    def table(rows: Sequence[Sequence[object]], shares: Sequence[float] = ()) -> _Markdown:
        return figure(lambda: flow.table([[_plain(cell) for cell in row] for row in rows], shares))

    environment = SandboxedEnvironment(
        undefined=StrictUndefined,
        finalize=lambda value: value if isinstance(value, _Markdown) else mask(value),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"markup": _Markdown, "plural": plural, "and_list": and_list}
    environment.globals |= {
        "cards": cards,
        "table": table,
        "extras": lambda: figure(lambda: flow.cut_outs(faces) if (faces := extras()) else None),
        "page_break": lambda: figure(flow.page_break),
    }
    MarkdownWriter(flow, face_of, figures).write(environment.from_string(template).render(names))
    return flow.pages()


def _plain(value: object) -> str:
    return escape(" ".join(str(value).split()))
