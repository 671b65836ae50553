"""Whatever a designer writes with the vocabulary, the engine, its views, its words and its referee hold up."""

import pytest

from rules_engine.core import Rng, play_game, random_bot, replay
from rules_engine.rumble.cards.snapshot import read_set
from rules_engine.rumble.game import GAME
from rules_engine.rumble.text.card_text import card_text
from tests.rules_engine.rumble.odd_sets import odd_set

FORMATS = [
    (2, {}),
    (4, {"teams": "a,b,a,b", "win": "first_fall"}),
    (3, {"match": "battle_royal"}),
    (5, {"match": "royal_rumble", "ring_cap": 3}),
]


@pytest.mark.parametrize("seed", range(4))
def test_the_referee_blames_no_sound_engine(seed):
    assert GAME.audit(odd_set(seed), games=11).broken == {}


@pytest.mark.parametrize("seed", range(8))
def test_views_words_and_records_hold_at_every_move(seed):
    snapshot, (players, options) = odd_set(seed), FORMATS[seed % 4]
    table = GAME.table(snapshot, players, options={**options, "max_turns": 16})
    state, rng, moves = table.start(events=True), Rng(seed), []
    census = state.census()

    def watch(state, seat, move):
        moves.append(move)
        assert state.census() == census
        for event in state.events:
            assert "{" not in table.tell(event, table.names)
        state.events.clear()
        viewer = state.to_move if state.to_move >= 0 and len(moves) % 2 else rng.below(players)
        view = state.view(viewer)
        sample = view.sample(rng)
        assert (sample.view(viewer), sample.census()) == (view, census)
        assert table.scene(state, viewer).lines(table.names)
        if viewer == state.to_move:
            assert sample.legal_moves() == state.legal_moves()
            assert all(str(table.choice(state, legal).label) for legal in state.legal_moves())

    play_game(state, [random_bot, GAME.bots["greedy"]] * (players // 2) + [random_bot] * (players % 2), seed, 0, watch)
    assert replay(table, moves).summary() == state.summary()


@pytest.mark.parametrize("seed", [0, 1, 4, 9])
def test_a_card_found_to_be_unplayable_is_never_played(seed):
    snapshot = odd_set(seed)
    cards = read_set(snapshot).cards
    found = [each for each in GAME.findings(snapshot) if each.code in ("never-playable", "missing-lead-in")]
    found = [each for each in found if each.severity == "warning"]
    barred = {
        each.cards[0] for each in found if each.cards[1:] in ((), ("c0",)) and len(cards[each.cards[0]].modes) < 2
    }
    table, played = GAME.table(snapshot, seats=["c0", "c1"], options={"max_turns": 30}), set()
    for game in range(6):
        watch = lambda state, seat, move: seat == 0 and played.add(table.card_played(move))  # noqa: E731
        play_game(table.start(), [random_bot] * 2, seed, game, watch)
    assert barred
    assert not barred & played


@pytest.mark.parametrize("seed", range(4))
def test_every_effect_has_a_sentence(seed):
    for card in read_set(odd_set(seed)).cards.values():
        text = card_text(card)
        assert bool(text) == any(mode.effects or "throw_out" in mode.traits for mode in card.modes)
        assert not text or (text[0].isupper() and text.endswith("."))
        assert not any(slip in text for slip in ("_", "  ", "None", " ,", "..", " a a"))
