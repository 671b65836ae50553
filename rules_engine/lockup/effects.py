"""What cards and dice do to a position. Who moves next is for `state` to say."""

from rules_engine.lockup.cards import (
    COUNT_OUT,
    HAND,
    KICK_OUT_HEALTH,
    PIN_ROUNDS,
    PIN_RUN,
    SUBMISSION,
    WEAK_UNDER,
    Card,
)
from rules_engine.lockup.odds import pin_score
from rules_engine.lockup.position import Hold, Pin, Position

_WAYS_OUT = {"knockout": "L17", "pinfall": "L18", "count_out": "L20", "submission": "L23"}


class Effects(Position):
    __slots__ = ()

    def _spend(self, seat: int, card: str) -> None:
        """L4: from the hand to its player's discards."""
        self.hands[seat].remove(card)
        self.discards[seat] += (card,)

    def _draw(self, seat: int, rule: str) -> None:
        """Up to seven, or as far as the pile goes."""
        hand, pile = self.hands[seat], self.piles[seat]
        if drawn := pile[: HAND - len(hand)]:
            self.piles[seat] = pile[len(drawn) :]
            hand += drawn
            hand.sort()
            if self.events is not None:
                self.log(rule, "draw", seat=seat, cards=len(drawn))
                self.log(rule, "drawn", (seat,), seat=seat, cards=drawn)

    def _regain(self, seat: int, points: int) -> int:
        """L12: health never rises above its start. Returns what was gained."""
        gained = min(points, self.table.full_health[seat] - self.health[seat])
        self.health[seat] += gained
        return gained

    def _end_hold(self, hold: Hold, rule: str, why: str) -> None:
        """L15: the card goes to the holder's discards."""
        self.holds = tuple(other for other in self.holds if other != hold)
        self.discards[hold.holder] += (hold.card,)
        self.log(rule, "hold_ends", holder=hold.holder, target=hold.target, card=hold.card, why=why)

    def _hit(self, target: int, card: Card) -> None:
        """L5, L13, L15, L16: a hit deals its damage, a holder who is hit lets go, and a submission stays on."""
        self._hurt(target, card, "L15" if card.type == SUBMISSION else "L5", "hit")
        if self.holds and (hold := self.hold_of(target)) and hold.holder == target:
            self._end_hold(hold, "L16", "holder_hit")
        if not self.health[target]:
            self._go_out(target, "submission" if card.type == SUBMISSION else "knockout")
        elif card.type == SUBMISSION:
            self.discards[self.active] = self.discards[self.active][:-1]  # it stays on the table
            self.holds += (Hold(self.active, target, card.id),)
            self.log("L13", "hold", holder=self.active, target=target, card=card.id)

    def _hurt(self, seat: int, card: Card, rule: str, kind: str) -> None:
        """L23: health stops at 0."""
        self.health[seat] = max(0, self.health[seat] - card.damage)
        if self.events is not None:
            self.log(rule, kind, seat=seat, card=card.id, damage=card.damage, health=self.health[seat])

    def _cross_ropes(self, seat: int, moved: int, card: str) -> None:
        """L16, L21: crossing ends a hold, and coming back resets the count."""
        self.outside ^= {moved}
        self.counts[moved] = 0
        left = moved in self.outside
        if left and moved == self.active:
            self.just_left = True
        self.log("L11" if left else "L21", "ring", seat=seat, target=moved, card=card, outside=left)
        if hold := self.hold_of(moved):
            self._end_hold(hold, "L16", "ropes")

    def _begin_pin(self, seat: int, target: int, card: str) -> None:
        self.pin = Pin(seat, target)
        dice = self._pin_dice(target)
        self.log("L18", "pin", seat=seat, target=target, card=card, health=self.health[target], dice=dice)

    def _pin_dice(self, target: int) -> int:
        """L18: two dice against a wrestler under 10 health."""
        return 2 if self.health[target] < WEAK_UNDER else 1

    def _roll_for_pin(self, pin: Pin, die: int) -> None:
        """L18, L19: the pinner rolls first, a tie breaks the run, and only a third win running stops the rounds."""
        pinner, target, rounds, run = pin
        if len(self.dice) < self._pin_dice(target):
            self.dice += (die,)
            return
        dice, self.dice = self.dice, ()
        score = pin_score(dice, self.table.strong_pin)
        rounds, run = rounds + 1, run + 1 if score > die else 0
        self.log("L19", "round", seat=pinner, target=target, round=rounds, dice=dice, score=score, against=die, run=run)
        if run == PIN_RUN:
            self._go_out(target, "pinfall")
        elif rounds == PIN_ROUNDS:
            gained = self._regain(target, KICK_OUT_HEALTH)
            self.log("L18", "kick_out", seat=target, gained=gained, health=self.health[target])
        else:
            self.pin = Pin(pinner, target, rounds, run)
            return
        self.pin = None

    def _count(self, seat: int) -> None:
        """L20, L21: at 10 they are out."""
        self.counts[seat] += 1
        self.log("L21", "count", seat=seat, count=self.counts[seat])
        if self.counts[seat] == COUNT_OUT:
            self._go_out(seat, "count_out")

    def _go_out(self, seat: int, how: str) -> None:
        """L23: at once. The last to go out names the ending."""
        self.log(_WAYS_OUT[how], "out", seat=seat, how=how)
        if hold := self.hold_of(seat):
            self._end_hold(hold, "L16", "out")
        self.still_in = tuple(other for other in self.still_in if other != seat)
        self.down -= {seat}
        self.outside -= {seat}
        self.counts[seat] = 0
        self.discards[seat] += tuple(self.hands[seat])
        self.hands[seat] = []
        if len(self.still_in) == 1:
            self.ending, self.winners = how, self.still_in
