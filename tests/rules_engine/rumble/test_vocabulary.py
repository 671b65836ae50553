"""Each word of the effect vocabulary on a card: its printed text, and what a reader of that text would see happen.

The card is `x`, with 2 damage, in seat 0's hand. Seat 0's Arsenal holds 59 cards and the others' 60, all junk.
"""

import re
from dataclasses import fields, is_dataclass
from functools import partial
from pathlib import Path
from typing import get_args

import pytest

from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.effect_json import TEST_KEYS
from rules_engine.rumble.cards.snapshot import read_card
from rules_engine.rumble.text.card_text import card_text
from tests.rules_engine.rumble.helpers import card, play, scene, start

EXTRAS = [
    card("kick", "strike", 0, 1, subtypes=["kick"], traits=["heel"]),
    card("wall", "reversal", 0, 0, "reverse"),
    card("small", "reversal", 0, 0, "reverse maneuver with damage <= 2"),
    card("strict", "reversal", 0, 1, "reverse", traits=["rms"]),
    *[card(f"gear{number}", "pre_match") for number in range(2)],
]
HIT, ACT, JAB = "play x 1, pass", "play x, pass", "play jab 1, pass"
IN_RING, THREE, JABS = {"rings": ["x"], "hands": ["jab jab"]}, {"players": 3}, {"hands": ["x rest jab jab jab"]}
BY_THEM = {"rings": ["x"], "hands": ["", "jab jab dodge"]}
TRADE = {"hands": ["x jab rest"], "ringsides": ["slam kick combo"]}
THREE_JABS = f"{ACT}, play rest, pass, {JAB}, {JAB}, end, end, {JAB}"


def compared(sign, words, *hits):
    """With a Superstar value of 9, against 8, 9 and 10."""
    return [
        (
            "strike",
            f"if value {sign} {than}: damage +1",
            f"If your Superstar value is {words} {than}, this deals 1 more damage.",
            ({}, HIT, {"lost1": lost}),
        )
        for than, lost in zip((8, 9, 10), hits, strict=True)
    ]


def stops(wanted, words, yes, no):
    """A reversal that can stop one card, and not another."""
    layout = {"hands": [f"{yes} {no}", "x"], "rings": ["slam"]}
    runs = [(layout, f"play {each} 1", {verdict: "reverse x"}) for each, verdict in ((yes, "may"), (no, "barred"))]
    return "reversal", f"reverse {wanted}", f"Reverse {words}.", *runs


