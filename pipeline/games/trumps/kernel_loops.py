"""The compiled loops. They stay in one file, since Numba's cache notices changes to that file alone.

Indexes are unsigned, which spares a test for negative ones. Numba makes a float of a signed and an unsigned number
together, hence the `u64` constants.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from rules_engine.core import rng

F = TypeVar("F", bound=Callable[..., Any])
Array = NDArray[Any]
u64: Any = np.uint64

ENDINGS = ("whole_pack", "draw", "unfinished")
WHOLE_PACK, DRAW, UNFINISHED = range(3)
ZERO, ONE, TWO, HALF = u64(0), u64(1), u64(2), u64(32)
GAMMA, MIX_1, MIX_2 = u64(rng.GAMMA), u64(rng.MIX_1), u64(rng.MIX_2)


class CardArrays(NamedTuple):
    pack: Array  # unshuffled, with every copy
    ranks: Array  # by card, then stat
    best_stats: Array
    group_bits: Array  # a card's groups, modulo 64: most pairs are seen at once to share none
    group_starts: Array  # where each card's sorted groups start in `groups`
    groups: Array  # empty if there are at most 64, as then the bits are exact


def _compiled(function: F) -> F:
    try:
        return cast(F, njit(cache=True, nogil=True)(function))
    except RuntimeError:  # there is nowhere to write a cache
        return cast(F, njit(nogil=True)(function))


def _inlined(function: F) -> F:
    return cast(F, njit(forceinline=True, _nrt=False)(function))


@_inlined
def _mix(z: Any) -> Any:
    z += GAMMA
    z = (z ^ (z >> u64(30))) * MIX_1
    z = (z ^ (z >> u64(27))) * MIX_2
    return z ^ (z >> u64(31))


@_inlined
def _below(stream: Any, n: Any) -> Any:
    """`Rng.below`, but the caller moves the stream on by GAMMA."""
    return ((_mix(stream) >> HALF) * n) >> HALF


@_inlined
def _shuffle(pack: Array, order: Array, stream: Any) -> None:
    for i in range(len(pack)):
        order[i] = pack[i]
    for i in range(len(pack) - 1, 0, -1):
        j = _below(stream, u64(i + 1))
        stream += GAMMA
        order[u64(i)], order[j] = order[j], order[u64(i)]


@_inlined
def _are_partners(bits: Array, starts: Array, groups: Array, one: Any, other: Any) -> bool:
    if not bits[one] & bits[other] or one == other:
        return False
    if not len(groups):
        return True
    i, j = u64(starts[one]), u64(starts[other])
    while i < starts[one + ONE] and j < starts[other + ONE]:
        if groups[i] == groups[j]:
            return True
        if groups[i] < groups[j]:
            i += ONE
        else:
            j += ONE
    return False


@_compiled
def play_duels(
    cards: CardArrays, greedy: Array, max_rounds: int, seed: Any, first: Any, count: int, wins: Array, endings: Array,
    partnerships: bool, steal_after_win: bool,
) -> int:  # fmt: skip
    """Two players. Each pile is a ring buffer, whose top and end only ever count up."""
    pack, ranks, best_stats, bits, starts, groups = cards
    size, stats = len(pack), u64(ranks.shape[1])
    room = 2
    while room < size + 2:
        room *= 2
    wrap = u64(room - 1)
    piles, order, centre = np.empty((2, room), np.uint32), np.empty(size, np.uint32), np.empty(size, np.uint32)
    tops, ends, streams = np.empty(2, np.uint64), np.empty(2, np.uint64), np.empty(2, np.uint64)
    draws = np.empty(2, np.uint64)  # each seat's next number, drawn early so that a round does not wait for it
    after_win = u64(partnerships and steal_after_win)
    run, decisions = _mix(seed), 0
    for game in range(count):
        lanes = _mix(run + first + u64(game))
        _shuffle(pack, order, _mix(lanes))
        for i in range(size):
            piles[i & 1, i >> 1] = order[i]
        tops[0], tops[1], ends[0], ends[1] = 0, 0, (size + 1) >> 1, size >> 1
        streams[0], streams[1] = _mix(lanes + ONE), _mix(lanes + TWO)
        draws[0], draws[1] = _mix(streams[0]) >> HALF, _mix(streams[1]) >> HALF
        attacker, may_steal, in_centre = ZERO, u64(partnerships), ZERO
        keeper, withholds, kept_in = ZERO, ZERO, -1  # who withheld last, for how many rounds running, and when
        for turn in range(max_rounds):
            decisions += 1
            defender = attacker ^ ONE
            own, other = u64(piles[attacker, tops[attacker] & wrap]), u64(piles[defender, tops[defender] & wrap])
            if greedy[attacker]:
                move = u64(best_stats[own])
            else:
                moves = stats + may_steal
                move = (draws[attacker] * moves) >> HALF
                streams[attacker] += GAMMA if moves > ONE else ZERO  # a forced move draws no number
                draws[attacker] = _mix(streams[attacker]) >> HALF
            may_steal = u64(partnerships)
            if move == stats:  # T18 to T20
                piles[attacker, ends[attacker] & wrap] = own
                tops[attacker] += ONE
                ends[attacker] += ONE
                if _are_partners(bits, starts, groups, own, other):
                    piles[attacker, ends[attacker] & wrap] = other
                    tops[defender] += ONE
                    ends[attacker] += ONE
                else:
                    may_steal = ZERO
                attacker = defender
            elif ranks[own, move] == ranks[other, move]:  # T9
                centre[in_centre], centre[in_centre + ONE] = own, other
                in_centre += TWO
                tops[0] += ONE
                tops[1] += ONE
            else:  # T7, with no branch on who won, which no processor can predict
                upset = u64(ranks[own, move] < ranks[other, move])
                attacker ^= upset
                loser, swap = attacker ^ ONE, (own ^ other) * upset
                taken = ONE
                if partnerships and _are_partners(bits, starts, groups, own, other):  # T16
                    decisions += 1
                    withholds = withholds if kept_in == turn - 1 and keeper == loser else ZERO
                    if greedy[loser]:
                        going_round = withholds >= ends[attacker] - tops[attacker]
                        taken = u64(going_round and ends[loser] - tops[loser] > ONE)
                    else:
                        taken = (draws[loser] * TWO) >> HALF
                        streams[loser] += GAMMA
                        draws[loser] = _mix(streams[loser]) >> HALF
                    keeper, withholds, kept_in = loser, withholds + ONE, -1 if taken else turn
                end = ends[attacker]
                piles[attacker, end & wrap], piles[attacker, (end + ONE) & wrap] = own ^ swap, other ^ swap
                end += ONE + taken
                may_steal = after_win if taken | in_centre else may_steal
                if in_centre:
                    for i in range(in_centre):
                        piles[attacker, (end + u64(i)) & wrap] = centre[i]
                    end, in_centre = end + in_centre, ZERO
                ends[attacker] = end
                tops[attacker] += ONE
                tops[loser] += taken
            if tops[0] == ends[0] or tops[1] == ends[1]:  # T11, T12
                if tops[0] == ends[0] and tops[1] == ends[1]:
                    endings[DRAW] += 1
                else:
                    endings[WHOLE_PACK] += 1
                    wins[u64(tops[0] == ends[0])] += 1
                break
        else:
            endings[UNFINISHED] += 1
    return decisions


@_compiled
def play_round_tables(
    cards: CardArrays, greedy: Array, max_rounds: int, seed: Any, first: Any, count: int, wins: Array, endings: Array
) -> int:
    """Three players or more. Piles are linked lists of places in the shuffle, so memory does not grow with players."""
    size, players, stats = len(cards.pack), len(greedy), u64(cards.ranks.shape[1])
    ranks, centre = cards.ranks, u64(players)  # the centre is one more pile
    order, under = np.empty(size, np.uint32), np.empty(size + 1, np.uint32)
    tops, bottoms = np.zeros(players + 1, np.uint32), np.zeros(players + 1, np.uint32)
    sizes, live, streams = np.empty(players + 1, np.int64), np.empty(players, np.uint32), np.empty(players, np.uint64)
    run, decisions = _mix(seed), 0
    for game in range(count):
        lanes = _mix(run + first + u64(game))
        _shuffle(cards.pack, order, _mix(lanes))
        sizes[centre] = 0
        for i in range(size):
            under[i] = i + players
        for i in range(players):
            sizes[i] = (size - i + players - 1) // players
            live[i], tops[i], bottoms[i] = i, i, i + (sizes[i] - 1) * players
            streams[i] = _mix(lanes + u64(i + 1))
        still_in, lead = u64(players), ZERO  # `lead` is the attacker's place in `live`
        for _ in range(max_rounds):
            decisions += 1
            attacker = live[lead]
            if greedy[attacker]:
                stat = u64(cards.best_stats[order[tops[attacker]]])
            else:
                stat = _below(streams[attacker], stats)  # with one stat, no later draw can matter
                streams[attacker] += GAMMA
            best, second, winner = -1, -1, ZERO
            for i in range(still_in):
                rank = ranks[order[tops[live[i]]], stat]
                winner = u64(i) if rank > best else winner
                best, second = max(best, rank), max(second, min(best, rank))
            lead = lead if best == second else winner
            taker, at, someone_out = centre if best == second else u64(live[lead]), lead, False
            for _ in range(still_in):  # T8, T10: clockwise from the winner, or else from the attacker
                seat = live[at]
                place = tops[seat]
                tops[seat] = under[place]
                sizes[seat] -= 1
                _put_under(under, tops, bottoms, sizes, taker, place, place, 1)
                someone_out |= sizes[seat] == 0
                at = ZERO if at + ONE == still_in else at + ONE
            if taker != centre and sizes[centre]:
                _put_under(under, tops, bottoms, sizes, taker, tops[centre], bottoms[centre], sizes[centre])
                sizes[centre] = 0
            if someone_out:
                still_in, lead = _drop_out(live, sizes, still_in, lead)
                if still_in < TWO:
                    endings[WHOLE_PACK if still_in else DRAW] += 1
                    wins[live[0]] += 1 if still_in else 0
                    break
        else:
            endings[UNFINISHED] += 1
    return decisions


@_inlined
def _put_under(
    under: Array, tops: Array, bottoms: Array, sizes: Array, pile: Any, top: Any, bottom: Any, n: int
) -> None:
    if sizes[pile]:
        under[bottoms[pile]] = top
    else:
        tops[pile] = top
    bottoms[pile] = bottom
    sizes[pile] += n


@_inlined
def _drop_out(live: Array, sizes: Array, still_in: Any, lead: Any) -> tuple[Any, Any]:
    """T11, T12: close up the seats that have cards. If the attacker is out, the next one clockwise has that place."""
    kept, new_lead = ZERO, ZERO
    for i in range(still_in):
        if u64(i) == lead:
            new_lead = kept
        if sizes[live[i]]:
            live[kept] = live[i]
            kept += ONE
    return kept, new_lead if new_lead < kept else ZERO
