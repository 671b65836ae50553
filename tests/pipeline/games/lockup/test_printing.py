import csv
import ctypes
import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageChops

from pipeline.build.faces import Faces
from pipeline.build.options import Options, read_flags
from pipeline.diagnostics import InputError, Report
from pipeline.draw.layout.load import BUNDLED
from pipeline.games.lockup.data import DATA, numbers
from pipeline.games.lockup.printing import PRINTING
from pipeline.games.lockup.rulebook import MOST_LISTS
from pipeline.games.lockup.rulebook_examples import BoutPicker
from pipeline.games.lockup.tracks import clip_tracks, health_track
from pipeline.jobs.build import build
from pipeline.jobs.open import open_deck
from pipeline.press.sizes import CARDS
from pipeline.read.schema import CARD_DATA
from rules_engine.core import Rng, replay
from rules_engine.lockup.cards import TYPES, read_snapshot
from rules_engine.lockup.game import GAME
from rules_engine.lockup.words import rules_text

SAMPLE = CARD_DATA.parent / "tests/cases/lockup/sample"
DECKS = {"bundled": "bundled:lockup", "starter": CARD_DATA / "starters/lockup", "sample": SAMPLE}
COLUMNS = ["id", "name", "type", "damage", "health", "count", "wrestler", "text", "image", "subtitle", "set_sign"]
JABS = ["jab", "Jab", "strike", 1, "", 7]
WORDS = (
    "Twenty five words of flavour go here, because designers always write rather more than anybody expected, "
    "and every single one of them must still fit."
)


def wrestler(name, health=20):
    return [name.lower(), name, "wrestler", "", health, 1]


