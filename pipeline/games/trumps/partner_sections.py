"""The parts of the balance report about partners: who they are, and what withholding and stealing change."""

from collections.abc import Iterator, Mapping, Sequence

from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import and_list, plural
from pipeline.games.trumps.samples import LARGEST_PLAYED, pack_size
from pipeline.study.common_sections import bot_share, mean_turns, or_none_won, seat_shares, share_of, was_won
from pipeline.study.estimate import Estimate, proportion
from pipeline.study.experiment import MAIN_BOT, Deal, Experiment
from pipeline.study.section import Block, Cell, Graph, Listing, Section, Verdict
from rules_engine.core import play_game

_MOST_NODES, _MOST_HUBS, _MOST_ROWS = 60, 24, 30
_THIEF = "counter"  # greedy never steals
_RULES: Mapping[str, Mapping[str, bool]] = {
    "off": {"partnerships": False, "steal_after_win": False},
    "on": {"partnerships": True, "steal_after_win": False},
    "on, with steal_after_win": {"partnerships": True, "steal_after_win": True},
}


def partner_sections(experiment: Experiment) -> Iterator[Section]:
    if any(len(group.members) > 1 for group in experiment.deck.groups):
        yield _partners(experiment.deck)
        yield _checking(experiment)


def _partners(deck: LoadedDeck) -> Section:
    groups = [group for group in deck.groups if len(group.members) > 1]
    pairs = meetings = 0
    linked = {}
    for card in deck.cards:
        if partners := deck.partners(card.id):
            linked[card.id] = card.name
            pairs += len(partners)
            meetings += card.count * sum(deck.by_id[each].count for each in partners)
    size, alone = pack_size(deck), len(deck.cards) - len(linked)
    chance = Estimate.exact(meetings / (size * (size - 1)))
    figures: list[list[Cell]] = [
        ["Pairs of partners", Estimate.exact(pairs // 2, is_share=False)],
        ["Cards with no partner", Estimate.exact(alone, is_share=False)],
        ["Chance that two cards are partners", chance],
    ]
    blocks: list[Block] = [Listing("Partners", ["Measure", "value"], figures)]
    how = "Exact. Two cards are partners when one group holds both."
    if len(linked) <= _MOST_NODES and len(groups) <= _MOST_HUBS:
        nodes = {card.id: card.name for card in deck.cards} if len(deck.cards) <= _MOST_NODES else linked
        blocks.append(Graph("The partnership graph", nodes, [(group.name, group.members) for group in groups]))
        how += " On a wide screen, a numbered dot is a group." + (
            " Cards with no partner are not drawn." * (nodes is linked and alone > 0)
        )
    else:
        largest = sorted(groups, key=lambda group: -len(group.members))[:_MOST_ROWS]
        rows: list[list[Cell]] = [
            [group.name, and_list([deck.by_id[each].name for each in group.members], 5)] for group in largest
        ]
        blocks.append(Listing("The largest groups", ["Group", "members"], rows))
        how += f" There are too many to draw, so the list has {len(rows)} of {plural(len(groups), 'group')}."
    text = (
        f"The deck has {plural(pairs // 2, 'pair')} of partners, so two cards that are dealt to meet are partners "
        f"{chance if chance.value >= 0.001 else 'under 0.1%'} of the time."
    )
    text += f" {plural(alone, 'card has', 'cards have')} no partner." if alone else ""
    return Section("partners", "Who are partners?", how, blocks, [Verdict("note", text)])


def _checking(experiment: Experiment) -> Section:
    title = "What do withholding and stealing change?"
    if (size := pack_size(experiment.deck)) > LARGEST_PLAYED:
        how = f"Not measured: a pack of {size:,} cards is too large to play out. It is measured up to {LARGEST_PLAYED}."
        return Section("checking", title, how, [])
    games = {MAIN_BOT: experiment.games // 2, _THIEF: experiment.games // 8}
    played = {
        (bot, rules): experiment.play(f"{bot} bots, partnerships {rules}", games[bot], (bot,), 2, options)
        for bot in games
        for rules, options in _RULES.items()
        if bot == _THIEF or not options["steal_after_win"]
    }
    figures = {key: _figures(deals) for key, deals in played.items()}
    duels = {
        rules: bot_share(
            experiment.play(f"skill, partnerships {rules}", games[_THIEF], (_THIEF, MAIN_BOT), 2, options), _THIEF
        )
        for rules, options in _RULES.items()
    }
    uses = {(bot, rules): _uses(experiment, bot, _RULES[rules]) for bot, rules in played if rules != "off"}
    skill: list[list[Cell]] = [[rules, or_none_won(won)] for rules, won in duels.items()]
    blocks = [
        _by_table("With partnerships off and on", figures),
        _by_table("Games with each move", uses),
        Listing("Skill with partnerships off and on", ["Partnerships", f"{_THIEF} wins against {MAIN_BOT}"], skill),
    ]
    how = (
        f"Two players, on the same deals for each row: {len(played[MAIN_BOT, 'on']):,} games of {MAIN_BOT} bots, which "
        f"withhold but never steal, and {len(played[_THIEF, 'on']):,} of {_THIEF} bots, which do both. The moves are "
        f"counted in {uses[_THIEF, 'on']['a steal'].games:,} games. Wins are shares of the games that somebody won."
    )
    shares = [f"{share} have {move}" for move, share in uses[_THIEF, "on"].items()]
    verdicts = [
        _effect(
            "withholding", f"{MAIN_BOT} bots, which never steal", figures[MAIN_BOT, "off"], figures[MAIN_BOT, "on"]
        ),
        _effect(
            "withholding with stealing",
            f"{_THIEF} bots",
            figures[_THIEF, "off"] | {f"{_THIEF}’s wins against {MAIN_BOT}": duels["off"]},
            figures[_THIEF, "on"] | {f"{_THIEF}’s wins against {MAIN_BOT}": duels["on"]},
        ),
        Verdict("note", f"Of games between {_THIEF} bots, {and_list(shares)}."),
    ]
    return Section("checking", title, how, blocks, verdicts)


def _by_table(title: str, found: Mapping[tuple[str, str], Mapping[str, Estimate]]) -> Listing:
    rows = [[f"{bot} bots, {rules}", *map(or_none_won, figures.values())] for (bot, rules), figures in found.items()]
    return Listing(title, ["Bots and partnerships", *next(iter(found.values()))], rows)


def _figures(deals: Sequence[Deal]) -> dict[str, Estimate]:
    return {
        "first seat’s wins": seat_shares(deals)[0],
        "rounds in a game": mean_turns(deals),
        "comebacks": share_of(deals, lambda game: game.comeback, was_won),
        "unfinished games": share_of(deals, lambda game: game.ending == "unfinished"),
    }


def _uses(experiment: Experiment, bot: str, options: Mapping[str, bool]) -> dict[str, Estimate]:
    """The share of games with each move. It plays its own, since an experiment's games keep no events."""
    table, seen = experiment.game.table(experiment.snapshot, 2, (), {**experiment.table_options, **options}), []
    for game in range(max(10, experiment.games // 10)):
        play_game(state := table.start(events=True), [experiment.game.bot(bot)] * 2, experiment.seed, game)
        seen.append({event.kind for event in state.events or ()})
    kinds = {"a withhold": "withhold", "a steal": "steal", "a failed steal": "failed_steal"}
    return {label: proportion(sum(kind in each for each in seen), len(seen)) for label, kind in kinds.items()}


def _effect(rule: str, bots: str, off: Mapping[str, Estimate], on: Mapping[str, Estimate]) -> Verdict:
    measured = [key for key in on if on[key].games and off[key].games]
    moved = [f"the {key} from {off[key]} to {on[key]}" for key in measured if on[key].differs(off[key], len(measured))]
    if not moved:
        text = (
            f"For {bots}, {rule} changes nothing beyond noise: "
            f"a game lasts {on['rounds in a game']} rounds with it, and {off['rounds in a game']} without."
        )
        return Verdict("note", text)
    stalls = on["unfinished games"].low > off["unfinished games"].high + 0.02
    text = f"For {bots}, {rule} changes {'; '.join(moved)}."
    advice = "Make the groups fewer or smaller, or play with --option partnerships=false."
    return Verdict("problem", text, advice=advice) if stalls else Verdict("note", text)
