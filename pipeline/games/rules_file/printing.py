"""A rules file's deck in print: its cards in the look of the game that it names, and a rulebook made from its rules."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from pipeline.build.game import GamePrinting, Item, Rulebook
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import capital
from pipeline.languages import CATALOGS
from rules_engine.core.messages import ENGLISH, Language, Message, as_typed
from rules_engine.language import RulesGame
from rules_engine.language.narration import spaced
from rules_engine.language.options import comment_on
from rules_engine.language.outline import MAX_MOVES

if TYPE_CHECKING:
    from pipeline.rulebook.examples import TableMoment

_WORDS = CATALOGS["rulebook"]
_BLOCKS = ("rules", "example", "components", "options", "table")
_MOST_LISTED = 200  # cards with an effect
_MOST_NAMED = 20  # cards of one component


class RulesFilePrinting(GamePrinting):
    """It prints none of the look's reference cards, since those state rules that the file may have changed."""

    def __init__(self, game: RulesGame, look: GamePrinting) -> None:
        self._game, self._look = game, look

    def layout(self, deck: LoadedDeck) -> str:
        return self._look.layout(deck)

    def items(self, deck: LoadedDeck, language: Language = ENGLISH) -> Iterable[Item]:
        return self._look.items(deck, language)

    def rulebook(self, deck: LoadedDeck, part: str = "") -> Rulebook:
        """The whole rulebook, or one of its blocks. Raises RulesError if the example meets a fault."""
        from pipeline.games.rules_file.example import opening_example
        from pipeline.rulebook.examples import table_moment
        from pipeline.rulebook.quotes import with_quotes
        from pipeline.rulebook.template import bundled_template

        game, example = self._game, None
        own = ((*key.partition("."), text) for key, text in deck.language.templates.items())
        renamed = {spaced(name): text for table, _, name, text in own if table == "names"}  # by the file of words
        table = game.table(game.snapshot, options=deck.settings.options)
        if part in ("", "example"):  # `greedy` would first have to learn, which takes longer than the whole build
            bot = next(iter(game.designer_bots.values()), game.bot("random"))
            example = opening_example(
                table, bot, {stat.key: stat.label for stat in deck.stats} | renamed, deck.language
            )
        copies = {card.id: card.count for each in deck.others for card in each.cards} | dict.fromkeys(deck.by_id, 0)
        for item in self.items(deck):  # a look may print a card into several sets
            copies[item.card.id] += item.copies
        effects = ((card.name, " ".join(card.effect_lines())) for card in deck.all_cards)
        names = {
            "parts": [part] if part else _BLOCKS,
            "is_whole": not part,
            "blurb": with_quotes(deck.settings.blurb, deck.language),
            "fewest": game.min_players,
            "most": game.max_players,
            "cover": list(dict.fromkeys(deck.cards[at * (len(deck.cards) - 1) // 3].id for at in range(4))),
            "components": [_component(each, copies) for each in deck.components],
            "effects": [(name, text) for name, text in effects if text][:_MOST_LISTED],
            "options": _options(game, table.options, MAX_MOVES in deck.settings.options, deck.language, renamed),
            "sections": _sections(game, renamed),
            "example": example,
            "moment": _relabelled(table_moment(table, game.bot("random")), renamed) if part in ("", "table") else None,
            "example_players": table.players,
        }
        return Rulebook(bundled_template("rules_file"), names)

    def rulebook_blocks(self, deck: LoadedDeck) -> Mapping[str, Callable[[], Rulebook]]:
        return {part: partial(self.rulebook, deck, part) for part in _BLOCKS}


def _component(deck: LoadedDeck, copies: Mapping[str, int]) -> dict[str, object]:
    say = deck.language.say
    named = [f"{say(copies[card.id])}\xa0×\xa0{card.name}" if copies[card.id] > 1 else card.name for card in deck.cards]
    return {
        "label": deck.label if deck.component else say(_WORDS("cards")),
        "copies": say(sum(copies[card.id] for card in deck.cards)),
        "contents": ", ".join(named) if len(named) <= _MOST_NAMED else say(_WORDS("different", count=len(named))),
    }


def _options(
    game: RulesGame, values: Mapping[str, object], with_limit: bool, language: Language, renamed: Mapping[str, str]
) -> list[tuple[str, str]]:
    """What each option means, by the comment on its line, and its value. It is named too, if a rule names it."""
    rows = []
    rules = " ".join(rule.text for rule in game.rule_strings)
    for name, value in values.items():
        if name != MAX_MOVES or with_limit:
            line = game.program.outline.shared[name].line
            comment = "" if name == MAX_MOVES else comment_on(game.program.source.text, line)
            if not comment or re.search(rf"\b{name}\b" if "_" in name else rf"(?i)\bthe {name}\b", rules):
                comment = ": ".join(filter(None, (_in_words(name, renamed), comment)))
            said = _WORDS("yes" if value else "no") if isinstance(value, bool) else value
            text = language.say(said) if isinstance(said, int | Message) else str(said).replace("_", " ")
            rows.append((capital(comment), text))
    return rows


def _sections(game: RulesGame, renamed: Mapping[str, str]) -> list[tuple[str, list[dict[str, str]]]]:
    """The rules of the top level and of `game` come first, with no title. Then each function's, under its name."""
    ordered = sorted(game.rule_strings, key=lambda rule: (bool(rule.function), rule.function != "game"))
    grouped = groupby(ordered, lambda rule: "" if rule.function == "game" else _in_words(rule.function, renamed))
    return [(title, [{"id": rule.id, "text": _spaced(rule.text, game)} for rule in rules]) for title, rules in grouped]


def _spaced(text: str, game: RulesGame) -> str:
    """With spaces in the names of options and variables: "max_rounds" is no word for a player."""
    shared = game.program.outline.shared
    return re.sub(r"\w+", lambda word: word[0].replace("_", " ") if word[0] in shared else word[0], text)


def _in_words(name: str, renamed: Mapping[str, str]) -> str:
    return capital(renamed.get(words := spaced(name), words.lower()))


def _relabelled(moment: "TableMoment | None", renamed: Mapping[str, str]) -> "TableMoment | None":
    def label(old: Message) -> Message:
        return as_typed(renamed[str(old)]) if str(old) in renamed else old

    if moment is None:
        return None
    piles = [replace(each, label=label(each.label)) for each in moment.scene.piles]
    counters = [replace(each, label=label(each.label)) for each in moment.scene.counters]
    return replace(moment, scene=replace(moment.scene, piles=piles, counters=counters))
