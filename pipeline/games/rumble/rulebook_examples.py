"""The rulebook's examples: short passages of matches that bots play afresh at each build, from fixed seeds."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from pipeline.build.game import item_key
from pipeline.languages import book_catalogs
from pipeline.rulebook.examples import PEOPLE, Passage, Person, Stage, Story, TableMoment, table_moment
from rules_engine import OpenMapping
from rules_engine.core import Event, Language, Rng, Snapshot, expect
from rules_engine.core.messages import ENGLISH
from rules_engine.rumble.cards.model import Mode, RumbleCard
from rules_engine.rumble.game import GAME
from rules_engine.rumble.view import RumbleView

RING_CAP = 4  # unless the deck sets one
# For each format: how many players, and how many matches.
_MATCHES = {"singles": (2, 24), "multiplayer": (3, 6), "battle_royal": (4, 8), "royal_rumble": (6, 3)}
_MOST_DECKS = 8
_MOST_EVENTS = 2000  # of one match: a set's cards may loop, or never finish anyone off
_LONGEST = 14  # events told in one example
_MOST_PICTURES = 4

Cards = Mapping[str, RumbleCard]


def play_matches(snapshot: Snapshot, match: str, given: OpenMapping) -> Iterator[Passage]:
    """Whole matches of this format, under the deck's options. A set with no deck list has none."""
    roster, (players, count) = GAME.roster(snapshot)[:_MOST_DECKS], _MATCHES[match]
    decks = {superstar: expect(snapshot, "decks", dict)[superstar] for superstar in roster}
    used = set(decks).union(*decks.values())
    few = {"cards": [card for card in expect(snapshot, "cards", list) if card["id"] in used], "decks": decks}
    options = {
        "match": match,
        "shared_fortitude": given.get("shared_fortitude") if "royal" in match else None,
        "ring_cap": given.get("ring_cap") or RING_CAP if match == "royal_rumble" else None,
    }
    for game in range(count if roster else 0):
        step = 1 + game // len(roster)  # so that each meets new opponents
        table = GAME.table(few, players, [roster[(game + n * step) % len(roster)] for n in range(players)], options)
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
    def is_follow_up(self) -> bool:
        return bool(self.mode and "only_after" in self.mode.at)

    @property
    def cost(self) -> int:
        return self.number("play", "cost")

    @property
    def overturned(self) -> int:
        return len(damage.cards) if (damage := self.first("damage")) else 0


def _building_up(first: _Exchange, second: _Exchange) -> bool:
    return first.lands and second.lands and first.number("play", "fortitude") < second.cost and not second.is_follow_up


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


def worked_examples(
    snapshot: Snapshot, cards: Cards, formats: Container[str], options: OpenMapping, language: Language = ENGLISH
) -> dict[str, Story | None]:
    """None for each that the matches do not show, or whose format is not among these."""
    played = {
        match: [_exchanges(each, cards) for each in play_matches(snapshot, match, options)] if match in formats else []
        for match in {match for match, _, _ in _WANTED.values()}
    }
    found: dict[str, Story | None] = {}
    for name, (match, length, tests) in _WANTED.items():
        fitting = (
            [run for exchanges in played[match] for run in _runs(exchanges, length, test) if _can_be_shown(run)]
            for test in tests
        )
        best = min(next(filter(None, fitting), []), key=lambda run: _clutter(run, cards), default=None)
        found[name] = _story(best, cards, language) if best else None
    return found


def entrances(snapshot: Snapshot, options: OpenMapping, language: Language = ENGLISH) -> Story | None:
    """A Royal Rumble, up to the first entrant who had to wait for a seat, if a match has one. Events have a `turn`."""
    matches = play_matches(snapshot, "royal_rumble", options)
    if (match := max(matches, key=lambda each: bool(each.first("wait")), default=None)) is None:
        return None
    turn: object = 0
    told = []
    for each in match.happenings(next(each.seats for each in match.events if each.kind == "order"), _cast(language)):
        turn = each["turn"] if each["kind"] == "turn" else turn
        if each["kind"] in ("order", "enter", "wait", "eliminated"):
            told.append(each | {"turn": turn})
        if each["kind"] == "enter" and each["how"] == "late":
            break
    while told[-1]["kind"] == "eliminated":
        told.pop()
    return Story((), told)


def table_in_play(snapshot: Snapshot) -> TableMoment | None:
    """A singles match after a few turns. A card that was peeked at stays face down."""
    moment = table_moment(GAME.table(snapshot), _plain_player, 4) if GAME.roster(snapshot) else None
    if moment is None:
        return None
    piles = [pile if len(pile.cards) == pile.size else replace(pile, cards=()) for pile in moment.scene.piles]
    return replace(moment, scene=replace(moment.scene, piles=piles))


def _runs(exchanges: Sequence[_Exchange], length: int, test: Callable[..., object]) -> Iterator[Sequence[_Exchange]]:
    """Each so many exchanges in a row that pass the test. One that opens with a follow-up starts at its lead-in."""
    for start in range(len(exchanges) - length + 1):
        run = exchanges[start : start + length]
        if all(one.events[0].kind in ("play", "use") for one in run) and test(*run):
            yield exchanges[start - 1 : start + length] if run[0].is_follow_up and start else run


def _can_be_shown(run: Sequence[_Exchange]) -> bool:
    """Whether it is short, and depends on no card but those that fit in its picture."""
    told = _told(run)
    is_whole = run[0].events[0].kind in ("play", "use") and not run[0].is_follow_up
    is_whole &= not any(one.is_follow_up and not before.mode for before, one in pairwise(run))
    is_cheapened = any(one.mode is not None and one.mode.cost != one.cost for one in run)
    return is_whole and not is_cheapened and len(told.events) <= _LONGEST and len(_pictured(told)) <= _MOST_PICTURES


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
    for event in (
        event for one in run for event in one.events if event.kind not in ("see", "turn", "scope", "shuffle")
    ):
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
    """A newcomer should meet few cards, side effects and hybrids."""
    told = _told(run)
    pictured = _pictured(told)
    hybrids = sum(len(cards[card].modes) > 1 for _, card in pictured)
    side_effects = sum(event.kind in ("modify", "effect") for event in told.events)
    return len(pictured) + hybrids + side_effects, len(told.events)


def _pictured(told: Passage) -> list[tuple[str, str]]:
    """Each card that is played, or whose text has a hand in what happens, after the id of its owner's Superstar."""
    named = (
        (told.table.seats[event.seat or 0], str(event.facts.get("giver", event.card)))
        for event in told.events
        if event.kind in ("play", "use", "reverse", "overturn_reverses", "effect", "ability", "modify")
    )
    return list(dict.fromkeys(named))


def _cast(language: Language) -> list[Person]:
    def say(key: str) -> str:
        return language.say(book_catalogs("rumble")["rumble_example"](key))

    return [
        Person(say(each.name.lower()), *(say(f"{each.they}_{form}") for form in ("they", "them", "their")))
        for each in PEOPLE
    ]


def _story(run: Sequence[_Exchange], cards: Cards, language: Language = ENGLISH) -> Story:
    """Names take the place of ids, and a card that succeeds has its player's Fortitude from `before`."""
    told = _told(run)
    events = told.happenings(cast=_cast(language))
    for each, event in zip(events, told.events, strict=True):
        each |= {fact: cards[str(each[fact])].name for fact in ("stopped", "giver") if fact in each}
        if event.kind == "succeed":
            each["before"] = (
                Passage(told.table, [event]).number("succeed", "fortitude") - cards[event.card or ""].damage
            )
    return Story([item_key(*each) for each in _pictured(told)], events)
