"""Each event as a sentence: which template of `words` tells it, and with what arguments."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rules_engine.core import COMMON, Event, Message
from rules_engine.core.messages import Argument
from rules_engine.rumble.cards.effects import OWN_TEXT
from rules_engine.rumble.cards.model import RumbleCard
from rules_engine.rumble.text.card_text import effect_text
from rules_engine.rumble.text.phrases import TERMS
from rules_engine.rumble.text.words import PLACES, WORDS

# An event is told by the template named for its kind, unless one of its facts has a value that is listed here.
_VARIANTS: Mapping[str, tuple[str, Mapping[object, str]]] = {
    "first": ("tied", {True: "first_by_lot"}),
    "place": ("cards", {(): "place_none"}),
    "end_turn": ("how", {"limit": "end_turn_limit", "forced": "end_turn_forced"}),
    "use": ("ace", {True: "use_ace"}),
    "reverse": ("ace", {True: "reverse_ace"}),
    "damage": ("cards", {(): "damage_to_empty"}),
    "overturn_reverses": ("cancelled", {0: "overturn_reverses_last"}),
    "stun": ("count", {0: "stun_declined"}),
    "see": ("cards", {(): "see_none"}),
    "count_out": ("by_text", {True: "count_out_by_text"}),
    "fall": ("by", {None: "fall_unclaimed"}),
    "out": ("how", {"thrown": "thrown_out"}),
    "enter": ("how", {"late": "enter_late", "at_once": "enter_at_once"}),
    "result": (
        "ending",
        {"pin": "won_by_pin", "count_out": "won_by_count_out", "last_standing": "won_standing"}
        | {"draw": "drawn", "unfinished": "unfinished"},
    ),
}
_MOVES = {("top", "hand"): "draws", ("top", "ringside"): "overturns", ("hand", "ringside"): "discards"}


def against(target: Argument) -> Message | None:
    return None if target is None else WORDS("against", target=target)


def narrate(
    event: Event, said: dict[str, Argument], cards: Mapping[str, RumbleCard], names: Sequence[str]
) -> Message | None:
    """`said` is the event as `Table.named` gives it."""
    facts, key = event.facts, event.kind
    if key in _VARIANTS:
        fact, variants = _VARIANTS[key]
        key = variants.get(tuple(event.cards) if fact == "cards" else facts[fact], key)
    said |= {fact: cards[str(facts[fact])].name for fact in ("stopped", "giver") if fact in facts}
    said["against"] = against(said["target"])
    said["cards"] = [
        COMMON("copies", card=cards[card].name, count=copies) if copies > 1 else cards[card].name
        for card, copies in Counter(event.cards).items()
    ]
    match event.kind, cards.get(event.card or ""):
        case "turn", _:
            said["turn"] = str(facts["turn"])  # it names the turn, so it takes no separator
        case "fall" | "out", _ if isinstance(by := facts["by"], int):
            said["by"] = names[by]
        case "play", RumbleCard(modes=(_, _)):
            key, said["type"] = "play_hybrid", TERMS(str(facts["type"]))
        case "succeed", RumbleCard() as card if card.damage:
            key = "succeed_with_fortitude"
        case "modify", _:
            key, said["change"] = "modify" if facts["giver"] == event.card else "modify_through", _change(event)
        case "effect" | "ability", RumbleCard() as card:
            mode = next(mode for mode in card.modes if mode.type == facts["type"])
            effect = mode.effects[int(str(facts["index"]))] if key == "effect" else mode.at["activate"][0]
            key = (
                "own_text" if effect.when in OWN_TEXT else "superstar_text" if card.type == "superstar" else "ring_text"
            )
            said["text"] = effect_text(effect, mode).removeprefix("In your Ring: ")
        case "move", _:
            source, to = str(facts["source"]), str(facts["to"])
            key = _MOVES.get((source, to), "removes" if to == "removed" else "moves")
            said["cards"] = said["cards"] or COMMON("cards", count=facts["count"])
            said |= {"source": PLACES(source), "to": PLACES(to) if to in PLACES else None}
        case "look", _:
            own = "look_at_own_top" if event.target == event.seat else "look_at_top"
            key = {"hand": "look_at_hand", "arsenal": "look_at_arsenal"}.get(str(facts["at"]), own)
        case "reorder", _ if event.target == event.seat:
            key = "reorder_own"
    return WORDS(key, **said) if key in WORDS else None


def _change(event: Event) -> Message:
    facts, by = event.facts, int(str(event.facts["by"]))
    if facts["what"] == "damage":
        return WORDS("deals", damage=facts["damage"], by=f"{by:+d}")
    if facts["what"] == "reversal_damage":
        return WORDS("backlash", by=f"{by:+d}")
    way = WORDS("from_hand" if facts["zone"] == "hand" else "by_overturning") if facts["zone"] else None
    return WORDS("dearer" if by > 0 else "cheaper" if by else "irreversible", by=abs(by), way=way)
