"""The example in a rules file's rulebook: the first moves of a game between bots, as an onlooker would tell them.

The onlooker sees every hand. They leave out housekeeping, such as yes-or-no variables and a player's unseen moves
between their own piles, and name no card that is not pictured.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from pipeline.diagnostics import capital
from pipeline.languages import CATALOGS
from pipeline.rulebook.examples import MOST_MOVES, MOST_PICTURED, PEOPLE, Example, names_at
from rules_engine.core import CHANCE, Bot, Event, Message, Table, moves_of
from rules_engine.core.messages import Argument, Language
from rules_engine.language.narration import WORDS as ENGINE_WORDS

_WORDS = CATALOGS["rules_example"]
_MOST_TURNS, _MOST_SENTENCES, _MOST_CHOICES = 6, 9, 40
_MOST_NAMED, _MOST_NUMBERS, _MOST_IN_A_TURN = 4, 4, 7  # cards in a sentence; variables and sentences in a turn


@dataclass
class _Choosing:
    """One player's choices, up to the first that something came of."""

    seat: int
    events: list[Event] = field(default_factory=list)


def opening_example(table: Table, bot: Bot, labels: Mapping[str, str], language: Language) -> Example:
    """`labels` are printed for choices, piles and variables. Raises RulesError if the game meets a fault."""
    teller, steps, sentences = _Onlooker(table, labels), list[str](), 0
    for turn in islice(_turns(table, bot), _MOST_TURNS):
        pictured, told = dict(teller.pictured), teller.tell(turn, may_overflow=bool(steps))
        sentences += len(told)
        if steps and (len(teller.pictured) > MOST_PICTURED or sentences > _MOST_SENTENCES):
            teller.pictured = pictured
            break
        if told:
            steps.append(" ".join(capital(each) for each in map(language.say, told)))
    return Example(list(teller.pictured), steps)


def _turns(table: Table, bot: Bot) -> Iterator[_Choosing]:
    """From the first choice on. Where only some seats know an event's cards, the event is given those."""
    state, turn, choices = table.start(events=True), None, 0
    events = state.events if state.events is not None else []
    for move in islice(moves_of(state, [bot] * table.players, 0, 0), MOST_MOVES):
        if (seat := state.to_move) != CHANCE:
            if (choices := choices + 1) > _MOST_CHOICES:
                break
            if turn and (turn.seat != seat or any(not each.kind.startswith("pick") for each in turn.events)):
                yield turn
                turn = None
            turn = turn or _Choosing(seat)
        start = len(events)
        state.play(move)
        for event in events[start:] if turn else ():
            assert turn
            if event.kind == "which" and turn.events and not turn.events[-1].cards:
                turn.events[-1] = replace(turn.events[-1], cards=event.cards, seen_by=event.seen_by)
            elif event.kind not in ("which", "among"):
                turn.events.append(event)
    if turn:
        yield turn


