"""What every command shares: its common flags, where its words go, and its exit status."""

import errno
import json
import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from pipeline.diagnostics import InputError, Report, UsageError, encodable, plural
from pipeline.diagnostics import printable as printable
from pipeline.diagnostics.unforeseen import DEBUG, unforeseen
from pipeline.diagnostics.words import CONTROL

if TYPE_CHECKING:
    from pipeline.deck.model import LoadedDeck

_MOST_SHOWN = 12  # of each code; --json has more
_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_QUIET_SECONDS = 1.5  # a job shorter than this shows no progress
_OUTPUT_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE, errno.EBADF)


class Console:
    """One run of a command."""

    def __init__(self, as_json: bool, allow_outside: bool, on_failure: Mapping[str, object]) -> None:
        self.as_json, self.allow_outside = as_json, allow_outside
        self.report = Report()
        self.on_failure = on_failure
        self._shown = 0
        self._told = time.monotonic()

    def open_to_play(self, deck: str) -> "LoadedDeck":
        from pipeline.jobs.open import to_play

        return to_play(self.open(deck), self.report)

    def open(self, deck: str) -> "LoadedDeck":
        from pipeline.jobs.open import open_deck

        return open_deck(deck, self.report, allow_outside=self.allow_outside)

    def show_diagnostics(self, skip: tuple[str, ...] = ()) -> None:
        """Print the diagnostics not yet shown, on standard error. Errors come last, where the eye lands."""
        fresh, self._shown = self.report.diagnostics[self._shown :], len(self.report.diagnostics)
        seen: Counter[str] = Counter()
        for each in sorted(fresh, key=lambda each: list(_COLOURS).index(each.severity), reverse=True):
            seen[each.code] += 1
            if seen[each.code] <= _MOST_SHOWN and each.code not in skip:
                head, _, rest = str(each).partition("]")
                click.echo(click.style(f"{head}]", fg=_COLOURS[each.severity], bold=True) + rest, err=True)
        for code, count in seen.items():
            if count > _MOST_SHOWN and code not in skip:
                more = count - _MOST_SHOWN + self.report.omitted[code]
                click.echo(f"… and {more:,} more of {code}; --json lists them, up to 1,000.", err=True)

    def finish(self, data: object, text: str) -> None:
        """Print a command's result: `data` under --json, and else `text`."""
        self.show_diagnostics()
        if self.as_json:
            click.echo(json.dumps(data))
        elif text:
            click.echo(printable(text))

    def finish_with_report(self, result: Mapping[str, object], text: str) -> None:
        """As `finish`, for a command whose JSON begins with its diagnostics."""
        self.finish({**self.report.to_json(), **result}, text)

    def write_data(self, data: bytes, is_json: bool) -> None:
        """An export on standard output: UTF-8, whatever the console's encoding. Only a terminal gets it altered."""
        self.show_diagnostics()
        if is_json:
            data = CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", data.decode()).encode()
        elif sys.stdout.isatty():
            data = printable(data.decode().replace("\r\n", "\n")).encode()
        sys.stdout.buffer.write(data)

    def fail(self, report: Report) -> int:
        """End a run that has errors, and return its exit status."""
        if report is not self.report:
            for each in report:
                self.report.add(each)
        self.finish_with_report(self.on_failure, "")
        click.echo(f"Stopped: {self.tally()}.", err=True)
        return 1

    def tally(self) -> str:
        """The count of errors and warnings, in words."""
        counts = [plural(self.report.counts[kind], kind) for kind in ("error", "warning") if self.report.counts[kind]]
        return ", ".join(counts)

    @contextmanager
    def progress(self, stage: str, steps: int) -> Iterator[Callable[[int], None]]:
        """Show progress: a bar on a terminal, and now and then a line when piped."""
        stage, done = printable(stage), 0
        bar: Any = None  # Click's needs no thread, which would rule out forks

        def advance(count: int) -> None:
            nonlocal done, bar
            done += count
            if (now := time.monotonic()) - self._told < (0.1 if bar else _QUIET_SECONDS):
                return
            if sys.stderr.isatty():
                bar = bar or stack.enter_context(click.progressbar(length=steps, label=stage, file=sys.stderr))
                bar.update(min(done, steps) - bar.pos)
            else:
                click.echo(f"{stage}: {min(done, steps):,} of {steps:,}", err=True)
                now += 3
            self._told = now

        with ExitStack() as stack:
            yield advance
            if bar:
                bar.update(steps - bar.pos)


def is_output_error(error: Exception) -> bool:
    """Whether standard output or error refused a write. Those who write files report their own failures."""
    return isinstance(error, OSError) and error.errno in _OUTPUT_ERRORS and error.filename is None


def last_resort(error: BaseException | None) -> Report:
    """An error that nobody foresaw, as a diagnostic. With DECKWRIGHT_DEBUG set, as in the tests, it is raised."""
    if error and os.environ.get(DEBUG):
        raise error
    report = Report()
    report.add(unforeseen(error))
    return report


def command(
    example: str, *, takes_deck: bool = True, ends: bool = True, on_failure: Mapping[str, object] | None = None
) -> Callable[[Callable[..., int | None]], click.Command]:
    """A function becomes a command. It gets a Console first, and may return its exit status."""

    def decorate(function: Callable[..., int | None]) -> click.Command:
        @wraps(function)
        def run(as_json: bool = False, allow_outside: bool = False, **arguments: Any) -> None:
            console = Console(as_json, allow_outside, on_failure or {})
            try:
                status = function(console, **arguments)
            except UsageError as error:
                raise click.UsageError(str(error), click.get_current_context()) from None
            except InputError as error:
                status = console.fail(error.report)
            except KeyboardInterrupt:
                click.echo("\nStopped.", err=True)
                status = 130
            except Exception as error:
                if is_output_error(error) or isinstance(error, click.ClickException):
                    raise
                status = console.fail(last_resort(error))
            sys.exit(status or 0)

        lines = "\n".join(f"  deckwright {line}" for line in example.split("\n"))
        made = click.command(function.__name__, epilog=f"\b\nExample:\n{lines}")(run)
        if takes_deck:
            made.params.insert(0, click.Argument(["deck"], shell_complete=_complete_deck))
            made.params.append(
                click.Option(["--allow-outside"], is_flag=True, help="Let the deck read files outside its folder.")
            )
        if ends:
            made.params.append(click.Option(["--json", "as_json"], is_flag=True, help="Print the result as JSON."))
        return made

    return decorate


def _complete_deck(context: click.Context, parameter: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    from pipeline.jobs.open import bundled_names

    names = [CompletionItem(name) for name in bundled_names() if typed and name.startswith(typed)]
    return names or [CompletionItem(typed, type="file")]


def split(values: tuple[str, ...] | str | None) -> list[str]:
    """A flag's values as a list. A,B and a repeated flag mean the same."""
    text = values if isinstance(values, str) else ",".join(values or ())
    return [part.strip() for part in encodable(text).split(",") if part.strip()]


def pairs(values: tuple[str, ...], flag: str) -> dict[str, str]:
    for value in values:
        if "=" not in value:
            raise UsageError(f"{flag} takes KEY=VALUE, and {value!r} has no =.")
    return {key.strip(): value.strip() for key, _, value in (encodable(each).partition("=") for each in values)}
