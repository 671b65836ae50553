"""A card's printed rules text, made from the same numbers that the engine plays by."""

from rules_engine.lockup.cards import (
    HEAL,
    KICK_OUT_HEALTH,
    MOST_STRIKES,
    PIN,
    PIN_ROUNDS,
    PIN_RUN,
    REVERSAL,
    RING,
    SPECIAL,
    STRIKE,
    STRIKE_DAMAGE,
    SUBMISSION,
    WEAK_UNDER,
    WRESTLER,
)


def rules_text(card_type: str, damage: int = 0, health: int = 0) -> str:
    """For a row of any type, a wrestler's included."""
    return {
        WRESTLER: f"Start with {health} health. Under {WEAK_UNDER}, whoever pins you rolls two dice.",
        STRIKE: f"Deal {STRIKE_DAMAGE} damage. Play up to {MOST_STRIKES} strikes in one attack.",
        SPECIAL: f"Deal {damage} damage. This ends your attack.",
        SUBMISSION: (
            f"Deal {damage} damage and end your attack. On each of their turns, the target reverses the hold "
            f"or takes {damage} and skips. Skip your turn to keep it on."
        ),
        REVERSAL: "Cancel an attack card aimed at you and end that attack. Or, on your turn, break a hold on you.",
        HEAL: f"Regain {health} health, up to your starting health.",
        RING: "Move any wrestler into or out of the ring.",
        PIN: (
            f"Pin a wrestler who is down in the ring. Roll higher {PIN_RUN} rounds running, out of {PIN_ROUNDS}, "
            f"and they are out. If not, they regain {KICK_OUT_HEALTH} health."
        ),
    }[card_type]


def sentences(card_type: str, damage: int = 0, health: int = 0) -> list[str]:
    return rules_text(card_type, damage, health).replace(". ", ".\n").splitlines()
