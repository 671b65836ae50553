"""What can go wrong in drawing: a fault that stops it, and a flaw that the preflight reports."""

from dataclasses import dataclass


class DrawError(Exception):
    """`key` is the path of the layout's key at fault. `file` is set when a picture or a font is at fault instead."""

    def __init__(self, code: str, message: str, hint: str, file: str | None = None) -> None:
        super().__init__(message)
        self.code, self.message, self.hint, self.file = code, message, hint, file
        self.key: tuple[str | int, ...] | None = None


@dataclass(frozen=True, slots=True)
class Flaw:
    code: str
    message: str
    hint: str
    field: str | None = None
