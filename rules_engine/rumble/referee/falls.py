"""The referee's account of how players go out, and how a match ends."""

from collections.abc import Collection, Mapping, Sequence
from typing import NoReturn

from rules_engine.core import Claim
from rules_engine.rumble.referee.ledger import Ledger, MatchOver
from rules_engine.rumble.referee.modifiers import reread


def fall(ledger: Ledger, how: str, fallen: Mapping[int, int | None], claim: Claim | None = None) -> None:
    """S14, M6: a pin or a count-out. Each fallen seat comes with whoever's doing it was."""
    if ledger.royal:
        ledger.forbid("B2", how)
        return
    for seat in fallen:
        ledger.expect("S14", how, claim, seat=seat)
    left = [seat for seat in ledger.circle if seat not in fallen]
    if not ledger.many:
        _finish(ledger, "S14", how, left)
    if ledger.options.win == "first_fall":
        claimants = []
        for seat, by in fallen.items():
            rivals = [other for other in ledger.opponents(seat) if other in left]
            claimants += [other for other in (by, ledger.players[seat].targeted_by) if other in rivals][:1]
        if claimants:
            _finish(ledger, "M6", how, claimants)
    for seat in fallen:
        _eliminate(ledger, seat, "M6")
    if len({ledger.teams[seat] for seat in left}) < 2:
        _finish(ledger, "M6", how, left)


def check_arsenal(ledger: Ledger, seat: int, by: int) -> None:
    """Call it when `by` has taken cards from an Arsenal."""
    if not ledger.players[seat].arsenal:
        if ledger.royal:
            put_out(ledger, seat, by)
        else:
            ledger.players[seat].emptied_by = by


def put_out(ledger: Ledger, seat: int, by: int, claim: Claim | None = None) -> None:
    """B2, and B5 for who earns the reward."""
    ledger.owed += [other for other in (by, ledger.players[seat].attacked_by) if other in ledger.opponents(seat)][:1]
    ledger.expect("B2", "out", claim, seat=seat)
    _eliminate(ledger, seat, "B1")
    if not ledger.in_effect:
        check_last_standing(ledger)


def check_last_standing(ledger: Ledger) -> None:
    if ledger.royal and len(ledger.circle) < 2:
        if not ledger.waiting:
            _finish(ledger, "B2", "last_standing", ledger.circle)
        ledger.forbid("R1", "result")


def _eliminate(ledger: Ledger, seat: int, rule: str) -> None:
    """M8."""
    player = ledger.players[seat]
    player.arsenal, player.hand, player.ring, player.ringside, player.pre_match = [], [], [], [], []
    ledger.circle.remove(seat)
    ledger.freed.append(seat)
    ledger.timed = [each for each in ledger.timed if seat not in (each.owner, each.subject)]
    ledger.deferred = [each for each in ledger.deferred if seat not in (each.owner, each.subject)]
    if seat == ledger.active:
        ledger.turn_ends = "M8", None
    reread(ledger)
    ledger.expect(rule, "eliminated", seat=seat)


def _finish(ledger: Ledger, rule: str, ending: str, victors: Collection[int]) -> NoReturn:
    """M1: a team wins together. With no one side to name, it is a draw."""
    sides = {ledger.teams[seat] for seat in victors}
    winners: Sequence[int] = [seat for seat, team in enumerate(ledger.teams) if sides == {team}]
    ledger.expect(rule, "result", ending=ending if winners else "draw")
    raise MatchOver(winners)
