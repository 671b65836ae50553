import pytest

from rules_engine.core import play_game, random_bot
from rules_engine.lockup.game import GAME
from rules_engine.lockup.words import WORDS
from tests.rules_engine.lockup.helpers import CARDS, FLOOR, HOLD, ONE_OF_EACH, match, play, rolls, snapshot

COVER = FLOOR + ", play cover 1"


def story(state):
    return [f"{event.rule} {GAME.table(snapshot()).tell(event, ['Ann', 'Bo'])}" for event in state.events]


def test_the_lock_up_and_the_deal_in_words():
    state = rolls(GAME.table(snapshot(cards={"jab": CARDS["jab"]})).start(events=True), "33 25")
    told = story(play(state, ("shuffle" + " jab" * 8 + ",") * 2))
    assert told[:8] == [
        "L1 Ann rolls a 3.",
        "L1 Bo rolls a 3.",
        "L2 Ann and Bo tie on 3, and roll again.",
        "L1 Ann rolls a 2.",
        "L1 Bo rolls a 5.",
        "L1 Bo wins the lock-up and goes first.",
        "L1 Ann shuffles a deck of 8 cards.",
        "L1 Ann draws 7 cards.",
    ]
    assert told[-1] == "L1 Turn 1: Bo."


@pytest.mark.parametrize(
    ("health", "before", "moves", "told"),
    [
        (20, "", "discard slam, pass, pass",
         ["L3 Ann discards Slam.", "L3 Ann draws 1 card.", "L3 New in Ann's hand: Jab.", "L6 Ann does not attack."]),
        (20, "pass", "play jab 1, pass, play slam 1, play counter",
         ["L5 Ann attacks Bo with Jab.", "L5 Jab lands for 1: Bo is on 19 health.", "L5 Ann follows up with Slam.",
          "L7 Bo reverses Slam with Counter, and the attack is over.", "L9 Bo is down."]),
        (20, "pass, play lock 1", "pass",
         ["L15 Lock lands for 2: Bo is on 18 health.", "L13 Ann has Bo locked in Lock.", "L9 Bo is down.",
          "L1 Turn 2: Bo.", "L3 Bo stands up."]),
        (20, HOLD + ", pass", "pass",
         ["L13 Bo takes 2 from Lock, is on 16 health, and loses the turn.", "L1 Turn 3: Ann."]),
        (20, HOLD + ", pass", "play counter", ["L13 Bo plays Counter.", "L13 Bo breaks out of Lock."]),
        (20, HOLD + ", pass" * 3, "pass", ["L14 Ann skips the turn to keep Lock on Bo.", "L1 Turn 4: Bo."]),
        (20, HOLD + ", pass" * 3, "release", ["L14 Ann releases Bo from Lock."]),
        (3, HOLD + ", pass", "pass",
         ["L13 Bo takes 2 from Lock, is on 0 health, and loses the turn.", "L23 Bo submits, and is out.",
          "L16 Ann's hold on Bo ends.", "L22 Ann wins by submission, in turn 2."]),
        (20, "pass, play slam 1, pass", "play ropes 1, play rest",
         ["L11 Ann plays Ropes and throws Bo out of the ring.", "L11 Bo plays Rest and regains 3 health, to reach 19.",
          "L1 Turn 2: Bo.", "L3 Bo stands up."]),
        (20, "pass, pass", "play ropes 0, play ropes 0",
         ["L11 Ann plays Ropes and leaves the ring.", "L21 Bo plays Ropes and hauls Ann back into the ring.",
          "L1 Turn 2: Bo."]),
        (20, "pass, pass, play ropes 1, pass, pass, pass", "play rest, pass",
         ["L11 Bo plays Rest, but is already at full health.",
          "L21 Bo is outside the ring, and the count reaches 1 of 10.", "L1 Turn 3: Ann."]),
        (20, FLOOR, "play cover 1, roll 4, roll 2",
         ["L18 Ann plays Cover and goes for the pin on Bo.", "L19 Round 1: Ann rolls 4 against Bo's 2. One!"]),
        (10, FLOOR, "play cover 1, roll 1, roll 2, roll 3",
         ["L18 Ann plays Cover and goes for the pin on Bo, who is under 10 health: two dice.",
          "L19 Round 1: Ann rolls 1 and 2, making 3, against Bo's 3. No count."]),
        (20, COVER + ", roll 1" * 9, "roll 1",
         ["L19 Round 5: Ann rolls 1 against Bo's 1. No count.", "L18 Bo kicks out and regains 1 health, to reach 20."]),
    ],
)  # fmt: skip
def test_moves_are_told_with_their_rules(health, before, moves, told):
    state = play(match(ONE_OF_EACH, "counter ropes rest", health=[20, health]), before)
    state.events.clear()
    assert story(play(state, moves)) == told


def test_a_wrestler_at_full_health_kicks_out_and_regains_nothing():
    state = play(match(ONE_OF_EACH, ""), COVER)
    state.health[1] = 20
    assert story(rolls(state, "11" * 5))[-1] == "L18 Bo kicks out."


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
