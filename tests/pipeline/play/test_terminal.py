import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

from pipeline.diagnostics import Report
from pipeline.games import playable_games
from pipeline.jobs.seating import Seating
from pipeline.play.live_game import start_or_resume
from pipeline.play.terminal import Terminal
from rules_engine.core import Rng
from tests.helpers import SAMPLE, cards, run, write

DEAL = "shuffle ember duchess vesper comet juno gale anvil mako"


def dealt():
    return write("game.json", json.dumps({"format": 1, "deck": str(SAMPLE), "players": 2, "moves": [DEAL]}))


def moves(path="game.json"):
    return json.loads(Path(path).read_text("utf-8"))["moves"]


@pytest.mark.parametrize("game", playable_games())
def test_a_whole_game_by_numbers_is_saved_for_replay(game):
    result = run("play", game, "--seed", 2, typed="hint\n" + "1\n" * 3000)
    assert (result.status, "Game over" in result.out, "bot would choose" in result.out) == (0, True, True)
    assert run("replay", f"output/{game}/game-1.json", "--json").json["ending"]


def test_it_shows_only_what_the_seat_may_see():
    shown = run("play", dealt(), typed="quit\n").out
    assert [card["name"] for card in cards(SAMPLE) if f"card: {card['name']}" in shown] == ["Ember Núñez"]
    assert not any(card["name"] in shown for card in cards(SAMPLE) if card["id"] != "ember")


def test_passing_the_keyboard_waits_before_showing_the_next_card():
    shown = run("play", dealt(), "--bots", "human,human", typed="\nsteal\n\nsteal\nquit\n").out
    assert shown.index("Pass the keyboard to Player 2") < shown.index("Your top card: The Duchess")
    assert "T20:" in shown
    assert moves() == [DEAL, "steal"]


def test_undo_takes_back_a_move_and_the_bots_answers():
    shown = run("play", dealt(), typed="undo\nchoose weight\nundo\n99\nrule T7\nquit\n").out
    assert all(words in shown for words in ("nothing to undo", "Undone", "from 1 to 6", "The attacker"))
    assert moves() == [DEAL]


def test_a_game_resumes_where_it_stopped_and_no_save_is_written_over():
    run("play", "trumps", "--seed", 4, "--save", "parts.json", typed="1\n")
    run("play", "parts.json", "--seed", 4, typed="1\n1\n")
    run("play", "trumps", "--seed", 4, "--save", "whole.json", typed="1\n1\n1\n")
    assert moves("parts.json") == moves("whole.json")
    assert run("play", "trumps", "--save", "whole.json").status == 1


@pytest.mark.parametrize("typed", ["reign days", "Reign_Days", "Choose REIGN_DAYS"])
def test_a_move_may_be_typed_in_any_case_and_without_its_verb(typed):
    run("play", dealt(), "--bots", "human,human", typed=f"\n{typed}\nquit\n")
    assert moves() == [DEAL, "choose reign_days"]


def test_words_that_name_no_move_make_none():
    assert run("play", dealt(), typed="choose\n-\nreign\nquit\n").out.count("Refused") == 3
    assert moves() == [DEAL]


def test_a_rule_is_looked_up_as_it_reads_in_this_format():
    shown = run("play", "rumble", "--seed", 1, "--option", "match=battle_royal", typed="rule S7\nrule S14\nquit\n").out
    assert "it deals no damage (B6)" in shown
    assert "B2 overrides S14" in shown


def test_a_record_with_only_a_snapshot_resumes():
    run("play", dealt(), typed="quit\n")
    saved = json.loads(Path("game.json").read_text("utf-8"))
    del saved["deck"]
    assert "Your top card: Ember Núñez" in run("play", write("my game.json", json.dumps(saved)), typed="quit\n").out


def lockup(typed, *flags):
    """Seed 1 deals Breather, Chop, two Counters, two Jabs and Suplex, which are 2 to 6 on the menu."""
    shown = run("play", "lockup", "--seed", 1, "--save", "game.json", "--overwrite", *flags, typed=typed).out
    return shown, moves()


@pytest.mark.parametrize("line", ["2 5 5 1", "1,2,5,5", "discard breather jab jab pass", "Breather, jab, JAB, 1"])
def test_several_discards_on_a_line_make_the_same_record_as_one_by_one(line):
    assert lockup(f"{line}\n")[1] == lockup("breather\njab\njab\npass\n")[1]


def test_a_line_is_undone_whole_and_a_wrong_one_costs_no_more_than_it_must():
    dealt = lockup("")[1]
    assert lockup("2 5 1\nundo\n")[1] == lockup("2 99\ndiscard jab nonsense\n")[1] == dealt
    shown, made = lockup("2 2 1\n")
    assert "Stopped before 'discard breather'" in shown and made == [*dealt, "discard breather"]


def test_the_hand_is_listed_again_only_when_it_has_gained_a_card():
    listings = [lockup(*given)[0].count("Hand:") for given in (["2\n"], ["2\n1\n"], ["2\nlook\n"], ["2\n", "--full"])]
    assert listings == [1, 2, 2, 2]


