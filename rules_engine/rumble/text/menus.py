"""Each legal move in words, for a menu."""

from collections.abc import Sequence

from rules_engine.core import Choice, Message, as_typed
from rules_engine.rumble.cards.effects import PLAYED
from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.engine import modifiers, playable
from rules_engine.rumble.engine.arsenal_top import Reordering
from rules_engine.rumble.engine.card_index import named
from rules_engine.rumble.engine.card_moves import CardPick, HowMany
from rules_engine.rumble.engine.damage import Stunning
from rules_engine.rumble.engine.resolve import Offer, WhichOption
from rules_engine.rumble.engine.set_up import PreMatch
from rules_engine.rumble.engine.state import RumbleState
from rules_engine.rumble.formats.battle_royal import SecretChoice
from rules_engine.rumble.text.card_text import card_text, effect_text, option_text, rules_text
from rules_engine.rumble.text.narration import against
from rules_engine.rumble.text.phrases import TERMS
from rules_engine.rumble.text.words import PILES, WORDS

_PICKS = {
    "hand": "may_take",
    "removed": "may_remove",
    "arsenal": "may_shuffle_in",
    "top": "may_put_on_top",
    "bottom": "may_put_under",
}


def choice(state: RumbleState, move: str, names: Sequence[str]) -> Choice:
    verb, *rest = words = move.split()
    if verb in ("play", "use"):
        return _play(state, words, names)
    if verb == "opponent":
        return Choice(move, WORDS("may_choose", target=names[int(rest[0])]), seat=int(rest[0]))
    card = rest[0] if verb in ("reverse", "pick") else None
    if isinstance(state.question, Offer):
        card = state.question.source.mode.id
    return Choice(move, _card_label(state, verb, card) if card else _label(state, words, names), card)


def numbers(mode: Mode, cost: int) -> list[Message]:
    """A mode's type, and those of its numbers that count."""
    shown = [TERMS(mode.type)]
    if mode.type in PLAYED:
        shown.append(WORDS("cost_of", count=max(0, cost)))
    if mode.damage and mode.type != "action":
        shown.append(WORDS("damage_of", count=mode.damage))
    if mode.stun and mode.is_maneuver:
        shown.append(WORDS("stun_of", count=mode.stun))
    return shown


def _play(state: RumbleState, words: Sequence[str], names: Sequence[str]) -> Choice:
    (mode, target), card = named(state.cards, words), state.cards[words[1]]
    aim = against(None if target is None else names[target])
    if words[0] == "use" and (mode := playable.ability(state, state.to_move, card.id)):
        key = "may_use_superstar" if mode.type == "superstar" else "may_use"
        label = WORDS(key, card=card.name, against=aim, text=effect_text(mode.at["activate"][0], mode))
    else:
        assert mode is not None
        shown = numbers(mode, modifiers.cost(state, state.to_move, mode, target))
        label = WORDS("may_play", card=card.name, against=aim, numbers=shown, text=spaced(rules_text(mode)))
    return Choice(" ".join(words), label, card.id, target)


def _card_label(state: RumbleState, verb: str, card_id: str) -> Message:
    card = state.cards[card_id]
    match state.question:
        case Offer(source=source, effect=effect):
            text = effect_text(effect, source.mode)
            return WORDS("may_accept" if verb == "yes" else "may_decline", card=card.name, text=text)
        case SecretChoice():
            return WORDS("may_place", card=card.name, text=spaced([card_text(card)]))
        case Reordering(placed=placed):
            return WORDS("may_reorder", card=card.name, place=placed + 1)
        case CardPick(act=act):
            key = _PICKS.get(act.to, "may_discard" if act.source == "hand" else "may_send")
            return WORDS(key, card=card.name, pile=PILES(act.source))
    mode = card.reversal
    assert mode is not None
    return WORDS("may_reverse", card=card.name, numbers=numbers(mode, mode.cost), text=spaced(rules_text(mode)))


def _label(state: RumbleState, words: Sequence[str], names: Sequence[str]) -> Message:
    match state.question:
        case PreMatch(stage=stage):
            return WORDS("may_skip_stage", type=TERMS(stage)) if stage else WORDS("may_skip_rest")
        case Stunning():
            return WORDS("may_draw_for_stun", count=int(words[1]))
        case HowMany(act=act):
            return WORDS({"hand": "may_draw", "ringside": "may_overturn"}.get(act.to, "may_move"), count=int(words[1]))
        case WhichOption(source=source, choice=choose):
            text = option_text(choose.options[int(words[1]) - 1], source.when, source.mode)
            own = source.seat == state.to_move
            return as_typed(text) if own else WORDS("may_choose_for", seat=names[source.seat], text=text)
    return WORDS({"end": "may_end", "pass": "may_not_reverse", "done": "may_stop"}.get(words[0], "by_chance"))


def spaced(sentences: Sequence[str]) -> str:
    """Card text to follow a full stop. A card with none leaves no space at the end."""
    return "".join(f" {sentence}" for sentence in sentences if sentence)
