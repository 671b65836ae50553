"""Reading the rules file that deck.toml names, and reporting its faults at their lines and cells."""

from contextlib import suppress
from dataclasses import replace

from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import InputError, Place, Report, encodable
from pipeline.games.definition import game_of
from pipeline.games.rules_file.definition import RulesFileDefinition
from pipeline.games.rules_file.snapshot import RulesFileData
from pipeline.read import limits
from pipeline.read.encoding import decode
from pipeline.read.files import DeckFolder, read_bytes
from rules_engine.core import SetupError
from rules_engine.language import RulesError, RulesGame
from rules_engine.language.lint import find_slips


def with_rules(deck: LoadedDeck, at: Place, report: Report) -> LoadedDeck:
    """The deck with its rules file as its game. If the file has a fault, it keeps the game that read its table."""
    file = encodable(deck.settings.rules or "")
    with suppress(InputError):  # it is in the report, and the other checks can go on
        path = DeckFolder(deck.folder, deck.allow_outside).need(file, at, report)
        deck = replace(deck, sources=(*deck.sources, path))
        data = read_bytes(path, file, report, limits.SETTINGS_BYTES)
        # `encoding` is meant for the tables, and an editor may well have saved this file as UTF-8.
        is_utf8 = data.decode(errors="ignore").encode() == data
        text = decode(data, file, report, None if is_utf8 else deck.settings.encoding)
        look = game_of(deck) if deck.game.has_rules else None
        game = RulesFileDefinition.of(RulesFileData(text, file, look.data() if look else None).snapshot(deck), look)
        try:
            for slip in find_slips(game.engine().program):
                report.warning("doubtful-rule", slip.message, slip.hint, Place(file, slip.line, is_text=True))
            return _played_by(replace(deck, rules_file=path), game, game.engine())
        except RulesError as error:
            report_faults(error, file, report, deck)
        except SetupError as error:
            report.error("too-large", str(error), "keep just what the game needs", Place(deck.origin.file))
    return deck


def _played_by(deck: LoadedDeck, game: RulesFileDefinition, engine: RulesGame) -> LoadedDeck:
    """Every component gets the game, and every card the text of its effects."""
    texts = {column: engine.effect_texts(column) for column in engine.program.effects}

    def played(component: LoadedDeck) -> LoadedDeck:
        own = [column for column in texts if column in component.origin.columns]
        cards = (replace(card, effects={key: texts[key].get(card.id, "") for key in own}) for card in component.cards)
        return replace(component, game=game, cards=tuple(cards), playable_as=None)

    return replace(played(deck), others=tuple(map(played, deck.others)))


def report_faults(error: RulesError, file: str, report: Report, deck: LoadedDeck | None = None) -> None:
    """With the deck, an effect cell's fault is placed at its cell."""
    cards = {card.id: card for card in deck.all_cards} if deck else {}
    for fault in error.faults:
        card = cards.get(fault.card or "")
        at = deck.place(card, fault.column) if deck and card else Place(file, fault.line, is_text=True)
        report.error("rules-error", fault.message, fault.hint, at, [fault.card] if fault.card else ())
