"""The referee's account of one card or ability, through the steps of S15."""

from collections.abc import Generator

from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.referee import card_moves, effects, falls, modifiers
from rules_engine.rumble.referee.card_moves import Cause
from rules_engine.rumble.referee.effects import Triggered, fire, own_text, ring_text
from rules_engine.rumble.referee.ledger import Attempt, Ledger, Prompt, Ruling, Script, ask
from rules_engine.rumble.referee.legality import price_of_reversal, reversal_ruling


def play_card(ledger: Ledger, seat: int, mode: Mode, target: int | None) -> Script:
    text = ledger.texts[mode]
    card = _show(ledger, Attempt(seat, mode, target, mode.damage if text.is_maneuver else 0))
    if target is not None:
        ledger.players[target].targeted_by = ledger.players[target].attacked_by = seat
    yield from _modify(ledger, card, "S15")  # steps 3 and 4
    if not (yield from _survives_reversal(ledger, card)):  # step 5
        return
    ledger.played.append(card)
    card_moves.enter_ring(ledger, seat, mode)  # step 6
    ledger.expect("S15", "succeed", card=mode.id)
    triggered = ring_text(ledger, seat, "you_succeed", "S15", card) + _reactions(ledger, card, "opponent_succeeds")
    yield from fire(ledger, triggered + own_text(ledger, card, "success", "S15"))  # steps 7 and 8
    if text.throw_out and ledger.royal and target is not None and {seat, target} <= {*ledger.circle}:
        falls.put_out(ledger, target, seat, text.throw_out)
    if text.is_maneuver:
        yield from _deal_damage(ledger, card)  # step 9
    else:
        ledger.forbid("S10", "damage")
    ledger.previous = card


def use_ability(ledger: Ledger, seat: int, mode: Mode, target: int | None) -> Script:
    """S11: the cost comes first. A Superstar's ability is no ACE, so nobody may reverse it."""
    (sentence,) = ledger.texts[mode].at["activate"]
    card = ledger.current = Attempt(seat, mode, target, 0, ace=True)
    cause = Cause(seat, "S11", sentence.claim, mode, target)
    if target is not None:
        ledger.players[target].targeted_by = seat
    effects.count_use(ledger, seat, sentence)
    yield from effects.perform(ledger, cause, sentence.effect.pay)
    if seat in ledger.circle and (mode.type == "superstar" or (yield from _survives_reversal(ledger, card))):
        ledger.expect("S11", "ability", card=mode.id)
        yield from effects.carry_out(ledger, cause, sentence.effect)


def _show(ledger: Ledger, card: Attempt) -> Attempt:
    """Step 1: the card leaves the hand, with or without its text."""
    has_text = not ledger.texts[card.mode].at.keys().isdisjoint(fx.OWN_TEXT)
    for blank in modifiers.before_play(ledger, "blank", card.seat, card.mode, card.target):
        card.blank = True
        ledger.expect("S15", "", blank.claim if has_text else None)
    ledger.players[card.seat].hand.remove(card.mode.id)
    ledger.current = card
    return card


def _modify(ledger: Ledger, card: Attempt, rule: str) -> Script:
    """The card's own modifiers, then its player's, then the target's, then anyone else's."""
    yield from fire(ledger, own_text(ledger, card, "play", rule))
    found = ledger.in_force.get((card.seat, "in_play"), ())
    for modifier in sorted(found, key=lambda each: (card.seat, card.target, each.owner).index(each.owner)):
        if modifiers.reaches(ledger, modifier, card.mode, card.damage, card.target):
            modifiers.change_current(ledger, modifier)
        elif "rms" in card.mode.traits:
            ledger.forbid("S13", "modify")
    waiting = [each for each in ledger.timed if each.subject == card.seat]
    if spent := [each for each in waiting if modifiers.is_next(each, card.mode, card.target)]:
        ledger.timed = [each for each in ledger.timed if each not in spent]
        modifiers.reread(ledger)


