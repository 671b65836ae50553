"""Dealing again all that a seat cannot know, by renaming cards within its pools (see knowledge.py)."""

from collections.abc import Mapping

from rules_engine.core import Rng
from rules_engine.language.machine import SEVERAL, TOGETHER, Machine
from rules_engine.language.picks import name_options
from rules_engine.language.values import CardCopy, CardReplacer, RememberedCard

Renaming = Mapping[int, CardCopy]  # by index: the card that takes each card's place


def resample(m: Machine, seat: int, rng: Rng) -> Machine:
    """A copy that fits what this seat knows, and depends on nothing else that is hidden."""
    twin, bit, pools = m.copy(), 1 << seat, m.pools[seat]
    for slot in m.jumbled:
        if not m.setting.seen_by[slot] & bit:
            twin.slots[slot] = tuple(sorted(m.slots[slot], key=lambda card: order_seen(m, card, seat)))
    renaming: dict[int, CardCopy] = {}
    places: dict[int, list[int]] = {}
    for slot in m.setting.piles:
        for card in twin.slots[slot]:
            if not m.known[card.index] & bit:
                places.setdefault(pools[card.index], []).append(card.index)
    for indexes in places.values():
        dealt = [m.setting.cards[index] for index in sorted(indexes)]
        rng.shuffle(dealt)
        renaming.update(zip(indexes, dealt, strict=True))
    _guess_picks(twin, seat, rng)
    rename(twin, renaming, seat)
    return twin


def order_seen(m: Machine, card: CardCopy, seat: int) -> tuple[bool, int]:
    """A key to sort a hand by, for a seat that cannot follow its order."""
    return (False, card.index) if m.known[card.index] >> seat & 1 else (True, m.pools[seat][card.index])


def _guess_picks(m: Machine, seat: int, rng: Rng) -> None:
    """Replace the picks that others have made, but that are not yet out."""
    pick = m.pick
    if pick and pick.kind == TOGETHER:
        made = zip(pick.picked, pick.asked, strict=False)
        m.pick = pick._replace(picked=tuple([own if p.seat == seat else rng.choice(each) for own, (p, each) in made]))
    elif pick and pick.kind == SEVERAL and pick.seat != seat:
        unseen = [
            isinstance(each, CardCopy) and not m.setting.seen_by[m.where[each.index]] >> seat & 1
            for each in (*pick.picked, *pick.options)
        ]
        cards = [each for each, hidden in zip((*pick.picked, *pick.options), unseen, strict=True) if hidden]
        cards.sort(key=lambda card: (m.where[card.index], order_seen(m, card, seat)))
        rng.shuffle(cards)
        both = [
            cards.pop() if hidden else each for each, hidden in zip(pick.picked + pick.options, unseen, strict=True)
        ]
        m.pick = pick._replace(picked=tuple(both[: len(pick.picked)]), options=tuple(both[len(pick.picked) :]))


def rename(m: Machine, renaming: Renaming, seat: int) -> None:
    """Exchange cards in piles, variables and paused locals alike. What seats know stays with each place."""

    def renamed(card: CardCopy) -> CardCopy:
        if isinstance(card, RememberedCard) and card.seats >> seat & 1:
            return card
        return renaming.get(card.index, card)

    within, slots, setting = CardReplacer(renamed), m.slots, m.setting
    for slot in {m.where[index] for index in renaming}:
        slots[slot] = tuple([renaming.get(card.index, card) for card in slots[slot]])
    source = list(range(len(m.where)))
    for index, card in renaming.items():
        source[card.index] = index
    m.where, m.known = [m.where[index] for index in source], [m.known[index] for index in source]
    m.pools = [tuple([pools[index] for index in source]) for pools in m.pools]
    if m.blind_marks:
        _move_marks(m, renaming, seat)
    for slot in setting.variables:
        if type(slots[slot]) is not int:
            slots[slot] = within(slots[slot])
    m.frames = tuple([(number, d, r, pc, within(saved)) for number, d, r, pc, saved in m.frames])
    if pick := m.pick:
        m.pick = pick._replace(options=within(pick.options), picked=within(pick.picked), asked=within(pick.asked))
        m.menu = name_options(m, m.pick)


def _move_marks(m: Machine, renaming: Renaming, seat: int) -> None:
    """A card's variable goes with the card, unless it was set on a card that the seat did not know: that one stays."""
    marks, moving = dict(m.blind_marks), []
    for slot, (seats, before) in m.blind_marks.items():
        name, _, _, index = m.setting.slots[slot]
        if seats >> seat & 1 and index is not None and index in renaming:
            moving.append((m.setting.slot(name, renaming[index]), seats, m.slots[slot]))
            m.slots[slot] = before
            del marks[slot]
    for slot, seats, value in moving:
        marks[slot], m.slots[slot] = (seats, m.slots[slot]), value
    m.blind_marks = marks
