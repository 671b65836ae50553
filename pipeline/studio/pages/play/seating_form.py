"""What can be chosen before a game, and the record that those choices begin."""

from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Report, UsageError
from pipeline.jobs.records import Record, deck_path
from pipeline.jobs.seating import Seating, set_table
from pipeline.play.live_game import seat_players
from pipeline.studio.pages.play.payloads import OfferJson, OptionJson
from pipeline.studio.web import ApiCall
from rules_engine.core import Option, Snapshot

MOST_PLAYERS = 100


def form_json(deck: LoadedDeck, snapshot: Snapshot) -> OfferJson:
    game, names = deck.game.engine(), {card.id: card.name for card in deck.all_cards}
    return {
        "title": game.title,
        "fewest": game.min_players,
        "most": min(game.max_players, MOST_PLAYERS),
        "bots": list(game.bots),
        "seatWord": game.seat_word,
        "roster": [[card, names.get(card, card)] for card in game.roster(snapshot)],
        "options": [_option_json(each, deck.settings.options.get(each.name, each.default)) for each in game.options],
    }


def _option_json(option: Option, default: object) -> OptionJson:
    if isinstance(default, bool):
        default = "yes" if default else "no"
    elif isinstance(default, list | tuple):
        default = ",".join(map(str, default))
    choices = ("yes", "no") if option.kind is bool else option.choices
    shown = "" if default is None else str(default)
    return {"name": option.name, "help": option.help, "choices": choices, "default": shown}


def new_record(deck: LoadedDeck, call: ApiCall) -> Record:
    """The call has `players` (each HUMAN or a bot), and may have `seats` and `options`. Raises UsageError."""
    players, seats = [list(map(str, call.get(name, list, []))) for name in ("players", "seats")]
    if not 1 <= len(players) <= MOST_PLAYERS:
        raise UsageError(f"The studio seats 1 to {MOST_PLAYERS} players.")
    snapshot, table = set_table(deck, Seating(len(players), seats, call.get("options", dict, {})), Report())
    return seat_players(Record(deck.game, snapshot, table, [], deck_path(deck)), players)
