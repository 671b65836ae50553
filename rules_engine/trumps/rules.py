"""The text of every rule of Trumps."""

from rules_engine.core import Catalog, Language, Message, Rule, Rules
from rules_engine.core.messages import ENGLISH

_CARDS, _PLAY, _PARTNERS = "The cards", "Play", "Partnership checking (optional)"
_SECTIONS = {_CARDS: "cards", _PLAY: "play", _PARTNERS: "partners"}
_PARTS = ("title", "rule", "ruling")
_ROUND_LIMIT = (
    "A game could go on for ever. If it is still open after {rounds:# round|# rounds}, it ends with no winner. "
    "A round is one named stat or one check, with what follows from it."
)

RULES = Rules(
    [
        Rule(
            "T1",
            _CARDS,
            "The standard deck",
            rule="The standard deck has 23 wrestlers. Each has five stats: weight (lb), height (feet and inches), "
            "BMI, matches to date and reign days. The larger value is the better one.",
            also=("category", "attribute", "higher wins", "highest"),
        ),
        Rule(
            "T2",
            _CARDS,
            "BMI",
            rule="BMI is kilograms divided by the square of metres. 1 lb is 0.45359237 kg and 1 in is 0.0254 m.",
            also=("body mass index", "formula", "units", "pounds"),
        ),
        Rule(
            "T3",
            _CARDS,
            "The printed value counts",
            ruling="Players can compare only what is printed, so the printed value is the one that counts. BMI prints "
            "with one decimal, halves rounded up. Two cards that both print 27.4 draw.",
            also=("rounding", "precision", "decimals"),
        ),
        Rule(
            "T4",
            _CARDS,
            "Other decks",
            ruling="Other decks may have any number of cards and stats, and stats where the lower value is better.",
            also=("lower wins", "lowest", "smaller", "custom deck"),
        ),
        Rule(
            "T5",
            _PLAY,
            "The deal",
            rule="All cards are dealt. There are at least two players, and at least one card for each. Piles stay "
            "hidden from the other players.",
            also=("shuffle", "set-up", "setup", "start", "how many players", "hand"),
        ),
        Rule(
            "T6",
            _PLAY,
            "Dealing order",
            ruling="Cards are dealt one at a time, clockwise from the dealer's left, so piles can differ by one. The "
            "first card that a player is dealt is their top card. A player looks at their own top card only.",
            also=(
                "uneven",
                "odd card",
                "extra card",
                "peek",
                "divide evenly",
                "left over",
                "look through",
                "rearrange",
            ),
        ),
        Rule(
            "T7",
            _PLAY,
            "An engagement",
            rule="The attacker (first, the player at the dealer's left) names a stat. Everyone still in reads out "
            "that value from their top card. The best value wins the engagement, and its owner puts the cards under "
            "their pile and attacks next.",
            also=(
                "choose",
                "call",
                "turn",
                "trick",
                "compare",
                "who goes first",
                "who chooses",
                "pick a category",
                "whose turn",
            ),
        ),
        Rule(
            "T8",
            _PLAY,
            "The order of won cards",
            ruling="Won cards go under in this order: the winning card, the losers' cards clockwise from the winner, "
            "then the centre, oldest first.",
            also=("bottom", "collect", "where won cards go"),
        ),
        Rule(
            "T9",
            _PLAY,
            "A draw",
            rule="On a draw the cards go to the centre and the same attacker names a stat from the next card. The "
            "next engagement's winner takes the centre too.",
            also=("tie", "tied", "equal", "same value", "center", "middle", "pot"),
        ),
        Rule(
            "T10",
            _PLAY,
            "What counts as a draw",
            ruling="A draw is a tie for the best value. Every shown card goes to the centre, clockwise from the "
            "attacker, and everyone who has a card plays on. A tie further down means nothing.",
            also=("tied", "second place", "three players"),
        ),
        Rule(
            "T11",
            _PLAY,
            "Winning the game",
            rule="A player who loses their last card is out. Whoever gets the whole pack wins.",
            also=("eliminated", "elimination", "end", "victory", "goal", "how to win", "game over"),
        ),
        Rule(
            "T12",
            _PLAY,
            "A last card in the centre",
            ruling="A last card that goes to the centre is lost. If that puts the attacker out, the next player "
            "clockwise attacks. The last player with cards wins and takes the centre. If nobody has a card, the game "
            "is drawn, and the cards stay in the centre.",
            also=("tie", "run out", "no cards", "whole_pack"),
        ),
        Rule(
            "T13",
            _PLAY,
            "The round limit",
            ruling=str(Message("", _ROUND_LIMIT, {"rounds": 1000})),
            also=("max_rounds", "unfinished", "stalemate", "loop", "for ever", "forever", "time limit"),
        ),
        Rule(
            "T14",
            _PARTNERS,
            "Partners",
            rule="Partnership checking is an optional extra, for two-player games only. Two cards are partners when "
            "one group (a tag team, a stable, the commentators, the managers) holds both.",
            also=("partnerships", "ally", "allies", "teammate", "faction"),
        ),
        Rule(
            "T15",
            _PARTNERS,
            "The limits of partnership",
            ruling="Partnership does not chain: A with B and B with C does not link A with C. A larger game that "
            "shrinks to two players does not gain these rules.",
            also=("transitive", "partner of a partner", "last two"),
        ),
        Rule(
            "T16",
            _PARTNERS,
            "Withhold",
            rule="The loser of an engagement may keep their card if the winning card is its partner. The winner puts "
            "their own card under their pile and attacks with the next.",
            also=("withheld", "refuse", "save", "hold back"),
        ),
        Rule(
            "T17",
            _PARTNERS,
            "Withhold or surrender",
            ruling="Either player can be the loser who withholds, and may decline. The kept card stays on top. The "
            "winner still takes the centre.",
            also=("give up", "hand over"),
        ),
        Rule(
            "T18",
            _PARTNERS,
            "Steal",
            rule="Instead of naming a stat, the attacker may demand a check, and both players show their top cards. "
            "If they are partners, the attacker puts both under their pile and the opponent attacks.",
            also=("partnership check", "stolen", "challenge"),
        ),
        Rule(
            "T19",
            _PARTNERS,
            "A failed steal",
            rule="If the checked cards are not partners, the attacker puts their own card under their pile, and the "
            "opponent attacks with the card just shown.",
            also=("miss", "wrong guess", "bluff"),
        ),
        Rule(
            "T20",
            _PARTNERS,
            "After a steal",
            ruling="After a steal the attacker's card goes under first, and the centre stays where it is, unless that "
            "steal ends the game. After a failed steal the opponent must name a stat in the next round, and cannot "
            "answer with a steal.",
            also=("steal back", "ban"),
        ),
        Rule(
            "T21",
            _PARTNERS,
            "No steal after a win",
            rule="A player who wins a card in an engagement cannot demand a check afterwards, and the player about to "
            "be attacked cannot demand one.",
            also=("ban", "defender"),
        ),
        Rule(
            "T22",
            _PARTNERS,
            "How long a steal is banned",
            ruling="The ban on a check after a won card covers the very next round. Like the ban after a failed "
            "steal, it lasts that one round, even if it is drawn. After a withhold, the winner has won a card only if "
            "they took a centre.",
            also=("steal_after_win", "afterwards", "variant", "house rule"),
        ),
    ]
)

