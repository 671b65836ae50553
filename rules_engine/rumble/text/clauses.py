"""The verbs of card text: each act as an English clause."""

from collections.abc import Sequence

from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.effects import Act
from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.text.phrases import ATTACK, a_card, noun, some_cards

_PLACES = {"hand": "hand", "ring": "Ring", "ringside": "Ringside", "arsenal": "Arsenal"}


class Voice:
    """Words one effect. It remembers who has been mentioned, so that a second mention reads naturally."""

    def __init__(self, when: str, mode: Mode) -> None:
        self.when, self.mode, card_type = when, mode, mode.type
        own_text = when in (*fx.OWN_TEXT, "only_if")
        against_me = when in ("opponent_succeeds", "damaged")
        reverses = card_type == "reversal" and own_text
        self.target = "that opponent" if against_me else "the attacking opponent" if reverses else "the target"
        self.this = "this" if own_text else "that card"
        before_match = when == "end_of_pre_match" or (own_text and card_type in fx.PRE_MATCH)
        self.own_turn = not (against_me or reverses or before_match or when in fx.TURN_ENDS)
        self.chosen = "an opponent of your choice"
        self.chooser = "you"  # within another player's choice, that player is "they"

    def sequence(self, acts: Sequence[Act]) -> str:
        text = self.clause(acts[0])
        for act in acts[1:]:
            text += f", {'and' if isinstance(act, fx.Modify) else 'then'} {self.clause(act)}"
        return text

    def optional(self, acts: Sequence[Act]) -> str:
        if all(map(_is_command, acts)):
            return f"you may {' and then '.join([self.clause(act) for act in acts])}"
        if _is_command(acts[0]):
            return f"you may use this effect: {self.sequence(acts)}"
        return f"you may choose that {self.sequence(acts)}"

    def clause(self, act: Act) -> str:
        match act:
            case fx.Move():
                return self._for_each(act.per) + self._move(act) + _until_level(act)
            case fx.Modify():
                return self._modify(act)
            case fx.Reorder():
                return f"look at the top {act.count} cards of {self._whose(act.who)} Arsenal and reorder them"
            case fx.Look(at="hand"):
                return f"look at {self._whose(act.who)} hand"
            case fx.Look():
                cards = "card" if act.count == 1 else f"{act.count} cards"
                return f"look at the top {cards} of {self._whose(act.who)} Arsenal"
            case fx.Shuffle():
                return f"{self._does(act.who, 'shuffle')} {_their(act.who)} Arsenal"
            case fx.CountOut():
                out = "you are counted out" if act.who == "you" else f"{self._name(act.who)} is counted out"
                if act.max_arsenal is None:
                    return out
                cards = f"{act.max_arsenal} card{'' if act.max_arsenal == 1 else 's'}"
                return f"{out} if {_their(act.who)} Arsenal holds at most {cards}"
            case fx.Reverse():
                return f"reverse {a_card(act.card, ATTACK)}"
            case fx.CopyDamage():
                return "this deals as much damage as the reversed card would have"
            case fx.EndTurn():
                return "end your turn" if self.own_turn else "end the turn"
            case fx.Choose():
                opening = self._does(act.who, "choose")
                outer, self.chooser = self.chooser, act.who
                options = [self._option(option, act.who) for option in act.options]
                self.chooser = outer
                return f"{opening} one: {'; or '.join(options)}"

    def _option(self, acts: Sequence[Act], chooser: str) -> str:
        """Where another player chooses, a bare "draw a card" would seem to speak to them."""
        mine = chooser != "you" and _is_command(acts[0])
        return f"{'you ' if mine else ''}{self.sequence(acts)}"

    def _for_each(self, per: fx.ForEach | None) -> str:
        """The words that open a move whose count is multiplied."""
        return f"for each {self._counted(per)}, " if per else ""

    def _counted(self, per: fx.ForEach) -> str:
        by_title = per.card.titles and not (per.card.types or per.card.traits or per.card.subtypes)
        return f"{'copy of ' if by_title else ''}{noun(per.card)} in {self._whose(per.who)} {_PLACES[per.zone]}"

    def _name(self, who: str) -> str:
        if who == "chosen_opponent":
            name, self.chosen = self.chosen, "the chosen opponent"
            return name
        return self.target if who == "target" else who.replace("_", " ")

    def _whose(self, who: str) -> str:
        if who == "you":
            return "your"
        return f"{self._name(who).replace('an opponent of your choice', 'a chosen opponent')}'s"

    def _does(self, who: str, verb: str) -> str:
        if who in ("you", self.chooser):
            return verb if who == "you" else f"they {verb}"
        return f"{self._name(who)} {verb}{'es' if verb.endswith('ch') else 's'}"

    def _move(self, move: fx.Move) -> str:
        who, their = move.who, _their(move.who)
        verb, to = _destination(move.to, their)
        if move.source == "this":
            return f"{verb} this card {to}"
        cards, them = some_cards(move.card, move.count, move.up_to), "it" if move.count == 1 else "them"
        if move.as_many or move.until_level:
            cards = ("as many " if move.as_many else "") + noun(move.card, many=True)
        if move.by == "you" and who != "you" and move.needs_choice:
            if move.source == "hand":
                fate = f"make them discard {them}" if move.to == "ringside" else f"{verb} {them} {to}"
                return f"look at {self._whose(who)} hand, choose {cards} and {fate}"
            if move.source == "arsenal":
                show = f", show {them}" if move.to == "hand" and move.card is not fx.ANY else ""
                return f"search {self._whose(who)} Arsenal for {cards}{show}, {verb} {them} {to} and shuffle"
            return f"choose {cards} {_within(move.source, self._whose(who))} and {verb} {them} {to}"
        if move.by == "random":
            cards += " at random"
        if move.source == "arsenal":
            shows = move.to == "hand" and move.card is not fx.ANY
            s = "" if who in ("you", self.chooser) else "s"
            show = f", show{s} {them}" if shows else ""
            search = f"{self._does(who, 'search')} {their} Arsenal for {cards}"
            return f"{search}{show}, {verb}{s} {them} {to} and shuffle{s}"
        match move.source, move.to:
            case "top", "hand":
                return f"{self._does(who, 'draw')} {cards}"
            case "top", "ringside" if who == "you":  # a bare "overturn a card" reads as damage to the opponent
                count = "as many" if move.as_many else f"{'up to ' if move.up_to else ''}{move.count}"
                return f"overturn {count} of your own cards"
            case "top", "ringside":
                return f"{self._does(who, 'overturn')} {cards}"
            case "hand", "ringside":
                whole = move.count is None and move.card is fx.ANY
                own = " from your own hand" if who == "you" and _sees_a_hand(self.mode) else ""
                return f"{self._does(who, 'discard')} {f'{their} hand' if whole else cards + own}"
        if move.to == "removed":
            return f"{self._does(who, verb)} {cards} {_within(move.source, their)} {to}"
        return f"{self._does(who, verb)} {cards} from {_source(move.source, their)} {to}"

    def _modify(self, modify: fx.Modify) -> str:
        amount, more = abs(modify.by), "more" if modify.by > 0 else "less"
        each = f" for each {self._counted(modify.per)}" if modify.per else ""
        each += " (counted now)" if each and modify.lasts not in ("this_card", "in_ring") else ""
        if modify.what in (*fx.ON_PLAYERS, "cannot_play"):
            return self._on_player(modify, each)
        subject, many = self._cards(modify)
        s, its = ("", "their") if many else ("s", "its")
        where = {"hand": " from hand", "arsenal": " by overturning", "": ""}[modify.zone]
        said = {
            "damage": f"{subject} deal{s} {amount} {more} damage",
            "cost": f"{subject} cost{s} {amount} {more}",
            "reversal_cost": f"{subject} cost{s} {amount} {more} to reverse{where}",
            "reversal_damage": f"a reversal of {subject} deals {amount} {more} damage",
            "cannot_be_reversed": f"{subject} cannot be reversed{where}",
            "blank": f"{subject} lose{s} {its} text",
            "lift_only_after": f"{subject} ignore{s} {its} “only after” text",
        }[modify.what] + each
        it = "that card" if modify.what == "reversal_damage" else "it"
        if modify.lasts == "next_card" and modify.card is not fx.ANY:
            return f"{said} if {it} is {a_card(modify.card)}"
        if modify.lasts == "next_maneuver" and modify.card is not fx.ANY:
            return f"{said} if {it} is {a_card(modify.card, 'maneuver')}"
        return said + _for_how_long(modify)

    def _cards(self, modify: fx.Modify) -> tuple[str, bool]:
        """The cards that a modifier changes, and whether they are several."""
        against = " against you" if modify.against_you else ""
        if modify.lasts == "this_card":
            return self.this, False
        if modify.lasts in ("next_card", "next_maneuver"):
            card = modify.lasts.removeprefix("next_")
            if modify.who == "you" and self.own_turn:
                return f"your next {card} this turn", False
            if_against = ", if it is against you," if against else ""
            return f"the first {card} of {self._whose(modify.who)} next turn{if_against}", False
        if modify.lasts == "until_used":
            whose = self._whose(modify.who)
            return f"{whose} next {noun(modify.card)}{against}, on this turn or a later one,", False
        cards = ("other " if self._seems_own(modify) else "") + noun(modify.card, many=True, last="and")
        if modify.card.types == ("superstar",) and cards == "Superstars":
            return f"{self._whose(modify.who)} Superstar", False
        if against and modify.who == "each_opponent":
            return f"{cards} played against you", True
        if modify.who == "each_player" and modify.lasts != "next_turn":
            return f"all {cards}{against}", True
        return f"{self._whose(modify.who)} {cards}{against}", True

    def _seems_own(self, modify: fx.Modify) -> bool:
        """S15: whether a lasting modifier would seem to change the card that sets it up, which it never reaches."""
        mode = self.mode
        return (
            self.when in ("success", "after_damage", "in_ring")
            and modify.who in ("you", "each_player")
            and modify.lasts != "next_turn"
            and not modify.against_you
            and modify.what in (fx.WHILE_PLAYED if mode.is_maneuver else ("damage",) * (mode.type == "reversal"))
            and mode.fits(modify.card, mode.damage)
        )

    def _on_player(self, modify: fx.Modify, each: str) -> str:
        who, amount = modify.who, abs(modify.by)
        more, s = "more" if modify.by > 0 else "fewer", "" if amount == 1 else "s"
        if modify.what == "slots":
            return f"{self._name(who)} may play {amount} {more} Pre-match card{s}{each}"
        if modify.what == "skip_turn":
            return f"{'you skip' if who == 'you' else self._does(who, 'skip')} {_their(who)} next turn"
        if modify.what == "fortitude":
            has = "have" if who == "you" else "has"
            return f"{self._name(who)} {has} {amount} more Fortitude{each}{_for_how_long(modify)}"
        if modify.what == "cannot_play":
            cards = noun(modify.card, many=True) + (" against you" if modify.against_you else "")
            begun = " once the match has begun" if not modify.card.types and self.mode.type not in fx.PLAYED else ""
            when = f" on {_their(who)} next turn" if modify.lasts == "next_turn" else _for_how_long(modify) or begun
            nobody = who.startswith("each_") and f"no {who.removeprefix('each_')} can"
            return f"{nobody or f'{self._name(who)} cannot'} play {cards}{when}"
        every = f"each of {_their(who)} turns"
        turn = {"in_ring": every, "rest_of_match": f"{every} from now on", "this_turn": "this turn"}.get(modify.lasts)
        draws = "you draw" if who == "you" else self._does(who, "draw")
        return f"{draws} {amount} {more} card{s}{each} at the start of {turn or f'{_their(who)} next turn'}"


