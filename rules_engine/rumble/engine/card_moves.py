"""The "move" act, which covers draw, discard, overturn, search and recover, and the questions that it asks."""

from collections.abc import Sequence

from rules_engine.core import CHANCE, Rng
from rules_engine.rumble.cards.effects import ANY, PRE_MATCH, Move
from rules_engine.rumble.cards.model import Mode, RumbleCard
from rules_engine.rumble.engine import knowledge, zones
from rules_engine.rumble.engine.in_play import EffectSource, Refusal, immutable
from rules_engine.rumble.engine.knowledge import EVERYONE
from rules_engine.rumble.engine.state import Chance, RumbleQuestion, RumbleState


def move_cards(state: RumbleState, source: EffectSource, act: Move, owner: int) -> None:
    """S13: mandatory text does as much as it can."""
    player = state.players[owner]
    chooser = source.seat if act.by == "you" else owner
    if chooser not in state.circle and act.needs_choice:
        return
    if act.source == "this":
        if source.mode in player.ring:
            zones.leave_ring(state, owner, source.mode)
            zones.put(player, act.to, source.mode.id, EVERYONE)
            zones.log_move(state, source.rule, owner, "this", act.to, [source.mode.id], EVERYONE)
            state.moved += 1
            _tidy(state, source, act, owner, 1)
    elif act.source in ("top", "bottom"):
        if not act.up_to:
            _from_end(state, source, act, owner, act.count or 0)
        elif player.arsenal:
            state.question = HowMany(chooser, source, act, owner)
    elif act.count is None:
        cards = sorted(eligible(state, act, owner))
        _transfer(state, source, act, owner, cards)
        _tidy(state, source, act, owner, len(cards))
    else:
        if act.source == "hand" and chooser != owner:
            look_at_hand(state, chooser, owner)
        elif act.source == "arsenal" and chooser != owner and player.arsenal:
            state.log("S2", "look", seat=chooser, target=owner, at="arsenal", count=len(player.arsenal))
            state.log("S2", "see", seen_by=(chooser,), seat=owner, cards=tuple(sorted(player.arsenal)))
        _next_pick(state, source, act, owner, 0)


def look_at_hand(state: RumbleState, seat: int, owner: int) -> None:
    """M12: only the effect's controller sees it."""
    knowledge.show_hand(state.players[owner], seat)
    rule = state.format.cite("M12")
    state.log(rule, "look", seat=seat, target=owner, at="hand", count=len(state.players[owner].hand))
    state.log(rule, "see", seen_by=(seat,), seat=owner, cards=tuple(state.players[owner].hand))


def eligible(state: RumbleState, act: Move, owner: int) -> list[str]:
    """With an id for each copy, in the zone's order. It may be the zone itself."""
    player = state.players[owner]
    if act.source == "hand":
        zone = player.hand
    elif act.source == "ring":
        zone = _loose_in_ring(state, act, owner)
    else:
        zone = player.ringside if act.source == "ringside" else player.arsenal
    return zone if act.card is ANY else list(filter(state.terms.index.fitting(act.card).__contains__, zone))


def _loose_in_ring(state: RumbleState, act: Move, owner: int) -> list[str]:
    return [mode.id for mode in state.players[owner].ring if may_leave_ring(state.cards[mode.id], act)]


def may_leave_ring(card: RumbleCard, act: Move) -> bool:
    """S13: a Permanent card leaves only by its own text, and a Pre-match card only by text that names its type."""
    return "permanent" not in card.traits and not (card.is_pre_match and set(act.card.types).isdisjoint(PRE_MATCH))


def can_pay(state: RumbleState, seat: int, mode: Mode, costs: Sequence[Move], held: bool = False) -> bool:
    """S13: in full, or not at all. `mode` is the card whose costs they are. If `held` in hand, it cannot pay them."""
    player = state.players[seat]
    for cost in costs:
        count = cost.count or 0
        if held and cost.source == "hand":
            count += state.cards[mode.id].fits(cost.card)
        if cost.source == "hand" and cost.card is ANY:  # nearly every cost
            enough = len(player.hand) >= count
        elif cost.source == "this":
            enough = int(mode in player.ring) >= count
        elif cost.source in ("top", "bottom"):
            enough = len(player.arsenal) >= count
        else:
            enough = len(eligible(state, cost, seat)) >= count
        if not enough:
            return False
    return True


def _from_end(state: RumbleState, source: EffectSource, act: Move, owner: int, count: int) -> None:
    """S6: this is not damage, so it reverses nothing. S14: it can still pin."""
    short = count > len(state.players[owner].arsenal)
    state.moved += min(count, len(state.players[owner].arsenal))
    zones.move_from_end(state, owner, act.source, act.to, count, source.seat, source.rule)
    if short and (act.source, act.to) == ("top", "ringside") and owner in state.circle:
        zones.pin(state, owner, source.seat)


