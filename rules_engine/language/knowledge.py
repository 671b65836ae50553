"""What each seat knows of where the cards lie.

Each card has a mask of the seats that know it, and that follows the card from pile to pile. For a seat that does not
know it, the card is in a pool: the seat knows which cards the pool holds, and their places, but not which lies where.
Where that cannot hold all that a seat could work out, pools merge. So a seat may forget, but never learns too much.
"""

from collections.abc import Sequence

from rules_engine.language.bounds import spend
from rules_engine.language.machine import Machine, SecretPick
from rules_engine.language.values import HOLD_CARDS, CardCopy, CardReplacer, Player, RememberedCard


def _merge(m: Machine, seat: int, unknown: Sequence[int], forgotten: Sequence[int], pool: int = 0) -> None:
    """Make one pool of the pools of the `unknown` cards, and of the `forgotten` cards. Both are lists of indexes.

    `pool` is the number to give it, if it needs a new one.
    """
    pools = m.pools[seat]
    sources = set()
    for index in unknown:
        sources.add(pools[index])
    if len(sources) == 1:
        pool = sources.pop()
        for index in forgotten:
            if pools[index] != pool:
                break
        else:
            return
    elif not (sources or forgotten):
        return
    elif not pool:
        pool = m.mixes = m.mixes + 1
    m.fuel -= len(pools)
    merged = [pool if each in sources else each for each in pools] if sources else list(pools)
    for index in forgotten:
        merged[index] = pool
    m.pools[seat] = tuple(merged)


def forget_order(m: Machine, slot: int) -> None:
    """A pile is shuffled. Those who do not see it no longer know which card lies where."""
    setting, known = m.setting, m.known
    blind = setting.everyone & ~setting.seen_by[slot]
    if not blind:
        return
    _remember_cards(m, slot)
    if m.blind_marks:  # whoever has seen a marked card since knows whose mark it is
        cards = {mark: setting.slots[mark].card or 0 for mark in m.blind_marks}
        m.blind_marks = {mark: (seats & ~known[cards[mark]], old) for mark, (seats, old) in m.blind_marks.items()}
        m.fuel -= 10 * len(cards)
    indexes = [card.index for card in m.slots[slot]]
    by_all, by_some = blind, 0
    for index in indexes:
        by_all &= known[index]
        by_some |= known[index]
    m.mixes += 1
    before = after = None  # seats that knew every card, and had the same pools, go on sharing them
    for player in m.players:
        bit, pools = player.bit, m.pools[player.seat]
        if by_all & bit and pools is before and after:
            m.pools[player.seat] = after
        elif by_all & bit:
            _merge(m, player.seat, (), indexes, m.mixes)
            before, after = pools, m.pools[player.seat]
        elif blind & bit:
            m.fuel -= len(indexes)
            knew = [index for index in indexes if known[index] & bit] if by_some & bit else ()
            _merge(m, player.seat, [index for index in indexes if not known[index] & bit], knew, m.mixes)
    if by_some & blind:
        for index in indexes:
            known[index] &= ~blind


def _remember_cards(m: Machine, slot: int) -> None:
    """A variable that holds a known card must not tell where that card goes in a shuffle."""

    def remember(card: CardCopy) -> CardCopy:
        if m.where[card.index] != slot or not (seats := m.known[card.index]):
            return card
        if card.index not in made:
            made[card.index] = RememberedCard(card, seats)
            m.fuel -= len(vars(card)) * 5
        return card if isinstance(card, RememberedCard) and not seats & ~card.seats else made[card.index]

    made: dict[int, CardCopy] = {}
    within, slots = CardReplacer(remember), m.slots
    for variable in m.setting.variables:
        if isinstance(slots[variable], HOLD_CARDS):
            slots[variable] = within(slots[variable])
    m.frames = tuple([(number, d, r, pc, within(saved)) for number, d, r, pc, saved in m.frames])
    spend(m, 2 * len(m.setting.variables) + 10 * (within.items + len(m.frames)))


