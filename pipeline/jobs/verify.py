"""`verify`."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pipeline import games
from pipeline.build.output import write_file
from pipeline.deck.model import Deck
from pipeline.diagnostics import Diagnostic, Place, Report
from pipeline.diagnostics.report import MOST_PER_CODE
from pipeline.jobs.records import Record, deck_path
from rules_engine.core import Finding, Game, Snapshot


@dataclass
class Verified:
    games: int = 0
    rules: list[dict[str, Any]] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return {"games": self.games, "rules": self.rules, "files": [str(path) for path in self.files]}


def verify(
    deck: Deck, report: Report, count: int | None = None, seed: int = 0, records: Path | None = None
) -> Verified:
    """Findings and broken rules go to the report."""
    if deck.layout == "picture":
        message = "The cards are finished pictures, and the numbers inside pictures cannot be checked."
        report.note("not-verified", message, "compare the pictures with the table by eye")
    if deck.game == games.PRINT_ONLY:
        report.note("not-verified", "This deck is for print only, so there are no rules to verify.", None)
        return Verified()
    game, snapshot = games.engine(deck.game), games.data(deck.game).snapshot(deck)
    verified = Verified(files=_report_findings(deck, game, snapshot, report, records))
    audit = game.audit(snapshot, count, seed)
    verified.games = audit.games
    for rule in game.rules:
        verified.rules.append(
            {"id": rule.id, "title": rule.title, "checks": audit.checks[rule.id], "ok": rule.id not in audit.broken}
        )
        if rule.id in audit.broken:
            hint = "this is a fault of Deckwright and not of your deck: please report it, with the deck"
            report.error("broken-rule", f"The engine broke {rule.id} ({rule.title}): {audit.broken[rule.id]}", hint)
    return verified


def _report_findings(deck: Deck, game: Game, snapshot: Snapshot, report: Report, records: Path | None) -> list[Path]:
    findings, files = game.findings(snapshot), []
    seen: Counter[str] = Counter()
    for index, finding in enumerate(findings):
        seen[finding.code] += 1
        # There can be millions, made on demand; once only this code is left, the rest are just counted.
        if seen[finding.code] > MOST_PER_CODE and findings[len(findings) - 1].code == finding.code:
            report.omitted[finding.code] += len(findings) - index
            report.counts[finding.severity] += len(findings) - index
            break
        card = deck.by_id.get(finding.cards[0]) if finding.cards else None
        at = deck.place(card) if card else Place()
        report.add(Diagnostic(finding.severity, finding.code, finding.message, finding.hint, at, finding.cards))
        if records and finding.record:
            files.append(path := records / f"{finding.code}-{seen[finding.code]}.json")
            write_file(path, _record(deck, game, snapshot, finding).to_bytes(path), report)
    return files


def _record(deck: Deck, game: Game, snapshot: Snapshot, finding: Finding) -> Record:
    shown = finding.record or {}
    table = game.table(snapshot, shown.get("players"), shown.get("seats", ()), shown.get("options"))
    return Record(game, snapshot, table, list(shown["moves"]), deck_path(deck))
