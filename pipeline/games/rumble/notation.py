"""The one-cell notation for effects. It parses to the JSON of rumble-effects.schema.json, and adds nothing to it."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import TypeVar, cast

from pipeline.games.rumble.tokens import Cursor, NotationError
from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.effect_json import DEEPEST
from rules_engine.rumble.cards.stored import ActData, ConditionData, EffectData, FilterData, ForEachData

T = TypeVar("T")
Filtered = TypeVar("Filtered", ActData, ConditionData, EffectData)

# Short names for the commonest moves: from where, and to where.
VERBS = {
    "draw": ("top", "hand"),
    "discard": ("hand", "ringside"),
    "overturn": ("top", "ringside"),
    "search": ("arsenal", "hand"),
    "recover": ("ringside", "arsenal"),
}
_THE_OTHER = ("target", fx.OPPONENT)
_SAME_WHO = {"your": "you", "your opponent": fx.OPPONENT, "an opponent": fx.OPPONENT}
_LIMITS = {"once a turn": 1, "twice a turn": 2}
_CHOOSERS = {"chosen by you": "you", "chosen by owner": "owner", "at random": "random"}


def parse(cell: str) -> list[tuple[EffectData, str]]:
    """Each effect, with the part of the cell that it came from. Raises NotationError."""
    words = Cursor(cell)
    effects: list[tuple[EffectData, str]] = []
    while words.token.kind != "end":
        if words.token.text == ";" and words.take(";"):
            continue
        start = words.token.start
        found = _effect(words)
        effects += [(effect, cell[start : words.token.start].strip()) for effect in found]
        words.need(words.token.kind == "end" or words.take(";"))
    return effects


def _effect(words: Cursor) -> list[EffectData]:
    if words.take("only after"):
        return [{"only_after": _filter(words)}]
    if words.take("only if"):
        return [{"only_if": _several(words, _condition, "and")}]
    if not words.comes_before_end(":"):
        start = words.token.start
        if words.one_of((*fx.WHENS, "if", "may", "pay")):
            why = "The effect does not say where its opening ends."
            raise NotationError(start, why, 'put ":" before what it does, as in "start of turn: draw 1"')
        # "reverse strike, draw 1" is two effects, since they act at different steps.
        return [{"do": list(acts)} for _, acts in groupby(_acts(words, 0), _moment)]
    effect: EffectData = {}
    while True:
        _opening(words, effect)
        if not words.take(","):
            break
    words.need(words.take(":"))
    return [{**effect, "do": _acts(words, 0)}]


def _moment(act: ActData) -> object:
    if act["act"] == "reverse" or (act["act"] == "modify" and "for" not in act):
        return object()  # equal to no other, so it stands alone
    return act["act"] == "copy_damage"


def _opening(words: Cursor, effect: EffectData) -> None:
    start = words.token.start
    found: EffectData
    if when := words.one_of(fx.WHENS):
        found = {"when": when}
        if when in fx.REACTIONS and words.one_of(("with", "by")):
            _with_card(words, found)
    elif words.take("if"):
        found = {"if": [*effect.pop("if", ()), *_several(words, _condition, "and")]}
    elif words.take("may"):
        found = {"may": True}
    elif words.take("pay"):
        found = {"pay": _several(words, lambda words: _act(words, 0), "and")}
    elif times := words.one_of(_LIMITS):
        found = {"limit": _LIMITS[times]}
    else:
        found = {"limit": words.need(words.number())}
        words.need(words.take("times a turn"))
    if not effect.keys().isdisjoint(found):
        raise NotationError(start, "The opening says this a second time.", 'start another effect after ";"')
    effect.update(found)


def _several(words: Cursor, read: Callable[[Cursor], T], between: str) -> list[T]:
    found = [read(words)]
    while words.take(between):
        found.append(read(words))
    return found


def _condition(words: Cursor) -> ConditionData:
    if words.take("reversed"):
        return _with_card(words, ConditionData(test="reversed"))
    if words.take("from"):
        return {"test": "from", "zone": words.need(words.one_of(("hand", "arsenal")))}
    whose: ConditionData = {"who": "any"} if words.take("any") else _whose(words)
    if words.take("after"):
        return _with_card(words, ConditionData({"test": "after", **whose}))
    if words.take("ring has"):
        in_ring: ConditionData = {"test": "in_ring", **whose}
        if (least := words.number()) is not None:
            in_ring["least"] = least
        return _with_card(words, in_ring)
    test, compare = words.need(words.one_of(fx.MEASURES)), words.need(words.one_of(fx.COMPARISONS))
    than: int | str = "target" if words.one_of(_THE_OTHER) else words.need(words.number())
    return {"test": test, **whose, "is": compare, "than": than}


def _whose(words: Cursor) -> ConditionData:
    """Whose cards a condition or a count is about. That is one player, so "opponent" there means the target."""
    words.skip("the")
    return {"who": "target"} if words.one_of((*_THE_OTHER, "your opponent", "your")) not in (None, "your") else {}


def _acts(words: Cursor, depth: int) -> list[ActData]:
    return _several(words, lambda words: _act(words, depth), ",")


def _act(words: Cursor, depth: int) -> ActData:
    words.skip("then", "and")
    if words.take("look at"):
        whose = _who(words)
        if words.take("hand"):
            return {"act": "look", **whose, "at": "hand"}
        words.need(words.take("top"))
        return {"act": "look", **whose, "at": "top", **_count(words)}
    if words.take("reorder"):
        whose = _who(words)
        words.need(words.take("top"))
        return {"act": "reorder", **whose, **_count(words)}
    if words.take("count out"):
        act: ActData = {"act": "count_out", **words.need(_who(words) or None)}
        return act | {"max_arsenal": words.need(words.number())} if words.take("with arsenal <=") else act
    if words.take("reverse"):
        return _with_card(words, ActData(act="reverse"))
    if name := words.one_of(("copy_damage", "end_turn")):
        return {"act": name}

    who = _who(words)
    if words.take("shuffle"):
        return {"act": "shuffle", **who}
    if words.take("skip"):
        words.skip("your", "their")
        words.skip("next", "a")
        words.need(words.take("turn"))
        return {"act": "modify", **who, "what": "skip_turn", "for": "next_turn"}
    if words.take("choose"):
        if depth >= DEEPEST:
            raise NotationError(words.token.start, "Choices lie too deep.", "list the options in one choice")
        words.need(words.take("("))
        options = _several(words, lambda words: _acts(words, depth + 1), "|")
        words.need(words.take(")"))
        return {"act": "choose", **who, "options": options}
    # "draws +1" is a modifier, and "target draws 1" a move.
    changes = words.tokens[min(words.at + 1, len(words.tokens) - 1)].kind == "change"
    if not changes and (verb := words.one_of((*VERBS, "move"))):
        if verb == "search" and not who and (whose := _who(words)):
            return {"act": "move", **whose, **_search(words)}
        return {"act": "move", **who, **_move(words, verb)}
    return {"act": "modify", **who, **_modifier(words)}


def _who(words: Cursor) -> ActData:
    words.skip("the")
    who = words.one_of((*fx.WHOS, fx.OPPONENT, *_SAME_WHO))
    return {"who": _SAME_WHO.get(who, who)} if who else {}


def _count(words: Cursor) -> ActData:
    if words.take("all"):
        return {"count": "all"}
    up_to: ActData = {"up_to": True} if words.take("up to") else {}
    count = 1 if words.one_of(("a", "an")) else words.need(words.number())
    words.skip("card", "cards")
    return {"count": count, **up_to}


def _move(words: Cursor, verb: str) -> ActData:
    if verb in ("move", "discard") and words.take("this"):
        to = "ringside" if verb == "discard" else _zone(words, "to", fx.DESTINATIONS)
        return {"from": "this", "to": to}
    if words.take("as many"):
        move: ActData = {"count": "as_many"}
    else:
        move = {"count": "until_level"} if verb == "move" and _ends_level(words) else _count(words)
    words.skip("card", "cards")
    _with_card(words, move)
    if verb == "move":
        move["from"] = _zone(words, "from", fx.SOURCES)
        move["to"] = _zone(words, "to", fx.DESTINATIONS)
    else:
        move["from"], move["to"] = VERBS[verb]
    if move["count"] == "until_level":
        words.need(words.take("until level"))
    if by := words.one_of(_CHOOSERS):
        move["by"] = _CHOOSERS[by]
    return move | {"per": _tally(words)} if words.take("for each") else move


def _zone(words: Cursor, way: str, zones: tuple[str, ...]) -> str:
    words.need(words.take(way))
    return words.need(words.one_of(zones))


def _ends_level(words: Cursor) -> bool:
    """Whether this act has "until", which takes the place of a count."""
    ahead = (token.text for token in words.tokens[words.at :] if token.kind in ("word", "mark"))
    return next((text for text in ahead if text in ("until", ",", ";", ":", "|", ")")), None) == "until"


def _search(words: Cursor) -> ActData:
    """What follows "search target": you pick from that player's Arsenal, for their Ringside unless it says where."""
    words.need(words.take("arsenal for"))
    move = _with_card(words, _count(words))
    to = words.need(words.one_of(("hand", "ringside", "removed"))) if words.take("to") else "ringside"
    return move | {"from": "arsenal", "to": to, "by": "you"}


