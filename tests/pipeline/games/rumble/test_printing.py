import csv
import re
import shutil
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from PIL import Image

from pipeline.build.faces import Faces
from pipeline.build.kinds import pages_pdf
from pipeline.build.options import Options
from pipeline.build.run import build_deck
from pipeline.diagnostics import Place, Report
from pipeline.draw.layout.load import BUNDLED, load_layout
from pipeline.draw.layout.model import Layout
from pipeline.games.rumble import rulebook, rulebook_examples
from pipeline.games.rumble.data import DATA, card_set
from pipeline.games.rumble.printing import PRINTING
from pipeline.jobs.open import open_deck
from pipeline.pdf import Document
from pipeline.press.sizes import CARDS
from pipeline.read.files import DeckFolder
from pipeline.rulebook.flow import Flow
from pipeline.rulebook.pages import PageStyle
from pipeline.rulebook.template import write_template
from rules_engine.rumble.cards.effects import TYPES
from rules_engine.rumble.rules import RULES
from rules_engine.rumble.text.card_text import rules_text
from rules_engine.rumble.text.phrases import term
from rules_engine.rumble.text.words import PILES

STARTER = Path(__file__).parents[4] / "card_data/starters/rumble"
WORDS = " ".join(["seven heavy suplexes shook it"] * 5)
HARD = [
    {
        "id": "star",
        "name": "The Most Honourable Bartholomew Featherstonehaugh III",
        "subtitle": "Terror of the Seven Seas",
        "type": "superstar",
        "hand_size": 99,
        "value": 99,
        "effects": "start of turn: look at top 1; activate, once a turn, pay discard 1: draw 2",
    },
    {
        "name": "Inverted Spinning Double Underhook Facebuster of Doom",
        "type": "high risk",
        "cost": 99,
        "damage": 99,
        "stun": 99,
        "traits": "heel; unique; set-up; permanent; rms; throw-out",
        "logo": "star",
        "effects": "only after maneuver with damage >= 4; target discards 1",
    },
    {
        "name": "Żółć **x** [star] {{ 7*7 }}",
        "subtitle": "*R&D* <b",
        "type": "submission",
        "subtypes": "*kick*",
        "logo": "star",
        "effects": "if value < target: damage +2",
        "hybrid": "action",
        "hybrid_cost": 30,
        "hybrid_traits": "throw-out",
        "hybrid_effects": "draw 2, move 1 from hand to bottom",
    },
]


@cache
def bundled():
    return open_deck("rumble")


def make_deck(folder, rows, lists=()):
    folder.mkdir(exist_ok=True)
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list({key: None for row in rows for key in row}))
        writer.writeheader()
        writer.writerows(rows)
    settings = 'format = 1\ntitle = "Mine"\nauthor = "A. Hand"\nedition = "2nd"\ngame = "rumble"\ncards = "cards.csv"\n'
    if lists:
        (folder / "lists.csv").write_text("\n".join(["superstar,card,count", *lists]))
        settings += 'decklists = "lists.csv"\n'
    (folder / "deck.toml").write_text(settings)
    return open_deck(str(folder))


def hard_deck(folder):
    Image.new("RGB", (900, 900), "#ff00ff").save(folder / "art.png")
    return make_deck(folder, [row | {"text": WORDS, "image": "art.png", "focus": "top"} for row in HARD])


def superstar(name, **more):
    return {"name": name, "type": "superstar", "hand_size": 5, "value": 1, **more}


def squeezed(text):
    """Without the spaces and hyphens that a line's end may swallow."""
    return re.sub(r"[\s\x02\ufffe-]", "", text)


def texts(pdf):
    return [page.get_textpage().get_text_range() for page in pdfium.PdfDocument(pdf)]


def fronts(deck, items):
    faces = Faces(deck, PRINTING, Options(), Report())
    return pages_pdf([faces.piece(item).front for item in items], Document("", "", 300))


def one_of_each(deck):
    return list({item.card.id: item for item in PRINTING.items(deck)}.values())


def rules_pdf(deck, folder):
    build_deck(deck, PRINTING, Options(kinds=("rules",), only=(deck.cards[0].id,), strict=True), folder, Report())
    return texts(folder / "rules.pdf")


def assert_says_what_the_engine_plays(deck):
    items, cards = one_of_each(deck), card_set(deck).cards
    for item, text in zip(items, texts(fronts(deck, items)), strict=True):
        card = cards[item.card.id]
        first = card.modes[0]
        wanted = [card.name, item.card.subtitle, item.card.text, *map(term, card.traits | first.subtypes)]
        for mode in card.modes:
            wanted += [term(mode.type).upper(), *rules_text(mode)]
        if card.type == "superstar":
            wanted += [f"HAND {card.hand_size}", f"VALUE {card.value}"]
        elif not card.is_pre_match:
            wanted += [f"COST {mode.cost}" for mode in card.modes]
        wanted += [f"DAMAGE {card.damage}"] * bool(card.damage) + [f"STUN {first.stun}"] * bool(first.stun)
        wanted += [f"{cards[card.logo].name} only"] if card.logo else []
        wanted += [f"Deck: {cards[item.set_id].name}"] if item.set_id else []
        assert [each for each in wanted if squeezed(each) not in squeezed(text)] == [], card.id
        assert ("STUN" in text) == bool(first.stun)


