"""Lockup in print: a set of cards for each wrestler, the tracks and the summaries."""

from collections.abc import Iterator
from dataclasses import replace

from pipeline.build.game import Extra, GamePrinting, Item, Rulebook, item_key, options_of
from pipeline.deck.model import DeckCard, LoadedDeck
from pipeline.games.lockup.data import Roster, numbers
from pipeline.games.lockup.tracks import LIMITS, clip_tracks, health_track, track_kind
from rules_engine.core.messages import ENGLISH, Language
from rules_engine.lockup.cards import TYPES, WRESTLER
from rules_engine.lockup.words import WORDS, rules_text

_OWN_LOOK = {"set_colour": "", "set_sign": ""}  # optional columns of a wrestler's row
_BLANK_TRACK = {"clips": clip_tracks(59), "track_kind": "blank"}  # room for any usual health, and no starting mark
_GAPS = dict.fromkeys(("damage", "health"), "___")


class LockupPrinting(GamePrinting):
    takes_a_chapter = True

    def layout(self, deck: LoadedDeck) -> str:
        return "lockup"

    def items(self, deck: LoadedDeck, language: Language = ENGLISH) -> Iterator[Item]:
        """Each wrestler, followed by their whole deck."""
        roster = Roster(deck)
        rows: dict[str, list[DeckCard]] = {}
        for card in deck.cards:
            if card.values["type"] != WRESTLER:  # its effect prints as its rules, so it must not join its flavour text
                own_words = replace(card, fields={**card.fields, **card.effects}, effects={}) if card.effects else card
                rows.setdefault(roster.owner(card), []).append(own_words)
        values = {card.id: _values(card, language) for card in deck.cards}
        blanks = {kind: _when_blank(kind, language) for kind in {str(card.values["type"]) for card in deck.cards}}
        for wrestler in roster.wrestlers:
            own = {"wrestler": {**_OWN_LOOK, **wrestler.fields, "id": wrestler.id, "name": wrestler.name}}
            for card in (wrestler, *rows.get("", ()), *rows.get(wrestler.id, ())):
                key, blank = item_key(wrestler.id, card.id), blanks[str(card.values["type"])]
                yield Item(card, card.count, key, values[card.id] | own, wrestler.id, when_blank=blank)

    def extras(self, deck: LoadedDeck, language: Language = ENGLISH) -> tuple[Extra, ...]:
        options = options_of(deck)
        turn = {**LIMITS, "needs_hit": int(options["down_after"] == "hit")}
        pins = {
            **LIMITS,
            "is_added": int(options["strong_pin"] == "sum"),
            "picks_up": int(options["pick_up_when_held"]),
        }
        # Three words, so that no card's key can be the same.
        return (
            Extra("count out track", "Count-out track", "count-out", {"limits": LIMITS}, 2),
            Extra("turn summary card", "Turn summary", "turn-summary", {"limits": turn}, 2),
            Extra("holds and pins", "Holds and pins", "holds-and-pins", {"limits": pins}, 2),
        )

    def rulebook(self, deck: LoadedDeck) -> Rulebook:
        from pipeline.games.lockup.rulebook import rulebook_names
        from pipeline.rulebook.template import bundled_template

        # A scene has a hold at its holder's seat, where the book lays it in front of its target.
        moments = filter(None, (self.moment(deck, turns) for turns in (2, 3, 4, 5, 6, 0)))
        moment = next((each for each in moments if WORDS("in_play") not in [p.label for p in each.scene.piles]), None)
        return Rulebook(bundled_template("lockup"), rulebook_names(deck) | {"moment": moment})


def _values(card: DeckCard, language: Language) -> dict[str, object]:
    kind, figures = card.values["type"], {"damage": 0, "health": 0, **numbers(card)}
    health, is_wrestler = figures["health"], kind == WRESTLER
    is_built_in = is_wrestler or kind in TYPES  # or else it is a rules file's own
    effect = "" if is_wrestler else " ".join(card.effect_lines())
    return {
        **figures,
        "type": kind,
        "rules": f"{language.say(rules_text(kind, **figures)) if is_built_in else ''} {effect}".strip(),
        "limits": LIMITS,
        "track": health_track(health) if is_wrestler else (),
        "clips": clip_tracks(health) if is_wrestler else ((), (), ()),
        "track_kind": track_kind(health) if is_wrestler else "",
    }


def _when_blank(kind: str, language: Language) -> dict[str, object]:
    """A type's rules, with gaps for their numbers."""
    if kind != WRESTLER and kind not in TYPES:
        return {}
    words = rules_text(kind)
    rules = language.say(replace(words, arguments={**words.arguments, **_GAPS}))
    return {"rules": rules, **(_BLANK_TRACK if kind == WRESTLER else {})}


PRINTING = LockupPrinting()
