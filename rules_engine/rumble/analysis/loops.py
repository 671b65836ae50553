"""Effect loops without end: one or two cards or abilities that can be used again and again in a turn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from rules_engine.core import Finding
from rules_engine.rumble.analysis.potential import DeckPotential
from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.model import Mode, RumbleCard
from rules_engine.rumble.engine.turn import MOST_PLAYS
from rules_engine.rumble.text.phrases import join

_MOST_WAYS = 16  # through one card's choices


class Use(NamedTuple):
    """One way to play a card or to use an ability, and what it does to its player's own cards."""

    card: RumbleCard
    is_play: bool
    moves: tuple[fx.Move, ...]
    needs: tuple[str, ...]  # the zones that it is played or paid from


def loops(decks: Sequence[DeckPotential]) -> Iterator[Finding]:
    seen: set[frozenset[str]] = set()
    for deck in decks:
        uses = list(_uses(deck))
        alone = {use.card.id for use in uses if _sustains([use])}
        pairs = combinations([use for use in uses if use.card.id not in alone], 2)
        groups = [[use] for use in uses if use.card.id in alone] + [list(p) for p in pairs if _sustains(p)]
        for group in groups:
            cards = list(dict.fromkeys(use.card for use in group))
            if (ids := frozenset(card.id for card in cards)) not in seen:
                seen.add(ids)
                message = (
                    f"In {deck.superstar.name}'s deck, {join([card.name for card in cards])} can be used over and "
                    f"over in one turn. Only the limit of {MOST_PLAYS} plays a turn (S4) is sure to stop it."
                )
                hint = 'add "once a turn", or a cost that is not won back'
                yield Finding("endless-loop", "warning", message, hint, tuple(card.id for card in cards))


def _uses(deck: DeckPotential) -> Iterator[Use]:
    for card in (deck.superstar, *deck.cards):
        for mode in card.modes:
            if mode.type in fx.PLAYED and mode not in deck.playable:
                continue
            for effect in mode.at.get("activate", ()):
                if effect.limit is None and not _limits_itself(effect):
                    needs = tuple(_zone(cost.source) for cost in effect.pay)
                    yield from (Use(card, False, way, needs) for way in _ways((*effect.pay, *effect.acts)))
            if mode in card.on_turn and "only_after" not in mode.at:
                yield from (Use(card, True, way, ("hand",)) for way in _ways(_text(mode, deck)))


def _limits_itself(effect: fx.Effect) -> bool:
    """Whether its own moves may undo its condition, as in "if hand = 0: draw 1"."""
    moves = [act for act in fx.every_act((*effect.pay, *effect.acts)) if isinstance(act, fx.Move)]
    touched = {_zone(place) for move in moves for place in (move.source, move.to)}
    return any({"fortitude": "ring", "in_ring": "ring"}.get(t.test, t.test) in touched for t in effect.conditions)


def _text(mode: Mode, deck: DeckPotential) -> list[fx.Act]:
    """Its own text, and that of the deck's unlimited reactions to it which put cards back in hand."""
    effects = [effect for effect in mode.effects if effect.when in ("success", "after_damage")]
    for other in (deck.superstar.modes[0], *deck.modes):
        for effect in other.at.get("you_succeed", ()):
            returns = any(isinstance(a, fx.Move) and (a.source, a.to) == ("ring", "hand") for a in effect.acts)
            if returns and effect.limit is None and mode.fits(effect.card, mode.damage):
                effects.append(effect)
    return [act for effect in effects for act in (*effect.pay, *effect.acts)]


def _ways(acts: Sequence[fx.Act]) -> list[tuple[fx.Move, ...]]:
    """The player's own moves, for each way through the choices that does not end the turn."""
    ways: list[tuple[fx.Move, ...]] = [()]
    for act in acts:
        if isinstance(act, fx.EndTurn):
            return []
        if isinstance(act, fx.Choose):
            ways = [way + rest for way in ways for option in act.options for rest in _ways(option)][:_MOST_WAYS]
        elif isinstance(act, fx.Move) and act.who in ("you", "each_player") and not act.until_level:
            ways = [(*way, replace(act, count=way[-1].count) if act.as_many and way else act) for way in ways]
    return ways


def _sustains(uses: Sequence[Use]) -> bool:
    """Whether a round of these leaves in place all that the next round needs."""
    net: Counter[str] = Counter()
    for use in uses:
        lands = next((move.to for move in use.moves if move.source == "this"), "ring")
        if not (_comes_back(use.card, lands, uses) if use.is_play else lands == "ring"):
            return False
        if use.is_play:
            net.update({"hand": -1, "ring": 1})
        for move in use.moves:
            net[_zone(move.source)] -= move.count or 1
            net[_zone(move.to)] += move.count or 1
    needed = {zone for use in uses for zone in use.needs}
    # What feeds a zone that must not run dry must not run dry itself.
    for _ in range(len(net)):
        needed |= {_zone(move.source) for use in uses for move in use.moves if _zone(move.to) in needed}
    return all(net[zone] >= 0 for zone in needed)


def _zone(place: str) -> str:
    return {"top": "arsenal", "bottom": "arsenal", "this": "ring"}.get(place, place)


def _comes_back(card: RumbleCard, zone: str, uses: Sequence[Use]) -> bool:
    """Whether the round's moves can carry the card from where it lands back to the hand."""
    reached = {zone}
    moves = [move for use in uses for move in use.moves if move.source != "this" and card.fits(move.card)]
    for _ in range(len(moves)):
        for move in moves:
            stays = move.source == "ring" and "permanent" in card.traits
            searched = move.source == "arsenal" and reached & {"top", "bottom"}
            if (move.source in reached or searched) and not stays:
                reached.add(move.to)
    return "hand" in reached
