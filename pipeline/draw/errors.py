"""What can go wrong in drawing: a fault that stops it, and a flaw that the preflight reports."""

from typing import NamedTuple

from pipeline.diagnostics import InputError, Place, Report


class DrawError(Exception):
    """A fault that stops drawing. `file` is set when a picture or a font is at fault, and not the layout."""

    def __init__(self, code: str, message: str, hint: str, file: str | None = None) -> None:
        super().__init__(message)
        self.code, self.message, self.hint, self.file = code, message, hint, file

    def add_to(self, report: Report) -> InputError:
        """Report it as an error in its file. Raise the result to stop there."""
        return report.fatal(self.code, self.message, self.hint, Place(self.file))


class Flaw(NamedTuple):
    """Something that prints, but badly. It becomes a warning at the card's column `field`.

    With `typed`, it is in whichever cell holds that text. If none does, or it `is_error`, it is `at` the layout's key.
    """

    code: str
    message: str
    hint: str
    field: str | None = None
    typed: str = ""
    at: Place | None = None
    is_error: bool = False  # the element could not be drawn
    is_note: bool = False  # it prints well, but by a guess
