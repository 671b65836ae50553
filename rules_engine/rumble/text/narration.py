"""Each event as a sentence."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rules_engine.core import Event
from rules_engine.rumble.cards.model import RumbleCard
from rules_engine.rumble.text.card_text import effect_text
from rules_engine.rumble.text.phrases import join, term

_PLACES = {
    "top": "the top of their Arsenal",
    "bottom": "the bottom of their Arsenal",
    "arsenal": "their Arsenal",
    "hand": "their hand",
    "ring": "their Ring",
    "this": "their Ring",
    "ringside": "Ringside",
}
_VERBS = {("top", "hand"): "draws", ("top", "ringside"): "overturns", ("hand", "ringside"): "discards"}
# {seat}, {target}, {keeper} and {owner} are players' names; {card} and {stopped} are cards'.
_PLAIN = {
    "pre_match": "{seat} plays {card} before the match.",
    "turn": "Turn {turn}: {seat}.",
    "blank": "{card} loses its text.",
    "option": "{seat} chooses option {number} of {card}.",
    "pin": "{seat} must overturn a card and cannot: pinned!",
    "eliminated": "{seat} is eliminated, and all their cards leave the game.",
    "no_count_out": "There are no count-outs in this match.",
    "no_damage": "{card} deals no damage: in this match no reversal does.",
    "reward": "{seat} earns the reward for the elimination.",
    "venue_lost": "{card} leaves the game, since {keeper} keeps the Venue.",
    "wait": "{seat} is due to enter, but the ring is full.",
}


def counted(count: int, noun: str = "card") -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def card_list(ids: Iterable[str], cards: Mapping[str, RumbleCard]) -> str:
    return join([cards[card].name + (f" ×{copies}" if copies > 1 else "") for card, copies in Counter(ids).items()])


def tell(event: Event, cards: Mapping[str, RumbleCard], names: Sequence[str]) -> str:
    facts = event.facts
    words = dict(facts)
    words |= {k: names[facts[k]] for k in ("seat", "target", "keeper", "owner", "attacker") if facts.get(k) is not None}
    words |= {key: cards[facts[key]].name for key in ("card", "stopped", "giver") if key in facts}
    words["cards"] = card_list(facts.get("cards", ()), cards)
    if event.kind in _PLAIN:
        return _PLAIN[event.kind].format_map(words)
    return _of_cards(event.kind, facts, words, cards) or _of_the_match(event.kind, facts, words, names)


def _of_cards(kind: str, facts: Mapping[str, Any], words: Mapping[str, Any], cards: Mapping[str, RumbleCard]) -> str:
    seat, card = words.get("seat"), words.get("card")
    against = f" against {words['target']}" if words.get("target") else ""
    match kind:
        case "play":
            mode = f" as {term(facts['type'])}" if len(cards[facts["card"]].modes) > 1 else ""
            return f"{seat} plays {card}{mode}{against}."
        case "use":
            return f"{seat} uses {f'the ACE of {card}' if facts['ace'] else 'their Superstar ability'}{against}."
        case "succeed":
            gain = f": {seat}'s Fortitude is {facts['fortitude']}" if cards[facts["card"]].damage else ""
            return f"{card} enters the Ring{gain}."
        case "modify":
            return _modify(facts, words)
        case "effect" | "ability":
            played = next(mode for mode in cards[facts["card"]].modes if mode.type == facts["type"])
            effect = played.effects[facts["index"]] if kind == "effect" else played.at["activate"][0]
            owner = "" if effect.when in ("play", "success", "after_damage") else f"{seat}'s "
            name = "ability" if played.type == "superstar" else card
            return f"{owner}{name}: “{effect_text(effect, played.type).removeprefix('In your Ring: ')}”"
        case "reverse":
            stopped = f"the ACE of {words['stopped']}" if facts["ace"] else words["stopped"]
            return f"{seat} reverses {stopped} with {card}."
        case "damage":
            overturns = f"overturns {words['cards']}" if facts["cards"] else "has no card to overturn"
            return f"{card} hits for {facts['amount']} damage: {words['target']} {overturns}."
        case "overturn_reverses":
            rest = f", and cancels {facts['cancelled']} damage" if facts["cancelled"] else " on its last point"
            return f"The overturned {card} reverses {words['stopped']}{rest}."
        case "stun":
            return f"{seat} may draw up to {facts['stun']} for the stun{'' if facts['count'] else ', and declines'}."
        case "move":
            return _move(facts, words)
        case "look":
            whose = "their" if facts["owner"] == facts["seat"] else f"{words['owner']}'s"
            top = "card" if facts["count"] == 1 else counted(facts["count"])
            return (
                f"{seat} looks at {f'{whose} hand' if facts['at'] == 'hand' else f'the top {top} of {whose} Arsenal'}."
            )
        case "see":
            return f"({words['cards'] or 'It is empty'}.)"
    return ""


def _modify(facts: Mapping[str, Any], words: Mapping[str, Any]) -> str:
    how = {"hand": " from hand", "arsenal": " by overturning", "": ""}[facts["zone"]]
    change = {
        "damage": f"deals {facts['damage']} damage ({facts['by']:+d})",
        "reversal_cost": f"costs {abs(facts['by'])} {'more' if facts['by'] > 0 else 'less'} to reverse{how}",
        "cannot_be_reversed": f"cannot be reversed{how}",
    }[facts["what"]]
    return f"{words['card']} now {change}{'' if facts['giver'] == facts['card'] else ', through ' + words['giver']}."


def _move(facts: Mapping[str, Any], words: Mapping[str, Any]) -> str:
    seat, cards, source, to = words["seat"], words["cards"] or counted(facts["count"]), facts["source"], facts["to"]
    if verb := _VERBS.get((source, to)):
        return f"{seat} {verb} {cards}."
    if to == "removed":
        return f"{seat} removes {cards} from the game."
    return f"{seat} moves {cards} from {_PLACES[source]} to {_PLACES[to]}."


def _of_the_match(kind: str, facts: Mapping[str, Any], words: Mapping[str, Any], names: Sequence[str]) -> str:
    seat = words.get("seat")
    match kind:
        case "order":
            return f"The order of entry is {join([names[each] for each in facts['order']])}."
        case "first":
            why = "wins the tie on" if facts["tied"] else "has the highest"
            return f"{seat} {why} Superstar value ({facts['value']}), and goes first."
        case "place":
            return f"{seat} puts {words['cards'] or 'no Pre-match card'} into play."
        case "end_turn":
            endings = {"choice": f"{seat} ends the turn.", "limit": f"{seat} has played all that one turn allows."}
            return endings.get(facts["how"], f"{seat}'s turn is over.")
        case "count_out":
            return f"{seat} is counted out{'' if facts['by_text'] else ', with an empty Arsenal'}."
        case "fall":
            return "Nobody can claim the fall." if facts["by"] is None else f"The fall goes to {names[facts['by']]}."
        case "out":
            thrown = f"{names[facts['by']]} throws {seat} over the top rope!"
            return thrown if facts["how"] == "thrown" else f"{seat}'s Arsenal is empty."
        case "enter":
            how = {"due": "", "late": ", taking the freed seat", "at_once": " at once"}[facts["how"]]
            return f"Number {facts['number']}, {seat}, enters the ring{how}."
        case "result":
            if not facts["winners"]:
                return "The match is a draw." if facts["ending"] == "draw" else "Time is up: the match is unfinished."
            how = {"pin": "by pin", "count_out": "by count-out"}.get(facts["ending"], "as the last one standing")
            winners = [names[each] for each in facts["winners"]]
            return f"{join(winners)} win{'s' if len(winners) == 1 else ''} {how}."
    return ""
