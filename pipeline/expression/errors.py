"""What compiling or evaluating an expression can raise."""

from collections.abc import Mapping

from pipeline.diagnostics import did_you_mean, quote


class ExpressionError(Exception):
    """A fault in an expression. `message` and `hint` are ready for a diagnostic."""

    def __init__(self, message: str, hint: str) -> None:
        super().__init__(message)
        self.message, self._hint = message, hint

    @property
    def hint(self) -> str:
        return self._hint


class LimitError(ExpressionError):
    """Something is past a limit. Report it as `too-large`."""


class Undefined(ExpressionError):
    """There is no such name or key in `holder`. `default` and `is defined` catch this error, and no other."""

    def __init__(self, name: object, holder: object) -> None:
        super().__init__(
            f"There is no {quote(str(name))} here.", "add | default(…) after it, or test that it `is defined`"
        )
        self.name, self._holder = str(name), holder

    @property
    def hint(self) -> str:
        # Sought only when it is reported, since a search for near names is slow.
        if isinstance(self._holder, Mapping) and self._holder:
            return did_you_mean(self.name, (name for name in self._holder if isinstance(name, str)))
        return self._hint


def too_much(what: str) -> LimitError:
    return LimitError(f"{what} grows past what a card can hold.", "make it do less")
