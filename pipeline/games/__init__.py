"""The games that ship with Deckwright. Only a name that a user wrote is looked up here: a deck holds its game."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.deck.game import GameData
from pipeline.draw.art.styles import GAME_STYLES
from pipeline.games.definition import GameCommand, GameDefinition, GamePage
from pipeline.read.schema import CARD_DATA

if TYPE_CHECKING:
    from pipeline.build.game import GamePrinting
    from pipeline.draw.art.choices import Parts
    from pipeline.pdf import RGB
    from pipeline.study.game import GameStudy
    from rules_engine.core import Game
    from rules_engine.core.messages import Catalog


class TrumpsDefinition(GameDefinition):
    starter = CARD_DATA / "starters/trumps"

    def engine(self) -> "Game":
        from rules_engine.trumps.game import GAME

        return GAME

    def data(self) -> GameData:
        from pipeline.games.trumps.data import DATA

        return DATA

    def printing(self) -> "GamePrinting":
        from pipeline.games.trumps.printing import PRINTING

        return PRINTING

    def study(self) -> "GameStudy":
        from pipeline.games.trumps.study import STUDY

        return STUDY

    def printed_words(self) -> list["Catalog"]:
        from rules_engine.core.messages import Catalog
        from rules_engine.trumps.rules import RULE_TEXT
        from rules_engine.trumps.words import WORDS

        return [RULE_TEXT, Catalog(WORDS.name, {key: WORDS.templates[key] for key in ("pile", "centre")})]

    def summed_up(self) -> dict[str, str]:
        words = "ordered pairs of partners allow endless withholding; --records DIR saves games that show it"
        return {"endless-withhold": words}

    def codes(self) -> Path:
        return Path(__file__).parent / "trumps/codes.toml"


class LockupDefinition(GameDefinition):
    starter = CARD_DATA / "starters/lockup"

    def engine(self) -> "Game":
        from rules_engine.lockup.game import GAME

        return GAME

    def data(self) -> GameData:
        from pipeline.games.lockup.data import DATA

        return DATA

    def printing(self) -> "GamePrinting":
        from pipeline.games.lockup.printing import PRINTING

        return PRINTING

    def study(self) -> "GameStudy":
        from pipeline.games.lockup.study import STUDY

        return STUDY

    def printed_words(self) -> list["Catalog"]:
        from pipeline.games.lockup.words import PRINTED

        return PRINTED

    def codes(self) -> Path:
        return Path(__file__).parent / "lockup/codes.toml"


class RumbleDefinition(GameDefinition):
    starter = CARD_DATA / "starters/rumble"

    def engine(self) -> "Game":
        from rules_engine.rumble.game import GAME

        return GAME

    def data(self) -> GameData:
        from pipeline.games.rumble.data import DATA

        return DATA

    def printing(self) -> "GamePrinting":
        from pipeline.games.rumble.printing import PRINTING

        return PRINTING

    def study(self) -> "GameStudy":
        from pipeline.games.rumble.study import STUDY

        return STUDY

    def commands(self) -> list[GameCommand]:
        from pipeline.games.rumble.entry_command import ENTRY
        from pipeline.games.rumble.live.command import LIVE

        return [ENTRY, LIVE]

    def pages(self) -> list[GamePage]:
        invitation = ("A club night? ", "Run a live Royal Rumble", ", with cards of your own.")
        return [GamePage("/live", "Live Rumble", invitation)]

    def printed_words(self) -> list["Catalog"]:
        from pipeline.games.rumble.words import PRINTED

        return PRINTED

    def codes(self) -> Path:
        return Path(__file__).parent / "rumble/codes.toml"


class PrintOnly(GameDefinition):
    has_rules = False


def _masked_wrestler(seed: str, colours: tuple["RGB", ...], is_hood: bool = False) -> "Parts":
    from pipeline.games.trumps import mask

    return mask.draw(seed, colours, is_hood)


GAME_STYLES.update(mask=_masked_wrestler, hood=partial(_masked_wrestler, is_hood=True))
DEFAULT_GAME = TrumpsDefinition("trumps")  # of `new`, and of a bare table that has stats
GAMES = {
    game.name: game
    for game in (DEFAULT_GAME, LockupDefinition("lockup"), RumbleDefinition("rumble"), PrintOnly("none"))
}


def starters(editable: bool = False) -> dict[str, Path]:
    """The folder that `new --game NAME` copies. A bundled deck that has a rules file is its own starter.

    With `editable`, just those with a rules file, where a built-in game's is card_data/starters/NAME-editable.
    """
    bundled = {path.parent.name: path.parent for path in sorted(CARD_DATA.glob("*/*.rules"))}
    if editable:
        own = {name: CARD_DATA / f"starters/{name}-editable" for name in GAMES}
    else:
        own = {name: game.starter for name, game in GAMES.items()}
    return {name: path for name, path in (own | bundled).items() if (path / "deck.toml").is_file()}


def playable_games() -> dict[str, GameDefinition]:
    return {name: game for name, game in GAMES.items() if game.has_rules}


def summed_up_findings() -> dict[str, str]:
    return {code: words for game in GAMES.values() for code, words in game.summed_up().items()}


def game_pages() -> list[GamePage]:
    return [page for game in GAMES.values() for page in game.pages()]
