"""An exception that nobody foresaw, as a diagnostic."""

from pipeline.diagnostics.report import Diagnostic
from pipeline.diagnostics.words import quote

DEBUG = "DECKWRIGHT_DEBUG"  # the environment variable that lets tracebacks and libraries' logs through


def unforeseen(error: BaseException | None) -> Diagnostic:
    message = f"Deckwright met an error that it did not foresee: {quote(f'{type(error).__name__}: {error}', 300)}"
    return Diagnostic("error", "internal-error", message, f"please report it, with the traceback that {DEBUG}=1 shows")
