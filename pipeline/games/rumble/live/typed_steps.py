"""A step of a live Royal Rumble as it is typed, such as `out Big Ben by ada`."""

import re

from pipeline.diagnostics import UsageError, and_list, did_you_mean, quote
from pipeline.games.rumble.live.evening import LiveStep, folded
from rules_engine.rumble.live import LiveRumble

HELP = """\
  Enter, or end         end this turn
  out NAME by NAME      put someone out; leave "by" off if nobody earns it; out A, B for two at once
  fortitude NAME 12     set their Fortitude, or change it with +3 or -3; with no NAME, for whose turn it is
  reward                the reward has been taken
  add NAME              a latecomer, who takes the last number
  first NAME            who has the first turn
  skip                  a card makes this player skip their turn
  undo, rule WORDS, look, help, quit
A NAME may be its first letters, or its number."""
_LONGEST = 2000
_SHORT = {"": "end", "e": "end", "next": "end", "u": "undo", "o": "out", "f": "fortitude", "taken": "reward"}
_PLAIN = ("end", "skip", "reward", "undo")
# An elimination as people call it out, and as the board tells it.
_AS_TOLD = (
    (r"(.+?) (?:puts|put|throws|threw|knocks|knocked) (?:(.+) out|out (.+))", r"\2\3 by \1"),
    (r"(.+?) (?:is |are )?(?:out|eliminated)( by .+)?", r"\1\2"),
    (r"(.+?) eliminate[sd] (.+)", r"\2 by \1"),
)


def read_step(typed: str, match: LiveRumble) -> LiveStep:
    """Raises UsageError if the words are no step. Whether the rules allow the step is not judged here."""
    if len(typed) > _LONGEST:
        raise UsageError(f"That is past the limit of {_LONGEST:,} characters.")
    word, _, rest = " ".join(typed.split()).partition(" ")
    verb = _SHORT.get(word.lower(), word.lower())
    if verb in _PLAIN:
        if rest.lower() not in ("", "turn", "taken"):
            raise UsageError(f"Type {verb} by itself.")
        return {"do": verb}
    if verb == "add":
        return {"do": verb, "name": _unquoted(rest)}
    if verb == "first":
        return {"do": verb, "who": [_number(rest, match)]}
    if verb == "out":
        return _elimination(rest, match)
    if verb == "fortitude":
        if not (found := re.fullmatch(r"(?:(.+?) )??([+-]?) ?([0-9]{1,9})", rest)):
            raise UsageError("End with a number, as in: fortitude Ada 12")
        who = _number(found[1], match) if found[1] else match.active + 1
        value = int(found[2] + found[3]) + (match.fortitude[who - 1] if found[2] else 0)
        return {"do": verb, "who": [who], "value": value}
    for pattern, words in _AS_TOLD:
        if found := re.fullmatch(pattern, f"{word} {rest}".rstrip("."), re.IGNORECASE):
            return _elimination(found.expand(words), match)
    hint = did_you_mean(word, (*_PLAIN, "add", "first", "out", "fortitude"))
    raise UsageError(f"There is no step {quote(word)}; {hint}")


def _elimination(text: str, match: LiveRumble) -> LiveStep:
    """Whole names are set aside first, since one may hold a comma, "and" or "by"."""
    whole = "|".join(re.escape(name) for name in sorted(map(folded, match.names), key=len, reverse=True))
    parts = re.findall(rf"""["']?({whole}|.+?)["']?(?:$|,? (by) |,? and | ?, ?)""", folded(text))
    numbers = [_number(name, match) for name, _ in parts or [("", "")]]
    credited = [at for at, (_, by) in enumerate(parts) if by]
    if not credited:
        return {"do": "out", "who": numbers}
    if credited != [len(parts) - 2]:
        raise UsageError("Only one player can earn an elimination, as in: out Ada by Ben")
    return {"do": "out", "who": numbers[:-1], "by": numbers[-1]}


def _number(text: str, match: LiveRumble) -> int:
    """The entry number of whoever is named: in full, by number, or by the start of any word of their name."""
    wanted, names = folded(_unquoted(text)), [folded(name) for name in match.names]
    if not wanted:
        raise UsageError("Say who, by name or by number.")
    if wanted in names:
        return names.index(wanted) + 1
    if wanted.removeprefix("#") in (numbers := [str(seat + 1) for seat in range(len(names))]):
        return numbers.index(wanted.removeprefix("#")) + 1
    found = [seat for seat, name in enumerate(names) if f" {wanted}" in f" {name}"]
    found = [seat for seat in found if seat in match.circle] or found
    if len(found) == 1:
        return found[0] + 1
    if found:
        raise UsageError(f"{quote(text)} could be {and_list([match.names[seat] for seat in found], last='or')}.")
    raise UsageError(f"Nobody is called {quote(text)}; {did_you_mean(text, match.names)}")


def _unquoted(text: str) -> str:
    return found[2] if (found := re.fullmatch(r"""(["'])([^"']*)\1""", text)) else text
