"""Reading a value's parts, as compiled rules do: its items, its fields and its pile, with a check of its kind."""

from typing import NoReturn

from rules_engine.language import habits
from rules_engine.language.bounds import op_exhausted, spend
from rules_engine.language.errors import PlayFault, nearest_of, quoted
from rules_engine.language.machine import NO_RULE, Machine
from rules_engine.language.outline import PILE, PLAYER_CONSTANTS
from rules_engine.language.values import CardCopy, PileList, Player, Value, describe, pile_list
from rules_engine.words import capital

UNSET = object()  # a local before its first value
SEQUENCES = (tuple, str)


def op_unset(name: str) -> NoReturn:
    raise PlayFault(
        f"{name} has no value yet.", "Set it before this line. To share it between functions, declare it at the top."
    )


def op_failed(m: Machine, rule: int, message: Value) -> NoReturn:
    said = "." if message is None else f": {message[:300] if isinstance(message, str) else describe(message)}"
    raise PlayFault(
        f"This assert failed{said}", None if rule == NO_RULE else f"It is under {m.setting.rule_ids[rule]}."
    )


def as_list(value: Value, word: str) -> tuple[Value, ...]:
    if not isinstance(value, tuple):
        raise PlayFault(f"{word} needs a list or a pile, but is given {describe(value)}.", habits.LISTS.get(word))
    return value


def as_whole(value: Value, word: str) -> int:
    if not isinstance(value, int):
        raise PlayFault(f"{word} needs a whole number, but is given {describe(value)}.")
    return value


def as_player(value: Value, word: str) -> Player:
    if not isinstance(value, Player):
        hint = "The player in seat n is players[n]." if isinstance(value, int) else None
        if isinstance(value, tuple) and value and isinstance(value[0], Player):
            hint = "Take one of them, as in items[0], or each in turn with for."
        raise PlayFault(f"{word} needs a player, but is given {describe(value)}.", hint)
    return value


def op_item(m: Machine, items: Value, index: Value) -> Value:
    try:
        return items[index]
    except (TypeError, IndexError):
        pass
    if isinstance(items, CardCopy | Player) and isinstance(index, str):
        m.fuel -= 20
        return op_field(m, items, index)
    if not isinstance(items, SEQUENCES):
        raise PlayFault(f"[ ] needs a list or a pile, but is given {describe(items)}.")
    message = f"There is no item {as_whole(index, '[ ]')} in {describe(items)}."
    raise PlayFault(message, "Items count from 0. Check len(…) first.")


def op_slice(m: Machine, items: Value, start: Value, stop: Value, step: Value) -> Value:
    if not isinstance(items, SEQUENCES):
        raise PlayFault(f"[ : ] needs a list or a pile, but is given {describe(items)}.")
    if step == 0:
        raise PlayFault("A slice cannot go in steps of 0.")
    part = items[slice(*[None if bound is None else as_whole(bound, "[ : ]") for bound in (start, stop, step)])]
    spend(m, 20 + len(part))
    return part


def op_each(m: Machine, items: Value, steps: int) -> Value:
    """What a `for` goes through, paid for at `steps` an item."""
    if type(items) is not tuple and not isinstance(items, SEQUENCES):
        hint = "To repeat something n times, write range(n)." if isinstance(items, int) else None
        raise PlayFault(f"“for” needs a list or a pile, but is given {describe(items)}.", hint)
    m.fuel -= steps * len(items)
    if m.fuel < 0:
        op_exhausted(m)
    return items


def op_unpack(items: Value, count: int) -> Value:
    if not isinstance(items, SEQUENCES) or len(items) != count:
        raise PlayFault(f"{count} names need a list of {count} items, but are given {describe(items)}.")
    return items


def op_pile_list(m: Machine, slot: int) -> PileList:
    m.fuel -= 40 + len(m.slots[slot])
    return pile_list(m.slots[slot], slot)


def op_pile_now(m: Machine, value: Value) -> Value:
    return op_pile_list(m, value.slot) if isinstance(value, PileList) else value


def op_slot(value: Value, word: str) -> int:
    if not isinstance(value, PileList):
        hint = "Name one of the player's piles, as in p.hand." if isinstance(value, Player) else None
        raise PlayFault(f"{word} needs a pile, but is given {describe(value)}.", hint)
    return value.slot


def op_field(m: Machine, owner: Value, name: str) -> Value:
    """`owner.name`, the slow way: for a key, for `owner[name]`, and for a name that cards and players both have."""
    setting = m.setting
    if (value := getattr(owner, setting.addresses.constant.get(name, ""), UNSET)) is not UNSET:
        return value
    if (slot := getattr(owner, setting.addresses.slot.get(name, ""), None)) is None:
        raise no_field(m, owner, name)
    return op_pile_list(m, slot) if setting.slots[slot].kind == PILE else m.slots[slot]


def no_field(m: Machine, owner: Value, name: str) -> PlayFault:
    outline, said = m.setting.outline, describe(owner)
    hint = "Take one item of it, as in items[0], or each in turn with for." if isinstance(owner, tuple) else None
    if isinstance(owner, CardCopy | Player):
        own = [*outline.player, *PLAYER_CONSTANTS] if isinstance(owner, Player) else [*outline.columns, *outline.card]
        if name in own:
            return PlayFault(f"The {name} of {said} cannot change during a game.")
        hint = nearest_of(name, own)
    return PlayFault(f"{capital(said)} has no {quoted(name)}.", hint)