def _survives_reversal(ledger: Ledger, card: Attempt) -> Generator[Prompt, str, bool]:
    """M3: only its target may reverse a maneuver. M10: anyone may reverse the rest, clockwise."""
    if card.seat not in ledger.circle:
        return False  # M8: its cost put its player out
    only = card.target if ledger.texts[card.mode].is_maneuver and not card.ace else None
    for seat in ledger.left_of(card.seat) if only is None else [only]:
        held = [mode for each in {*ledger.players[seat].hand} for mode in ledger.cards[each].modes]
        modes = {mode.id: mode for mode in held if mode.type == "reversal"}
        rulings = [reversal_ruling(ledger, seat, modes[each], "hand") for each in sorted(modes)]
        rule = ledger.rule("S7", "M10" if only is None else "M3")
        if (move := (yield Prompt(seat, rule, [*rulings, Ruling("pass", True, "S7")]))) != "pass":
            yield from _reverse(ledger, seat, modes[move.split()[1]], card)
            return False
    return True


def _reverse(ledger: Ledger, seat: int, mode: Mode, stopped: Attempt) -> Script:
    """S7."""
    price = price_of_reversal(ledger, seat, mode, "hand")
    card = _show(ledger, Attempt(seat, mode, stopped.seat, mode.damage, answers=stopped))
    if not stopped.ace:
        ledger.players[stopped.seat].ringside.append(stopped.mode.id)
    ledger.turn_ends = "S7", None
    if price:
        yield from effects.perform(ledger, Cause(seat, "S7"), price)
        if seat not in ledger.circle:
            return  # M8
    card_moves.enter_ring(ledger, seat, mode)
    ledger.played.append(card)
    yield from _modify(ledger, card, "S7")
    _add_reversal_damage(ledger, card, stopped)
    yield from fire(ledger, own_text(ledger, card, "success", "S7"))
    if not ledger.royal:
        yield from _deal_damage(ledger, card)
    elif card.damage:
        ledger.forbid("B6", "damage")


def _add_reversal_damage(ledger: Ledger, card: Attempt, stopped: Attempt) -> None:
    """What the stopped card adds to its reversal's damage. S13: nothing, if the reversal is RMS."""
    bonuses = [each for each in stopped.guards if each.act.what == "reversal_damage"]
    if (by := sum(each.act.by for each in bonuses)) and "rms" not in card.mode.traits:
        card.damage = max(0, card.damage + by)
        ledger.expect("S15", "modify", giver=stopped.mode.id, what="damage", by=by, damage=card.damage)
        for each in bonuses:
            ledger.expect("S15", "", each.claim)


def _reactions(ledger: Ledger, card: Attempt, when: str) -> Triggered:
    """M5: only the opponent whom the card names reacts to it."""
    if card.target is None or ledger.teams[card.target] == ledger.teams[card.seat]:
        return []
    return ring_text(ledger, card.target, when, ledger.rule("S15", "M5"), card)


def _deal_damage(ledger: Ledger, card: Attempt) -> Script:
    """S6: a card at a time. S8: an overturned reversal stops a maneuver, if it could."""
    seat, target, amount = card.seat, card.target, card.damage
    if not amount or target is None or seat not in ledger.circle or target not in ledger.circle:
        return
    victim, dealt, stop = ledger.players[target], 0, None
    top = tuple(victim.arsenal[::-1][:amount])
    while dealt < amount and victim.arsenal and not stop:
        victim.ringside.append(victim.arsenal.pop())
        dealt += 1
        for mode in ledger.cards[victim.ringside[-1]].modes:
            if mode.type == "reversal" and not card.answers:
                ruling = reversal_ruling(ledger, target, mode, "arsenal")
                stop = mode if ruling.allowed else None
                ledger.forbid("S8", "damage", cards=top if stop else top[:dealt])
                for claim in ruling.claims:
                    ledger.expect("S8", "", claim)
    ledger.expect("S6", "damage", card=card.mode.id, target=target, amount=amount, cards=top[:dealt])
    if dealt:
        falls.check_arsenal(ledger, target, seat)
    if stop and target in ledger.circle:  # B2: going out comes first
        ledger.expect("S8", "overturn_reverses", card=stop.id, cancelled=amount - dealt)
        ledger.turn_ends = "S8", None
        if price := price_of_reversal(ledger, target, stop, "arsenal"):
            yield from effects.perform(ledger, Cause(target, "S8"), price)
        if dealt < amount and (most := min(card.mode.stun, len(ledger.players[seat].arsenal))):
            amounts = [f"amount {number}" for number in range(most + 1)]
            card_moves.draw(ledger, Cause(seat, "S9"), amounts.index((yield ask(seat, "S9", amounts))))
    elif dealt == amount:
        yield from fire(ledger, own_text(ledger, card, "after_damage", "S15") + _reactions(ledger, card, "damaged"))
    else:
        falls.fall(ledger, "pin", {target: seat})
