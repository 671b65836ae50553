"""The order of play: who is asked what, and what follows each move."""

from collections.abc import Sequence

from rules_engine.core import CHANCE, OVER, IllegalMove, Rng
from rules_engine.lockup import moves, refusals
from rules_engine.lockup.cards import (
    FACES,
    HAND,
    HEAL,
    RING,
    STRIKE,
)
from rules_engine.lockup.effects import Effects
from rules_engine.lockup.position import (
    ACTION,
    ATTACK,
    DEAL,
    DEFENCE,
    ENDED,
    HELD,
    HOLDING,
    LOCK_UP,
    PASS,
    PICK_UP,
    PINNING,
    RESHUFFLE,
    Attack,
)
from rules_engine.lockup.rules import RULES
from rules_engine.lockup.view import LockupView, view_of


class LockupState(Effects):
    __slots__ = ()

    def legal_moves(self) -> Sequence[str]:
        return moves.LEGAL[self.phase](self) if self.to_move >= 0 else ()

    def sample_chance(self, rng: Rng) -> str:
        if self.phase in (LOCK_UP, PINNING):
            return f"roll {rng.choice(FACES)}"
        cards = list(self.discards[moves.shuffler(self)])
        rng.shuffle(cards)
        return f"shuffle {' '.join(cards)}"

    def check(self, move: str) -> None:
        refusals.check(self, move)

    def refuse_after_end(self) -> IllegalMove:
        return IllegalMove(RULES["L22" if self.winners else "L23"], "The match is over.")

    def view(self, seat: int) -> LockupView:
        return view_of(self, seat)

    def apply(self, move: str) -> None:
        phase = self.phase
        if phase == PICK_UP:
            self._pick_up(move)
        elif phase == ACTION:
            self._act(move)
        elif phase == ATTACK:
            self._attack(move)
        elif phase == DEFENCE:
            self._defend(move)
        elif phase == HELD:
            self._break_or_suffer(move)
        elif phase == HOLDING:
            self._keep_or_release(move)
        elif phase == PINNING:
            assert self.pin is not None
            pinner = self.pin.pinner
            self._roll_for_pin(self.pin, int(move[-1]))
            if self.pin is None:
                self._ask_after(pinner)
        elif phase == LOCK_UP:
            self._lock_up(int(move[-1]))
        else:
            self._shuffle(tuple(move.split()[1:]))

    def _lock_up(self, die: int) -> None:
        """L1, L2: the highest goes first, and only those tied for highest roll again."""
        self.log("L1", "roll", seat=self.rolling[len(self.dice)], die=die)
        self.dice += (die,)
        if len(self.dice) < len(self.rolling):
            return
        best = max(self.dice)
        highest = tuple(seat for seat, rolled in zip(self.rolling, self.dice, strict=True) if rolled == best)
        self.rolling, self.dice = highest, ()
        if len(highest) > 1:
            self.log("L2", "tie", seats=highest, die=best)
        else:
            self.active, self.phase, self.rolling = highest[0], DEAL, self.still_in
            self.log("L1", "first", seat=self.active)

    def _shuffle(self, pile: tuple[str, ...]) -> None:
        """L1, L4: the discards become the pile, and the draw goes on."""
        seat = moves.shuffler(self)
        self.piles[seat], self.discards[seat] = pile, ()
        self.unshuffled[seat] = (*self.hands[seat], *[hold.card for hold in self.holds if hold.holder == seat])
        if self.phase == RESHUFFLE:
            self.log("L4", "reshuffle", seat=seat, cards=len(pile))
            self._refill()
            return
        self.log("L1", "shuffle", seat=seat, cards=len(pile))
        self._draw(seat, "L1")
        self.rolling = self.rolling[1:]
        if not self.rolling:
            self._begin_turn(self.active)

    def _begin_turn(self, seat: int) -> None:
        """L3, L4: standing up is automatic."""
        self.active = self.to_move = seat
        self.phase, self.just_left = PICK_UP, False
        if self.events is not None:
            self.log("L1", "turn", seat=seat, turn=self.turns + 1)
        if seat in self.down:
            self.down -= {seat}
            self.log("L3", "stand", seat=seat)

    def _pick_up(self, move: str) -> None:
        """L3: discard any number of cards, then refill."""
        if move == PASS:
            self._refill()
            return
        card = move.removeprefix("discard ")
        self._spend(self.active, card)
        if self.events is not None:
            self.log("L3", "discard", seat=self.active, card=card)

    def _refill(self) -> None:
        """L3, L4. Then a wrestler in a hold must settle that before any attack (L15)."""
        seat = self.active
        self._draw(seat, "L3")
        if len(self.hands[seat]) < HAND:
            if self.discards[seat]:
                self.phase, self.to_move = RESHUFFLE, CHANCE
                return
            self.log("L4", "short_hand", seat=seat, cards=len(self.hands[seat]))
        hold = self.hold_of(seat) if self.holds else None
        self.to_move = seat
        self.phase = ATTACK if hold is None else HOLDING if hold.holder == seat else HELD

    def _attack(self, move: str) -> None:
        """L5, L6, L8: the first card names the target, who is asked after every card."""
        if move == PASS:
            if self.events is not None:
                self.log("L6", "stop" if self.attack else "no_attack", seat=self.active)
            self._end_attack()
            return
        _, card, named = move.split()
        self._spend(self.active, card)
        self.attack = Attack(int(named), card, self.attack.hits if self.attack else 0)
        self.phase, self.to_move = DEFENCE, self.attack.target
        if self.events is not None:
            self.log("L5", "attack", seat=self.active, target=self.to_move, card=card, hits=self.attack.hits)

    def _defend(self, move: str) -> None:
        """L7, L8: a reversal cancels the card and ends the attack. Else it is a hit."""
        assert self.attack is not None
        target, played, hits = self.attack
        if move != PASS:
            reversal = move.removeprefix("play ")
            self._spend(target, reversal)
            self.log("L7", "reverse", seat=target, attacker=self.active, card=reversal, cancelled=played, hits=hits)
            self._end_attack()
            return
        card = self.table.cards[played]
        self.attack = Attack(target, played, hits + 1)
        self._hit(target, card)
        if card.type == STRIKE and target in self.still_in:
            self.phase, self.to_move = ATTACK, self.active
        else:
            self._end_attack()

    def _end_attack(self) -> None:
        """L9, L10: the target is down if any card hit. The action phase follows, unless one is left (L23)."""
        attack, self.attack = self.attack, None
        if attack and attack.hits and attack.target in self.still_in:
            self.down |= {attack.target}
            self.log("L9", "down", seat=attack.target, hits=attack.hits)
        self._ask_for_action(0)

    def _break_or_suffer(self, move: str) -> None:
        """L13, L15: break the hold and attack, or take its damage and skip the turn."""
        seat, hold = self.active, self.hold_of(self.active)
        assert hold is not None
        if move != PASS:
            reversal = move.removeprefix("play ")
            self._spend(seat, reversal)
            self.log("L13", "break", seat=seat, card=reversal)
            self._end_hold(hold, "L13", "broken")
            self.phase = ATTACK
            return
        self._hurt(seat, self.table.cards[hold.card], "L13", "suffer")
        if not self.health[seat]:
            self._go_out(seat, "submission")
        self._end_turn()

    def _keep_or_release(self, move: str) -> None:
        """L14, L15: keep the hold and skip the turn, or release it and attack."""
        hold = self.hold_of(self.active)
        assert hold is not None
        if move == PASS:
            self.log("L14", "keep", holder=hold.holder, target=hold.target, card=hold.card)
            self._end_turn()
        else:
            self._end_hold(hold, "L14", "released")
            self.phase = ATTACK

    def _ask_for_action(self, asked: int) -> None:
        """L11, L12: everyone still in and in no hold, once, clockwise from the attacker."""
        if len(self.still_in) > 1:
            for seat in self.table.clockwise[self.active][asked:]:
                if seat in self.still_in and not (self.holds and self.hold_of(seat)):
                    self.phase, self.to_move = ACTION, seat
                    return
        self._end_turn()

    def _ask_after(self, seat: int) -> None:
        self._ask_for_action((seat - self.active) % self.table.players + 1)

    def _act(self, move: str) -> None:
        """L11: one action card."""
        seat = self.to_move
        if move != PASS:
            _, played, *named = move.split()
            card = self.table.cards[played]
            self._spend(seat, played)
            if card.type == HEAL:
                gained = self._regain(seat, card.health)
                self.log("L11", "heal", seat=seat, card=played, gained=gained, health=self.health[seat])
            elif card.type == RING:
                self._cross_ropes(seat, int(named[0]), played)
            else:
                self._begin_pin(seat, int(named[0]), played)
                self.phase, self.to_move = PINNING, CHANCE
                return
        self._ask_after(seat)

    def _end_turn(self) -> None:
        """L20 to L23: the count rises, and then the match ends or the turn passes clockwise."""
        seat = self.active
        self.turns += 1
        if seat in self.outside and not self.just_left and not self.winners:
            self._count(seat)
        if self.winners:
            self.phase, self.to_move = ENDED, OVER
            self.log("L22", "win", seat=self.winners[0], ending=self.ending, turns=self.turns)
        elif self.turns >= self.table.max_turns:
            self.phase, self.to_move, self.ending = ENDED, OVER, "unfinished"
            self.log("L23", "unfinished", turns=self.turns)
        else:
            for following in self.table.clockwise[seat][1:]:
                if following in self.still_in:
                    self._begin_turn(following)
                    return
