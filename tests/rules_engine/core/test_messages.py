import pickle

import pytest

from rules_engine.core import Catalog, Language, first_few, tell_apart

WORDS = Catalog("game", {"draws": "{seats:# draws|# draw} {count:a card|# cards}.", "shows": "{cards:; }. {note}"})


@pytest.mark.parametrize(
    ("seats", "count", "said"),
    [
        (["Ada"], 1, "Ada draws a card."),
        (["Ada", "Bo"], 0, "Ada and Bo draw 0 cards."),
        (first_few("abcde", 2), 1200, "a, b and 3 more draw 1,200 cards."),
        (["{count} # |"], 2, "{count} # | draws 2 cards."),
    ],
)
def test_numbers_lists_and_plurals_in_english(seats, count, said):
    assert str(pickle.loads(pickle.dumps(WORDS("draws", seats=seats, count=count)))) == said


def test_a_name_that_ends_in_a_full_stop_gets_no_second():
    assert str(WORDS("shows", cards=["A", "Vesper & Co."], note=None)) == "A; Vesper & Co. "


def test_a_language_replaces_nested_words_and_falls_back_to_english():
    spanish = Language({"game.draws": "{seats:# roba|# roban} {count}.", "common.and": "{most:, } y {last}"})
    note = WORDS("draws", seats=["Ada", "Bo"], count=2)
    assert spanish.say(WORDS("shows", cards=["A"], note=note)) == "A. Ada y Bo roban 2."


def test_seats_that_share_a_name_are_told_apart():
    assert tell_apart(["A", "B", "A"]) == ("A (1)", "B", "A (2)")
    assert tell_apart(["A", "B", "A"], by_seat=True) == ("A (seat 0)", "B", "A (seat 2)")
