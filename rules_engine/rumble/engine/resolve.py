"""Running an effect: its limit, its conditions, its cost, and then each act on each player whom it names."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.effects import Act, Effect
from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.engine import arsenal_top, card_moves, modifiers, zones
from rules_engine.rumble.engine.conditions import fixed_modifier, fixed_move, hold
from rules_engine.rumble.engine.in_play import EffectSource, Play, Refusal, Step, immutable, source_of
from rules_engine.rumble.engine.state import RumbleQuestion, RumbleState


def triggers(
    state: RumbleState, seat: int, when: str, rule: str, play: Play | None = None, target: int | None = None
) -> list[Step]:
    """What fires from a player's Ring: the Superstar first, then the cards in the order in which they came."""
    player = state.players[seat]
    if when not in player.by_when:
        return []
    modes = player.by_when[when]
    if play and play.seat == seat and modes[-1] is player.working[-1] is play.mode:
        modes = modes[:-1]  # a card does not react to its own success
    steps: list[Step] = []
    for mode in modes:
        for effect in mode.at[when]:
            if play is None or play.mode.fits(effect.card, play.damage):
                steps.append((run_effect, source_of(seat, mode, target, rule, when), effect))
    return steps


def own_text(play: Play, when: str, rule: str) -> list[Step]:
    if play.blank or when not in play.mode.at:
        return []
    source = source_of(play.seat, play.mode, play.target, rule, when)
    steps: list[Step] = []
    for effect in play.mode.at[when]:
        steps.append((run_effect, source, effect))
    return steps


def has_uses_left(state: RumbleState, seat: int, mode: Mode, effect: Effect) -> bool:
    """Each copy in the Ring has its own limit."""
    copies = state.players[seat].working.count(mode)
    return copies > 0 and (not effect.limit or state.used.count((seat, effect)) < effect.limit * copies)


def run_effect(state: RumbleState, source: EffectSource, effect: Effect) -> None:
    if source.seat not in state.circle:
        return  # M8
    if effect.conditions and not hold(state, effect.conditions, source.seat, source.target):
        return
    if effect.when not in fx.OWN_TEXT and not has_uses_left(state, source.seat, source.mode, effect):
        return
    if effect.may or effect.pay:
        state.question = Offer(source.seat, source, effect)
    else:
        begin(state, source, effect)


def begin(state: RumbleState, source: EffectSource, effect: Effect) -> None:
    count_use(state, source, effect)
    if state.events is not None:
        index = source.mode.effects.index(effect)
        state.log(
            source.rule,
            "effect",
            seat=source.seat,
            card=source.mode.id,
            type=source.mode.type,
            index=index,
            when=effect.when,
            target=source.target,
        )
    if effect.pay:
        state.then((perform, source, effect.pay), (carry_out, source, effect))
    else:
        carry_out(state, source, effect)


def count_use(state: RumbleState, source: EffectSource, effect: Effect) -> None:
    # A copy that pays with itself takes its use away with it.
    if effect.limit:
        for cost in effect.pay:
            if cost.source == "this":
                return
        state.used += ((source.seat, effect),)


def carry_out(state: RumbleState, source: EffectSource, effect: Effect) -> None:
    if source.seat not in state.circle:
        return  # M8: the cost put them out
    if "chosen_opponent" in effect.names:
        opponents = state.opponents[source.seat]
        if len(opponents) > 1:
            state.question = WhichOpponent(source.seat, source, effect)
            return
        source = source.choosing(next(iter(opponents), None))
    perform(state, source, effect.acts)


def perform(state: RumbleState, source: EffectSource, acts: Sequence[Act]) -> None:
    """B2: once begun, the acts run to their end before anyone is declared the winner."""
    if state.format.settle:
        state.in_effect = True
        state.stack.append((_close, state.format.settle))
    if len(acts) == 1:
        _act(state, source, acts[0])
    else:
        for act in reversed(acts):
            state.stack.append((_act, source, act))


def _close(state: RumbleState, settle: Callable[[RumbleState], None]) -> None:
    state.in_effect = False
    settle(state)


