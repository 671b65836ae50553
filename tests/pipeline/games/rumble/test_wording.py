"""Effects that are written in English: as our cards print them, or nearly."""

import pytest

from pipeline.games.rumble.data import card_set
from pipeline.games.rumble.notation import parse
from pipeline.games.rumble.wording import guess_notation
from pipeline.jobs.open import open_deck
from rules_engine.rumble.cards.effect_json import read_effect
from rules_engine.rumble.text.card_text import effect_text
from tests.pipeline.games.rumble.test_data import load
from tests.pipeline.games.rumble.test_notation import printed_as
from tests.rules_engine.rumble.test_vocabulary import EVERY_SCENARIO


def test_the_text_of_every_bundled_card_reads_back_as_its_effects():
    cards = card_set(open_deck("bundled:rumble")).cards.values()
    for mode in (mode for card in cards for mode in card.modes):
        for effect in mode.effects:
            ((given, _),) = parse(guess_notation(effect_text(effect, mode), mode.type, [card.name for card in cards]))
            read = read_effect(given)
            assert effect_text(read, mode) == effect_text(effect, mode)
            assert (read.when, read.may, read.limit, read.pay) == (effect.when, effect.may, effect.limit, effect.pay)


def test_the_text_of_every_scenario_reads_back():
    for kind, _, text, *_ in EVERY_SCENARIO:
        assert printed_as([each for each, _ in parse(guess_notation(text, kind, ["Slam", "Rest"]))], kind) == text


@pytest.mark.parametrize(
    ("card_type", "cell"),
    [
        ("strike", "Opponent discards 2 cards"),
        ("strike", "Play only after Jab. You may discard a card. If you do, this deals 3 more damage."),
        ("strike", "Your Strikes deal 1 more damage this turn"),
        ("reversal", "Reverse a Strike. Draw 1 card."),
        ("strike", "Overturn a card. Overturn 2 of your own cards."),
    ],
)
def test_printed_wording_is_taken(tmp_path, card_type, cell):
    assert load(tmp_path, {"type": card_type, "effects": cell})[1] == []


@pytest.mark.parametrize(
    ("cell", "means", "notation"),
    [
        (
            "When successfully played, opponent must discard 1 card.",
            "An opponent of your choice discards a card.",
            "success: opponent discard 1 card",
        ),
        ("This may not be reversed.", "This cannot be reversed.", "cannot be reversed"),
    ],
)
def test_other_english_gets_a_hint_that_mends_it(tmp_path, cell, means, notation):
    (fault,) = load(tmp_path, {"type": "strike", "effects": cell})[1]
    assert (fault.code, fault.hint) == ("unreadable-effect", f"if you mean “{means}”, write: {notation}")
    assert load(tmp_path, {"type": "strike", "effects": notation})[1] == []


@pytest.mark.parametrize(
    ("card_type", "cell", "means"),
    [
        ("action", "Your opponent skips his next turn.", "Each opponent skips their next turn."),
        ("action", "Look at the top 5 cards of your Arsenal and put them back in any order.", "and reorder them."),
        ("strike", "+2 damage", "This deals 2 more damage."),
        ("strike", "damage +1 per strike in ring", "for each Strike in your Ring."),
        ("action", "opponent can't play strikes next turn", "No opponent can play Strikes on their next turn."),
        ("action", "gain 5 fortitude this turn", "You have 5 more Fortitude this turn."),
        ("reversal", "discard 1 to reverse strike", "To do so, you must first discard a card."),
        ("action", "at end of turn: draw 1", "At the end of your turn, draw a card."),
        ("action", "damage +2 for rest of game", "for the rest of the match."),
        ("action", "Your next maneuver deals 3 more damage.", "this turn deals 3 more damage."),
    ],
)
def test_a_designers_own_words_get_their_notation(tmp_path, card_type, cell, means):
    (fault,) = load(tmp_path, {"type": card_type, "effects": cell})[1]
    meant, _, notation = fault.hint.partition("”, write: ")
    assert meant.endswith(means)
    assert load(tmp_path, {"type": card_type, "effects": notation})[1] == []


@pytest.mark.parametrize(
    ("cell", "hint"),
    [
        ("tickle the referee", '"opponent discards 1"'),
        ("reorder top 1", '"look at top 1"'),
        ("draw as many", '"discard up to 2, draw as many"'),
        ("each player discards all, each player draws as many", '"chosen opponent"'),
        ("move strikes from ring to hand until level", '"each player moves'),
        ("opponent cannot play reversal for next turn", 'write "for this turn"'),
    ],
)
def test_a_hint_shows_a_way_to_write_it(tmp_path, cell, hint):
    (fault,) = load(tmp_path, {"type": "action", "effects": cell})[1]
    assert hint in fault.hint


def test_a_guess_that_would_lose_words_is_not_taken(tmp_path):
    cell = "Search your Arsenal for a Strike, tear it up, put it into your hand and shuffle."
    assert [fault.code for fault in load(tmp_path, {"type": "strike", "effects": cell})[1]] == ["unreadable-effect"]
