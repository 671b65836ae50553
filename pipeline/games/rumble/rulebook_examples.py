"""Worked examples: short passages of real matches, told from the engine's events. None is made up."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from pipeline.games.rumble.printing import item_key
from pipeline.games.rumble.rulebook_matches import Match
from rules_engine.core import Event
from rules_engine.rumble.cards.effects import MANEUVERS
from rules_engine.rumble.cards.model import Mode, RumbleCard

_BREAKS = ("play", "use", "turn", "enter")  # each of these opens a passage
_UNTOLD = ("see", "turn")
_NEW_STEP = ("play", "use", "reverse", "damage", "overturn_reverses", "ability", "out", "reward", "pin")
_LONGEST = 14  # events told in one example
_MOST_PICTURES = 2


@dataclass(frozen=True)
class Passage:
    """One card or ability, and all that came of it."""

    match: Match
    cards: Mapping[str, RumbleCard]
    events: Sequence[Event]

    @property
    def opening(self) -> Mapping[str, Any]:
        return self.facts(self.events[0].kind)

    @property
    def mode(self) -> Mode | None:
        """Of the card that is played; None for an ability."""
        modes = self.cards[self.opening["card"]].modes if self.events[0].kind == "play" else ()
        return next((mode for mode in modes if mode.type == self.opening["type"]), None)

    def facts(self, kind: str) -> Mapping[str, Any]:
        """Of the first event of this kind; empty if there is none."""
        event = next((event for event in self.events if event.kind == kind), None)
        if event is None:
            return {}
        return {**event.facts, "seat": event.seat, "target": event.target, "card": event.card, "cards": event.cards}

    @property
    def lands(self) -> bool:
        return bool(self.facts("damage")) and not self.facts("reverse") and not self.facts("overturn_reverses")


Run = Sequence[Passage]  # one passage, or two in a row


def _building_up(run: Run) -> bool:
    first, second = run
    return (
        first.lands
        and second.lands
        and first.opening["fortitude"] < second.opening["cost"]
        and not (second.mode and "only_after" in second.mode.at)
    )


def _follow_up(run: Run) -> bool:
    first, second = run
    needs = second.mode.at.get("only_after") if second.mode else None
    led_in = needs and first.mode and first.mode.fits(needs[0].card, first.facts("damage").get("amount", 0))
    return bool(led_in and first.facts("succeed") and second.lands)


def _third_party(run: Run) -> bool:
    reverse, opening = run[0].facts("reverse"), run[0].opening
    return bool(reverse) and opening.get("type") == "action" and reverse["seat"] != opening["target"]


def _shared(run: Run) -> bool:
    """The cost is more than its player's own Fortitude, even with this card counted."""
    own = run[0].facts("succeed").get("fortitude", 0)
    return run[0].lands and run[0].opening.get("type") in MANEUVERS and run[0].opening["cost"] > own


# An example's format, how many passages it takes, and the tests for it from the best to the least that will do.
_WANTED: dict[str, tuple[str, int, Sequence[Callable[[Run], object]]]] = {
    "building_up": ("singles", 2, [_building_up]),
    "from_hand": (
        "singles",
        1,
        [lambda run: run[0].facts("reverse") and run[0].facts("damage"), lambda run: run[0].facts("reverse")],
    ),
    "overturning": (
        "singles",
        1,
        [
            lambda run: run[0].facts("stun").get("count") and len(run[0].facts("damage")["cards"]) > 1,
            lambda run: run[0].facts("overturn_reverses"),
        ],
    ),
    "follow_up": ("singles", 2, [_follow_up]),
    "ace": ("singles", 1, [lambda run: run[0].opening.get("ace") and run[0].facts("ability")]),
    "pin": ("singles", 1, [lambda run: run[0].facts("pin") and run[0].facts("damage").get("cards")]),
    "third_party": ("multiplayer", 1, [_third_party]),
    "shared": ("battle_royal", 1, [_shared]),
    "going_out": (
        "battle_royal",
        1,
        [
            lambda run: run[0].facts("out").get("how") == "thrown" and run[0].facts("reward"),
            lambda run: run[0].facts("reward"),
            lambda run: run[0].facts("out"),
        ],
    ),
}


def examples(
    matches: Mapping[str, Sequence[Match]], cards: Mapping[str, RumbleCard]
) -> dict[str, dict[str, Any] | None]:
    """None for each that these matches do not show."""
    passages = {match: [list(_passages(each, cards)) for each in played] for match, played in matches.items()}
    found: dict[str, dict[str, Any] | None] = {}
    for name, (match, length, tests) in _WANTED.items():
        runs = [run for each in passages[match] for run in _runs(each, length) if len(_told(run)) <= _LONGEST]
        fitting = next(filter(None, (list(filter(test, runs)) for test in tests)), None)
        found[name] = _example(min(fitting, key=_clutter)) if fitting else None
    return found


