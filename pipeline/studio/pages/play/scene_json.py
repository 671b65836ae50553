"""Scenes and events as the page draws them. Nothing here is given a game's state, so nothing here can leak it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from pipeline.studio.pages.play.faces import TableFaces
from pipeline.studio.pages.play.payloads import ChoiceJson, FaceJson, PileJson, SceneJson
from rules_engine.core import Choice, Event, Pile, Scene, Table

_MOST_JUST_SHOWN = 6


def common_scene(scenes: Sequence[Scene]) -> Scene:
    """Just what all of these scenes hold: the table as it may be shown to all of their seats at once."""
    first, *others = scenes
    for other in others:
        theirs = {(str(pile.label), pile.seat): pile for pile in other.piles}
        first = Scene(
            first.seat,
            [
                _common_pile(pile, theirs[key])
                for pile in first.piles
                if (key := (str(pile.label), pile.seat)) in theirs
            ],
            [counter for counter in first.counters if counter in other.counters],
            [note for note in first.notes if note in other.notes],
        )
    return first


def _common_pile(pile: Pile, other: Pile) -> Pile:
    left, cards = Counter(card.id for card in other.cards), []
    for card in pile.cards:
        left[card.id] -= 1
        if left[card.id] >= 0:
            cards.append(card if card in other.cards else replace(card, about=None))
    return replace(pile, cards=tuple(cards))


def scene_json(scene: Scene, table: Table, faces: TableFaces) -> SceneJson:
    def pile_json(pile: Pile) -> PileJson:
        owner = character(table, pile.seat)
        return {
            "label": str(pile.label),
            "seat": pile.seat,
            "size": pile.size,
            "isHand": pile.is_hand,
            "isListed": pile.heading is not None,
            "back": faces.back(owner),
            "cards": [faces.front(each.id, each.name, owner) | {"about": str(each.about or "")} for each in pile.cards],
        }

    def choice_json(choice: Choice) -> ChoiceJson:
        """The cells that a label lists after its card are set apart, since the card's face is in sight."""
        label, about = str(choice.label), abouts.get(choice.card or "", "")
        about = about if label.endswith(f" {about}") else ""
        card = faces.front(choice.card, table.card_name(choice.card), own) if choice.card else None
        label = label.removesuffix(f" {about}") if about else label
        return {"label": label, "about": about, "card": card, "seat": choice.seat}

    own = character(table, scene.seat)
    abouts = {card.id: str(card.about) for pile in scene.piles for card in pile.cards if card.about}
    return {
        "piles": [pile_json(pile) for pile in scene.piles],
        "counters": [
            {"label": str(each.label), "seat": each.seat, "value": each.value, "most": each.most}
            for each in scene.counters
        ],
        "notes": [str(note) for note in scene.notes],
        "choices": [choice_json(each) for each in scene.choices],
    }


def just_shown(told: Sequence[tuple[Event, str]], table: Table, faces: TableFaces) -> list[FaceJson]:
    """The cards that these sentences named aloud, since a round may be over and its cards gone within one move.

    It goes back only to the last sentence that named several, such as a trick.
    """
    cards: dict[str, FaceJson] = {}
    for event, words in told:
        ids = dict.fromkeys(filter(None, (event.card, *event.cards))) if event.seen_by is None else {}
        named = [card for card in ids if card not in table.seats and table.card_name(card) in words]
        if len(named) > 1:
            cards.clear()
        cards |= {card: faces.front(card, table.card_name(card), character(table, event.seat)) for card in named}
    return list(cards.values())[-_MOST_JUST_SHOWN:]


def character(table: Table, seat: int | None) -> str | None:
    """The id of the card that a seat acts as, if it does."""
    return table.seats[seat] if table.seats and seat is not None else None
