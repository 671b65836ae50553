"""The referee's account of a whole match: set-up, turns, rewards and entrances."""

from collections import Counter
from collections.abc import Generator, Sequence

from rules_engine.core import CHANCE
from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.model import RumbleCard
from rules_engine.rumble.referee import card_moves, falls, legality, modifiers, plays
from rules_engine.rumble.referee.card_moves import Cause
from rules_engine.rumble.referee.effects import fire, own_text, perform, ring_text
from rules_engine.rumble.referee.ledger import Attempt, Ledger, MatchOver, Prompt, Script, ask

_STAGES = ("venue", "feud", "stipulation", "manager")
_REWARD = (("ring", "arsenal", 3), ("ringside", "arsenal", 10), ("top", "hand", 3))


def play_match(ledger: Ledger) -> Script:
    """It ends by raising MatchOver."""
    everyone = list(range(len(ledger.players)))
    for seat in everyone:
        yield from card_moves.shuffle(ledger, Cause(seat, "S3"), seat)
    if ledger.options.match == "royal_rumble":
        drawn = sorted(["order", *map(str, everyone)])
        order = [
            int(word) for word in (yield Prompt(CHANCE, "R2", accepts=lambda said: sorted(said) == drawn)).split()[1:]
        ]
        everyone, ledger.waiting = order[:2], order[2:]
    ledger.seating, ledger.circle = everyone, everyone[:]
    modifiers.reread(ledger)

    rule, best = ledger.rule("S3", "M9"), max(ledger.players[seat].superstar.value for seat in everyone)
    tied = [str(seat) for seat in everyone if ledger.players[seat].superstar.value == best]
    if len(tied) > 1:
        tied = (yield Prompt(CHANCE, rule, accepts=lambda said: said[0] == "first" and said[1] in tied)).split()[1:]
    ledger.active = int(tied[0])
    ledger.expect(rule, "first", seat=ledger.active)
    yield from _make_ready(ledger, ledger.whom("each_player", ledger.active))
    while True:
        yield from _between_turns(ledger)
        yield from _turn(ledger)


def _make_ready(ledger: Ledger, seats: Sequence[int]) -> Script:
    """S3: Pre-match cards, then hands, then end-of-pre-match effects."""
    yield from (_place_pre_match if ledger.royal else _play_pre_match)(ledger, seats)
    for seat in seats:
        card_moves.draw(ledger, Cause(seat, "S3"), ledger.players[seat].superstar.hand_size)
    for seat in seats:
        yield from fire(ledger, ring_text(ledger, seat, "end_of_pre_match", "S3"))


def _play_pre_match(ledger: Ledger, seats: Sequence[int]) -> Script:
    """S3: in stages, and then the rest until all pass."""
    played: Counter[int] = Counter()

    def offer(seat: int, stage: str) -> Generator[Prompt, str, bool]:
        held = ledger.players[seat].pre_match
        has_slot, claims = legality.within(4 - played[seat], modifiers.on_player(ledger, "slots", seat), sign=-1)
        for claim in claims if held else ():
            ledger.expect("S3", "", claim)
        if not (held and has_slot):
            return False
        modes = {f"play {card}": ledger.cards[card].modes[0] for card in held}
        fitting = [move for move, mode in modes.items() if (mode.type if mode.type in _STAGES else "") == stage]
        if mode := modes.get((yield ask(seat, "S3", [*fitting, "pass"]))):
            played[seat] += 1
            held.remove(mode.id)
            card_moves.enter_ring(ledger, seat, mode)
            yield from fire(ledger, own_text(ledger, Attempt(seat, mode, None, 0), "success", "S3"))
        return mode is not None

    for stage in _STAGES:
        for seat in seats:
            if stage != "venue" or not any(mode.type == stage for each in ledger.players for mode in each.ring):
                yield from offer(seat, stage)
    asked = passes = 0
    while passes < len(seats):
        passes = 0 if (yield from offer(seats[asked % len(seats)], "")) else passes + 1
        asked += 1


def _place_pre_match(ledger: Ledger, seats: Sequence[int]) -> Script:
    """B4: chosen in secret, and all enter at once. The highest value keeps the Venue."""
    chosen: dict[int, list[str]] = {seat: [] for seat in seats}
    for seat, picks in chosen.items():
        while held := ledger.players[seat].pre_match:
            taken = any(_counts_as_the_one(ledger.cards[card]) for card in picks)
            left = Counter(held) - Counter(picks)
            free = [f"pick {card}" for card in left if not (taken and _counts_as_the_one(ledger.cards[card]))]
            if (move := (yield ask(seat, "B4", [*free, "done"]))) == "done":
                break
            picks.append(move.split()[1])
    for seat, picks in chosen.items():
        for card in picks:
            ledger.players[seat].pre_match.remove(card)
            card_moves.enter_ring(ledger, seat, ledger.cards[card].modes[0])
    order = [seat for seat in ledger.circle if seat not in seats] + list(seats)
    order.sort(key=lambda seat: ledger.players[seat].superstar.value, reverse=True)
    venues = [(seat, mode) for seat in order for mode in ledger.players[seat].ring if mode.type == "venue"]
    for seat, mode in venues[1:]:
        card_moves.leave_ring(ledger, seat, mode)
        ledger.players[seat].removed.append(mode.id)
        ledger.expect("B4", "venue_lost", seat=seat)


