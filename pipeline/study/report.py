"""A balance report as a page, as JSON and as a few lines."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from importlib.resources import files

from pipeline.study import charts
from pipeline.study.section import Section, Verdict

_LEVELS = ("problem", "good", "note")


@dataclass(frozen=True)
class Balance:
    title: str
    game: str
    cards: int
    seed: int
    sections: Sequence[Section]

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
            "findings": [{"section": section.key, **asdict(verdict)} for section, verdict in self.verdicts],
            "sections": [
                {
                    "key": section.key,
                    "title": section.title,
                    "method": section.method,
                    "blocks": [{"kind": type(block).__name__.lower(), **asdict(block)} for block in section.blocks],
                }
                for section in self.sections
            ],
        }

    def to_text(self) -> str:
        lines = [f"{self.title}: figures come with their 95% intervals."]
        for _, verdict in self.verdicts:
            lines.append(
                textwrap.fill(verdict.text, 100, initial_indent=f"  {verdict.level:<8} ", subsequent_indent=" " * 11)
            )
        return "\n".join(lines)

    def to_html(self) -> str:
        from jinja2 import Environment, StrictUndefined

        environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
        environment.filters["kind"] = lambda block: type(block).__name__
        source = (files("pipeline.templates") / "balance.html.j2").read_text("utf-8")
        return environment.from_string(source).render(report=self, charts=charts)
