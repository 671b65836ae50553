"""Saving edits of a layout, and undoing them. An edit is drawn first, and saved only if it brings no error."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tomllib import TOMLDecodeError
from typing import NamedTuple

from pipeline.diagnostics import InputError, Place, Report, UsageError, quote
from pipeline.read import limits
from pipeline.read.encoding import decode
from pipeline.studio.files import FileVersion, content_stamp
from pipeline.studio.pages.layout.edits import EDITS, Target
from pipeline.studio.pages.layout.own_copy import LayoutDraft, draft_for, name_in_settings
from pipeline.studio.pages.layout.side import CardSide, ElementRoute
from pipeline.studio.settings_file import edit_settings, read_as_far_as_possible
from pipeline.studio.state import Studio
from pipeline.studio.web import ApiCall
from pipeline.write.remember import stamp_of

_STEPS_KEPT = 200
_PAUSE_SECONDS = 0.6  # after an edit, before the rest of the deck is drawn again


class UndoStep(NamedTuple):
    """One edit: a file's bytes before and after it, and where it was made."""

    file: str
    before: bytes
    after: bytes
    card: str
    side: str
    selected: tuple[ElementRoute, ElementRoute]  # before and after

    def reversed(self) -> "UndoStep":
        return self._replace(before=self.after, after=self.before, selected=self.selected[::-1])


