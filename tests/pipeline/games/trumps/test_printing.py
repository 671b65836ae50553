import csv
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader

from pipeline.build.options import read_flags
from pipeline.diagnostics import Report
from pipeline.games.trumps.printing import PRINTING, symbol
from pipeline.games.trumps.reference_cards import MOST_GROUP_CARDS
from pipeline.games.trumps.rulebook_examples import worked_examples
from pipeline.jobs.build import build
from pipeline.jobs.open import open_deck
from pipeline.press.sizes import CARDS
from rules_engine.trumps.rules import RULES

ROOT = Path(__file__).parents[4]
DECKS = ["trumps", "airships", ROOT / "card_data/starters/trumps", ROOT / "tests/cases/trumps/sample"]
LAYOUTS = ["trumps", "emblem"]
WORDS_25 = (
    "Nobody remembers exactly where she learned the trade, although several retired champions still refuse to discuss "
    "what happened during that famous winter tournament in Aberdeen."
)


def make_deck(folder, cards, groups=(), stats=5, low=(), layout=None, game="trumps"):
    """A card is a dict of cells. Its stats default to values that no other card has."""
    folder.mkdir(exist_ok=True)
    rows = [{f"s{n}": 100 * n + row for n in range(stats)} | card for row, card in enumerate(cards)]
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list({key: None for row in rows for key in row}))
        writer.writeheader()
        writer.writerows(rows)
    lines = ["format = 1", 'title = "Trial"', 'author = "A. Maker"', 'edition = "Second"', f'game = "{game}"']
    lines += ['cards = "cards.csv"', f'layout = "{layout}"' if layout else ""]
    if groups:
        lines.append('partnerships = "groups.csv"')
        with (folder / "groups.csv").open("w", newline="", encoding="utf-8") as file:
            listed = [(f"Team {number}", "stable", ";".join(names)) for number, names in enumerate(groups, 1)]
            csv.writer(file).writerows([("group", "kind", "members"), *listed])
    for n in range(stats):
        lines += [f"[stats.s{n}]", f'label = "Measure {n}"', 'best = "low"' if n in low else ""]
    (folder / "deck.toml").write_text("\n".join(lines))
    return open_deck(folder)


def named(*names):
    return [{"name": name} for name in names]


def printed(deck, out, kind="cards", **flags):
    """Each page's text. Any warning stops the build."""
    build(deck, out, read_flags({"kinds": kind, "strict": True, **flags}), Report())
    document = pypdfium2.PdfDocument((out / f"{kind}.pdf").read_bytes())
    return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


@pytest.mark.parametrize("name", DECKS)
def test_a_card_shows_all_its_data(name, tmp_path):
    deck = open_deck(name)
    for card, page in zip(deck.cards, printed(deck, tmp_path), strict=False):
        wanted = [card.name, card.subtitle, card.text, *card.printed.values(), *(stat.label for stat in deck.stats)]
        wanted += [group.name for group in deck.groups_of.get(card.id, ())]
        wanted += [deck.by_id[each].name for each in deck.partners(card.id)]
        assert [text for text in wanted if text not in page] == []
        assert ("No partners" in page) == (bool(deck.groups) and not deck.partners(card.id))


@pytest.mark.parametrize("name", DECKS)
def test_no_size_or_finish_draws_a_warning(name, tmp_path):
    deck = open_deck(name)
    for flags in [*({"size": size} for size in CARDS), {"bleed": 3}, {"ink_saver": True}]:
        pages = printed(deck, tmp_path, extras=True, **flags)
        assert len(pages) == len(deck.cards) + 2 + bool(deck.groups)
        assert deck.title in pages[-1]


@pytest.mark.parametrize("name", DECKS[:2])
def test_nothing_is_under_6_pt(name, tmp_path):
    printed(open_deck(name), tmp_path, extras=True)
    sizes = set()
    for page in PdfReader(tmp_path / "cards.pdf").pages:
        page.extract_text(visitor_text=lambda text, cm, tm, font, size: text.strip() and sizes.add(size))
    assert 6 <= min(sizes) < 12 < max(sizes)


