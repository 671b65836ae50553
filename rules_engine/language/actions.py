"""The words that change the game without waiting for a move, as compiled rules call them. `r` is the rule in force."""

from collections.abc import Sequence
from itertools import filterfalse, groupby
from typing import NoReturn

from rules_engine.language import limits, narration
from rules_engine.language.bounds import op_exhausted, op_too_deep, spend, weigh
from rules_engine.language.errors import LimitBroken, PlayFault, nearest_of, quoted
from rules_engine.language.knowledge import hide_now, reveal
from rules_engine.language.machine import Machine
from rules_engine.language.operations import as_player, as_whole
from rules_engine.language.outline import PILE
from rules_engine.language.setting import BOX
from rules_engine.language.values import CardCopy, Player, Value, cards_in, describe

DO = -1  # the number of `op_do` in a Frame: it is the last of a program's functions
_ACTION_STEPS = 60  # enough to pay for an event


class GameOver(Exception):
    def __init__(self, winners: tuple[int, ...], ending: str, rule: int) -> None:
        self.winners, self.ending, self.rule = winners, ending, rule


def _cards(value: Value, word: str) -> list[CardCopy]:
    if isinstance(value, CardCopy):
        return [value]
    if not isinstance(value, tuple):
        hint = f'Find it first, as in: [c for c in box if c.name == "{value[:60]}"]' if isinstance(value, str) else None
        raise PlayFault(f"{word} needs a card or a list of cards, but is given {describe(value)}.", hint)
    cards = []
    for item in value:
        if isinstance(item, CardCopy):
            cards.append(item)
        else:
            cards += _cards(item, word)
    return cards


def op_move(m: Machine, r: int, cards: Value, pile: int, under: Value = False) -> None:
    """One card onto the top is the most common thing that rules do, so that much of `_carry` is written out here."""
    if type(card := cards) is not CardCopy or under or m.tally is not None:
        _move_any(m, r, cards, pile, under)
        return
    slots, setting, index = m.slots, m.setting, card.index
    held, seen_by = slots[source := m.where[index]], setting.seen_by[pile]
    if m.unhidden is card and seen_by == setting.everyone:
        m.unhidden = None
    elif m.unhidden is not None:
        hide_now(m)
    if setting.has_copies and source in setting.hands and seen_by & ~m.known[index] and len(held) > 1:
        reveal(m, card, seen_by)
    m.known[index] |= seen_by
    m.where[index] = pile
    if held[-1] is card:
        slots[source] = held[:-1]
    else:
        at = held.index(card)
        slots[source] = held[:at] + held[at + 1 :]
    slots[pile] = grown = slots[pile] + (card,)
    m.fuel -= _ACTION_STEPS + len(held) + (len(grown) >> 2)
    if m.events is not None:
        narration.log_move(m, r, "move", (card,), source, pile)


def _move_any(m: Machine, r: int, cards: Value, pile: int, under: Value) -> None:
    setting, where = m.setting, m.where
    if type(cards) is tuple and cards and type(cards[0]) is CardCopy and cards is m.slots[where[cards[0].index]]:
        runs: Sequence[Sequence[CardCopy]] = (cards,)
    elif cards == ():
        return
    else:
        weigh(m, (cards,))
        listed = [setting.cards[card.index] for card in _cards(cards, "move")]
        runs = [list(run) for _, run in groupby(listed, lambda card: where[card.index])]
        if len(set(listed)) < len(listed):  # a card that is named twice moves twice
            runs = [[card] for card in listed]
    for run in runs:
        source = where[run[0].index]
        if m.tally is not None and (m.turns or source != BOX or setting.slots[pile].seat is not None):
            m.tally.used.update(card.id for card in run)  # laying out the box is no use of a card
        _carry(m, r, run, source, pile, bool(under))
        if m.fuel < 0:
            op_exhausted(m)


def op_deal(m: Machine, r: int, source: int, pile: int, n: Value = 1) -> None:
    if (n if type(n) is int else as_whole(n, "deal")) > 0 and source != pile and (held := m.slots[source]):
        if m.tally is not None:
            m.tally.used.update(card.id for card in held[-n:])
        if n == 1 and m.tally is None:
            op_move(m, r, held[-1], pile)
        else:
            _carry(m, r, held[: -n - 1 : -1], source, pile, False)


def _carry(m: Machine, r: int, cards: Sequence[CardCopy], source: int, pile: int, under: bool) -> None:
    """Move distinct cards of one pile, each in turn."""
    if m.unhidden:
        hide_now(m)
    slots, where, known, setting = m.slots, m.where, m.known, m.setting
    held, seen_by = slots[source], setting.seen_by[pile]
    m.fuel -= _ACTION_STEPS + len(held) + len(cards) * len(m.players) + (len(slots[pile]) >> 2)
    if setting.has_copies and seen_by and len(cards) < len(held) and source in setting.hands:
        together = frozenset([card.index for card in cards])
        for card in cards:
            reveal(m, card, seen_by, together)
    for card in cards:
        where[card.index] = pile
        if seen_by:
            known[card.index] |= seen_by
    if len(cards) == len(held):
        slots[source] = ()
    else:
        slots[source] = tuple(filterfalse(set(cards).__contains__, held))
    slots[pile] = (*reversed(cards), *slots[pile]) if under else slots[pile] + tuple(cards)
    if m.events is not None:
        narration.log_move(m, r, "move_under" if under else "move", cards, source, pile)