def seated(game, players, seed, answer_roll="", options=None, **settings):
    """A whole game in which people play as the greedy bot would. Gives the game, and the screen with its prompts."""
    seating = Seating(options=options or {})
    live, screen = start_or_resume(game, seating, players, seed, Path("game.json"), Report(), False, True), []
    live.save = lambda: None

    def ask(prompt):
        screen.append(prompt)
        if prompt.endswith("> "):
            screen[-1] += "|".join(live.state.legal_moves())
            return live.advice("greedy")
        return answer_roll if "to roll" in prompt else ""

    Terminal(live, screen.append, ask, lambda: screen.append("CLEAR"), **settings).run()
    return live, screen


@pytest.mark.parametrize("players", [["human", "greedy"], ["human", "human"]])
def test_a_pin_is_rolled_round_by_round_and_the_record_is_the_same(players):
    live, screen = seated("lockup", players, 2)
    rounds = [event for event in live.state.events if event.rule == "L19"]
    after_rolls = [screen[at + 1].split(":")[0] for at, line in enumerate(screen) if "to roll" in line]
    assert rounds and after_rolls == [f"  Round {event.facts['round']}" for event in rounds]
    assert live.record.moves == seated("lockup", players, 2, keeps_prompts=True)[0].record.moves
    assert sum("to roll" in line for line in seated("lockup", players, 2, "all")[1]) < len(rounds)


@pytest.mark.parametrize("players", ["human,greedy", "human,human"])
def test_a_script_that_knows_of_no_rolls_or_skips_keeps_in_step(players):
    live, screen = seated("lockup", players.split(","), 2, keeps_prompts=True)
    script, state = [], live.record.table.start()
    at_keyboard = None if len(live.humans) > 1 else 0
    for move in live.record.moves:
        if state.to_move in live.humans and (len(live.humans) > 1 or len(state.legal_moves()) > 1):
            script += [""] * (state.to_move != at_keyboard) + [str(state.legal_moves().index(move) + 1)]
            at_keyboard = state.to_move
        state.play(move)
    assert any("Round 1" in line for line in screen)
    assert lockup("\n".join(script) + "\n", "--seed", 2, "--bots", players)[1] == live.record.moves


@pytest.mark.parametrize("game", ["lockup", "rumble"])
def test_a_lone_pass_is_skipped_unless_that_would_show_a_hand(game):
    _, screen = seated(game, ["human", "human"], 2)
    prompts = [line for line in screen if "> " in line or line.startswith("Pass the keyboard")]
    before_lone_passes = [before for before, prompt in pairwise(prompts) if prompt.endswith("> pass")]
    assert before_lone_passes and all(line.startswith("Pass the keyboard") for line in before_lone_passes)


@pytest.mark.parametrize("game", ["lockup", "rumble"])
def test_a_pass_that_all_can_foresee_does_not_depend_on_hidden_cards(game):
    live, _ = seated(game, ["random" if game == "lockup" else "greedy"] * 3, 2, options={"max_turns": 40})
    table, known = live.record.table, 0
    state = table.start()
    for move in live.record.moves:
        if state.to_move >= 0 and table.is_known_to_pass(state):
            known += 1
            for twin in (state.redeal((state.to_move + 1) % 3, Rng(seed)) for seed in range(5)):
                assert twin.legal_moves() == ["pass"] and table.is_known_to_pass(twin)
        state.play(move)
    assert known


def test_bots_turns_in_a_big_rumble_are_summed_up_but_nothing_that_matters_is_lost():
    given = "rumble", ["human", *["greedy"] * 7], 3, "", {"match": "royal_rumble"}
    (live, brief), (_, full) = seated(*given), seated(*given, is_full=True)
    table, events = live.record.table, live.state.events
    told = [{line.strip() for line in screen} for screen in (brief, full)]
    for event in events:
        if event.kind in ("enter", "eliminated", "result") or (0 in (event.seat, event.target) and event.visible_to(0)):
            assert table.tell(event, table.names) in told[0] | {""}
    assert sum(line.startswith("  Turn ") for line in brief) == live.state.turns
    assert any(re.fullmatch(r"Turn \d+: .* plays .*\. Damage: \d+ to .*\.", line) for line in told[0] - told[1])
    assert len(brief) < len(full) / 2
    summed_up = " ".join(line for line in told[0] - told[1] if re.match(r"Turn \d+: .* plays ", line))
    assert "(against " in summed_up and " against " not in summed_up  # "against Ada and Jab" would name two


def test_a_refusal_names_the_player_and_not_a_seat():
    shown = run("play", "rumble", "--seed", 2, "--players", 3, "--option", "match=battle_royal", typed="done\n" * 2).out
    assert "Refused. It is Marigold Kiln's turn" in shown


def test_log_tells_the_summed_up_turns_in_full():
    shown = run("play", "rumble", "--seed", 3, "--players", 6, typed="pass\n" * 8 + "end\nlog\n").out
    assert shown.rsplit("> ", 2)[1].count("ends the turn") > 1
