from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.core import Rng, play_game, random_bot
from rules_engine.trumps.game import GAME
from tests.rules_engine.trumps.helpers import LADDER, deck, decks, lie, play


def worlds(state, seat):
    view = state.view(seat)
    return {lie(view.sample(Rng(seed))) for seed in range(200)}


def test_t5_t6_at_first_a_player_knows_only_their_own_top_card():
    assert worlds(play("adef"), 0) == {"ad ef |", "ad fe |", "ae df |", "ae fd |", "af de |", "af ed |"}
    assert play("adef").view(0) == play("afde").view(0)


def test_shown_cards_are_remembered_in_order():
    assert worlds(play("adefgc", "x"), 1) == {
        "eg fcda |",
        "ec fgda |",
        "ge fcda |",
        "gc feda |",
        "ce fgda |",
        "cg feda |",
    }


def test_a_failed_steal_shows_both_cards():
    assert worlds(play("adbefg", "steal"), 0) == {
        f"b{x}a d{y}{z} |" for x, y, z in ("efg", "egf", "feg", "fge", "gef", "gfe")
    }
    assert all(world.split()[0].endswith("a") for world in worlds(play("adbefg", "steal"), 1))


def test_a_withheld_card_stays_known_and_so_do_both_while_the_loser_is_asked():
    assert {(world[0], world[4]) for world in worlds(play("badefg", "x"), 1)} == {("b", "a")}
    after = worlds(play("badefg", "x", "withhold"), 0)
    assert len(after) == 6
    assert {world[0] + world[2:5] for world in after} == {"db a"}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(decks(fewest=3), st.integers(2, 3), st.integers(0, 99))
def test_a_sample_fits_the_view_and_moves_the_bots_alike(snapshot, players, seed):
    def watch(state, mover, move):
        for seat in range(players):
            view = state.view(seat)
            sample = view.sample(Rng(seed))
            assert (sample.view(seat), sample.census(), sample.live) == (view, state.census(), state.live)
            if seat == state.to_move:
                assert sample.legal_moves() == state.legal_moves()
                assert all(bot(view, state.legal_moves(), Rng(1)) in state.legal_moves() for bot in GAME.bots.values())

    play_game(GAME.table(snapshot, players, options={"max_rounds": 20}).start(), [random_bot] * players, seed, 0, watch)


def test_a_view_in_words():
    assert play("debafg", "z", "x").view(1).scene(["Ann", "Bo"]).lines(["Ann", "Bo"]) == [
        "Ann: cards 2.",
        "  Showing: B.",
        "Bo (you): cards 2.",
        "Centre 2.",
        "  In the centre: D and E.",
        "Round 2: Ann attacks.",
        "Your top card: A (X: 1; Y: 8; Z: 0). Partners: B.",
    ]


def test_a_view_counts_the_rounds_running_for_which_a_card_has_been_withheld():
    assert [play("ba", *["x", "withhold"] * rounds).view(0).withholds for rounds in range(4)] == [0, 1, 2, 3]
    assert play("dabe", "steal", "x", "withhold").view(0).withholds == 1


def test_before_the_deal_and_after_the_end_a_scene_shows_no_card_and_no_round():
    names, ended = ["Ann", "Bo"], play("ad", "x")
    assert GAME.table(deck(LADDER)).start().view(0).scene(names).lines(names) == ["Pack 8."]
    assert ended.view(1).scene(names).lines(names) == ["Ann: out.", "Bo (you): cards 2."]
    assert ended.view(0).sample(Rng(0)).winners == (1,)
