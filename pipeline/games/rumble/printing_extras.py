"""A reference card for each format, and the Royal Rumble's countdown. Each point names the rules that it sums up."""

from pipeline.build.game import Extra
from rules_engine.rumble.entry import INTERVAL


def _reference(match: str, title: str, subtitle: str, *points: tuple[str, str, str]) -> Extra:
    rows = tuple({"heading": heading, "rules": rules, "text": text} for heading, rules, text in points)
    values = {"match": match, "title": title, "subtitle": subtitle, "points": rows}
    return Extra(f"reference {match}", f"{title} reference", "reference", values)


# fmt: off
EXTRAS = (
    _reference("singles", "Singles", "One against one",
        ("Your turn", "S4",
            "Start-of-turn effects, draw one, then play cards until you stop or one is reversed."),
        ("Cost", "S5",
            "Fortitude is the printed damage in your Ring. Meet the cost; nothing is spent."),
        ("Playing a card", "S6 S15",
            "Show it. Unless reversed, it enters your Ring: do its text, then a maneuver's damage."),
        ("Reversed from hand", "S7",
            "The card goes to Ringside. The reversal's text and damage apply. The turn ends."),
        ("Reversed by overturning", "S8 S9",
            "The turn ends. If damage was left, it is lost, and the attacker may draw up to the stun."),
        ("You lose", "S14",
            "If you must overturn a card and cannot, or your Arsenal is empty when any turn ends."),
    ),
    _reference("multiplayer", "Multiplayer", "As Singles, with these changes",
        ("Order of play", "M9 M11",
            "The highest Superstar value starts. Play goes clockwise, whoever reverses."),
        ("Targets", "M2 M3 M4",
            "Name an opponent as you show a maneuver. A follow-up keeps the same target."),
        ("Who may reverse", "M3 M10",
            "A maneuver: only its target. An action or ACE: anyone, clockwise from its player's left."),
        ("Effects", "M5 M13",
            "With a choice they hit one player; with none, all. Reactions fire only if the card names you."),
        ("Fortitude and hands", "M7 M12",
            "Fortitude counts against everyone. Only the effect's controller sees a revealed hand."),
        ("Falls", "M6 M8",
            "Agree first: one fall wins, or the fallen are out and all their cards leave the game."),
    ),
    _reference("battle_royal", "Battle Royal", "As Multiplayer, with these changes",
        ("Pre-match cards", "B4",
            "One, chosen in secret, plus any with your logo that are no Stipulation, Venue or PPV."),
        ("Shared Fortitude", "B3",
            "Maneuvers use everyone's, added up. Reversals, actions and ACEs use your own."),
        ("Reversals", "B6",
            "They deal no damage, but still add to your Fortitude."),
        ("Going out", "B2",
            "The moment your Arsenal is empty, or a throw-out card succeeds against you."),
        ("Reward for putting one out", "B5",
            "Shuffle up to 3 Ring and up to 10 Ringside cards into your Arsenal. Draw up to 3."),
        ("Winning", "B1 B2",
            "The last one standing wins. There are no teams and no count-outs."),
    ),
    _reference("royal_rumble", "Royal Rumble", "As Battle Royal, with these changes",
        ("The draw", "R2",
            "Shuffle the order of entry once. The first two start, and the higher value goes first."),
        ("Every fourth turn", "R3",
            "The next enters, to the left of the player whose turn just ended, and plays next."),
        ("An entrant", "R3",
            "Places Pre-match cards and draws a hand, and has no Fortitude of their own."),
        ("Fewer than two in the ring", "R3",
            "The next enters at once, and the count of four turns restarts."),
        ("If the ring is full", "R4",
            "Those due wait in order, and enter at the end of a turn that frees a seat. The count runs on."),
        ("Winning", "R1",
            "The last one standing wins, once nobody waits to enter."),
    ),
    Extra("track countdown", "Royal Rumble countdown", "countdown", {"turns": INTERVAL}),
)
# fmt: on
