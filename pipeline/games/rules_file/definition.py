"""A rules file with its cards as one value, which a deck, a record or a worker can hold."""

import json
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Self

from pipeline.deck.game import GameData
from pipeline.games.definition import GameDefinition
from pipeline.games.rules_file.snapshot import RulesFileData
from rules_engine.core import Catalog, Snapshot
from rules_engine.language import RulesGame

if TYPE_CHECKING:
    from pipeline.build.game import GamePrinting
    from pipeline.study.game import GameStudy


@dataclass(frozen=True)
class RulesFileDefinition(GameDefinition):
    """`engine` raises RulesError if the rules have a fault, and SetupError if the snapshot is damaged."""

    snapshot: str = "{}"  # JSON, of the cards as they were read. A table may be set with tuned ones.
    look: GameDefinition | None = None  # the game that deck.toml names beside its rules file, which prints the cards

    @classmethod
    def of(cls, snapshot: Snapshot, look: GameDefinition | None = None) -> Self:
        return cls(RulesGame.name, json.dumps(snapshot), look)

    @cached_property
    def file(self) -> str:
        """The rules file's name, for a diagnostic."""
        return _label(json.loads(self.snapshot), "file", "game.rules")

    def engine(self) -> RulesGame:
        return _compile(self.snapshot)

    def data(self) -> GameData:
        return RulesFileData(self.engine().program.source.text, self.file, self.look.data() if self.look else None)

    def printing(self) -> "GamePrinting":
        from pipeline.games.rules_file.printing import RulesFilePrinting

        return RulesFilePrinting(self.engine(), self.look.printing() if self.look else super().printing())

    def printed_words(self) -> list[Catalog]:
        """The names of its piles, variables, options and sections, which a rulebook prints."""
        from rules_engine.language.narration import spaced
        from rules_engine.language.outline import MAX_MOVES

        game = self.engine()
        outline = game.program.outline
        names = (*outline.shared, *outline.player, *outline.card, *(rule.function for rule in game.rule_strings))
        return [Catalog("names", {name: spaced(name) for name in names if name not in ("", "game", MAX_MOVES)})]

    def study(self) -> "GameStudy":
        from pipeline.games.rules_file.study import RulesFileStudy

        return RulesFileStudy(rules=self.engine())


@lru_cache(maxsize=8)
def _compile(text: str) -> RulesGame:
    snapshot = json.loads(text)
    return RulesGame(snapshot, _label(snapshot, "title", "This game"))


def _label(snapshot: Snapshot, key: str, otherwise: str) -> str:
    return value[:200] if isinstance(value := snapshot.get(key), str) and value else otherwise
