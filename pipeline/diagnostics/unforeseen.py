"""Exceptions as diagnostics, those that nobody foresaw among them."""

from pipeline.diagnostics.report import Diagnostic, InputError, Report, UsageError
from pipeline.diagnostics.words import quote

DEBUG = "DECKWRIGHT_DEBUG"  # the environment variable that lets tracebacks and libraries' logs through


def unforeseen(error: BaseException | None) -> Diagnostic:
    message = f"Deckwright met an error that it did not foresee: {quote(f'{type(error).__name__}: {error}', 300)}"
    return Diagnostic("error", "internal-error", message, f"please report it, with the traceback that {DEBUG}=1 shows")


def report_exception(error: Exception, report: Report) -> None:
    """Add what stopped the work, unless the report tells of it already."""
    if report.ok or not isinstance(error, InputError):
        for each in errors_of(error):
            report.add(each)


def errors_of(error: Exception) -> list[Diagnostic]:
    """What to tell the user of any exception."""
    if isinstance(error, InputError):
        return [each for each in error.report if each.severity == "error"]
    return [Diagnostic("error", "bad-request", str(error)) if isinstance(error, UsageError) else unforeseen(error)]
