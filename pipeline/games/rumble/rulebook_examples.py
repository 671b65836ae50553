"""The rulebook's examples: short passages of matches that bots play afresh at each build, from fixed seeds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from pipeline.build.game import item_key
from pipeline.rulebook.examples import Example, Passage, Stage
from rules_engine.core import Event, Rng, Snapshot, expect
from rules_engine.rumble.cards.effects import MANEUVERS
from rules_engine.rumble.cards.model import Mode, RumbleCard
from rules_engine.rumble.game import GAME
from rules_engine.rumble.view import RumbleView

RING_CAP = 4
# For each format: how many players, and how many matches.
_MATCHES = {"singles": (2, 24), "multiplayer": (3, 6), "battle_royal": (4, 8), "royal_rumble": (6, 3)}
_MOST_DECKS = 8
_MOST_EVENTS = 2000  # of one match: a set's cards may loop, or never finish anyone off
_NEW_STEP = ("play", "use", "reverse", "damage", "overturn_reverses", "ability", "out", "reward", "pin")
_LONGEST = 14  # events told in one example
_MOST_PICTURES = 2

Cards = Mapping[str, RumbleCard]


def play_matches(snapshot: Snapshot, match: str) -> Iterator[Passage]:
    """Whole matches of this format. A set with no deck list has none."""
    roster, (players, count) = GAME.roster(snapshot)[:_MOST_DECKS], _MATCHES[match]
    decks = {superstar: expect(snapshot, "decks", dict)[superstar] for superstar in roster}
    used = set(decks).union(*decks.values())
    few = {"cards": [card for card in expect(snapshot, "cards", list) if card["id"] in used], "decks": decks}
    options = {"match": match, **({"ring_cap": RING_CAP} if match == "royal_rumble" else {})}
    for game in range(count if roster else 0):
        table = GAME.table(few, players, [roster[(game + seat) % len(roster)] for seat in range(players)], options)
        yield Stage(table, table.start(events=True)).play_bots(_plain_player, game, _MOST_EVENTS)


def _plain_player(view: RumbleView, legal: Sequence[str], rng: Rng) -> str:
    """Plays no Pre-match cards, whose bonuses would crowd every example, and reverses whenever it can."""
    verbs = ("reverse",) if view.public.turns else ("pass", "done")
    return next((move for move in legal if move.split()[0] in verbs), "") or GAME.bot("greedy")(view, legal, rng)


@dataclass(frozen=True, slots=True)
class _Exchange(Passage):
    """One card or ability, and all that came of it."""

    mode: Mode | None  # of the card that is played; None for an ability

    @property
    def lands(self) -> bool:
        return bool(self.first("damage")) and not self.first("reverse") and not self.first("overturn_reverses")

    @property
    def cost(self) -> int:
        return self.number("play", "cost")

    @property
    def overturned(self) -> int:
        return len(damage.cards) if (damage := self.first("damage")) else 0


def _building_up(first: _Exchange, second: _Exchange) -> bool:
    is_follow_up = second.mode and "only_after" in second.mode.at
    return first.lands and second.lands and first.number("play", "fortitude") < second.cost and not is_follow_up


def _follow_up(first: _Exchange, second: _Exchange) -> bool:
    needs = second.mode.at.get("only_after") if second.mode else None
    led_in = needs and first.mode and first.mode.fits(needs[0].card, first.number("damage", "amount"))
    return bool(led_in and first.first("succeed") and second.lands)


def _third_party(one: _Exchange) -> bool:
    reverse = one.first("reverse")
    return bool(reverse and one.mode and one.mode.type == "action" and reverse.seat != one.events[0].target)


def _shared(one: _Exchange) -> bool:
    """The cost is more than its player's own Fortitude, even with this card counted."""
    return bool(one.lands and one.mode and one.mode.is_maneuver and one.cost > one.number("succeed", "fortitude"))


def _thrown(one: _Exchange) -> bool:
    return bool((out := one.first("out")) and out.facts["how"] == "thrown" and one.first("reward"))


def _has(*kinds: str) -> Callable[[_Exchange], bool]:
    return lambda one: all(map(one.first, kinds))


# An example's format, how many exchanges it takes, and the tests for it from the best to the least that will do.
_WANTED: dict[str, tuple[str, int, Sequence[Callable[..., object]]]] = {
    "building_up": ("singles", 2, [_building_up]),
    "from_hand": ("singles", 1, [_has("reverse", "damage"), _has("reverse")]),
    "overturning": (
        "singles",
        1,
        [lambda x: x.number("stun", "count") and x.overturned > 1, _has("overturn_reverses")],
    ),
    "follow_up": ("singles", 2, [_follow_up]),
    "ace": ("singles", 1, [lambda one: one.number("use", "ace") and one.first("ability")]),
    "pin": ("singles", 1, [lambda one: one.first("pin") and one.overturned]),
    "third_party": ("multiplayer", 1, [_third_party]),
    "shared": ("battle_royal", 1, [_shared]),
    "going_out": ("battle_royal", 1, [_thrown, _has("reward"), _has("out")]),
}