# A type, effects and printed text; then runs, each of a layout, moves, and what must be so after them.
# fmt: off
SCENARIOS = [
    ("action", "success: you draw 2", "Draw 2 cards.",
     ({"tops": ["jab slam rest"]}, ACT, {"hand0": "jab slam", "hand1": ""}),
     ({"hands": ["x", "nope"]}, "play x, reverse nope", {"hand0": ""})),
    ("strike", "play: damage +1 for this card", "This deals 1 more damage.",
     ({"hands": ["x jab"]}, f"{HIT}, {JAB}", {"dealt": [3, 2]})),
    ("strike", "after damage: recover 1",
     "After this deals its damage, shuffle a card from your Ringside into your Arsenal.",
     ({"ringsides": ["jab slam"]}, f"{HIT}, pick jab", {"ringside0": "slam", "arsenal0": 60}),
     ({"ringsides": ["jab"], "tops": ["", "dodge"]}, HIT, {"ringside0": "jab", "turn": 2})),
    ("action", "start of turn: each opponent overturns 1",
     "In your Ring: At the start of your turn, each opponent overturns a card.",
     (IN_RING | THREE, "end, end", {"lost1": 0}),
     (IN_RING | THREE, "end, end, end", {"lost0": 0, "lost1": 1, "lost2": 1})),
    ("action", "in ring: each player damage +1 on strike", "In your Ring: All Strikes deal 1 more damage.",
     ({"rings": ["x slam"], "hands": ["jab slam", "jab"]}, f"{JAB}, play slam 1, pass, end, play jab 0, pass",
      {"dealt": [3, 5, 3]}),
     ({"hands": ["x jab"]}, JAB, {"dealt": [2]})),
    ("action", "activate, once a turn, pay discard 1: draw 2",
     "ACE (once a turn): You may discard a card. If you do, draw 2 cards.",
     (IN_RING, "use x, pick jab, pass", {"hand0": "jab junk junk", "ringside0": "jab", "barred": "use x"}),
     ({"rings": ["x"], "hands": [""]}, "", {"barred": "use x"})),
    ("action", "activate, pay move this to removed: draw 1",
     "ACE: You may remove this card from the game. If you do, draw a card.",
     ({"rings": ["x"], "hands": [""]}, "use x, pass", {"ring0": "", "removed0": "x", "hand0": "junk"})),
    ("action", "you succeed with strike, may: draw 1",
     "In your Ring: Whenever you succeed with a Strike, you may draw a card.",
     (IN_RING, f"{JAB}, yes, {JAB}, no", {"hand0": "junk"}),
     ({"rings": ["x slam"], "hands": ["slam"]}, "play slam 1, pass", {"barred": "yes"})),
    ("action", "opponent succeeds, once a turn: target overturns 1",
     "In your Ring: Once a turn, when an opponent succeeds against you with a maneuver or action, that opponent "
     "overturns a card.",
     (BY_THEM, "end, play jab 0, pass, play jab 0, pass", {"lost1": 1, "lost0": 4}),
     (BY_THEM | THREE, "end, play jab 2, pass", {"lost1": 0})),
    ("action", "damaged by strike: draw 1",
     "In your Ring: After you take the full damage of an opponent's Strike, draw a card.",
     (BY_THEM, "end, play jab 0, pass", {"hand0": "junk"}),
     (BY_THEM | {"tops": ["dodge"]}, "end, play jab 0, pass", {"hand0": "junk", "turn": 3})),  # the turn's draw alone
    ("feud", "end of pre-match: draw 2", "At the end of the pre-match, draw 2 cards.",
     ({"decks": {"a": {"x": 1}}}, "pass, play x", {"hand0": "junk junk junk", "hand1": ""})),
    ("feud", "in ring: slots -3", "You may play 3 fewer Pre-match cards.",
     ({"decks": {"a": {"x": 1, "gear0": 1, "gear1": 1}}}, "pass, play x, pass, pass, play gear0", {"turn": 1})),
    ("strike", "only after strike", "Play only after a Strike.",
     (JABS, JAB, {"may": "play x 1"}), (JABS, f"{JAB}, play rest, pass", {"barred": "play x 1"})),
    ("strike", "only if hand >= 2", "Play only if you have at least 2 cards in hand.",
     ({"hands": ["x jab"]}, "", {"may": "play x 1"}), ({}, "", {"barred": "play x 1"})),
    ("strike", "if after #kick: damage +3", "If your last card this turn was a Kick card, this deals 3 more damage.",
     ({"hands": ["x x kick jab"]}, f"play kick 1, pass, {HIT}, {JAB}, {HIT}", {"dealt": [1, 5, 2, 2]})),
    ("reversal", "reverse; if reversed action: draw 1",
     "Reverse a maneuver or action. If this reversed an action, draw a card.",
     ({"hands": ["rest", "x"]}, "play rest, reverse x", {"hand1": "junk junk"}),
     ({"hands": ["jab", "x"]}, "play jab 1, reverse x", {"hand1": "junk"})),
    ("reversal", "if from hand: reverse strike", "Reverse a Strike, but only if this is played from your hand.",
     ({"hands": ["jab", "x"]}, "play jab 1", {"may": "reverse x"}),
     ({"hands": ["jab"], "tops": ["", "x"]}, JAB, {"lost1": 2, "turn": 1})),
    ("reversal", "if from arsenal: reverse strike", "Reverse a Strike, but only if this is overturned.",
     ({"hands": ["jab", "x"]}, "play jab 1", {"barred": "reverse x"}),
     ({"hands": ["jab"], "tops": ["", "x"]}, JAB, {"lost1": 1, "turn": 2})),
    ("strike", 'if ring has "Slam": damage +1', "If Slam is in your Ring, this deals 1 more damage.",
     ({"rings": ["slam"]}, HIT, {"lost1": 3}), ({"rings": ["jab", "slam"]}, HIT, {"lost1": 2})),
    ("strike", "if target ring has grapple: damage +1",
     "If a Grapple is in the target's Ring, this deals 1 more damage.",
     ({"rings": ["", "slam"]}, HIT, {"lost1": 3}), ({"rings": ["slam"]}, HIT, {"lost1": 2})),
    ("strike", "if any ring has grapple: damage +1", "If a Grapple is in any Ring, this deals 1 more damage.",
     ({"rings": ["", "", "slam"]} | THREE, HIT, {"lost1": 3}), (THREE, HIT, {"lost1": 2})),
    ("action", "if hand = 0: draw 1", "If you have no cards in hand, draw a card.",
     ({}, ACT, {"hand0": "junk"}), ({"hands": ["x jab"]}, ACT, {"hand0": "jab"})),
    ("strike", "if target arsenal <= 10: damage +4",
     "If the target has at most 10 cards in their Arsenal, this deals 4 more damage.",
     ({"sizes": [50, 10]}, HIT, {"lost1": 6}), ({"sizes": [10, 11]}, HIT, {"lost1": 2})),
    ("strike", "if fortitude > target and hand = 0: damage +1",
     "If your Fortitude is higher than the target's and you have no cards in hand, this deals 1 more damage.",
     ({"rings": ["slam", "jab"]}, HIT, {"lost1": 3}), ({"rings": ["jab", "jab"]}, HIT, {"lost1": 2}),
     ({"rings": ["slam"], "hands": ["x jab"]}, HIT, {"lost1": 2})),
    *compared("<", "lower than", 2, 2, 3), *compared("<=", "at most", 2, 3, 3), *compared("=", "equal to", 2, 3, 2),
    *compared(">=", "at least", 3, 3, 2), *compared(">", "higher than", 3, 2, 2),
    stops("grapple or high risk", "a Grapple or High Risk", "slam", "jab"),
    stops("heel maneuver", "a Heel maneuver", "kick", "jab"),
    stops("maneuver with damage <= 2", "a maneuver with 2 or less damage", "jab", "slam"),
    stops("maneuver with damage >= 5", "a maneuver with 5 or more damage", "slam", "jab"),
    stops("maneuver with cost <= 4", "a maneuver with a cost of 4 or less", "jab", "slam"),
    stops("maneuver with cost >= 5", "a maneuver with a cost of 5 or more", "slam", "jab"),
    ("action", "move 1 strike from ring to hand", "Put a Strike from your Ring into your hand.",
     ({"rings": ["jab slam"]}, ACT, {"barred": "pick slam"}),
     ({"rings": ["jab slam"]}, f"{ACT}, pick jab", {"hand0": "jab", "ring0": "slam x"})),
    ("action", "move 1 from hand to bottom, move 1 from bottom to top",
     "Put a card from your hand on the bottom of your Arsenal, then put a card from the bottom of your Arsenal on top "
     "of your Arsenal.",
     ({"hands": ["x jab"]}, f"{ACT}, pick jab", {"hand0": "", "top0": "jab", "arsenal0": 60})),
    ("action", "search 1 strike", "Search your Arsenal for a Strike, show it, put it into your hand and shuffle.",
     ({"tops": ["slam jab"]}, f"{ACT}, pick jab", {"hand0": "jab", "shuffled": [0]})),
    ("action", "draw up to 2", "Draw up to 2 cards.",
     ({}, f"{ACT}, amount 1", {"hand0": "junk"}), ({}, ACT, {"may": "amount 2", "barred": "amount 3"})),
    ("strike", "target discards all reversal", "The target discards all reversals.",
     ({"hands": ["x nope", "jab nope counter"]}, HIT, {"hand0": "nope", "hand1": "jab"})),
    ("strike", "target discards 1", "The target discards a card.",
     ({"hands": ["x", "jab slam"]}, HIT, {"to_move": 1, "known": "", "barred": "done"})),
    ("strike", "target discards 1 chosen by you", "Look at the target's hand, choose a card and make them discard it.",
     ({"hands": ["x", "jab slam"]}, HIT, {"to_move": 0, "known": "jab slam"}),
     ({"hands": ["x", "jab slam"]}, f"{HIT}, pick slam", {"hand1": "jab"})),
    ("strike", "target discards 1 at random", "The target discards a card at random.",
     ({"hands": ["x", "jab slam"]}, f"{HIT}, random slam", {"hand1": "jab"})),
    ("action", "chosen opponent discards 1", "An opponent of your choice discards a card.",
     ({"hands": ["x", "jab", "slam"]} | THREE, f"{ACT}, pass, opponent 2, pick slam", {"hand1": "jab", "hand2": ""})),
    ("strike", "look at target hand, look at top 2",
     "Look at the target's hand, then look at the top 2 cards of your Arsenal.",
     ({"hands": ["x", "rest"], "tops": ["jab slam kick"]}, HIT, {"known": "rest", "peeked": "slam jab"})),
    ("action", "each player shuffles", "Each player shuffles their Arsenal.", ({}, ACT, {"shuffled": [0, 1]})),
    ("reversal", "reverse; copy damage",
     "Reverse a maneuver or action. This deals as much damage as the reversed card would have.",
     ({"hands": ["slam", "x"], "rings": ["slam"]}, "play slam 1, reverse x", {"dealt": [5]})),
    ("strike", "count out target with arsenal <= 4",
     "The target is counted out if their Arsenal holds at most 4 cards.",
     ({"sizes": [9, 4]}, HIT, {"winners": (0,)}), ({"sizes": [4, 5]}, HIT, {"winners": ()})),
    ("strike", "end turn", "End your turn.", ({}, HIT, {"lost1": 2, "turn": 2})),
    ("action", "choose (draw 1 | overturn 2)", "Choose one: draw a card; or overturn 2 of your own cards.",
     ({}, f"{ACT}, option 1", {"hand0": "junk", "lost0": 0}), ({}, f"{ACT}, option 2", {"hand0": "", "lost0": 2})),
    ("action", "in ring: cost -3 on grapple", "In your Ring: Your Grapples cost 3 less.",
     ({"rings": ["x"], "hands": ["slam"]}, "", {"may": "play slam 1"}),
     ({"rings": ["jab", "x"], "hands": ["slam"]}, "", {"barred": "play slam 1"})),
    ("strike", "reversal cost +2 from hand", "This costs 2 more to reverse from hand.",
     ({"hands": ["x", "dodge"], "rings": ["", "kick"]}, "play x 1", {"barred": "reverse dodge"}),
     ({"hands": ["x", "dodge"], "rings": ["", "jab"]}, "play x 1", {"may": "reverse dodge"}),
     ({"tops": ["", "dodge"]}, HIT, {"lost1": 1})),
    ("strike", "cannot be reversed", "This cannot be reversed.",
     ({"hands": ["x", "wall"]}, "play x 1", {"barred": "reverse wall"}), ({"tops": ["", "wall"]}, HIT, {"lost1": 2})),
    ("action", "each opponent blank for next turn", "Each opponent's cards lose their text on their next turn.",
     ({"hands": ["x", "rest"]}, f"{ACT}, end, play rest, pass", {"hand1": "junk"}),
     ({"hands": ["x", "rest"]}, f"{ACT}, end, end, end, play rest, pass", {"hand1": "junk junk junk"})),
    ("action", "lift only after for this turn", "Your cards ignore their “only after” text this turn.",
     ({"hands": ["x combo"]}, ACT, {"may": "play combo 1"}),
     ({"hands": ["x combo"]}, f"{ACT}, end, end", {"barred": "play combo 1"})),
    ("strike", "target draws -1 for next turn", "The target draws 1 fewer card at the start of their next turn.",
     ({}, f"{HIT}, end, end", {"hand0": "junk", "hand1": ""}), ({}, f"{HIT}, end, end, end", {"hand1": "junk"})),
    ("action", "in ring: damage -1 against you", "In your Ring: Cards played against you deal 1 less damage.",
     (BY_THEM | THREE, "end, play jab 0, pass, play jab 2, pass", {"dealt": [1, 2]})),
    ("action", "damage +3 for next card", "Your next card this turn deals 3 more damage.",
     (JABS, THREE_JABS, {"dealt": [2, 2, 2]}), (JABS, f"{ACT}, {JAB}, {JAB}", {"dealt": [5, 2]})),
    ("action", "damage +3 for next maneuver", "Your next maneuver this turn deals 3 more damage.",
     (JABS, THREE_JABS, {"dealt": [5, 2, 2]})),
    ("action", "damage +3 for this turn", "Your cards deal 3 more damage this turn.",
     (JABS, THREE_JABS, {"dealt": [5, 5, 2]})),
    ("action", "damage +3 for next turn", "Your cards deal 3 more damage on your next turn.",
     (JABS, THREE_JABS, {"dealt": [2, 2, 5]})),
]
WHIP = {"hands": ["rest jab jab", "x"]}
# Effects that count, wait, bar or pay. `test_mutants` gives these a set of their own.
MORE_SCENARIOS = [
    ("reversal", 'if target after "Rest": reverse maneuver',
     "Reverse a maneuver, but only if the attacking opponent's last card this turn was Rest.",
     (WHIP, "play rest, pass, play jab 1", {"may": "reverse x"}),
     (WHIP, f"play rest, pass, {JAB}, play jab 1", {"barred": "reverse x"}),
     (WHIP, "play rest, pass, end, end, play jab 1", {"barred": "reverse x"}),
     ({"hands": ["rest jab"], "tops": ["", "x"]}, f"play rest, pass, {JAB}", {"lost1": 1, "turn": 2})),
    ("strike", "success: damage +5", "When this succeeds, this deals 5 more damage.",
     ({}, HIT, {"dealt": [7], "fortitude0": 2}),
     ({"hands": ["x", "small"]}, "play x 1", {"may": "reverse small"}),
     ({"tops": ["", "small"]}, HIT, {"dealt": [7]})),
    ("strike", "reversal damage +3", "A reversal of this deals 3 more damage.",
     ({"hands": ["x", "dodge"]}, "play x 1, reverse dodge", {"dealt": [3], "fortitude1": 0}),
     ({"hands": ["x", "strict"]}, "play x 1, reverse strict", {"dealt": [1]}),
     ({"tops": ["", "dodge"]}, HIT, {"lost0": 0}),
     ({"hands": ["x jab", "dodge"]}, f"{HIT}, play jab 1, reverse dodge", {"dealt": [2]})),
    ("strike", "damage +2 for each #kick in ring", "This deals 2 more damage for each Kick card in your Ring.",
     ({"rings": ["kick jab kick", "kick"]}, HIT, {"dealt": [6]}), ({}, HIT, {"dealt": [2]})),
    ("action", "in ring: damage +1 for each card in ringside",
     "In your Ring: Your cards deal 1 more damage for each card in your Ringside.",
     ({"rings": ["x"], "hands": ["jab jab", "jab"]}, f"{JAB}, end, play jab 0, pass, end, {JAB}",
      {"dealt": [2, 2, 4]})),
    ("action", "damage +1 for each card in hand for this turn",
     "Your cards deal 1 more damage for each card in your hand (counted now) this turn.",
     ({"hands": ["x jab jab"]}, f"{ACT}, {JAB}, {JAB}", {"dealt": [4, 4]})),
    ("action", "reversal damage +3 on strike for next card",
     "A reversal of your next card this turn deals 3 more damage if that card is a Strike.",
     ({"hands": ["x jab", "wall"]}, f"{ACT}, play jab 1, reverse wall", {"dealt": [3]}),
     ({"hands": ["x rest", "wall"]}, f"{ACT}, play rest, reverse wall", {"dealt": []})),
    ("strike", "draw 1 for each card in target hand", "For each card in the target's hand, draw a card.",
     ({"hands": ["x", "jab slam"]}, HIT, {"hand0": "junk junk"}), ({}, HIT, {"hand0": ""})),
    ("strike", "cost +1 for each card in target arsenal", "This costs 1 more for each card in the target's Arsenal.",
     ({"rings": ["slam"], "sizes": [9, 5]}, "", {"may": "play x 1"}),
     ({"rings": ["slam"], "sizes": [5, 6]}, "", {"barred": "play x 1"})),
    ("strike", "if ring has 2 strikes: damage +1",
     "If at least 2 Strikes are in your Ring, this deals 1 more damage.",
     ({"rings": ["jab kick"]}, HIT, {"lost1": 3}), ({"rings": ["jab slam"]}, HIT, {"lost1": 2})),
    ("action", "target moves 1 with damage <= fortitude from ring to ringside chosen by you",
     "Choose a card with damage of at most your Fortitude in the target's Ring and put it into their Ringside.",
     ({"rings": ["", "jab slam"]}, HIT, {"may": "pick jab", "barred": "pick slam"}),
     ({"rings": ["combo", "jab slam"]}, f"{HIT}, pick slam", {"ring1": "jab", "fortitude1": 2})),
    ("reversal", "reverse maneuver with damage <= fortitude",
     "Reverse a maneuver with damage of at most your Fortitude.",
     ({"hands": ["jab", "x"], "rings": ["", "jab"]}, "play jab 1", {"may": "reverse x"}),
     ({"hands": ["jab", "x"], "rings": ["slam", "kick"]}, "play jab 1", {"barred": "reverse x"})),
    ("action", "fortitude +3 for this turn", "You have 3 more Fortitude this turn.",
     ({"hands": ["x slam"]}, ACT, {"may": "play slam 1", "fortitude0": 5}),
     ({"hands": ["x slam"]}, f"{ACT}, end, end", {"barred": "play slam 1", "fortitude0": 2})),
    ("action", "in ring: fortitude +3; activate: discard this",
     "In your Ring: You have 3 more Fortitude. ACE: Put this card into your Ringside.",
     ({}, f"{ACT}, end, end", {"fortitude0": 5}), ({}, f"{ACT}, use x, pass", {"fortitude0": 0})),
    ("action", "reorder top 3", "Look at the top 3 cards of your Arsenal and reorder them.",
     ({"tops": ["jab slam rest kick"]}, ACT, {"may": "pick rest", "barred": "pick kick"}),
     ({"tops": ["jab slam rest kick"]}, f"{ACT}, pick rest, pick jab", {"peeked": "slam jab rest", "top0": "rest"})),
    ("action", "reorder target top 2", "Look at the top 2 cards of the target's Arsenal and reorder them.",
     ({"tops": ["", "jab slam"]}, f"{HIT}, pick slam, end", {"hand1": "slam", "top1": "jab"})),
    ("action", "search target arsenal for 2",
     "Search the target's Arsenal for 2 cards, put them into their Ringside and shuffle.",
     ({"tops": ["", "jab slam"]}, HIT, {"to_move": 0, "barred": "done"}),
     ({"tops": ["", "jab slam"]}, f"{HIT}, pick slam, pick jab", {"ringside1": "slam jab", "shuffled": [1]})),
    ("reversal", "pay discard 1: reverse strike", "Reverse a Strike. To do so, you must first discard a card.",
     ({"hands": ["jab", "x"]}, "play jab 1", {"barred": "reverse x"}),
     ({"hands": ["jab", "x slam"]}, "play jab 1, reverse x, pick slam",
      {"ringside1": "slam", "ring1": "x", "dealt": [2]}),
     ({"hands": ["jab", "slam"], "tops": ["", "x"]}, f"{JAB}, pick slam", {"ringside1": "x slam", "turn": 2}),
     ({"hands": ["jab"], "tops": ["", "x"]}, JAB, {"dealt": [2], "turn": 1})),
    ("action", "end of turn: draw 1", "In your Ring: At the end of your turn, draw a card.",
     ({}, ACT, {"hand0": ""}), ({}, f"{ACT}, end", {"hand0": "junk", "turn": 2}),
     ({}, f"{ACT}, end, end, end", {"hand0": "junk junk junk"}),
     ({"rings": ["x"], "hands": ["jab", "dodge"]}, "play jab 1, reverse dodge", {"hand0": "junk"}),
     ({"sizes": [1]}, f"{ACT}, end", {"winners": (1,)})),
    ("action", "end of this turn: discard all", "At the end of this turn, discard your hand.",
     ({"hands": ["x jab"]}, ACT, {"hand0": "jab"}), ({"hands": ["x jab"]}, f"{ACT}, end", {"hand0": ""}),
     ({"hands": ["x jab"]}, f"{ACT}, end, end, end", {"hand0": "junk"}),
     ({"hands": ["x jab", "nope"]}, "play x, reverse nope", {"hand0": "jab"})),
    ("strike", "target skips next turn", "The target skips their next turn.",
     ({}, f"{HIT}, end", {"to_move": 0, "turn": 2, "hand1": ""}), ({}, f"{HIT}, end, end", {"to_move": 1}),
     ({"hands": ["x x"]}, f"{HIT}, {HIT}, end, end", {"to_move": 0}), (THREE, f"{HIT}, end", {"to_move": 2})),
    ("action", "opponent cannot play strike for next turn", "No opponent can play Strikes on their next turn.",
     ({"hands": ["x", "jab rest"]}, f"{ACT}, end", {"may": "play rest", "barred": "play jab 0"}),
     ({"hands": ["x", "jab"]}, f"{ACT}, end, end, end", {"may": "play jab 0"})),
    ("action", "each opponent cannot play reversal for this turn", "No opponent can play reversals this turn.",
     ({"hands": ["x jab", "strict"]}, f"{ACT}, play jab 1", {"barred": "reverse strict"}),
     ({"hands": ["x jab"], "tops": ["", "dodge"]}, f"{ACT}, {JAB}", {"dealt": [1]})),
    ("action", "damage +3 on strike until used",
     "Your next Strike, on this turn or a later one, deals 3 more damage.",
     (JABS, THREE_JABS, {"dealt": [5, 2, 2]}),
     ({"hands": ["x jab jab slam"], "rings": ["slam"]}, f"{ACT}, play slam 1, pass, end, end, {JAB}, {JAB}",
      {"dealt": [5, 5, 2]})),
    ("action", "damage +3 for rest of match; discard this",
     "Your cards deal 3 more damage for the rest of the match. Put this card into your Ringside.",
     (JABS, THREE_JABS, {"dealt": [5, 5, 5]})),
    ("strike", "opponent overturns 1", "Each opponent overturns a card.", (THREE, HIT, {"lost1": 3, "lost2": 1})),
    ("action", "opponent discards 1", "An opponent of your choice discards a card.",
     ({"hands": ["x", "jab"]}, f"{ACT}, pick jab", {"hand1": ""}),
     ({"hands": ["x", "jab", "slam"]} | THREE, f"{ACT}, pass, opponent 2, pick slam", {"hand1": "jab", "hand2": ""})),
    ("strike", "damage +1 on strike for this turn", "Your other Strikes deal 1 more damage this turn.",
     ({"hands": ["x jab"]}, f"{HIT}, {JAB}", {"dealt": [2, 3]})),
    ("strike", "in ring: damage +1 on strike", "In your Ring: Your other Strikes deal 1 more damage.",
     ({"hands": ["x x jab"]}, f"{HIT}, {HIT}, {JAB}", {"dealt": [2, 3, 4]})),
    ("action", "damaged: damage +3 for next maneuver",
     "In your Ring: After you take the full damage of an opponent's card, the first maneuver of your next turn deals "
     "3 more damage.",
     ({"rings": ["x"], "hands": ["jab jab jab", "strict"]}, f"play jab 1, reverse strict, end, {JAB}, {JAB}",
      {"dealt": [1, 5, 2]})),
    ("strike", "look at target hand; discard 1", "Look at the target's hand. Discard a card from your own hand.",
     ({"hands": ["x jab", "slam"]}, f"{HIT}, pick jab", {"hand0": "", "hand1": "slam"})),
    ("action", "discard up to 2, move as many from ringside to hand",
     "Discard up to 2 cards, then put as many cards from your Ringside into your hand.",
     (TRADE, f"{ACT}, pick jab, pick rest, pick slam, pick kick", {"hand0": "kick slam", "may": "end"}),
     (TRADE, f"{ACT}, pick jab, done, pick slam", {"hand0": "rest slam", "may": "end"}),
     (TRADE, f"{ACT}, done", {"hand0": "jab rest", "may": "end"})),
    ("action", "each opponent overturns 2, draw as many", "Each opponent overturns 2 cards, then draw as many cards.",
     (THREE, f"{ACT}, pass", {"hand0": "junk junk junk junk"})),
    ("action", "each player moves maneuvers or reversals from ring to ringside until level",
     "Each player puts maneuvers or reversals from their Ring into their Ringside until their Fortitude is at most "
     "the lowest that any player had.",
     ({"rings": ["kick", "slam jab kick"]}, f"{ACT}, pick kick", {"to_move": 1, "barred": "done"}),
     ({"rings": ["kick", "slam jab kick"]}, f"{ACT}, pick slam", {"fortitude1": 3, "may": "end"}),
     ({"rings": ["slam", "jab kick"]}, f"{ACT}, pick slam", {"fortitude0": 2, "fortitude1": 3, "may": "end"}),
     ({"rings": ["", "jab"]}, ACT, {"fortitude0": 2, "fortitude1": 2, "may": "end"})),
]
EVERY_SCENARIO = [*SCENARIOS, *MORE_SCENARIOS]
# fmt: on


