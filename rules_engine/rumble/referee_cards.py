"""The referee's checks on a card as it goes through its steps."""

from rules_engine.rumble.cards import Mode
from rules_engine.rumble.effects import MANEUVERS, CopyDamage, Effect, Modify, Reverse, every_act
from rules_engine.rumble.referee_ledger import Facts, Ledger, Watched, fits

_STEPS = {"play": 3, "you_succeed": 7, "opponent_succeeds": 7.5, "success": 8, "after_damage": 9.3, "damaged": 9.6}


class CardJudge(Ledger):
    def on_play(self, facts: Facts) -> None:
        seat, target, mode = facts["seat"], facts["target"], self.mode(facts["card"], facts["type"])
        is_maneuver = mode.type in MANEUVERS
        if not is_maneuver:
            self.check("S10", seat == self.active, f"{self.name(mode.id)} was played out of turn.")
        elif self.many:
            self.check("M3", target is not None, f"{self.name(mode.id)} named no target.")
        unasked = [target] if is_maneuver else self.left_of(seat)
        self.card = Watched(seat, mode, target, mode.damage if is_maneuver else 0, unasked=unasked)
        self.players[seat].hand.remove(mode.id)
        if target is not None:
            self.targeted[target] = self.attacked[target] = seat

    def on_use(self, facts: Facts) -> None:
        seat, card = facts["seat"], self.cards[facts["card"]]
        mode = next(mode for mode in card.modes if "activate" in mode.at)
        self.check("S11", mode in self.in_play(seat), f"The ability of {card.name} was used from outside the Ring.")
        unasked = [] if card.type == "superstar" else self.left_of(seat)
        self.card = Watched(seat, mode, facts["target"], 0, ability=True, unasked=unasked)
        if facts["target"] is not None:
            self.targeted[facts["target"]] = seat

    def on_ability(self, facts: Facts) -> None:
        assert self.card is not None
        self.all_were_asked(self.card)
        self._note_modifiers(self.card.mode.at["activate"][0])

    def all_were_asked(self, card: Watched) -> None:
        rule = self.rule("S11" if card.ability else "S7", "M3" if self._is_maneuver(card) else "M10")
        self.check(rule, not card.unasked, f"Somebody had no chance to reverse {self.name(card.mode.id)}.")
        self.cost_was_paid(card)

    def cost_was_paid(self, card: Watched) -> None:
        if card.ability and (due := sum(cost.count or 0 for cost in card.mode.at["activate"][0].pay)):
            self.check("S11", card.paid == due, f"The cost of {self.name(card.mode.id)} was not paid first.")

    def _is_maneuver(self, card: Watched) -> bool:
        return card.mode.type in MANEUVERS and not card.ability

    def reach(self, step: float) -> None:
        if card := self.card:
            self.check("S15", step >= card.step, f"Step {int(step)} of {self.name(card.mode.id)} came out of order.")
            card.step = step

    def on_modify(self, facts: Facts) -> None:
        card = self.card
        assert card is not None
        if card.step < 6:
            self.reach(3 if facts["seat"] == card.seat else 4 if facts["seat"] == card.target else 4.5)
        card.changes.append(facts)
        if facts["what"] == "damage" and card.damage is not None:
            card.damage = max(0, card.damage + facts["by"])
        if "rms" in card.mode.traits:
            self.check("S13", facts["giver"] == card.mode.id, f"Another card changed {self.name(card.mode.id)}.")

    def on_effect(self, facts: Facts) -> None:
        effect = self.mode(facts["card"], facts["type"]).effects[facts["index"]]
        self._note_modifiers(effect)
        if self.card is None or effect.when not in _STEPS:
            if self.royal:
                self.check("B4", effect.when != "success", f"{self.name(facts['card'])} counted as played.")
            return
        self.reach(_STEPS[effect.when])
        if any(isinstance(act, CopyDamage) for act in every_act(effect.acts)):
            self.card.damage = None
        if effect.when in ("opponent_succeeds", "damaged"):
            fault = f"{self.name(facts['card'])} reacted to a card that did not name its owner."
            self.check(self.rule("S15", "M5"), facts["seat"] == self.card.target, fault)

    def _note_modifiers(self, effect: Effect) -> None:
        acts = every_act(effect.acts)
        self.timed |= {act.what for act in acts if isinstance(act, Modify) and act.lasts != "this_card"}

    def on_succeed(self, facts: Facts) -> None:
        card = self.card
        assert card is not None
        self.all_were_asked(card)
        self.reach(6)
        if card.mode.type in MANEUVERS:
            self._modifiers_applied(card)
        card.succeeded = True
        self.players[card.seat].ring.append(card.mode)

    def _modifiers_applied(self, card: Watched) -> None:
        givers, name = {(change["seat"], change["giver"]) for change in card.changes}, self.name(card.mode.id)
        for owner, giver, act, plain in self.lasting(card.seat, "damage"):
            bounded = act.card.min_damage is not None or act.card.max_damage is not None
            aimed = owner == card.target or not act.against_you
            if plain and aimed and not bounded and fits(act.card, card.mode, 0) and not self.maybe_blank(owner):
                if "rms" not in card.mode.traits:
                    self.check("S15", (owner, giver.id) in givers, f"{self.name(giver.id)} did not modify {name}.")
                elif giver.id != card.mode.id:
                    self.check("S13", (owner, giver.id) not in givers, f"Another card changed {name}.")

    def on_reverse(self, facts: Facts) -> None:
        stopped, seat, mode = self.card, facts["seat"], self.mode(facts["card"], "reversal")
        assert stopped is not None
        self.check("S7", stopped.mode.type != "reversal" or stopped.ability, "A reversal was reversed.")
        self.players[seat].hand.remove(mode.id)
        self.players[seat].ring.append(mode)
        if not stopped.ability:
            self.players[stopped.seat].ringside.append(stopped.mode.id)
        self.card, self.turn_ends_by = Watched(seat, mode, stopped.seat, mode.damage), "S7"

    def could_reverse(self, seat: int, mode: Mode, zone: str) -> bool | None:
        """None where it hangs on a condition, which the referee does not weigh."""
        card = self.card
        assert card is not None
        changes = [change for change in card.changes if change["zone"] in ("", zone)]
        clauses = [
            effect.conditions
            for effect in mode.effects
            for act in effect.acts
            if isinstance(act, Reverse) and fits(act.card, card.mode, card.damage or 0, card.ability)
            if all(test.zone == zone for test in effect.conditions if test.test == "from")
        ]
        if not clauses or any(change["what"] == "cannot_be_reversed" for change in changes):
            return False
        if (repriced := self.change(seat, "cost", mode)) is None:
            return None
        extra = sum(each["by"] for each in changes if each["what"] == "reversal_cost" and "rms" not in mode.traits)
        if mode.cost + repriced + extra > self.own_fortitude(seat):
            return False
        sure = any(all(test.test == "from" for test in tests) for tests in clauses) and "only_if" not in mode.at
        return sure or None

    def on_damage(self, facts: Facts) -> None:
        card, target, amount, cards = self.card, facts["target"], facts["amount"], list(facts["cards"])
        assert card is not None
        victim, name, is_maneuver = self.players[target], self.name(card.mode.id), card.mode.type in MANEUVERS
        self.reach(9)
        card.dealt = True
        if card.mode.type == "action":
            self.check("S10", False, f"{name} dealt damage as an action.")
        if self.royal and not is_maneuver:
            self.check("B6", False, f"The reversal {name} dealt damage.")
        self.check("S6", card.damage in (None, amount) and target == card.target, f"{name} dealt the wrong damage.")
        self.check("S6", cards == victim.arsenal[::-1][: len(cards)], f"{name} overturned cards not from the top.")
        stopped, last = self.next_is("overturn_reverses"), len(cards) == len(victim.arsenal)
        for point, overturned in enumerate(cards, 1):
            if mode := self.cards[overturned].reversal:
                self._overturned(mode, target, stopped and point == len(cards), last and point == len(cards))
        if stopped and not self.cards[cards[-1]].reversal:
            self.check("S8", False, f"{name} was stopped by a card that is no reversal.")
        if not stopped:
            self.check("S6", len(cards) == min(amount, len(victim.arsenal)), f"{name} overturned the wrong number.")
            if amount > len(victim.arsenal) and not self.royal:
                self.check("S14", self.next_is("pin"), f"Seat {target} could not overturn a card, and was not pinned.")
        del victim.arsenal[max(0, len(victim.arsenal) - len(cards)) :]
        victim.ringside += cards

    def _overturned(self, mode: Mode, target: int, stops: bool, last: bool) -> None:
        assert self.card is not None
        name = self.name(mode.id)
        if self.card.mode.type not in MANEUVERS:
            self.check("S7", not stops, f"The overturned {name} reversed a reversal.")
        elif self.royal and last:
            self.check("B2", not stops, f"{name} reversed as the Arsenal's last card.")
        elif (could := self.could_reverse(target, mode, "arsenal")) is not None:
            self.check("S8", could == stops, f"The overturned {name} {'did not reverse' if could else 'reversed'}.")

    def on_overturn_reverses(self, facts: Facts) -> None:
        card = self.card
        assert card is not None
        self.turn_ends_by = "S8"
        self.check("S8", not self.next_is("effect"), "Text resolved after a reversal by overturning.")
        if card.mode.stun and self.players[card.seat].arsenal:
            # With a stun to draw for, the move ends here with that question.
            fault = f"The stun of {self.name(card.mode.id)} was wrongly {'denied' if self.later else 'offered'}."
            self.check("S9", bool(facts["cancelled"]) == (not self.later), fault)

    def on_stun(self, facts: Facts) -> None:
        drawn = self.later[0].facts["count"] if self.next_is("move") and self.later[0].rule == "S9" else 0
        assert self.card is not None
        self.check("S9", drawn == facts["count"] <= self.card.mode.stun, "The wrong number was drawn for a stun.")

    def close_card(self) -> None:
        """The card has resolved: all that it had to do is done."""
        card, self.card = self.card, None
        if card is None or card.ability:
            return
        name, both_in = self.name(card.mode.id), card.seat not in self.out and card.target not in self.out
        if card.mode.type == "reversal" and card.damage and both_in:
            fault = f"{name} {'dealt' if card.dealt else 'dealt no'} damage."
            self.check("B6" if self.royal else "S7", card.dealt != self.royal, fault)
        if not card.succeeded:
            return
        self.previous = card
        if card.mode.type in MANEUVERS and card.damage and both_in:
            self.check("S10" if len(self.cards[card.mode.id].modes) > 1 else "S6", card.dealt, f"{name} did no damage.")
        if self.royal and "throw_out" in card.mode.traits:
            self.check("B2", not both_in, f"{name} succeeded, and threw nobody out.")
