"""Every word that we print on a card, a back, a box or a rulebook goes through the build's Language."""

import re
import tomllib
from itertools import product
from pathlib import Path

import pytest
from jinja2 import Environment

from pipeline.build.faces import Faces
from pipeline.build.kinds import pages_pdf
from pipeline.build.options import Options
from pipeline.build.rulebook import RulebookPrinter
from pipeline.build.run import build_deck
from pipeline.diagnostics import Report
from pipeline.draw.sketch import Sketch
from pipeline.games.definition import game_of
from pipeline.games.rumble.words import RULE_WORDS
from pipeline.jobs.open import open_deck
from pipeline.languages import entries
from pipeline.pdf import Document
from pipeline.read.tomlfile import toml_scalar
from rules_engine.core import Language
from rules_engine.rumble.formats.overrides import rules_in
from rules_engine.rumble.options import MATCHES
from tests.helpers import ROOT, build, deck, run, texts, write

_KEPT = re.compile(r"\{\w+|\[\w+\]|([A-Za-z])")  # slots' names and icons are no words


class Marking(dict):
    """Has every template, with § for each of its letters."""

    def get(self, key, english):
        return _KEPT.sub(lambda found: "§" if found[1] else found[0], english)


MARKED = Options(language=Language(Marking()))


def words(*sources):
    return set(re.findall(r"[a-z]{2,}", " ".join(map(str, sources)).lower()))


def own_words(opened):
    """The deck's data that any face may show."""
    names = [each.name for each in (*opened.cards, *opened.groups)] + [group.kind for group in opened.groups]
    return words(opened.title, opened.settings.author, opened.settings.edition, *names)


def english_on_faces(opened):
    game = game_of(opened).printing()
    faces, shared = Faces(opened, game, MARKED, Report()), own_words(opened)
    expected = [(faces.back(), shared), *((faces.extra(each), shared) for each in game.extras(opened, MARKED.language))]
    for item in {item.card.id: item for item in game.items(opened, MARKED.language)}.values():
        card, modes = item.card, [item.values.get(key) for key in ("mode", "hybrid")]
        data = [card.subtitle, card.text, *card.printed.values(), *(stat.label for stat in opened.stats)]
        effects = [mode["rules"] for mode in modes if mode]
        expected.append((faces.front(item), shared | words(*data, *effects, *item.values.get("subtypes", ()))))
    pages = texts(write("faces.pdf", pages_pdf([face for face, _ in expected], Document("", "", 72))))
    assert words(opened.cards[0].name) <= words(*pages)
    return set().union(*(words(page) - allowed for page, (_, allowed) in zip(pages, expected, strict=True)))


@pytest.mark.parametrize("name", ["trumps", "airships", "lockup", "rumble"])
def test_no_english_is_left_in_a_bundled_deck(name):
    opened = open_deck(name)
    assert english_on_faces(opened) == set()
    card = opened.cards[0]
    options = Options(("box", "calibration", "cards"), only=(card.id,), language=MARKED.language)
    build_deck(opened, game_of(opened).printing(), options, Path("out"), Report())
    pages = texts("out/box.pdf") + texts("out/calibration.pdf")
    assert all("§" in page for page in pages)
    on_its_cards = words(*texts("out/cards.pdf"))  # the box shows some of them
    assert words(*pages) - own_words(opened) - words(opened.settings.blurb, "mm [print]") <= on_its_cards


