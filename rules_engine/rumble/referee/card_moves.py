"""The referee's account of cards that move, and of who may see them."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_engine.core import CHANCE, Claim
from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.referee import falls
from rules_engine.rumble.referee.ledger import Ledger, Prompt, Ruling, Script, ask
from rules_engine.rumble.referee.legality import movable
from rules_engine.rumble.referee.modifiers import reread


class Cause(NamedTuple):
    """Why something happens: whose doing it is, under which rule, and by which sentence of which card."""

    seat: int
    rule: str
    claim: Claim | None = None
    mode: Mode | None = None
    target: int | None = None
    chosen: int | None = None
    when: str = ""
    level: int = -1  # picking stops at this Fortitude


def enter_ring(ledger: Ledger, seat: int, mode: Mode) -> None:
    ledger.players[seat].ring.append(mode)
    if ledger.texts[mode].works_in_ring:
        reread(ledger)


def leave_ring(ledger: Ledger, seat: int, mode: Mode) -> None:
    """Of several copies, the newest leaves."""
    ring = ledger.players[seat].ring
    del ring[max(index for index, each in enumerate(ring) if each is mode)]
    reread(ledger)


def shuffle(ledger: Ledger, cause: Cause, seat: int) -> Script:
    player = ledger.players[seat]
    ledger.expect(cause.rule, "", owner=seat)  # what was known of its order is forgotten
    if len(player.arsenal) > 1:
        # With so many different cards, a fair shuffle leaves the order as it was less than once in 10¹³.
        cards, stale = sorted(player.arsenal), player.arsenal[::-1] if len({*player.arsenal}) > 15 else None
        move = yield Prompt(
            CHANCE,
            cause.rule,
            accepts=lambda said: said[0] == "shuffle" and stale != said[1:] and sorted(said[1:]) == cards,
        )
        player.arsenal = move.split()[:0:-1]
        ledger.expect(cause.rule, "shuffle", cause.claim, seat=seat)


def look(ledger: Ledger, cause: Cause, owner: int, at: str, count: int = 0) -> None:
    """M12: only the effect's controller sees the hand, the top of the Arsenal, or all of it."""
    player, rule = ledger.players[owner], ledger.rule("S2", "M12") if at == "hand" else "S2"
    cards = player.arsenal[::-1][:count] if at == "top" else sorted(player.pile(at))
    if owner != cause.seat if at == "hand" else cards:
        ledger.expect(rule, "look", cause.claim, seat=cause.seat, target=owner, at=at, count=len(cards))
        ledger.expect(rule, "see", seat=owner, cards=tuple(cards), seen_by=(cause.seat,))


def reorder(ledger: Ledger, cause: Cause, owner: int, count: int) -> Script:
    """The controller names the cards from the top down, and the last takes the place that is left."""
    look(ledger, cause, owner, "top", count)
    arsenal, order = ledger.players[owner].arsenal, list[str]()
    left = arsenal[-count:]
    while len(left) > 1:
        order.append((yield ask(cause.seat, "S2", [f"pick {card}" for card in dict.fromkeys(left)])).split()[1])
        left.remove(order[-1])
        arsenal[-count:] = [*left, *order[::-1]]
    if order:
        ledger.expect("S2", "reorder", cause.claim, seat=cause.seat, target=owner, count=len(order) + 1)


def draw(ledger: Ledger, cause: Cause, count: int) -> None:
    _from_end(ledger, cause, fx.Move("top", "hand"), cause.seat, count)