def _counts_as_the_one(card: RumbleCard) -> bool:
    return not card.logo or card.type in ("venue", "stipulation", "ppv")


def _turn(ledger: Ledger) -> Script:
    """S4."""
    if ledger.turn or ledger.active not in ledger.circle:
        ledger.active = ledger.left_of(ledger.active)[0]
    while skips := [each for each in ledger.deferred if (each.act.what, each.subject) == ("skip_turn", ledger.active)]:
        ledger.deferred.remove(skips[0])
        ledger.expect("S4", "skip_turn", skips[0].claim, seat=ledger.active)
        ledger.active = ledger.left_of(ledger.active)[0]
    seat, ledger.turn = ledger.active, ledger.turn + 1
    ledger.previous, ledger.turn_ends, ledger.uses, ledger.freed, ledger.played = None, None, Counter(), [], []
    if ledger.timed or ledger.deferred:
        ledger.timed = [each for each in ledger.timed if each.act.lasts in ("until_used", "rest_of_match")]
        ledger.timed += [each for each in ledger.deferred if each.subject == seat]
        ledger.deferred = [each for each in ledger.deferred if each.subject != seat]
        modifiers.reread(ledger)
    ledger.expect(ledger.rule("S4", "M11"), "turn", seat=seat)
    yield from fire(ledger, ring_text(ledger, seat, "start_of_turn", "S4"))
    if not ledger.turn_ends:
        changes = modifiers.on_player(ledger, "draws", seat)
        for each in changes:
            ledger.expect("S4", "", each.claim)
        card_moves.draw(ledger, Cause(seat, "S4"), 1 + sum(each.act.by for each in changes))
    yield from _after_card(ledger)

    for _ in range(100):
        if ledger.turn_ends or (move := (yield legality.turn_prompt(ledger, seat))) == "end":
            break
        verb, card, *rest = move.split()
        target = int(rest.pop()) if rest and rest[-1].isdecimal() else None
        for mode in ledger.cards[card].modes:
            if verb == "use" and "activate" in ledger.texts[mode].at:
                yield from plays.use_ability(ledger, seat, mode, target)
            elif verb == "play" and rest in ([], [mode.type]):
                yield from plays.play_card(ledger, seat, mode, target)
        yield from _after_card(ledger)

    rule, claim = ledger.turn_ends or ("S4", None)
    ledger.expect(rule, "end_turn", claim, seat=seat)
    delayed = [each for card in ledger.played for each in own_text(ledger, card, "end_of_this_turn", "S4")]
    yield from fire(ledger, ring_text(ledger, seat, "end_of_turn", "S4") + delayed)
    if empty := {each: ledger.players[each].emptied_by for each in ledger.circle if not ledger.players[each].arsenal}:
        falls.fall(ledger, "count_out", empty)
    if ledger.turn >= ledger.options.max_turns:
        ledger.expect("S4", "result", ending="unfinished")
        raise MatchOver(())


def _after_card(ledger: Ledger) -> Script:
    """What waits until the current card has resolved. R3: an entrance at once. B5: rewards."""
    ledger.current = None
    while (alone := ledger.waiting and len(ledger.circle) < 2) or ledger.owed:
        if alone:
            ledger.next_entry, ledger.overdue = ledger.turn + 4, max(0, ledger.overdue - 1)
            del ledger.freed[:1]
            yield from _enter(ledger, "R3", ledger.seating.index(ledger.active) + 1)
        elif (seat := ledger.owed.pop(0)) in ledger.circle:
            ledger.expect("B5", "reward", seat=seat)
            moves = [fx.Move(source, to, count=most, up_to=True) for source, to, most in _REWARD]
            yield from perform(ledger, Cause(seat, "B5"), moves)


def _between_turns(ledger: Ledger) -> Script:
    """R4: those overdue take the freed seats. R3: then comes the one who is due."""
    while True:
        yield from _after_card(ledger)
        room = len(ledger.circle) < (ledger.options.ring_cap or len(ledger.players))
        if ledger.overdue and room:
            ledger.overdue -= 1
            yield from _enter(ledger, "R4", ledger.seating.index(ledger.freed.pop(0)))
        elif ledger.turn == ledger.next_entry and len(ledger.waiting) > ledger.overdue:
            ledger.next_entry += 4
            if room:
                yield from _enter(ledger, "R3", ledger.seating.index(ledger.active) + 1)
            else:
                ledger.overdue += 1
                ledger.forbid("R4", "enter")
        else:
            return


def _enter(ledger: Ledger, rule: str, place: int) -> Script:
    seat = ledger.waiting.pop(0)
    ledger.seating.insert(place, seat)
    ledger.circle = [each for each in ledger.seating if each == seat or each in ledger.circle]
    modifiers.reread(ledger)
    ledger.expect(rule, "enter", seat=seat, seats=tuple(ledger.circle))
    yield from _make_ready(ledger, [seat])
    falls.check_last_standing(ledger)