def observe(state):
    """All that a scenario may ask about. A key that ends in a digit is about that seat."""
    seen, told = state.view(0).corners, state.events
    found = {
        "to_move": state.to_move,
        "turn": state.turns,
        "winners": state.winners,
        "known": " ".join(seen[1].known),
        "peeked": " ".join(each for _, each in seen[0].peeked),
        "dealt": [len(event.cards) for event in told if event.kind == "damage"],
        "shuffled": [event.seat for event in told if event.kind == "shuffle"],
    }
    for seat, player in enumerate(state.players):
        piles = {"hand": player.hand, "ringside": player.ringside, "removed": player.removed}
        piles |= {"top": player.arsenal[-1:], "ring": [mode.id for mode in player.ring]}
        found |= {f"{name}{seat}": " ".join(pile) for name, pile in piles.items()}
        found |= {f"lost{seat}": len(player.ringside), f"arsenal{seat}": len(player.arsenal)}
        found[f"fortitude{seat}"] = player.fortitude
    return found


@pytest.mark.parametrize("scenario", EVERY_SCENARIO, ids=lambda scenario: scenario[1])
def test_a_card_does_what_it_says(scenario):
    kind, effects, text, *runs = scenario
    made = card("x", kind, 0, 2, effects)
    assert card_text(read_card(made)) == text
    for layout, moves, wanted in runs:
        begin = start if "decks" in layout else partial(scene, hands=["x"])
        state = begin(made, *EXTRAS, **layout)
        found = observe(play(state, moves) if moves else state)
        for key, value in wanted.items():
            if key in ("may", "barred"):
                assert (value in state.legal_moves()) == (key == "may"), (moves, key, value)
            else:
                assert found[key] == value, (moves, key)


