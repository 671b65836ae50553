import pytest

from pipeline.games import GAMES
from pipeline.rulebook.rule_search import find_rules, rules_in_brief
from tests.helpers import run

# A game or a format of Rumble; a question; the rules that answer it, of which one must come first.
QUESTIONS = """
battle_royal | countouts | B2
battle_royal | do reversals deal damage | B6 S7
battle_royal | can I be pinned? | B2
battle_royal | what do I get for eliminating someone | B5
battle_royal | can I use other people's fortitude | B3
battle_royal | what happens when my deck runs out | B2
royal_rumble | what do I get for knocking someone out | B5
royal_rumble | when does the next wrestler come in | R3
royal_rumble | where does the new player sit | R3 R4
royal_rumble | we don't have enough chairs | R4
singles | do reversals deal damage | S7
singles | how many copies of a card can I have in my deck | S1
singles | do I spend fortitude to play a card | S5
singles | can you counter a counter | S7
singles | is there a maximum hand size | S2
singles | who goes first | S3
multiplayer | can I attack my teammate | M2
multiplayer | can anyone block an action | M10
lockup | hit points | L17 L12
lockup | how many punches can I throw in one turn | L5
lockup | how do I escape a submission | L13
lockup | can I heal above my starting life | L12
lockup | how long can I stay outside the ring | L20
lockup | what if we tie on a pin roll | L19
lockup | my deck is empty, what now? | L4
lockup | am I knocked down if I blocked everything | L10
trumps | what if we both have the same number | T9 T10
trumps | can I look through my cards | T6
trumps | the cards don't divide evenly | T6
trumps | who picks the category | T7
trumps | the game is going on forever | T13
"""
# Written after the search was settled. Tune on none of them, or the manual's figure is no longer a fair one.
UNTUNED = """
singles | does the first player draw on turn one | S4
singles | I flipped a reversal while taking damage, does its effect happen | S8
singles | can I mix heel and face cards | S1
singles | what does the stun number do | S9
singles | both of us have no cards left, who wins | S14
singles | can I play something in between the setup and the finisher | S12
multiplayer | who gets to see the hand when it's revealed | M12
multiplayer | what happens to my permanent cards when I'm eliminated | M8
battle_royal | how many prematch cards do I get | B4
royal_rumble | everyone else is gone but people are still waiting, have I won | R1 R3
lockup | can I attack someone who is outside while I'm inside | L6
lockup | do I get health back after kicking out | L18
lockup | can I pin somebody who's in a submission | L19
lockup | does the hold end if someone hits the guy holding me | L16
lockup | how many cards can I throw away at the start of my turn | L3
lockup | we rolled the same number for who begins | L1 L2
trumps | is a lower number ever better | T4
trumps | who gets the cards in the middle | T9
trumps | can I steal right after winning a hand | T21 T22
trumps | my last card tied, am I out | T12
"""


def rules_of(name):
    return GAMES[name].engine().rules if name in GAMES else GAMES["rumble"].engine().rules_for({"match": name})


def found(name, question):
    return [rule.id for rule in find_rules(rules_of(name), question)]


@pytest.mark.parametrize("line", QUESTIONS.strip().splitlines())
def test_an_everyday_question_finds_its_rule_first(line):
    name, question, answers = line.split(" | ")
    assert found(name, question)[0] in answers.split()


def test_most_questions_that_it_was_not_tuned_on_are_answered():
    asked = [line.split(" | ") for line in UNTUNED.strip().splitlines()]
    first, near = (sum(any(id in ids.split() for id in found(*q)[:top]) for *q, ids in asked) for top in (1, 3))
    assert first >= 17 and near >= 19


@pytest.mark.parametrize("name", ["trumps", "lockup", "rumble"])
def test_each_rule_is_found_by_its_id_its_title_and_its_other_names(name):
    for rule in rules_of(name):
        assert found(name, rule.id.lower()) == [rule.id]
        assert [words for words in (rule.title, *rule.also) if rule.id not in found(name, words)] == []


def test_part_of_a_word_and_a_slip_are_understood_but_nonsense_is_not():
    assert (found("singles", "fortit")[0], found("singles", "fortitdue")[0]) == ("S5", "S5")
    assert found("singles", "what about bananas") == found("singles", "?!") == []


@pytest.mark.parametrize("match", ["battle_royal", "royal_rumble"])
@pytest.mark.parametrize("question", ["countouts", "pinfall", "sudden death", "agree beforehand"])
def test_an_overridden_rule_is_never_pointed_to(match, question):
    result = run("rules", "rumble", question, "--option", f"match={match}")
    assert "S14" not in result.out + result.err and "M6" not in result.out + result.err


def test_the_id_of_an_overridden_rule_points_to_what_overrides_it():
    result = run("rules", "rumble", "s14", "--option", "match=battle_royal", "--json")
    assert (result.status, result.found("no-rule")[0]["hint"]) == (1, "with these options, B2 overrides it")
    assert rules_in_brief(rules_of("battle_royal"), "m6").startswith("B2 overrides M6 in this game.\nB2 Going out.")


def test_with_no_format_each_answer_names_its_own():
    assert "B6  Reversals deal no damage  (Battle Royal)" in run("rules", "rumble", "do reversals deal damage").out


def test_a_rules_file_is_searched_too():
    assert "heart" in run("rules", "hearts", "when can I lead hearts?", "--json").json["rules"][0]["text"]


def test_a_deck_with_no_groups_has_no_rules_of_partnership():
    rules = run("rules", "airships", "--json").json["rules"]
    assert rules[-1]["id"] == "T13" and "check" not in rules[-1]["text"]
