"""A move that cannot be read, a move that a rule forbids, and a game that cannot be set up."""

from rules_engine.core.rules import Rule


class MoveError(ValueError):
    """A move that `State.play` refuses. Its text is fit to show a player."""

    rule: Rule | None = None
    index: int | None = None  # its place in a record, counted from 0


class UnreadableMove(MoveError):
    """It is no move of this game, or it names a card, stat or seat that does not exist."""


class IllegalMove(MoveError):
    """A move that the rules forbid now. Its text says why, and then quotes the rule."""

    def __init__(self, rule: Rule | None, why: str) -> None:
        super().__init__(f"{why} {rule.id}: {rule.text}" if rule else why)
        self.rule = rule
        self.why = why


class SetupError(ValueError):
    """These cards, seats and options make no game."""

    def __init__(self, why: str, rule: Rule | None = None) -> None:
        super().__init__(f"{why} {rule.id}: {rule.text}" if rule else why)
        self.rule = rule
        self.why = why

    def __reduce__(self) -> tuple[type["SetupError"], tuple[str, Rule | None]]:
        return SetupError, (self.why, self.rule)  # it crosses from worker processes
