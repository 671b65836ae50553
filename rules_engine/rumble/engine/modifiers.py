"""Modifiers: which are in force, and what they do to a card."""

from collections.abc import Sequence
from functools import lru_cache

from rules_engine.rumble.cards.effects import AMOUNTS, ONE_USE, TURN_ENDS, WHILE_PLAYED, Modify
from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.engine.conditions import fixed_modifier, hold
from rules_engine.rumble.engine.in_play import Bonus, EffectSource, Play
from rules_engine.rumble.engine.state import RumbleState

_OUTLASTS_TURN = ("until_used", "rest_of_match")
_REFRESHES = ("blank", "fortitude")
_NO_CARD_FOLLOWS = ("damaged", *TURN_ENDS)  # on your own turn only a reversal damages you, and that ends it


def whom(state: RumbleState, source: EffectSource, who: str) -> Sequence[int]:
    """M13: "all" goes clockwise. M2: text about an opponent never reaches a partner."""
    if who == "you":
        return (source.seat,) if source.seat in state.circle else ()
    if who == "each_player":
        return state.clockwise(source.seat)
    opponents = state.format.opponents(state, source.seat)
    if who == "each_opponent":
        return opponents
    one = source.target if who == "target" else source.chosen
    return (one,) if one is not None and one in opponents else ()


def refresh(state: RumbleState) -> None:
    """Work out afresh whose Ring cards have text that works, whom their modifiers touch, and extra Fortitude."""
    for player in state.players:
        player.working = player.standing = ()
        if player.extra:
            player.fortitude, player.extra = player.fortitude - player.extra, 0
    bonuses: list[Bonus] = []
    for seat in state.circle:
        player = state.players[seat]
        player.working = (state.terms.superstars[seat].modes[0], *[mode for mode in player.ring if mode.works_in_ring])
        player.whens, given = _ring_text(
            player.working, seat, state.format.opponents(state, seat), state.clockwise(seat)
        )
        bonuses += given
    if blanks := [b for b in (*bonuses, *state.lasting) if b.modify.what == "blank" and b.modify.lasts not in ONE_USE]:
        bonuses = _blank_out(state, blanks, bonuses)
    for bonus in bonuses:
        state.players[bonus.subject].standing += (bonus,)
    for bonus in (*bonuses, *state.lasting):
        if bonus.modify.what == "fortitude" and bonus.armed:
            state.players[bonus.subject].fortitude += bonus.modify.by
            state.players[bonus.subject].extra += bonus.modify.by


@lru_cache(maxsize=1024)
def _ring_text(
    working: tuple[Mode, ...], seat: int, opponents: tuple[int, ...], everyone: tuple[int, ...]
) -> tuple[frozenset[str], tuple[Bonus, ...]]:
    """What one player's working cards react to, and the bonuses that they give. Such text has no target."""
    subjects = {"you": (seat,), "each_opponent": opponents, "each_player": everyone}
    whens: set[str] = set()
    bonuses = []
    for mode in working:
        whens.update(mode.at)
        for effect in mode.at.get("in_ring", ()):
            for act in effect.acts:
                if isinstance(act, Modify):
                    for subject in subjects.get(act.who, ()):
                        bonuses.append(Bonus(seat, subject, mode, act, effect.conditions))
    return frozenset(whens), tuple(bonuses)


def _blank_out(state: RumbleState, blanks: list[Bonus], bonuses: list[Bonus]) -> list[Bonus]:
    """Stop the blanked cards working, and return the bonuses that are left."""
    for bonus in blanks:
        player = state.players[bonus.subject]
        if bonus.armed:
            player.working = tuple(m for m in player.working if not touches(state, bonus, m, m.damage, None))
    # Blanking is not itself blanked, so that two such cards cannot undo each other without end.
    return [b for b in bonuses if b.modify.what == "blank" or b.mode in state.players[b.owner].working]


def in_force(state: RumbleState, seat: int) -> tuple[Bonus, ...]:
    bonuses = state.players[seat].standing
    for bonus in state.lasting:
        if bonus.subject == seat and bonus.armed:
            bonuses += (bonus,)
    return bonuses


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
    found = []
    for bonus in in_force(state, seat) if state.lasting else state.players[seat].standing:
        if bonus.modify.what == what and touches(state, bonus, mode, mode.damage, target):
            found.append(fixed_modifier(state, bonus.modify, bonus.owner))
    for effect in mode.at["needs"] if mode.has_terms and "needs" in mode.at else ():
        own = effect.acts[0]
        if isinstance(own, Modify) and own.what == what and hold(state, effect.conditions, seat, target):
            found.append(fixed_modifier(state, own, seat, target))
    return found


