"""The rules as they stand in one format: what a later rule overrides is reworded, or left out."""

from dataclasses import replace
from functools import cache

from rules_engine.core import Rules
from rules_engine.rumble.options import MATCHES
from rules_engine.rumble.rules import RULES

# For each rule: words that no longer hold, and what stands in their place. Or the id of a rule that overrides it.
Edits = dict[str, dict[str, str] | str]

_MULTIPLAYER: Edits = {
    "S3": {
        "Starting with the higher Superstar value": "Clockwise from the highest Superstar value",
        " The higher value starts; a tie is settled at random.": "",
    },
    "S14": {"If both players are, it is a draw.": "Either is a fall (M6). If all who are left fall, it is a draw."},
}
_STAGES = (
    "Clockwise from the highest Superstar value, take turns to play Pre-match cards, five each at most. They go in "
    "stages: Venue (one in all), then Feud, Stipulation and Manager (one each a player), then the rest until all pass."
)
_BATTLE_ROYAL: Edits = {
    "S3": {_STAGES: "Put Pre-match cards into play by B4."},
    "S4": {"; failing to is harmless": "; drawing your last puts you out (B2)"},
    "S5": {"and is not spent.": "and is not spent. A maneuver's cost is met from the shared Fortitude (B3)."},
    "S7": {"its text and damage apply": "its text applies but it deals no damage (B6)"},
    "S8": {"does so.": "does so, unless it was the Arsenal's last (B2)."},
    "S14": "B2",
    "M1": {" unless stated otherwise": "", "Seats may carry a team label. A team wins together.": ""},
    "M2": {", never a partner": "", "Text about an opponent never reaches a partner.": ""},
    "M6": "B2",
    "M10": {" partners too,": ""},
}
_ROYAL_RUMBLE: Edits = {
    "M9": {"The highest Superstar value starts": "Of the first two, the higher Superstar value starts"},
    "B2": {
        "standing wins.": "standing wins, once nobody waits to enter (R1).",
        "left, it": "left and nobody waits, it",
    },
}
_ELIMINATION: Edits = {
    "M6": {
        "Agree beforehand: the first fall wins, or the pinned are eliminated.": "The pinned are eliminated.",
        RULES["M6"].ruling: "A count-out is a fall too. The last player or team left wins.",
    }
}
_FIRST_FALL: Edits = {
    "M6": {
        "Agree beforehand: the first fall wins, or the pinned are eliminated.": "The first fall wins.",
        "Unless agreed, it is elimination. ": "",
    }
}
_SHARED = "the sum over those now wrestling, or the largest if the table so agrees"
_AGREED: dict[str | None, Edits] = {
    "elimination": _ELIMINATION,
    "first_fall": _FIRST_FALL,
    "sum": {"B3": {_SHARED: "the sum over those now wrestling"}},
    "highest": {"B3": {_SHARED: "the largest of those now wrestling"}},
}


@cache
def rules_in(match: str, win: str | None, shared_fortitude: str | None) -> Rules:
    depth = MATCHES.index(match)
    rules = {rule.id: rule for rule in RULES if rule.id[0] in "SMBR"[: depth + 1]}
    layers = (_MULTIPLAYER, _BATTLE_ROYAL, _ROYAL_RUMBLE)[:depth]
    overridden = {}
    for edits in (*layers, _AGREED.get(win, {}), _AGREED.get(shared_fortitude, {})):
        for rule_id in edits.keys() & rules.keys():
            if isinstance(changes := edits[rule_id], str):
                gone, heir = rules.pop(rule_id), rules[changes]
                rules[heir.id] = replace(heir, also=(*heir.also, gone.title, *gone.also))  # who seeks it finds its heir
                overridden[rule_id] = heir.id
                continue
            for old, new in changes.items():
                rule = rules[rule_id]
                assert old in rule.text, f"{rule_id} no longer says {old!r}"
                rules[rule_id] = replace(rule, rule=rule.rule.replace(old, new), ruling=rule.ruling.replace(old, new))
    return Rules(rules.values(), overridden)
