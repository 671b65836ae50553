"""Examples for any game, through the core's interface alone."""

import pytest

from pipeline.games.definition import game_of
from pipeline.jobs.open import open_deck
from pipeline.rulebook.examples import Stage, default_example
from rules_engine.core import OVER, IllegalMove, moves_of, random_bot, replay


def table_of(name):
    deck = open_deck(name)
    return deck.game.engine().table(game_of(deck).data().snapshot(deck))


@pytest.mark.parametrize("name", ["trumps", "lockup", "rumble"])
def test_the_default_example_tells_a_real_game(name):
    table = table_of(name)
    example = default_example(table, random_bot, 8)
    state, names = table.start(events=True), ["Ana", "Ben"]
    for _, move in zip(range(40), moves_of(state, [random_bot] * 2, 0, 0), strict=False):
        state.play(move)
    happened = " ".join(filter(None, (table.tell(event, names) for event in state.events if not event.seen_by)))
    told = [step for step in example.steps if not step.startswith(("Ana: ", "Ben: "))]
    assert told
    assert all(step in happened for step in told)
    assert 0 < len(example.cards) <= 6
    assert all(table.card_name(card) in " ".join(example.steps) for card in example.cards)
    assert example == default_example(table, random_bot, 8)


def test_a_game_that_tells_nothing_still_has_an_example(monkeypatch):
    table = table_of("trumps")
    monkeypatch.setattr(type(table), "narrate", lambda *_: None)
    assert [step[:5] in ("Ana: ", "Ben: ") for step in default_example(table, random_bot, 2).steps] == [True, True]


def test_a_stage_refuses_an_illegal_move_and_cuts_a_long_game_short():
    table = table_of("trumps")
    stage = Stage(table, table.start(events=True))
    with pytest.raises(IllegalMove):
        stage.play("choose height")
    passage = stage.play_bots(random_bot, 0, 10)
    assert stage.state.to_move != OVER
    assert passage.events == replay(table, stage.moves, events=True).events
    steps = passage.split({"choose"})
    assert [event for step in steps for event in step.events] == passage.events
    assert {step.events[0].kind for step in steps[1:]} == {"choose"}