def test_every_bundled_card_says_what_the_engine_plays():
    assert_says_what_the_engine_plays(bundled())


def test_crowded_cards_lose_nothing_and_print_as_typed(tmp_path):
    assert_says_what_the_engine_plays(deck := hard_deck(tmp_path))
    for page in pdfium.PdfDocument(fronts(deck, one_of_each(deck))):
        assert page.render().to_pil().convert("RGB").getpixel((105, 65)) == (255, 0, 255)


def test_the_set_is_each_deck_as_listed():
    printed = {}
    for item in PRINTING.items(bundled()):
        printed.setdefault(item.set_id, Counter())[item.card.id] += item.copies
    for owner, counts in card_set(bundled()).decks.items():
        assert printed[owner] == {owner: 1, **counts}


def test_only_a_superstar_prints_that_deck(tmp_path):
    cards = card_set(bundled())
    owner = list(cards.decks)[1]
    built = build_deck(bundled(), PRINTING, Options(kinds=("sheets",), only=(owner,)), tmp_path, Report())
    marks = re.findall(r"Deck: ([^\r\n]*)", "\n".join(texts(tmp_path / "sheets.pdf")))
    assert len(marks) == built.cards == 1 + sum(cards.decks[owner].values())
    assert all(mark.startswith(cards.cards[owner].name) for mark in marks)


def test_spare_cards_are_printed_and_a_new_one_changes_no_other_face(tmp_path):
    def faces_of(deck):
        faces = Faces(deck, PRINTING, Options(), Report())
        return {item.key: (faces.front(item).digest, item.copies, item.set_id) for item in PRINTING.items(deck)}

    rows = [superstar("Ann"), {"name": "Jab", "type": "strike", "traits": "set-up", "count": 2}]
    before = faces_of(make_deck(tmp_path, rows, ["ann,jab,60"]))
    after = faces_of(make_deck(tmp_path, [{"name": "Spare", "type": "action", "count": 4}, *rows], ["ann,jab,60"]))
    assert after.pop("spare")[1:] == (4, None)
    assert after == before
    assert before["ann jab"][1:] == (60, "ann")


def test_superstars_of_one_name_have_different_marks(tmp_path):
    rows = [superstar("Ann"), superstar("Ann"), {"name": "Jab", "type": "strike", "traits": "set-up"}]
    deck = make_deck(tmp_path, rows, ["ann,jab,60", "ann-2,jab,60"])
    jabs = [item for item in PRINTING.items(deck) if item.card.id == "jab"]
    assert len(set(texts(fronts(deck, jabs)))) == 2


def test_types_differ_in_the_corner_even_without_colour(tmp_path):
    rows = [{"name": kind, "type": kind, "effects": "reverse strike" * (kind == "reversal")} for kind in TYPES[1:]]
    deck = make_deck(tmp_path, rows)
    pages = pdfium.PdfDocument(fronts(deck, one_of_each(deck)))
    icons = [page.render(2).to_pil().convert("L").crop((29, 29, 67, 67)).tobytes() for page in pages]
    for index, icon in enumerate(icons):
        for other in icons[:index]:
            assert sum((a > 170) != (b > 170) for a, b in zip(icon, other, strict=True)) > len(icon) / 10


@pytest.mark.parametrize("size", CARDS)
def test_no_preflight_warning_at_any_size(size, tmp_path):
    for deck in (bundled(), open_deck(str(STARTER)), hard_deck(tmp_path)):
        faces = Faces(deck, PRINTING, Options(size=CARDS[size], ink_saver=size == "trading"), report := Report())
        for item in (*one_of_each(deck), *PRINTING.extras(deck)):
            faces.piece(item)
        faces.report_flaws()
        assert [str(each) for each in report] == []


def test_nothing_is_under_six_points():
    faces = Faces(bundled(), PRINTING, Options(), Report())
    pieces = [faces.piece(item) for item in (*one_of_each(bundled()), *PRINTING.extras(bundled()))]
    code = " ".join(mark.code for piece in pieces for mark in piece.front.marks)
    assert min(map(float, re.findall(r"([\d.]+) Tf", code))) >= 6


def test_the_back_names_the_set(tmp_path):
    back = Faces(make_deck(tmp_path, [superstar("Ann")]), PRINTING, Options(), Report()).back()
    assert squeezed(texts(pages_pdf([back], Document("", "", 300)))[0]) == "MineA.Hand·2nd" * 2


def test_a_copy_of_the_layout_is_a_valid_layout(tmp_path):
    shutil.copy(BUNDLED / "rumble.toml", tmp_path / "mine.toml")
    layout = load_layout("mine.toml", DeckFolder(tmp_path, False), Place(), Report())
    assert set(TYPES) <= set(layout.icons)