def _tally(words: Cursor) -> ForEachData:
    words.skip("card", "cards")
    card = _filter(words)
    words.need(words.take("in"))
    whose = _whose(words)
    tally: ForEachData = {"zone": words.need(words.one_of(fx.ZONES))}
    if whose:
        tally["who"] = whose["who"]
    return {**tally, "card": card} if card else tally


def _modifier(words: Cursor) -> ActData:
    what = words.need(words.one_of((*fx.AMOUNTS, *fx.SWITCHES)))
    act: ActData = {"what": what}
    if what in fx.AMOUNTS:
        act["by"] = words.need(words.number("change"))
    elif what == "cannot_play":
        words.skip("card", "cards")
        _with_card(words, act)
    while True:
        if "from" not in act and words.take("from"):
            act["from"] = words.need(words.one_of(("hand", "arsenal")))
        elif "card" not in act and words.take("on"):
            act["card"] = words.need(_filter(words) or None)
        elif "against_you" not in act and words.take("against you"):
            act["against_you"] = True
        elif "per" not in act and words.take("for each"):
            act["per"] = _tally(words)
        elif "for" not in act and words.take("until used"):
            act["for"] = "until_used"
        elif "for" not in act and words.take("for"):
            act["for"] = words.need(words.one_of(fx.DURATIONS))
        else:
            return act


