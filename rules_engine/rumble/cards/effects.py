"""The vocabulary of effects, as frozen data.

`effect_json` reads it, `effect_checks` vets it, `engine.resolve` runs it, `referee.effects` checks that, and
`text.card_text` prints it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

MANEUVERS = ("strike", "grapple", "submission", "high_risk", "finisher")
PRE_MATCH = ("venue", "feud", "stipulation", "manager", "ppv", "pre_match")
PLAYED = (*MANEUVERS, "action", "reversal")  # the types of an Arsenal's cards
TYPES = ("superstar", *PLAYED, *PRE_MATCH)
KINDS = (*TYPES, "maneuver", "ace")  # what a filter can ask for
TRAITS = ("heel", "face", "unique", "set_up", "permanent", "rms", "throw_out")

OWN_TEXT = ("play", "success", "after_damage", "end_of_this_turn")  # once, for the card itself being played
REACTIONS = ("you_succeed", "opponent_succeeds", "damaged")  # to another card
FROM_RING = (*REACTIONS, "start_of_turn", "end_of_turn", "end_of_pre_match", "in_ring", "activate")
WHENS = (*OWN_TEXT, *FROM_RING)
TURN_ENDS = ("end_of_turn", "end_of_this_turn")

WHOS = ("you", "target", "chosen_opponent", "each_opponent", "each_player")
OPPONENT = "opponent"  # M13 reads it as one of WHOS
SOURCES = ("top", "bottom", "arsenal", "hand", "ring", "ringside", "this")
DESTINATIONS = ("top", "bottom", "arsenal", "hand", "ringside", "removed")
CHOOSERS = ("owner", "you", "random")
AMOUNTS = ("damage", "cost", "reversal_cost", "reversal_damage", "draws", "slots", "fortitude")
SWITCHES = ("cannot_be_reversed", "blank", "lift_only_after", "cannot_play", "skip_turn")
WHILE_PLAYED = ("damage", "reversal_cost", "reversal_damage", "cannot_be_reversed")  # S15, steps 3 and 4
ON_PLAYERS = ("draws", "slots", "fortitude", "skip_turn")  # the other modifiers are about cards
ONE_USE = ("next_card", "next_maneuver", "until_used")
DURATIONS = ("this_card", *ONE_USE, "this_turn", "next_turn", "rest_of_match", "in_ring")
ZONES = ("ring", "ringside", "hand", "arsenal")
MEASURES = ("hand", "arsenal", "fortitude", "value")
COMPARISONS = ("<", "<=", "=", ">=", ">")
MOST = 99  # of any number on a card


@dataclass(frozen=True, slots=True)
class Filter:
    """A card fits if it has one entry of each list that is given, and lies within the bounds."""

    types: tuple[str, ...] = ()
    subtypes: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    min_damage: int | None = None
    max_damage: int | None = None
    min_cost: int | None = None
    max_cost: int | None = None
    by_fortitude: tuple[str, ...] = ()  # the bounds, by name, that its player's Fortitude sets


ANY = Filter()


@dataclass(frozen=True, slots=True)
class ForEach:
    """A "for each": the cards in one player's zone that fit a filter."""

    zone: str
    who: str = "you"
    card: Filter = ANY


@dataclass(frozen=True, slots=True)
class Condition:
    test: str  # after, reversed, from, in_ring, or one of MEASURES
    card: Filter = ANY
    who: str = "you"
    zone: str = ""
    compare: str = ""
    than: int | None = None  # None compares with the target
    least: int = 1  # of the cards in a Ring


@dataclass(frozen=True, slots=True)
class Move:
    source: str
    to: str
    who: str = "you"
    count: int | None = 1  # None is all
    up_to: bool = False
    card: Filter = ANY
    by: str = "owner"
    per: ForEach | None = None  # multiplies the count
    as_many: bool = False  # the count is that of the cards which the act before it moved
    until_level: bool = False  # it stops once the owner's Fortitude is down to the lowest of those concerned

    @property
    def needs_choice(self) -> bool:
        picks = self.source not in ("top", "bottom", "this") and self.count is not None and self.by != "random"
        return self.up_to or picks


