"""The example in a rules file's rulebook: the first moves of a game between bots, as an onlooker would tell them.

The onlooker sees every hand. They leave out housekeeping, such as yes-or-no variables and the cards that the rules
move between a player's own piles, and name no card that is not pictured.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, groupby, islice
from typing import NamedTuple

from pipeline.diagnostics import capital
from pipeline.languages import CATALOGS
from pipeline.rulebook.examples import MOST_MOVES, MOST_PICTURED, PEOPLE, Example, names_at
from rules_engine.core import CHANCE, Bot, Event, Message, Table, moves_of
from rules_engine.core.messages import Argument, Language
from rules_engine.language.narration import WORDS as ENGINE_WORDS

_WORDS = CATALOGS["rules_example"]
_MOST_TURNS, _MOST_CLAUSES, _MOST_CHOICES = 6, 10, 40
_MOST_NAMED, _MOST_NUMBERS, _MOST_IN_A_TURN = 4, 3, 7  # cards and variables in a sentence; clauses in a turn
_NO_NOUN = re.compile(r"(on|in|at|out|off|under|face) .*|.*(ed|spent|won|lost|taken|drawn|shown)")  # as a pile's name


class _Clause(NamedTuple):
    """What a seat's player does, without their name; or, with no seat, a whole sentence."""

    words: Message
    seat: int | None = None


@dataclass
class _Choosing:
    """One player's choices, up to the first that something came of."""

    seat: int
    events: list[Event] = field(default_factory=list)


def opening_example(table: Table, bot: Bot, labels: Mapping[str, str], language: Language) -> Example:
    """`labels` are printed for choices, piles and variables. Raises RulesError if the game meets a fault."""
    names = names_at(table, language)
    teller, told, cards = _Onlooker(table, labels, names), list[_Clause](), list[str]()
    for _, alike in islice(groupby(_turns(table, bot), _lone_choice), _MOST_TURNS):
        clauses = teller.tell(list(alike), may_overflow=bool(told))
        if told and (len(teller.pictured) > MOST_PICTURED or len(told + clauses) > _MOST_CLAUSES):
            break
        told, cards = told + clauses, list(teller.pictured)
    return Example(cards, [capital(language.say(each)) for each in _sentences(told, names)])


def _lone_choice(turn: _Choosing) -> object:
    """Equal for turns that each make the same one choice, which is then told once."""
    events = [(e.seat, e.cards, e.facts) for e in _merged(turn.events, is_joint=False) if e.kind != "do"]
    return events if len(events) == 1 else object()


def _sentences(clauses: Sequence[_Clause], names: Sequence[str]) -> list[Message]:
    """Each player's clauses are joined, and led in by words that say how they follow from the last player's."""
    sentences, followers, leads = list[Message](), list[Message](), cycle(("next", "plain"))
    last = None
    for seat, group in groupby(clauses, lambda clause: clause.seat):
        does = _plays_joined([clause.words for clause in group])
        if seat is None:
            sentences += does
            followers = []
        elif seat != last and [each.key for each in does] == ["rules_example.play_again"]:
            sentences += [] if followers else [_WORDS("followers", all=followers)]  # the list grows in its sentence
            followers.append(_WORDS("follow_too" if followers else "follow", who=names[seat], **does[0].arguments))
        else:
            lead = "again" if seat == last else next(leads) if sentences else "first"
            they = _WORDS(PEOPLE[seat].they) if seat < len(PEOPLE) else names[seat]
            sentences.append(_WORDS(lead, who=names[seat], they=they, does=does))
            followers = []
        last = last if seat is None else seat
    return sentences


