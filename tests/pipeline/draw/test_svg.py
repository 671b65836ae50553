"""SVG art prints as resvg draws the same file, whether we keep it as vectors or not."""

import base64
import io
import random
import shutil
from pathlib import Path

import numpy
import pytest
import resvg_py
from PIL import Image

from pipeline.draw.images.svg import renderer
from pipeline.draw.text.families import sans_file
from tests.helpers import BLUE, CASES, GREEN, RED, WHITE, box_of, build, deck, face, near, pages, picture, write

LAYOUT = '[[front]]\ntype = "picture"\nsrc = "a.svg"'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 50 70">{}</svg>'
WHOLE = 'width="50" height="70"'


def showing(body):
    write("deck/a.svg", body if body.startswith("<svg") else SVG.format(body))
    return deck("name\nA\n", layout=LAYOUT)


def printed(body):
    """The card as its PDF shows it at 300 dpi, and whether it is all vectors."""
    assert not build(showing(body), "--as", "cards", "--bleed", 0, "--only", "a").warnings
    card = pages("out/cards.pdf", 300)[0].crop((0, 0, 750, 1050))
    return card, b"/Subtype /Image" not in Path("out/cards.pdf").read_bytes()


def assert_as_resvg(card):
    """An edge may be smoothed otherwise, or lie one pixel off. A stray line one pixel wide still fails."""
    fonts = {"font_files": [sans_file()], "font_family": renderer.SANS, "skip_system_fonts": True}
    png = resvg_py.svg_to_bytes(svg_path="deck/a.svg", width=750, dpi=96, background="white", **fonts)
    ours, theirs = (numpy.asarray(each.convert("RGB")) for each in (card, Image.open(io.BytesIO(png))))
    assert theirs.min() < 230
    for one, other in ((ours, theirs), (theirs, ours)):
        inner = one[1:-1, 1:-1]
        nearest = inner.clip(around(other, numpy.minimum), around(other, numpy.maximum))
        gap = numpy.maximum(inner, nearest) - numpy.minimum(inner, nearest)
        is_far = (gap[..., 0] > 40) | (gap[..., 1] > 40) | (gap[..., 2] > 40)
        assert is_far.sum() < 100 and gap.mean() < 0.5


def around(pixels, extreme):
    """The least or the greatest of each square of three pixels by three."""
    rows = extreme(extreme(pixels[:-2], pixels[1:-1]), pixels[2:])
    return extreme(extreme(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:])


@pytest.mark.parametrize("name", ["cutout", "faded-gradient", "faded-group", "nested-text", "ring"])
def test_the_known_cases(name):
    body = (CASES / f"faults/svg/{name}.svg").read_text()
    build(showing(body), "--as", "cards", "--bleed", 0)
    assert_as_resvg(pages("out/cards.pdf", 300)[0].crop((0, 0, 750, 1050)))


