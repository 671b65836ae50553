"""Modifiers: which are in force, and what they do to a card."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter

from rules_engine.rumble.cards.effects import AMOUNTS, ONE_USE, TURN_ENDS, WHILE_PLAYED, Modify
from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.engine.conditions import fixed_modifier, hold
from rules_engine.rumble.engine.in_play import Bonus, EffectSource, Play
from rules_engine.rumble.engine.player import PlayerZones
from rules_engine.rumble.engine.state import RumbleState

AS_PLAYED = "as_played"  # in `PlayerZones.in_force`, one entry for all of WHILE_PLAYED, since their order counts
_OUTLASTS_TURN = ("until_used", "rest_of_match")
_REFRESHES = ("blank", "fortitude")
_NO_CARD_FOLLOWS = ("damaged", *TURN_ENDS)  # on your own turn only a reversal damages you, and that ends it
_works_in_ring = attrgetter("works_in_ring")


def whom(state: RumbleState, source: EffectSource, who: str) -> Sequence[int]:
    """M13: "all" goes clockwise. M2: text about an opponent never reaches a partner."""
    if who == "you":
        return (source.seat,) if source.seat in state.circle else ()
    if who == "each_player":
        return state.clockwise(source.seat)
    opponents = state.opponents[source.seat]
    if who == "each_opponent":
        return opponents
    one = source.target if who == "target" else source.chosen
    return (one,) if one is not None and one in opponents else ()


def refresh(state: RumbleState) -> None:
    """Work out afresh whose Ring cards have text that works, whom their modifiers touch, and extra Fortitude."""
    players, circle = state.players, state.circle
    bonuses: list[Bonus] = []
    for seat, player in enumerate(players):
        player.working = player.standing = ()
        if player.extra:
            player.fortitude, player.extra = player.fortitude - player.extra, 0
        if player.in_ring:
            player.working = (state.terms.superstars[seat].modes[0], *filter(_works_in_ring, player.ring))
        player.by_when = _by_when(player.working)
    for seat in circle:
        if "in_ring" in players[seat].by_when:
            bonuses += _given(players[seat].by_when["in_ring"], seat, state.opponents[seat], circle)
    blanks = []
    for bonus in (*bonuses, *state.lasting):
        if bonus.modify.what == "blank" and bonus.modify.lasts not in ONE_USE:
            blanks.append(bonus)
    for bonus in _blank_out(state, blanks, bonuses) if blanks else bonuses:
        players[bonus.subject].standing += (bonus,)
    for seat, player in enumerate(players):
        _gather(state, seat)
        if "fortitude" in player.in_force:
            player.extra = sum(bonus.modify.by for bonus in player.in_force["fortitude"])
            player.fortitude += player.extra


@lru_cache(maxsize=4096)
def _by_when(working: tuple[Mode, ...]) -> Mapping[str, tuple[Mode, ...]]:
    found: dict[str, tuple[Mode, ...]] = {}
    for mode in working:
        for when in mode.at:
            found[when] = (*found[when], mode) if when in found else (mode,)
    return found


@lru_cache(maxsize=1024)
def _given(modes: tuple[Mode, ...], seat: int, opponents: tuple[int, ...], circle: tuple[int, ...]) -> list[Bonus]:
    """The bonuses that one player's working cards give. Such text has no target."""
    subjects = {"you": (seat,), "each_opponent": opponents, "each_player": circle}
    return [
        Bonus(seat, subject, mode, act, effect.conditions)
        for mode in modes
        for effect in mode.at["in_ring"]
        for act in effect.acts
        if isinstance(act, Modify)
        for subject in subjects.get(act.who, ())
    ]


def _gather(state: RumbleState, seat: int) -> None:
    """Bring a player's `in_force` up to date. Whatever changes `state.lasting` calls this, or `refresh`."""
    in_force: dict[str, tuple[Bonus, ...]] = {}
    for bonus in state.players[seat].standing + state.lasting:
        if bonus.subject == seat and bonus.armed:
            what = AS_PLAYED if bonus.modify.what in WHILE_PLAYED else bonus.modify.what
            in_force[what] = (*in_force[what], bonus) if what in in_force else (bonus,)
    state.players[seat].in_force = in_force