def worked_examples(snapshot: Snapshot, cards: Cards) -> dict[str, Example | None]:
    """None for each that the matches do not show."""
    formats = {match for match, _, _ in _WANTED.values()}
    played = {match: [_exchanges(each, cards) for each in play_matches(snapshot, match)] for match in formats}
    found: dict[str, Example | None] = {}
    for name, (match, length, tests) in _WANTED.items():
        runs = [each[start : start + length] for each in played[match] for start in range(len(each) - length + 1)]
        runs = [run for run in runs if all(one.events[0].kind in ("play", "use") for one in run)]
        fitting = ([run for run in runs if test(*run) and len(_told(run).events) <= _LONGEST] for test in tests)
        best = min(next(filter(None, fitting), []), key=lambda run: _clutter(run, cards), default=None)
        found[name] = _example(_told(best)) if best else None
    return found


def entrances(snapshot: Snapshot) -> list[tuple[str, str]]:
    """When each wrestler came in and went out of a Royal Rumble: if possible, of one where someone had to wait."""
    match = max(play_matches(snapshot, "royal_rumble"), key=lambda each: bool(each.first("wait")), default=None)
    turn, log = None, []
    if match is None:
        return []
    for event in match.events:
        turn = event.facts["turn"] if event.kind == "turn" else turn
        is_between = event.kind == "wait" or (event.kind == "enter" and event.facts["how"] != "at_once")
        when = f"{'After' if is_between else 'In'} turn {turn}" if turn else "At the start"
        if event.kind in ("order", "enter", "wait", "result"):
            log.append((when, match.table.tell(event, match.table.names)))
        elif event.kind == "eliminated":
            log.append((when, f"{match.table.names[event.seat or 0]} is eliminated."))
    return log


def _exchanges(match: Passage, cards: Cards) -> list[_Exchange]:
    """The match's last stretch counts only if the match was played out, since it may be cut short."""
    found = []
    for part in match.split(("play", "use", "turn", "enter"))[: None if match.first("result") else -1]:
        opening = part.events[0]
        modes = cards[opening.card or ""].modes if opening.kind == "play" else ()
        mode = next((mode for mode in modes if mode.type == opening.facts["type"]), None)
        found.append(_Exchange(part.table, part.events, mode))
    return found


def _told(run: Sequence[_Exchange]) -> Passage:
    told: list[Event] = []
    for event in (event for one in run for event in one.events if event.kind not in ("see", "turn")):
        if told and event.kind == told[-1].kind == "move" and _route(event) == _route(told[-1]):
            # Cards that go the same way one at a time are told as one move.
            count = sum(Passage(run[0].table, [each]).number("move", "count") for each in (told[-1], event))
            told[-1] = replace(event, cards=(*told[-1].cards, *event.cards), facts={**event.facts, "count": count})
        elif event.kind != "end_turn" or event.facts["how"] == "forced":
            told.append(event)
    return Passage(run[0].table, told)


def _route(move: Event) -> tuple[object, ...]:
    return move.seat, move.facts["source"], move.facts["to"], bool(move.cards)


def _clutter(run: Sequence[_Exchange], cards: Cards) -> tuple[int, int]:
    """A newcomer should meet few side effects, hybrids, changed costs or overturned reversals that do nothing."""
    told = _told(run)
    overturned = [card for event in told.events if event.kind == "damage" for card in event.cards]
    idle = sum(cards[card].reversal is not None for card in overturned) - bool(run[0].first("overturn_reverses"))
    cheapened = sum(one.mode is not None and one.mode.cost != one.cost for one in run)
    hybrids = sum(len(cards[card].modes) > 1 for _, card in _pictured(told))
    side_effects = sum(event.kind in ("modify", "effect") for event in told.events)
    return idle + 2 * (cheapened + hybrids + side_effects), len(told.events) + len(overturned)


def _pictured(told: Passage) -> list[tuple[str, str]]:
    return told.played(("play", "use", "reverse", "overturn_reverses"))[:_MOST_PICTURES]


def _example(told: Passage) -> Example:
    """The engine's own sentences, and for a card that is played the cost that it had to meet."""
    steps = []
    for step in told.split(_NEW_STEP):
        sentences, opening = step.sentences(), step.events[0]
        if opening.kind in ("play", "reverse"):
            facts = opening.facts
            whose = (
                "the shared" if told.table.options["shared_fortitude"] and facts.get("type") in MANEUVERS else "their"
            )
            sentences.insert(1, f"It costs {facts['cost']}, and {whose} Fortitude is {facts['fortitude']}.")
        steps.append(" ".join(sentences))
    return Example([item_key(*each) for each in _pictured(told)], steps)
