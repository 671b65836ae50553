"""What the Play page is sent. play/types.js says what each key means."""

from collections.abc import Sequence
from typing import TypedDict

from pipeline.studio.diagnostics_json import PageDiagnostic


class FaceJson(TypedDict, total=False):
    """`Face` in play/types.js."""

    id: str
    name: str
    about: str
    picture: str
    style: str
    order: int
    isUp: bool


class PileJson(TypedDict):
    """`Pile` in play/types.js."""

    label: str
    seat: int | None
    size: int
    isHand: bool
    isListed: bool
    back: FaceJson
    cards: list[FaceJson]


class CounterJson(TypedDict):
    """`Counter` in play/types.js."""

    label: str
    seat: int | None
    value: int | None
    most: int | None


class ChoiceJson(TypedDict):
    """`Choice` in play/types.js."""

    label: str
    about: str
    card: FaceJson | None
    seat: int | None


class LogLine(TypedDict):
    """`LogLine` in play/types.js."""

    rule: str
    words: str


class SceneJson(TypedDict):
    piles: list[PileJson]
    counters: list[CounterJson]
    notes: list[str]
    choices: list[ChoiceJson]


class SeatJson(TypedDict):
    name: str
    player: str
    card: FaceJson | None


class HintJson(TypedDict):
    bot: str
    choice: int


class GameJson(SceneJson):
    """`Game` in play/types.js."""

    seats: list[SeatJson]
    viewer: int | None
    waitsFor: str
    toMove: int | None
    log: list[LogLine]
    freshLines: int
    justShown: list[FaceJson]
    hint: HintJson | None
    canUndo: bool
    outcome: str
    winners: list[int]
    faults: list[PageDiagnostic]


class PlainPileJson(TypedDict):
    """`PlainPile` in play/types.js."""

    label: str
    seat: int | None
    size: int
    isSpread: bool
    cards: list[FaceJson]


class PlainTableJson(TypedDict):
    """`PlainTable` in play/types.js."""

    piles: list[PlainPileJson]
    viewer: int | None
    back: FaceJson
    log: list[LogLine]
    canUndo: bool


class OptionJson(TypedDict):
    name: str
    help: str
    choices: Sequence[str]
    default: str


class OfferJson(TypedDict):
    """`Offer` in play/types.js."""

    title: str
    fewest: int
    most: int
    bots: list[str]
    seatWord: str
    roster: list[list[str]]
    options: list[OptionJson]


class RoomJson(TypedDict):
    """`Room` in play/types.js."""

    stamp: str
    offer: OfferJson | None
    savedGames: list[str]
    game: GameJson | None
    plain: PlainTableJson | None
    isOutdated: bool
