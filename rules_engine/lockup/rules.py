"""The text of each rule of Lockup."""

from dataclasses import replace
from functools import lru_cache

from rules_engine.core import Rule, Rules

_START, _TURN, _HOLDS, _OUT = "Start", "A turn", "Submissions", "Ways out"
_TWO_DICE = {"sum": "Two dice are added.", "highest": "Of two dice, only the higher counts."}
_PICK_UP = {
    True: "Both wrestlers get their pick-up first",
    False: "A held wrestler is asked first, and gets their pick-up, standing up included, only after breaking the "
    "hold. The holder gets theirs first",
}
_TURN_LIMIT = "A match still open after {}, skipped ones included, ends with no winner."

# fmt: off
RULES = Rules([
    Rule("L1", _START, "The lock-up",
         rule="Everyone starts in the ring. Each rolls a die, and the highest goes first; a tie is rolled again. "
         "Each draws seven from their own deck. Turns go clockwise.",
         also=("set-up", "setup", "deal", "first player", "who starts", "turn order", "opening hand",
               "how many cards to start")),
    Rule("L2", _START, "Ties in the lock-up",
         ruling="Rolls go in seat order, and only those tied for highest roll again.",
         also=("reroll", "re-roll", "tiebreak")),
    Rule("L3", _TURN, "Pick-up",
         rule="Stand up if down. Discard any number of cards, once, then refill to seven.",
         also=("pickup", "draw", "hand size", "hand limit", "mulligan", "get up", "swap cards", "redraw", "stand up")),
    Rule("L4", _TURN, "Discards and reshuffling",
         ruling="Standing up is automatic. A played card, reversed or not, goes to its player's discards. When a card "
         "must be drawn from an empty pile, shuffle your discards, the newest included, into a new pile. With none of "
         "either, play on with fewer cards.",
         also=("discard pile", "reshuffle", "empty deck", "run out of cards")),
    Rule("L5", _TURN, "Attack",
         rule="Name one target. Play up to three strikes, one at a time, for 1 point each. Then you may play one "
         "special move or one submission, which ends the attack.",
         also=("combo", "damage", "finisher", "punch", "strike limit", "how many attacks",
               "how many cards can I play")),
    Rule("L6", _TURN, "Choosing a target",
         ruling="The first card names the target. You need no strike first, and need not attack. You can attack only "
         "someone on your side of the ropes.",
         also=("range", "reach", "attack outside", "ringside", "switch target", "two targets", "split an attack",
               "gang up")),
    Rule("L7", _TURN, "Reversal",
         rule="The target may play a reversal at any point of the attack, and keeps the damage let through before it.",
         also=("reverse", "counter", "block", "defence", "defense", "defend", "dodge", "undo damage")),
    Rule("L8", _TURN, "When to reverse",
         ruling="The target is asked after every attack card. A reversal cancels that card and ends the attack.",
         also=("counter", "block", "respond", "interrupt")),
    Rule("L9", _TURN, "Down",
         rule="When the attack is over, the target is down.",
         also=("knockdown", "knocked down", "floored", "prone")),
    Rule("L10", _TURN, "Down takes a hit",
         ruling="That takes at least one hit, whether or not a later card was reversed.",
         also=("knockdown", "knocked down", "down_after", "stay standing", "everything blocked", "all reversed")),
    Rule("L11", _TURN, "Action",
         rule="One action card, starting with the attacker, such as: gain health, move any wrestler into or out of "
         "the ring, or pin.",
         also=("action phase", "heal", "ring card", "throw out", "ropes", "how many actions")),
    Rule("L12", _TURN, "Who may act",
         ruling="Everyone still in is asked once, clockwise, unless they are in a hold (on either side of it) when "
         "their time comes. Being down or outside bars only a pin. A heal is for its own player, and is legal at full "
         "health. Health never rises above its start.",
         also=("action phase", "maximum health", "overheal", "recover", "act on another turn", "heal someone else",
               "act while down")),
    Rule("L13", _HOLDS, "Caught in a submission",
         rule="A submission stays on its target. On their turn, the target breaks it with a reversal and goes on to "
         "attack, or else takes its damage and skips the turn.",
         also=("hold", "escape", "break a hold")),
    Rule("L14", _HOLDS, "Keeping a hold",
         rule="The holder keeps it on by skipping their own turn, or releases it in their attack phase.",
         also=("submission", "release", "let go", "maintain", "my turn while holding")),
    Rule("L15", _HOLDS, "How a hold works",
         ruling="It is a hit when it lands: it deals its damage and its target is down. Its later damage puts nobody "
         f"down. The target may decline to break it. {_PICK_UP[True]}; a skipped turn has no "
         "attack and no action phase. After a release the holder may attack. The card goes to the holder's discards "
         "when the hold ends.",
         also=("submission", "skip", "pick_up_when_held")),
    Rule("L16", _HOLDS, "Holds and other wrestlers",
         ruling="A hold also ends when the holder is hit, or when either wrestler crosses the ropes or goes out. A "
         "held wrestler cannot be the target of a second submission; a holder can be the target of one. A held "
         "wrestler may reverse a third wrestler's attack, and the hold stays.",
         also=("rope break", "interfere", "interference", "save", "break up", "two holds", "third player", "help")),
    Rule("L17", _OUT, "Knockout",
         rule="A wrestler at 0 health is out.",
         also=("KO", "knock out", "zero health", "no health left", "run out of health", "health", "die")),
    Rule("L18", _OUT, "Pinfall",
         rule="Both roll, for five rounds. The target is out if the pinner rolls higher three rounds running, and "
         "otherwise kicks out. Against a wrestler under 10 health, the pinner rolls two dice to one. A wrestler who "
         "kicks out regains 2 health.",
         also=("pin", "cover", "three count", "kick-out", "kickout", "red numbers", "how to pin", "dice",
               "escape a pin")),
    Rule("L19", _OUT, "How to pin",
         ruling="The pinner is standing and the target is down, both are in the ring, and the target is in no hold. "
         "The pinner rolls first in each round, a tie breaks the run, and rolling stops at the third win running; "
         f"otherwise all five rounds are rolled. {_TWO_DICE['sum']} After a kick-out the target is still down.",
         also=("strong_pin", "pinfall", "cover", "kickout", "strong pin", "when can I pin", "pin outside",
               "tied roll")),
    Rule("L20", _OUT, "Count-out",
         rule="A wrestler outside the ring has ten of their own turns to get back in, or is counted out.",
         also=("countout", "count_out", "ten count", "ringside", "how long outside", "stay outside")),
    Rule("L21", _OUT, "The count",
         ruling="Only a ring card brings a wrestler back, and it resets the count. The count rises at the end of each "
         "of their turns, skipped ones too, except a turn during which they left the ring. At 10 they are out. The "
         "last wrestler left wins even from outside.",
         also=("count-out", "countout", "re-enter", "return", "get back in", "climb back", "reset")),
    Rule("L22", _OUT, "Winning",
         rule="The game ends with the turn that leaves one wrestler, who wins.",
         also=("winner", "victory", "game over", "last one standing", "how to win", "game end")),
    Rule("L23", _OUT, "Going out",
         ruling="A wrestler goes out at once, and an attack on them ends. With two or more left the action phase "
         "follows; with one left, that turn ends there. Health stops at 0. Reaching 0 by a submission card's damage "
         f"is a loss by submission. {_TURN_LIMIT.format('500 turns')}",
         also=("max_turns", "unfinished", "eliminated", "elimination", "tap out", "time limit", "turn limit",
               "stalemate", "negative health", "below zero")),
])
# fmt: on


@lru_cache(16)
def rules_under(strong_pin: str, max_turns: int, down_after: str, pick_up_when_held: bool) -> Rules:
    """The rules, worded for these options."""
    limit = "1 turn" if max_turns == 1 else f"{max_turns:,} turns"
    edits = {"L19": (_TWO_DICE["sum"], _TWO_DICE[strong_pin]), "L23": ("500 turns", limit)}
    edits["L15"] = _PICK_UP[True], _PICK_UP[pick_up_when_held]
    rules = {r.id: replace(r, ruling=r.ruling.replace(*edits[r.id])) if r.id in edits else r for r in RULES}
    if down_after == "attack":
        ruling = "Any attack card will do, even a reversed one."
        rules["L10"] = replace(rules["L10"], title="Down takes any attack", ruling=ruling)
    return Rules(rules.values())