@dataclass(frozen=True, slots=True)
class Look:
    at: str  # hand or top
    who: str = "you"
    count: int = 1


@dataclass(frozen=True, slots=True)
class Reorder:
    """The effect's controller looks at the top of an Arsenal, and puts those cards back in any order."""

    count: int
    who: str = "you"


@dataclass(frozen=True, slots=True)
class Shuffle:
    who: str = "you"


@dataclass(frozen=True, slots=True)
class CountOut:
    who: str
    max_arsenal: int | None = None


@dataclass(frozen=True, slots=True)
class Modify:
    what: str
    by: int = 0
    who: str = "you"  # whose cards
    card: Filter = ANY
    lasts: str = "this_card"
    against_you: bool = False
    zone: str = ""  # only reversals from there: hand or arsenal
    per: ForEach | None = None  # multiplies the amount


@dataclass(frozen=True, slots=True)
class Reverse:
    card: Filter
    who: str = "you"


@dataclass(frozen=True, slots=True)
class CopyDamage:
    who: str = "you"


@dataclass(frozen=True, slots=True)
class EndTurn:
    who: str = "you"


@dataclass(frozen=True, slots=True)
class Choose:
    options: tuple[tuple["Act", ...], ...]
    who: str = "you"  # who chooses


Act = Move | Look | Reorder | Shuffle | CountOut | Modify | Reverse | CopyDamage | EndTurn | Choose


@dataclass(frozen=True, slots=True, eq=False)
class Effect:
    """`when` is one of WHENS, or "only_after" or "only_if" for a requirement."""

    when: str
    acts: tuple[Act, ...] = ()
    card: Filter = ANY  # the card that it reacts to, or must follow
    conditions: tuple[Condition, ...] = ()
    may: bool = False
    pay: tuple[Move, ...] = ()
    limit: int | None = None  # times a turn
    names: frozenset[str] = frozenset()  # every `who` that it mentions


def every_act(acts: Iterable[Act]) -> Iterator[Act]:
    """The acts, and those within their options."""
    for act in acts:
        yield act
        if isinstance(act, Choose):
            for option in act.options:
                yield from every_act(option)


def every_filter(effect: Effect) -> Iterator[Filter]:
    yield effect.card
    yield from (condition.card for condition in effect.conditions)
    yield from (act.card for act in every_act((*effect.pay, *effect.acts)) if isinstance(act, Move | Modify | Reverse))
    yield from (tally.card for tally in every_tally(effect.acts))


def every_tally(acts: Iterable[Act]) -> Iterator[ForEach]:
    return (act.per for act in every_act(acts) if isinstance(act, Move | Modify) and act.per)


def chooses_about_opponent(acts: Iterable[Act]) -> bool:
    """M13: whether either side has a choice to make about another player: which cards, how many, or which option."""
    return any(
        (act.who != "you" and (isinstance(act, Reorder) or (isinstance(act, Move) and act.needs_choice)))
        or (isinstance(act, Choose) and any(inner.who != "you" for inner in every_act([act])))
        for act in every_act(acts)
    )


def expand_types(wanted: Filter) -> set[str]:
    """The types of an Arsenal's cards that a filter lets through."""
    return {kind for kind in PLAYED if not wanted.types or kind in wanted.types} | (
        set(MANEUVERS) if "maneuver" in wanted.types else set()
    )


def is_part_of_play(act: Act) -> bool:
    """Whether it shapes the card as it is played (S15, steps 2 and 3), rather than being its text (step 8)."""
    if isinstance(act, Choose):
        return any(is_part_of_play(inner) for option in act.options for inner in option)
    return isinstance(act, Reverse | CopyDamage) or (isinstance(act, Modify) and act.lasts == "this_card")


class EffectError(ValueError):
    """An effect that cannot be read, or that makes no sense where it stands."""

    def __init__(self, why: str, hint: str | None = None) -> None:
        super().__init__(why)
        self.why = why
        self.hint = hint
