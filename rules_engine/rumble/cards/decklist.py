"""S1: the limits on a deck list."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules_engine.rumble.cards.model import RumbleCard

ARSENAL_SIZE = 60
MOST_OF_A_TITLE = 3
MOST_PRE_MATCH = 10


class Breach(NamedTuple):
    limit: str  # superstar, size, pre_match, copies, unique, alignment or logo
    why: str
    hint: str
    cards: tuple[str, ...] = ()


def breaches(superstar: RumbleCard, counts: Mapping[str, int], cards: Mapping[str, RumbleCard]) -> Iterator[Breach]:
    deck = f"{superstar.name}'s deck"
    listed = [cards[card] for card in counts]
    for card in listed:
        if card.type == "superstar":
            why = f"{deck} lists the Superstar {card.name} among its cards, but a deck has just its one Superstar."
            yield Breach("superstar", why, "take that row out", (card.id,))
        elif card.logo and card.logo != superstar.id:
            owner = cards[card.logo].name if card.logo in cards else card.logo
            why = f"{deck} holds {card.name}, which bears the logo of {owner}."
            yield Breach("logo", why, "take it out, or clear its logo", (card.id,))

    size = sum(counts[card.id] for card in listed if not card.is_pre_match and card.type != "superstar")
    if size != ARSENAL_SIZE:
        mend = f"add {ARSENAL_SIZE - size}" if size < ARSENAL_SIZE else f"take out {size - ARSENAL_SIZE}"
        why = f"{deck} has an Arsenal of {size}, and needs exactly {ARSENAL_SIZE} cards."
        yield Breach("size", why, f"{mend}; Pre-match cards do not count")
    if (kept_apart := sum(counts[card.id] for card in listed if card.is_pre_match)) > MOST_PRE_MATCH:
        why = f"{deck} has {kept_apart} Pre-match cards, and may have at most {MOST_PRE_MATCH}."
        yield Breach("pre_match", why, f"take out {kept_apart - MOST_PRE_MATCH}")

    titles: dict[str, list[RumbleCard]] = {}
    for card in listed:
        titles.setdefault(card.name.casefold(), []).append(card)
    for same in titles.values():
        copies, ids = sum(counts[card.id] for card in same), tuple(card.id for card in same)
        holds = f"{deck} holds {copies} copies of {same[0].name}"
        if any("unique" in card.traits for card in same):
            if copies > 1:
                yield Breach("unique", f"{holds}, but may hold only one of a Unique card.", "keep one", ids)
        elif copies > MOST_OF_A_TITLE and not all("set_up" in card.traits for card in same):
            why = f"{holds}, but may hold at most {MOST_OF_A_TITLE} of a title."
            yield Breach("copies", why, f"keep {MOST_OF_A_TITLE}, or give it the Set-up trait", ids)

    heels, faces = ([card for card in (*listed, superstar) if side in card.traits] for side in ("heel", "face"))
    if heels and faces:
        fewer = min(heels, faces, key=len)
        why = f"{deck} mixes Heel ({heels[0].name}) and Face ({faces[0].name})."
        hint = f"take out {', '.join(card.name for card in fewer[:8])}"
        yield Breach("alignment", why, hint, tuple(card.id for card in fewer))
