"""`greedy` and `search` on small games whose best play is known."""

import json

import pytest

from rules_engine.core import OVER, Rng, play_game, random_bot
from rules_engine.core.match import moves_of
from rules_engine.language.bots import LearntBots
from rules_engine.language.bots.ordering import is_ordering

from .making import HEIST, folder_game, game_of, play, table_of, with_body

DEAL = "move(box, deck)\nshuffle(deck)\nfor p in players:\n    deal(deck, p.hand)\n"


def ends(table, bots, games):
    for number in range(games):
        play_game(state := table.start(), bots, 0, number)
        yield state


def share_won(game, bots, games=40, seat=0):
    table = table_of(game, len(bots))
    return sum(seat in end.winners for end in ends(table, list(map(game.bot, bots)), games)) / games


def test_a_solo_player_learns_to_read_its_hand():
    rules = """
        seats(1)
        player.hand = pile("owner")
        def game():
            move(random(box), players[0].hand)
            win(players if choose(players[0], ["red", "blue"]) == top(players[0].hand).kind else [])
    """
    assert share_won(game_of(rules), ["greedy"]) > 0.9


def test_a_bot_plays_as_its_secret_role_asks():
    rules = """
        seats(1)
        player.role = pile("owner")
        def game():
            move(random(box), players[0].role)
            is_honest = choose(players[0], ["help", "harm"]) == "help"
            win(players if is_honest == (top(players[0].role).id != "spy") else [])
    """
    assert share_won(game_of(rules, "id\nspy\nagent\n"), ["greedy"]) > 0.9


def test_players_who_win_together_learn_to_agree():
    game = with_body("picks = together(players, ['a', 'b', 'c'])\nwin(players if picks[0] == picks[1] else [])")
    bots = [LearntBots(effort=5).greedy] * 2  # no pick is better until one of them happens to lean
    assert sum(bool(end.winners) for end in ends(table_of(game), bots, 40)) > 34


def test_a_bot_helps_its_partner_and_not_a_rival():
    rules = """
        seats(4)
        player.score = 0
        def game():
            for p in players:
                q = choose(p, [q for q in players if q != p])
                q.score += random([1, 2, 3])
            lead = sum(p.score for p in players[::2]) - sum(p.score for p in players[1::2])
            win(players[::2] if lead > 0 else players[1::2])
    """
    game = game_of(rules)
    assert game.prepare_bots(table_of(game), ["greedy"])["goal"].sides == [[0, 2], [1, 3]] * 2
    state = play(game)
    assert {game.bot(name)(state.view(0), state.legal_moves(), Rng(1)) for name in ("greedy", "search")} == {"seat 2"}


def test_a_score_where_low_wins_is_played_for_as_such():
    game = with_body("for p in players * 3:\n    p.score += choose(p, [1, 2, 3])\nwin(lowest(players, 'score'))")
    assert share_won(game, ["greedy", "random"]) > 0.95


def test_a_bot_names_the_one_card_that_it_has_not_seen():
    body = "move(box, deck)\nshuffle(deck)\ndeal(deck, table, 5)\n"
    body += "win(players[choose(players[0], ['a', 'b', 'c', 'd', 'e', 'f']) != top(deck).id])"
    assert share_won(with_body(body), ["greedy", "random"]) > 0.95


def test_a_bot_invests_early_and_cashes_in_late():
    rules = """
        seats(2)
        player.mills = 1
        player.score = 0
        def game():
            for p in players * 8:
                if choose(p, ["build", "work"]) == "build":
                    p.mills += 1
                else:
                    p.score += p.mills
            win(highest(players, "score"))
    """
    [end] = ends(table_of(game_of(rules)), [LearntBots(effort=3).greedy] * 2, 1)
    assert min(end.summary()["values"]["score"]) >= 18  # the best is 20, and always to work gives 8


@pytest.mark.parametrize(
    "body",
    [
        "p.score = choose(p, ['high', 'low'])\nwin(p)",
        f"p.score += choose(p, [0.5, {10**99}, -3])\nwin(highest(players, 'score'))",
        "out = choose(p, [[1, 2], [], None, True, p, top(box), 'done'], 0, 3)",
        "choose(p, range(500))\nwin(random(players))",
        "while choose(p, ['wait', 'stay']):\n    pass",
    ],
)
def test_the_bots_play_whatever_the_values_and_the_ending(body):
    game, bots = with_body(f"p = players[0]\n{body}"), LearntBots(effort=0.2)
    state = play(game, max_moves=30)
    assert {bot(state.view(0), state.legal_moves(), Rng(0)) for bot in bots.by_name.values()} <= {*state.legal_moves()}


def test_search_finds_a_win_that_was_never_learnt():
    game = with_body("win(players[0] if choose(players[0], range(12)) == 7 else players[1])")
    state = play(game)
    assert LearntBots(effort=0.001).search(state.view(0), state.legal_moves(), Rng(0)) == "7"


@pytest.mark.parametrize("name", ["greedy", "search"])
def test_a_bot_gains_nothing_from_a_card_or_a_pick_that_it_cannot_see(name):
    guess = "win(players[0] if choose(players[0], ['red', 'blue']) == secret.kind else players[1])"
    game = with_body(f"{DEAL}secret = top(players[1].hand)\n{guess}")
    pairs = [[play(game, f"shuffle {order}") for order in ("a b c d e f", "a c b d e f")]]
    other = with_body("picks = together(players[::-1], [1, 2])\nwin(players[picks[0] == picks[1]])")
    pairs.append([play(other, pick) for pick in "12"])
    for each, states in zip((game, other), pairs, strict=True):
        bot = each.bot(name)
        assert len({tuple(bot(s.view(0), s.legal_moves(), Rng(n)) for n in range(4)) for s in states}) == 1


def test_no_score_of_a_move_changes_when_the_hidden_cards_are_dealt_again():
    game, learners = folder_game(HEIST / "deck"), LearntBots()
    table, compared = table_of(game, 3), 0
    model = learners._model(table.terms)
    for move in moves_of(state := table.start(), [random_bot] * 3, 0, 0):
        state.apply(move)
        if state.to_move >= 0:
            seen, again = (model.appraise(s, Rng(0)) for s in (state, state.redeal(state.to_move, Rng(compared))))
            assert seen.scores == again.scores
            compared += any(seen.scores)
    assert (state.to_move, compared > 5) == (OVER, True)


def test_what_was_learnt_plays_the_same_after_it_has_travelled_to_a_worker():
    game, again = folder_game(HEIST / "deck"), folder_game(HEIST / "deck")
    table = table_of(game, 2)
    sent = again.seat_bots(table, ["greedy"] * 2, json.loads(json.dumps(again.prepare_bots(table, ["greedy"]))))
    here, there = ([end.summary() for end in ends(table, bots, 5)] for bots in ([game.bot("greedy")] * 2, sent))
    assert here == there
    assert game.prepare_bots(table, ["random"]) is None


@pytest.mark.parametrize(
    ("head", "options", "expected"),
    [("while p.hand", "p.hand", True), ("for n in range(2)", "p.hand", False), ("while p.hand", "p.hand + [0]", False)],
)
def test_a_pick_settles_just_an_order_if_every_card_is_played_in_the_end(head, options, expected):
    body = f"p = players[0]\nmove(box, p.hand)\n{head}:\n    c = choose(p, {options})\n    move(c or p.hand, table)"
    assert is_ordering([play(with_body(body))], Rng(0))[0] == expected
