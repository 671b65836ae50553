"""The sections of a balance report that every game has."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from pipeline.diagnostics import and_list, plural
from pipeline.study.estimate import Estimate, average, share
from pipeline.study.experiment import MAIN_BOT, Deal, Experiment, even_share, is_cooperative
from pipeline.study.game import GameStudy
from pipeline.study.playouts import Outcome
from pipeline.study.section import Bars, Block, Cell, Histogram, Listing, Remedies, Section, Verdict
from rules_engine.core import SetupError

_UNFAIR = 1.06  # times an even share
SEAT_REMEDIES = Remedies(
    "Give the seats that win less a start, such as an extra card or point, and compare with --against. "
    "Or play a match in which everyone takes each seat once."
)


def share_of(
    deals: Sequence[Deal], holds: Callable[[Outcome], bool], among: Callable[[Outcome], object] = bool
) -> Estimate:
    return share([holds(game) for game in deal if among(game)] for deal in deals)


def was_won(game: Outcome) -> bool:
    return bool(game.winners)


def mean_turns(deals: Sequence[Deal]) -> Estimate:
    return average([game.turns for game in deal] for deal in deals)


def or_none_won(figure: Estimate) -> Cell:
    """A figure of won games as a table's cell, which says so if there were none."""
    return figure if figure.games else "none won"


def method(deals: Sequence[Deal]) -> str:
    rotated = ", with the seats rotated over each deal" if len(deals[0]) > 1 else ""
    return f"{sum(map(len, deals)):,} games of {plural(len(deals[0][0].played), f'{MAIN_BOT} bot')}{rotated}."


def seat_shares(deals: Sequence[Deal]) -> list[Estimate]:
    """Each seat's share of the games that somebody won."""
    seats = range(len(deals[0][0].played))
    return [share([seat in game.winners for game in deal if game.winners] for deal in deals) for seat in seats]


def report_sections(experiment: Experiment, study: GameStudy) -> list[Section]:
    """The seats come first, then the game's own sections, and then the other common ones."""
    own = {section.key: section for section in study.sections(experiment)}
    seats = own.pop("seats", None) or seat_section(experiment, study)
    rest = [own.pop("skill", None) or _skill(experiment, study), _course(experiment), _endings(experiment, study)]
    sizes = sorted({*study.player_counts_for(experiment.deck), experiment.players})
    return [seats, *own.values(), *rest, *([_table_sizes(experiment, sizes)] if len(sizes) > 1 else [])]


def seat_section(experiment: Experiment, study: GameStudy) -> Section:
    shares = seat_shares(experiment.main)
    fair = experiment.even_share
    seat, best = max(enumerate(shares), key=lambda pair: pair[1].value)
    measured: Sequence[Block] = ()
    if not best.games:
        is_drawn = _ending_share(experiment.main, "unfinished").value < 0.5
        advice = study.draw_advice if is_drawn else study.stall_advice
        verdict = Verdict("problem", f"Nobody won any game between {MAIN_BOT} bots.", advice=advice)
    elif best.value > _UNFAIR * fair and best.stands_apart(fair, len(shares)):
        why, remedies = study.explain_seat(experiment, seat), study.seat_remedies(experiment) or SEAT_REMEDIES
        text = f"Seat {seat + 1} wins {best} between {MAIN_BOT} bots{': ' if why else ''}{why}."
        verdict, measured = Verdict("problem", text, advice=remedies.advice), remedies.blocks
    elif best.high <= 1.12 * fair:
        verdict = Verdict(
            "good", f"The seats are close to even: the best, seat {seat + 1}, wins {best} between {MAIN_BOT} bots."
        )
    else:
        verdict = Verdict(
            "note", f"Seat {seat + 1} wins {best} between {MAIN_BOT} bots; more games would tell if that is luck."
        )
    bars = Bars("Wins by seat", [(f"Seat {n}", each) for n, each in enumerate(shares, 1) if each.games], fair)
    return Section(
        "seats",
        "Are the seats fair?",
        f"{method(experiment.main)} Seats count from 1 here. Games that nobody won are left out.",
        [bars, *measured],
        [verdict],
    )


