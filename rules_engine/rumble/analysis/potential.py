"""What one deck could ever do, reckoned generously: a card that it rules out can truly never be played."""

from collections.abc import Iterable, Mapping, Sequence

from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.decklist import ARSENAL_SIZE
from rules_engine.rumble.cards.effects import Condition, Filter, Modify
from rules_engine.rumble.cards.model import Mode, RumbleCard


def modifiers_in(cards: Iterable[RumbleCard]) -> list[Modify]:
    """Those that reach beyond their own card."""
    return [
        act if act.lasts != "this_card" else Modify(act.what, act.by, "each_player", lasts="next_card")
        for card in cards
        for mode in card.modes
        for effect in mode.effects
        for act in fx.every_act(effect.acts)
        if isinstance(act, Modify) and not (act.lasts == "this_card" and effect.when in fx.OWN_TEXT)
    ]


def could_fit(wanted: Filter, mode: Mode, damages: range, *, ace: bool = False) -> bool:
    """With any one of these amounts of damage."""
    return mode.fits(wanted, min(max(wanted.min_damage or 0, damages.start), damages.stop - 1), ace=ace)


def could_hold(tests: Sequence[Condition], known: Mapping[str, range] | None = None) -> bool:
    """Whether the numbers that the conditions ask for can all be had at once."""
    spans = {"hand": range(ARSENAL_SIZE + 1), "arsenal": range(ARSENAL_SIZE + 1)}
    possible: dict[tuple[str, str], range] = {}
    for test in tests:
        if test.than is not None:
            own = (known or {}).get(test.test) if test.who == "you" else None
            span = possible.get((test.who, test.test), own or spans.get(test.test, range(10_000)))
            least = {">": test.than + 1, ">=": test.than, "=": test.than}.get(test.compare, 0)
            stop = {"<": test.than, "<=": test.than + 1, "=": test.than + 1}.get(test.compare, span.stop)
            possible[test.who, test.test] = range(max(span.start, least), min(span.stop, stop))
    return all(possible.values())


class DeckPotential:
    """The modes of one deck that could ever be played, and the most Fortitude that they could give."""

    def __init__(
        self, superstar: RumbleCard, deck: Mapping[str, int], cards: Mapping[str, RumbleCard], hostile: Sequence[Modify]
    ) -> None:
        self.superstar, self.counts = superstar, deck
        self.cards = [cards[card] for card in deck]
        self.modes = [mode for card in self.cards for mode in card.modes]
        self.modifiers = list(dict.fromkeys((*modifiers_in((superstar, *self.cards)), *hostile)))
        self.playable: set[Mode] = set()
        extra = 1000 * any(act.what == "fortitude" for act in self.modifiers)  # it may stack without end
        self.fortitude = extra
        while fresh := [mode for mode in self.modes if mode not in self.playable and self._can_play(mode)]:
            self.playable.update(fresh)
            in_ring = [card for card in self.cards if not self.playable.isdisjoint(card.modes)]
            self.fortitude = extra + sum(card.damage * deck[card.id] for card in in_ring)

    def _can_play(self, mode: Mode) -> bool:
        return (
            mode.type in fx.PLAYED
            and self.least_cost(mode) <= self.fortitude
            and self.meets_requirements(mode)
            and ("only_after" not in mode.at or self.has_lead_in(mode, self.playable))
        )

    def _on(self, mode: Mode, what: str) -> tuple[list[int], list[int]]:
        """The amounts of the card's own modifiers of this kind, and of other cards' that could touch it."""
        acts = [act for effect in mode.effects if effect.when in fx.OWN_TEXT for act in fx.every_act(effect.acts)]
        own = [act for act in acts if isinstance(act, Modify) and (act.what, act.lasts) == (what, "this_card")]
        others = [] if "rms" in mode.traits else self.modifiers
        return (
            [act.by * (1000 if act.per else 1) for act in own],
            [act.by for act in others if act.what == what and could_fit(act.card, mode, range(1000))],
        )

    def least_cost(self, mode: Mode) -> int:
        """Another card's discount may stack, so with one the card may come free."""
        own, others = self._on(mode, "cost")
        return 0 if any(by < 0 for by in others) else mode.cost + sum(by for by in own if by < 0)

    def damages(self, mode: Mode) -> range:
        if not mode.is_maneuver:
            return range(1)
        own, others = self._on(mode, "damage")
        least = 0 if any(by < 0 for by in others) else max(0, mode.damage + sum(by for by in own if by < 0))
        most = 1000 if any(by > 0 for by in others) else mode.damage + sum(by for by in own if by > 0)
        return range(least, most + 1)

    def meets_requirements(self, mode: Mode) -> bool:
        tests = [test for effect in mode.at.get("only_if", ()) for test in effect.conditions]
        for test in tests:
            if test.who == "you" and test.test in ("after", "in_ring"):
                others = [other for other in self.modes if other.id != mode.id or self.counts[mode.id] > 1]
                if not any(could_fit(test.card, other, range(1000)) for other in others):
                    return False
        value = self.superstar.value
        return could_hold(tests, {"value": range(value, value + 1), "fortitude": range(self.fortitude + 1)})

    def has_lead_in(self, mode: Mode, among: Iterable[Mode]) -> bool:
        return any(self._on(mode, "lift_only_after")) or self.can_follow(mode, among)

    def can_follow(self, mode: Mode, among: Iterable[Mode]) -> bool:
        """As its text has it, with nothing to lift that."""
        wanted = mode.at["only_after"][0].card
        return any(
            (other.is_maneuver or other.type == "action")
            and (other.id != mode.id or self.counts[mode.id] > 1)
            and could_fit(wanted, other, self.damages(other))
            for other in among
        )
