"""Events and moves in plain English."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules_engine.core import Event
from rules_engine.lockup.cards import COUNT_OUT, HAND, PIN, RING, WEAK_UNDER, Card
from rules_engine.lockup.position import ACTION, ATTACK, DEFENCE, HELD, HOLDING, PASS, PICK_UP, RELEASE, Position
from rules_engine.words import and_list

# A sentence for each kind of event, or for each way that it can go. Seats and cards are filled in by name.
_SENTENCES = {
    "roll": "{seat} rolls a {die}.",
    "tie": "{seats} tie on {die}, and roll again.",
    "first": "{seat} wins the lock-up and goes first.",
    "shuffle": "{seat} shuffles a deck of {cards}.",
    "reshuffle": "{seat}'s pile is empty, so the discards are shuffled into a new one of {cards}.",
    "draw": "{seat} draws {cards}.",
    "drawn": "New in {seat}'s hand: {cards}.",
    "short_hand": "{seat} has nothing left to draw, and plays on with {cards}.",
    "turn": "Turn {turn}: {seat}.",
    "stand": "{seat} stands up.",
    "discard": "{seat} discards {card}.",
    "no_attack": "{seat} does not attack.",
    "stop": "{seat} ends the attack.",
    "attack first": "{seat} attacks {target} with {card}.",
    "attack later": "{seat} follows up with {card}.",
    "reverse": "{seat} reverses {cancelled} with {card}, and the attack is over.",
    "hit": "{card} lands for {damage}: {seat} is on {health} health.",
    "down": "{seat} is down.",
    "hold": "{holder} has {target} locked in {card}.",
    "suffer": "{seat} takes {damage} from {card}, is on {health} health, and loses the turn.",
    "break": "{seat} plays {card}.",
    "keep": "{holder} skips the turn to keep {card} on {target}.",
    "hold_ends broken": "{target} breaks out of {card}.",
    "hold_ends released": "{holder} releases {target} from {card}.",
    "hold_ends holder_hit": "The hit makes {holder} let go of {target}.",
    "hold_ends ropes": "The ropes part {holder} and {target}, so {card} ends.",
    "hold_ends out": "{holder}'s hold on {target} ends.",
    "heal some": "{seat} plays {card} and regains {gained} health, to reach {health}.",
    "heal none": "{seat} plays {card}, but is already at full health.",
    "ring self out": "{seat} plays {card} and leaves the ring.",
    "ring self in": "{seat} plays {card} and climbs back into the ring.",
    "ring other out": "{seat} plays {card} and throws {target} out of the ring.",
    "ring other in": "{seat} plays {card} and hauls {target} back into the ring.",
    "pin 1": "{seat} plays {card} and goes for the pin on {target}.",
    "pin 2": f"{{seat}} plays {{card}} and goes for the pin on {{target}}, who is under {WEAK_UNDER} health: two dice.",
    "round": "Round {round}: {seat} rolls {dice} against {target}'s {against}. {run}",
    "kick_out some": "{seat} kicks out and regains {gained} health, to reach {health}.",
    "kick_out none": "{seat} kicks out.",
    "count": f"{{seat}} is outside the ring, and the count reaches {{count}} of {COUNT_OUT}.",
    "out knockout": "{seat} is knocked out.",
    "out submission": "{seat} submits, and is out.",
    "out pinfall": "{seat} is pinned, and is out.",
    "out count_out": "{seat} is counted out.",
    "win": "{seat} wins by {ending}, in turn {turns}.",
    "unfinished": "Time is up after turn {turns}: the match ends unfinished.",
}
_CALLS = ("No count.", "One!", "Two!", "Three!")


def tell(event: Event, names: Sequence[str], cards: Mapping[str, Card]) -> str:
    words = {key: _word(key, fact, names, cards) for key, fact in event.facts.items()}
    if event.kind == "round" and len(event.facts["dice"]) > 1:
        words["dice"] += f", making {event.facts['score']},"
    return _SENTENCES[f"{event.kind} {_way(event)}".rstrip()].format_map(words)


def _way(event: Event) -> str:
    facts = event.facts
    match event.kind:
        case "attack":
            return "later" if facts["hits"] else "first"
        case "heal" | "kick_out":
            return "some" if facts["gained"] else "none"
        case "ring":
            return f"{'self' if facts['seat'] == facts['target'] else 'other'} {'out' if facts['outside'] else 'in'}"
        case "pin":
            return str(facts["dice"])
    return str(facts.get("why") or facts.get("how") or "")


def _word(key: str, fact: Any, names: Sequence[str], cards: Mapping[str, Card]) -> str:
    match key, fact:
        case "seat" | "target" | "holder" | "attacker", int():
            return names[fact]
        case "seats", _:
            return and_list([names[seat] for seat in fact])
        case "card" | "cancelled", _:
            return cards[fact].name
        case "cards", int():
            return _cards(fact)
        case "cards", _:
            return and_list([cards[card].name for card in fact])
        case "dice", tuple():
            return and_list([str(die) for die in fact])
        case "run", int():
            return _CALLS[fact]
    return str(fact).replace("_", "-")


def label(state: Position, move: str) -> str:
    table, seat = state.table, state.to_move
    if move == PASS:
        return _label_pass(state)
    if move == RELEASE:
        return "Release the hold, and go on to attack"
    verb, *words = move.split()
    if verb in ("roll", "shuffle"):
        return f"Roll a {words[0]}" if verb == "roll" else "Shuffle"
    card, title = table.cards[words[0]], table.title(words[0])
    if verb == "discard":
        return f"Discard {title}"
    if len(words) == 1:
        return {DEFENCE: f"Reverse it with {card.name}", HELD: f"Break the hold with {card.name}"}.get(
            state.phase, f"Play {title}"
        )
    target = int(words[1])
    name = table.names[target]
    if card.type == PIN:
        return f"Pin {name} with {card.name}"
    if card.type != RING:
        return f"Attack {name} with {title}"
    if target in state.outside:
        return f"{'Get' if target == seat else f'Bring {name}'} back into the ring with {card.name}"
    return f"{'Leave' if target == seat else f'Throw {name} out of'} the ring with {card.name}"


def _label_pass(state: Position) -> str:
    cards, seat = state.table.cards, state.to_move
    if state.phase == PICK_UP:
        missing = HAND - len(state.hands[seat])
        return f"Stop discarding, and draw {_cards(missing)}" if missing else "Keep this hand"
    if state.phase == DEFENCE and state.attack:
        return f"Take {cards[state.attack.card].damage} damage from {cards[state.attack.card].name}"
    if state.phase == HELD and (hold := state.hold_of(seat)):
        return f"Take {cards[hold.card].damage} damage from {cards[hold.card].name}, and skip the turn"
    return {
        HOLDING: "Keep the hold on, and skip the turn",
        ATTACK: "End the attack" if state.attack else "Do not attack",
        ACTION: "Play no action",
    }[state.phase]


def _cards(count: int) -> str:
    return f"{count} card{'' if count == 1 else 's'}"
