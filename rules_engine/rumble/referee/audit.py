"""Refereed games in every format, enough for each rule and each printed sentence to come up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle

from rules_engine.core import Audit, Bot, Claim, Rng, Trial, random_bot, run_trials
from rules_engine.rumble.bots.greedy import greedy_bot
from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.model import CardSet, RumbleCard
from rules_engine.rumble.cards.snapshot import by_moment
from rules_engine.rumble.options import MatchOptions, settle
from rules_engine.rumble.referee.judge import RumbleReferee
from rules_engine.rumble.referee.ledger import Ledger
from rules_engine.rumble.referee.sentences import read_texts
from rules_engine.rumble.table import RumbleTable
from rules_engine.rumble.text.card_text import rules_text
from rules_engine.rumble.view import RumbleView

GAMES = 220
MOVES_A_GAME = 1500  # a set that stalls or loops is left there, so that the time is bounded
MOVES_IN_ALL = 80_000  # unless a number of games is asked for

TABLES = (
    (2, MatchOptions()),
    (4, MatchOptions(teams=["a", "b", "a", "b"], win="first_fall")),
    (4, MatchOptions("battle_royal")),
    (6, MatchOptions("royal_rumble", ring_cap=3)),
    (3, MatchOptions()),
    (2, MatchOptions()),
    (3, MatchOptions("battle_royal", shared_fortitude="highest")),
    (4, MatchOptions(teams=["a", "a", "b", "b"])),
    (5, MatchOptions("royal_rumble")),
    (3, MatchOptions(win="first_fall")),
    (4, MatchOptions("royal_rumble", ring_cap=2)),
    (2, MatchOptions(max_turns=6)),
)


def empty_audit(card_set: CardSet) -> Audit:
    cards = card_set.cards.values()
    return Audit({card.id: [sentence for mode in card.modes for sentence in rules_text(mode)] for card in cards})


def audit(card_set: CardSet, roster: Sequence[str], games: int | None, seed: int) -> Audit:
    result = empty_audit(card_set)
    trials = trials_on(result, card_set, roster, seed) if roster else ()
    return run_trials(
        result, trials, games, seed, usual_games=GAMES, usual_moves=MOVES_IN_ALL, longest_game=MOVES_A_GAME
    )


def trials_on(result: Audit, card_set: CardSet, roster: Sequence[str], seed: int) -> Iterator[Trial]:
    """Games without end, at each of TABLES in turn. Seat 0 goes after the sentences that `result` has yet to count."""
    texts = read_texts(card_set.cards)
    untested = [
        (superstar, Claim(card, index))
        for superstar in roster
        for card in (superstar, *sorted(card_set.decks[superstar]))
        for index in range(len(result.sentences[card]))
    ]
    for game, (players, options) in enumerate(cycle(TABLES)):
        rng, cards = Rng.stream(seed, game, 1 + players), card_set
        seats = [rng.choice(roster) for _ in range(players)]
        bots: list[Bot] = [rng.choice((random_bot, greedy_bot)) for _ in seats]
        if untested := [each for each in untested if not result.claims[each[1]]]:
            seats[0], claim = rng.choice(untested)
            if rng.below(2):
                helped = {seats[0]: _with_help(card_set.cards[seats[0]], card_set.cards[claim.card])}
                cards = CardSet({**card_set.cards, **helped}, card_set.decks)
                texts |= read_texts(helped)
                bots[0] = partial(_play_all_but, claim.card) if rng.below(2) else greedy_bot
        table = RumbleTable(cards, tuple(seats), settle(options, players))
        yield Trial(table, RumbleReferee(result, Ledger(cards, texts, seats, table.terms.options)), bots)


def _with_help(superstar: RumbleCard, card: RumbleCard) -> RumbleCard:
    """The Superstar with two more sentences: start with this card in hand, and shed the rest once it is affordable."""
    search = fx.Move("arsenal", "hand", card=fx.Filter(titles=(card.name,)))
    affordable = fx.Condition("fortitude", compare=">=", than=card.modes[0].cost)
    shed = fx.Effect("you_succeed", (fx.Move("hand", "ringside", count=fx.MOST, up_to=True),), conditions=(affordable,))
    (mode,) = superstar.modes
    effects = (*mode.effects, fx.Effect("end_of_pre_match", (search,)), shed)
    return replace(superstar, modes=(replace(mode, effects=effects, at=by_moment(effects), works_in_ring=True),))


def _play_all_but(card: str, view: RumbleView, legal: Sequence[str], rng: Rng) -> str:
    """A bot that empties its hand but for one card, and so fails the requirements that others always meet."""
    kept = [move for move in legal if card in move.split()] if card in view.corners[view.seat].known else []
    return rng.choice([move for move in legal if move not in (*kept, "end", "pass", "done")] or legal[-1:])
