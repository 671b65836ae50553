"""Where lines end, read back from the real PDF and compared with the library's own answer."""

import random
import re
import subprocess
import sys

import pytest
from uniseg.linebreak import line_break_breakables

from pipeline.draw.text import breaks
from tests.helpers import CASES, MM, build, characters, deck, texts

FAULTS = CASES / "faults"


def lines_of(folder):
    result = build(folder, "--as", "cards", "--bleed", 0)
    return result, [line.strip() for line in texts("out/cards.pdf")[0].replace("\ufffe", "-\n").splitlines()]


def boxed(text, width, more="size = 12\nmin_size = 12"):
    layout = f'[[front]]\ntype = "text"\nbox = [5, 5, {width}, 75]\ntext = "{{{{ card.text }}}}"\n{more}'
    return deck(f'name,text\nAda,"{text}"\n', layout=layout)


def by_the_library(text):
    return {index for index, is_break in enumerate(line_break_breakables(text)) if is_break}


def test_a_soft_hyphen_shows_only_where_the_line_ends():
    result, lines = lines_of(FAULTS / "soft-hyphen")
    assert (lines[:2], result.warnings) == (["Die Waldbrandbe-", "kämpfungsmann-"], [])
    assert max(box[2] for _, box in characters("out/cards.pdf")) <= 45 * MM


def test_a_soft_hyphen_that_is_not_used_changes_nothing():
    def printed(text):
        lines_of(boxed(text, 50, 'size = 12\nalign = "right"'))
        return characters("out/cards.pdf")

    assert printed("Ein A\xadVA\xadTAR") == printed("Ein AVATAR")


def test_french_quotes_stay_with_their_words():
    assert "« merci » ?" in lines_of(FAULTS / "french-quote")[1][-1]


@pytest.mark.parametrize("width", [21, 24, 27, 30, 36])
@pytest.mark.parametrize("markup", ["", "*Oh* "])
def test_no_line_starts_or_ends_where_unicode_forbids(width, markup):
    text = "Vite ! Dites : « oui » ; ou ( non ) ? Deux  fois / tour ! Puis « stop » !"
    result, lines = lines_of(boxed(markup + text, width, "size = 12\nmin_size = 12\nmarkup = true"))
    assert not result.warnings
    assert not [line for line in lines if line[0] in "!:;?»)/" or line[-1] in "«("]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Feuerwehr-Hauptmann", ["Feuerwehr-", "Hauptmann"]),
        ("attacker/defender", ["attacker/", "defender"]),
        ("10000000–20000000", ["10000000–", "20000000"]),
    ],
)
def test_a_long_word_breaks_where_it_may_sooner_than_shrink(text, expected):
    result, lines = lines_of(boxed(text, 25, "size = 12"))
    assert (lines, result.warnings) == (expected, [])


def test_a_word_that_must_be_cut_is_a_warning_and_its_hint_mends_it():
    (warning,) = lines_of(boxed("Die Waldbrandmannschaft", 30))[0].found("broken-word")
    assert (warning["row"], warning["column"]) == (2, "text")
    assert "Waldbrandmannschaft" in warning["message"]
    for text, width in (
        ("Die Waldbrand\xadmannschaft", 30),
        ("Die Waldbrand-mannschaft", 30),
        ("Waldbrandmannschaft", 50),
    ):
        assert not lines_of(boxed(text, width))[0].warnings


def test_asking_by_stretches_gives_the_librarys_answer():
    rng, pieces = random.Random(1), [*"ab é«»“”\"'()-‐–—/.,!?$%+19אב中。「가ก\u0301\xad\u200b\u2060\xa0💡🇫", "  ", " "]
    samples = ["".join(rng.choices(pieces, k=12)) for _ in range(300)] + ["".join(rng.choices("1 (-.)", k=450))]
    for text in samples:
        assert breaks.allowed_breaks(text) == by_the_library(text), text


def test_the_spaces_that_are_taken_on_trust_are_ones_that_unicode_allows():
    simple = [chr(point) for point in range(0x21, 0x2700) if re.match(f"[{breaks._SIMPLE}]", chr(point))]
    for char in {breaks._stand_in(ord(char)) for char in simple if char.isprintable()}:
        for text in f"a{char} a", f"a {char} a", f"a) {char} a":
            assert breaks.usual_breaks(text) <= by_the_library(text), text


def test_plain_words_do_not_load_the_library():
    folder = boxed(
        "Draw two cards, then (if you like) discard a **well-worn** one!\nGain 1 life. Or two.", 25, "markup = true"
    )
    code = (
        f"import sys, deckwright; deckwright.load('{folder}').build('o', 'sheets'); sys.exit('uniseg' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
