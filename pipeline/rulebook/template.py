"""A rulebook template to pages. A template is Jinja that gives Markdown; only our own are run, never a user's.

What `{{ }}` prints stays text, unless it goes through `| markup`. Besides its names, a template may call:

    cards(keys, captions, text, width)   a row of cards, with Markdown beside them; it leaves out an unprinted one
    table(rows, shares)                  a table whose columns have set shares of the width
    table_picture(moment, caption)       the table at a `TableMoment`; nothing for None
    {% call boxed(title) %}…{% endcall %}   an example, in a panel that stays on one page
    say(key, …)                          words of templates/languages, such as 'rulebook.notes', or a `Message`
    prose(key, …)                        the same, where their **bold** and *italic* count
    words(table, …)                      `prose` for the keys of one table, with some arguments given already
    page_break()
    chapter()                            the designer's own rulebook, if there is one; by default it comes last

`leaflet` is true if the pages are the panels of a leaflet.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import chain, repeat

from jinja2 import FunctionLoader, StrictUndefined, Template
from jinja2.sandbox import SandboxedEnvironment

from pipeline.bundled import TEMPLATES
from pipeline.diagnostics import capital
from pipeline.draw.marks import Face
from pipeline.draw.text.markup import escape
from pipeline.languages import CATALOGS, book_catalogs
from pipeline.pdf import MM
from pipeline.rulebook.examples import TableMoment
from pipeline.rulebook.flow import Flow
from pipeline.rulebook.inline import mask, one_line
from pipeline.rulebook.markdown import MarkdownWriter, paragraphs_of, parse
from pipeline.rulebook.strips import Illustration
from pipeline.rulebook.table_picture import TablePicture
from pipeline.rulebook.tables import TableCell
from rules_engine.core.messages import Argument, Message

_LEAST_TABLE = 80  # mm, of a table's picture that fills up a page
_STAR = "\U0002fffe"  # a noncharacter, for a star of the designer's while ours are read
FaceOf = Callable[[str, str], Face | None]  # a card's front, by its key or id and its owner's id or ""; None if none


class _Markdown(str):
    """Text that a template prints as Markdown."""

    __slots__ = ()


def bundled_template(name: str) -> str:
    """The text of templates/rulebooks/NAME.md.j2."""
    return (TEMPLATES / f"rulebooks/{name}.md.j2").read_text("utf-8")


def write_template(
    template: str,
    names: Mapping[str, object],
    flow: Flow,
    face_of: FaceOf = lambda *_: None,
    back: Callable[[], Face] | None = None,
    chapter: Callable[[], None] = lambda: None,
) -> None:
    """Add to the flow what this template's text gives with these names."""
    blocks: dict[str, Callable[[], None]] = {}

    def block(draw: Callable[[], None]) -> _Markdown:
        blocks[address := f"block:{len(blocks)}"] = draw
        return _Markdown(f"\n\n![]({address})\n\n")

    def cards(keys: Sequence[str], captions: Sequence[str] = (), text: str = "", width: float = 38) -> _Markdown:
        captioned = zip(keys, chain(captions, repeat("")), strict=False)
        shown = [Illustration(face, width, _plain(caption)) for key, caption in captioned if (face := face_of(key, ""))]
        return block(lambda: flow.illustrations(shown, paragraphs_of(text))) if shown else _Markdown(f"\n\n{text}\n\n")

    def table(rows: Sequence[Sequence[object]], shares: Sequence[float] = ()) -> _Markdown:
        return block(lambda: flow.table([[TableCell(_plain(cell)) for cell in row] for row in rows], shares))

    def table_picture(moment: TableMoment | None, caption: str = "") -> _Markdown:
        def draw() -> None:
            if not (moment and back):
                return
            picture, left = TablePicture(moment, face_of, back(), flow.style), flow.room_left - 14
            face = picture.face(flow.new_sketch(), flow.room[0], min(left, flow.style.table_height))
            scale = min(1, left / (face.height / MM))  # a little smaller is better than a gap on this page
            if scale < 0.8 or left < min(_LEAST_TABLE, flow.room[1] * 0.6):  # to the next page
                tallest = min(flow.room[1], flow.style.table_height)
                face, scale = picture.face(flow.new_sketch(), flow.room[0], tallest), 1
            flow.illustrations([Illustration(face, flow.room[0] * scale, _plain(caption), frame="")])

        return block(draw)

    def boxed(title: str, caller: Callable[[], str]) -> _Markdown:
        tree = parse(f"### {mask(title)}\n\n" * bool(title) + caller())
        return block(lambda: flow.panel(lambda: writer.write(tree)))

    def say(key: str | Message | None, /, **arguments: Argument) -> str:
        if isinstance(key, str):
            table, _, name = key.partition(".")
            key = (CATALOGS.get(table) or book_catalogs(table.partition("_")[0])[table])(name, **arguments)
        return flow.style.language.say(key)

    def prose(key: str, /, **arguments: Argument) -> _Markdown:
        said = say(key, **{name: _without_stars(value) for name, value in arguments.items()})
        return _Markdown(mask(said).replace(mask("*"), "*").replace(_STAR, mask("*")))

    def words(table: str, /, **given: Argument) -> Callable[..., _Markdown]:
        return lambda key, /, **arguments: prose(f"{table}.{key}", **given | arguments)

    given = {
        "cards": cards,
        "table": table,
        "table_picture": table_picture,
        "boxed": boxed,
        "say": say,
        "prose": prose,
        "words": words,
        "page_break": lambda: block(flow.page_break),
        "chapter": lambda: block(chapter),
        "leaflet": flow.style.is_leaflet,
    }
    writer = MarkdownWriter(flow, blocks, unrolls_tables=flow.style.is_leaflet)
    writer.write(parse(_compiled(template).render({**given, **names})))
    if chapter not in blocks.values():
        chapter()


@cache
def _compiled(template: str) -> Template:
    environment = SandboxedEnvironment(
        loader=FunctionLoader(bundled_template),
        undefined=StrictUndefined,
        finalize=lambda value: value if isinstance(value, _Markdown) else mask(value),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"markup": _Markdown, "capital": capital}
    return environment.from_string(template)


def _without_stars(value: Argument) -> Argument:
    if isinstance(value, list):
        return [_without_stars(each) for each in value]
    return value.replace("*", _STAR) if isinstance(value, str) else value


def _plain(value: object) -> str:
    return escape(one_line(value))
