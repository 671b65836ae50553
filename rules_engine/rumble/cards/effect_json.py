"""Effects from JSON. It trusts nothing, since a record's snapshot may have been edited."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.effects import Act, Condition, Effect, EffectError, Filter

DEEPEST = 3  # choices within choices
_BOUNDS = ("min_damage", "max_damage", "min_cost", "max_cost")
_COUNTS = {"all": None, "as_many": 2, "until_level": fx.MOST}  # 2 is a guess, for the bots and for a plural
_ACT_KEYS = {
    "move": ("who", "from", "to", "count", "up_to", "card", "by", "per"),
    "look": ("who", "at", "count"),
    "reorder": ("who", "count"),
    "shuffle": ("who",),
    "count_out": ("who", "max_arsenal"),
    "modify": ("who", "what", "by", "card", "for", "against_you", "from", "per"),
    "reverse": ("card",),
    "copy_damage": (),
    "end_turn": (),
    "choose": ("who", "options"),
}
TEST_KEYS = {
    "after": ("card", "who"),
    "reversed": ("card",),
    "from": ("zone",),
    "in_ring": ("card", "who", "least"),
    **dict.fromkeys(fx.MEASURES, ("who", "is", "than")),
}


class Fields:
    """One JSON object, whose values are checked as they are taken."""

    def __init__(self, given: object, known: Sequence[str] | None = None) -> None:
        if not isinstance(given, (dict, Mapping)):  # the first is much the quicker to test
            raise EffectError(f"{str(given)[:40]!r} stands where an object should.")
        self.given: Mapping[str, object] = given
        if known is not None:
            self.only(known)

    def only(self, known: Sequence[str]) -> None:
        for key in self.given:
            if key not in known:
                raise EffectError(f"The key {key!r} does not belong here.", f"use {', '.join(known)}")

    def word(self, key: str, known: Sequence[str], default: str | None = None) -> str:
        if key not in self.given and default is not None:
            return default
        if self.given.get(key) not in known:
            raise EffectError(f"{key!r} must be one of {', '.join(known)}.")
        return str(self.given[key])

    def text(self, key: str, default: str | None = None) -> str:
        value = self.given.get(key, default)
        if not isinstance(value, str):
            raise EffectError(f"{key!r} must be text.")
        return value

    def number(self, key: str, default: int | None = None, least: int = 0) -> int:
        value = self.given.get(key, default)
        if not isinstance(value, int) or isinstance(value, bool) or not least <= value <= fx.MOST:
            raise EffectError(f"{key!r} must be a whole number from {least} to {fx.MOST}.")
        return value

    def number_or_none(self, key: str, least: int = 0) -> int | None:
        return self.number(key, least=least) if key in self.given else None

    def flag(self, key: str) -> bool:
        value = self.given.get(key, False)
        if not isinstance(value, bool):
            raise EffectError(f"{key!r} must be true or false.")
        return value

    def items(self, key: str, least: int = 0) -> Sequence[object]:
        value = self.given.get(key, ())
        if not isinstance(value, (list, tuple)) or len(value) < least:
            raise EffectError(f"{key!r} must be a list" + (f" of at least {least}." if least else "."))
        return value

    def words(self, key: str, known: Sequence[str] | None = None) -> tuple[str, ...]:
        words = self.items(key)
        if words and not all(isinstance(word, str) and word and (known is None or word in known) for word in words):
            raise EffectError(f"{key!r} must list " + (f"some of {', '.join(known)}." if known else "words."))
        return tuple(map(str, words))

    def filter(self, key: str = "card") -> Filter:
        if not self.given.get(key, {}) and isinstance(self.given.get(key, {}), Mapping):
            return fx.ANY
        fields = Fields(self.given[key], ("type", "subtype", "title", "trait", *_BOUNDS))
        by_fortitude = tuple(bound for bound in _BOUNDS if fields.given.get(bound) == "fortitude")
        return Filter(
            fields.words("type", fx.KINDS),
            tuple(word.casefold() for word in fields.words("subtype")),
            fields.words("title"),
            fields.words("trait", fx.TRAITS),
            **{bound: fields.number_or_none(bound) for bound in _BOUNDS if bound not in by_fortitude},
            by_fortitude=by_fortitude,
        )

    def tally(self) -> fx.ForEach | None:
        if "per" not in self.given:
            return None
        fields = Fields(self.given["per"], ("zone", "who", "card"))
        return fx.ForEach(fields.word("zone", fx.ZONES), fields.word("who", ("you", "target"), "you"), fields.filter())


def read_effect(given: object) -> Effect:
    fields = Fields(given)
    if "only_after" in fields.given:
        fields.only(["only_after"])
        return Effect("only_after", card=fields.filter("only_after"))
    if "only_if" in fields.given:
        fields.only(["only_if"])
        conditions = tuple(_condition(each) for each in fields.items("only_if", 1))
        return Effect("only_if", conditions=conditions, names=_names((), conditions))

    fields.only(("when", "card", "if", "may", "pay", "limit", "do"))
    when = fields.word("when", fx.WHENS, "")
    lasts = "in_ring" if when == "in_ring" else "this_card"
    acts = tuple(_act(each, lasts, 0) for each in fields.items("do", 1))
    acts = _scoped(acts, "chosen_opponent" if fx.chooses_about_opponent(acts) else "each_opponent")
    pay = [_act(each, lasts, 0) for each in fields.items("pay")]
    costs = tuple(act for act in pay if isinstance(act, fx.Move))
    if len(costs) < len(pay):
        raise EffectError("Only moving cards can be a cost.", "pay with discard, overturn or move")
    conditions = tuple(_condition(each) for each in fields.items("if"))
    return Effect(
        when or ("play" if any(map(fx.is_part_of_play, acts)) else "success"),
        acts,
        fields.filter(),
        conditions,
        fields.flag("may"),
        costs,
        fields.number_or_none("limit", 1),
        _names(acts, conditions),
    )


def _scoped(acts: tuple[Act, ...], scope: str) -> tuple[Act, ...]:
    """M13: the acts with this scope wherever they say "opponent"."""
    scoped = []
    for act in acts:
        if isinstance(act, fx.Choose):
            act = replace(act, options=tuple(_scoped(option, scope) for option in act.options))
        scoped.append(replace(act, who=scope) if act.who == fx.OPPONENT else act)
    return tuple(scoped)


def _names(acts: Sequence[Act], conditions: Sequence[Condition]) -> frozenset[str]:
    compared = ["target" for each in conditions if each.test in fx.MEASURES and each.than is None]
    named = [*fx.every_act(acts), *fx.every_tally(acts), *conditions]
    return frozenset((*(each.who for each in named), *compared))


def _condition(given: object) -> Condition:
    fields = Fields(given)
    test = fields.word("test", tuple(TEST_KEYS))
    fields.only(("test", *TEST_KEYS[test]))
    if test in fx.MEASURES:
        than = None if fields.given.get("than") == "target" else fields.number("than")
        who = fields.word("who", ("you",) if than is None else ("you", "target"), "you")
        return Condition(test, who=who, compare=fields.word("is", fx.COMPARISONS), than=than)
    if test == "from":
        return Condition(test, zone=fields.word("zone", ("hand", "arsenal")))
    who = fields.word("who", ("you", "target", "any") if test == "in_ring" else ("you", "target"), "you")
    return Condition(test, fields.filter(), who, least=fields.number("least", 1, least=1))


def _act(given: object, lasts: str, depth: int) -> Act:
    fields = Fields(given)
    name = fields.word("act", tuple(_ACT_KEYS))
    fields.only(("act", *_ACT_KEYS[name]))
    who = fields.word("who", (*fx.WHOS, fx.OPPONENT), "you")
    match name:
        case "move":
            count = fields.given.get("count")
            return fx.Move(
                fields.word("from", fx.SOURCES),
                fields.word("to", fx.DESTINATIONS),
                who,
                _COUNTS[count] if isinstance(count, str) and count in _COUNTS else fields.number("count", 1, least=1),
                fields.flag("up_to"),
                fields.filter(),
                fields.word("by", fx.CHOOSERS, "owner"),
                fields.tally(),
                as_many=count == "as_many",
                until_level=count == "until_level",
            )
        case "look":
            return fx.Look(fields.word("at", ("hand", "top")), who, fields.number("count", 1, least=1))
        case "reorder":
            if fields.given.get("count") == 1:
                raise EffectError("One card has only one order.", 'reorder 2 or more, or write "look at top 1"')
            return fx.Reorder(fields.number("count", least=2), who)
        case "shuffle":
            return fx.Shuffle(who)
        case "count_out":
            return fx.CountOut(who, fields.number_or_none("max_arsenal"))
        case "modify":
            return _modify(fields, who, lasts)
        case "reverse":
            return fx.Reverse(fields.filter())
        case "copy_damage":
            return fx.CopyDamage()
        case "end_turn":
            return fx.EndTurn()
    if depth >= DEEPEST:
        raise EffectError(f"Choices lie more than {DEEPEST} deep.", "list the options in one choice")
    options = [Fields({"options": option}).items("options", 1) for option in fields.items("options", 2)]
    return fx.Choose(tuple(tuple(_act(each, lasts, depth + 1) for each in option) for option in options), who)


def _modify(fields: Fields, who: str, lasts: str) -> fx.Modify:
    what = fields.word("what", (*fx.AMOUNTS, *fx.SWITCHES))
    if what in fx.SWITCHES and ("by" in fields.given or "per" in fields.given):
        raise EffectError(f"{what!r} takes no amount.")
    by = fields.number("by", least=-fx.MOST) if what in fx.AMOUNTS else 0
    if what in fx.AMOUNTS and not by:
        raise EffectError("A change of 0 changes nothing.", "write an amount such as +2 or -1")
    against_you = fields.flag("against_you")
    if against_you and "who" not in fields.given:
        who = "each_opponent"
    zone = fields.word("from", ("hand", "arsenal"), "")
    lasts = fields.word("for", fx.DURATIONS, "next_turn" if what == "skip_turn" else lasts)
    return fx.Modify(what, by, who, fields.filter(), lasts, against_you, zone, fields.tally())
