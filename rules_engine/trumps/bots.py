"""The bots that think. `greedy` has a compiled twin in the kernel, so it uses whole numbers and no memory."""

from collections.abc import Sequence

from rules_engine.core import Rng
from rules_engine.trumps.terms import STEAL, SURRENDER, WITHHOLD
from rules_engine.trumps.view import TrumpsView

# What the counter thinks that things are worth, in cards.
_ATTACK = 1.0  # being the next to name a stat
_LAST_CARD = 20.0  # staying in the game


def greedy(view: TrumpsView, legal: Sequence[str], rng: Rng) -> str:
    """Names the stat in which its card beats the most cards of the pack. It never steals."""
    if view.asked is not None:
        return _answer(view)
    return legal[view.terms.pack.best_stats[_own_card(view)]]


def counter(view: TrumpsView, legal: Sequence[str], rng: Rng) -> str:
    """Plays against the top cards that it remembers, and otherwise against the cards that have yet to be seen."""
    if view.asked is not None:
        return _answer(view)
    odds = _Chances(view)
    stake = 1 + len(view.centre) / 2 + _ATTACK
    at_risk = _LAST_CARD if view.size(view.seat) == 1 else 0.0
    worths = []
    for stat in range(len(view.terms.pack.stats)):
        win, lose = odds.of_stat(stat)
        worths.append((win - lose) * stake - (1 - win) * at_risk)
    if legal[-1] == STEAL:
        # Even a failed steal saves a card that would lose, at the price of the attack.
        success = odds.of_partner()
        finishes = view.size(1 - view.seat) == 1
        worths.append(success * (_LAST_CARD if finishes else 1) - _ATTACK - len(view.centre) / 4)
    return legal[worths.index(max(worths))]


def _answer(view: TrumpsView) -> str:
    """Withhold, unless the winner's whole pile has beaten this card already, so that play only goes round."""
    going_round = view.face_up == view.seat and view.withholds >= view.size(1 - view.seat)
    return SURRENDER if going_round and view.size(view.seat) > 1 else WITHHOLD


def _own_card(view: TrumpsView) -> int:
    card = view.tops[view.seat]
    assert card is not None  # the mover has a card, and looks at it
    return card


class _Chances:
    """The mover's chances against the other top cards. Unseen ones are taken to be independent."""

    def __init__(self, view: TrumpsView) -> None:
        self.pack, self.card = view.terms.pack, _own_card(view)
        rivals = [top for seat, top in enumerate(view.tops) if seat != view.seat and view.size(seat)]
        self.known = [top for top in rivals if top is not None]
        self.unknown = len(rivals) - len(self.known)
        self.seen = view.seen() if self.unknown else []
        self.unseen = self.pack.size - len(self.seen)

    def of_stat(self, stat: int) -> tuple[float, float]:
        """The chances to win and to be beaten."""
        ranks = self.pack.ranks[stat]
        mine, best_known = ranks[self.card], max((ranks[card] for card in self.known), default=-1)
        if best_known > mine:
            return 0.0, 1.0
        win = unbeaten = 1.0
        if self.unknown:
            seen = [ranks[card] for card in self.seen]
            lower = mine - sum(rank < mine for rank in seen)
            level = self.pack.ties[stat][mine] - seen.count(mine)
            win, unbeaten = (lower / self.unseen) ** self.unknown, ((lower + level) / self.unseen) ** self.unknown
        return win if best_known < mine else 0.0, 1 - unbeaten

    def of_partner(self) -> float:
        if self.known:
            return float(self.pack.are_partners(self.card, self.known[0]))
        partners = self.pack.partners(self.card)
        copies = sum(self.pack.counts[card] for card in partners)
        return (copies - sum(card in partners for card in self.seen)) / self.unseen