def _plays_joined(does: Sequence[Message]) -> list[Message]:
    """One "plays A and B" for "plays A and plays B"."""
    joined = list[Message]()
    for each in does:
        if joined and each.key.endswith(".play_again") and joined[-1].key.endswith((".play", ".play_again")):
            both = [words.arguments["what"] for words in (joined[-1], each)]
            cards = [card for what in both for card in (what if isinstance(what, list) else [what])]
            joined[-1] = replace(joined[-1], arguments={**joined[-1].arguments, "what": cards})
        else:
            joined.append(each)
    return joined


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

    def __init__(self, table: Table, labels: Mapping[str, str], names: Sequence[str]) -> None:
        self._table, self._labels, self._names = table, labels, names
        self._owners = [str(ENGINE_WORDS("owned", owner=name, name="")) for name in table.names]
        self._may_overflow = False
        self._last_named: Sequence[str] = ()  # in the sentence before
        self._in_focus: set[str] = set()  # chosen or shown in this turn
        self._last_played_to = ""
        self.pictured: dict[str, None] = {}

    def tell(self, alike: Sequence[_Choosing], may_overflow: bool) -> list[_Clause]:
        """A turn, and any that repeat it. Unless it `may_overflow` the picture, cards that do not fit are counted."""
        self._may_overflow = may_overflow
        turn, told, self._last_named = alike[0], list[_Clause](), ()
        self._in_focus = {card for event in turn.events if event.kind in ("pick", "show") for card in event.cards}
        # Where several pick at once, they may pick like copies, so a card's id does not tell whose it is.
        is_joint = len({event.seat for event in turn.events if event.kind == "pick"}) > 1
        for event in _merged(turn.events, is_joint):
            if clause := self._clause(event):
                told.append(clause)
                self._last_named = () if is_joint else event.cards
        if is_joint and (picks := [each for each in told if each.words.key.endswith((".pick", ".say"))]):
            each_does = [_WORDS("one_of_them", who=self._names[seat or 0], does=words) for words, seat in picks]
            told = [_Clause(_WORDS("together", all=each_does)), *(each for each in told if each not in picks)]
        elif told and alike[1:]:
            repeated = _WORDS("times" if alike[2:] else "twice", does=told[0].words, count=len(alike))
            told[0] = told[0]._replace(words=repeated) if told[0].seat is not None else told[0]
        ending = [each for each in told if each.words.key.endswith((".win", ".no_winner"))]
        return [each for each in told if each not in ending][:_MOST_IN_A_TURN] + self._changes(alike) + ending

    def _changes(self, turns: Sequence[_Choosing]) -> list[_Clause]:
        numbers = {
            str(event.facts["variable"]): int(value)
            for turn in turns
            for event in turn.events
            if event.kind == "set" and (value := str(event.facts["value"]).replace(",", "")).lstrip("-").isdecimal()
        }
        changes = [_WORDS("change", what=self._place(name), value=value) for name, value in numbers.items()]
        return [_Clause(_WORDS("changes", changes=changes[-_MOST_NUMBERS:]))] if changes else []

    def _clause(self, event: Event) -> _Clause | None:
        match event.kind:
            case "pick" if event.cards:
                return _Clause(_WORDS("pick", what=self._cards(event)), event.seat)
            case "pick" if event.target is not None:
                return _Clause(_WORDS("pick", what=self._names[event.target]), event.seat)
            case "pick":
                said = str(event.facts["value"])
                return _Clause(_WORDS("say", what=self._labels.get(said, said.replace("_", " "))), event.seat)
            case "random" if not event.cards and event.target is None:
                return _Clause(_WORDS("random", what=event.facts["value"]))
            case "move" | "move_under":
                return self._move(event)
            case "show" if event.cards and sorted(event.cards) != sorted(self._last_named):
                return _Clause(_WORDS("show", what=self._cards(event), count=len(event.cards)))
            case "do" if text := self._table.narrate(event, self._names):
                what = _WORDS("that_card") if event.cards == self._last_named else self._cards(event)
                return _Clause(_WORDS("effect", what=what, text=text.arguments["text"]))
            case "win" | "win_as":
                return _Clause(_WORDS("win", who=[self._names[seat] for seat in event.seats]))
            case "no_winner" | "no_winner_as":
                return _Clause(_WORDS("no_winner"))
        return None

    def _move(self, event: Event) -> _Clause | None:
        source, pile, count = str(event.facts["source"]), str(event.facts["pile"]), event.facts["count"]
        giver, taker = self._owner(source), self._owner(pile)
        if (seat := event.seat) is not None:  # who chose these cards
            if taker == seat != giver:
                return _Clause(_WORDS("take", what=self._cards(event), pile=self._pile(source, seat)), seat)
            kind = pile.removeprefix(self._owners[seat])  # so that each player's pile of one name is the same
            is_again, self._last_played_to = kind == self._last_played_to, kind
            key = "give" if taker not in (None, seat) else "play_again" if is_again else "play"
            return _Clause(_WORDS(key, what=self._cards(event), pile=self._pile(pile, seat)), seat)
        is_open = event.cards and event.seen_by is None
        is_named = sorted(event.cards) == sorted(self._last_named)
        if taker is not None and giver == taker and not (is_open and self._in_focus >= set(event.cards)):
            return None
        if is_open and (is_named or (len(event.cards) > 2 and self.pictured.keys() >= set(event.cards))):
            what: Argument = _WORDS({1: "that_card", 2: "both_cards"}.get(len(event.cards), "all_cards"), count=count)
        else:
            what = self._cards(event) if is_open else _WORDS("cards", count=count)
        if taker is None:
            return _Clause(_WORDS("move", what=what, count=count, pile=self._pile(pile)))
        if is_open:
            return _Clause(_WORDS("gain", who=self._names[taker], what=what, pile=self._pile(pile, taker)))
        return _Clause(_WORDS("take", what=what, pile=self._pile(source, taker)), taker)

    def _cards(self, event: Event) -> Argument:
        ids = dict.fromkeys(event.cards)
        fits = self._may_overflow or len(self.pictured | ids) <= MOST_PICTURED
        if not fits or len(event.cards) > _MOST_NAMED:
            return _WORDS("cards", count=len(event.cards))
        self.pictured |= ids
        return [self._table.card_name(each) for each in event.cards]

    def _owner(self, place: str) -> int | None:
        return next((seat for seat, owner in enumerate(self._owners) if place.startswith(owner)), None)

    def _pile(self, place: str, speaker: int | None = None) -> Argument:
        return self._place(place, speaker, is_pile=True)

    def _place(self, place: str, speaker: int | None = None, is_pile: bool = False) -> Argument:
        """A pile or a variable. The engine has named it in English, after a numbered player or "the"."""
        seat = self._owner(place)
        typed = place.removeprefix("the " if seat is None else self._owners[seat])
        name = self._labels.get(typed) or (
            _WORDS("pile", name=typed) if is_pile and _NO_NOUN.fullmatch(typed) else typed
        )
        if seat is None:
            return _WORDS("shared", name=name)
        if seat == speaker and seat < len(PEOPLE):
            return _WORDS(f"{PEOPLE[seat].their}_own", name=name)
        return _WORDS("owned", who=self._names[seat], name=name)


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
