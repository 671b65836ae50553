"""The English of Lockup's narration, menus, scenes and cards."""

from rules_engine.core import Catalog, Message
from rules_engine.lockup import cards
from rules_engine.lockup.cards import LockupCard

WORDS = Catalog(
    "lockup",
    {
        # Events, by kind
        "roll": "{seat} rolls a {die}.",
        "tie": "{seats} tie on {die}, and roll again.",
        "first": "{seat} wins the lock-up and goes first.",
        "shuffle": "{seat} shuffles a deck of {count:# card|# cards}.",
        "reshuffle": "{seat}'s pile is empty, so the discards are shuffled into a new one of {count:# card|# cards}.",
        "draw": "{seat} draws {count:# card|# cards}.",
        "drawn": "New in {seat}'s hand: {cards}.",
        "short_hand": "{seat} has nothing left to draw, and plays on with {count:# card|# cards}.",
        "turn": "Turn {turn}: {seat}.",
        "stand": "{seat} stands up.",
        "discard": "{seat} discards {card}.",
        "no_attack": "{seat} does not attack.",
        "stop": "{seat} ends the attack.",
        "attack": "{seat} attacks {target} with {card}.",
        "follow_up": "{seat} follows up with {card}.",
        "reverse": "{seat} reverses {cards} with {card}, and the attack is over.",
        "hit": "{card} lands for {damage}: {seat} is on {health} health.",
        "down": "{seat} is down.",
        "hold": "{seat} has {target} locked in {card}.",
        "suffer": "{seat} takes {damage} from {card}, is on {health} health, and loses the turn.",
        "break": "{seat} plays {card}.",
        "keep": "{seat} skips the turn to keep {card} on {target}.",
        "hold_broken": "{target} breaks out of {card}.",
        "hold_released": "{seat} releases {target} from {card}.",
        "holder_hit": "The hit makes {seat} let go of {target}.",
        "hold_parted": "The ropes part {seat} and {target}, so {card} ends.",
        "hold_ends": "{seat}'s hold on {target} ends.",
        "healed": "{seat} plays {card} and regains {gained} health, to reach {health}.",
        "not_healed": "{seat} plays {card}, but is already at full health.",
        "leaves": "{seat} plays {card} and leaves the ring.",
        "returns": "{seat} plays {card} and climbs back into the ring.",
        "throws": "{seat} plays {card} and throws {target} out of the ring.",
        "hauls": "{seat} plays {card} and hauls {target} back into the ring.",
        "cover": "{seat} plays {card} and goes for the pin on {target}.",
        "strong_cover": "{seat} plays {card} and goes for the pin on {target}, who is under {weak} health: two dice.",
        "round": "Round {round}: {seat} rolls {dice} against {target}'s {against}. {call}",
        "strong_round": "Round {round}: {seat} rolls {dice}, making {score}, against {target}'s {against}. {call}",
        "kick_out": "{seat} kicks out and regains {gained} health, to reach {health}.",
        "kick_out_unhurt": "{seat} kicks out.",
        "count": "{seat} is outside the ring, and the count reaches {count} of {ten}.",
        "knocked_out": "{seat} is knocked out.",
        "submits": "{seat} submits, and is out.",
        "pinned": "{seat} is pinned, and is out.",
        "counted_out": "{seat} is counted out.",
        "win": "{seat} wins by {ending}, in turn {turns}.",
        "unfinished": "Time is up after turn {turns}: the match ends unfinished.",
        "no_count": "No count.",
        "one": "One!",
        "two": "Two!",
        "three": "Three!",
        # Endings and types of card
        "knockout": "knockout",
        "pinfall": "pinfall",
        "count_out": "count-out",
        "submission": "submission",
        "strike": "strike",
        "special": "special move",
        "reversal": "reversal",
        "heal": "heal",
        "ring": "ring",
        "pin": "pin",
        "title": "{card} {about}",
        "about": "({type})",
        "about_attack": "({type}, {damage} damage)",
        "about_heal": "({type}, {health} health)",
        # Menus
        "may_discard": "Discard {title}",
        "may_play": "Play {title}",
        "may_attack": "Attack {target} with {title}",
        "may_reverse": "Reverse it with {card}",
        "may_break": "Break the hold with {card}",
        "may_pin": "Pin {target} with {card}",
        "get_in": "Get back into the ring with {card}",
        "get_out": "Leave the ring with {card}",
        "bring_in": "Bring {target} back into the ring with {card}",
        "throw_out": "Throw {target} out of the ring with {card}",
        "may_refill": "Stop discarding, and draw {count:# card|# cards}",
        "may_keep_hand": "Keep this hand",
        "may_take": "Take {damage} damage from {card}",
        "may_suffer": "Take {damage} damage from {card}, and skip the turn",
        "may_keep_hold": "Keep the hold on, and skip the turn",
        "may_release": "Release the hold, and go on to attack",
        "may_stop": "End the attack",
        "may_not_attack": "Do not attack",
        "may_not_act": "Play no action",
        # Scenes
        "health": "health",
        "hand": "hand",
        "pile": "pile",
        "discards": "discards",
        "in_play": "in play",
        "your_hand": "Hand",
        "is_out": "out",
        "is_down": "down",
        "is_outside": "outside the ring, count",
        "holding": "{seat} is holding {target} in {title}.",
        "attacking": "{seat} is attacking {target}. Hits so far: {hits}.",
        "attacking_with": "{seat} is attacking {target} with {title}. Hits so far: {hits}.",
    },
)
CALLS = ("no_count", "one", "two", "three")  # by the pinner's run of wins

# What each type of card prints.
CARD_TEXT = Catalog(
    "lockup.text",
    {
        cards.WRESTLER: "Start with {health} health. Under {weak}, whoever pins you rolls two dice.",
        cards.STRIKE: "Deal {strike} damage. Play up to {strikes} strikes in one attack.",
        cards.SPECIAL: "Deal {damage} damage. This ends your attack.",
        cards.SUBMISSION: "Deal {damage} damage and end your attack. On each of their turns, the target reverses the "
        "hold or takes {damage} and skips. Skip your turn to keep it on.",
        cards.REVERSAL: "Cancel an attack card aimed at you and end that attack. Or, on your turn, break a "
        "hold on you.",
        cards.HEAL: "Regain {health} health, up to your starting health.",
        cards.RING: "Move any wrestler into or out of the ring.",
        cards.PIN: "Pin a wrestler who is down in the ring. Roll higher {run} rounds running, out of {rounds}, and "
        "they are out. If not, they regain {regained} health.",
    },
)


def rules_text(card_type: str, damage: int = 0, health: int = 0) -> Message:
    """What a row of any type prints, made from the same numbers that the engine plays by."""
    return CARD_TEXT(
        card_type, damage=damage, health=health, weak=cards.WEAK_UNDER, strike=damage or cards.STRIKE_DAMAGE,
        strikes=cards.MOST_STRIKES, run=cards.PIN_RUN, rounds=cards.PIN_ROUNDS, regained=cards.KICK_OUT_HEALTH,
    )  # fmt: skip


def about(card: LockupCard) -> Message:
    """What a card does, in brief: "(special move, 3 damage)"."""
    key = "about_attack" if card.damage else "about_heal" if card.health else "about"
    return WORDS(key, type=WORDS(card.type), damage=card.damage, health=card.health)


def title(card: LockupCard) -> Message:
    return WORDS("title", card=card.name, about=about(card))