class LayoutEditor:
    """An edit redraws one card. The whole deck follows after a pause, and gives way to the next edit."""

    def __init__(self, studio: Studio) -> None:
        self._studio, self._live = studio, studio.live
        self.done: deque[UndoStep] = deque(maxlen=_STEPS_KEPT)
        self.undone: deque[UndoStep] = deque()
        self._deck_path: Path | None = None
        self._waiting: list[object] = []  # a token for each call that wants to draw
        self._timer: threading.Timer | None = None
        self._latest: tuple[int, CardSide | None] = (0, None)  # with the deck's version when it was drawn
        self._is_behind = False  # the other pages have not seen the last edit
        studio.cleanup.callback(self._cancel_timer)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Hold this around any other method, and around drawing."""
        self._waiting.append(token := object())
        with self._live.drawing:
            self._waiting.remove(token)
            if self._deck_path != self._live.folder:
                self._deck_path = self._live.folder
                self._forget()
            try:
                yield
            finally:
                self._cancel_timer()
                if self._is_behind:
                    self._timer = threading.Timer(_PAUSE_SECONDS, self.catch_up)
                    self._timer.daemon = True
                    self._timer.start()

    def catch_up(self, may_give_way: bool = True) -> None:
        with self._live.drawing:
            if self._is_behind:
                version = self._live.view.version
                self._live.refresh(give_way=lambda: may_give_way and bool(self._waiting))
                self._is_behind = self._live.view.version == version

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _forget(self) -> None:
        self.done.clear()
        self.undone.clear()

    def edit(self, call: ApiCall) -> tuple[CardSide, ElementRoute]:
        """Make the edit that the call names. With `isTrial` it is only drawn, as during a drag."""
        studio, route = self._studio, tuple(call.get("route", list, []))
        if (action := call.get("action", str)) not in EDITS or not all(type(each) is int for each in route):
            raise UsageError(f"There is no edit {quote(action)} of that element.")
        studio.files.refuse_if_bundled()
        side = self._as_saved(call.get("card", str), call.get("side", str))
        if side.stamp != call.get("stamp", str):
            raise _changed_elsewhere(side.faces.layout.name)
        if side.is_picture:
            raise UsageError("This back is a picture, so no layout draws it.")
        route = () if action == "add" else route
        try:
            draft = draft_for(side, None if action == "add" else side.element_at(route), studio.files)
            selected = EDITS[action](Target(side, draft.toml, draft.array, route), call)
        except TOMLDecodeError:
            message = "This edit does not suit the way that the file is written, so it was left as it is."
            hint = "give each of its tables a header of its own, as in [fonts] and [[parts.NAME]]"
            raise Report().fatal("cannot-write", message, hint, Place(side.faces.layout.name)) from None
        selected = (*draft.lead, *selected) if selected else ()
        if draft.is_new and self._live.view.is_broken:  # the deck could not be read again, with its new layout
            message = "The deck has errors, so its look cannot be copied yet."
            raise Report().fatal("cannot-write", message, "mend those that are listed at the top right")
        drafted = self._draw(side, draft)
        if not call.get("isTrial", bool, False):
            self._save(side, draft, (route, selected))
            if draft.is_new:
                drafted = CardSide(studio, side.shown.key, side.side)
            self._latest = self._live.view.version, drafted
        return drafted, selected

    def _as_saved(self, card: str, side: str) -> CardSide:
        """The side that the last edit drew, if no file has changed since; which spares drawing it twice."""
        version, latest = self._latest
        if not (
            latest
            and (version, latest.shown.key, latest.side) == (self._live.view.version, card, side)
            and all(
                each.is_bundled or self._read(each.file)[1] == _lines(each.text) for each in latest.faces.layout.files
            )
        ):
            self._latest = self._live.view.version, (latest := CardSide(self._studio, card, side))
        return latest

    def _read(self, file: str) -> tuple[bytes, str]:
        """A file's bytes, and its text with plain line breaks."""
        return (data := self._studio.files.read(file).data), _lines(decode(data, file, Report()))

    def _draw(self, side: CardSide, draft: LayoutDraft) -> CardSide:
        if len(draft.toml.text.encode()) > limits.SETTINGS_BYTES - draft.toml.text.count("\n"):
            raise limits.too_large(Report(), Place(draft.file), "The layout", limits.SETTINGS_BYTES, "bytes")
        drafts = {draft.file: draft.toml.text}
        drafted = CardSide(self._studio, side.shown.key, side.side, drafts, draft.file if draft.is_new else "")
        if drafted.report.counts["error"] > side.report.counts["error"]:
            raise InputError(drafted.report)
        return drafted

    def _save(self, side: CardSide, draft: LayoutDraft, selected: tuple[ElementRoute, ElementRoute]) -> None:
        before, after = draft.start.encode(), draft.toml.text.encode()
        if draft.is_new:
            shown, parts = side.faces.deck, read_as_far_as_possible(self._live.path).components
            deck = next((each for each in parts if each.component == shown.component), shown)
            name = partial(name_in_settings, deck=deck, language=shown.language.code, file=draft.file)
            edit_settings(self._studio, name, {draft.file: FileVersion(after)}, must_stay_sound=True)
        else:
            before, text = self._read(draft.file)
            if text != _lines(draft.start):
                raise _changed_elsewhere(draft.file)
            after = after.replace(b"\n", b"\r\n") if b"\r\n" in before else after
            if after == before:
                return
            self._write(draft.file, before, after)
        self.done.append(UndoStep(draft.file, before, after, side.shown.key, side.side, selected))
        self.undone.clear()

    def retrace(self, is_undo: bool) -> UndoStep:
        """Undo or redo, and return the step that was taken. A change made elsewhere ends the history."""
        source, target = (self.done, self.undone) if is_undo else (self.undone, self.done)
        if not source:
            raise UsageError(f"There is nothing to {'undo' if is_undo else 'redo'}.")
        step = source[-1].reversed()
        if self._studio.files.read(step.file).data != step.before:
            self._forget()
            raise _changed_elsewhere(step.file, "edits from before that change cannot be undone or redone here")
        self._write(step.file, step.before, step.after)
        source.pop()
        target.append(step)
        return step

    def _write(self, file: str, before: bytes, after: bytes) -> None:
        files = self._studio.files
        files.write({file: FileVersion(after, content_stamp(before))})
        self._live.already_read[files.path(file)] = stamp_of(files.path(file))
        self._is_behind = True


def _lines(text: str) -> str:
    return text.replace("\r\n", "\n")


def _changed_elsewhere(file: str, hint: str = "make your edit again") -> InputError:
    message = "It was changed in another program, so it was left as it is."
    return Report().fatal("changed-elsewhere", message, hint, Place(file))
