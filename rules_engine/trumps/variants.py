"""House rules against the first seat's lead. `balance` measures them; they are no part of the rules or of a record."""

from rules_engine.trumps.state import TrumpsState
from rules_engine.trumps.terms import TrumpsTerms


class HouseState(TrumpsState):
    """With `even_deal`, the cards left over are set aside unseen. With `turn_about`, the attack passes every round."""

    __slots__ = ("even_deal", "turn_about")

    def __init__(self, terms: TrumpsTerms, even_deal: bool = False, turn_about: bool = False) -> None:
        super().__init__(terms)
        self.even_deal, self.turn_about = even_deal, turn_about

    def _deal(self, cards: list[int]) -> None:
        super()._deal(cards[: len(cards) - len(cards) % self.terms.players] if self.even_deal else cards)

    def _end_round(self, attacker: int, ban: str | None = None, face_up: int | None = None, withholds: int = 0) -> None:
        super()._end_round(self._clockwise(self.attacker)[1] if self.turn_about else attacker, ban, face_up, withholds)
