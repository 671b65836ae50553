"""A set as a snapshot stores it. The pipeline writes these shapes; `snapshot` and `effect_json` read and check them.

The effects are those of rumble-effects.schema.json, which says which keys go together.
"""

from typing import NotRequired, TypedDict


class FilterData(TypedDict, total=False):
    type: list[str]
    subtype: list[str]
    title: list[str]
    trait: list[str]
    min_damage: int | str  # each bound is a number, or "fortitude"
    max_damage: int | str
    min_cost: int | str
    max_cost: int | str


class ForEachData(TypedDict):
    zone: str
    who: NotRequired[str]
    card: NotRequired[FilterData]


# These three have keys that are Python's keywords.
ConditionData = TypedDict(
    "ConditionData",
    {"test": str, "who": str, "card": FilterData, "zone": str, "least": int, "is": str, "than": int | str},
    total=False,
)
ActData = TypedDict(
    "ActData",
    {
        "act": str,
        "who": str,
        "card": FilterData,
        "from": str,
        "to": str,
        "count": int | str,
        "up_to": bool,
        "by": int | str,  # a modifier's amount, or who picks the cards of a move
        "per": ForEachData,
        "at": str,
        "max_arsenal": int,
        "what": str,
        "for": str,
        "against_you": bool,
        "options": "list[list[ActData]]",
    },
    total=False,
)
EffectData = TypedDict(
    "EffectData",
    {
        "only_after": FilterData,
        "only_if": list[ConditionData],
        "when": str,
        "card": FilterData,
        "if": list[ConditionData],
        "may": bool,
        "pay": list[ActData],
        "limit": int,
        "do": list[ActData],
    },
    total=False,
)


class ModeData(TypedDict):
    type: str
    throw_out: NotRequired[bool]
    effects: NotRequired[list[EffectData]]
    cost: NotRequired[int]


class RumbleRow(TypedDict):
    """A key whose value would be zero or empty is left out."""

    id: str
    name: str
    modes: list[ModeData]  # two for a hybrid
    damage: NotRequired[int]
    stun: NotRequired[int]
    hand_size: NotRequired[int]
    value: NotRequired[int]
    traits: NotRequired[list[str]]
    subtypes: NotRequired[list[str]]
    logo: NotRequired[str]


class RumbleSnapshot(TypedDict):
    cards: list[RumbleRow]
    decks: dict[str, dict[str, int]]  # a Superstar's id, to the count of each card
