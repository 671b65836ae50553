"""The referee's reading of "if", and of which modifiers reach a card."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine import OpenDict
from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.referee.ledger import Ledger, Modifier
from rules_engine.rumble.referee.sentences import fits, fits_at_rest


def holds(ledger: Ledger, tests: Sequence[fx.Condition], seat: int, target: int | None, zone: str = "") -> bool:
    """`zone` is where a reversal comes from."""
    return not tests or all(_holds(ledger, test, seat, target, zone) for test in tests)


def _holds(ledger: Ledger, test: fx.Condition, seat: int, target: int | None, zone: str) -> bool:
    whose = target if test.who == "target" else seat
    match test.test:
        case "from":
            return zone == test.zone
        case "after":
            last = ledger.previous
            return last is not None and last.seat == whose and fits(test.card, last.mode, last.damage)
        case "reversed":
            stopped = ledger.current and ledger.current.answers
            return stopped is not None and fits(test.card, stopped.mode, stopped.damage, stopped.ace)
        case "in_ring":
            seats = [each for each in ledger.circle if test.who == "any" or each == whose]
            return any(count(ledger, fx.ForEach("ring", card=test.card), each, None) >= test.least for each in seats)
    own = _measure(ledger, test.test, whose)
    other = _measure(ledger, test.test, target) if test.than is None else test.than
    return (
        own is not None and other is not None and ("<" if own < other else ">" if own > other else "=") in test.compare
    )


def _measure(ledger: Ledger, what: str, seat: int | None) -> int | None:
    if seat is None:
        return None
    player = ledger.players[seat]
    return {"value": player.superstar.value, "fortitude": player.fortitude}.get(what, len(player.pile(what)))


def count(ledger: Ledger, per: fx.ForEach, seat: int, target: int | None) -> int:
    """The number that a "for each" in `seat`'s text stands for."""
    if (whose := seat if per.who == "you" else target) is None:
        return 0
    player = ledger.players[whose]
    pile = [mode.id for mode in player.ring] if per.zone == "ring" else player.pile(per.zone)
    return len([card for card in pile if fits_at_rest(per.card, ledger.cards[card].modes)])


def with_bounds(ledger: Ledger, wanted: fx.Filter, seat: int) -> fx.Filter:
    """A filter in `seat`'s text, with their own Fortitude wherever it says so."""
    numbers: OpenDict = dict.fromkeys(wanted.by_fortitude, ledger.players[seat].fortitude)
    return replace(wanted, **numbers) if numbers else wanted


def as_of_now(ledger: Ledger, modifier: Modifier, target: int | None = None) -> Modifier:
    """The modifier with a plain number for its amount."""
    act = modifier.act
    if act.per is None:
        return modifier
    return modifier._replace(act=replace(act, by=act.by * count(ledger, act.per, modifier.owner, target), per=None))


def reread(ledger: Ledger) -> None:
    """Work out which text works, and which modifiers are in force. Call it when a Ring or a timed modifier changes."""
    texts, ledger.working, ledger.in_force = ledger.texts, {}, {}
    standing = []
    for seat in ledger.circle:
        player = ledger.players[seat]
        ledger.working[seat] = [mode for mode in (*player.superstar.modes, *player.ring) if texts[mode].works_in_ring]
        standing += [
            (mode, Modifier(act, claim, seat, subject, effect.conditions))
            for mode in ledger.working[seat]
            for effect, claim in texts[mode].at.get("in_ring", ())
            for act in effect.acts
            if isinstance(act, fx.Modify)
            for subject in ledger.whom(act.who, seat)
        ]
    for blank in (*[modifier for _, modifier in standing], *ledger.timed):
        if blank.act.what == "blank" and blank.act.lasts not in fx.ONE_USE:
            cards = ledger.working[blank.subject]
            ledger.working[blank.subject] = [m for m in cards if not reaches(ledger, blank, m, m.damage, None)]
            if ledger.working[blank.subject] != cards:
                ledger.expect("S15", "", blank.claim)
    # A blanking sentence is not itself blanked.
    kept = [each for mode, each in standing if each.act.what == "blank" or mode in ledger.working[each.owner]]
    for modifier in (*kept, *ledger.timed):
        what = modifier.act.what
        step = "in_play" if what in ("damage", "reversal_cost", "reversal_damage", "cannot_be_reversed") else what
        ledger.in_force.setdefault((modifier.subject, step), []).append(modifier)
    for seat, player in enumerate(ledger.players):
        gifts = ledger.in_force.get((seat, "fortitude"), ())
        player.extra = sum([each.act.by for each in gifts])
        for each in gifts:
            ledger.expect("S5", "", each.claim)


