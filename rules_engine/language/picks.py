"""The words that wait for a move, as compiled rules call them, and what each move does to a waiting Pick."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from rules_engine.core import CHANCE
from rules_engine.language import limits, narration
from rules_engine.language.bounds import spend, weigh
from rules_engine.language.errors import LimitBroken, PlayFault
from rules_engine.language.knowledge import forget_order, hide_now, hide_pick, hide_picks
from rules_engine.language.machine import CHOOSE, DONE, RANDOM, SEVERAL, SHUFFLE, TOGETHER, Machine, Pick
from rules_engine.language.operations import UNSET, as_list, as_player, as_whole
from rules_engine.language.values import NUMBERS, CardCopy, Player, RememberedCard, Value, cards_in, number_text

WAITING = object()  # what `answer` gives while a pick needs more moves
NO_MORE = object()  # the option that the move `done` stands for
_PICK_STEPS = 200
_new_tuple = tuple.__new__  # quicker than a NamedTuple's own constructor


def _name(option: Value) -> str:
    if type(option) is int:
        return str(option)
    if isinstance(option, str):
        return " ".join(option.split()) or '""'
    if isinstance(option, Player):
        return option.move
    if isinstance(option, tuple):
        return ", ".join(map(_name, option)) or "[]"
    return number_text(option) if isinstance(option, NUMBERS) else str(option)


def likeness(m: Machine, option: Value) -> object:
    """Two options are one move if this is equal: copies must lie in one pile, and have the same variables."""
    if isinstance(option, CardCopy):
        return CardCopy, option.id, m.where[option.index], *m.slots[m.setting.card_slots(option)]
    return isinstance(option, bool), option


def names_of(m: Machine, options: Sequence[Value], taken: Iterable[str] = ()) -> list[str]:
    """Each option's move. Where options differ but have one name, the last keeps it, and the others get #2, #3…"""
    plain = [each.id if isinstance(each, CardCopy) else _name(each) for each in options]
    reserved, used, by_likeness, last = set(plain), set(taken), dict[object, str](), dict[str, int]()
    names = []
    for option, name in zip(reversed(options), reversed(plain), strict=True):
        if (like := likeness(m, option)) not in by_likeness:
            move = name
            while move in used or (move != name and move in reserved):
                last[name] = last.get(name, 1) + 1
                move = f"{name}#{last[name]}"
            used.add(move)
            by_likeness[like] = move
        names.append(by_likeness[like])
    return names[::-1]


def name_options(m: Machine, pick: Pick) -> dict[str, Value]:
    """The moves of a pick, each with the option that it takes: of like options, the last."""
    kind, _, _, _, options, picked, least, _, _ = pick
    if kind == SHUFFLE:
        return {}
    may_stop = kind == SEVERAL and len(picked) >= least
    menu: dict[str, Value] = {}
    where, has_variables = m.where, m.setting.outline.card
    for option in options:
        name = option.id if type(option) is CardCopy else _name(option)
        if name in menu or (may_stop and name == DONE):
            other = menu.get(name)
            if (
                has_variables
                or not (type(other) is type(option) is CardCopy)
                or where[other.index] != where[option.index]
            ):
                m.fuel -= len(options) * (30 + len(has_variables))
                menu = dict(zip(names_of(m, options, [DONE] * may_stop), options, strict=True))
                break
        menu[name] = option
    if may_stop:
        menu[DONE] = NO_MORE
    return menu


def _offer(m: Machine, options: Value, word: str, seats: int) -> tuple[Value, ...]:
    """Check the options of a pick. To be offered a card is to be shown it."""
    if len(as_list(options, word)) > limits.PICK_OPTIONS:
        raise LimitBroken(f"{word} is given more than {limits.PICK_OPTIONS:,} options.")
    hide_now(m)
    known, is_plain = m.known, True
    for option in options:
        if type(option) is CardCopy:
            known[option.index] |= seats
        elif isinstance(option, RememberedCard):
            known[option.index] |= seats
            is_plain = False
        elif isinstance(option, tuple):
            spend(m, 100 * weigh(m, option))
            if any(cards_in(option)):
                hint = "Offer single cards, or a word for each pile. To join lists, use +."
                raise PlayFault(f"One option of {word} is a whole list of cards.", hint)
        elif isinstance(option, str):
            m.fuel -= len(option)
    if is_plain:
        return tuple(options)
    return tuple([m.setting.cards[each.index] if isinstance(each, CardCopy) else each for each in options])