@pytest.fixture
def deck_of(tmp_path):
    def deck_of(*rows, settings=""):
        (tmp_path / "deck.toml").write_text(
            f'format = 1\ntitle = "Test"\ngame = "lockup"\ncards = "cards.csv"\n{settings}'
        )
        with (tmp_path / "cards.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([COLUMNS, *([*row, *[""] * (len(COLUMNS) - len(row))] for row in rows)])
        return open_deck(tmp_path)

    return deck_of


@pytest.fixture
def pdf(tmp_path):
    """A strict build, so that any preflight warning fails the test."""

    def pdf(deck, kind, **flags):
        built = build(deck, tmp_path / "out", read_flags({"kinds": kind, "strict": True, **flags}), Report())
        return pdfium.PdfDocument((built.folder / f"{kind}.pdf").read_bytes())

    return pdf


def text_of(*pages):
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


def page_with(document, words):
    return next(page for page in document if words in text_of(page))


def pieces(deck, **options):
    report = Report()
    faces = Faces(deck, PRINTING, Options(**options), report)
    found = {each.key: faces.piece(each) for each in (*PRINTING.items(deck), *PRINTING.extras(deck))}
    faces.report_flaws()
    return found, list(report)


def red_words(page):
    text, letters = page.get_textpage(), []
    for index in range(text.count_chars()):
        colour = [ctypes.c_uint() for _ in range(4)]
        pdfium.raw.FPDFText_GetFillColor(text, index, *colour)
        is_red = colour[0].value > 180 and max(colour[1].value, colour[2].value) < 60
        letters.append(text.get_text_range(index, 1) if is_red else " ")
    return "".join(letters).split()


@pytest.mark.parametrize("name", DECKS)
def test_each_set_is_the_deck_that_the_engine_deals(name):
    deck = open_deck(DECKS[name])
    snapshot, items = DATA.snapshot(deck), list(PRINTING.items(deck))
    assert len({item.key for item in items}) == len(items)
    for seat in GAME.roster(snapshot):
        printed = Counter({item.card.id: item.copies for item in items if item.set_id == seat})
        assert printed == Counter([seat, *GAME.table(snapshot, seats=[seat, seat]).terms.decks[0]])


@pytest.mark.parametrize("only", ["comet", "Zoë Comet"])
def test_only_prints_one_set_with_its_wrestler_on_every_card(pdf, only):
    text = text_of(*pdf(open_deck(SAMPLE), "sheets", only=only))
    assert text.count("Zoë Comet") == 23
    assert [text.count(name) for name in ("Jab", "Moonsault", "Hammer Drop", "Anvil", "Mako")] == [6, 1, 0, 0, 0]


def test_rules_text_follows_the_data(pdf, deck_of):
    deck = deck_of(wrestler("Ada"), JABS, ["vice", "Vice", "submission", 13], ["nap", "Nap", "heal", "", 17])
    document = pdf(deck, "cards")
    for card in deck.cards:
        assert str(rules_text(card.values["type"], **numbers(card))) in text_of(*document)
    assert "takes 13 and skips" in text_of(page_with(document, "Vice"))
    assert "+17" in text_of(page_with(document, "Nap"))


def test_types_differ_in_the_corner_by_shape_alone(pdf, deck_of):
    rows = [[kind, f"Card {kind}", kind, int(kind in TYPES[:3]), int(kind == "heal")] for kind in TYPES]
    document = pdf(deck_of(wrestler("Ada"), *rows), "cards", bleed=0)
    corners = [page_with(document, f"Card {kind}").render(scale=4 * 25.4 / 72).to_pil() for kind in TYPES]
    shapes = [image.crop((16, 14, 56, 54)).convert("L").point(lambda grey: 255 * (grey < 190)) for image in corners]
    for index, shape in enumerate(shapes):
        for other in shapes[:index]:
            assert ImageChops.difference(shape, other).histogram()[255] > 0.15 * 40 * 40


@pytest.mark.parametrize("ink_saver", [False, True])
@pytest.mark.parametrize("health", [1, 9, 10, 22, 59, 60, 999, 1000, 10**12])
def test_the_track_has_just_the_numbers_under_ten_in_red(pdf, deck_of, health, ink_saver):
    page = page_with(pdf(deck_of(wrestler("Ada", health), JABS), "cards", ink_saver=ink_saver), "Start with")
    assert set(red_words(page)) == {str(number) for number in range(min(health + 1, 10))}
    assert " ".join(str(space) for edge in clip_tracks(health) for space in edge) in text_of(page)
    assert ("add the numbers" in text_of(page)) == (10 <= health <= 999)
    assert ("Above 999, keep the score on paper" in text_of(page)) == (health > 999)


def test_clips_can_mark_every_health_up_to_the_start():
    for health in (1, 9, 10, 22, 99, 100, 105, 999):
        assert {sum(spaces) for spaces in product(*filter(None, clip_tracks(health)))} >= set(range(health + 1))


def test_every_health_up_to_the_start_can_be_marked():
    for health in range(1, 1000):
        track = health_track(health)
        if health < 60:
            assert [space for space in track if space != ""] == list(range(health, -1, -1))
            continue
        sums = {0}
        for start in range(0, len(track), 10):
            sums = {total + space for total in sums for space in track[start : start + 10] if space != ""}
        assert sums >= set(range(health + 1))


@pytest.mark.parametrize("size", CARDS)
@pytest.mark.parametrize("name", DECKS)
def test_no_preflight_warning_at_any_size(name, size):
    assert pieces(open_deck(DECKS[name]), size=CARDS[size])[1] == []


@pytest.mark.parametrize("size", CARDS)
def test_every_type_has_room_for_a_picture_and_25_words(deck_of, tmp_path, size):
    Image.new("RGB", (900, 900), "teal").save(tmp_path / "art.png")
    name, rest = "The Remarkable Baron von Longname", [WORDS, "art.png", "From the very top rope"]
    rows = [[kind, name, kind, int(kind in TYPES[:3]), int(kind == "heal"), 1, "", *rest] for kind in TYPES]
    assert pieces(deck_of(["w", name, "wrestler", "", 59, 1, "", *rest], *rows), size=CARDS[size])[1] == []


def test_a_picture_is_centred(pdf, deck_of, tmp_path):
    Image.new("RGB", (900, 900), "#ff00ff").save(tmp_path / "art.png")
    document = pdf(deck_of([*wrestler("Ada"), "", "", "art.png"], [*JABS, "", "", "art.png"]), "cards")
    for words in ("Start with", "Jab"):
        image = page_with(document, words).render(scale=2).to_pil().convert("RGB")
        off = ImageChops.difference(image, Image.new("RGB", image.size, "#ff00ff")).convert("L")
        left, _, right, _ = off.point(lambda value: value < 3).getbbox()
        assert right - left > image.width / 2
        assert abs(left - (image.width - right)) <= 2


def test_no_text_is_under_six_points(pdf):
    for page in pdf(open_deck("bundled:lockup"), "cards", extras=True):
        text = page.get_textpage()
        letters = [index for index in range(text.count_chars()) if text.get_text_range(index, 1).strip()]
        assert min(pdfium.raw.FPDFText_GetFontSize(text, index) for index in letters) >= 6


def test_adding_a_card_or_a_wrestler_changes_no_other_face(deck_of):
    rows = [wrestler("Ada"), wrestler("Bo"), JABS]
    before, _ = pieces(deck_of(*rows))
    after, _ = pieces(deck_of(wrestler("Cy"), ["slam", "Slam", "special", 9], *rows))
    assert len({piece.back.digest for piece in (*before.values(), *after.values())}) == 1
    assert [key for key, piece in before.items() if piece.front.digest != after[key].front.digest] == []


def test_a_wrestler_can_choose_a_sign(deck_of):
    def jab(sign):
        return pieces(deck_of([*wrestler("Ada"), "", "", "", "", sign], JABS))[0]["ada jab"].front.digest

    assert jab("Moon") == jab("moon") != jab("bell")
    with pytest.raises(InputError) as refusal:
        jab("mooon")
    assert [fault.hint for fault in refusal.value.report] == ['did you mean "moon"?']


def test_extras_are_among_the_cards_only_when_asked_for(pdf):
    titles, deck = ("10: counted out!", "Your turn", "Holds and pins"), open_deck(SAMPLE)
    plain, full = (text_of(*pdf(deck, "sheets", extras=extras)) for extras in (False, True))
    assert [(plain.count(title), full.count(title)) for title in titles] == [(0, 2)] * 3


def test_the_rulebook_of_the_bundled_deck(pdf):
    text = text_of(*pdf(open_deck("bundled:lockup"), "rules"))
    assert text.count("Example:") == 5
    assert "270 cards, in 6 sets" in text
    assert "She lands Knuckle Supper twice, and he drops to 27. Then she goes for Anchor Drop" in text
    assert "When the coin reaches 10, he is counted out." in text
    assert "Pip Zephyr: 23 health, 44 cards" in text
    assert "7 reversals: 3 × Counter, 4 × Thin Air" in text
    assert "10: counted out!" in text
    assert all(f"{rule.id} {rule.title} ({rule.kind})" in text for rule in GAME.rules)
    one, two = (round(100 * won**3 * (3 - 2 * won)) for won in (Fraction(90, 216), Fraction(181, 216)))
    assert f"about {one}% of the time with one die, and {two}% with two" in text


def test_the_examples_follow_the_data(pdf, deck_of):
    rows = [["vice", "Vice", "submission", 7], ["no", "Nope", "reversal"]]
    text = text_of(*pdf(deck_of(wrestler("Ada", 40), wrestler("Bo", 40), JABS, *rows), "rules"))
    assert "Ana locks Ben in Vice, which takes him from 40 health to 33" in text
    assert "he takes another 7 and loses the turn" in text
    assert re.findall(r"Example: \w+ \w+", text) == ["Example: an attack", "Example: a hold"]


def test_examples_replay_and_show_their_point_on_any_deck():
    rng, seen = Rng(5), Counter()
    for _ in range(300):
        wrestlers = [
            {"id": f"w{n}", "name": "W", "health": rng.choice([1, 2, 3, 9, 10, 11, 25, 70, 10**9])}
            for n in range(1 + rng.below(3))
        ]
        cards = [
            {
                "id": f"c{n}",
                "name": "C",
                "type": (kind := rng.choice(TYPES)),
                "damage": 1 if kind == "strike" else rng.choice([1, 4, 12, 500]),
                "health": 2,
                "count": rng.choice([1, 1, 2, 9]) if n else 7,
                **({"wrestler": rng.choice(wrestlers)["id"]} if n and rng.below(2) else {}),
            }
            for n in range(1 + rng.below(9))
        ]
        made = BoutPicker(read_snapshot({"wrestlers": wrestlers, "cards": cards})).bouts().values()
        for point, example in zip(("reverse", "suffer", "kick_out", "pinned", "counted_out"), made, strict=True):
            if example:
                seen[point] += 1
                events = replay(example.table, example.moves, events=True).events
                told = example.passage().events
                assert events[-len(told) :] == told
                assert point in {event.kind.removesuffix("_unhurt") for event in told}
    assert len(seen) == 5
    assert min(seen.values()) > 20


def test_a_deck_of_one_wrestler_and_one_card_has_a_rulebook_with_no_examples(pdf, deck_of):
    text = text_of(*pdf(deck_of(wrestler("Ada"), ["nap", "Nap", "heal", "", 2, 7]), "rules"))
    assert "7 heals: 7 × Nap (2)" in text
    assert "Example" not in text


def test_a_huge_deck_has_a_short_rulebook(pdf, deck_of):
    rows = [[f"s{n}", f"Slam {n}", "special", 2, "", 3] for n in range(200)]
    document = pdf(deck_of(*(wrestler(f"W{n}") for n in range(40)), *rows), "rules")
    assert len(document) < 15
    assert f"the first {MOST_LISTS} of the 40 wrestlers" in text_of(*document)
    assert "3 × Slam 7 (2), and 576 more" in text_of(*document)


@pytest.mark.parametrize("kind", ["cards", "rules"])
def test_names_print_as_typed(pdf, deck_of, kind):
    odd, rows = "# **R&D** [pin] {{ 7*7 }} | <b", [["p", "@0", "pin"], ["r", "1. *No*", "reversal"]]
    text = text_of(*pdf(deck_of(["w", odd, "wrestler", "", 20], JABS, *rows), kind))
    assert all(name in text for name in (odd, "@0", "1. *No*"))
    assert "\\" not in text


def test_a_layout_of_the_users_own_gets_the_names_and_the_extras(pdf, deck_of, tmp_path):
    text = "{{ wrestler.name }}/{{ type }}/{{ damage }}/{{ health }}/{{ rules }}"
    (tmp_path / "own.toml").write_text(f'format = 1\n[[front]]\ntype = "text"\nbox = [5, 5, 50, 70]\ntext = "{text}"\n')
    deck = deck_of(wrestler("Ada"), JABS, settings='layout = "own.toml"')
    assert "Ada/strike/1/0/Deal 1 damage." in text_of(*pdf(deck, "cards"))
    book = text_of(*pdf(deck, "rules"))
    assert "10: counted out!" in book
    assert "[strike]" not in book


def test_the_bundled_layout_fits_the_schema(deck_of, tmp_path):
    (tmp_path / "copy.toml").write_bytes((BUNDLED / "lockup.toml").read_bytes())
    bundled, _ = pieces(deck_of(wrestler("Ada"), JABS))
    copied, faults = pieces(deck_of(wrestler("Ada"), JABS, settings='layout = "copy.toml"'))
    assert faults == []
    assert [piece.front.digest for piece in copied.values()] == [piece.front.digest for piece in bundled.values()]