def bot_share(deals: Sequence[Deal], bot: str) -> Estimate:
    return share_of(deals, lambda game: game.setup.bots.index(bot) in game.winners, was_won)


def _strong_bot_games(experiment: Experiment, study: GameStudy) -> int | None:
    """The strongest bot's sample. None if games are so long that it cannot afford two deals, each from every seat."""
    games = experiment.games * study.strong_bot_share
    turns = mean_turns(experiment.main).value
    if study.strong_bot_turns is None or turns <= study.strong_bot_turns:
        return int(games)
    games *= study.strong_bot_turns / turns
    return int(games) if games >= 2 * experiment.players else None


def _skill(experiment: Experiment, study: GameStudy) -> Section:
    weakest, *_, strongest = experiment.game.bots
    rows, verdicts, fair = [], [], experiment.even_share
    for better, worse, games in (
        (MAIN_BOT, weakest, experiment.games // 4),
        (strongest, MAIN_BOT, _strong_bot_games(experiment, study)),
    ):
        if games is None:
            text = f"The {better} bot was not tried, since games this long are slow for it."
            verdicts.append(Verdict("note", f"{text} To try it, give fewer --players or more --games."))
            continue
        won = bot_share(experiment.play(f"{better} against {worse}", games, (better, worse)), better)
        if won.games:
            rows.append((f"{better} against {worse}", won))
            pays = won.value > fair and won.stands_apart(fair)
            if better == MAIN_BOT:
                lead = "Sense beats luck" if pays else "Sensible play does not clearly beat random play"
            else:
                lead = "Deeper thought pays too" if pays else "Deeper thought shows no clear gain"
            if not pays and won.high - won.low > 0.5:
                lead = f"Too few games to tell whether {'sense' if better == MAIN_BOT else 'deeper thought'} pays"
            rivals = worse if experiment.players <= 2 else f"a table of {worse} bots, where {fair:.0%} is even"
            verdicts.append(
                Verdict("good" if pays else "note", f"{lead}: the {better} bot wins {won} against {rivals}.")
            )
    counts = and_list([f"{won.games:,}" for _, won in rows]) or "No"
    how = f"{counts} won games. One stronger bot takes each seat in turn on the same deal" + (
        f", and all play the same {experiment.game.seat_word}." if experiment.roster else "."
    )
    return Section("skill", "How much does skill pay?", how, [Bars("Wins of the stronger bot", rows, fair)], verdicts)


def _course_figures(deals: Sequence[Deal], turn_word: str) -> dict[str, Estimate]:
    """The length, lead changes and comebacks, by label; just the length, if nobody can be said to lead."""
    figures = {f"{turn_word}s": mean_turns(deals)}
    if deals[0][0].lead_changes is not None and not is_cooperative(deals):
        figures["lead changes"] = average([game.lead_changes or 0 for game in deal] for deal in deals)
        figures["comebacks"] = share_of(deals, lambda game: game.comeback, was_won)
    return figures


def _course(experiment: Experiment) -> Section:
    unit = f"{experiment.game.turn_word}s"
    length, *lead = _course_figures(experiment.main, experiment.game.turn_word).values()
    lengths = sorted(game.turns for deal in experiment.main for game in deal)
    width = next(
        step for step in (1, 2, 5, 10, 20, 50, 100, 500, 10**9) if lengths[int(0.98 * len(lengths))] <= 24 * step
    )
    last = min(24, lengths[-1] // width)
    counts = Counter(min(last, each // width) for each in lengths)
    bins = [
        (n * width, max(lengths[-1], n * width) if n == last else (n + 1) * width - 1, counts[n])
        for n in range(last + 1)
    ]
    among = "with" if is_cooperative(experiment.main) else "between"
    rows: list[list[Cell]] = [[f"Length, in {unit}", length]]
    text, how = (
        f"A game {among} {MAIN_BOT} bots lasts {length} {unit} on average.",
        method(experiment.main),
    )
    if lead:
        changes, comebacks = lead
        rows.append(["Lead changes", changes])
        text = f"{text[:-1]}, with {changes} changes of the lead."
        how += (
            f" The lead is read after each {experiment.game.turn_word}; a comeback is a win from behind at half time."
        )
        if comebacks.games:
            rows.append(["Comebacks", comebacks])
            text += f" The winner was behind at half time in {comebacks}."
    blocks: list[Block] = [
        Histogram("Game length", unit, bins),
        Listing("On average", ["Measure", "for each game"], rows),
    ]
    return Section("course", "How does a game go?", how, blocks, [Verdict("note", text)])


def _ending_share(deals: Sequence[Deal], ending: str) -> Estimate:
    return share_of(deals, lambda game: game.ending == ending)


def _endings(experiment: Experiment, study: GameStudy) -> Section:
    met = sorted({game.ending for deal in experiment.main for game in deal})  # a name may be worked out in play
    shares = {ending: _ending_share(experiment.main, ending) for ending in (*experiment.game.endings, *met)}
    limit = next((key for key in experiment.table.options if key in ("max_turns", "max_rounds")), None)
    longer = f" If long games suit you, raise --option {limit}." if limit else ""
    verdicts = [
        Verdict("problem", f"{shares[ending]} of games between {MAIN_BOT} bots {what}.", advice=advice)
        for ending, what, most, advice in (
            ("unfinished", "are still going at the limit", 0.02, study.stall_advice + longer),
            ("draw", "are drawn", 0.05, study.draw_advice),
        )
        if ending in shares and shares[ending].low > most
    ]
    bars = Bars("Endings", [(ending.replace("_", " "), each) for ending, each in shares.items()])
    return Section("endings", "How do games end?", method(experiment.main), [bars], verdicts)


def _table_sizes(experiment: Experiment, sizes: Sequence[int]) -> Section:
    rivals: list[dict[str, Cell]] = []
    together: list[dict[str, Cell]] = []
    endings: list[dict[str, Cell]] = []
    game, verdicts, weakest = experiment.game, [], next(iter(experiment.game.bots))
    for players in sizes:
        try:
            game.table(experiment.snapshot, players, (), experiment.table_options)
        except SetupError:  # too few cards for so many, or an option that is for two
            continue
        games, is_main = experiment.games // (2 * players if experiment.roster else 4), players == experiment.players
        deals = experiment.main if is_main else experiment.play(f"{players} players", games, players=players)
        row: dict[str, Cell] = {"Players": str(players)}
        course = _course_figures(deals, game.turn_word)
        if is_cooperative(deals):
            together.append(row | {"games won": share_of(deals, was_won)} | course)
        else:
            mixed = experiment.play(f"skill with {players} players", games // 2, (MAIN_BOT, weakest), players)
            first, *_, last = seat_shares(deals)
            figures = {
                "first seat": first,
                "last seat": last,
                f"{MAIN_BOT} against {weakest}": bot_share(mixed, MAIN_BOT),
            }
            won = {key: or_none_won(each) for key, each in (figures | course).items()}
            rivals.append(row | {"even share": f"{even_share(deals):.0%}"} | won)
        endings.append(row | {ending.replace("_", " "): _ending_share(deals, ending) for ending in game.endings})
        if not is_main and (stuck := _ending_share(deals, "unfinished")).low > 0.05:
            text = f"With {plural(players, f'{MAIN_BOT} bot')}, {stuck} of games are still going at the limit."
            verdicts.append(Verdict("note", text))
    tables = {
        "By the number of players": rivals,
        "Against the game": together,
        "Endings by the number of players": endings,
    }
    mixing = f", except where one plays against {weakest} bots" if rivals else ""
    how = f"All seats have {MAIN_BOT} bots{mixing}. Point at a figure for its count of games."
    blocks = [listing_of(title, rows) for title, rows in tables.items() if rows]
    return Section("players", "What changes with more players?", how, blocks, verdicts)


def listing_of(title: str, rows: Sequence[Mapping[str, Cell]]) -> Listing:
    """A table of rows that are keyed by their headers. A row may lack some."""
    headers = list(dict.fromkeys(header for row in rows for header in row))
    return Listing(title, headers, [[row.get(header, "") for header in headers] for row in rows])