class _Onlooker:
    """Tells turns one after another. `pictured` holds the ids of the cards that it has named, in order."""

    def __init__(self, table: Table, labels: Mapping[str, str]) -> None:
        self._table, self._labels, self._names = table, labels, names_at(table)
        self._owners = [str(ENGINE_WORDS("owned", owner=name, name="")) for name in table.names]
        self._may_overflow = False
        self._last_named: Sequence[str] = ()  # in the sentence before
        self._last_played_to = ""
        self.pictured: dict[str, None] = {}

    def tell(self, turn: _Choosing, may_overflow: bool) -> list[Message]:
        """Unless it `may_overflow` the picture, cards that do not fit there are only counted."""
        self._may_overflow = may_overflow
        told, self._last_named = [], ()
        # Where several pick at once, they may pick like copies, so a card's id does not tell whose it is.
        is_joint = len({event.seat for event in turn.events if event.kind == "pick"}) > 1
        for event in _merged(turn.events, is_joint):
            if sentence := self._sentence(event, turn.seat):
                told.append(sentence)
                self._last_named = () if is_joint else event.cards
        numbers = {
            str(event.facts["variable"]): int(str(event.facts["value"]).replace(",", ""))
            for event in turn.events
            if event.kind == "set" and str(event.facts["value"]).lstrip("-").replace(",", "").isdecimal()
        }
        changes = [_WORDS("change", what=self._place(name), value=value) for name, value in numbers.items()]
        ending = [each for each in told if each.key.endswith((".win", ".no_winner"))]
        told = [each for each in told if each not in ending][:_MOST_IN_A_TURN]
        return told + [_WORDS("changes", changes=changes[:_MOST_NUMBERS])] * bool(changes) + ending

    def _sentence(self, event: Event, mover: int) -> Message | None:
        who = self._names[mover if event.seat is None else event.seat]
        match event.kind:
            case "pick" if event.cards:
                return _WORDS("pick", who=who, what=self._cards(event))
            case "pick" if event.target is not None:
                return _WORDS("pick", who=who, what=self._names[event.target])
            case "pick":
                return _WORDS("say", who=who, what=self._labels.get(str(event.facts["value"]), _spaced(event)))
            case "random" if not event.cards and event.target is None:
                return _WORDS("random", what=event.facts["value"])
            case "move" | "move_under":
                return self._move(event)
            case "show" if event.cards:
                return _WORDS("show", what=self._cards(event), count=len(event.cards))
            case "do":
                text = self._table.narrate(event, self._names)
                return text and _WORDS("effect", what=self._cards(event), text=text.arguments["text"])
            case "win" | "win_as":
                return _WORDS("win", who=[self._names[seat] for seat in event.seats])
            case "no_winner" | "no_winner_as":
                return _WORDS("no_winner")
        return None

    def _move(self, event: Event) -> Message | None:
        source, pile, count = str(event.facts["source"]), str(event.facts["pile"]), event.facts["count"]
        giver, taker = self._owner(source), self._owner(pile)
        if (seat := event.seat) is not None:  # who chose these cards
            said = {"who": self._names[seat], "what": self._cards(event)}
            if taker == seat != giver:
                return _WORDS("take", pile=self._place(source, seat), **said)
            is_again, self._last_played_to = taker is None and pile == self._last_played_to, pile
            return _WORDS("play_again" if is_again else "play", pile=self._place(pile, seat), **said)
        is_open = event.cards and event.seen_by is None
        if is_open and sorted(event.cards) == sorted(self._last_named):
            return _WORDS("move_them", count=count, pile=self._place(pile))
        if is_open and len(event.cards) > 2 and self.pictured.keys() >= set(event.cards):
            return _WORDS("move_all", count=count, pile=self._place(pile))
        what = self._cards(event) if is_open else _WORDS("cards", count=count)
        if taker is not None and not is_open:
            who = self._names[taker]
            return None if giver == taker else _WORDS("take", who=who, what=what, pile=self._place(source, taker))
        return _WORDS("move", what=what, count=count, pile=self._place(pile))

    def _cards(self, event: Event) -> Argument:
        ids = dict.fromkeys(event.cards)
        fits = self._may_overflow or len(self.pictured | ids) <= MOST_PICTURED
        if not fits or len(event.cards) > _MOST_NAMED:
            return _WORDS("cards", count=len(event.cards))
        self.pictured |= ids
        return [self._table.card_name(each) for each in event.cards]

    def _owner(self, place: str) -> int | None:
        return next((seat for seat, owner in enumerate(self._owners) if place.startswith(owner)), None)

    def _place(self, place: str, speaker: int | None = None) -> Argument:
        """A pile or a variable. The engine has named it in English, after a numbered player or "the"."""
        if (seat := self._owner(place)) is None:
            return _WORDS("shared", name=self._labels.get(name := place.removeprefix("the "), name))
        name = self._labels.get(name := place.removeprefix(self._owners[seat]), name)
        if seat == speaker and seat < len(PEOPLE):
            return _WORDS(f"{PEOPLE[seat].their}_own", name=name)
        return _WORDS("owned", who=self._names[seat], name=name)


def _spaced(pick: Event) -> str:
    return str(pick.facts["value"]).replace("_", " ")


def _merged(events: Sequence[Event], is_joint: bool) -> list[Event]:
    """Picks in a row become one, and so do moves to one pile. A move of cards just picked takes the pick's place."""
    merged: list[Event] = []
    for event in events:
        last = merged[-1] if merged else None
        is_of_pick = last and last.kind == "pick" and sorted(last.cards) == sorted(event.cards) != [] and not is_joint
        if last and is_of_pick and "source" in event.facts:
            merged[-1] = replace(event, seat=last.seat)
        elif last and _continues(last, event):
            cards, count = (*last.cards, *event.cards), sum(int(str(e.facts.get("count", 1))) for e in (last, event))
            merged[-1] = replace(last, cards=cards, facts={**last.facts, "count": count})
        elif event.kind not in ("set", "shuffle", "pick_done", "pick_secret"):
            merged.append(event)
    return merged


def _continues(last: Event, event: Event) -> bool:
    if (last.kind, last.seat, bool(last.cards)) != (event.kind, event.seat, bool(event.cards)):
        return False
    if event.kind == "pick":
        return bool(event.cards)
    return "pile" in event.facts and (last.facts["pile"], last.seen_by) == (event.facts["pile"], event.seen_by)
