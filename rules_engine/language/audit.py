"""What `verify` learns by playing a rules file. There is no second referee: the file is the only statement of the game.

Its budgets are in work and not in seconds, so that every machine gives the same result. A unit is about one move.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice

from rules_engine.core import CHANCE, OVER, Audit, Claim, Demonstration, Finding, Option, Rng
from rules_engine.core.audit import COUNT_GAMES
from rules_engine.language import limits
from rules_engine.language.designer_bots import DesignerBot
from rules_engine.language.errors import RulesError, quoted
from rules_engine.language.leaks import Leak, find_leak, stretches
from rules_engine.language.machine import Coverage, Machine
from rules_engine.language.program import Program
from rules_engine.language.state import UNFINISHED, RulesState
from rules_engine.language.table import RulesTable
from rules_engine.language.values import CardCopy
from rules_engine.language.variants import Variant, variants_of
from rules_engine.words import plural

USUAL_GAMES = 1000
_USUAL_WORK = 100_000
_GAME_WORK = 300_000  # after which one game is given up
_LEAK_WORK = 12_000
_LEAK_MOVES = 300  # from the start of a game
_STEPS_A_UNIT = 1000
_MOST_FAULTY_GAMES = 30
_KEEPING_SECRETS = {  # by Leak.kind
    "": "If not, let its holder pick.",
    "set": "If not, keep it out of variables, which everyone sees: read the card itself when it is needed.",
    "show_to": "If not, hide who is shown it, by giving show a list of players.",
}


def audit_rules(
    program: Program,
    options: Sequence[Option],
    defaults: Mapping[str, object],
    bots: Sequence[DesignerBot],
    games: int | None,
    seed: int,
) -> Audit:
    """Play `games`, going round every number of seats and each option. With None, play as many as the budget allows."""
    variants = list(variants_of(program, options, defaults))
    auditor = _Auditor(program, defaults, seed)
    for number, variant in enumerate(islice(cycle(variants), USUAL_GAMES if games is None else max(games, 0))):
        lap = number // len(variants)
        if auditor.must_stop or (games is None and auditor.work > _USUAL_WORK * (1 if lap else 10)):
            break
        # Every other lap, the designer's bots take the seats in turn, with one seat in three left to chance.
        seated = [
            bots[(lap // 2 + seat) % len(bots)] if bots and lap % 2 and (lap + seat) % 3 else None
            for seat in range(variant.players)
        ]
        auditor.play(variant, seated, number)
    return auditor.report()


class _Auditor:
    def __init__(self, program: Program, defaults: Mapping[str, object], seed: int) -> None:
        self.program, self.defaults, self.seed = program, defaults, seed
        self.coverage = Coverage()
        self.games = self.work = self.leak_work = self.faulty = 0
        self.must_stop = False
        self.tables: dict[str, RulesTable] = {}
        self.faults: dict[int, Finding] = {}  # by line, as are leaks
        self.leaks: dict[int, Finding] = {}
        self.unoffered = {row.id for row in program.source.rows if row.count}  # by any pick so far
        self.passed_over: dict[
            str, tuple[int, bool]
        ] = {}  # by card id: a pick's line, and whether from a player's pile
        self.endless: list[tuple[Variant, int, Demonstration | None]] = []

    def play(self, variant: Variant, bots: Sequence[DesignerBot | None], number: int) -> None:
        if (table := self.tables.get(str(variant))) is None:
            table = RulesTable(self.program, variant.players, {**self.defaults, **variant.changed})
            size = len(table.terms.setting.slots) + self.program.source.copies * len(self.program.source.columns)
            self.work += size // 20
            if len(self.tables) * size < 1_000_000:
                self.tables[str(variant)] = table
        self.games += 1
        COUNT_GAMES.get()(1)
        rng, moves, states, work = Rng.stream(self.seed, number, 0), list[str](), list[RulesState](), 0
        try:
            state = table.start(coverage=self.coverage)
            while state.to_move != OVER and work < _GAME_WORK:
                if self.leak_work < _LEAK_WORK and len(states) < _LEAK_MOVES:
                    states.append(state.copy())
                if self.unoffered and state.to_move != CHANCE:
                    work += self.note_offer(state.machine)
                if state.to_move == CHANCE:
                    move = state.sample_chance(rng)
                elif bot := bots[state.to_move]:
                    move, steps = bot.decide(state.view(state.to_move), rng)
                    work += 3 + (steps + 10 * len(state.machine.slots)) // _STEPS_A_UNIT
                else:
                    move = rng.choice(state.legal_moves())
                state.apply(move)
                moves.append(move)
                work += 1
        except RulesError as error:
            self.work += work
            self.note_fault(error, variant)
            return
        work += (limits.GAME_STEPS + limits.STEPS_EARNED * state.turns - state.machine.steps_left) // _STEPS_A_UNIT
        self.work += work
        if state.to_move != OVER or (state.ending == UNFINISHED and state.turns >= table.terms.max_moves):
            self.endless.append((variant, state.turns, None if self.endless else state.record()))
        if states:
            self.look_for_leaks(table, states, moves, rng, work // len(moves))

    def note_offer(self, m: Machine) -> int:
        """Note the cards that this pick offers, and those that lie beside them and are left out. Return the work."""
        assert m.pick
        cards = [option for option in m.pick.options if isinstance(option, CardCopy)]
        self.unoffered.difference_update(card.id for card in cards)
        piles = {m.where[card.index] for card in cards}
        for pile in sorted(piles):
            is_held = m.setting.slots[pile].seat is not None
            for card in self.unoffered.intersection(card.id for card in m.slots[pile]):
                self.passed_over.setdefault(card, (m.pick.line, is_held))
        return sum(len(m.slots[pile]) for pile in piles) // 200

    def note_fault(self, error: RulesError, variant: Variant) -> None:
        fault, record = error.faults[0], error.record
        self.faulty += 1 if not variant.is_guess else 10 * fault.is_limit
        self.must_stop = (fault.is_limit and not variant.is_guess) or self.faulty >= _MOST_FAULTY_GAMES
        when = f"after {plural(len(record.moves), 'move')}" if record and record.moves else "before the first move"
        message = f"{fault.message.rstrip('.')}. This came up with {variant}, {when}."
        found = Finding(
            "rules-error", "warning" if variant.is_guess else "error", message, fault.hint, (), record, fault.line
        )
        self.faults[fault.line] = min(  # an error before a warning, and then the shortest game
            self.faults.get(fault.line, found),
            found,
            key=lambda each: (each.severity, len(each.record.moves) if each.record else 0),
        )

    def look_for_leaks(
        self, table: RulesTable, states: Sequence[RulesState], moves: Sequence[str], rng: Rng, cost: int
    ) -> None:
        """`cost` is the work of one move. A long game gets a sample, so that other games get their share."""
        tries = list(stretches(states))
        rng.shuffle(tries)
        for seat, start, end in tries[:20]:
            if self.leak_work >= _LEAK_WORK:
                break
            self.leak_work += (end - start + 2) * (1 + cost // 3 + len(table.terms.setting.cards) // 100)
            if (leak := find_leak(states, moves, seat, start, end, rng)) and leak.line not in self.leaks:
                record = Demonstration(moves[: leak.moves], table.players, (), table.options)
                self.leaks[leak.line] = _leak_finding(leak, table.names[leak.seat], record)

    def report(self) -> Audit:
        audit, program = Audit(games=self.games), self.program
        audit.checks.update({program.rules[number].id: times for number, times in self.coverage.reached.items()})
        sentences: dict[str, list[str]] = {}
        for column, cells in program.effects.items():
            for card, calls in cells.items():
                for call in calls:
                    audit.claims[Claim(card, len(sentences.setdefault(card, [])))] = self.coverage.done[card, column]
                    sentences[card].append(call.text)
        audit.sentences = sentences
        audit.findings = [found[line] for found in (self.faults, self.leaks) for line in sorted(found)]
        if self.endless:
            variant, turns, record = self.endless[0]
            message = (
                f"{len(self.endless):,} of {plural(self.games, 'game')} did not end. One, with {variant}, was still "
                f"going after {plural(turns, 'move')}. Most moves were random, so people may well finish sooner."
            )
            hint = "Add a rule that ends the game, such as a limit on rounds."
            line = program.outline.functions["game"].line
            audit.findings.append(Finding("endless-game", "warning", message, hint, (), record, line))
        if self.games and not self.faulty:  # a game that broke off proves nothing about what comes later
            audit.findings += self.never_met(audit)
        return audit

    def never_met(self, audit: Audit) -> Iterator[Finding]:
        games = plural(self.games, "game")
        for rule in self.program.rules:
            if not audit.checks[rule.id]:
                message = f"Rule {rule.id} was never reached in {games}: {quoted(rule.text)}"
                hint = "Check the conditions above it. If it is only rare, play more games."
                yield Finding("unreached-rule", "warning", message, hint, line=rule.line)
        acted = {card for card, column in self.coverage.done if self.program.effects[column][card]}
        for row in self.program.source.rows:
            if row.count and row.id not in self.coverage.used:
                message = f"{row.name} was never dealt, picked, shown or moved in play, in {games}."
                hint = "Check that the rules take it out of the box, and that a player can get it."
                yield Finding("unused-card", "warning", message, hint, (row.id,))
            elif row.id in self.unoffered and row.id in self.passed_over and row.id not in acted:
                line, is_held = self.passed_over[row.id]
                message = f"{row.name} could never be picked, in {games}: line {line} always left it out."
                hint = "If players are meant to pick it, check its cells against the options there."
                # A card may well be meant to stay in a hand, as points or as a burden.
                yield Finding("unused-card", "note" if is_held else "warning", message, hint, (row.id,))


def _leak_finding(leak: Leak, who: str, record: Demonstration) -> Finding:
    if leak.is_kept:
        message = f"While {who} picks here, the rules keep a fact about a card that {who} cannot see. Bots can use it."
        hint = "Keep just the card, and work the fact out after the pick, where it is needed. Or show it first."
    else:
        message = f"What {who} sees happen here depends on a card that {who} cannot see."
        hint = "If everyone is meant to know the card, show(…) it first. " + _KEEPING_SECRETS[leak.kind]
    return Finding("hidden-leak", "warning", message, hint, (), record, leak.line)