def _plain_menu(m: Machine, options: tuple[Value, ...], seats: int) -> dict[str, Value] | None:
    """`_offer` and `name_options` in one pass, for the usual pick. None if any option needs more care."""
    menu: dict[str, Value] = {}
    known = m.known
    if m.unhidden:
        hide_now(m)
    for option in options:
        if type(option) is CardCopy:
            known[option.index] |= seats
            name = option.id
            if name in menu:
                other = menu[name]
                if (
                    type(other) is not CardCopy
                    or m.where[other.index] != m.where[option.index]
                    or m.setting.outline.card
                ):
                    return None
        elif type(option) is str and len(option) < 100 and option.isidentifier() and option not in menu:
            name = option
        elif type(option) is Player:
            name = option.move
        else:
            return None
        menu[name] = option
    return menu if len(options) <= limits.PICK_OPTIONS else None


def _wait(m: Machine, pick: Pick) -> list[object]:
    m.waiting, m.menu = pick, name_options(m, pick)
    spend(m, _PICK_STEPS + 10 * len(pick.options))
    return []


def _no_option(who: str, word: str) -> PlayFault:
    return PlayFault(f"{who} must pick, but there is no option.", f"Check that the list is not empty before {word}.")


def op_choose(m: Machine, r: int, line: int, p: Value, options: Value, least: Value = UNSET, most: Value = 1) -> Value:
    player = p if type(p) is Player else as_player(p, "choose")
    if least is UNSET and type(options) is tuple and (menu := _plain_menu(m, options, player.bit)):
        m.waiting, m.menu = (CHOOSE, player.seat, line, r, options, (), 1, 1, ()), menu
        m.fuel -= _PICK_STEPS + 10 * len(options)
        return []
    if least is UNSET:
        if not (options := _offer(m, options, "choose", player.bit)):
            raise _no_option(player.name, "choose")
        return _wait(m, Pick(CHOOSE, player.seat, line, r, options))
    least, most = as_whole(least, "choose"), as_whole(most, "choose")
    if most <= 0 or not as_list(options, "choose"):
        return ()
    return _wait(m, Pick(SEVERAL, player.seat, line, r, _offer(m, options, "choose", player.bit), (), least, most))


def op_together(m: Machine, r: int, line: int, players: Value, options: Value) -> Value:
    """`options` is one list for all, or a list for each."""
    players = [as_player(each, "together") for each in as_list(players, "together")]
    spend(m, 10 * len(players) * len(as_list(options, "together")))
    is_own = len(options) == len(players) and all(isinstance(each, tuple) for each in options)
    asked = tuple((p, _offer(m, options[at] if is_own else options, "together", p.bit)) for at, p in enumerate(players))
    for player, offered in asked:
        if not offered:
            raise _no_option(player.name, "together")
    return _wait(m, Pick(TOGETHER, players[0].seat, line, r, asked[0][1], asked=asked)) if asked else ()


def op_random(m: Machine, r: int, line: int, options: Value) -> Value:
    if not (options := _offer(m, options, "random", 0)):
        raise _no_option("Chance", "random")
    return _wait(m, Pick(RANDOM, CHANCE, line, r, options))


def op_shuffle(m: Machine, r: int, line: int, pile: int) -> Value:
    cards = m.slots[pile]
    spend(m, len(cards) * (50 + m.setting.longest_id + len(m.setting.outline.card)))
    return _wait(m, Pick(SHUFFLE, CHANCE, line, r, cards)) if len(cards) > 1 else None