def entrances(matches: Sequence[Match]) -> list[dict[str, str]]:
    """Who came in and who went out, turn by turn: if possible, in a match where someone had to wait."""
    if not matches:
        return []
    match = max(matches, key=lambda match: any(event.kind == "wait" for event in match.events))
    table, turn, log = match.table, 0, []
    for event in match.events:
        turn = int(str(event.facts["turn"])) if event.kind == "turn" else turn
        is_between = event.kind == "wait" or (event.kind == "enter" and event.facts["how"] != "at_once")
        when = f"{'After' if is_between else 'In'} turn {turn}" if turn else "At the start"
        if event.kind in ("order", "enter", "wait", "result"):
            log.append({"when": when, "text": table.tell(event, table.names)})
        elif event.kind == "eliminated" and event.seat is not None:
            log.append({"when": when, "text": f"{table.names[event.seat]} is eliminated."})
    return log


def _passages(match: Match, cards: Mapping[str, RumbleCard]) -> Iterator[Passage]:
    """The match's last stretch counts only if the match was played out, since it may be cut short."""
    events = match.events
    cuts = [index for index, event in enumerate(events) if event.kind in _BREAKS]
    cuts += [len(events)] if events and events[-1].kind == "result" else []
    return (Passage(match, cards, events[start:end]) for start, end in pairwise(cuts))


def _runs(passages: Sequence[Passage], length: int) -> Iterator[Run]:
    for start in range(len(passages) - length + 1):
        if all(each.events[0].kind in ("play", "use") for each in passages[start : start + length]):
            yield passages[start : start + length]


def _told(run: Run) -> list[Event]:
    events = [event for passage in run for event in passage.events if event.kind not in _UNTOLD]
    told: list[Event] = []
    for event in events:
        if told and (joined := _joined(told[-1], event)):
            told[-1] = joined
        elif event.kind != "end_turn" or event.facts["how"] == "forced":
            told.append(event)
    return told


def _joined(first: Event, second: Event) -> Event | None:
    """Cards that go the same way one at a time are told as one move."""
    one, other = first.facts, second.facts
    if first.kind == second.kind == "move" and all(one[key] == other[key] for key in ("source", "to")):
        if (first.seat, bool(first.cards)) == (second.seat, bool(second.cards)):
            count = int(str(one["count"])) + int(str(other["count"]))
            return replace(first, cards=(*first.cards, *second.cards), facts={**one, "count": count})
    return None


def _clutter(run: Run) -> tuple[int, int]:
    """A newcomer should meet few side effects, hybrids, changed costs or overturned reversals that do nothing."""
    cards, told = run[0].cards, _told(run)
    overturned = [card for event in told if event.kind == "damage" for card in event.cards]
    idle = sum(cards[card].reversal is not None for card in overturned) - bool(run[0].facts("overturn_reverses"))
    cheapened = sum(each.mode is not None and each.mode.cost != each.opening["cost"] for each in run)
    hybrids = sum(len(cards[card].modes) > 1 for _, card in _shown(run))
    side_effects = sum(event.kind in ("modify", "effect") for event in told)
    return idle + 2 * (cheapened + hybrids + side_effects), len(told) + len(overturned)


def _shown(run: Run) -> list[tuple[int, str]]:
    """The cards that matter, each with its player."""
    events = [event for event in _told(run) if event.kind in ("play", "use", "reverse", "overturn_reverses")]
    return [(event.seat, event.card) for event in events if event.seat is not None and event.card][:_MOST_PICTURES]


def _example(run: Run) -> dict[str, Any]:
    match, steps = run[0].match, list[str]()
    for event in _told(run):
        if event.kind in _NEW_STEP:
            steps.append("")
        steps[-1] = f"{steps[-1]} {_sentence(event, match)}".strip()
    return {"keys": [item_key(card, match.table.seats[seat]) for seat, card in _shown(run)], "steps": steps}


def _sentence(event: Event, match: Match) -> str:
    """The engine's own sentence, and for a card that is played the cost that it had to meet."""
    table, facts = match.table, event.facts
    told = table.tell(event, table.names)
    if event.kind in ("play", "reverse"):
        is_shared = table.options["shared_fortitude"] and facts.get("type") in MANEUVERS
        whose = "the shared" if is_shared else "their"
        told += f" It costs {facts['cost']}, and {whose} Fortitude is {facts['fortitude']}."
    return told
