"""The referee's rulings on what may be played. A sentence counts as tested only where it alone tips the ruling."""

from collections.abc import Sequence

from rules_engine.core import Claim
from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.referee.ledger import Ledger, Modifier, Prompt, Ruling
from rules_engine.rumble.referee.modifiers import bans, before_play, holds, with_bounds
from rules_engine.rumble.referee.sentences import Sentence, fits, fits_at_rest, mentions

# A rule that forbids a move, and the sentences that make it do so.
Bar = tuple[str, Sequence[Claim]]


def _ruling(move: str, bars: Sequence[Bar], rule: str, claims: Sequence[Claim]) -> Ruling:
    if not bars:
        return Ruling(move, True, rule, claims)
    return Ruling(move, False, bars[0][0], bars[0][1] if len(bars) == 1 else ())


def within(room: int, charges: Sequence[Modifier], sign: int = 1) -> tuple[bool, Sequence[Claim]]:
    """Whether the charges leave any of `room`, or just use it up; and those without which the answer would differ."""
    if not charges:
        return room >= 0, ()
    room -= sign * sum(each.act.by for each in charges)
    return room >= 0, [each.claim for each in charges if (room + sign * each.act.by >= 0) != (room >= 0)]


def turn_prompt(ledger: Ledger, seat: int) -> Prompt:
    """S4: the cards and abilities that may be played, against each seat."""
    player, opponents = ledger.players[seat], ledger.opponents(seat)
    own = shared = player.fortitude
    if ledger.royal:
        each = [ledger.players[other].fortitude for other in ledger.circle]
        shared = max(each) if ledger.options.shared_fortitude == "highest" else sum(each)
    rulings = [Ruling("end", True, "S4")]
    for card in dict.fromkeys(player.hand):
        for mode in ledger.cards[card].modes:
            if mode.type != "reversal":
                text = ledger.texts[mode]
                for target in opponents if text.has_target else (None,):
                    rulings.append(_card_ruling(ledger, seat, mode, target, own, shared if text.is_maneuver else own))
    for mode in dict.fromkeys(ledger.working[seat]):
        for sentence in ledger.texts[mode].at.get("activate", ()):
            for target in opponents if mentions(sentence.effect, "target") else (None,):
                move = f"use {mode.id}" if target is None else f"use {mode.id} {target}"
                ready = may_fire(ledger, seat, mode, sentence, target)
                paid = ready and can_pay(ledger, seat, mode, sentence.effect)
                rulings.append(Ruling(move, paid, "S13" if ready != paid else "S11"))
    aimed = next((each.move for each in rulings if each.allowed and each.move.count(" ") > 1), "")
    for other in range(len(ledger.players)) if aimed and ledger.many else ():
        if other != seat and other not in opponents:
            rule = "M2" if other in ledger.circle else "R3" if other in ledger.waiting else "M8"
            rulings.append(Ruling(f"{aimed.rpartition(' ')[0]} {other}", False, rule))
    return Prompt(seat, "S4", rulings)


def _card_ruling(ledger: Ledger, seat: int, mode: Mode, target: int | None, own: int, fortitude: int) -> Ruling:
    text, last = ledger.texts[mode], ledger.previous
    affordable, claims = within(fortitude - mode.cost, before_play(ledger, "cost", seat, mode, target))
    rule = "B3" if ledger.royal else "S5"
    bars = _unmet(ledger, seat, mode, target) + ([] if affordable else [(rule, claims)])
    if mode.cost <= own and len(ledger.cards[mode.id].modes) > 1:
        rule = "S10"
    elif mode.cost <= own and target is not None and len(ledger.circle) > 2:
        rule = "M1"
    bars += _banned(ledger, seat, mode, target)
    for effect, claim in text.at.get("only_after", ()):
        rule = "S12"
        if last is None or not fits(effect.card, last.mode, last.damage):
            lifts = [each.claim for each in before_play(ledger, "lift_only_after", seat, mode, target)]
            claims = [*claims, *lifts]
            bars += [] if lifts else [("S12", [claim])]
        if last and last.target is not None and (last.target not in ledger.circle or target not in (None, last.target)):
            bars.append(("M4", ()))
    return _ruling(f"play {text.words}" if target is None else f"play {text.words} {target}", bars, rule, claims)