def shuffle_names(m: Machine, cards: Sequence[CardCopy]) -> list[str]:
    return names_of(m, cards) if m.setting.outline.card else [card.id for card in cards]


def shuffled(m: Machine, cards: Sequence[CardCopy], names: Sequence[str]) -> tuple[CardCopy, ...] | None:
    """The pile that a shuffle's names give, from the bottom up. None unless they are just this pile's cards.

    Bare ids will do for copies that differ.
    """
    if not m.setting.has_copies:
        by_id = {card.id: card for card in cards}
        whole = len(names) == len(cards) and by_id.keys() == set(names)
        return tuple(map(by_id.__getitem__, reversed(names))) if whole else None
    for own_names in (shuffle_names(m, cards), (card.id for card in cards)):
        copies: dict[str, list[CardCopy]] = defaultdict(list)
        for name, card in zip(own_names, cards, strict=True):
            copies[name].append(card)
        try:
            order = [copies[name].pop() for name in names]
        except IndexError:
            continue
        return tuple(reversed(order)) if len(order) == len(cards) else None
    return None


def answer(m: Machine, pick: Pick, move: str) -> Value:
    """Make a legal move. Return what the waiting word gives back to the rules, or WAITING."""
    if pick.kind == SHUFFLE:
        slot = m.where[pick.options[0].index]
        m.slots[slot] = shuffled(m, pick.options, move.split()[1:])
        forget_order(m, slot)
        if m.events is not None:
            narration.log(m, pick.rule, "shuffle", pile=str(narration.slot_name(m, slot)))
        return None
    option = m.menu[move.removeprefix("random ") if pick.kind == RANDOM else move]
    if m.tally is not None and isinstance(option, CardCopy):
        m.tally.used.add(option.id)
    if pick.kind == TOGETHER:
        return _answer_together(m, pick._replace(picked=(*pick.picked, option)))
    picker = 0 if pick.kind == RANDOM else 1 << pick.seat
    if m.events is not None and option is NO_MORE:
        narration.log(m, pick.rule, "pick_done", seat=pick.seat)
    elif m.events is not None:
        _log_pick(m, pick.rule, pick.seat if picker else None, option, picker)
    if pick.kind == SEVERAL:
        return _answer_several(m, pick, option, picker)
    if type(option) is CardCopy:
        hide_pick(m, [option], picker)
    return option


def _log_pick(m: Machine, rule: int, seat: int | None, option: Value, watchers: int) -> None:
    watchers |= m.setting.seen_by[m.where[option.index]] if isinstance(option, CardCopy) else 0
    narration.log_pick(m, rule, seat, option, watchers)


def _answer_several(m: Machine, pick: Pick, option: Value, picker: int) -> Value:
    picked = pick.picked
    if option is not NO_MORE:
        at = len(pick.options) - 1
        while pick.options[at] is not option:
            at -= 1
        picked, left = (*picked, option), pick.options[:at] + pick.options[at + 1 :]
        if left and len(picked) < pick.most:
            _wait(m, _new_tuple(Pick, (*pick[:4], left, picked, *pick[6:])))
            return WAITING
    hide_picks(m, [each for each in picked if isinstance(each, CardCopy)], picker)
    return picked


def _answer_together(m: Machine, pick: Pick) -> Value:
    if len(pick.picked) < len(pick.asked):
        narration.log(m, pick.rule, "pick_secret", seat=pick.seat)
        player, options = pick.asked[len(pick.picked)]
        _wait(m, pick._replace(seat=player.seat, options=options))
        return WAITING
    for (player, _), option in zip(pick.asked, pick.picked, strict=True):
        watchers = sum({other.bit for other, options in pick.asked if option in options})
        spend(m, len(pick.asked) * len(pick.options))
        if m.events is not None:
            _log_pick(m, pick.rule, player.seat, option, watchers)
        if isinstance(option, CardCopy):
            hide_pick(m, [option], watchers)
    return pick.picked
