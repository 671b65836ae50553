"""Balance sections for a game with a roster: who beats whom, and which cards matter."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import permutations
from math import sqrt

from pipeline.diagnostics import and_list
from pipeline.study.common_sections import method
from pipeline.study.estimate import Estimate, Z, average, share
from pipeline.study.experiment import MAIN_BOT, Deal, Experiment
from pipeline.study.section import Bars, Block, Cell, Listing, Matrix, Score, Section, Verdict

_MOST_IN_MATRIX = 16
_SELDOM = 0.1  # of the games in which a card is in the deck
_LEAST_GAMES = 30


def field_shares(deals: Sequence[Deal], roster: Sequence[str]) -> dict[str, Estimate]:
    """Each character's wins against all the others, of the games that somebody won."""
    results: dict[str, list[list[bool]]] = {each: [] for each in roster}
    for deal in deals:
        for each in set(deal[0].setup.seats):
            seats = ((game, seat) for game in deal for seat, who in enumerate(game.setup.seats) if who == each)
            results[each].append([seat in game.winners for game, seat in seats if game.winners])
    return {each: found for each, outcomes in results.items() if (found := share(outcomes)).games}


def deck_lists(experiment: Experiment) -> dict[str, Counter[str]]:
    """Each character's cards, from a match against itself."""
    censuses = {
        each: experiment.game.table(experiment.snapshot, seats=(each, each)).start().census()
        for each in experiment.roster
    }
    return {each: Counter({card: count // 2 for card, count in census.items()}) for each, census in censuses.items()}


def roster_scores(experiment: Experiment, band: float) -> list[Score]:
    shares, fair = field_shares(experiment.main, experiment.roster), experiment.even_share
    scores = [Score(f"{experiment.deck.by_id[each].name} wins", won, fair, band) for each, won in shares.items()]
    if not scores:
        return []
    worst = max(shares.values(), key=lambda figure: abs(figure.value - fair))
    gaps = sorted(abs(end - fair) for end in (worst.low, worst.high))
    gap = Estimate(abs(worst.value - fair), gaps[0] if worst.stands_apart(fair) else 0, gaps[1], worst.games)
    return [Score("Widest gap from an even share", gap, slack=band), *scores]


def match_up_section(experiment: Experiment, band: float, lever: str) -> Section:
    names = {each: experiment.deck.by_id[each].name for each in experiment.roster}
    shares = dict(sorted(field_shares(experiment.main, experiment.roster).items(), key=lambda pair: -pair[1].value))
    fair = experiment.even_share
    lever_words = "deck list" if lever == "count" else lever
    verdicts = [
        Verdict(
            "problem",
            f"{names[each]} is too {'strong' if figure.value > fair else 'weak'}, "
            f"winning {figure} against the field under {MAIN_BOT} bots.",
            (each,),
            f"{'Weaken' if figure.value > fair else 'Strengthen'} the {lever_words} of {names[each]}, "
            f"or run tune with --free {lever}, which looks for a small change that evens the field.",
        )
        for each, figure in shares.items()
        if abs(figure.value - fair) > band and figure.stands_apart(fair, len(shares))
    ]
    if shares and not verdicts:
        best, *_, worst = (*shares, *shares)[: max(2, len(shares))]
        is_sure = all(abs(end - fair) <= 2 * band for figure in shares.values() for end in (figure.low, figure.high))
        word = experiment.game.seat_word
        lead = f"The {word}s are well matched" if is_sure else f"No {word} is clearly too strong or too weak"
        text = (
            f"{lead}: under {MAIN_BOT} bots, {names[best]} wins most, "
            f"{shares[best]}, and {names[worst]} least, {shares[worst]}."
        )
        verdicts.append(Verdict("good" if is_sure else "note", text))
    blocks: list[Block] = [
        Bars("Wins against the field", [(names[each], figure) for each, figure in shares.items()], fair)
    ]
    if len(shares) <= _MOST_IN_MATRIX:
        pairs = _pair_shares(experiment.main)
        cells = [[pairs.get((a, b)) for b in shares] for a in shares]
        blocks.append(Matrix("The row’s wins against the column", [names[each] for each in shares], cells))
        if pairs:
            (strong, weak), figure = max(pairs.items(), key=lambda pair: pair[1].low)
            if figure.value > 0.6 and figure.stands_apart(0.5, len(pairs) // 2):
                text = (
                    f"The most one-sided match is {names[strong]} over {names[weak]}: {figure} under {MAIN_BOT} bots."
                )
                verdicts.append(Verdict("note", text, (strong, weak)))
    return Section("match-ups", "Who beats whom?", method(experiment.main), blocks, verdicts)


def _pair_shares(deals: Sequence[Deal]) -> dict[tuple[str, str], Estimate]:
    """Each character's wins against each other, of the games that one of the two won."""
    results: dict[tuple[str, str], list[list[bool]]] = defaultdict(list)
    for deal in deals:
        winners = [{game.setup.seats[seat] for seat in game.winners} for game in deal]
        for one, other in permutations(sorted(set(deal[0].setup.seats)), 2):
            results[one, other].append([one in won for won in winners if (one in won) != (other in won)])
    return {pair: found for pair, outcomes in results.items() if (found := share(outcomes)).games}


def card_section(experiment: Experiment, unplayed: Collection[str] = ()) -> Section:
    lists, shares = deck_lists(experiment), field_shares(experiment.main, experiment.roster)
    plays: dict[str, list[list[int]]] = defaultdict(list)
    edges: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))  # without it, and with it
    for deal in experiment.main:
        counts: dict[str, list[int]] = defaultdict(list)
        for game in deal:
            for seat, who in enumerate(game.setup.seats):
                for card in lists[who].keys() - {who}:
                    counts[card].append(game.played[seat][card])
                    if game.winners:
                        edges[card][card in game.played[seat]].append((seat in game.winners) - shares[who].value)
        for card, found in counts.items():
            plays[card].append(found)
    names = {card.id: card.name for card in experiment.deck.cards if card.id in plays and card.id not in unplayed}
    used = {card: share([count > 0 for count in deal] for deal in plays[card]) for card in names}
    swings = {card: swing for card in names if (swing := _swing(*edges[card]))}
    rows: list[list[Cell]] = [
        [names[card], used[card], average(plays[card]), swings.get(card, "too few games")]
        for card in sorted(names, key=lambda card: used[card].value)
    ]
    verdicts = []
    if seldom := sorted((card for card in names if used[card].high < _SELDOM), key=lambda card: used[card].value):
        listed = and_list([f"{names[card]} {used[card]}" for card in seldom], 4)
        text = f"Seldom played by {MAIN_BOT} bots, as a share of the games in which they could be: {listed}."
        verdicts.append(Verdict("note", text, tuple(seldom)))
    deciding = [card for card, swing in swings.items() if swing.value > 0.1 and swing.stands_apart(0, len(swings))]
    if deciding := sorted(deciding, key=lambda card: -swings[card].low)[:3]:
        deciding.sort(key=lambda card: -swings[card].value)
        listed = and_list([f"{names[card]} +{swings[card]}" for card in deciding])
        text = f"The cards that most go with winning, under {MAIN_BOT} bots: {listed}."
        verdicts.append(Verdict("note", text, tuple(deciding)))
    how = (
        f"{method(experiment.main)} The swing is how much more often a {experiment.game.seat_word} wins in games "
        "where it plays the card. It shows what goes with winning, which may be a cause of it or a sign."
    )
    return Section(
        "cards",
        "Which cards matter?",
        how,
        [Listing("Cards", ["Card", "games played in", "plays a game", "swing"], rows)],
        verdicts,
    )


def _swing(without: list[float], played: list[float]) -> Estimate | None:
    if min(len(without), len(played)) < _LEAST_GAMES:
        return None
    gap = sum(played) / len(played) - sum(without) / len(without)
    reach = Z * sqrt(0.25 / len(played) + 0.25 / len(without))  # the widest that a share's spread can be
    return Estimate(gap, gap - reach, gap + reach, len(played) + len(without))