def test_the_stats_choose_the_layout(tmp_path):
    assert PRINTING.layout(open_deck(DECKS[3])) == "trumps"
    assert PRINTING.layout(make_deck(tmp_path, named("A", "B"))) == "emblem"


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("stats", [1, 5, 7, 8, 10, 11, 20])
def test_stats_fit_with_a_picture_and_25_words_or_seven_partners(layout, stats, tmp_path):
    Image.new("RGB", (900, 1200), "#00ff00").save(tmp_path / "photo.png")
    partners = [f"Wilhelmina Woolworth {n}" for n in range(7)]
    cards = [
        {"name": "Pictured", "subtitle": "With a photo", "text": WORDS_25, "image": "photo.png", "focus": "top"},
        {"name": "Friendly", "text": "Knows everybody, and is owed a favour by most of them."},
        *named(*partners),
    ]
    deck = make_deck(tmp_path, cards, [["Friendly", *partners]], stats, low=[0], layout=layout)
    pictured, friendly, *_, back = printed(deck, tmp_path / "out", bleed=0)
    assert WORDS_25 in pictured
    assert pictured.count("lower wins") == 1
    assert all(f"Measure {n} " in pictured for n in range(stats))
    assert all(name in friendly for name in partners)
    assert "A. Maker · Second" in back
    image = pypdfium2.PdfDocument(tmp_path / "out/cards.pdf")[0].render().to_pil().convert("RGB")
    green = [x for x in range(image.width) for y in range(image.height) if image.getpixel((x, y)) == (0, 255, 0)]
    assert min(green) + max(green) == pytest.approx(image.width, abs=3)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_texts_of_every_length_fit(layout, tmp_path):
    texts = [each[:length] for each in (WORDS_25, WORDS_25.upper()) for length in range(30, 176, 3)]
    cards = [{"name": f"Card {n}", "text": text} for n, text in enumerate([*texts, "One\nTwo\n\nFour"])]
    names = [card["name"] for card in cards]
    deck = make_deck(tmp_path, cards, [names[n : n + 14] for n in range(0, 84, 14)], layout=layout)
    assert all(text.strip() in page for text, page in zip(texts, printed(deck, tmp_path / "out"), strict=False))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_names_print_as_typed(layout, tmp_path):
    names = ["*Star* [moon]", "R&D <b {{ 7*7 }}", "# 1. | > @0"]
    deck = make_deck(tmp_path, named(*names), [names], layout=layout)
    *fronts, _, groups, _ = printed(deck, tmp_path / "out", extras=True)
    rulebook = " ".join(printed(deck, tmp_path / "out", "rules"))
    assert all(name in page for name in names for page in (*fronts, groups))
    assert f"{names[0]}, {names[1]} and {names[2]}" in rulebook


def test_a_print_only_deck_shows_its_stats_and_groups(tmp_path):
    deck = make_deck(tmp_path, named("Ann", "Bea"), [["Ann", "Bea"]], game="none")
    page = printed(deck, tmp_path / "out")[0]
    assert "Measure 4 400" in page
    assert "Team 1: Bea" in page


def test_a_new_card_changes_only_its_partners(tmp_path):
    names, groups = ["Ann", "Bea", "Cat", "Dot"], [["Ann", "Bea"], ["Cat", "Dot"]]
    decks = {"old": (names, groups), "new": ([*names, "Eve"], [groups[0], [*groups[1], "Eve"]])}
    looks = []
    for key, (cards, teams) in decks.items():
        printed(make_deck(tmp_path / key, named(*cards), teams), tmp_path / key / "out")
        pages = pypdfium2.PdfDocument(tmp_path / key / "out/cards.pdf")
        looks.append([pages[n].render().to_pil().tobytes() for n in range(4)])
    assert [old == new for old, new in zip(*looks, strict=True)] == [True, True, False, False]


