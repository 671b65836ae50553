"""The referee's reading of a sentence: when it fires, what it costs, and what each of its acts does to whom."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.referee import card_moves, falls
from rules_engine.rumble.referee.card_moves import Cause
from rules_engine.rumble.referee.ledger import Attempt, Ledger, Modifier, Prompt, Ruling, Script, ask
from rules_engine.rumble.referee.legality import can_pay, may_fire
from rules_engine.rumble.referee.modifiers import as_of_now, change_current, count, reread, with_bounds
from rules_engine.rumble.referee.sentences import Sentence, fits, mentions

Triggered = list[tuple[Cause, Sentence]]


def own_text(ledger: Ledger, card: Attempt, when: str, rule: str) -> Triggered:
    sentences = () if card.blank else ledger.texts[card.mode].at.get(when, ())
    return [(Cause(card.seat, rule, each.claim, card.mode, card.target, when=when), each) for each in sentences]


def ring_text(ledger: Ledger, seat: int, when: str, rule: str, card: Attempt | None = None) -> Triggered:
    """What fires from a player's Ring, in reaction to `card` if one is given."""
    modes = ledger.working.get(seat, [])
    target = None if card is None else card.target if card.seat == seat else card.seat
    if card and card.seat == seat and card.mode in modes[-1:]:
        modes = modes[:-1]  # "you succeed" is about your other cards
    return [
        (Cause(seat, rule, each.claim, mode, target, when=when), each)
        for mode in modes
        for each in ledger.texts[mode].at.get(when, ())
        if card is None or fits(each.effect.card, card.mode, card.damage)
    ]


def fire(ledger: Ledger, triggered: Triggered) -> Script:
    """Each in turn, if its conditions hold by then. An optional one is offered even to a player who cannot pay."""
    for cause, sentence in triggered:
        effect, mode = sentence.effect, cause.mode
        assert mode is not None
        if not may_fire(ledger, cause.seat, mode, sentence, cause.target):
            ledger.forbid(cause.rule, "effect", card=mode.id)
            continue
        if effect.may or effect.pay:
            answers = [Ruling("yes", can_pay(ledger, cause.seat, mode, effect), "S13"), Ruling("no", True, "S13")]
            if (yield Prompt(cause.seat, cause.rule, answers)) == "no":
                continue
        ledger.expect(cause.rule, "effect", seat=cause.seat, card=mode.id, index=mode.effects.index(effect))
        count_use(ledger, cause.seat, sentence)
        if effect.pay:
            yield from perform(ledger, cause, effect.pay)
        yield from carry_out(ledger, cause, effect)


def count_use(ledger: Ledger, seat: int, sentence: Sentence) -> None:
    """A copy that pays with itself takes its use away with it."""
    ledger.uses[seat, sentence.claim] += all(cost.source != "this" for cost in sentence.effect.pay)


def carry_out(ledger: Ledger, cause: Cause, effect: fx.Effect) -> Script:
    if cause.seat not in ledger.circle:
        return  # M8: the cost put them out
    if mentions(effect, "chosen_opponent") and (opponents := ledger.opponents(cause.seat)):
        seats = [(seat, seat in opponents) for seat in ledger.left_of(cause.seat)]
        rulings = [Ruling(f"opponent {seat}", rival, "M13" if rival else "M2") for seat, rival in seats]
        chosen = int((yield Prompt(cause.seat, "M13", rulings)).split()[1]) if len(opponents) > 1 else opponents[0]
        cause = cause._replace(chosen=chosen)
    yield from perform(ledger, cause, effect.acts)


def perform(ledger: Ledger, cause: Cause, acts: Sequence[fx.Act]) -> Script:
    """B2: an effect that has begun runs to its end."""
    ledger.in_effect = True
    yield from _acts(ledger, cause, acts)
    ledger.in_effect = False
    falls.check_last_standing(ledger)


def _acts(ledger: Ledger, cause: Cause, acts: Sequence[fx.Act]) -> Script:
    for act in acts:
        seats = ledger.whom(act.who, cause.seat, cause.target, cause.chosen)
        if act.who != "you":
            if (others := ledger.left_of(cause.seat)) != ledger.opponents(cause.seat):
                ledger.forbid("M2", "scope", who="each_opponent", seats=tuple(others))
            ledger.expect(ledger.rule("S13", "M13"), "scope", seats=tuple(seats))
        if isinstance(act, fx.CountOut):
            most = act.max_arsenal
            if short := [seat for seat in seats if most is None or len(ledger.players[seat].arsenal) <= most]:
                falls.fall(ledger, "count_out", dict.fromkeys(short, cause.seat), cause.claim)
            continue
        if isinstance(act, fx.Move) and (act.per or act.card.by_fortitude):
            times = count(ledger, act.per, cause.seat, cause.target) if act.per else 1
            act = replace(act, count=act.count and act.count * times, card=with_bounds(ledger, act.card, cause.seat))
            seats = seats if times else []
        level = -1
        if isinstance(act, fx.Move):
            if act.as_many:
                act, seats = replace(act, count=len(ledger.moved)), seats if ledger.moved else []
            if act.until_level and (present := {cause.seat, *seats}.intersection(ledger.circle)):
                level = min(ledger.players[seat].fortitude for seat in present)
            ledger.moved = []
        for seat in seats:
            if seat in ledger.circle:
                yield from _act(ledger, cause._replace(level=level), act, seat)


def _act(ledger: Ledger, cause: Cause, act: fx.Act, seat: int) -> Script:
    card = ledger.current
    match act:
        case fx.Move():
            yield from card_moves.move_cards(ledger, cause, act, seat)
        case fx.Shuffle():
            yield from card_moves.shuffle(ledger, cause, seat)
        case fx.Choose():
            moves = [f"option {number + 1}" for number in range(len(act.options))]
            yield from _acts(ledger, cause, act.options[moves.index((yield ask(seat, cause.rule, moves)))])
        case fx.Look() if cause.seat in ledger.circle:
            card_moves.look(ledger, cause, seat, act.at, act.count)
        case fx.Reorder() if cause.seat in ledger.circle:
            yield from card_moves.reorder(ledger, cause, seat, act.count)
        case fx.Modify() if cause.claim and cause.seat in ledger.circle:
            _modify(ledger, as_of_now(ledger, Modifier(act, cause.claim, cause.seat, seat), cause.target), cause.when)
        case fx.CopyDamage() if card and card.answers:
            card.damage = card.answers.damage
            ledger.expect("S7", "", None if ledger.royal else cause.claim)
        case fx.EndTurn():
            ledger.turn_ends = ledger.turn_ends or ("S4", cause.claim)


def _modify(ledger: Ledger, modifier: Modifier, when: str) -> None:
    act, card = modifier.act, ledger.current
    own_turn = act.who == "you" and ledger.turn > 0 and modifier.subject == ledger.active
    # Damage on your own turn is a reversal's, so there too no card of yours can follow.
    own_turn = own_turn and when not in ("damaged", "end_of_turn", "end_of_this_turn")
    if act.lasts == "this_card":
        assert card is not None
        if "rms" in card.mode.traits and when in fx.REACTIONS:
            ledger.forbid("S13", "modify")
        else:
            change_current(ledger, modifier)
    elif act.lasts in ("this_turn", "until_used", "rest_of_match") or (act.lasts != "next_turn" and own_turn):
        ledger.timed.append(modifier)
        reread(ledger)
    else:
        ledger.deferred.append(modifier)
