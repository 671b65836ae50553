"""The work of `--language`, and of the `language` command."""

from contextlib import suppress

from pipeline.build.options import Flags, Options, settle
from pipeline.deck.model import LoadedDeck
from pipeline.deck.words import WORDS, read_words, words_files, words_to_fill_in
from pipeline.diagnostics import InputError, Report
from pipeline.games import GAMES
from pipeline.languages import NamedLanguage
from pipeline.read.files import DeckFolder


def in_language(deck: LoadedDeck, code: str | None, report: Report) -> LoadedDeck:
    """The deck as it prints in the language of this sound code; by default, in its own."""
    if not (code or deck.language.code):
        return deck
    from pipeline.deck.edition import edition

    return edition(deck, code, report)


def to_print(deck: LoadedDeck, flags: Flags, report: Report) -> tuple[LoadedDeck, Options]:
    """The edition that the flags ask for, and the options to print it with."""
    deck = in_language(deck, flags.get("language"), report)
    return deck, settle(flags, deck.settings.print, report, deck.language)


def other_editions(deck: LoadedDeck, report: Report) -> list[LoadedDeck]:
    """Each other language that the deck has settings or words for. Their faults go to the report."""
    if not (deck.settings.languages or words_files(DeckFolder(deck.folder))):
        return []
    from pipeline.deck.edition import other_codes

    editions = []
    for code in other_codes(deck):
        with suppress(InputError):
            editions.append(in_language(deck, code, report))
    return editions


def words_file(deck: LoadedDeck, code: str, report: Report) -> tuple[str, str]:
    """The name that a deck's file of words for a language must have, and its text so far."""
    language = NamedLanguage(read_words(deck, code, report), code)
    report.stop_on_errors()
    others = [name for name in GAMES if name not in (deck.game.name, deck.settings.game, deck.layout)]
    books = [f"{name}_{table}" for name in GAMES for table in ("book", "example", "rules", "tracker")]
    others += books if deck.rules_file else ["rules"]  # a rules file may borrow a game's look, but not its rulebook
    return f"{WORDS}/{code}.toml", words_to_fill_in(deck, language, others)
