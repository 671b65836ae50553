"""Every word that we print on a card, a back or a box goes through the build's Language."""

import re
from pathlib import Path

import pytest

from pipeline.build.faces import Faces
from pipeline.build.kinds import pages_pdf
from pipeline.build.options import Options
from pipeline.build.run import build_deck
from pipeline.diagnostics import Report
from pipeline.games.definition import game_of
from pipeline.jobs.open import open_deck
from pipeline.pdf import Document
from rules_engine.core import Language
from tests.helpers import ROOT, build, deck, texts, write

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