def words_in(value):
    """Each class of the vocabulary that a value uses, each field that it sets, and each word in a field."""
    if isinstance(value, tuple):
        for each in value:
            yield from words_in(each)
    elif is_dataclass(value):
        yield type(value).__name__
        for field in fields(value):
            if (given := getattr(value, field.name)) != field.default:
                yield f"{type(value).__name__}.{field.name}"
            yield from [f"{field.name}={given}"] if isinstance(given, str) else words_in(given)


def test_every_word_of_the_vocabulary_has_a_scenario():
    used = {
        word
        for kind, effects, *_ in EVERY_SCENARIO
        for word in words_in(read_card(card("x", kind, effects=effects)).modes[0].effects)
    }
    values = {
        "when": (*fx.WHENS, "only_after", "only_if"),
        "who": (*fx.WHOS, "any"),
        "source": fx.SOURCES,
        "to": fx.DESTINATIONS,
        "by": fx.CHOOSERS,
        "what": (*fx.AMOUNTS, *fx.SWITCHES),
        "lasts": fx.DURATIONS,
        "zone": fx.ZONES,
        "test": TEST_KEYS,
        "compare": fx.COMPARISONS,
    }
    classes = (*get_args(fx.Act), fx.Effect, fx.Condition, fx.Filter, fx.ForEach)
    wanted = {f"{field}={word}" for field, words in values.items() for word in words}
    wanted |= {each.__name__ for each in classes}
    wanted |= {f"{each.__name__}.{field.name}" for each in classes for field in fields(each) if field.name != "who"}
    assert wanted - used == set()


def test_every_word_of_the_manual_has_a_scenario():
    manual = (Path(__file__).parents[3] / "docs" / "rumble-effects.md").read_text(encoding="utf-8")
    words, written = re.findall(r"^\| `(.+?)` \|", manual, re.M), "\n".join(scenario[1] for scenario in EVERY_SCENARIO)
    assert len(words) > 50
    assert [word for word in words if word not in written] == []