def _unmet(ledger: Ledger, seat: int, mode: Mode, target: int | None) -> list[Bar]:
    if not (needs := ledger.texts[mode].at.get("only_if")):
        return []
    return [("S15", [claim]) for effect, claim in needs if not holds(ledger, effect.conditions, seat, target)]


def _banned(ledger: Ledger, seat: int, mode: Mode, target: int | None) -> list[Bar]:
    if (seat, "cannot_play") not in ledger.in_force:
        return []
    return [("S15", [each.claim]) for each in bans(ledger, seat, mode, target)]


def _stopping(ledger: Ledger, seat: int, mode: Mode, zone: str) -> list[Sentence]:
    """The reversal's sentences that name the card in play."""
    card = ledger.current
    assert card is not None
    return [
        each
        for each in ledger.texts[mode].at.get("reverse", ())
        if isinstance(act := each.effect.acts[0], fx.Reverse)
        and fits(with_bounds(ledger, act.card, seat), card.mode, card.damage, card.ace)
        and holds(ledger, each.effect.conditions, seat, card.seat, zone)
    ]


def price_of_reversal(ledger: Ledger, seat: int, mode: Mode, zone: str) -> Sequence[fx.Move] | None:
    """What must be paid to reverse: nothing if a sentence is free, else the first cost that can be met; or None."""
    costs = [each.effect.pay for each in _stopping(ledger, seat, mode, zone)]
    if not all(costs):
        return ()
    for cost in costs:
        piles = [(movable(ledger, part, seat), part) for part in cost]
        spare = [len(pile) - (zone == part.source == "hand" and mode.id in pile) for pile, part in piles]
        if all(count >= (part.count or 0) for count, part in zip(spare, cost, strict=True)):
            return cost
    return None


def reversal_ruling(ledger: Ledger, seat: int, mode: Mode, zone: str) -> Ruling:
    """S7, S8: whether this reversal, from the hand or the Arsenal, stops the card in play."""
    card = ledger.current
    assert card is not None
    move, rule = f"reverse {mode.id}", "S11" if card.ace else "S7"
    stops = [each.claim for each in _stopping(ledger, seat, mode, zone)]
    if not stops:
        return Ruling(move, False, rule)
    guards = [each for each in card.guards if each.act.zone in ("", zone)]
    charges = before_play(ledger, "cost", seat, mode, card.seat)
    charges += [each for each in guards if each.act.what == "reversal_cost" and "rms" not in mode.traits]
    affordable, claims = within(ledger.players[seat].fortitude - mode.cost, charges)
    bars = _unmet(ledger, seat, mode, card.seat) + ([] if affordable else [(rule, claims)])
    bars += [(rule, [each.claim]) for each in guards if each.act.what == "cannot_be_reversed"]
    bars += _banned(ledger, seat, mode, card.seat) if zone == "hand" else []
    bars += [("S13", stops)] if price_of_reversal(ledger, seat, mode, zone) is None else []
    return _ruling(move, bars, rule, [*stops, *claims])


def may_fire(ledger: Ledger, seat: int, mode: Mode, sentence: Sentence, target: int | None) -> bool:
    """Whether an effect's conditions hold and, if it works from the Ring, a copy there has a use left this turn."""
    effect = sentence.effect
    if effect.when in fx.FROM_RING:
        copies = ledger.working.get(seat, []).count(mode)
        if not copies or (effect.limit and ledger.uses[seat, sentence.claim] >= copies * effect.limit):
            return False
    return seat in ledger.circle and holds(ledger, effect.conditions, seat, target)


def can_pay(ledger: Ledger, seat: int, mode: Mode, effect: fx.Effect) -> bool:
    """S13: in full, or not at all."""
    return all(
        mode in ledger.players[seat].ring
        if cost.source == "this"
        else len(movable(ledger, cost, seat)) >= (cost.count or 0)
        for cost in effect.pay
    )


def movable(ledger: Ledger, move: fx.Move, owner: int) -> list[str]:
    """The cards that a move may take. S13: never a Permanent one from the Ring. S2: a Pre-match one only by type."""
    player, cards = ledger.players[owner], ledger.cards
    pile = player.pile(move.source)
    if move.source == "ring":
        named = any(kind in fx.PRE_MATCH for kind in move.card.types)
        pile = [m.id for m in player.ring if "permanent" not in m.traits and (named or m.type not in fx.PRE_MATCH)]
    return sorted(card for card in pile if fits_at_rest(move.card, cards[card].modes))