def op_show(m: Machine, r: int, cards: Value, p: Value = None) -> None:
    seats = m.setting.everyone if p is None else _mask(m, p, "show")
    weigh(m, (cards,))
    shown = _cards(cards, "show")
    hide_now(m)
    spend(m, _ACTION_STEPS + len(shown) * len(m.players) + len(m.shown))
    m.shown |= {card.index for card in shown}
    for card in shown:
        reveal(m, card, seats, m.shown)
        spend(m, 5)
    if m.tally is not None:
        m.tally.used.update(card.id for card in shown)
    if m.events is not None and shown and seats:
        if isinstance(p, tuple):
            narration.log_show_to_group(m, r, shown, seats)
        else:
            narration.log_cards(m, r, "show" if p is None else "show_to", shown, narration.seats_of(m, seats))


def _mask(m: Machine, players: Value, word: str) -> int:
    listed = players if isinstance(players, tuple) else (players,)
    spend(m, 5 * len(listed))
    return sum({as_player(each, word).bit for each in listed})


def op_start(m: Machine, value: Value, slot: int) -> None:
    """Store a value in a variable, and keep count of what all variables hold."""
    m.slots[slot] = value
    if isinstance(value, tuple):
        m.stored += weigh(m, value)
        if m.stored > 2 * limits.STORED_ITEMS:
            m.stored = sum(weigh(m, m.slots[each]) for each in m.setting.variables if isinstance(m.slots[each], tuple))
            if m.stored > limits.STORED_ITEMS:
                raise LimitBroken(f"The variables hold more than {limits.STORED_ITEMS:,} items in all.")


def op_set(m: Machine, r: int, value: Value, slot: int) -> None:
    m.fuel -= _ACTION_STEPS // 2
    # Where a hidden card is concerned, even to say nothing of an unchanged value would tell something.
    if m.events is not None and (value != m.slots[slot] or any(cards_in(value)) or slot in m.blind_marks):
        narration.log_set(m, r, slot, value)
    if isinstance(value, tuple):
        op_start(m, value, slot)
    else:
        m.slots[slot] = value


def op_set_on_card(m: Machine, r: int, value: Value, slot: int) -> None:
    name, kind, _, index = m.setting.slots[slot]
    if kind == PILE:
        raise PlayFault(f"A player's {name} is a pile, so = cannot change it.", "Use move(cards, pile).")
    if index is not None:
        hide_now(m)
        blind = m.setting.everyone & ~m.known[index]
        if blind or slot in m.blind_marks:
            spend(m, len(m.blind_marks) >> 2)
            m.blind_marks = {**m.blind_marks, slot: (blind, m.blind_marks.get(slot, (0, m.slots[slot]))[1])}
    op_set(m, r, value, slot)


def op_do(
    m: Machine,
    d: int,
    r: int,
    card: Value = None,
    p: Value = None,
    column: Value = "effect",
    pc: int = 0,
    sent: Value = None,
    saved: Value = None,
) -> Value:
    """Run a card's effect. It pauses and goes on as a compiled function does: see statements.py."""
    if saved is not None:
        calls, p = saved
    elif not isinstance(card, CardCopy):
        raise PlayFault(f"do needs a card, but is given {describe(card)}.")
    elif not isinstance(column, str) or column not in m.setting.calls:
        said = quoted(column) if isinstance(column, str) else describe(column)
        raise PlayFault(f"do cannot run {said}, which is no column of effects.", nearest_of(said, m.setting.calls))
    else:
        calls = m.setting.calls[column][card.id]
        if type(p) is not Player:
            as_player(p, "do")
        spend(m, _ACTION_STEPS)
        if d > limits.CALL_DEPTH:
            op_too_deep()
        if m.tally is not None:
            m.tally.used.add(card.id)
            m.tally.done[card.id, column] += 1
        if m.events is not None and m.known[card.index] != m.setting.everyone:
            narration.log(m, r, "do_secret", seat=p.seat)
        if m.events is not None and calls:
            narration.log(m, r, "do", m.known[card.index], seat=p.seat, cards=[card], column=column)
    while calls:
        (number, arguments), calls = calls[0], calls[1:]
        result = m.setting.functions[number](m, d + 1, r, p, *arguments)
        if type(result) is list:
            result.append((DO, d, r, 0, (calls, p)))
            return result
    return None


def op_win(m: Machine, r: int, p: Value, name: Value = None) -> NoReturn:
    winners = narration.seats_of(m, _mask(m, p, "win"))
    if name is not None and not (isinstance(name, str) and name.strip()):
        raise PlayFault(f"win needs a word as the name of the ending, but is given {describe(name)}.")
    raise GameOver(winners, name or ("win" if winners else "no_winner"), r)