def reveal(m: Machine, card: CardCopy, seats: int, along_with: frozenset[int] = frozenset()) -> None:
    """These seats now know this card.

    A seat that knew of a like copy in the same hand cannot tell that this is not that one, so it forgets the other.
    """
    known, index = m.known, card.index
    learning = seats & ~known[index]
    known[index] |= seats
    if learning and m.setting.has_copies and m.where[index] in m.setting.hands:
        hand = m.slots[m.where[index]]
        spend(m, len(hand))
        for other in hand:
            if (fooled := known[other.index] & learning) and other.id == card.id and other.index != index:
                if other.index not in along_with:
                    known[other.index] &= ~fooled
                    learning &= ~fooled
                    for player in m.players:
                        if fooled & player.bit:
                            _merge(m, player.seat, [index], [other.index])


def hide_picks(m: Machine, picked: Sequence[CardCopy], watchers: int) -> None:
    by_pile: dict[int, list[CardCopy]] = {}
    for card in picked:
        by_pile.setdefault(m.where[card.index], []).append(card)
    for cards in by_pile.values():
        hide_pick(m, cards, watchers)


def hide_pick(m: Machine, picked: list[CardCopy], watchers: int) -> None:
    """Cards of one pile are picked. A seat that sees neither the pile nor the pick cannot tell them from the rest."""
    setting, known, slot = m.setting, m.known, m.where[picked[0].index]
    if blind := setting.everyone & ~(setting.seen_by[slot] | watchers):
        pile, remembered = m.slots[slot], {}
        for card in pile:
            if known[card.index] & blind:
                remembered[card.index] = known[card.index] & blind
                known[card.index] &= ~blind
        if slot not in m.jumbled and slot in setting.hands:
            m.jumbled |= {slot}
        if remembered or m.mixes > 1:
            m.fuel -= len(pile) * len(m.players)
            m.secrets += ((picked, pile, blind, remembered),)


def hide_pick_later(m: Machine, card: CardCopy, picker: int) -> None:
    """Put `hide_pick` off, for speed: a card that a player picks from their hand is most often played face up at once.

    If it is, and there are no like copies and only one pool, nobody forgets anything. Whatever else reads or changes
    what seats know must call `hide_now` first.
    """
    slot = m.where[card.index]
    if m.mixes <= 1 and slot in m.jumbled and m.setting.seen_by[slot] == picker and not m.setting.has_copies:
        m.unhidden = card
    else:
        hide_pick(m, [card], picker)


def hide_now(m: Machine) -> None:
    if card := m.unhidden:
        m.unhidden = None
        hide_pick(m, [card], 0)


def settle_picks(m: Machine) -> None:
    """At the next pause: a seat that has by now seen what was picked gets back what it knew of the other cards.

    Either way, it cannot tell from which of the pile's pools the picked cards came.
    """
    known = m.known
    for secret in m.secrets:
        picked, _, blind, remembered = secret
        saw = blind
        for card in picked:
            saw &= known[card.index]
        for index, seats in remembered.items():
            known[index] |= seats & saw
        may_forget = remembered and (saw != blind or m.setting.has_copies)
        if not may_forget and m.mixes <= 1:  # there is only one pool
            continue
        for player in m.players:
            if blind & player.bit:
                _settle_for(m, player, secret, bool(saw & player.bit))
    m.secrets = ()


def _settle_for(m: Machine, player: Player, secret: SecretPick, saw: bool) -> None:
    picked, pile, _, remembered = secret
    bit, knew, unknown = player.bit, [], []
    for card in pile:
        if remembered and remembered.get(card.index, 0) & bit:
            knew.append(card.index)
        else:
            unknown.append(card.index)
    forgotten = knew
    if knew and saw:
        forgotten = _like_copies(m, picked, knew) if m.setting.has_copies else []
        for index in forgotten:
            if index not in m.shown and not m.setting.seen_by[m.where[index]] & bit:
                m.known[index] &= ~bit
    if forgotten or m.mixes > 1:
        _merge(m, player.seat, unknown, forgotten)


def _like_copies(m: Machine, picked: Sequence[CardCopy], knew: Sequence[int]) -> list[int]:
    """For each picked card that a seat did not know, a like copy that it did."""
    taken = {card.index for card in picked}
    spare: dict[str, list[int]] = {}
    for index in knew:
        if index not in taken:
            spare.setdefault(m.setting.cards[index].id, []).append(index)
    return [spare[card.id].pop() for card in picked if spare.get(card.id) and card.index not in knew]
