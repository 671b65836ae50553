"""The referee's checks on who is asked, and on the moves that they are offered."""

from collections.abc import Sequence

from rules_engine.rumble.battle_royal import SecretChoice
from rules_engine.rumble.cards import Mode
from rules_engine.rumble.effects import MANEUVERS, Move
from rules_engine.rumble.moving import Pick
from rules_engine.rumble.referee_ledger import fits
from rules_engine.rumble.referee_match import MatchJudge
from rules_engine.rumble.resolve import Offer
from rules_engine.rumble.state import RumbleState
from rules_engine.rumble.timing import Reversing
from rules_engine.rumble.turn import Turn


class QuestionJudge(MatchJudge):
    def judge_question(self, state: RumbleState) -> None:
        seat, moves = state.to_move, state.legal_moves()
        match state.question:
            case Turn():
                self.close_card()
                self.timed = {bonus.modify.what for bonus in state.lasting}
                self._turn(seat, moves)
            case Reversing():
                self._reversing(seat, moves)
            case Offer(effect=effect, source=source) if effect.pay:
                able = all(self._held(seat, cost, source.mode) >= (cost.count or 0) for cost in effect.pay)
                self.check("S13", ("yes" in moves) == able, "An optional cost was not held to being paid in full.")
            case Pick(act=act, owner=owner, source=source):
                self._pick(act, owner, source.rule, moves)
            case SecretChoice():
                player = state.players[seat]
                taken = any(map(self.counts_as_the_one, player.secret))
                for card in set(player.pre_match) - set(player.secret):
                    allowed = not (taken and self.counts_as_the_one(card))
                    self.check(
                        "B4", (f"pick {card}" in moves) == allowed, f"{self.name(card)} was wrongly allowed, or not."
                    )

    def _turn(self, seat: int, moves: Sequence[str]) -> None:
        self.nothing_is_owed()
        self.check("S4", seat == self.active and "end" in moves, "The wrong player has the turn, or cannot end it.")
        if self.turn_ends_by:
            self.check(self.turn_ends_by, False, "The turn went on when it should have ended.")
        if self.waiting:
            self.check("R3", len(self.circle) > 1, "Play went on with one in the ring, and nobody entered.")
        elif self.royal:
            self.check("B2", len(self.circle) > 1, "Play went on with one left standing.")
        offered: dict[str, list[int | None]] = {}
        for words in (move.split() for move in moves if move.startswith("play ")):
            aimed = len(words) > 2 and words[-1].isdecimal()
            offered.setdefault(" ".join(words[1 : -1 if aimed else None]), []).append(int(words[-1]) if aimed else None)
        for card in set(self.players[seat].hand):
            for mode in self.cards[card].modes:
                twin = any(other.words in offered for other in self.cards[card].modes if other is not mode)
                self._playable(seat, mode, offered.get(mode.words, []), twin)

    def _playable(self, seat: int, mode: Mode, targets: list[int | None], twin_offered: bool) -> None:
        name = self.name(mode.id)
        if mode.type == "reversal":
            self.check("S7", not targets, f"The reversal {name} could be played on its owner's turn.")
            return
        for target in targets:
            if target in self.waiting:
                self.check("R3", False, f"{name} could touch a player who waits to enter.")
            elif target in self.out:
                self.check("M8", False, f"{name} could touch a player who is out.")
        if targets and len(self.opponents(seat)) < len(self.circle) - 1:
            self.check("M2", {*targets} <= {None, *self.opponents(seat)}, f"{name} could be played on a partner.")
        if "only_if" in mode.at or (repriced := self.change(seat, "cost", mode)) is None:
            return
        affordable = mode.cost + repriced <= self.fortitude(seat, mode)
        if affordable and "only_after" in mode.at:
            self._follow_up(seat, mode, targets)
            return
        if twin_offered and mode.cost + repriced <= self.own_fortitude(seat):
            self.check("S10", bool(targets), f"A mode of the hybrid {name} was not offered.")
            return
        fault = f"{name} was {'refused with' if affordable else 'allowed without'} the Fortitude for it."
        self.check("B3" if self.royal else "S5", bool(targets) == affordable, fault)
        if targets and mode.type in MANEUVERS and len(self.circle) > 2:
            self.check("M1", {*targets} >= {*self.opponents(seat)}, f"{name} could not be played on every opponent.")

    def _follow_up(self, seat: int, mode: Mode, targets: list[int | None]) -> None:
        last, name = self.previous, self.name(mode.id)
        follows = last is not None and fits(mode.at["only_after"][0].card, last.mode, last.damage or 0)
        if last and last.target in self.out:
            self.check("M4", not targets, f"{name} could follow a card whose target is out.")
            return
        if follows or not self.maybe("lift_only_after", seat):
            self.check("S12", bool(targets) == follows, f"{name} was wrongly {'refused' if follows else 'allowed'}.")
        if targets and last and last.target is not None and len(self.opponents(seat)) > 1:
            self.check("M4", targets in ([None], [last.target]), f"The follow-up {name} could change its target.")

    def _reversing(self, seat: int, moves: Sequence[str]) -> None:
        card = self.card
        assert card is not None
        name = self.name(card.mode.id)
        self.reach(5)
        self.cost_was_paid(card)
        if card.mode.type == "superstar":
            self.check("S11", False, f"The ability of {name} could be reversed.")
            return
        rule = self.rule("S7", "M3" if card.mode.type in MANEUVERS and not card.ability else "M10")
        self.check(rule, card.unasked[:1] == [seat], f"Seat {seat} was asked to reverse {name} out of its place.")
        card.unasked = card.unasked[1:]
        self.check("S7", "pass" in moves, "A reversal from hand was not optional.")
        for held in set(self.players[seat].hand):
            mode = self.cards[held].reversal
            if (could := mode and self.could_reverse(seat, mode, "hand")) is not None:
                fault = f"{self.name(held)} could {'not ' if could else ''}reverse {name}."
                self.check("S11" if card.ability else "S7", (f"reverse {held}" in moves) == could, fault)

    def _held(self, seat: int, cost: Move, mode: Mode) -> int:
        player = self.players[seat]
        if cost.source == "this":
            return int(mode in player.ring)
        zone = {"hand": player.hand, "ringside": player.ringside}.get(cost.source, player.arsenal)
        if cost.source == "ring":
            zone = [each.id for each in player.ring if not self._stays(each.id, cost)]
        return sum(any(fits(cost.card, each, each.damage) for each in self.cards[card].modes) for card in zone)

    def _stays(self, card_id: str, act: Move) -> bool:
        card = self.cards[card_id]
        named = any(kind in act.card.types for kind in ("pre_match", "venue", "feud", "stipulation", "manager", "ppv"))
        return "permanent" in card.traits or (card.is_pre_match and not named)

    def _pick(self, act: Move, owner: int, rule: str, moves: Sequence[str]) -> None:
        if not act.up_to and len(moves) > 1:
            self.check("S13", "done" not in moves, "Mandatory text could be declined.")
        for card in {mode.id for mode in self.players[owner].ring} if act.source == "ring" else ():
            if self._stays(card, act):
                fault = f"{self.name(card)} could be taken from the Ring."
                self.check("B5" if rule == "B5" else "S13", f"pick {card}" not in moves, fault)
