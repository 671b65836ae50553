"""Markdown to pages, read back from the PDF."""

import string

import pytest

from pipeline.build.kinds import pages_pdf
from pipeline.draw.art.icons import BUILT_IN
from pipeline.draw.layout.model import Layout
from pipeline.draw.sketch import Sketch
from pipeline.draw.text.markup import Markup
from pipeline.draw.text.typeset import TextStyle
from pipeline.pdf import Document
from pipeline.rulebook.flow import Flow
from pipeline.rulebook.inline import address_of, markup_of
from pipeline.rulebook.markdown import MarkdownWriter, paragraphs_of, parse
from pipeline.rulebook.pages import PageStyle
from pipeline.rulebook.strips import Illustration
from pipeline.rulebook.template import write_template
from tests.helpers import characters, texts, write


def card(card_id, owner=""):
    if card_id == "nobody":
        return None
    sketch = Sketch((63, 88))
    sketch.text(f"<{card_id}>", (5, 5, 50, 20), TextStyle(20))
    return sketch.face()


def illustrate(image):
    kind, _, card_id = address_of(image).partition(":")
    return Illustration(card(card_id), 38, markup_of(image.children)) if kind == "card" else None


def printed(markdown, paper=(210, 297), **names):
    """With names, it is a template."""
    flow = Flow(PageStyle(paper), Layout("test"), "")
    if names:
        write_template(markdown, names, flow, card)
    else:
        MarkdownWriter(flow, illustrate=illustrate).write(parse(markdown))
    pages = flow.pages()
    for page in pages:
        assert all(
            0 <= side <= most
            for mark in page.marks
            for side, most in zip(mark.bounds, [page.width, page.height] * 2, strict=True)
        )
    assert [flaw for page in pages for flaw in page.flaws] == []
    found = texts(write("rules.pdf", pages_pdf(pages, Document("", "", 300))))
    return " ".join(word for page in found for word in page.split()[:-1])  # less the page's number


def left_of(letter):
    return next(box[0] for char, box in characters("rules.pdf") if char == letter)


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("| a | b |\n| --- | :-: |\n| 1 | x \\| y |", "a b 1 x | y"),
        ("@home\n\n@0", "@home @0"),
        ("<b>bold</b> <!-- no -->\n\n<script>x</script>", "<b>bold</b> <!-- no --> <script>x</script>"),
        ("One\n===\n###### Six\n\n---\ntext", "One Six text"),
        ("3) a\n1) b\n\n+ c\n+\n+ > d", "3) a 4) b • c •• d"),
        ("```py\n**a** [star]\n```\n\n    b\\c", "**a** [star] b\\c"),
        ("`*a* [star]` \\[star] &amp; 2 * 3", "*a* [star] [star] & 2 * 3"),
        ("[us](http://a.b/é) <http://c.d> [up](#top) [x][1]\n\n[1]: e", "us (http://a.b/é) http://c.d up x (e)"),
        ("![a map](map.png) ![](b.png) ![c](figure:0)", "a map b.png c"),
        ("> a\n>\n> - b\n> > c", "a • b c"),
        ("![First](card:a) ![](<card:b c>) Beside.", "<a> First <b c> Beside."),
        ("- ![](card:a) item", "• item <a>"),
        ("**one\\\ntwo**", "one two"),
        ("", ""),
    ],
)
def test_each_block_and_inline_prints(markdown, text):
    assert printed(markdown) == text


def test_nested_lists_step_in():
    assert printed("- H\n  - K\n    1. L\n\n  M\n- N") == "• H – K 1. L M • N"
    assert left_of("H") + 30 < left_of("K") + 15 < left_of("L")
    assert left_of("H") == pytest.approx(left_of("M"), abs=1) == pytest.approx(left_of("N"), abs=1)


def test_a_column_keeps_its_alignment():
    printed("| H | x |\n| --: | -- |\n| K.......... | y |")
    assert left_of("H") > left_of("K") + 15


def test_nothing_long_or_deep_is_lost():
    assert printed("> word\n" * 2000).count("word") == 2000
    assert printed("".join(f"{'  ' * depth}- deep\n" for depth in range(20))).count("deep") == 20
    assert printed("![](card:a)" + " word" * 3000).count("word") == 3000
    assert printed("![](card:a)" * 20).count("<a>") == 20


def test_styles_nest_and_icons_stay():
    spans, last = Markup(BUILT_IN).lines(paragraphs_of("**a*b***_c_ [star]  \nd")[0])
    styles = [(span.text, span.bold, span.italic) for span in spans if span.text.isalpha() and not span.icon_width]
    assert styles == [("a", True, False), ("b", True, True), ("c", False, True)]
    assert [span.text for span in spans if span.icon_width] == ["star"]
    assert last == "d"
    assert printed("**a*b***_c_").replace(" ", "") == "abc"


def test_a_template_leaves_out_a_card_that_is_not_printed_with_its_caption():
    assert printed("{{ cards(keys, ['Lost', 'Kept']) }}", keys=["nobody", "a"]) == "<a> Kept"


@pytest.mark.parametrize("paper", [(210, 297), (105, 148)])
@pytest.mark.parametrize(
    "place",
    [
        "# X", "![X](card:a)", "| a | b |\n| - | - |\n| X | c |", "| X |\n| - |\n| c |", "    X", "> - > X",
        "123456789. X", '[a](b "X")', "| a |\n| - |\n| ![X](card:a) |",
    ],
)  # fmt: skip
def test_a_long_text_is_whole_wherever_it_stands(place, paper):
    assert printed(place.replace("X", "word " * 1500), paper).count("word") == 1500


def test_a_wide_table_is_split_and_a_long_word_is_cut():
    header = "".join(f"| Column{n} " for n in range(30))
    words = printed(f"{header}\n{'| - ' * 30}\n| first").split()
    assert {f"Column{n}" for n in range(30)} <= set(words)
    assert words.count("first") == words.count("Column0") > 2
    assert printed("z" * 2000).count("z") == 2000


def test_code_is_monospace_and_keeps_its_spaces():
    printed("```\niii H\nWWW K\n    L\n```\n\n`iii`M\n\n`WWW`N")
    assert left_of("H") == pytest.approx(left_of("K"), abs=1) == pytest.approx(left_of("L"), abs=1)
    assert left_of("M") == pytest.approx(left_of("N"), abs=1)


@pytest.mark.parametrize(
    "name", [string.punctuation, "# a", "1. a", "- a", "---", "**a**", "[star]", "![](card:a)", "a | b", "&amp;", "a\\"]
)
def test_a_users_text_stays_text(name):
    places = [
        "X",
        "## X",
        "**X**s",
        "`X`",
        "> X",
        "| X |\n| - |",
        "{% set t %}X{% endset %}{{ cards('a', [name], t) }}",
    ]
    text = printed("\n\n".join(places).replace("X", "{{ name }}"), name=name)
    assert text.replace(" ", "") == "XXXsXXX<a>XX".replace("X", name.replace(" ", ""))
