"""The English of Trumps' narration, menus and scenes."""

from rules_engine.core import Catalog, Message
from rules_engine.trumps.pack import PackStat

WORDS = Catalog(
    "trumps",
    {
        # Events, by kind. {mine} is the card of {seat}, and {theirs} the other one.
        "deal": "The cards are dealt: {shares}. {seat} attacks first.",
        "share": "{count} to {seat}",
        "choose": "{seat} names {stat}. {shown:; }.",
        "shown": "{seat} shows {card}, {value}",
        "win": "{seat} wins with {mine} and takes {others}.",
        "win_centre": "{seat} wins with {mine} and takes {others}, with the {centre:# card|# cards} in the centre.",
        "draw": "It is a draw. The cards go to the centre, which now holds {centre}.",
        "ask": "{theirs} beats {mine}, but they are partners in {group}, so {seat} may withhold.",
        "withhold": "{seat} withholds {mine}, so {target} puts {theirs} under the pile.",
        "withhold_centre": "{seat} withholds {mine}, so {target} puts {theirs} under the pile and takes the "
        "{centre:# card|# cards} in the centre.",
        "surrender": "{seat} surrenders {mine}.",
        "steal": "{seat} demands a check. {mine} and {theirs} are partners in {group}, so {seat} steals {theirs}.",
        "failed_steal": "{seat} demands a check. {mine} and {theirs} are not partners, so {mine} goes under the pile "
        "and the attack passes to {target}.",
        "out": "{seats:# is|# are} out of cards.",
        "attack_passes": "The attack passes to {seat}.",
        "whole_pack": "{seats} holds the whole pack and wins.",
        "whole_pack_centre": "{seats} takes the {centre:# card|# cards} in the centre, holds the whole pack and wins.",
        "drawn_game": "Nobody has a card left, so the game is drawn.",
        "unfinished": "The game is still open after {rounds:# round|# rounds}, so it ends with no winner.",
        # Menus
        "value": "{stat}: {value}",
        "lower_wins": "{stat} (lower wins)",
        "may_steal": "Steal: demand a check, and take the other card if it is a partner of {card}",
        "may_withhold": "Withhold: keep {card} on top of your pile",
        "may_surrender": "Surrender: hand over {card}",
        # Scenes
        "round": "Round {round}: {seat} attacks.",
        "pack": "pack",
        "pile": "cards",
        "centre": "centre",
        "is_out": "out",
        "showing": "Showing",
        "in_centre": "In the centre",
        "your_card": "Your top card",
        "about": "({values:; }).",
        "about_partners": "({values:; }). Partners: {partners}.",
        "no_partners": "none",
    },
)


def stat_name(stat: PackStat) -> Message | str:
    return WORDS("lower_wins", stat=stat.label) if stat.low_wins else stat.label