def move_cards(ledger: Ledger, cause: Cause, move: fx.Move, owner: int) -> Script:
    """S13: mandatory text does as much as it can."""
    player, chooser = ledger.players[owner], cause.seat if move.by == "you" else owner
    if move.source in ("top", "bottom"):
        count = move.count or 0
        if move.up_to and (not player.arsenal or chooser not in ledger.circle):
            return
        if move.up_to:
            amounts = [f"amount {number}" for number in range(min(count, len(player.arsenal)) + 1)]
            count = amounts.index((yield ask(chooser, cause.rule, amounts)))
        _from_end(ledger, cause, move, owner, count)
        return
    if move.source == "this" or move.count is None:
        cards = [cause.mode.id] * (cause.mode in player.ring) if cause.mode and move.source == "this" else None
        moved = _take(ledger, cause, move, owner, movable(ledger, move, owner) if cards is None else cards)
    elif chooser not in ledger.circle:
        return
    else:
        if move.source in ("hand", "arsenal") and chooser != owner:
            look(ledger, cause, owner, move.source)
        moved = 0
        while moved < move.count and (prompt := _pick_prompt(ledger, cause, move, owner, chooser)):
            if player.fortitude <= cause.level or (answer := (yield prompt)) == "done":
                break
            moved += _take(ledger, cause, move, owner, answer.split()[1:], chooser)
    if move.source == "arsenal" or (move.to == "arsenal" and moved):
        yield from shuffle(ledger, cause, owner)


def _pick_prompt(ledger: Ledger, cause: Cause, move: fx.Move, owner: int, chooser: int) -> Prompt | None:
    """A hidden pile's owner is asked even if no card fits, or the asking would tell the others."""
    cards = movable(ledger, move, owner)
    if not (ledger.players[owner].pile(move.source) if move.source in ("hand", "arsenal") else cards):
        return None
    if move.by == "random":
        return Prompt(CHANCE, cause.rule, accepts=lambda said: said[0] == "random" and said[1] in cards)
    rulings = [Ruling(f"pick {card}", True, cause.rule) for card in dict.fromkeys(cards)]
    return Prompt(chooser, cause.rule, [*rulings, Ruling("done", move.up_to or not cards, "S13")])


def _from_end(ledger: Ledger, cause: Cause, move: fx.Move, owner: int, count: int) -> None:
    """S6: overturning by text reverses nothing. S14: it can pin."""
    arsenal, cards = ledger.players[owner].arsenal, list[str]()
    while arsenal and len(cards) < count:
        cards.append(arsenal.pop(-1 if move.source == "top" else 0))
        _put(ledger, owner, move.to, cards[-1])
    if cards:
        hidden = {"hand": (owner,), "top": (), "bottom": ()}
        _expect_move(ledger, cause, move, owner, cards, hidden.get(move.to))
        falls.check_arsenal(ledger, owner, cause.seat)
    if len(cards) < count and (move.source, move.to) == ("top", "ringside"):
        falls.fall(ledger, "pin", {owner: cause.seat}, cause.claim)


def _take(ledger: Ledger, cause: Cause, move: fx.Move, owner: int, cards: list[str], chooser: int | None = None) -> int:
    """Move these cards, and count them. They are shown if they had to fit a filter, or lie face up at either end."""
    player = ledger.players[owner]
    for card in cards:
        if move.source in ("this", "ring"):
            own = cause.mode if move.source == "this" else None
            leave_ring(ledger, owner, own or next(mode for mode in player.ring if mode.id == card))
        else:
            player.pile(move.source).remove(card)
        _put(ledger, owner, move.to, card)
    if cards:
        shown = move.card is not fx.ANY or {move.source, move.to} & {"this", "ring", "ringside", "removed"}
        seen_by = None if shown else tuple(sorted({owner, owner if chooser is None else chooser}))
        _expect_move(ledger, cause, move, owner, cards, seen_by)
        if move.source == "arsenal":
            falls.check_arsenal(ledger, owner, cause.seat)
    return len(cards)


def _put(ledger: Ledger, owner: int, place: str, card: str) -> None:
    pile = ledger.players[owner].pile(place)
    pile.insert(0 if place == "bottom" else len(pile), card)


def _expect_move(
    ledger: Ledger, cause: Cause, move: fx.Move, owner: int, cards: Sequence[str], seen_by: tuple[int, ...] | None
) -> None:
    """`seen_by` None is everyone."""
    ledger.moved += cards
    shown = tuple(cards) if seen_by is None else ()
    facts = {"seat": owner, "source": move.source, "to": move.to, "count": len(cards), "cards": shown}
    ledger.expect(cause.rule, "move", cause.claim, **facts)
    if seen_by is not None:
        ledger.expect("S2", "see", seat=owner, cards=tuple(cards), seen_by=seen_by)
