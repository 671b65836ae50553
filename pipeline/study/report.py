"""A balance report as a page, as JSON and as a few lines."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from pipeline.bundled import TEMPLATES
from pipeline.diagnostics import plural
from pipeline.study import charts
from pipeline.study.section import Block, Section, Verdict

_LEVELS = ("problem", "good", "note")


@dataclass(frozen=True)
class Conditions:
    """What was played for a report: its main sample's players and options, and how each bot plays."""

    game: str
    players: int
    options: Mapping[str, object]
    bots: Mapping[str, str]

    def __str__(self) -> str:
        options = [f"{key}={_as_typed(value)}" for key, value in self.options.items() if value is not None]
        return f"{plural(self.players, 'player')}, with {', '.join(options) or 'no options'}."


def _as_typed(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _block_json(block: Block) -> dict[str, object]:
    return {"kind": type(block).__name__.lower()} | {k: v for k, v in asdict(block).items() if k != "pictures"}


@dataclass(frozen=True)
class Balance:
    title: str
    play: Conditions | None  # None if no game was played
    cards: int
    seed: int
    sections: Sequence[Section]
    narrowing: str = ""  # which cards were counted, if not all

    @property
    def verdicts(self) -> list[tuple[Section, Verdict]]:
        """Every section's verdicts: first what an edit changed, and then problems, good news and notes."""
        found = [(section, verdict) for section in self.sections for verdict in section.verdicts]
        return sorted(found, key=lambda pair: (pair[0].key != "against", _LEVELS.index(pair[1].level)))

    def to_json(self) -> dict[str, object]:
        return {
            "format": 1,
            "title": self.title,
            "seed": self.seed,
            **(asdict(self.play) if self.play else {}),
            "findings": [{"section": section.key, **asdict(verdict)} for section, verdict in self.verdicts],
            "sections": [
                {
                    "key": section.key,
                    "title": section.title,
                    "method": section.method,
                    "blocks": list(map(_block_json, section.blocks)),
                }
                for section in self.sections
            ],
        }

    def to_text(self) -> str:
        head = f"{self.play} Figures come with their 95% intervals." if self.play else f"make-up. {self.narrowing}"
        lines, indent = textwrap.wrap(f"{self.title}: {head}", 100), " " * 11
        for _, verdict in self.verdicts:
            for lead, text in ((f"  {verdict.level:<8} ", verdict.text), (f"{indent}Try: ", verdict.advice)):
                lines += textwrap.wrap(text, 100, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False)
        return "\n".join(lines)

    def to_html(self) -> str:
        from jinja2 import Environment, StrictUndefined

        environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
        environment.filters["kind"] = lambda block: type(block).__name__
        source = (TEMPLATES / "balance.html.j2").read_text("utf-8")
        return environment.from_string(source).render(report=self, charts=charts)
