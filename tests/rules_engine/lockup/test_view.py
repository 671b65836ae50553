from rules_engine.core import Rng, play_game, random_bot
from rules_engine.lockup.game import GAME
from rules_engine.lockup.words import WORDS
from tests.rules_engine.lockup.helpers import CARDS, ONE_OF_EACH, match, play, snapshot


def test_a_view_hides_other_hands_and_the_order_of_every_pile():
    one, other = match(f"{ONE_OF_EACH} rest", ONE_OF_EACH), match(f"{ONE_OF_EACH} slam", "rest rest")
    assert one.view(0) == other.view(0)
    assert one.view(1) != other.view(1)
    samples = [one.view(0).sample(Rng(seed)) for seed in range(10)]
    assert len({tuple(state.hands[1]) for state in samples}) > 5
    assert len({state.piles[0] for state in samples}) > 5


def test_a_view_remembers_what_a_reshuffle_gave_away():
    cards = {"jab": {**CARDS["jab"], "count": 5}, "slam": CARDS["slam"], "rest": CARDS["rest"]}
    state = play(match("", "", cards=cards), "discard jab," * 5 + "pass, shuffle" + " jab" * 5)
    for seed in range(10):
        assert state.view(1).sample(Rng(seed)).hands[0] == state.hands[0]


def test_only_its_owner_hears_which_cards_were_drawn():
    state = match(ONE_OF_EACH, "")
    assert [event.seen_by for event in state.events if event.kind == "drawn"] == [(0,), (1,)]


def test_the_table_and_the_menu_in_words():
    state = play(match(ONE_OF_EACH, "counter"), "pass, play jab 1, pass, play slam 1")
    scene = GAME.table(snapshot()).scene(state, 1)
    assert scene.lines(["A", "B"]) == [
        "A: health 20 of 20, hand 5, pile 13, discards 2.",
        "B (you): health 19 of 20, hand 7, pile 13, discards 0.",
        "A is attacking B with Slam (special move, 4 damage). Hits so far: 1.",
        "Hand:",
        "  Counter (reversal)",
        "  Jab ×6 (strike, 1 damage)",
    ]
    assert [(str(each.label), each.card) for each in scene.choices] == [
        ("Take 4 damage from Slam", None),
        ("Reverse it with Counter", "counter"),
    ]
    assert [[card.id for card in pile.cards] for pile in scene.piles if pile.seat == 0] == [[], [], ["slam", "jab"]]


def test_an_attack_in_words():
    state = match(ONE_OF_EACH, "counter")
    state.events.clear()
    play(state, "pass, play jab 1, pass, play slam 1, play counter")
    assert [GAME.table(snapshot()).tell(event, ["Ann", "Bo"]) for event in state.events] == [
        "Ann attacks Bo with Jab.",
        "Jab lands for 1: Bo is on 19 health.",
        "Ann follows up with Slam.",
        "Bo reverses Slam with Counter, and the attack is over.",
        "Bo is down.",
    ]


def test_every_event_is_a_sentence_under_a_rule_and_every_sentence_is_used():
    seven = {card: {**row, "count": 1} for card, row in CARDS.items()}
    kinds = set()
    for game in range(60):
        table = GAME.table(snapshot([12] * 4, seven if game % 4 else CARDS), 2 + game % 3, options={"max_turns": 60})
        state = table.start(events=True)
        play_game(state, [random_bot] * table.players, 0, game)
        for event in state.events:
            assert event.rule in GAME.rules
            assert table.tell(event, table.names)[-1] in ".!"
            kinds.add(event.kind)
    told = list(WORDS.templates)
    assert set(told[: told.index("no_count")]) - kinds <= {"kick_out_unhurt"}
