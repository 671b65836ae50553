"""A game that shows endless withholding, from the deal on."""

from rules_engine.core import Demonstration
from rules_engine.trumps.pack import Pack
from rules_engine.trumps.terms import SURRENDER, WITHHOLD

_LOOPS = 10  # rounds of the loop that the record shows before its round limit stops it


def endless_game(pack: Pack, card: int, partner: int, stat: int) -> Demonstration | None:
    """Seat 1 loses every card but `card`, which then beats `partner` in `stat`, round after round.

    The other cards are paired off, the better of each pair to seat 0. None if they all tie in every stat, as then
    they would fill the centre.
    """
    rest = list(pack.cards)
    rest.remove(card)
    rest.remove(partner)
    rest.sort(key=pack.profiles.__getitem__)  # so that a later card beats an earlier one somewhere, or is its like
    half = len(rest) // 2
    spare = [rest.pop(half)] if len(rest) % 2 else []
    bouts = [(high, low, pack.winning_stat(high, low)) for high, low in zip(rest[half:], rest[:half], strict=True)]
    bouts.sort(key=lambda bout: bout[2] is not None)  # draws first, so that seat 0 clears the centre
    if bouts and bouts[-1][2] is None:
        return None
    deal: list[int] = []
    moves = []
    for high, low, won_in in bouts:
        deal += (high, low)
        moves.append(f"choose {pack.stats[won_in or 0].key}")
        if won_in is not None and pack.are_partners(high, low):
            moves.append(SURRENDER)
    shuffle = " ".join(["shuffle", *(pack.ids[each] for each in (*deal, partner, card, *spare))])
    loops = [f"choose {pack.stats[stat].key}", WITHHOLD] * _LOOPS
    return Demonstration([shuffle, *moves, *loops], 2, (), {"partnerships": True, "max_rounds": len(bouts) + _LOOPS})