PLAIN = {
    "rule": '<path d="M25 5L40 60L5 25H45L10 60Z" fill-rule="evenodd"/><path d="M0 0H9V9H0ZM3 3H6V6H3Z" fill="red"/>',
    "dashes": '<g fill="none" stroke="navy" stroke-width="3" stroke-dasharray="7 3 2" stroke-dashoffset="2">'
    '<circle cx="25" cy="18" r="14"/><rect x="5" y="40" width="40" height="25" rx="8"/></g>',
    "see-through": '<rect x="9" y="9" width="30" height="40" fill="red" fill-opacity=".5" stroke="#00f8" '
    'stroke-width="8"/><ellipse cx="25" cy="50" rx="20" ry="9" opacity=".4"/>',
    "joins": '<g fill="none" stroke="green" stroke-width="4"><polyline points="5,5 40,10 5,15"/>'
    '<polygon points="5 30 40 35 5 45" stroke-linejoin="round"/><line x1="9" y1="60" x2="40" y2="60" '
    'stroke-linecap="square"/></g>',
    "stretched": '<circle r="6" fill="gold" stroke="red" stroke-width="2" transform="translate(25 35) rotate(30) '
    'scale(3 1) skewX(20)"/>',
    "use": '<defs><path id="p" d="m0 0h9v9z"/></defs><use xlink:href="#p" x="5" fill="red"/><g color="blue">'
    '<use href="#p" y="9" transform="scale(3)" fill="currentColor"/></g>',
    "css": "<style>.a{fill:red} g > rect{fill:blue} #b{fill:lime!important}</style><rect class='a' fill='blue' "
    "width='20' height='20'/><g><rect y='25' width='20' height='20'/><rect id='b' style='fill:red' y='50' width='20' "
    "height='20'/></g>",
    "hidden": f'<rect {WHOLE} display="none"/><g visibility="hidden"><rect {WHOLE}/>'
    '<circle r="30" visibility="visible"/></g><mask id="unused"/>',
    "arcs": '<path d="M10 10a8 8 0 1016 0 4 9 30 01.5 30q-9 9-18 0t0 9s9 9 20 9z" fill="teal"/>',
    "tiny units": '<rect width=".004" height=".003" transform="scale(9000)"/>',
}
NOT_PLAIN = {
    "mask": f'<mask id="m"><circle cx="25" cy="35" r="20" fill="white"/></mask><rect {WHOLE} mask="url(#m)"/>',
    "clip": f'<clipPath id="c"><circle cx="25" cy="35" r="20"/></clipPath><rect {WHOLE} style="clip-path:url(#c)"/>',
    "blur": '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter><circle r="30" filter="url(#f)"/>',
    "pattern": '<pattern id="p" width="9" height="9" patternUnits="userSpaceOnUse"><circle r="5"/></pattern>'
    f'<rect {WHOLE} fill="url(#p)"/>',
    "marker": '<marker id="m" overflow="visible"><circle r="3"/></marker><path d="M9 9L30 50" stroke="red" '
    'style="marker:url(#m)"/>',
    "blend": f'<rect {WHOLE} fill="gold"/><circle r="40" fill="cyan" style="mix-blend-mode:multiply"/>',
    "order": '<circle cx="25" cy="35" r="15" fill="red" stroke="blue" stroke-width="9" paint-order="stroke"/>',
    "faded outline": '<circle cx="25" cy="35" r="15" fill="red" stroke="blue" stroke-width="9" opacity=".5"/>',
    "percent": '<rect width="50%" height="50%"/>',
    "symbol": '<symbol id="s" viewBox="0 0 2 2"><circle r="3"/></symbol><use href="#s" width="30" height="30"/>',
    "origin": '<rect x="15" y="25" width="20" height="9" transform="rotate(40)" transform-origin="25 35"/>',
    "odd numbers": '<path d="M05 05L40. 9 20 060z"/>',
    "broken path": '<path d="M5 5L40 9L20 60L9"/>',
}


@pytest.mark.parametrize("name", [*PLAIN, *NOT_PLAIN])
def test_only_plain_drawings_stay_vectors_and_all_look_right(name):
    card, is_vectors = printed((PLAIN | NOT_PLAIN)[name])
    assert is_vectors == (name in PLAIN)
    assert_as_resvg(card)