def test_every_group_has_its_own_symbol_and_a_place_on_a_reference_card(tmp_path):
    assert len({symbol(index) for index in range(500)}) == 500
    names = [f"Card {n}" for n in range(31)]
    deck = make_deck(tmp_path, named(*names), [[names[0], name] for name in names[1:]])
    pages = printed(deck, tmp_path / "out", extras=True)
    assert "#30" in pages[0]
    assert "#30 Team 30: Card 0" in pages[30]
    assert all(f"Team {n} (stable) Card 0, Card {n}" in " ".join(pages[31:]) for n in range(1, 31))


def test_huge_groups_and_counts_give_a_short_rulebook(tmp_path):
    names = [f"Partner Number{n}" for n in range(400)]
    cards = [{"name": name, "count": 2500} for name in names]
    deck = make_deck(tmp_path, cards, [names[:200], *(names[n : n + 2] for n in range(2, 400, 2))])
    assert len(list(PRINTING.extras(deck))) == 1 + MOST_GROUP_CARDS
    pages = printed(deck, tmp_path / "out", "rules")
    assert len(pages) < 14
    assert "The deck has 140 more groups." in " ".join(pages)
    [line] = next(iter(PRINTING.items(deck))).values["partnerships"]
    assert line.endswith(f" and {199 - line.count('Partner')} more")


def test_the_rulebook_has_five_examples_and_every_rule(tmp_path):
    deck = open_deck("trumps")
    text = " ".join(printed(deck, tmp_path, "rules"))
    assert text.count("Example: ") == 5
    assert all(" ".join(line.split()) in text for example in worked_examples(deck).values() for line in example.steps)
    assert all(f"{rule.id} {rule.title}." in text for rule in RULES)


def test_a_rulebook_for_another_subject_leaves_out_wrestling_and_partners(tmp_path):
    text = " ".join(printed(open_deck("airships"), tmp_path, "rules"))
    assert "it needs to turn right round. Lower 35 m to 1250 m Copper Minnow" in text
    assert [word for word in ("wrestl", "bmi", "partner", "steal") if word in text.lower()] == []


def test_examples_tell_what_the_cards_do(tmp_path):
    values = {"Ann": (5, 1), "Bea": (3, 2), "Cat": (3, 9), "Dot": (8, 4), "Eve": (1, 0), "Fay": (2, 7)}
    cards = [{"name": name, "s0": first, "s1": second} for name, (first, second) in values.items()]
    examples = worked_examples(make_deck(tmp_path, cards, [["Eve", "Fay"]], stats=2, low=[0]))
    assert examples["win"].steps == [
        "Ana is holding Bea, and calls Measure 0: 3. Ben turns up Ann, with 5. In Measure 0, the lower value wins. "
        "So both cards go under Ana’s pile.",
        "Ana attacks again.",
    ]
    assert examples["draw"].cards[:2] == ["bea", "cat"]
    assert "Bea and Cat both have 3." in examples["draw"].steps[0]
    assert examples["draw"].steps[1].endswith("Ana takes all four cards.")
    assert "partners in Team 1, so Ben withholds" in examples["withhold"].steps[-2]
    assert "Ben turns up Fay. The two are partners in Team 1" in examples["steal"].steps[0]
    assert examples["steal"].steps[1] == "Now it is Ben’s turn to attack."
    assert examples["failed_steal"].steps[1].endswith("and must name a stat.")


@pytest.mark.parametrize(
    ("cards", "groups", "possible"),
    [
        (named("Ann"), (), set()),
        ([{"name": "Ann", "count": 3}], (), {"draw"}),
        (named("Ann", "Bea"), (), {"win"}),
        (named("Ann", "Bea"), [["Ann", "Bea"]], {"win", "withhold", "steal"}),
        ([{"name": name, "s0": 1} for name in "ABC"], [["A", "B"]], {"draw", "steal", "failed_steal"}),
        ([{"name": f"C{n}", "s0": n // 99} for n in range(100)], (), {"win", "draw"}),
    ],
)
def test_an_example_that_the_deck_cannot_give_is_left_out(cards, groups, possible, tmp_path):
    deck = make_deck(tmp_path, cards, groups, stats=1)
    assert {name for name, example in worked_examples(deck).items() if example} == possible
    assert " ".join(printed(deck, tmp_path / "out", "rules")).count("Example: ") == len(possible)
