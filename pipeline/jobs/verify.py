"""The `verify` command's work: findings from a deck's data, refereed games, and the checks of every game."""

from collections import Counter
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Diagnostic, Place, Report
from pipeline.diagnostics.report import MOST_PER_CODE, ReportJson
from pipeline.games import summed_up_findings
from pipeline.games.rules_file.definition import RulesFileDefinition
from pipeline.jobs.play_faults import reporting_faults, save_shown, shown_record
from pipeline.jobs.record_folder import saving_records
from pipeline.jobs.records import Record, deck_path
from pipeline.jobs.seating import Seating, set_table, snapshot_of
from rules_engine.core import Audit, Claim, Game, SetupError, Snapshot, Table
from rules_engine.core.checks import CHECKS, check_game
from rules_engine.language import RulesGame

_MOST_CARDS_CHECKED = 5000  # the general checks copy the whole game many times
_UNREFEREED_GAMES = 10
_OF_RULES_FILES = ("rules-error", "hidden-leak", "endless-game")  # the findings that come with a game
_CHECK_TITLES = {key: title for key, (title, _) in CHECKS.items()}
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


class VerificationJson(TypedDict):
    games: int
    rules: list[Tested]
    checks: list[Tested]
    cards: list[TestedCard]
    files: list[str]


class VerifyJson(ReportJson, VerificationJson):
    """What `verify --json` prints."""


@dataclass
class Verification:
    games: int = 0
    rules: list[Tested] = field(default_factory=list)
    checks: list[Tested] = field(default_factory=list)
    cards: list[TestedCard] = field(default_factory=list)  # those that print rules text
    files: list[Path] = field(default_factory=list)

    def to_json(self) -> VerificationJson:
        files = [str(path) for path in self.files]
        return {"games": self.games, "rules": self.rules, "checks": self.checks, "cards": self.cards, "files": files}


def verify(
    deck: LoadedDeck,
    report: Report,
    count: int | None = None,
    seed: int = 0,
    records: Path | None = None,
    overwrite: bool = False,
) -> Verification:
    """Verify a deck in `count` games, or in as many as its game needs. Findings and broken rules go to the report."""
    if deck.look == "picture":
        message = "The cards are finished pictures, and the numbers inside pictures cannot be checked."
        report.note("not-verified", message, "compare the pictures with the table by eye")
    if not deck.game.has_rules:
        report.note("not-verified", "This deck is for print only, so there are no rules to verify.", None)
        return Verification()
    if isinstance(deck.game, RulesFileDefinition):
        return _verify_rules_file(deck, deck.game, report, count, seed, records, overwrite)
    game, snapshot = deck.game.engine(), snapshot_of(deck, report)
    verified, shown = Verification(), _report_findings(deck, game, snapshot, report, bool(records))
    if records:
        # A finding's earlier records go, even once the deck no longer has it.
        codes = {*summed_up_findings(), *(name.rpartition("-")[0] for name in shown)}
        with saving_records(records, codes, deck, snapshot, report, overwrite) as save:
            verified.files = [save(name, record) for name, record in shown.items()]
    if (audit := game.audit(snapshot, count, seed)) is None:
        message = f"{game.title} has no referee, so nothing tests that its engine does what its rules say."
        report.note("not-verified", f"{message} Only the checks that every game must pass were run.", None)
        verified.games, table = count or _UNREFEREED_GAMES, set_table(deck, Seating(), report)[1]
        verified.checks = _tested(_CHECK_TITLES, check_game(game, table, seed, verified.games), report)
        return verified
    verified.games = audit.games
    verified.rules = _tested({rule.id: rule.title for rule in game.rules}, audit, report)
    verified.cards = _tested_cards(deck, audit, report)
    if audit.games and not audit.broken and sum(card.count for card in deck.cards) <= _MOST_CARDS_CHECKED:
        verified.checks = _tested(_CHECK_TITLES, check_game(game, _usual_table(deck, snapshot), seed), report)
    return verified


def _usual_table(deck: LoadedDeck, snapshot: Snapshot) -> Table:
    """Under the deck's own options, unless they are for another number of players."""
    with suppress(SetupError):
        return deck.game.engine().table(snapshot, options=deck.settings.options)
    return deck.game.engine().table(snapshot)


def _verify_rules_file(
    deck: LoadedDeck,
    definition: RulesFileDefinition,
    report: Report,
    count: int | None,
    seed: int,
    records: Path | None,
    overwrite: bool,
) -> Verification:
    """A rule's `checks` are the times that it was reached. A fault's game is saved even without `records`."""
    game, snapshot = definition.engine(), snapshot_of(deck, report)
    message = "There is no second referee: the rules file is the only statement of this game."
    hint = "write what must always hold as an assert, and verify will test it"
    report.note("not-verified", f"{message} Nothing tests that its code does what its sentences say.", hint)
    verified, seen = Verification(), Counter[str]()
    with ExitStack() as stack:
        if records:
            save = stack.enter_context(saving_records(records, _OF_RULES_FILES, deck, snapshot, report, overwrite))
        audit = game.audit(snapshot, count, seed, deck.settings.options)
        cards = {card.id: card for card in deck.all_cards}
        for found in audit.findings:
            seen[found.code] += 1
            path = None
            if found.record and records:
                path = save(f"{found.code}-{seen[found.code]}.json", shown_record(deck, found.record))
            elif found.record:
                path = save_shown(deck, found.record, report)
            verified.files += [path] if path else []
            at = deck.place(cards[found.cards[0]]) if found.cards else Place(definition.file, found.line, is_text=True)
            shown = str(path) if path else None
            report.add(Diagnostic(found.severity, found.code, found.message, found.hint, at, found.cards, shown))
    faulty = {_rule_above(game, found.line) for found in audit.findings if found.severity == "error"}
    verified.games = audit.games
    verified.rules = [
        Tested(id=rule.id, title=rule.text, checks=audit.checks[rule.id], ok=rule.id not in faulty)
        for rule in game.rules
    ]
    verified.cards = _tested_cards(deck, audit, Report() if faulty else report)
    if audit.games and not any(seen[code] for code in _OF_RULES_FILES):
        with reporting_faults(deck, report, records):
            checked = check_game(game, table := _usual_table(deck, snapshot), seed)
            if checked.checks["copies"] < 2:  # a game of a few moves gives the checks too little to look at
                checked = check_game(game, table, seed, _UNREFEREED_GAMES)
            verified.checks = _tested(_CHECK_TITLES, checked, report)
    return verified


def _rule_above(game: RulesGame, line: int | None) -> str | None:
    """The id of the nearest rule above this line, in the same function."""
    start = max((each.line for each in game.program.outline.functions.values() if each.line <= (line or 0)), default=0)
    return next((rule.id for rule in reversed(game.rule_strings) if start <= rule.line <= (line or 0)), None)


def _tested(titles: Mapping[str, str], audit: Audit, report: Report) -> list[Tested]:
    for key, fault in audit.broken.items():
        report.error("broken-rule", f"The engine broke {key} ({titles[key]}): {fault}", _OUR_FAULT)
    return [
        Tested(id=key, title=title, checks=audit.checks[key], ok=key not in audit.broken)
        for key, title in titles.items()
    ]


def _tested_cards(deck: LoadedDeck, audit: Audit, report: Report) -> list[TestedCard]:
    cards = []
    for card in deck.all_cards:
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
    moot = game.moot_findings(deck.settings.options)
    for index, finding in enumerate(findings):
        if finding.code in moot:
            break  # they come last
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