def _act(state: RumbleState, source: EffectSource, act: Act) -> None:
    seats = modifiers.whom(state, source, act.who)
    if state.events is not None and act.who != "you":
        state.log(state.format.cite("M13"), "scope", seat=source.seat, who=act.who, seats=tuple(seats))
    if isinstance(act, fx.Move):  # what depends on the table is counted once, for all whom the act hits
        if act.per or act.as_many or act.card.by_fortitude:
            act = fixed_move(state, act, source.seat, source.target)
            seats = () if act.count == 0 else seats
        if act.until_level:
            concerned = [state.players[seat].fortitude for seat in state.circle if seat in (source.seat, *seats)]
            source = replace(source, level=min(concerned, default=0))
        state.moved = 0
    elif isinstance(act, fx.Modify):
        act = fixed_modifier(state, act, source.seat, source.target) if act.per else act
    elif isinstance(act, fx.CountOut):
        _count_out(state, source, act, seats)
        return
    if len(seats) == 1:
        _act_on(state, source, act, seats[0])
    else:
        for seat in reversed(seats):
            state.stack.append((_act_on, source, act, seat))


def _count_out(state: RumbleState, source: EffectSource, act: fx.CountOut, seats: Sequence[int]) -> None:
    most = act.max_arsenal
    counted = [seat for seat in seats if most is None or len(state.players[seat].arsenal) <= most]
    if counted:
        state.format.count_out(state, dict.fromkeys(counted, source.seat), True)


def _act_on(state: RumbleState, source: EffectSource, act: Act, seat: int) -> None:
    if seat not in state.circle:
        return
    if isinstance(act, fx.Move):  # most acts, and `match` is slower
        card_moves.move_cards(state, source, act, seat)
        return
    play = state.current
    match act:
        case fx.Modify(lasts="this_card"):
            if play and not (source.when in fx.REACTIONS and modifiers.is_restricted(play.mode)):
                state.current = modifiers.change(state, play, act, source.seat, source.mode)
        case fx.Modify():
            modifiers.grant(state, source, act, seat)
        case fx.Look():
            _look(state, source, act, seat)
        case fx.Reorder() if source.seat in state.circle:
            arsenal_top.reorder(state, source.seat, seat, act.count)
        case fx.Shuffle():
            zones.shuffle(state, seat, source.rule)
        case fx.CopyDamage():
            assert play and play.answers
            state.current = play.changed(play.answers.damage, play.in_air)
        case fx.EndTurn():
            state.turn_over = True
        case fx.Choose():
            state.question = WhichOption(seat, source, act)


def _look(state: RumbleState, source: EffectSource, look: fx.Look, owner: int) -> None:
    if source.seat not in state.circle:
        return
    if look.at == "top":
        arsenal_top.look(state, source.seat, owner, look.count)
    elif owner != source.seat:
        card_moves.look_at_hand(state, source.seat, owner)


@immutable
class Offer(RumbleQuestion):
    """An optional effect. It is asked even of a player who cannot pay, or the asking would show that they can."""

    source: EffectSource
    effect: Effect

    def moves(self, state: RumbleState) -> Sequence[str]:
        return ("yes", "no") if card_moves.can_pay(state, self.seat, self.source.mode, self.effect.pay) else ("no",)

    def refusal(self, state: RumbleState, words: Sequence[str]) -> Refusal:
        return "S13", "The cost cannot be paid in full." if words[0] == "yes" else "The answer is yes or no."

    def answer(self, state: RumbleState, move: str) -> None:
        if move == "yes":
            begin(state, self.source, self.effect)


@immutable
class WhichOpponent(RumbleQuestion):
    """Who is the "chosen opponent" of an effect."""

    source: EffectSource
    effect: Effect

    def moves(self, state: RumbleState) -> Sequence[str]:
        return [f"opponent {seat}" for seat in state.opponents[self.seat]]

    def refusal(self, state: RumbleState, words: Sequence[str]) -> Refusal:
        if words[0] == "opponent":
            return state.format.why_no_target(state, self.seat, int(words[1]))
        return "M13", "One opponent is to be chosen."

    def answer(self, state: RumbleState, move: str) -> None:
        perform(state, self.source.choosing(int(move[9:])), self.effect.acts)


@immutable
class WhichOption(RumbleQuestion):
    """Which option of a "choose one"."""

    source: EffectSource
    choice: fx.Choose

    def moves(self, state: RumbleState) -> Sequence[str]:
        return [f"option {number}" for number in range(1, len(self.choice.options) + 1)]

    def refusal(self, state: RumbleState, words: Sequence[str]) -> Refusal:
        return "S13", f"An option from 1 to {len(self.choice.options)} is to be chosen."

    def answer(self, state: RumbleState, move: str) -> None:
        number = int(move[7:])
        state.log(self.source.rule, "option", seat=self.seat, card=self.source.mode.id, number=number)
        state.then(*[(_act, self.source, act) for act in self.choice.options[number - 1]])