def test_each_format_has_a_reference_card_that_cites_its_own_rules():
    references = [extra.values for extra in PRINTING.extras(bundled()) if extra.face == "reference"]
    assert [each["title"] for each in references] == list(dict.fromkeys(rule.section for rule in RULES))
    for each in references:
        assert {RULES[rule].section for point in each["points"] for rule in point["rules"].split()} == {each["title"]}


def test_the_rulebook_holds_every_rule_list_example_and_aid(tmp_path):
    pages = rules_pdf(bundled(), tmp_path)
    text, cards = squeezed("".join(pages)), card_set(bundled())
    wanted = [f"{rule.id} {rule.title}. {rule.text}" for rule in RULES]
    wanted += [f"{cards.cards[card].name} ×{n}" for each in cards.decks.values() for card, n in each.items() if n > 1]
    assert [each for each in wanted if squeezed(each) not in text] == []
    assert "".join(pages).count("Example: ") == 10
    assert all(squeezed(words) in text for words in ("Your Ring is not the wrestling ring", "from the Raw Deal"))
    assert all(words in pages[-4] for words in ("Cards to cut out", "Countdown", "Fortitude"))
    assert any("Royal Rumble tracker" in page and "after turn 112" in page for page in pages)


def test_examples_show_what_their_titles_say():
    examples = PRINTING.rulebook(bundled()).names["examples"]
    shown = {"from_hand": "reverse", "overturning": "stun", "ace": "use", "pin": "pin", "going_out": "reward"}
    assert all(examples[name][kind] for name, kind in shown.items())
    [play], [succeed] = examples["shared"]["play"], examples["shared"]["succeed"]
    assert succeed["before"] < play["cost"] <= play["fortitude"]
    cards = card_set(bundled()).cards
    for name, story in examples.items():
        pictured = [cards[key.split()[-1]] for key in story.cards]
        named = {event.get(fact) for event in story.events for fact in ("card", "giver", "stopped")}
        assert named - {None} == {card.name for card in pictured}
        follow_ups = [any("only_after" in mode.at for mode in card.modes) for card in pictured]
        assert not follow_ups[0]
        assert name != "follow_up" or follow_ups[1]


def test_whatever_happens_in_a_match_can_be_told():
    snapshot, cards, flow = (
        DATA.snapshot(bundled()),
        card_set(bundled()).cards,
        Flow(PageStyle((210, 297)), Layout(""), ""),
    )
    template = """{% from "rumble-telling" import tell with context %}
    {% for story in stories %}{% for e in story.events %}
    {% set _ = told.append(tell(name, e, loop.previtem | default(none), loop.nextitem | default(none), story)) %}
    {% endfor %}{% endfor %}"""
    for match, name in (("singles", "building_up"), ("multiplayer", "third_party"), ("battle_royal", "shared")):
        exchanges = rulebook_examples._exchanges(next(rulebook_examples.play_matches(snapshot, match, {})), cards)
        runs = rulebook_examples._runs(exchanges, 1, bool)
        names = {"name": name, "stories": [rulebook_examples._story(run, cards) for run in runs], "told": []}
        write_template(template, names | {"pile": PILES}, flow)
        assert len(names["told"]) > 30
        assert "None" not in "".join(names["told"])


def test_examples_follow_the_cards_and_none_is_invented(tmp_path):
    rows = [superstar("*Ann* | #1", id="ann"), {"name": "Jab", "type": "strike", "damage": 7, "traits": "set-up"}]
    text = " ".join(" ".join(rules_pdf(make_deck(tmp_path / "deck", rows, ["ann,jab,60"]), tmp_path / "out")).split())
    assert "Ana plays Jab against Ben. That is 7 damage" in text
    assert "You: *Ann* | #1" in text
    assert "Example: a reversal" not in text
    assert "Example: an ACE" not in text


def test_a_set_with_no_lists_has_a_rulebook_with_no_examples(tmp_path):
    text = " ".join(rules_pdf(make_deck(tmp_path / "deck", [{"name": "Jab", "type": "strike"}]), tmp_path / "out"))
    assert "no ready-made deck" in text
    assert "Example" not in text


def test_endless_matches_and_many_decks_are_cut_short(tmp_path, monkeypatch):
    monkeypatch.setattr(rulebook_examples, "_MOST_EVENTS", 100)
    stars = [f"s{number}" for number in range(rulebook.MOST_LISTS + 5)]
    rows = [*map(superstar, stars), {"name": "Nap", "type": "action", "traits": "set-up"}]
    deck = make_deck(tmp_path / "deck", rows, [f"{star},nap,60" for star in stars])
    played = rulebook_examples.play_matches(DATA.snapshot(deck), "singles", {})
    assert max(len(match.events) for match in played) < 130
    assert "the first 30 of the set's 35 decks" in " ".join(rules_pdf(deck, tmp_path / "out"))


def test_under_another_layout_the_rulebook_claims_nothing_of_ours(tmp_path):
    deck = make_deck(tmp_path / "deck", [{"name": "Jab", "type": "strike"}])
    text = " ".join(rules_pdf(replace(deck, settings=replace(deck.settings, layout="plain")), tmp_path / "out"))
    assert "[strike]" not in text
    assert "in italics" not in text