@pytest.mark.parametrize("seed", range(4))
def test_random_paths_as_vectors(seed):
    dice, shapes = random.Random(seed), []
    for _ in range(6):
        steps = [f"M{dice.randint(5, 45)} {dice.randint(5, 65)}"]
        for verb in dice.choices("lhvcsqtaz", k=5):
            numbers = [
                dice.randint(-20, 20) for _ in range({"h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "z": 0}.get(verb, 2))
            ]
            arc = [
                dice.randint(1, 15),
                dice.randint(1, 15),
                dice.randint(0, 90),
                dice.randint(0, 1),
                dice.randint(0, 1),
            ]
            steps.append(verb + " ".join(map(str, arc * (verb == "a") + numbers)))
        paint = f'fill="#{dice.getrandbits(24):06x}" stroke="#{dice.getrandbits(24):06x}" stroke-linejoin="round"'
        shapes.append(f'<path d="{"".join(steps)}" {paint} transform="rotate({dice.randint(-20, 20)} 25 35)"/>')
    card, is_vectors = printed("".join(shapes))
    assert is_vectors
    assert_as_resvg(card)


@pytest.mark.parametrize(
    "root",
    [
        'width="63.5mm" height="88.9mm" viewBox="100 100 10 14"',
        'width="100%" viewBox="100 100 10 14"',
        'width="5in" height="7in" viewBox="100 100 10 10" preserveAspectRatio="xMinYMax"',
        'width="50" height="70" viewBox="100 100 10 10" preserveAspectRatio="xMidYMid slice"',
    ],
)
@pytest.mark.parametrize("group", ["<g>", '<g opacity=".9">'])
def test_the_page_of_an_svg(root, group):
    body = f'{group}<circle cx="104" cy="105" r="3"/></g>'
    assert_as_resvg(printed(f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>')[0])


@pytest.mark.parametrize("group", ["<g>", '<g filter="blur(0)">'])
@pytest.mark.parametrize(
    "css",
    [
        ":root{--main:blue} rect{fill:var(--main, red)}",
        "rect{fill:rgb(0 0 255 / 100%)}",
        "rect:not(.x):last-child{fill:hsl(240deg 100% 50%)}",
        "@media print{rect{fill:blue}} @media (prefers-color-scheme:dark){rect{fill:red}}",
        "@import 'other.css'; rect{fill:blue; fill-:; href:x} ::bad,{fill:red}",
    ],
)
def test_css_that_a_browser_knows_and_resvg_does_not(css, group):
    assert face(showing(f"<style>{css}</style>{group}<rect {WHOLE}/></g>"), "a").getpixel((99, 99)) == BLUE


def test_five_thousand_rules_on_five_thousand_shapes():
    shapes = "".join(f'<rect class="c{n}" {WHOLE}/>' for n in range(5000))
    rules = "".join(f".c{n}{{fill:#00{n // 256:02x}{n % 256:02x}}}" for n in range(5000))
    assert near(face(showing(f"<style>{rules}</style>{shapes}"), "a", "--dpi", 30).getpixel((9, 9)), (0, 19, 135), 1)


@pytest.mark.parametrize("selector", ["[class$='{}']", "rect:nth-of-type({})", "g g g g g g g g g .c{} rect"])
def test_css_that_would_take_minutes_is_refused(selector):
    rules = "".join(f"{selector.format(n)}{{fill:red}}" for n in range(2000))
    body = f"<style>{rules}</style>{'<g>' * 40}{'<rect/>' * 2000}{'</g>' * 40}"
    assert build(showing(body), status=1).found("too-large")[0]["file"] == "a.svg"


def test_a_filter_that_would_take_hours_is_stopped(monkeypatch):
    monkeypatch.setattr(renderer, "SECONDS", 0.3)
    slow = f'<filter id="f"><feMorphology radius="40"/></filter><rect {WHOLE} filter="url(#f)"/>'
    assert build(showing(slow), status=1).found("too-large")[0]["file"] == "a.svg"


def test_pixels_follow_the_dpi():
    build(showing(NOT_PLAIN["mask"]), "--as", "sheets", "--dpi", 600)
    assert b"/Width 1500 /Height 2100" in Path("out/sheets.pdf").read_bytes()


@pytest.mark.parametrize(
    ("body", "dpi"),
    [
        (f'<image {WHOLE} href="p.png"/>', 40),
        ('<image width="10" height="14" href="p.png"/>', None),
        ('<image href="p.png" transform="scale(.25)"/>', 80),
        ('<defs><image id="i" width="5" height="7" href="p.png"/></defs><use href="#i" transform="scale(5)"/>', 80),
        (
            '<pattern id="p" patternContentUnits="objectBoundingBox" width="1" height="1"><use href="#i" '
            f'transform="scale(.01 .00714)"/></pattern><defs><image id="i" href="p.png"/></defs><rect {WHOLE} '
            'fill="url(#p)"/>',
            40,
        ),
    ],
)
def test_a_picture_inside_gets_the_dpi_check(body, dpi):
    picture("deck/p.png", BLUE, (100, 140))
    found = build(showing(body), "--as", "png").found(severity="warning")
    assert [(each["code"], f" {dpi} dpi" in each["message"]) for each in found] == [("low-resolution", True)] * bool(
        dpi
    )
    assert Image.open("out/png/a.png").getpixel((40, 40)) == BLUE


@pytest.mark.parametrize("name", ["my photo.jpg", "a.webp", "inner.svg"])
def test_a_linked_picture_of_any_kind_is_upright(name):
    image, exif = Image.new("RGB", (1050, 750), BLUE), Image.Exif()
    image.paste(GREEN, (0, 0, 500, 750))
    exif[0x0112] = 6
    picture("deck/my photo.jpg", image, exif=exif), picture("deck/a.webp", image, exif=exif)
    write("deck/inner.svg", SVG.format(f'<image {WHOLE} href="a.webp"/>'))
    card = face(showing(f'<image {WHOLE} xlink:href="{name.replace(" ", "%20")}"/>'), "a")
    assert near(card.getpixel((700, 50)), GREEN) and near(card.getpixel((50, 1000)), BLUE)


@pytest.mark.parametrize("how", ["filter", "inner file", "inner data", "no namespace", "file address", "css"])
def test_the_renderer_is_shown_no_file_outside_the_folder(how):
    secret = picture("secret.png", BLUE).resolve()
    inner = write("deck/inner.svg", SVG.format(f'<image {WHOLE} href="{secret}"/>')).read_bytes()
    body = {
        "filter": f'<filter id="f"><feImage href="{secret}"/></filter><rect {WHOLE} filter="url(#f)"/>',
        "inner file": f'<image {WHOLE} href="inner.svg"/>',
        "inner data": f'<image {WHOLE} href="data:image/svg+xml;base64,{base64.b64encode(inner).decode()}"/>',
        "no namespace": f'<image xmlns="" {WHOLE} href="{secret}"/><g opacity=".5"/>',
        "file address": f'<image {WHOLE} href="{secret.as_uri()}"/>',
        "css": f'<image {WHOLE} style="href:{secret}"/>',
    }[how]
    assert face(showing(body), "a").getcolors() == [(750 * 1050, WHITE)]


@pytest.mark.parametrize(
    ("body", "lost"),
    [
        ("<foreignObject/>", "embedded HTML"),
        ("<switch><foreignObject/><g/></switch>", None),
        ("<flowRoot/>", "flowed text"),
        ('<rect fill="color-mix(in srgb, red, blue)"/>', "color-mix"),
        ('<radialGradient><stop stop-color="rgb(from red b g r)"/></radialGradient>', "from red"),
        ('<rect style="clip-path: circle(20px)"/>', "circle(20px)"),
        ('<rect style="transform: rotate(.1turn)"/>', "turn"),
        ('<rect style="rotate: 30deg"/>', "rotate: 30deg"),
        ('<rect style="width: calc(100% - 8px)"/>', "calc"),
        ('<path pathLength="2" stroke-dasharray="1"/>', "pathLength"),
        ('<text style="text-transform: uppercase">a</text>', "uppercase"),
        ("<style>@media (min-width: 9px) { rect { fill: red } }</style>", "min-width"),
        ("<style>g { rect { fill: red } }</style>", "g {"),
        ('<text rotate="9" style="text-transform: none; transform: none">a</text>', None),
        ('<g stroke="null" style="font-size: 1rem"><animate fill="freeze"/></g>', None),
        ('<image href="gone.png"/>', "gone.png"),
        ('<rect fill="url(other.svg#g)"/>', "other.svg"),
        ("<text>a <tspan>\U0010fffd</tspan></text>", "characters"),
        ('<text font-family="No Such Face, serif">a</text>', "No Such Face"),
        ('<text font-family="No Such Face, sans-serif">a</text>', None),
        ('<text font-family="sans-serif">a</text>', None),
    ],
)
def test_what_no_renderer_of_ours_draws_is_a_warning(body, lost):
    found = build(showing(body), "--as", "sheets").found("svg-feature")
    assert [lost in each["message"] for each in found] == ([True] if lost else [])


@pytest.mark.parametrize(
    ("body", "lost"),
    [
        ('<rect style="clip-path: circle(20px)"/>', "circle(20px)"),
        ("<style>g { rect { fill: red } }</style>", "g {"),
        ("<foreignObject/>", "embedded HTML"),
        ("<text>a</text>", "the text of an SVG inside it"),
        ('<rect width="9" height="9"/>', None),
    ],
)
def test_an_svg_inside_another_gets_the_same_warnings(body, lost):
    write("deck/inner.svg", SVG.format(body))
    found = build(showing('<image href="inner.svg" width="50" height="70"/>'), "--as", "sheets").found("svg-feature")
    assert [lost in each["message"] for each in found] == ([True] if lost else [])


def test_newer_colours_print_as_in_a_browser_and_not_black():
    """draw.io writes the first, and Inkscape the third. The converted values are Chromium's."""
    colours = {
        'style="fill: light-dark(rgb(255, 242, 204), var(--dark, #281d00))"': (255, 242, 204),
        'style="fill: #000; fill: color(display-p3 0.5 0.6 0.3)"': (121, 154, 63),
        'fill="#0000ff icc-color(press, 1, 1, 0, 0)"': (0, 0, 255),
        'fill="oklch(0.7 0.2 140)"': (77, 186, 48),
        'fill="#00f" style="fill: undefined"': (0, 0, 255),
        'class="a"': (255, 0, 0),
        'class="b"': (255, 255, 0),
    }
    css = "@media (prefers-color-scheme: light) {.a {fill: red}} @media (prefers-color-scheme: dark) {.a {fill: #000}}"
    css += "@supports (fill: red) { @layer base { .b {fill: yellow} } }"
    stripes = "".join(f'<rect y="{10 * n}" width="50" height="10" {each}/>' for n, each in enumerate(colours))
    card, _ = printed(f"<style>{css}</style>{stripes}")
    for n, colour in enumerate(colours.values()):
        assert card.getpixel((375, 150 * n + 75))[:3] == pytest.approx(colour, abs=2)


def test_text_takes_its_font_from_the_deck_as_the_hint_says():
    import pymupdf_fonts

    source = showing("<text y='40' fill='red' style=\"font: 20px/1.2 'Space Mono'\">iii</text>")
    assert "fonts/" in build(source, "--as", "png").found("svg-feature")[0]["hint"]
    narrow = box_of(Image.open("out/png/a.png"), RED)
    write("deck/fonts/any.ttf", pymupdf_fonts.myfont("spacemo"))
    assert box_of(face(source, "a", "--strict"), RED)[2] > 2 * narrow[2]


def test_current_colour_takes_the_icons_colour():
    shutil.copytree(CASES / "faults/svg-icon-colour", "deck")
    assert face("deck", "a").getpixel((300, 300)) == RED