@pytest.mark.parametrize(
    ("game", "options", "left"),
    [
        ("trumps", "", None),
        ("lockup", "", None),
        ("lockup", 'down_after = "attack"\npick_up_when_held = false\nmax_turns = 77', None),
        ("rumble", "", "the effect text and subtypes of Rumble's cards"),
    ],
)
def test_one_file_has_every_word_of_a_rulebook_and_a_leaflet(game, options, left, monkeypatch):
    run("new", "deck", "--game", game)
    write("deck/deck.toml", f"{Path('deck/deck.toml').read_text('utf-8')}\n[options]\n{options}")
    run("language", "deck", "en")
    english = tomllib.loads(Path("deck/languages/en.toml").read_text("utf-8"))
    marked = (f"{'.'.join(key)} = {toml_scalar(Marking().get(key, text))}" for key, text in [*entries(english)][1:])
    write("deck/languages/it.toml", "\n".join(marked))
    monkeypatch.setattr(RulebookPrinter, "_front", lambda *_: None)  # a card's own text would excuse most words
    monkeypatch.setattr("pipeline.build.rulebook.book_pages", lambda lay_out, style: lay_out(style).pages())
    monkeypatch.setattr("pipeline.rulebook.flow.Sketch", lambda *given: Sketch(*given[:-1]))  # no hyphens
    warned = build("deck", "--as", "rules,leaflet", "--language", "it").found("stays-english")
    assert [each["message"].partition(": ")[2] for each in warned] == [f"{left}."] * bool(left)
    opened = open_deck("deck")
    printed = " ".join(" ".join(texts("out/rules.pdf") + texts("out/leaflet.pdf")).split())
    assert printed.count("§") > 5000
    assert not options or "77 §" in printed
    own = [opened.title, opened.settings.edition, *(each.name for each in (*opened.cards, *opened.groups))]
    for name in sorted(filter(None, own), key=len, reverse=True):
        printed = printed.replace(name, " ")
    effects = re.findall("“(.*?)”", printed) if left else ()
    stats = [card.printed.values() for card in opened.cards]
    assert words(printed) <= words(*effects, *stats, *(group.kind for group in opened.groups))


@pytest.mark.parametrize("path", sorted(ROOT.glob("templates/rulebooks/*")), ids=lambda path: path.name)
def test_no_branch_of_a_rulebook_has_a_fixed_word(path):
    fixed = [text for _, kind, text in Environment().lex(path.read_text("utf-8")) if kind == "data"]
    assert words(" ".join(fixed)) <= {"nbsp"}


def test_each_wording_of_a_rumble_rule_has_a_key():
    for options in product(MATCHES, (None, "first_fall", "elimination"), (None, "sum", "highest")):
        sections = RULE_WORDS.sections(rules := rules_in(*options), Language())
        assert [rule for _, some in sections for rule in some] == list(rules)


def test_the_rarer_words_are_keys_too():
    rows = "name,type,health,count\nAnn,wrestler,70,\nBea,wrestler,5000,\nJab,strike,,9\n"
    assert english_on_faces(open_deck(str(deck(rows, 'game = "lockup"\n', folder="1")))) == set()
    names = [f"Zed{number}" for number in range(300)]
    groups = [";".join(names[:150]), *(f"{names[n]};{names[n + 1]}" for n in range(150, 300, 2))]
    write("2/partnerships.csv", "group,members\n" + "".join(f"Crew{n},{each}\n" for n, each in enumerate(groups)))
    rows = "name,pace\n" + "".join(f"{name},{n}\n" for n, name in enumerate(names))
    settings = 'game = "trumps"\npartnerships = "partnerships.csv"\n[stats.pace]\nbest = "low"\n'
    opened = open_deck(str(deck(rows, settings, folder="2")))
    assert len(opened.groups) > 70
    assert english_on_faces(opened) == set()


def test_english_in_a_layout_is_found():
    layout = (ROOT / "tests/released/768bc75/layouts/copy-lockup.toml").read_text().replace("format = 1", "", 1)
    opened = open_deck(
        str(deck("name,type,health,count\nAnn,wrestler,20,\nJab,strike,,9\n", 'game = "lockup"\n', layout))
    )
    assert english_on_faces(opened) >= {"health", "strike", "counted"}


@pytest.mark.parametrize(
    ("call", "hint"), [("say('box.glu')", 'did you mean "box.glue"?'), ("say('calibration.bar')", "add {'length': …}")]
)
def test_a_layout_is_told_what_say_lacks(call, hint):
    source = deck("name\nAnn\n", layout=f'[[front]]\ntype = "text"\ntext = "{{{{ {call} }}}}"')
    [error] = build(source, status=1).found("bad-layout")
    assert hint in error["hint"]
