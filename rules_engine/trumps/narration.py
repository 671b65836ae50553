"""Events and moves in words."""

from collections.abc import Sequence

from rules_engine.core import Event
from rules_engine.trumps.state import TrumpsState
from rules_engine.trumps.terms import STEAL, SURRENDER, WITHHOLD, Terms
from rules_engine.trumps.words import count_of, full_stop, stat_name
from rules_engine.words import and_list


def tell(terms: Terms, event: Event, names: Sequence[str]) -> str:
    sentence = _sentence(terms, event, names)
    return sentence and full_stop(sentence)


def _sentence(terms: Terms, event: Event, names: Sequence[str]) -> str:
    pack, facts = terms.pack, event.facts
    cards = [pack.names[pack.by_id[card_id]] for card_id in facts.get("cards", ())]
    players = [names[seat] for seat in facts.get("seats", ())]
    who = names[facts["seat"]] if "seat" in facts else ""
    centre = len(facts.get("centre", ()))
    the_centre = f"the {count_of(centre)} in the centre"
    match event.kind:
        case "deal":
            shares = [f"{size:,} to {name}" for name, size in zip(names, facts["sizes"], strict=False)]
            return f"The cards are dealt: {and_list(shares)}. {names[facts['attacker']]} attacks first"
        case "choose":
            stat = pack.stats[terms.stat_of[f"choose {facts['stat']}"]]
            shown = zip(players, cards, facts["printed"], strict=True)
            values = "; ".join(f"{player} shows {card}, {value}" for player, card, value in shown)
            return f"{who} names {stat_name(stat)}. {values}"
        case "win":
            spoils = and_list(cards[1:]) + (f", with {the_centre}" if centre else "")
            return f"{who} wins with {cards[0]} and takes {spoils}"
        case "draw":
            return f"It is a draw. The cards go to the centre, which now holds {centre:,}"
        case "ask":
            return f"{cards[1]} beats {cards[0]}, but they are partners in {facts['group']}, so {who} may withhold"
        case "withhold":
            spoils = f" and takes {the_centre}" if centre else ""
            return f"{who} withholds {cards[0]}, so {names[1 - facts['seat']]} puts {cards[1]} under the pile{spoils}"
        case "surrender":
            return f"{who} surrenders {cards[0]}"
        case "steal":
            partners = f"{cards[0]} and {cards[1]} are partners in {facts['group']}"
            return f"{who} demands a check. {partners}, so {who} steals {cards[1]}"
        case "failed_steal":
            strangers = f"{cards[0]} and {cards[1]} are not partners, so {cards[0]} goes under the pile"
            return f"{who} demands a check. {strangers} and the attack passes to {names[1 - facts['seat']]}"
        case "out":
            return f"{and_list(players)} {'is' if len(players) == 1 else 'are'} out of cards"
        case "attack_passes":
            return f"The attack passes to {who}"
        case "whole_pack":
            return f"{players[0]} {f'takes {the_centre}, ' if centre else ''}holds the whole pack and wins"
        case "drawn_game":
            return "Nobody has a card left, so the game is drawn"
        case "unfinished":
            return f"The game is still open after {count_of(terms.max_rounds, 'round')}, so it ends with no winner"
    return ""


def label(state: TrumpsState, move: str) -> str:
    pack = state.terms.pack
    if state.to_move < 0:
        return "Shuffle and deal"
    card = state.piles[state.to_move][0]
    if move == STEAL:
        return f"Steal: demand a check, and take the other card if it is a partner of {pack.names[card]}"
    if move == WITHHOLD:
        return f"Withhold: keep {pack.names[card]} on top of your pile"
    if move == SURRENDER:
        return f"Surrender: hand over {pack.names[card]}"
    stat = state.terms.stat_of[move]
    return f"{stat_name(pack.stats[stat])}: {pack.printed[card][stat]}"
