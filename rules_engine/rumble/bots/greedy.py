"""The greedy bot: it scores each legal move from its view, and looks no further."""

from collections.abc import Sequence

from rules_engine.core import Rng
from rules_engine.rumble.bots.worth import acts_worth, effect_worth, holding_worth, mode_worth
from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.engine.arsenal_top import Reordering
from rules_engine.rumble.engine.card_moves import CardPick, HowMany
from rules_engine.rumble.engine.damage import Stunning
from rules_engine.rumble.engine.resolve import Offer, WhichOpponent, WhichOption
from rules_engine.rumble.engine.set_up import PreMatch
from rules_engine.rumble.engine.timing import Reversing
from rules_engine.rumble.engine.turn import Turn
from rules_engine.rumble.formats.battle_royal import SecretChoice
from rules_engine.rumble.view import RumbleView

LOW = 8  # an Arsenal this small is not spent on drawing
PATIENCE = 30  # plays in one turn, after which it must be going round in a loop


def greedy_bot(view: RumbleView, legal: Sequence[str], rng: Rng) -> str:
    """The move that looks best now: it sets up, hits the weakest opponent hardest, and reverses whatever it can."""
    return max(legal, key=lambda move: score(view, move.split()))


def score(view: RumbleView, words: Sequence[str]) -> float:
    """Above 0 is better than declining."""
    question, cards = view.public.question, view.terms.cards
    if len(words) == 1 and words[0] != "yes":
        return 0
    match question:
        case Turn():
            return _turn_score(view, words) if view.public.plays < PATIENCE else -1
        case Reversing():
            play, card = view.public.current, cards[words[1]]
            assert play is not None and card.reversal is not None
            price = min((effect.pay for _, effect in card.reversal.stops), key=len)
            if _on_my_side(view, play.seat) or (price and _drains(view, price)):
                return -1
            return max(0.1, 10 + card.damage - card.reversal.cost / 5 + acts_worth(price))
        case Offer():
            return -1 if _drains(view, (*question.effect.pay, *question.effect.acts)) else effect_worth(question.effect)
        case CardPick():
            return _pick_score(view, question, words[1])
        case Reordering():
            worth = holding_worth(cards[words[1]], view.corners[question.owner].fortitude)
            return worth if _on_my_side(view, question.owner) else -worth
        case Stunning() | HowMany():
            owner = question.owner if isinstance(question, HowMany) else view.seat
            amount, draws = int(words[1]), isinstance(question, Stunning) or question.act.to == "hand"
            if not _on_my_side(view, owner):
                return -amount if draws else amount
            return amount if draws and view.corners[owner].arsenal - amount > LOW else -amount
        case WhichOption():
            option = question.choice.options[int(words[1]) - 1]
            if question.source.seat != view.seat:
                return -acts_worth(option)
            return -99 if _drains(view, option) else acts_worth(option)
        case WhichOpponent():
            return -view.corners[int(words[1])].arsenal
        case PreMatch() | SecretChoice():
            return 1 + mode_worth(cards[words[1]].modes[0])
    return 0


def _turn_score(view: RumbleView, words: Sequence[str]) -> float:
    card, me = view.terms.cards[words[1]], view.corners[view.seat]
    target = view.corners[int(words[-1])] if len(words) > 2 and words[-1].isdecimal() else None
    weakness = (100 - target.arsenal) / 1000 if target else 0
    if words[0] == "use":
        effect = next(effect for mode in card.modes for effect in mode.at.get("activate", ()))
        worth = effect_worth(effect) + (1.2 if me.hand > 4 and effect.pay else 0)  # a full hand has cards to spare
        if worth <= 0 or _drains(view, (*effect.pay, *effect.acts)) or _is_wasted(view, effect.acts):
            return -1
        return 100 + worth + weakness
    mode = card.modes[0] if len(card.modes) == 1 or card.type == words[2] else card.modes[1]
    text = [act for effect in mode.at.get("success", ()) if not effect.may for act in effect.acts]
    if "throw_out" in mode.traits and view.terms.options.is_royal:
        return 1000 - weakness
    if text and _drains(view, text):
        return -1
    if "only_after" in mode.at:
        return 200 + mode_worth(mode) + weakness  # now or never
    if mode.type == "action" and len(card.modes) == 1:
        return 100 + mode_worth(mode) + weakness if mode_worth(mode) > 0 else -1
    return mode_worth(mode) + _leads_into(view, mode) + weakness


def _leads_into(view: RumbleView, mode: Mode) -> float:
    me, best = view.corners[view.seat], 0.0
    for card in me.known:
        for other in view.terms.cards[card].on_turn:
            if other.has_terms and other.cost <= me.fortitude + mode.damage:
                links = other.at.get("only_after", ())
                best = max(best, other.damage / 2) if links and mode.fits(links[0].card, mode.damage) else best
    return best


def _drains(view: RumbleView, acts: Sequence[fx.Act]) -> bool:
    """Whether it takes from the bot's own Arsenal when that is low."""
    taken = sum(
        (0 if act.until_level else act.count or 0)
        * (_most_counted(view, act.per) if act.per else 1)
        * ((act.source in ("top", "bottom", "arsenal")) - (act.to in ("top", "bottom", "arsenal")))
        for act in acts
        if isinstance(act, fx.Move) and act.who in ("you", "each_player")
    )
    return taken > 0 and view.corners[view.seat].arsenal - taken < LOW


def _most_counted(view: RumbleView, per: fx.ForEach) -> int:
    """A "for each" at its highest, if the bot cannot yet tell whose cards it counts."""
    corners = [view.corners[view.seat]] if per.who == "you" else view.corners
    if per.zone in ("hand", "arsenal"):
        return max(corner.hand if per.zone == "hand" else corner.arsenal for corner in corners)
    piles = [[mode.id for mode in corner.ring] if per.zone == "ring" else corner.ringside for corner in corners]
    return max(sum(view.terms.cards[card].fits(per.card) for card in pile) for pile in piles)


def _is_wasted(view: RumbleView, acts: Sequence[fx.Act]) -> bool:
    """Whether an ability has nothing to work on just now."""
    me, cards, first = view.corners[view.seat], view.terms.cards, acts[0]
    if isinstance(first, fx.Modify) and first.who == "you":
        reach = me.fortitude + (first.by if first.what == "fortitude" else 0)
        return not any(m.is_maneuver and m.cost <= reach for card in me.known for m in cards[card].on_turn)
    if isinstance(first, fx.Move) and first.who == "you" and first.source == "ringside":
        return sum(cards[card].fits(first.card) for card in me.ringside) < (first.count or 1)
    return False


def _pick_score(view: RumbleView, pick: CardPick, card: str) -> float:
    worth = 0.1 + max(0.0, holding_worth(view.terms.cards[card], view.corners[pick.owner].fortitude))
    if pick.act.source == "ring":
        worth = 1 + view.terms.cards[card].damage
    gains = pick.act.to == "hand" or (pick.act.source == "ringside" and pick.act.to != "removed")
    if pick.act.source == "ring" and pick.act.to == "arsenal" and pick.owner == view.seat:
        return 1 / worth
    return worth if gains == _on_my_side(view, pick.owner) else -worth


def _on_my_side(view: RumbleView, seat: int) -> bool:
    return view.terms.sides[seat] == view.terms.sides[view.seat]
