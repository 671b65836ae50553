"""A menu's numbers, and the moves that a typed line names."""

from collections.abc import Mapping, Sequence
from itertools import count

_MOST_AT_ONCE = 200
_CLOSING = ("pass", "done", "end")


def numbered(moves: Sequence[str]) -> dict[str, str]:
    """From 1 up; but where 2 would pick a move other than the number 2, each number picks itself."""
    menu = {str(number): move for number, move in enumerate(moves, 1)}
    if all(menu.get(move, move) == move for move in moves):
        return menu
    free = (str(number) for number in count(1) if str(number) not in moves)
    return {move if move.isdecimal() else next(free): move for move in moves}


def moves_named(typed: str, menu: Mapping[str, str]) -> list[str]:
    """The one move of the menu that a line names; else the several, as in `2 3 3` or `discard jab, chop`; else none.

    Of several, one that closes the question, such as `pass`, is put last.
    """
    if move := _meant(typed, menu):
        return [move]
    verb, _, rest = typed.partition(" ")
    is_verb = any(move.casefold().startswith(f"{verb.casefold()} ") for move in menu.values())
    listed, prefix = (rest, f"{verb} ") if is_verb else (typed, "")
    for parts in (listed.replace(",", " ").split(), listed.split(",")):
        if 1 < len(parts) <= _MOST_AT_ONCE:
            moves = [_meant(prefix + part, menu) or _meant(part.strip(), menu) for part in parts]
            if all(moves):
                closing = [move for move in dict.fromkeys(moves) if move in _CLOSING]
                return [move for move in moves if move not in closing] + closing
    return []


def _meant(typed: str, menu: Mapping[str, str]) -> str:
    """The one move that these words name: by its number, or in any case and with or without its verb. Else ""."""
    if (exact := menu.get(typed, " ".join(typed.split()))) in menu.values():
        return exact
    named = [move for move in menu.values() if _words(typed) in (_words(move), _words(move.partition(" ")[2]))]
    return named[0] if len(named) == 1 else ""


def _words(text: str) -> list[str]:
    return text.casefold().replace("_", " ").replace("-", " ").split() or [text]
