"""A rulebook template to pages. A template is Jinja that gives Markdown; only our own are run, never a user's.

What `{{ }}` prints stays text, unless it goes through `| markup`. Besides its names, a template may call:

    cards(keys, captions, text, width)   a row of cards, with Markdown beside them; it leaves out an unprinted one
    table(rows, shares)                  a table whose columns have set shares of the width
    extras()                             the reference cards, to cut out
    page_break()
    chapter()                            the designer's own rulebook, if there is one; by default it comes last
"""

from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from itertools import chain, repeat

from jinja2 import StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

from pipeline.diagnostics import and_list, plural
from pipeline.draw.marks import Face
from pipeline.draw.text.markup import escape
from pipeline.languages import fallbacks
from pipeline.rulebook.flow import Flow
from pipeline.rulebook.inline import mask
from pipeline.rulebook.markdown import MarkdownWriter, paragraphs_of, parse
from pipeline.rulebook.strips import Illustration
from pipeline.rulebook.tables import TableCell
from rules_engine.core.messages import ENGLISH, Language

FaceOf = Callable[[str], Face | None]  # a card's front by its key; None if there is no such card


class _Markdown(str):
    """Text that a template prints as Markdown."""

    __slots__ = ()


def bundled_template(name: str, language: Language = ENGLISH) -> str:
    """The text of templates/rulebooks/NAME.CODE.md.j2; or else of the English NAME.md.j2, which the language notes."""
    folder = files("pipeline.templates") / "rulebooks"
    for code in fallbacks(language.code):
        if (path := folder / f"{name}.{code}.md.j2").is_file():
            return path.read_text("utf-8")
    language.stays_english("our part of the rulebook")
    return (folder / f"{name}.md.j2").read_text("utf-8")


def write_template(
    template: str,
    names: Mapping[str, object],
    flow: Flow,
    face_of: FaceOf = lambda _: None,
    extras: Callable[[], Sequence[Face]] = list,
    chapter: Callable[[], None] = lambda: None,
) -> None:
    """Add to the flow what this template's text gives with these names."""
    blocks: dict[str, Callable[[], None]] = {}

    def block(draw: Callable[[], None]) -> _Markdown:
        blocks[address := f"block:{len(blocks)}"] = draw
        return _Markdown(f"\n\n![]({address})\n\n")

    def cards(keys: Sequence[str], captions: Sequence[str] = (), text: str = "", width: float = 38) -> _Markdown:
        captioned = zip(keys, chain(captions, repeat("")), strict=False)
        shown = [Illustration(face, width, _plain(caption)) for key, caption in captioned if (face := face_of(key))]
        return block(lambda: flow.illustrations(shown, paragraphs_of(text))) if shown else _Markdown(f"\n\n{text}\n\n")

    def table(rows: Sequence[Sequence[object]], shares: Sequence[float] = ()) -> _Markdown:
        return block(lambda: flow.table([[TableCell(_plain(cell)) for cell in row] for row in rows], shares))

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
        "extras": lambda: block(lambda: flow.cut_outs(faces) if (faces := extras()) else None),
        "page_break": lambda: block(flow.page_break),
        "chapter": lambda: block(chapter),
    }
    MarkdownWriter(flow, blocks).write(parse(environment.from_string(template).render(names)))
    if chapter not in blocks.values():
        chapter()


def _plain(value: object) -> str:
    return escape(" ".join(str(value).split()))
