"""A live Royal Rumble as it is saved: the draw, and each step since. The file is the truth, so any face may step it."""

import json
import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Required, Self, TypedDict

from pipeline.diagnostics import Place, Report, UsageError, quote
from pipeline.games.rumble.entry import draw, read_name
from pipeline.read.encoding import decode
from pipeline.read.files import read_bytes
from pipeline.read.json_text import parse_json
from pipeline.read.schema import faults, load_schema, refuse_newer, validator
from pipeline.write import Guard, write_file
from rules_engine.core import IllegalMove, SetupError
from rules_engine.rumble.live import LiveRumble

FOLDER = Path("output/live")
MOST_STEPS = 20_000
_MOST_BYTES = 4 * 2**20
_KIND = "live-royal-rumble"


class LiveStep(TypedDict, total=False):
    """As in live-rumble.schema.json: it names entrants by their numbers, from 1."""

    do: Required[str]
    who: list[int]
    by: int | None
    value: int
    name: str


@dataclass(frozen=True)
class Evening:
    order: tuple[str, ...]  # as drawn; latecomers are among the steps
    cap: int | None = None
    shared_fortitude: str = "sum"
    seed: int | None = None  # None if the club drew its own order
    steps: tuple[LiveStep, ...] = ()

    @classmethod
    def drawn(cls, given: Sequence[str], cap: int | None, sharing: str, seed: int | None, in_order: bool) -> Self:
        """The same draw as `entry` makes, or with `in_order` none. Raises UsageError."""
        drawn = draw(given, cap, seed, Report())
        for place, name in enumerate(drawn.names):
            _refuse_twin(name, drawn.names[:place])
        if in_order:
            return cls(drawn.names, cap, sharing)
        return cls(tuple(drawn.names[each.entrant] for each in drawn.entries), cap, sharing, drawn.seed)

    def play(self) -> tuple[LiveRumble, int]:
        """How things stand, and the index of the first event of the last step."""
        match, latest = LiveRumble(self.order, self.cap, self.shared_fortitude), 0
        for step in self.steps:
            latest = len(match.events)
            _take(match, step)
        return match, latest

    def after(self, step: LiveStep) -> Self:
        """With one more step; or for `{"do": "undo"}`, one fewer. Raises UsageError if it is refused."""
        if step.get("do") == "undo":
            if not self.steps:
                raise UsageError("There is nothing to undo.")
            return replace(self, steps=self.steps[:-1])
        if len(self.steps) >= MOST_STEPS:
            raise UsageError(f"This Rumble is at the limit of {MOST_STEPS:,} steps.")
        if step.get("do") == "add" and isinstance(step.get("name"), str):
            step = {**step, "name": read_name(len(self.play()[0].names) + 1, step["name"])}
        for fault in faults(validator(load_schema("live-rumble")["properties"]["steps"]["items"]), step):
            raise UsageError(fault.message)
        _take(self.play()[0], step)
        return replace(self, steps=(*self.steps, step))

    def write_to(self, path: Path, guard: Guard, is_resumed: bool = True) -> None:
        """Write the file whole or not at all. Each step has a line to itself, so that it can be mended by hand."""
        head = {"format": 1, "kind": _KIND, "seed": self.seed, "cap": self.cap}
        head |= {"shared_fortitude": self.shared_fortitude, "order": self.order}
        steps = ",".join(f"\n  {json.dumps(step, ensure_ascii=False)}" for step in self.steps)
        text = f'{json.dumps(head, ensure_ascii=False)[:-1]}, "steps": [{steps}\n]}}\n'
        write_file(path, text.encode(), guard, lambda _: is_resumed, durable=True)


def read_evening(path: Path) -> Evening:
    """Raises InputError, which names the step at fault."""
    file, report = str(path), Report()
    values = parse_json(decode(read_bytes(path, file, report, _MOST_BYTES), file, report), file, report)
    data = values[0] if len(values) == 1 and isinstance(values[0], dict) else {}
    if data.get("kind") != _KIND:
        hint = "give the file that `deckwright live` saved, or two or more names to start one"
        raise report.fatal("bad-evening", "This is not a live Royal Rumble.", hint, Place(file))
    refuse_newer(data.get("format"), Place(file), report)
    for fault in faults(validator(load_schema("live-rumble")), data):
        at = Place(file, column=".".join(map(str, fault.path)) or None)
        report.error("bad-evening", fault.message, fault.hint, at)
    report.stop_on_errors()
    key, hint = "order", "mend that name"
    try:
        cap, sharing = data.get("cap") and int(data["cap"]), data.get("shared_fortitude", "sum")
        start = Evening.drawn(data["order"], cap, sharing, None, in_order=True)
        match = start.play()[0]
        for index, step in enumerate(data["steps"]):
            key, hint = f"steps.{index}", "mend that step, or delete it and those after it"
            _take(match, step)
    except (UsageError, SetupError) as error:
        raise report.fatal("bad-evening", str(error), hint, Place(file, column=key)) from None
    return replace(start, seed=data.get("seed"), steps=tuple(data["steps"]))


def saved_in(folder: Path) -> dict[int, Path]:
    """The evenings that were saved under their default names, by number, oldest first."""
    names = os.listdir(folder) if os.path.isdir(folder) else []
    found = (re.fullmatch(r"rumble-([1-9][0-9]{0,8})\.json", name) for name in names)
    return dict(sorted((int(each[1]), folder / each[0]) for each in found if each))


def fresh_path(folder: Path) -> Path:
    return folder / f"rumble-{max(saved_in(folder), default=0) + 1}.json"


def folded(name: str) -> str:
    """A name as it is compared: whatever its case, and however its accents were typed."""
    return unicodedata.normalize("NFC", name).casefold()


def _refuse_twin(name: str, others: Sequence[str]) -> None:
    if folded(name) in map(folded, others):
        raise UsageError(f"{quote(name)} is named twice. Add an initial, to tell them apart.")


def _take(match: LiveRumble, step: LiveStep) -> None:
    """Take a step that fits the schema, or raise UsageError."""

    def seat(number: int) -> int:
        if number > len(match.names):
            raise UsageError(f"There is no number {number}: the last is {len(match.names)}.")
        return int(number) - 1

    try:
        match step:
            case {"do": "end"}:
                match.end_turn()
            case {"do": "skip"}:
                match.skip_turn()
            case {"do": "reward"}:
                match.take_reward()
            case {"do": "first", "who": [who]}:
                match.go_first(seat(who))
            case {"do": "out", "who": who}:
                match.put_out([*map(seat, who)], None if (by := step.get("by")) is None else seat(by))
            case {"do": "fortitude", "who": [who], "value": value}:
                match.set_fortitude(seat(who), int(value))
            case {"do": "add", "name": name}:
                _refuse_twin(name := read_name(len(match.names) + 1, name), match.names)
                match.add(name)
            case _:
                needs = {"add": "a name", "out": "who", "first": "one number in who"}
                raise UsageError(f"This step needs {needs.get(step['do'], 'one number in who, and a value')}.")
    except IllegalMove as error:
        raise UsageError(f"{error.why[:-1]} ({error.rule.id})." if error.rule else error.why) from None