RULE_TEXT = Catalog(
    "trumps_rules",
    {
        **{key: section for section, key in _SECTIONS.items()},
        **{f"{rule.id}_{part}": text for rule in RULES for part in _PARTS if (text := getattr(rule, part))},
        "T13_ruling": _ROUND_LIMIT,
        "T13_ruling_plain": _ROUND_LIMIT.replace(" or one check", ""),  # without partnerships
        # Under the option steal_after_win.
        "T21_title_loose": "Who may steal",
        "T21_rule_loose": "The player about to be attacked cannot demand a check.",
        "T22_ruling_loose": "A player who has just won a card may demand a check. The ban after a failed steal lasts "
        "one round, even if it is drawn.",
    },
)


def rules_under(
    partnerships: bool | None, steal_after_win: bool, max_rounds: int, language: Language = ENGLISH
) -> Rules:
    """The rules that apply under these options, worded for them."""

    def said(key: str) -> str:
        for variant, applies in (("loose", steal_after_win), ("plain", partnerships is False)):
            key = f"{key}_{variant}" if applies and f"{key}_{variant}" in RULE_TEXT else key
        return language.say(RULE_TEXT(key, rounds=max_rounds)) if key in RULE_TEXT else ""

    def worded(rule: Rule) -> Rule:
        title, text, ruling = (said(f"{rule.id}_{part}") for part in _PARTS)
        return Rule(rule.id, said(_SECTIONS[rule.section]), title, text, ruling, rule.also)

    return Rules(worded(rule) for rule in RULES if partnerships is not False or rule.section != _PARTNERS)
