"""The pictures of a deck's cards, as the Play page is told of them."""

from collections import Counter
from collections.abc import Sequence

from pipeline.studio.live_deck import ShownCard
from pipeline.studio.pages.play.payloads import FaceJson


class TableFaces:
    """Finds a card's picture by its id. `owner` is a seat's character, in whose colours a game may print the card."""

    def __init__(self, shown: Sequence[ShownCard]) -> None:
        self.by_key = {each.key: each for each in shown}
        self._order = {each.key: index for index, each in enumerate(shown)}
        self._by_id: dict[tuple[str | None, str], ShownCard] = {}
        self._backs: dict[str | None, Counter[tuple[str, str]]] = {}
        for each in shown:
            if item := each.item:
                for owner in {None, item.set_id}:
                    self._by_id.setdefault((owner, item.card.id), each)
                    self._backs.setdefault(owner, Counter())[each.address(each.back), each.guides.style] += each.copies

    def front(self, card_id: str, name: str, owner: str | None = None) -> FaceJson:
        """A card that is not printed, or has left the deck since the game began, has a name and no picture."""
        shown = self._by_id.get((owner, card_id)) or self._by_id.get((None, card_id))
        return (self.side(shown, is_up=True) if shown else FaceJson()) | {"id": card_id, "name": name}

    def side(self, card: ShownCard, is_up: bool) -> FaceJson:
        if not is_up:
            return {"picture": card.address(card.back), "style": card.guides.style}
        picture, order = card.address(card.front), self._order[card.key]
        return {"name": card.name, "picture": picture, "style": card.guides.style, "order": order}

    def back(self, owner: str | None = None) -> FaceJson:
        """The commonest back. It stands for every hidden card of a game, since a card's own could give it away."""
        if not (backs := self._backs.get(owner) or self._backs.get(None)):
            return {}
        picture, style = backs.most_common(1)[0][0]
        return {"picture": picture, "style": style}