def cost(state: RumbleState, seat: int, mode: Mode, target: int | None) -> int:
    total = mode.cost
    for modify in on_card(state, seat, mode, target, "cost"):
        total += modify.by
    return total


def is_barred(state: RumbleState, seat: int, mode: Mode, target: int | None) -> bool:
    """Whether text forbids this player to play the card. That changes nothing on it, so it holds for RMS too."""
    for bonus in in_force(state, seat) if state.lasting else state.players[seat].standing:
        bar = bonus.modify
        if (
            bar.what == "cannot_play"
            and mode.fits(bar.card, mode.damage)
            and (not bar.against_you or target == bonus.owner)
            and hold(state, bonus.conditions, bonus.owner, None)
        ):
            return True
    return False


def other_terms(state: RumbleState, seat: int) -> tuple[bool, bool]:
    """Whether another card may bar this player's cards or change their cost, and whether it may lower that."""
    changes = lowers = False
    for bonus in in_force(state, seat) if state.lasting else state.players[seat].standing:
        if bonus.modify.what in ("cost", "cannot_play"):
            changes, lowers = True, lowers or bonus.modify.by < 0
    return changes, lowers


def allowance(state: RumbleState, seat: int, what: str, usual: int) -> int:
    """A player's draws or Pre-match slots."""
    for bonus in in_force(state, seat) if state.lasting else state.players[seat].standing:
        if bonus.modify.what == what and hold(state, bonus.conditions, bonus.owner, None):
            usual += fixed_modifier(state, bonus.modify, bonus.owner).by
    return usual if usual > 0 else 0


def change(state: RumbleState, play: Play, modify: Modify, owner: int, giver: Mode) -> Play:
    """One modifier on the card that is being played."""
    if modify.per:
        modify = fixed_modifier(state, modify, owner)
    if not modify.by and modify.what in AMOUNTS:
        return play
    if modify.what == "damage":
        if play.mode.type == "action":
            return play
        play = play.with_damage(max(0, play.damage + modify.by))
    elif modify.what == "reversal_cost":
        play = play._replace(surcharges=(*play.surcharges, (modify.zone, modify.by)))
    elif modify.what == "reversal_damage":
        play = play._replace(backlash=play.backlash + modify.by)
    else:
        play = play._replace(barred=play.barred + ((modify.zone,) if modify.zone else ("hand", "arsenal")))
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
    if not (every := in_force(state, play.seat) if state.lasting else state.players[play.seat].standing):
        return
    bonuses = [bonus for bonus in every if bonus.modify.what in WHILE_PLAYED]
    if len(bonuses) > 1:
        seat, target = play.seat, play.target
        bonuses.sort(key=lambda bonus: (bonus.owner != seat, bonus.owner != target))
    for bonus in bonuses:
        if touches(state, bonus, play.mode, play.damage, play.target):
            play = change(state, play, bonus.modify, bonus.owner, bonus.mode)
    state.current = play
    if state.lasting:
        state.lasting = tuple(
            bonus
            for bonus in state.lasting
            if not (bonus.armed and bonus.subject == play.seat and bonus.modify.lasts in ONE_USE)
            or not _uses_up(bonus, play.mode, play.target)
        )


def grant(state: RumbleState, source: EffectSource, modify: Modify, subject: int) -> None:
    """A modifier that runs out. One for the next card waits for its subject's own turn."""
    if source.seat not in state.circle:
        return  # M8
    own_turn = modify.who == "you" and subject == state.active and state.turns > 0
    may_follow = own_turn and source.when not in _NO_CARD_FOLLOWS
    armed = modify.lasts in ("this_turn", *_OUTLASTS_TURN) or (modify.lasts in ONE_USE and may_follow)
    state.lasting += (Bonus(source.seat, subject, source.mode, modify, (), armed),)
    if modify.what in _REFRESHES:
        refresh(state)


def start_turn(state: RumbleState) -> None:
    """What was in force runs out, and what waited for this player's turn comes into force."""
    before = state.lasting
    kept = [bonus for bonus in before if bonus.modify.lasts in _OUTLASTS_TURN]  # modifiers apply as they came in force
    kept += [bonus for bonus in before if not bonus.armed]
    state.lasting = tuple(bonus._replace(armed=True) if bonus.subject == state.active else bonus for bonus in kept)
    if any(bonus.modify.what in _REFRESHES for bonus in before):
        refresh(state)


def skips_turn(state: RumbleState) -> bool:
    """Whether the active player is to skip a turn. If so, that uses up one such effect."""
    for at, bonus in enumerate(state.lasting):
        if bonus.modify.what == "skip_turn" and bonus.subject == state.active:
            state.lasting = state.lasting[:at] + state.lasting[at + 1 :]
            state.log("S4", "skip_turn", seat=state.active, card=bonus.mode.id)
            return True
    return False
