"""Rumble: a constructed-deck wrestling game in four formats."""

from collections.abc import Mapping, Sequence

from rules_engine import OpenDict
from rules_engine.core import Audit, Finding, Game, Rules, Snapshot, damaged, expect
from rules_engine.core.options import read_options
from rules_engine.rumble.bots.search import BOTS
from rules_engine.rumble.cards.model import CardSet
from rules_engine.rumble.cards.snapshot import read_set
from rules_engine.rumble.entry import MOST_ENTRANTS
from rules_engine.rumble.formats.overrides import rules_in
from rules_engine.rumble.options import OPTIONS, MatchOptions, check_fit, settle
from rules_engine.rumble.rules import RULES
from rules_engine.rumble.table import RumbleTable

# With no `match`, an option that only some formats have picks the simplest of them.
_IMPLIES = {
    "ring_cap": "royal_rumble",
    "shared_fortitude": "battle_royal",
    "teams": "multiplayer",
    "win": "multiplayer",
}


class Rumble(Game):
    name = "rumble"
    title = "Rumble"
    rules = RULES
    options = OPTIONS
    endings = ("pin", "count_out", "last_standing", "draw", "unfinished")
    bots = BOTS
    seat_word = "wrestler"
    max_players = MOST_ENTRANTS
    _last_read: tuple[str, CardSet] | None = None

    def roster(self, snapshot: Snapshot) -> Sequence[str]:
        """In the order of the cards, since JSON does not promise to keep that of an object's keys."""
        decks = expect(snapshot, "decks", dict)
        return [card for entry in expect(snapshot, "cards", list) if (card := expect(entry, "id", str)) in decks]

    def check_players(self, players: int) -> None:
        """`settle` does it, since its refusal cites the match's own rule."""

    def set_up(self, snapshot: Snapshot, players: int, seats: tuple[str, ...], options: OpenDict) -> RumbleTable:
        return RumbleTable(self._card_set(snapshot), seats, settle(MatchOptions(**options), players))

    def _card_set(self, snapshot: Snapshot) -> CardSet:
        """A study sets hundreds of tables with one set, and to read it takes as long as a dozen games."""
        try:
            text = repr(snapshot)  # unlike `==`, it tells 1 from True
        except RecursionError:
            raise damaged("it is nested too deep") from None
        last = self._last_read
        if last is None or last[0] != text:
            last = self._last_read = text, read_set(snapshot)
        return last[1]

    def rules_for(self, options: Mapping[str, object]) -> Rules:
        given = read_options(OPTIONS, options)
        match = given["match"] or next((match for option, match in _IMPLIES.items() if given[option]), None)
        if match is None:
            return RULES
        check_fit(MatchOptions(**given)._replace(match=match))
        return rules_in(match, given["win"], given["shared_fortitude"])

    def findings(self, snapshot: Snapshot) -> Sequence[Finding]:
        from rules_engine.rumble.analysis.findings import findings

        return findings(read_set(snapshot))

    def audit(self, snapshot: Snapshot, games: int | None = None, seed: int = 0) -> Audit:
        from rules_engine.rumble.referee.audit import audit

        return audit(read_set(snapshot), self.roster(snapshot), games, seed)


GAME = Rumble()
