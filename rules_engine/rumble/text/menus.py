"""For a person at the table: what they see, and their moves in words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules_engine.rumble.cards.effects import PLAYED
from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.engine import modifiers, playable
from rules_engine.rumble.engine.card_moves import HowMany, Pick
from rules_engine.rumble.engine.damage import Stunning
from rules_engine.rumble.engine.resolve import Offer, WhichOption
from rules_engine.rumble.engine.set_up import PreMatch
from rules_engine.rumble.formats.battle_royal import BattleRoyal, SecretChoice
from rules_engine.rumble.formats.multiplayer import Multiplayer
from rules_engine.rumble.text.card_text import card_text, effect_text, option_text, rules_text
from rules_engine.rumble.text.narration import card_list, counted
from rules_engine.rumble.text.phrases import join, term

if TYPE_CHECKING:
    from rules_engine.rumble.engine.state import RumbleState
    from rules_engine.rumble.view import RumbleView

_VERBS = {"hand": "Take", "removed": "Remove", "arsenal": "Shuffle in", "top": "Put on top", "bottom": "Put under"}


def label(state: "RumbleState", move: str) -> str:
    words, question, names = move.split(), state.question, state.table.names
    match words[0], question:
        case "play" | "use", _:
            return _play(state, words)
        case "reverse", _:
            card = state.cards[words[1]]
            assert card.reversal is not None
            return (
                f"Reverse with {card.name} ({_numbers(card.reversal)}). {' '.join(rules_text(card.reversal))}".strip()
            )
        case "pass", PreMatch(stage=stage):
            return f"Play no {term(stage)}" if stage else "Play no more Pre-match cards"
        case "yes", Offer(source=source, effect=effect):
            return f"Use {state.cards[source.mode.id].name}: {effect_text(effect, source.mode.type)}"
        case "no", Offer(source=source):
            return f"Do not use the effect of {state.cards[source.mode.id].name}"
        case "pick", SecretChoice():
            return f"Put {state.cards[words[1]].name} into play. {card_text(state.cards[words[1]])}".strip()
        case "pick", Pick(act=act):
            verb = _VERBS.get(act.to) or ("Discard" if act.source == "hand" else "Send to Ringside")
            return f"{verb}: {state.cards[words[1]].name}, from the {act.source.title()}"
        case "amount", Stunning():
            return f"Draw {counted(int(words[1]))} for the stun"
        case "amount", HowMany(act=act):
            return f"{ {'hand': 'Draw', 'ringside': 'Overturn'}.get(act.to, 'Move') } {counted(int(words[1]))}"
        case "option", WhichOption(source=source, choice=choice):
            text = option_text(choice.options[int(words[1]) - 1], source.when, source.mode.type)
            return text if source.seat == state.to_move else f"As {names[source.seat]}'s card has it: {text}"
        case "opponent", _:
            return f"Choose {names[int(words[1])]}"
    return {"end": "End the turn", "pass": "Do not reverse", "done": "Pick no more"}.get(move, "Leave it to chance")


def _numbers(mode: Mode, cost: int | None = None) -> str:
    parts = [term(mode.type)]
    if mode.type in PLAYED:
        parts.append(f"cost {mode.cost if cost is None else max(0, cost)}")
    if mode.damage and mode.type != "action":
        parts.append(f"damage {mode.damage}")
    if mode.stun and mode.is_maneuver:
        parts.append(f"stun {mode.stun}")
    return ", ".join(parts)


def _play(state: "RumbleState", words: Sequence[str]) -> str:
    (mode, target), name = playable.named(state, words), state.cards[words[1]].name
    against = "" if target is None else f" against {state.table.names[target]}"
    if words[0] == "use" and (mode := playable.ability(state, state.to_move, words[1])):
        name = "your Superstar's ability" if mode.type == "superstar" else name
        return f"Use {name}{against}. {effect_text(mode.at['activate'][0], mode.type)}"
    assert mode is not None
    numbers = _numbers(mode, modifiers.cost(state, state.to_move, mode, target))
    return f"Play {name}{against} ({numbers}). {' '.join(rules_text(mode))}".strip()


def describe(view: "RumbleView", names: Sequence[str]) -> list[str]:
    public, cards, rules = view.public, view.table.cards, view.table.format
    lines = [f"Turn {public.turns}: {names[public.active]}." if public.turns else "Before the match."]
    for seat in public.circle:
        lines += _corner(view, seat, names)
    if isinstance(rules, BattleRoyal) and public.circle:
        each = [view.corners[seat].fortitude for seat in public.circle]
        lines.append(f"Shared Fortitude, for maneuvers: {max(each) if rules.share_highest else sum(each)}.")
    if out := [names[seat] for seat in public.seating if seat not in public.circle]:
        lines.append(f"Out: {join(out)}.")
    if public.waiting:
        due = "as soon as a seat is free" if public.overdue else f"after turn {public.next_entry}"
        lines.append(f"Waiting: {len(public.waiting)}. {names[public.waiting[0]]} enters {due}.")
    if (play := public.current) and public.ending is None:
        against = "" if play.target is None else f" against {names[play.target]}"
        damage = f", for {play.damage} damage" if play.mode.is_maneuver and not play.ace else ""
        if play.ace:
            what = "an ability" if play.mode.type == "superstar" else f"the ability of {cards[play.mode.id].name}"
            text = effect_text(play.mode.at["activate"][0], play.mode.type)
        else:
            what = f"{cards[play.mode.id].name} ({term(play.mode.type)})"
            text = "It has lost its text." if play.blank else " ".join(rules_text(play.mode))
        lines.append(f"In play: {what}, by {names[play.seat]}{against}{damage}. {text}".rstrip())
    if hand := view.corners[view.seat].known:
        lines.append("Your hand:")
        for card in dict.fromkeys(hand):
            numbers = " / ".join(_numbers(mode) for mode in cards[card].modes)
            held = card_list([card] * hand.count(card), cards)
            lines.append(f"  {held} ({numbers}). {card_text(cards[card])}".rstrip())
    return lines


def _corner(view: "RumbleView", seat: int, names: Sequence[str]) -> list[str]:
    corner, cards, rules = view.corners[seat], view.table.cards, view.table.format
    partner = isinstance(rules, Multiplayer) and rules.sides[seat] == rules.sides[view.seat]
    who = names[seat] + (" (you)" if seat == view.seat else " (partner)" if partner else "")
    counts = f"Arsenal {corner.arsenal}, hand {corner.hand}, Ringside {len(corner.ringside)}"
    lines = [f"{who}: {counts}, Fortitude {corner.fortitude}."]
    if ability := card_text(view.table.superstars[seat]):
        lines.append(f"  Ability: {ability}")
    if corner.ring:
        lines.append(f"  Ring: {card_list([mode.id for mode in corner.ring], cards)}.")
    if corner.known and seat != view.seat:
        lines.append(f"  Known to hold: {card_list(corner.known, cards)}.")
    if seen := [f"{cards[card].name} ({corner.arsenal - index})" for index, card in reversed(corner.peeked)]:
        lines.append(f"  Known in the Arsenal, by place from the top: {join(seen)}.")
    return lines
