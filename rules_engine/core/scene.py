"""The table as one seat sees it, as plain data. The terminal draws scenes, and so can any other front end."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules_engine.core.messages import COMMON, Catalog, Message
from rules_engine.words import capital

_WORDS = Catalog(
    "scene",
    {
        "seat": "{seat}: {facts:, }.",
        "you": "{seat} (you)",
        "shared": "{facts:, }.",
        "amount": "{label} {value}",
        "amount_of": "{label} {value} of {most}",
        "cards": "{heading}: {cards}.",
        "heading": "{heading}:",
        "card": "{card} {about}",
    },
)


@dataclass(frozen=True, slots=True)
class SeenCard:
    """A card of a `Pile` that the seat may see. A hidden one counts only in the pile's size."""

    id: str
    name: str
    about: Message | None = None  # its numbers and text, for a front end that cannot show its face


@dataclass(frozen=True, slots=True)
class Pile:
    """Any place where cards lie, a hand too. `cards` holds just those that the viewer may see, from the top."""

    label: Message
    seat: int | None  # None if it is nobody's
    size: int
    cards: tuple[SeenCard, ...] = ()
    heading: Message | None = None  # under which a text lists `cards`; with none, it gives only the size
    is_hand: bool = False  # its owner holds it, so a front end fans it out


@dataclass(frozen=True, slots=True)
class SceneCounter:
    """A number on the table, such as health. With no value it is a marker, such as "down"."""

    label: Message
    seat: int | None
    value: int | None = None
    most: int | None = None


@dataclass(frozen=True, slots=True)
class Choice:
    """A legal move, in words for a menu, with the card and the seat that it concerns."""

    move: str
    label: Message
    card: str | None = None
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class Scene:
    """`View.scene` makes one, and `Table.scene` adds the choices. Nothing in it is hidden from `seat`."""

    seat: int
    piles: Sequence[Pile] = ()
    counters: Sequence[SceneCounter] = ()
    notes: Sequence[Message] = ()  # what is going on, such as "Ada is attacking Bo."
    choices: Sequence[Choice] = ()

    def lines(self, names: Sequence[str]) -> list[str]:
        """The scene as English text: each seat, the shared table, the notes, and last the viewer's own cards."""
        lines: list[str] = []
        own = [
            pile
            for pile in self.piles
            if pile.heading and pile.seat == self.seat and any(card.about for card in pile.cards)
        ]
        for seat in (*range(len(names)), None):
            piles = [pile for pile in self.piles if pile.seat == seat]
            facts = [_counter(counter) for counter in self.counters if counter.seat == seat]
            facts += [_WORDS("amount", label=pile.label, value=pile.size) for pile in piles]
            if facts and seat is None:
                lines.append(capital(str(_WORDS("shared", facts=facts))))
            elif facts and seat is not None:
                who = _WORDS("you", seat=names[seat]) if seat == self.seat else names[seat]
                lines.append(str(_WORDS("seat", seat=who, facts=facts)))
            lines += [f"  {line}" for pile in piles if pile not in own for line in _listed(pile)]
        return [*lines, *map(str, self.notes), *(line for pile in own for line in _listed(pile))]


def _counter(counter: SceneCounter) -> Message:
    if counter.value is None:
        return counter.label
    key = "amount" if counter.most is None else "amount_of"
    return _WORDS(key, label=counter.label, value=counter.value, most=counter.most)


def _listed(pile: Pile) -> list[str]:
    if not (pile.heading and pile.cards):
        return []
    copies, cards = Counter(card.id for card in pile.cards), {card.id: card for card in pile.cards}.values()
    names = [COMMON("copies", card=c.name, count=copies[c.id]) if copies[c.id] > 1 else c.name for c in cards]
    if not any(card.about for card in cards):
        return [str(_WORDS("cards", heading=pile.heading, cards=names))]
    told = (str(_WORDS("card", card=name, about=card.about)).rstrip() for card, name in zip(cards, names, strict=True))
    heading = str(_WORDS("heading", heading=pile.heading))
    return [f"{heading} {next(told)}"] if len(cards) == 1 else [heading, *(f"  {line}" for line in told)]