def _blank_out(state: RumbleState, blanks: list[Bonus], bonuses: list[Bonus]) -> list[Bonus]:
    """Stop the blanked cards working, and return the bonuses that are left."""
    for bonus in blanks:
        player = state.players[bonus.subject]
        if bonus.armed:
            player.working = tuple(m for m in player.working if not touches(state, bonus, m, m.damage, None))
            player.by_when = _by_when(player.working)
    # Blanking is not itself blanked, so that two such cards cannot undo each other without end.
    return [b for b in bonuses if b.modify.what == "blank" or b.mode in state.players[b.owner].working]


def is_restricted(mode: Mode) -> bool:
    """S13: other cards cannot change an RMS card's numbers or text."""
    return "rms" in mode.traits


def touches(state: RumbleState, bonus: Bonus, mode: Mode, damage: int, target: int | None) -> bool:
    modify = bonus.modify
    return (
        mode.fits(modify.card, damage)
        and not is_restricted(mode)
        and (target == bonus.owner or not modify.against_you)
        and (modify.lasts not in ONE_USE or _uses_up(bonus, mode, target))
        and (not bonus.conditions or hold(state, bonus.conditions, bonus.owner, None))
    )


def _uses_up(bonus: Bonus, mode: Mode, target: int | None) -> bool:
    modify = bonus.modify
    if modify.lasts == "until_used":
        return mode.fits(modify.card, mode.damage) and (not modify.against_you or target == bonus.owner)
    return mode.is_maneuver or (modify.lasts == "next_card" and mode.type == "action")


def on_card(state: RumbleState, seat: int, mode: Mode, target: int | None, what: str) -> list[Modify]:
    """The modifiers of one kind on a card that has yet to be played: others' and its own."""
    found, in_force = [], state.players[seat].in_force
    if what in in_force:
        for bonus in in_force[what]:
            if touches(state, bonus, mode, mode.damage, target):
                found.append(fixed_modifier(state, bonus.modify, bonus.owner))
    if "needs" in mode.at:
        for effect in mode.at["needs"]:
            own = effect.acts[0]
            if isinstance(own, Modify) and own.what == what and hold(state, effect.conditions, seat, target):
                found.append(fixed_modifier(state, own, seat, target))
    return found


def cost(state: RumbleState, seat: int, mode: Mode, target: int | None) -> int:
    total = mode.cost
    if "needs" in mode.at or "cost" in state.players[seat].in_force:
        for modify in on_card(state, seat, mode, target, "cost"):
            total += modify.by
    return total


def has_discount(player: PlayerZones) -> bool:
    """Whether another card may lower the cost of this player's."""
    for bonus in player.in_force.get("cost", ()):  # noqa: SIM110 (a generator costs more than the tests do)
        if bonus.modify.by < 0:
            return True
    return False


def is_barred(state: RumbleState, seat: int, mode: Mode, target: int | None) -> bool:
    """Whether text forbids this player to play the card. That changes nothing on it, so it holds for RMS too."""
    for bonus in state.players[seat].in_force.get("cannot_play", ()):
        bar = bonus.modify
        if (
            mode.fits(bar.card, mode.damage)
            and (not bar.against_you or target == bonus.owner)
            and hold(state, bonus.conditions, bonus.owner, None)
        ):
            return True
    return False


def allowance(state: RumbleState, seat: int, what: str, usual: int) -> int:
    """A player's draws or Pre-match slots."""
    if what not in state.players[seat].in_force:
        return usual
    for bonus in state.players[seat].in_force[what]:
        if hold(state, bonus.conditions, bonus.owner, None):
            usual += fixed_modifier(state, bonus.modify, bonus.owner).by
    return max(0, usual)


