"""Who knows which cards of another's hand and Arsenal (M12). A set of seats is a bit mask.

`PlayerZones.shown[card]` holds one mask for each copy: the first is who knows of at least one, the second of two.
"""

from rules_engine.rumble.engine.player import PlayerZones

EVERYONE = -1


def seats_in(mask: int, players: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(players) if mask >> seat & 1)


def known_hand(player: PlayerZones, seat: int) -> tuple[str, ...]:
    return tuple(sorted(card for card, masks in player.shown.items() for mask in masks if mask >> seat & 1))


def show_hand(player: PlayerZones, seat: int) -> None:
    for card in set(player.hand):
        masks = player.shown.get(card, ())
        copies = player.hand.count(card)
        player.shown[card] = tuple(mask | 1 << seat for mask in (*masks, *[0] * copies)[:copies])


def show_top(player: PlayerZones, seat: int, count: int) -> range:
    """Show a seat the top of the Arsenal. Return the indexes of those cards, top first."""
    top = range(len(player.arsenal))[::-1][:count]
    for index in top:
        player.peeked[index] = player.peeked.get(index, 0) | 1 << seat
    return top


def enters_hand(player: PlayerZones, card: str, seen: int) -> None:
    masks = player.shown.get(card, ())
    _keep(player, card, [mask | fewer & seen for fewer, mask in zip((EVERYONE, *masks), (*masks, 0), strict=True)])


def leaves_hand(player: PlayerZones, card: str, seen: int) -> None:
    """Whoever did not see which card left can be sure of one copy fewer of each."""
    for other in [card] if seen == EVERYONE else list(player.shown):
        if masks := player.shown.get(other):
            lose = EVERYONE if other == card else ~seen
            _keep(player, other, [m & ~lose | more & lose for m, more in zip(masks, (*masks[1:], 0), strict=True)])


def _keep(player: PlayerZones, card: str, masks: list[int]) -> None:
    if masks[0]:
        player.shown[card] = tuple(filter(None, masks))
    else:
        player.shown.pop(card, None)