def _next_pick(state: RumbleState, source: EffectSource, act: Move, owner: int, moved: int) -> None:
    player = state.players[owner]
    if moved == act.count or state.ending or (act.until_level and player.fortitude <= source.level):
        left = []
    elif act.source == "hand":  # whether a hidden zone holds a card that fits is not to be learnt from who is asked
        left = player.hand
    else:
        left = player.arsenal if act.source == "arsenal" else eligible(state, act, owner)
    if not left:
        _tidy(state, source, act, owner, moved)
    elif act.by == "random":
        state.question = RandomPick(CHANCE, source, act, owner, moved)
    else:
        if act.source == "arsenal" and act.by == "you" and source.seat != owner:  # until the shuffle that follows
            knowledge.show_top(player, source.seat, len(player.arsenal))
        state.question = CardPick(source.seat if act.by == "you" else owner, source, act, owner, moved)


def _transfer(state: RumbleState, source: EffectSource, act: Move, owner: int, cards: Sequence[str]) -> None:
    if not cards:
        return
    player = state.players[owner]
    state.moved += len(cards)
    # A card that had to fit a filter is shown, to prove that it does.
    public = act.source in zones.FACE_UP or act.to in zones.FACE_UP or act.card is not ANY
    seen = EVERYONE if public else 1 << owner | (act.by == "you" and act.needs_choice) << source.seat
    for card in cards:
        if act.source == "hand":
            zones.leave_hand(player, card, seen)
        elif act.source == "ring":
            zones.leave_ring(state, owner, player.ring[[mode.id for mode in player.ring].index(card)])
        elif act.source == "ringside":
            player.ringside.remove(card)
        else:
            player.arsenal.remove(card)
            player.peeked = {}
        zones.put(player, act.to, card, seen)
    if state.events is not None:
        zones.log_move(state, source.rule, owner, act.source, act.to, cards, seen)
    if act.source == "arsenal" and not player.arsenal:
        state.format.arsenal_emptied(state, owner, source.seat)


def _tidy(state: RumbleState, source: EffectSource, act: Move, owner: int, moved: int) -> None:
    if act.source == "arsenal" or (act.to == "arsenal" and moved):
        state.stack.append((zones.shuffle, owner, source.rule))


@immutable
class HowMany(RumbleQuestion):
    """How many cards to take off an end of the Arsenal."""

    source: EffectSource
    act: Move
    owner: int

    def moves(self, state: RumbleState) -> Sequence[str]:
        return [f"amount {n}" for n in range(min(self.act.count or 0, len(state.players[self.owner].arsenal)) + 1)]

    def refusal(self, state: RumbleState, words: Sequence[str]) -> Refusal:
        return self.source.rule, f"An amount from 0 to {len(self.moves(state)) - 1} is wanted."

    def answer(self, state: RumbleState, move: str) -> None:
        _from_end(state, self.source, self.act, self.owner, int(move[7:]))


@immutable
class CardPick(RumbleQuestion):
    """Which card to move next. `moved` have gone so far."""

    source: EffectSource
    act: Move
    owner: int
    moved: int

    def moves(self, state: RumbleState) -> Sequence[str]:
        picks = [*map(state.terms.index.picks.__getitem__, sorted({*eligible(state, self.act, self.owner)}))]
        if self.act.up_to or not picks:
            picks.append("done")
        return picks

    def refusal(self, state: RumbleState, words: Sequence[str]) -> Refusal:
        if words[0] == "done":
            return "S13", "There is still a card that must be picked."
        if words[0] != "pick":
            return self.source.rule, "A card is to be picked."
        in_ring = self.act.source == "ring" and any(mode.id == words[1] for mode in state.players[self.owner].ring)
        if in_ring and not may_leave_ring(state.cards[words[1]], self.act):
            return "B5" if self.source.rule == "B5" else "S13", "{card} stays in the Ring."
        return self.source.rule, "{card} is not among the cards to pick from."

    def answer(self, state: RumbleState, move: str) -> None:
        if move == "done":
            _tidy(state, self.source, self.act, self.owner, self.moved)
        else:
            _transfer(state, self.source, self.act, self.owner, [move[5:]])
            _next_pick(state, self.source, self.act, self.owner, self.moved + 1)


@immutable
class RandomPick(Chance):
    """Which card moves "at random"."""

    source: EffectSource
    act: Move
    owner: int
    moved: int

    def sample(self, state: RumbleState, rng: Rng) -> str:
        return f"random {rng.choice(sorted(eligible(state, self.act, self.owner)))}"

    def allows(self, state: RumbleState, move: str) -> bool:
        return move.startswith("random ") and move[7:] in eligible(state, self.act, self.owner)

    def refusal(self, state: RumbleState, words: Sequence[str]) -> Refusal:
        return self.source.rule, f"Chance is to pick a card that is in seat {self.owner}'s {self.act.source}."

    def answer(self, state: RumbleState, move: str) -> None:
        _transfer(state, self.source, self.act, self.owner, [move[7:]])
        _next_pick(state, self.source, self.act, self.owner, self.moved + 1)