def _until_level(move: fx.Move) -> str:
    lowest = {
        "each_player": "the lowest that any player had",
        "each_opponent": "the lowest that you or any opponent had",
    }
    return f" until their Fortitude is at most {lowest.get(move.who, 'yours')}" if move.until_level else ""


def _is_command(act: Act) -> bool:
    """Whether its clause tells the card's player to do something, and so starts with a verb."""
    if isinstance(act, fx.Modify | fx.CountOut | fx.CopyDamage):
        return False
    if isinstance(act, fx.Move) and act.per:
        return False
    picks = isinstance(act, fx.Move) and act.by == "you" and act.needs_choice
    return act.who == "you" or picks or isinstance(act, fx.Look | fx.Reorder)


def _sees_a_hand(mode: Mode) -> bool:
    """Whether the card looks at another's hand, after which a bare "discard a card" would seem to mean that one."""
    return any(
        (isinstance(act, fx.Look) and act.at == "hand")
        or (isinstance(act, fx.Move) and (act.source, act.by) == ("hand", "you") and act.who != "you")
        for effect in mode.effects
        for act in fx.every_act(effect.acts)
    )


def _their(who: str) -> str:
    return "your" if who == "you" else "their"


def _for_how_long(modify: fx.Modify) -> str:
    if modify.lasts != "next_turn":
        return {"this_turn": " this turn", "rest_of_match": " for the rest of the match"}.get(modify.lasts, "")
    if modify.against_you and modify.who == "each_opponent":
        return " on each opponent's next turn"
    return f" on {_their(modify.who)} next turn"


def _source(source: str, whose: str) -> str:
    return f"{whose} {_PLACES[source]}" if source in _PLACES else f"the {source} of {whose} Arsenal"


def _within(source: str, whose: str) -> str:
    return f"{'in' if source in _PLACES else 'at'} {_source(source, whose)}"


def _destination(to: str, their: str) -> tuple[str, str]:
    """The verb, and where the cards go."""
    if to == "removed":
        return "remove", "from the game"
    if to in ("top", "bottom"):
        return "put", f"on {'top' if to == 'top' else 'the bottom'} of {their} Arsenal"
    return "shuffle" if to == "arsenal" else "put", f"into {their} {_PLACES[to]}"
