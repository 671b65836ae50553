"""A Royal Rumble's order of entry for people at a table (R2 to R4). It needs no deck."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.diagnostics import Report, UsageError, quote
from pipeline.languages import book_catalogs
from rules_engine.core import Language, Rng, SetupError
from rules_engine.core.messages import ENGLISH
from rules_engine.rumble.entry import INTERVAL, STARTERS, Entry, draw_entries

LONGEST_NAME = 200
_FRESH_SEEDS = 10**9  # few enough digits to copy by hand
TRACKER = book_catalogs("rumble")["rumble_tracker"]  # the words of the blank one, which a rulebook prints
_UNDER_A_CAP = {"if_room": "after turn {turn} at the earliest", "on_elimination": "at the next elimination"}


@dataclass(frozen=True)
class EntryOrder:
    names: tuple[str, ...]  # as they were given
    cap: int | None
    seed: int
    entries: tuple[Entry, ...]

    def how(self, entry: Entry) -> str:
        if not entry.may_wait:
            return "on_time" if entry.due_after else "start"
        # In a ring of two, every elimination brings the next in at once (R3), so the count never decides.
        return "on_elimination" if self.cap == STARTERS else "if_room"

    def when(self, entry: Entry, language: Language = ENGLISH) -> str:
        how, turn = self.how(entry), entry.due_after
        return language.say(TRACKER(how, turn=turn)) if how in TRACKER else _UNDER_A_CAP[how].format(turn=turn)

    def heading(self) -> str:
        cap = f", at most {self.cap} in the ring" if self.cap else ""
        return f"{len(self.names)} entrants{cap}, drawn with seed {self.seed}"

    def notes(self, language: Language = ENGLISH) -> list[str]:
        """All that can move an entrant off the turn that is printed."""
        kinds = {self.how(entry) for entry in self.entries}
        if "on_elimination" in kinds:
            return [f"With a cap of {STARTERS}, no turn is fixed: whenever one goes out, the next enters at once (R3)."]
        notes = []
        if "if_room" in kinds:
            notes.append(
                f"From number {(self.cap or 0) + 1} on, the ring may be full. Those who are due then wait in order, "
                "and each takes a seat at the end of the turn that frees one (R4)."
            )
        if kinds != {"start"}:
            notes.append(language.say(TRACKER("at_once", turns=INTERVAL)))
        return notes

    def to_json(self) -> dict[str, object]:
        entries = [
            {
                "number": entry.number,
                "name": self.names[entry.entrant],
                "enters": self.how(entry),
                "after_turn": None if self.how(entry) == "on_elimination" else entry.due_after,
            }
            for entry in self.entries
        ]
        return {"format": 1, "seed": self.seed, "cap": self.cap, "entries": entries}

    def __str__(self) -> str:
        width = min(40, max(map(len, self.names)))
        rows = [f"{each.number:>3}  {self.names[each.entrant]:<{width}}  {self.when(each)}" for each in self.entries]
        return "\n\n".join([f"Royal Rumble: {self.heading()}.", "\n".join(rows), *self.notes()])


def draw(given: Sequence[str], cap: int | None, seed: int | None, report: Report) -> EntryOrder:
    """The same names in the same order, with the same seed, give the same draw. Raises UsageError."""
    names = tuple(read_name(place, name) for place, name in enumerate(given, 1))
    seed = secrets.randbelow(_FRESH_SEEDS) if seed is None else seed
    try:
        entries = draw_entries(len(names), cap, Rng(seed))
    except SetupError as error:
        advice = ' Part the names with spaces, as in: Ada "Big Ben" Cleo' if len(names) < STARTERS else ""
        raise UsageError(f"{error.why}{advice}") from None
    spelling = {name.casefold(): name for name in reversed(names)}
    for name, count in Counter(name.casefold() for name in names).items():
        if count > 1:
            message = f"{quote(spelling[name])} is named {count} times, and so has {count} places in the order."
            report.warning("repeated-name", message, "if they are different people, add an initial to tell them apart")
    return EntryOrder(names, cap, seed, tuple(entries))


def read_name(place: int, given: str) -> str:
    """On one line, and with no control code or undecoded byte, which neither a terminal nor a PDF can show."""
    text = given.encode(errors="replace").decode()
    name = " ".join("".join(" " if char < " " or "\x7f" <= char <= "\x9f" else char for char in text).split())
    if not name:
        raise UsageError(f"Name {place} is blank.")
    if len(name) > LONGEST_NAME:
        raise UsageError(f"Name {place}, {quote(name, 30)}, is past the limit of {LONGEST_NAME} characters.")
    return name