def is_next(modifier: Modifier, mode: Mode, target: int | None) -> bool:
    """Whether this card is the one that a modifier for one card waits for."""
    if modifier.act.lasts == "until_used":
        return _names(modifier, mode, mode.damage, target)
    awaited = {"next_maneuver": fx.MANEUVERS, "next_card": (*fx.MANEUVERS, "action")}
    return mode.type in awaited.get(modifier.act.lasts, ())


def _names(modifier: Modifier, mode: Mode, damage: int, target: int | None) -> bool:
    return fits(modifier.act.card, mode, damage) and (not modifier.act.against_you or target == modifier.owner)


def reaches(ledger: Ledger, modifier: Modifier, mode: Mode, damage: int, target: int | None) -> bool:
    """Whether another card's modifier changes this one. S13: never, if this is RMS."""
    return (
        "rms" not in mode.traits
        and _names(modifier, mode, damage, target)
        and (modifier.act.lasts not in fx.ONE_USE or is_next(modifier, mode, target))
        and holds(ledger, modifier.conditions, modifier.owner, None)
    )


def before_play(ledger: Ledger, what: str, seat: int, mode: Mode, target: int | None) -> list[Modifier]:
    """The modifiers of one kind on a card that has yet to be played: other cards', and its own."""
    found = []
    for modifier in ledger.in_force.get((seat, what), ()):
        if reaches(ledger, modifier, mode, mode.damage, target):
            found.append(as_of_now(ledger, modifier))
    for effect, claim in ledger.texts[mode].at.get(what, ()):
        if isinstance(act := effect.acts[0], fx.Modify) and holds(ledger, effect.conditions, seat, target):
            found.append(as_of_now(ledger, Modifier(act, claim, seat, seat), target))
    return found


def on_player(ledger: Ledger, what: str, seat: int) -> list[Modifier]:
    """The modifiers of a player's draws or Pre-match slots, or of what they may play."""
    found = ledger.in_force.get((seat, what), ())
    return [as_of_now(ledger, each) for each in found if holds(ledger, each.conditions, each.owner, None)]


def bans(ledger: Ledger, seat: int, mode: Mode, target: int | None) -> list[Modifier]:
    """The sentences that forbid a player to play this card, RMS or not."""
    return [each for each in on_player(ledger, "cannot_play", seat) if _names(each, mode, mode.damage, target)]


def change_current(ledger: Ledger, modifier: Modifier) -> None:
    """Apply a modifier to the card in play. One that hinders reversals is put to the test only if it stops one."""
    modifier = as_of_now(ledger, modifier)
    card, act = ledger.current, modifier.act
    assert card is not None
    if act.by == 0 and act.what != "cannot_be_reversed":
        return  # it counted no cards
    if act.what != "damage":
        card.guards.append(modifier)
    elif card.mode.type == "action":
        return  # S10: it deals none
    else:
        card.damage = max(0, card.damage + act.by)
    claim = modifier.claim if act.what == "damage" else None
    ledger.expect("S15", "modify", claim, giver=modifier.claim.card, what=act.what, by=act.by, damage=card.damage)
