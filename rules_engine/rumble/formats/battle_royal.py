"""Battle Royal: how it differs from multiplayer (B1)."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.rumble.cards.effects import Move
from rules_engine.rumble.cards.model import RumbleCard
from rules_engine.rumble.engine import resolve, set_up, zones
from rules_engine.rumble.engine.in_play import EffectSource, Play, Refusal, Step, immutable
from rules_engine.rumble.engine.match_format import Fallen
from rules_engine.rumble.engine.state import RumbleQuestion, RumbleState
from rules_engine.rumble.formats.multiplayer import MULTIPLAYER, credit, declare, eliminate

REWARD = (
    Move("ring", "arsenal", count=3, up_to=True),
    Move("ringside", "arsenal", count=10, up_to=True),
    Move("top", "hand", count=3, up_to=True),
)


def arsenal_emptied(state: RumbleState, seat: int, by: int) -> None:
    """B2: out that moment."""
    go_out(state, seat, by, "empty")


def throw_out(state: RumbleState, seat: int, by: int) -> None:
    """B2."""
    go_out(state, seat, by, "thrown")


def count_out(state: RumbleState, fallen: Fallen, by_text: bool) -> None:
    """B2: there are none, not even by card text."""
    state.log("B2", "no_count_out", seats=tuple(fallen))


def go_out(state: RumbleState, seat: int, by: int, how: str) -> None:
    earner = credit(state, seat, (by, state.players[seat].attacked_by), {})
    state.log("B2", "out", seat=seat, by=by, how=how)
    eliminate(state, seat)
    if earner is not None:
        state.rewards += (earner,)
    if state.format.settle and not state.in_effect:
        state.format.settle(state)


def settle(state: RumbleState) -> None:
    """B2: the last one standing wins. If one effect left nobody, it is a draw."""
    if len(state.circle) < 2:
        declare(state, "B2", "last_standing", set(state.circle))


def shared_fortitude(each: Sequence[int], option: str | None) -> int:
    """B3: from the Fortitude of each who is in the ring."""
    return max(each, default=0) if option == "highest" else sum(each)


def maneuver_fortitude(state: RumbleState) -> int:
    """B3: shared by all who are now in the ring."""
    each = [state.players[other].fortitude for other in state.circle]
    return shared_fortitude(each, state.terms.options.shared_fortitude)


def pre_match(seats: tuple[int, ...]) -> list[Step]:
    """B4: chosen in secret, and all enter at once."""
    return [*[(_choose, seat) for seat in seats], (_reveal, seats)]


def interlude(state: RumbleState) -> Step | None:
    """B5: the reward waits until the current card has resolved."""
    return (_reward,) if state.rewards else None


def reversal_damage(state: RumbleState, play: Play) -> int:
    """B6: none, whatever the card and whatever the bonus."""
    if play.damage:
        state.log("B6", "no_damage", seat=play.seat, card=play.mode.id, amount=play.damage)
    return 0


def _reward(state: RumbleState) -> None:
    seat, state.rewards = state.rewards[0], state.rewards[1:]
    if seat in state.circle:
        state.log("B5", "reward", seat=seat)
        resolve.perform(state, EffectSource(seat, state.terms.superstars[seat].modes[0], None, "B5"), REWARD)


def comes_free(card: RumbleCard) -> bool:
    """B4: beyond the one. A logo in a legal deck is its player's own."""
    return bool(card.logo) and card.type not in ("stipulation", "venue", "ppv")


def _choose(state: RumbleState, seat: int) -> None:
    if state.players[seat].pre_match:
        state.question = SecretChoice(seat)


def _reveal(state: RumbleState, seats: tuple[int, ...]) -> None:
    """They are not played, so their text for that does not fire."""
    for seat in seats:
        player = state.players[seat]
        for card in player.secret:
            set_up.take_pre_match(state, seat, card)
            zones.enter_ring(state, seat, state.cards[card].modes[0])
        state.log("B4", "place", seat=seat, cards=player.secret)
        player.secret = ()
    state.chosen = ()
    # The higher value keeps the Venue. In a tie, one that was there first stays; else it goes clockwise.
    order = [seat for seat in state.circle if seat not in seats] + list(seats)
    order.sort(key=lambda seat: -state.terms.superstars[seat].value)
    venues = [(seat, mode) for seat in order for mode in state.players[seat].ring if mode.type == "venue"]
    for seat, mode in venues[1:]:
        zones.leave_ring(state, seat, mode)
        state.players[seat].removed += (mode.id,)
        state.log("B4", "venue_lost", seat=seat, card=mode.id, target=venues[0][0])


@immutable
class SecretChoice(RumbleQuestion):
    """B4: which Pre-match cards to put into play."""

    def moves(self, state: RumbleState) -> Sequence[str]:
        player, cards = state.players[self.seat], state.cards
        one_left = all(comes_free(cards[card]) for card in player.secret)
        picks = [
            f"pick {card}"
            for card in dict.fromkeys(player.pre_match)
            if player.secret.count(card) < player.pre_match.count(card) and (one_left or comes_free(cards[card]))
        ]
        return [*picks, "done"]

    def refusal(self, state: RumbleState, words: Sequence[str]) -> Refusal:
        if words[0] == "pick":
            return "B4", f"Seat {self.seat} may not add {{card}} to their Pre-match cards."
        return "B4", f"Seat {self.seat} is to pick a Pre-match card, or to be done."

    def answer(self, state: RumbleState, move: str) -> None:
        if move == "done":
            state.chosen += (self.seat,)
        else:
            state.players[self.seat].secret += (move[5:],)
            state.question = self


BATTLE_ROYAL = replace(
    MULTIPLAYER,
    fortitude_rule="B3",
    pre_match=pre_match,
    shared_fortitude=maneuver_fortitude,
    reversal_damage=reversal_damage,
    arsenal_emptied=arsenal_emptied,
    throw_out=throw_out,
    count_out=count_out,
    settle=settle,
    interlude=interlude,
)
