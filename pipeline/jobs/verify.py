"""The `verify` command's work: findings from a deck's data, refereed games, and the checks of every game."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Diagnostic, Place, Report
from pipeline.diagnostics.report import MOST_PER_CODE
from pipeline.jobs.record_folder import saving_records
from pipeline.jobs.records import Record, deck_path
from pipeline.jobs.seating import Seating, set_table, snapshot_of
from rules_engine.core import Audit, Claim, Game, Snapshot
from rules_engine.core.checks import CHECKS, check_game

_MOST_CARDS_CHECKED = 5000  # the general checks copy the whole game many times
_UNREFEREED_GAMES = 10
_RECORDED = ("endless-withhold",)  # findings whose earlier records go, even once the deck has none of them
_OUR_FAULT = "this is a fault of Deckwright and not of your deck: please report it, with the deck"


class Tested(TypedDict):
    """A rule, or one of the checks that every game must pass."""

    id: str
    title: str
    checks: int
    ok: bool


class TestedSentence(TypedDict):
    text: str
    checks: int


class TestedCard(TypedDict):
    id: str
    name: str
    checks: int
    sentences: list[TestedSentence]


@dataclass
class Verification:
    games: int = 0
    rules: list[Tested] = field(default_factory=list)
    checks: list[Tested] = field(default_factory=list)
    cards: list[TestedCard] = field(default_factory=list)  # those that print rules text
    files: list[Path] = field(default_factory=list)

    def to_json(self) -> dict[str, object]:
        return vars(self) | {"files": [str(path) for path in self.files]}


def verify(
    deck: LoadedDeck,
    report: Report,
    count: int | None = None,
    seed: int = 0,
    records: Path | None = None,
    overwrite: bool = False,
) -> Verification:
    """Verify a deck in `count` games, or in as many as its game needs. Findings and broken rules go to the report."""
    if deck.layout == "picture":
        message = "The cards are finished pictures, and the numbers inside pictures cannot be checked."
        report.note("not-verified", message, "compare the pictures with the table by eye")
    if not deck.game.has_rules:
        report.note("not-verified", "This deck is for print only, so there are no rules to verify.", None)
        return Verification()
    game, snapshot = deck.game.engine(), snapshot_of(deck, report)
    verified, shown = Verification(), _report_findings(deck, game, snapshot, report, bool(records))
    if records:
        codes = {*_RECORDED, *(name.rpartition("-")[0] for name in shown)}
        with saving_records(records, codes, deck, snapshot, report, overwrite) as save:
            verified.files = [save(name, record) for name, record in shown.items()]
    titles = {key: title for key, (title, _) in CHECKS.items()}
    if (audit := game.audit(snapshot, count, seed)) is None:
        message = f"{game.title} has no referee, so nothing tests that its engine does what its rules say."
        report.note("not-verified", f"{message} Only the checks that every game must pass were run.", None)
        verified.games, table = count or _UNREFEREED_GAMES, set_table(deck, Seating(), report)[1]
        verified.checks = _tested(titles, check_game(game, table, seed, verified.games), report)
        return verified
    verified.games = audit.games
    verified.rules = _tested({rule.id: rule.title for rule in game.rules}, audit, report)
    verified.cards = _tested_cards(deck, audit, report)
    if audit.games and not audit.broken and sum(card.count for card in deck.cards) <= _MOST_CARDS_CHECKED:
        verified.checks = _tested(titles, check_game(game, game.table(snapshot), seed), report)
    return verified


def _tested(titles: Mapping[str, str], audit: Audit, report: Report) -> list[Tested]:
    for key, fault in audit.broken.items():
        report.error("broken-rule", f"The engine broke {key} ({titles[key]}): {fault}", _OUR_FAULT)
    return [
        Tested(id=key, title=title, checks=audit.checks[key], ok=key not in audit.broken)
        for key, title in titles.items()
    ]


def _tested_cards(deck: LoadedDeck, audit: Audit, report: Report) -> list[TestedCard]:
    cards = []
    for card in deck.cards:
        printed = enumerate(audit.sentences.get(card.id, ()))
        if sentences := [TestedSentence(text=text, checks=audit.claims[Claim(card.id, at)]) for at, text in printed]:
            checks = sum(sentence["checks"] for sentence in sentences)
            cards.append(TestedCard(id=card.id, name=card.name, checks=checks, sentences=sentences))
        if not audit.broken and (untested := [f"“{each['text']}”" for each in sentences if not each["checks"]]):
            message = f"No game put this text of {card.name} to the test: {' '.join(untested)}"
            hint = "try more --games; if it stays untested, the deck may never let it happen"
            report.note("untested-text", message, hint, deck.place(card), cards=[card.id])
    return cards


def _report_findings(
    deck: LoadedDeck, game: Game, snapshot: Snapshot, report: Report, wants_records: bool
) -> dict[str, Record]:
    """Report the game's findings. Return the games that show them, by file name, if those are wanted."""
    findings, records = game.findings(snapshot), {}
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
        if wants_records and (shown := finding.record):
            table = game.table(snapshot, shown.players, shown.seats, shown.options)
            record = Record(deck.game, snapshot, table, list(shown.moves), deck_path(deck))
            records[f"{finding.code}-{seen[finding.code]}.json"] = record
    return records