def _with_card(words: Cursor, part: Filtered) -> Filtered:
    """This part of an effect, with the filter that comes next, if one does."""
    if card := _filter(words):
        part["card"] = card
    return part


def _filter(words: Cursor) -> FilterData:
    card: FilterData = {}
    words.skip("a", "an", "any")
    while True:
        start = words.token.start
        found = cast(FilterData, dict(_bounds(words)) or _alternatives(words))  # their keys are worked out
        if not found:
            return card
        if not card.keys().isdisjoint(found):
            raise NotationError(start, "The filter says this twice over.", 'join alternatives with "or"')
        card |= found
        words.skip("card", "cards")


def _alternatives(words: Cursor) -> dict[str, list[str]]:
    first = _name(words)
    if first is None:
        return {}
    key, names = first[0], [first[1]]
    while words.take("or"):
        start, (other, name) = words.token.start, words.need(_name(words))
        if other != key:
            raise NotationError(start, f'"or" cannot join a {key} to a {other}.', "write an effect for each")
        names.append(name)
    return {key: names}


def _name(words: Cursor) -> tuple[str, str] | None:
    if kind := words.one_of(fx.KINDS):
        return "type", kind
    if trait := words.one_of(fx.TRAITS):
        return "trait", trait
    return next(((key, name) for key in ("subtype", "title") if (name := words.value(key))), None)


def _bounds(words: Cursor) -> Iterator[tuple[str, int | str]]:
    if not words.take("with"):
        return
    what, compare = words.need(words.one_of(("damage", "cost"))), words.need(words.one_of(fx.COMPARISONS))
    start = words.token.start
    if words.one_of(("fortitude", "your fortitude")):
        if compare in ("<", ">"):
            raise NotationError(start, "A bound by Fortitude includes that number.", f'write "{compare}= fortitude"')
        ends = {">=": ("min",), "<=": ("max",), "=": ("min", "max")}[compare]
        yield from ((f"{end}_{what}", "fortitude") for end in ends)
        return
    number = words.need(words.number())
    if compare in (">", ">=", "="):
        yield f"min_{what}", number + (compare == ">")
    if compare in ("<", "<=", "="):
        yield f"max_{what}", number - (compare == "<")
