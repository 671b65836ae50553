"""What a live Royal Rumble shows, as JSON values. The terminal, `--json` and the studio's page all draw this."""

from collections import Counter
from typing import TypedDict

from pipeline.diagnostics import and_list, plural
from pipeline.games.rumble.live.evening import Evening
from rules_engine.core import Event
from rules_engine.rumble.entry import STARTERS, has_room
from rules_engine.rumble.formats.battle_royal import REWARD
from rules_engine.rumble.live import LiveRumble

_NEWS = {
    "first": "{seat} has the first turn.",
    "end": "{seat} ends turn {value}.",
    "skip": "{seat} skips a turn.",
    "out": "Out: {seats}.",
    "put_out": "{seat} puts {seats} out.",
    "reward": "{seat} has taken the reward.",
    "fortitude": "{seat} has Fortitude {value}.",
    "add": "{seat} joins as number {number}.",
    "wait": "Number {number}, {seat}, is due, and waits for a seat.",
    "due": "Number {number}, {seat}, enters, and sits to the left of {target}.",
    "at_once": "Number {number}, {seat}, enters at once, and sits to the left of {target}.",
    "late": "Number {number}, {seat}, takes the freed seat, to the left of {target}.",
    "alone": "Number {number}, {seat}, enters an empty ring.",
}
_REWARD = "may shuffle up to {} Ring cards and up to {} Ringside cards into their Arsenal, then draw up to {}".format(
    *(move.count for move in REWARD)
)


class BoardEntrant(TypedDict):
    number: int
    name: str
    eliminations: int


class InRing(BoardEntrant):
    fortitude: int


class Finisher(BoardEntrant):
    place: int
    by: str | None
    turn: int | None


class EntryTime(TypedDict):
    after_turn: int | None
    when: str


class NextEntrant(BoardEntrant, EntryTime):
    pass


DueReward = TypedDict("DueReward", {"number": int, "name": str, "eliminations": int, "for": str, "text": str})


class LiveBoard(TypedDict):
    """The JSON of `deckwright live`, and `Board` in the studio's live/board.js."""

    seed: int | None
    cap: int | None
    steps: int
    turn: int
    active: BoardEntrant | None
    opening: bool
    ring: list[InRing]
    shared_fortitude: int
    waiting: list[BoardEntrant]
    next: NextEntrant | None
    rewards: list[DueReward]
    over: bool
    winner: BoardEntrant | None
    finish: list[Finisher]
    news: list[str]


def board_of(evening: Evening) -> LiveBoard:
    match, latest = evening.play()
    names, out = match.names, match.eliminations()
    scores = Counter(each.by for each in out)

    def entrant(seat: int) -> BoardEntrant:
        return {"number": seat + 1, "name": names[seat], "eliminations": scores[seat]}

    finish: list[Finisher] = [
        {**entrant(seat), "place": 1, "by": None, "turn": None} for seat in match.circle if match.is_over
    ]
    finish += [
        {
            **entrant(each.seat),
            "place": each.place,
            "by": None if each.by is None else names[each.by],
            "turn": each.turn,
        }
        for each in out
    ]
    return {
        "seed": evening.seed,
        "cap": evening.cap,
        "steps": len(evening.steps),
        "turn": match.turns,
        "active": None if match.is_over else entrant(match.active),
        "opening": match.is_opening,
        "ring": [{**entrant(seat), "fortitude": match.fortitude[seat]} for seat in match.circle],
        "shared_fortitude": match.shared_fortitude,
        "waiting": [entrant(seat) for seat in match.waiting],
        "next": {**entrant(match.waiting[0]), **_next_entry(match)} if match.waiting else None,
        "rewards": [
            {**entrant(each.by), "for": names[each.seat], "text": _REWARD}
            for each in match.rewards
            if each.by is not None
        ],
        "over": match.is_over,
        "winner": entrant(match.circle[0]) if match.is_over and match.circle else None,
        "finish": finish,
        "news": [_told(event, names) for event in match.events[latest:]],
    }


def _next_entry(match: LiveRumble) -> EntryTime:
    """When the first of those who wait comes in, unless the ring runs short before then (R3)."""
    room = has_room(len(match.circle), match.cap)
    if match.cap == STARTERS or (match.overdue and not room):
        return {"after_turn": None, "when": "as soon as a seat is free"}
    turn = match.turns if match.overdue else match.next_entry
    left = turn - match.turns + 1
    when = "after this turn" if left == 1 else f"in {plural(left, 'turn')}, after turn {turn}"
    return {"after_turn": turn, "when": when if room else f"{when}, if a seat is free"}


def _told(event: Event, names: list[str]) -> str:
    seat = event.seat or 0
    seats = and_list([names[each] for each in event.seats], len(names))
    said = {"seat": names[seat], "number": seat + 1, "target": names[event.target or 0], "seats": seats}
    return _NEWS[event.kind].format(**said, **event.facts)
