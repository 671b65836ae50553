"""The balance report on a phone. It is here for the browser that the studio's tests share."""

from pipeline.study.estimate import Estimate, proportion
from pipeline.study.report import Balance, Conditions
from pipeline.study.section import Bars, Curve, Graph, Histogram, Listing, Matrix, Scatter, Section, Verdict

NAME = "The Unreasonably Magnificent Donaudampfschifffahrtsgesellschaftskapitänin of the North"
FAULTS = """() => [...document.querySelectorAll("main *")].filter(each => {
    const box = each.getBoundingClientRect(), svg = each.closest("svg");
    if (!box.width || ![...each.childNodes].some(node => node.nodeType == 3 && node.data.trim())) return false;
    const size = parseFloat(getComputedStyle(each).fontSize) * (svg ? svg.getScreenCTM().a : 1);
    return size < 12 || box.left < 0 || box.right > innerWidth;
}).map(each => each.outerHTML)"""


def test_no_name_is_clipped_and_no_text_is_small_at_390_pixels(browser):
    won = proportion(1234, 2000)
    blocks = [
        Bars("Bars", [(NAME, won)], 0.5),
        Curve("Curve", [(str(n), Estimate.exact(100 + n, is_share=False)) for n in range(12)]),
        Histogram("Histogram", "turns", [(100 * n, 100 * n + 99, n) for n in range(25)]),
        Listing("Wide", ["Card", *"abcdefg"], [[NAME, *[won] * 7]]),
        Listing("Narrow", ["Card", "wins"], [[NAME, won]]),
        Matrix("Matrix", [NAME] * 8, [[won] * 8] * 8),
        Scatter("Scatter", "usual", "cost", [(NAME, 1, 900), ("b", 5, 5)], 1),
        Graph("Graph", {"a": NAME, "b": "b"}, [(NAME, ["a", "b"])]),
    ]
    section = Section("all", NAME, NAME, blocks, [Verdict("problem", NAME, advice=NAME)])
    report = Balance(NAME, Conditions("Game", 2, {}, {"greedy": NAME}), 2, 0, [section])
    page = browser.new_page(viewport={"width": 390, "height": 800})
    page.set_content(report.to_html())
    assert page.evaluate(FAULTS) == [] and page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.inner_text(".bars span") == NAME and "…" not in page.content()
    page.close()
