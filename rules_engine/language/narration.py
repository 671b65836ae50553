"""Events and their words. An event names a card only to the seats that know it."""

from collections.abc import Sequence

from rules_engine.core import Catalog, Event, Message, as_typed, first_few
from rules_engine.core.events import Fact
from rules_engine.language import limits
from rules_engine.language.machine import NO_RULE, Machine
from rules_engine.language.values import NUMBERS, CardCopy, Player, RememberedCard, Value, cards_in, number_text

WORDS = Catalog(
    "rules",
    {
        "move": "{what} {count:goes|go} from {source} to {pile}.",
        "move_under": "{what} {count:goes|go} from {source} to the bottom of {pile}.",
        "which": "{cards:It is #|They are #}.",
        "among": "Among them: {cards}.",
        "shuffle": "{pile} is shuffled.",
        "show": "Everyone is shown {what}.",
        "show_to": "{seats} {seats:is|are} shown {what}.",
        "show_secret": "In secret, some players are shown {what}.",
        "pick": "{seat} picks {value}.",
        "pick_done": "{seat} picks no more.",
        "pick_secret": "{seat} picks in secret.",
        "random": "Chance picks {value}.",
        "do": "{seat} uses {what}: {text}",
        "do_secret": "{seat} uses a hidden card.",
        "set": "{variable} is now {value}.",
        "win": "{seats} {seats:wins|win}.",
        "win_as": "{seats} {seats:wins|win}: {ending}.",
        "no_winner": "The game ends with no winner.",
        "no_winner_as": "The game ends with no winner: {ending}.",
        "unfinished": "The game is called off after {count:# move|# moves}.",
        "untold": "Too much happens to tell it all.",
        "shared_pile": "the {name}",
        "owned": "{owner}'s {name}",
        "cards": "{count:a card|# cards}",
        "hidden_card": "a hidden card",
        "nothing": "nothing",
        "yes": "yes",
        "no": "no",
        "variable": "{name} {value}",
        "variable_is": "{name}: {value}",
        "your_pile": "Your {name}",
        "known_in": "Known in {name}",
        "to_pick": "{seat} is to pick.",
        "to_pick_several": "{seat} is to pick from {least} to {most}, one at a time.",
        "to_pick_exactly": "{seat} is to pick {most}, one at a time.",
        "so_far": "Picked so far: {value}.",
        "rule": "{id}: {text}",
        "done": "done",
        "card_about": "{card} {about}",
        "card_in": "{card}, in {pile}",
        "about": "({facts:, })",
        "about_text": "({facts:, }): {text}",
    },
)


def spaced(name: str) -> str:
    return name.replace("_", " ").strip() or name


def slot_name(m: Machine, slot: int) -> Message:
    """Such as "the deck", or "Player 2's hand"."""
    name, _, seat, _ = m.setting.slots[slot]
    if seat is None:
        return WORDS("shared_pile", name=spaced(name))
    return WORDS("owned", owner=m.players[seat].name, name=spaced(name))


def knowers(m: Machine, card: CardCopy) -> int:
    return m.known[card.index] | (card.seats if isinstance(card, RememberedCard) else 0)


def say(m: Machine, value: Value, seats: int) -> Message:
    """A value, in words that all of these seats may hear."""
    if isinstance(value, CardCopy):
        return as_typed(value.name) if knowers(m, value) & seats == seats else WORDS("hidden_card")
    if isinstance(value, Player):
        return as_typed(value.name)
    if isinstance(value, tuple) and value:
        items = first_few(value, 12)
        said = [say(m, item, seats) for item in items[:12]] + items[12:]
        return Message("rules.list", "{items}", {"items": said})
    if value is None or value == ():
        return WORDS("nothing")
    if isinstance(value, bool):
        return WORDS("yes" if value else "no")
    return as_typed(number_text(value) if isinstance(value, NUMBERS) else value)


def seats_of(m: Machine, mask: int) -> tuple[int, ...]:
    return tuple(player.seat for player in m.players if player.bit & mask)