def change(state: RumbleState, play: Play, modify: Modify, owner: int, giver: Mode) -> Play:
    """One modifier on the card that is being played."""
    if modify.per:
        modify = fixed_modifier(state, modify, owner)
    if not modify.by and modify.what in AMOUNTS:
        return play
    if modify.what == "damage":
        if play.mode.type == "action":
            return play
        play = play.changed(max(0, play.damage + modify.by), play.in_air)
    elif modify.what == "reversal_cost":
        play = replace(play, surcharges=(*play.surcharges, (modify.zone, modify.by)))
    elif modify.what == "reversal_damage":
        play = replace(play, backlash=play.backlash + modify.by)
    else:
        play = replace(play, barred=play.barred + ((modify.zone,) if modify.zone else ("hand", "arsenal")))
    if state.events is not None:
        state.log(
            "S15",
            "modify",
            seat=owner,
            giver=giver.id,
            card=play.mode.id,
            what=modify.what,
            by=modify.by,
            zone=modify.zone,
            damage=play.damage,
        )
    return play


def apply_in_order(state: RumbleState) -> None:
    """S15, steps 3 and 4: its player's modifiers, then the target's, then anyone else's."""
    play = state.current
    assert play is not None
    bonuses = []
    for bonus in state.players[play.seat].in_force.get(AS_PLAYED, ()):
        if not (types := bonus.modify.card.types) or not play.mode.kinds.isdisjoint(types):  # it may touch it
            bonuses.append(bonus)
    for bonus in _in_order(bonuses, play.seat, play.target) if len(bonuses) > 1 else bonuses:
        if touches(state, bonus, play.mode, play.damage, play.target):
            play = change(state, play, bonus.modify, bonus.owner, bonus.mode)
    state.current = play
    if state.lasting:
        _use_up(state, play)


def _in_order(bonuses: list[Bonus], seat: int, target: int | None) -> list[Bonus]:
    return sorted(bonuses, key=lambda bonus: (bonus.owner != seat, bonus.owner != target))


def _use_up(state: RumbleState, play: Play) -> None:
    kept = []
    for bonus in state.lasting:
        is_due = bonus.armed and bonus.subject == play.seat and bonus.modify.lasts in ONE_USE
        if not (is_due and _uses_up(bonus, play.mode, play.target)):
            kept.append(bonus)
    if len(kept) < len(state.lasting):
        state.lasting = tuple(kept)
        _gather(state, play.seat)


def grant(state: RumbleState, source: EffectSource, modify: Modify, subject: int) -> None:
    """A modifier that runs out. One for the next card waits for its subject's own turn."""
    if source.seat not in state.circle:
        return  # M8
    own_turn = modify.who == "you" and subject == state.active and state.turns > 0
    may_follow = own_turn and source.when not in _NO_CARD_FOLLOWS
    armed = modify.lasts in ("this_turn", *_OUTLASTS_TURN) or (modify.lasts in ONE_USE and may_follow)
    state.lasting += (Bonus(source.seat, subject, source.mode, modify, (), armed),)
    _gather(state, subject)
    if modify.what in _REFRESHES:
        refresh(state)


def start_turn(state: RumbleState) -> None:
    """What was in force runs out, and what waited for this player's turn comes into force."""
    before = state.lasting
    kept = [bonus for bonus in before if bonus.modify.lasts in _OUTLASTS_TURN]  # modifiers apply as they came in force
    kept += [bonus for bonus in before if not bonus.armed]
    state.lasting = tuple([_armed(bonus) if bonus.subject == state.active else bonus for bonus in kept])
    for bonus in before:
        if bonus.modify.what in _REFRESHES:
            refresh(state)
            break
        _gather(state, bonus.subject)


def _armed(bonus: Bonus) -> Bonus:
    return Bonus(bonus.owner, bonus.subject, bonus.mode, bonus.modify, bonus.conditions)


def skips_turn(state: RumbleState) -> bool:
    """Whether the active player is to skip a turn. If so, that uses up one such effect."""
    for at, bonus in enumerate(state.lasting):
        if bonus.modify.what == "skip_turn" and bonus.subject == state.active:
            state.lasting = state.lasting[:at] + state.lasting[at + 1 :]
            _gather(state, state.active)
            state.log("S4", "skip_turn", seat=state.active, card=bonus.mode.id)
            return True
    return False
