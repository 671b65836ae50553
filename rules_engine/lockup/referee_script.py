"""The referee's reading of the rules: a whole match as one script, which stops wherever a move is due.

It takes no logic and no number from the engine, or it would share the engine's mistakes.
"""

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import TypeVar

from rules_engine.core import CHANCE, OVER, Claim
from rules_engine.lockup.referee_scorecard import Scorecard
from rules_engine.lockup.terms import LockupTerms

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Due:
    """Who is to move, for what, and by which rule. A move that is not listed is forbidden by that rule too."""

    seat: int
    phase: str
    rule: str
    moves: dict[str, tuple[str, bool]] = field(default_factory=dict)  # to the rule that decides it, and whether legal


Steps = Generator[Due, str, T]


class MatchScript:
    def __init__(self, terms: LockupTerms, card: Scorecard) -> None:
        self.terms, self.card = terms, card
        self.seats = range(terms.players)
        self.steered_by: list[str] = []  # the rules that chose, since the last move, what is due next
        self.claims = [Claim(wrestler, 0) for wrestler in terms.seats]  # the sentences that the last move tested
        self.ending: str | None = None
        self.stepped_out: set[int] = set()  # in this turn

    def match(self) -> Steps[None]:
        seat = yield from self._lock_up()
        for other in self.seats:
            yield from self._shuffle(other, "deal", "L1")
            self._draw(other, "L1")
        for _ in range(self.terms.max_turns):
            self.stepped_out.clear()
            yield from self._turn(seat)
            self._count(seat)
            if len(self.left()) == 1:
                yield Due(OVER, "ended", "L22")
            seat = next(other for other in self._round_from(seat + 1) if not self.card["out"][other])
        self.ending = "unfinished"
        self.steered_by.insert(0, "L23")
        yield Due(OVER, "ended", "L23")

    def left(self) -> list[int]:
        return [seat for seat in self.seats if not self.card["out"][seat]]

    def _round_from(self, seat: int) -> list[int]:
        return [(seat + step) % len(self.seats) for step in self.seats]

    def _lock_up(self) -> Steps[int]:
        rollers, rule = list(self.seats), "L1"
        while len(rollers) > 1:
            rolls = {}
            for seat in rollers:
                rolls[seat] = yield from self._roll("lock-up", rule)
            rollers = [seat for seat in rollers if rolls[seat] == max(rolls.values())]
            self.steered_by.append(rule)
            rule = "L2"
        return rollers[0]

    def _roll(self, phase: str, rule: str) -> Steps[int]:
        move = yield Due(CHANCE, phase, rule)
        return int(move.split()[1])

    def _shuffle(self, seat: int, phase: str, rule: str) -> Steps[None]:
        pile = (yield Due(CHANCE, phase, rule)).split()[1:]
        # A shuffle that is not just the discards gives a pile that no engine can match.
        self.card.write(rule, "pile", seat, tuple(pile if sorted(pile) == self.card["discards"][seat] else ()))
        self.card.write(rule, "discards", seat, [])

    def _draw(self, seat: int, rule: str) -> None:
        hand, pile = self.card["hand"][seat], self.card["pile"][seat]
        self.card.write(rule, "hand", seat, [*hand, *pile[: 7 - len(hand)]])
        self.card.write(rule, "pile", seat, pile[7 - len(hand) :])

    def _ask(self, seat: int, phase: str, rule: str, moves: dict[str, tuple[str, bool]]) -> Steps[list[str]]:
        """The words of the move after its verb. A card that it names has left the hand."""
        verb, *words = (yield Due(seat, phase, rule, {"pass": (rule, True), **moves})).split()
        if words:
            self.card.move_card("L4" if verb == "play" else rule, seat, words[0])
        return [verb] if verb == "release" else words

    def _in_hand(self, seat: int, *types: str) -> list[str]:
        return [card for card in self.card["hand"][seat] if self.terms.cards[card].type in types]

    def _reversals(self, seat: int, rule: str) -> dict[str, tuple[str, bool]]:
        return {f"play {card}": (rule, True) for card in self._in_hand(seat, "reversal")}

    def _victim_of(self, seat: int) -> int | None:
        return next((other for other, hold in enumerate(self.card["hold"]) if hold and hold[0] == seat), None)

    def _in_a_hold(self, seat: int) -> bool:
        return self.card["hold"][seat] is not None or self._victim_of(seat) is not None

    def _free(self, victim: int | None, rule: str) -> None:
        if victim is not None and (hold := self.card["hold"][victim]):
            self.card.write(rule, "hold", victim, None)
            self.card.write("L15", "discards", hold[0], [*self.card["discards"][hold[0]], hold[1]])

    def _turn(self, seat: int) -> Steps[None]:
        card = self.card
        self.steered_by.append("L1")
        if card["hold"][seat] and not self.terms.pick_up_when_held:
            card.confirm("L15", "down", seat)
            if (yield from self._skips_for_a_hold(seat)):
                self.steered_by.append("L15")
                return
            self.steered_by.insert(0, "L15")
        if card["down"][seat]:
            card.write("L3", "down", seat, False)
        while (yield from self._ask(seat, "pick-up", "L3", {f"discard {c}": ("L3", True) for c in card["hand"][seat]})):
            pass
        self._draw(seat, "L3")
        if len(card["hand"][seat]) < 7 and card["discards"][seat]:
            yield from self._shuffle(seat, "reshuffle", "L4")
            self._draw(seat, "L4")
        if (yield from self._skips_for_a_hold(seat)):
            self.steered_by.append("L15")
            return
        yield from self._attack(seat)
        for other in self._round_from(seat):
            if len(self.left()) == 1:
                self.steered_by.append("L23")
                return
            if self._in_a_hold(other) or card["out"][other]:
                self.steered_by.append("L12")
            else:
                yield from self._action(other)

    def _skips_for_a_hold(self, seat: int) -> Steps[bool]:
        if hold := self.card["hold"][seat]:
            words = yield from self._ask(seat, "held", "L13", self._reversals(seat, "L13"))
            self.claims.append(Claim(hold[1], 1))
            if words:
                self.claims.append(Claim(words[0], 1))
                self._free(seat, "L13")
                self.steered_by.append("L13")
                return False
            self.card.confirm("L15", "down", seat)
            self._damage(seat, hold[1], "L13")
            return True
        if (victim := self._victim_of(seat)) is None:
            return False
        if not (yield from self._ask(seat, "holding", "L14", {"release": ("L14", True)})):
            self.card.confirm("L14", "hold", victim)
            self.claims.append(Claim(self.card["hold"][victim][1], 2))
            return True
        self._free(victim, "L14")
        self.steered_by.append("L15")
        return False

    def _attack(self, seat: int) -> Steps[None]:
        card, target, hits = self.card, None, 0
        while words := (yield from self._ask(seat, "attack", "L5", self._attack_moves(seat, target, hits))):
            played, target = self.terms.cards[words[0]], int(words[1])
            self.steered_by.append("L8")
            if answer := (yield from self._ask(target, "defence", "L7", self._reversals(target, "L7"))):
                self.claims.append(Claim(answer[0], 0))
                card.confirm("L7" if hits else "L8", "health", target)
                if card["hold"][target]:
                    card.confirm("L16", "hold", target)
                card.write("L10", "down", target, card["down"][target] or hits > 0 or self.terms.down_after == "attack")
                self.steered_by.append("L8")
                return
            hits += 1
            self.claims.append(Claim(played.id, 0))
            self._free(self._victim_of(target), "L16")
            self._damage(target, played.id, "L15" if played.type == "submission" else "L5")
            if card["out"][target]:
                self.steered_by.append("L23")
                return
            self.steered_by.append("L5")
            if played.type == "special" or (played.type == "strike" and hits == 3 and self._in_hand(seat, "strike")):
                self.claims.append(Claim(played.id, 1))
            if played.type == "submission":
                card.write("L13", "hold", target, (seat, played.id))
                others = list(card["discards"][seat])
                others.remove(played.id)
                card.write("L15", "discards", seat, others)
                self.steered_by[-1] = "L12"
            if played.type != "strike":
                break
        if target is not None:
            card.write("L15" if played.type == "submission" else "L9", "down", target, True)

    def _attack_moves(self, seat: int, target: int | None, strikes: int) -> dict[str, tuple[str, bool]]:
        moves, outside = {}, self.card["outside"]
        for card in self._in_hand(seat, "strike", "special", "submission"):
            kind = self.terms.cards[card].type
            for other in self.seats:
                if self.card["out"][other]:
                    verdict = "L23", False
                elif other == seat or (kind == "strike" and strikes == 3):
                    verdict = "L5", False
                elif target not in (None, other) or outside[other] != outside[seat]:
                    verdict = "L6", False
                elif kind == "submission" and self._in_a_hold(other):
                    verdict = "L16", self.card["hold"][other] is None
                else:
                    verdict = "L5" if strikes else "L6", True
                moves[f"play {card} {other}"] = verdict
        return moves

    def _damage(self, seat: int, played: str, rule: str) -> None:
        attack = self.terms.cards[played]
        self.card.change_health(rule, seat, -1 if attack.type == "strike" else -attack.damage)
        if self.card["health"][seat] == 0:
            self._go_out(seat, "submission" if attack.type == "submission" else "knockout", "L17")

    def _go_out(self, seat: int, ending: str, rule: str) -> None:
        card, self.ending = self.card, ending
        self._free(seat, "L16")
        self._free(self._victim_of(seat), "L16")
        card.write(rule, "out", seat, True)
        card.write("L23", "discards", seat, [*card["discards"][seat], *card["hand"][seat]])
        for fact, value in ("hand", []), ("down", False), ("outside", False), ("count", 0):
            card.write("L23", fact, seat, value)

    def _action(self, seat: int) -> Steps[None]:
        card = self.card
        hampered = card["down"][seat] or card["outside"][seat]
        moves = {f"play {heal}": ("L12", True) for heal in self._in_hand(seat, "heal")}
        for other in self.seats:
            for ring in self._in_hand(seat, "ring"):
                rule = "L23" if card["out"][other] else "L12" if hampered else "L11"
                moves[f"play {ring} {other}"] = rule, not card["out"][other]
            for pin in self._in_hand(seat, "pin"):
                exposed = card["down"][other] and not card["outside"][other] and not self._in_a_hold(other)
                moves[f"play {pin} {other}"] = "L19", exposed and not hampered
        if words := (yield from self._ask(seat, "action", "L11", moves)):
            played = self.terms.cards[words[0]]
            self.claims.append(Claim(played.id, 0))
            if played.type == "heal":
                card.change_health("L11", seat, played.health)
            elif played.type == "ring":
                self._cross(int(words[1]))
            else:
                yield from self._pin(int(words[1]), played.id)

    def _cross(self, seat: int) -> None:
        self._free(seat, "L16")
        self._free(self._victim_of(seat), "L16")
        if self.card["outside"][seat]:
            self.card.write("L21", "count", seat, 0)
        else:
            self.stepped_out.add(seat)
        self.card.write("L11", "outside", seat, not self.card["outside"][seat])

    def _pin(self, target: int, played: str) -> Steps[None]:
        wins = ""
        for _ in range(5):
            dice = [(yield from self._roll("pinning", "L18"))]
            if self.card["health"][target] < 10:
                self.claims.append(Claim(self.terms.seats[target], 1))
                dice.append((yield from self._roll("pinning", "L18")))
            self.card.confirm("L18", "out", target)
            self.card.confirm("L18", "health", target)
            against = yield from self._roll("pinning", "L18")
            score = max(dice) if self.terms.strong_pin == "highest" else sum(dice)
            wins += "w" if score > against else "-"
            if wins.endswith("www"):
                self._go_out(target, "pinfall", "L18")
                self.claims.append(Claim(played, 1))
                self.steered_by.append("L19")
                return
            self.card.confirm("L19", "out", target)
            self.card.confirm("L19", "health", target)
            self.steered_by.append("L19")
        self.card.confirm("L19", "down", target)
        self.card.change_health("L18", target, 2)
        self.claims += Claim(played, 1), Claim(played, 2)

    def _count(self, seat: int) -> None:
        if self.card["outside"][seat] and len(self.left()) > 1:
            count = self.card["count"][seat] + (seat not in self.stepped_out)
            self.card.write("L21", "count", seat, count)
            self.card.confirm("L20", "out", seat)
            if count == 10:
                self._go_out(seat, "count_out", "L20")
