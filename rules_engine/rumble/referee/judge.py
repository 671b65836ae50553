"""Holds the engine to the referee's ledger after each move: the steps told, the cards, and the moves now offered."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rules_engine.core import CHANCE, OVER, Audit, Event, Referee
from rules_engine.rumble.engine.state import RumbleState
from rules_engine.rumble.referee.ledger import Expected, Holdings, Ledger, MatchOver, Prompt
from rules_engine.rumble.referee.match import play_match
from rules_engine.rumble.view import view_of

# The kinds of step that the referee expects, each in words.
_STEPS = {
    "shuffle": "seat {seat} shuffles",
    "first": "seat {seat} goes first",
    "venue_lost": "seat {seat} loses the Venue",
    "turn": "seat {seat} takes the turn",
    "skip_turn": "seat {seat} skips a turn",
    "end_turn": "seat {seat}'s turn ends",
    "modify": "{giver} changes {what} by {by}, for {damage} damage",
    "succeed": "{card} enters the Ring",
    "ability": "the ability of {card} resolves",
    "effect": "a sentence of {card} resolves for seat {seat}",
    "scope": "the text hits the seats {seats}",
    "move": "seat {seat} moves {count} from {source} to {to}, showing {cards}",
    "look": "seat {seat} looks at {count} of seat {target}'s cards",
    "reorder": "seat {seat} reorders {count} of seat {target}'s cards",
    "see": "the seats {seen_by} see {cards}",
    "damage": "{card} deals {amount} damage to seat {target}, overturning {cards}",
    "overturn_reverses": "the overturned {card} cancels {cancelled} damage",
    "pin": "seat {seat} is pinned",
    "count_out": "seat {seat} is counted out",
    "out": "seat {seat} goes out",
    "eliminated": "seat {seat} is eliminated",
    "reward": "seat {seat} takes the reward",
    "enter": "seat {seat} enters, and the ring is {seats}",
    "result": "the match ends as {ending}",
}


class RumbleReferee(Referee):
    """Plays each move on its own ledger, and only then looks at what the engine did."""

    def __init__(self, audit: Audit, ledger: Ledger) -> None:
        self.audit, self.check, self.ledger = audit, audit.check, ledger
        for player in ledger.players:
            self.check("S1", self._is_legal_deck(player), f"{player.superstar.name} has a deck that breaks a limit.")
        self.script = play_match(ledger)
        self.prompt = next(self.script)
        self.winners: Sequence[int] = ()

    def rule_for(self, move: str | None) -> str:
        return self.prompt.rule

    def judge(self, before: RumbleState, move: str, after: RumbleState, events: Sequence[Event]) -> None:
        asked, fouls = self.prompt, self.audit.fouls
        if asked.accepts:
            self.check(asked.rule, asked.accepts(move.split()), f"Chance gave {move[:40]!r}, which was not due.")
        if self.audit.fouls > fouls:
            return
        self.ledger.expected = []
        try:
            self.prompt = self.script.send(move)
        except MatchOver as over:
            self.prompt, self.winners = Prompt(OVER, self.ledger.expected[-1].rule), over.winners
        # Each stage waits for the one before, whose foul would make it blame rules that are sound.
        if asked.rule == "R2":
            self.check("R2", list(after.circle) == self.ledger.circle, "The wrong two start in the ring.")
        if self.audit.fouls == fouls:
            self._judge_steps(events, asked)
        if self.audit.fouls == fouls:
            self._judge_cards(before, after)
        if self.audit.fouls == fouls:
            self._judge_question(after)
            self._judge_looks(before, after)

    def _is_legal_deck(self, player: Holdings) -> bool:
        cards = [self.ledger.cards[card] for card in (*player.arsenal, *player.pre_match)]
        titles = Counter(card.name.casefold() for card in cards)
        most = {card: 1 if "unique" in card.traits else 70 if "set_up" in card.traits else 3 for card in cards}
        return (
            len(player.arsenal) == 60
            and len(player.pre_match) <= 10
            and all(
                card.logo in ("", player.superstar.id) and titles[card.name.casefold()] <= most[card] for card in most
            )
            and not {"heel", "face"} <= {trait for card in (*most, player.superstar) for trait in card.traits}
        )

    def _judge_steps(self, events: Sequence[Event], asked: Prompt) -> None:
        """The events must tell of just the expected steps, in order. Where they first differ shows whom to blame."""
        told = [_step_of(event) for event in reversed(events) if event.kind in _STEPS]
        forbidden: list[Expected] = []
        for step in self.ledger.expected:
            if not step.happens:
                forbidden.append(step)
            elif step.kind and not (told and _tells(told[-1], step)):
                due = step if events else step._replace(rule=asked.rule)  # the answer led to nothing at all
                self._blame(due, told[-1] if told else None, forbidden)
                return
            elif step.kind:
                told.pop()
                forbidden = []
            self.check(step.rule, True, "", step.claim)
        if told:
            self._blame(None, told[-1], forbidden)

    def _blame(self, due: Expected | None, told: Expected | None, forbidden: Sequence[Expected]) -> None:
        """The first steps to differ: either `due` was left out, or `told` was put in."""
        culprit = next((step for step in forbidden if told and _tells(told, step)), None)
        if not culprit and told and told.kind in ("effect", "modify") and not (due and due.kind == told.kind):
            culprit = told
        claim = due.claim if due else None
        by = f" by {self.ledger.cards[claim.card].name}" if claim else ""
        wanted = self._words(due) if due else "no more in this move"
        fault = f"What was due{by}: {wanted}. What the engine did: {self._words(told) if told else 'nothing'}."
        self.check((culprit or due or self.prompt).rule, False, fault, claim)

    def _words(self, step: Expected) -> str:
        names = {key: self.ledger.cards[str(step.facts[key])].name for key in ("card", "giver") if step.facts.get(key)}
        return _STEPS[step.kind].format_map({**step.facts, **names})

    def _judge_cards(self, before: RumbleState, after: RumbleState) -> None:
        """The state itself, whatever the events say."""
        ledger, check = self.ledger, self.check
        if (*ledger.circle,) != before.circle or after.circle != before.circle:
            check(ledger.rule("S3", "M8"), list(after.circle) == ledger.circle, "The wrong players are in the ring.")
        for seat, (due, real) in enumerate(zip(ledger.players, after.players, strict=True)):
            same = (due.arsenal, due.ring, due.ringside) == (real.arsenal, real.ring, real.ringside)
            same = same and (sorted(due.hand), tuple(due.pre_match)) == (real.hand, real.pre_match)
            if seat in ledger.seating and seat not in ledger.circle:
                if seat in before.circle or not same:
                    check("M8", same, f"Seat {seat} is out, but its cards remain.")
                continue
            if not (same := same and tuple(due.removed) == real.removed) or seat == before.to_move:
                check("S2", same, f"Seat {seat}'s cards are not where they should be.")
            was, someone_left = before.players[seat], len(after.circle) < len(before.circle)
            if same and (
                someone_left or due.extra or real.extra or (was.ring, was.fortitude) != (real.ring, real.fortitude)
            ):
                fault = f"Seat {seat}'s Fortitude is not what its Ring and card text give."
                check("M7" if someone_left else "S5", real.fortitude == due.fortitude, fault)
            if (due.emptied_by, due.targeted_by, due.attacked_by) != (
                real.emptied_by,
                real.targeted_by,
                real.attacked_by,
            ):
                check("B5" if ledger.royal else "M6", False, f"The wrong player would get the credit for seat {seat}.")
        if ledger.waiting and (ledger.next_entry, ledger.overdue) != (after.next_entry, after.overdue):
            check("R4" if ledger.overdue else "R3", False, "The count to the next entrance is wrong.")
        if after.ending is None and (ledger.current is None) != (after.current is None):
            check("S15", False, "A card is still in play, or has left play early.")
        elif (card := ledger.current) and (play := after.current) and play != before.current:
            same = (card.seat, card.mode, card.target, card.damage) == (play.seat, play.mode, play.target, play.damage)
            check("S15", same, f"{ledger.cards[card.mode.id].name} has the wrong target or damage.")

    def _judge_question(self, after: RumbleState) -> None:
        prompt, check = self.prompt, self.check
        check(
            prompt.rule, after.to_move == prompt.seat, f"Seat {after.to_move} is to move, and not seat {prompt.seat}."
        )
        if after.to_move != prompt.seat or prompt.seat == CHANCE:
            return
        if prompt.seat == OVER:
            rule = "M1" if len(self.winners) > 1 else prompt.rule
            check(rule, list(after.winners) == list(self.winners), "The wrong players won.")
            return
        offered = set(after.legal_moves())
        for move, allowed, rule, claims in prompt.rulings:
            holds = (move in offered) == allowed
            for claim in claims or (None,):
                check(
                    rule, holds, "" if holds else f"{move!r} was wrongly {'refused' if allowed else 'offered'}.", claim
                )
            if not holds:
                return
            offered.discard(move)
        if offered:
            check(prompt.rule, False, f"{min(offered)!r} was wrongly offered.")

    def _judge_looks(self, before: RumbleState, after: RumbleState) -> None:
        """M12, from the views: a look shows the cards to its player, and to nobody else, until they are shuffled."""
        steps = self.ledger.expected
        if self.prompt.seat == CHANCE and steps and isinstance(owner := steps[-1].facts.get("owner"), int):
            self.check("S2", not after.players[owner].peeked, f"Seat {owner}'s Arsenal stays known through a shuffle.")
        for step in steps:
            if step.kind == "reorder" and step is steps[-1]:
                peeked, mask = after.players[int(str(step.facts["target"]))].peeked, 1 << int(str(step.facts["seat"]))
                top = [peeked[at] for at in sorted(peeked)[-int(str(step.facts["count"])) :]]
                self.check("S2", set(top) == {mask}, "The new order of an Arsenal is known to the wrong players.")
        looks = [step for step in steps if step.kind == "look"]
        for look in looks:
            seat, owner, count = (int(str(look.facts[key])) for key in ("seat", "target", "count"))
            stirred = [at for at, step in enumerate(steps) if _stirs(step.kind, step.facts, owner)]
            if stirred and stirred[-1] > steps.index(look):
                continue  # what was seen may be lost from sight again
            seen = view_of(after, seat).corners[owner]
            known = len(seen.known if look.facts["at"] == "hand" else seen.peeked)
            self.check(look.rule, known >= count, f"Seat {seat} did not see what it looked at.")
            for other in () if stirred else {*self.ledger.circle} - {each.facts["seat"] for each in looks}:
                was, now = view_of(before, other).corners[owner], view_of(after, other).corners[owner]
                blind = len(now.known) <= len(was.known) and len(now.peeked) <= len(was.peeked)
                self.check(look.rule, blind, f"Seat {other} saw what was shown to another.")


def _step_of(event: Event) -> Expected:
    whom = {"seat": event.seat, "target": event.target, "seats": event.seats, "seen_by": event.seen_by}
    return Expected(event.rule, event.kind, {**event.facts, **whom, "card": event.card, "cards": event.cards})


def _tells(told: Expected, step: Expected) -> bool:
    return told.kind == step.kind and step.facts.items() <= told.facts.items()


def _stirs(kind: str, facts: Mapping[str, object], seat: int) -> bool:
    """Whether a step moves or shuffles this seat's cards."""
    key = {"move": "seat", "eliminated": "seat", "shuffle": "seat", "damage": "target", "": "owner"}.get(kind)
    return key is not None and facts.get(key) == seat