def log(
    m: Machine,
    rule: int,
    kind: str,
    to: int | None = None,
    *,
    seat: int | None = None,
    target: int | None = None,
    seats: Sequence[int] = (),
    cards: Sequence[CardCopy] = (),
    **facts: Fact,
) -> None:
    """Record an event for the seats of the mask `to`, or for all. Where no rule string governs, its rule is ""."""
    if m.events is None or to == 0 or len(m.events) > limits.EVENTS:
        return
    rule_id, ids = "" if rule == NO_RULE else m.setting.rule_ids[rule], tuple(card.id for card in cards)
    seen_by = None if to in (None, m.setting.everyone) else seats_of(m, to or 0)
    event = Event(rule_id, kind, seat, target, seats, ids[0] if len(ids) == 1 else None, ids, facts, seen_by)
    m.events.append(event if len(m.events) < limits.EVENTS else Event("", "untold"))


def log_cards(
    m: Machine, rule: int, kind: str, cards: Sequence[CardCopy], seats: Sequence[int] = (), **facts: Fact
) -> None:
    """Tell everyone what happens to some cards, and tell those who know them which they are."""
    everyone = m.setting.everyone
    is_open = all(m.known[card.index] == everyone for card in cards)
    log(
        m,
        rule,
        kind,
        None,
        seat=None,
        target=None,
        seats=seats,
        cards=cards if is_open else (),
        count=len(cards),
        **facts,
    )
    if not is_open:
        _log_which(m, rule, cards)


def log_show_to_group(m: Machine, rule: int, cards: Sequence[CardCopy], group: int) -> None:
    """Only the group learns who is in it, so that traitors can be shown each other."""
    log(m, rule, "show_secret", m.setting.everyone & ~group, count=len(cards))
    log(m, rule, "show_to", group, seats=seats_of(m, group), cards=cards, count=len(cards))


def log_move(m: Machine, rule: int, kind: str, cards: Sequence[CardCopy], source: int, pile: int) -> None:
    start, end = str(slot_name(m, source)), str(slot_name(m, pile))
    if len(cards) == len(m.setting.cards) > 1:  # to name the whole pack would tell nothing, and look like a leak
        log(m, rule, kind, count=len(cards), source=start, pile=end)
    else:
        log_cards(m, rule, kind, cards, source=start, pile=end)


def _log_which(m: Machine, rule: int, cards: Sequence[CardCopy], watchers: int = -1) -> None:
    groups: dict[tuple[CardCopy, ...], int] = {}
    for player in m.players:
        if player.bit & watchers and (known := tuple(card for card in cards if knowers(m, card) & player.bit)):
            groups[known] = groups.get(known, 0) | player.bit
    for known, to in groups.items():
        log(m, rule, "which" if len(known) == len(cards) else "among", to, cards=known)


def log_pick(m: Machine, rule: int, seat: int | None, value: Value, watchers: int) -> None:
    """A pick by a seat, or by chance. Only the `watchers` learn which card it is."""
    kind, everyone = "random" if seat is None else "pick", m.setting.everyone
    if isinstance(value, CardCopy) and watchers != everyone:
        log(m, rule, kind, seat=seat, value=str(WORDS("cards", count=1)))
        _log_which(m, rule, [value], watchers)
    else:
        target = value.seat if isinstance(value, Player) else None
        log(m, rule, kind, seat=seat, target=target, cards=list(cards_in(value)), value=str(say(m, value, everyone)))


def log_set(m: Machine, rule: int, slot: int, value: Value) -> None:
    name, _, seat, index = m.setting.slots[slot]
    everyone, variable = m.setting.everyone, spaced(name) if seat is None else str(slot_name(m, slot))
    cards = list(cards_in(value))[:12]
    if index is not None:
        cards = [m.setting.cards[index]]
        variable = str(WORDS("owned", owner=say(m, cards[0], everyone), name=variable))
    log(m, rule, "set", seat=seat, variable=variable, value=str(say(m, value, everyone))[:500])
    if hidden := [card for card in cards if knowers(m, card) != everyone]:
        _log_which(m, rule, hidden)
