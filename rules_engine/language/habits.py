"""What people write from habit, of English or of another language, and how a rules file says it."""

import re

from rules_engine.language.vocabulary import WORDS

COLON = "Lines that start with if, for, while or def end in “:”."
NEW_LIST = "A list never changes. Make a new one, as in: items = items + [item]. For cards, use move(cards, pile)."

# On a line that cannot be read, without its words in quotation marks. The first that fits is taken.
_ON_A_LINE = (
    (r"[“”‘’]", 'Use straight quotation marks, as in "this".'),
    (r"\w's\s", "Write a dot, as in p.score."),
    (r"[–—−]", "Write the plain minus sign, -."),
    (r"×|[\d)]\s+x\s+[\w(]", "Multiply with *."),
    (r"[≤≥≠]|=<|=>|<>|===", "The comparisons are ==, !=, <, <=, > and >=."),
    (r"^\s*(//|/\*|--)", "Start a note with #."),
    (r"\belse\s+if\b|\belseif\b|\belsif\b|^\s*else\s+[^:\s].*:", "Write elif."),
    (
        r"^\s*(?=[A-Z])(?i:if|elif|else|for|while|def|return)\b(?!\s*[-+]?=)|\s(AND|OR|NOT|IN|And|Or|Not|In)\s",
        "Write if, for, in, and, or and the like in small letters.",
    ),
    (r"&&|\|\||!(?!=)", "Write and, or and not as words."),
    (r"\+\+|--\s*$", "Write += 1 or -= 1."),
    (r"^\s*(for\s*each|for\s+every)\b", "Write for and one name, as in: for p in players:"),
    (r"(?i)^\s*repeat\b", "To do something 3 times, write: for n in range(3):"),
    (r"(?i)^\s*until\b", "Write while not."),
    (r"^\s*(function|func|fn)\s", "Start a function with def."),
    (r"^\s*(let|var|set)\s+[\w.]+\s*(=|to\b)", "Write just NAME = VALUE."),
    (r"^\s*(if|elif|for|while)\b.*(\s(then|do)\s*:?|\{)\s*$", "End the line with just a colon, and indent its block."),
    (r"^\s*def\s+\w+\s*:", "A function's name needs brackets after it, as in: def game():"),
    (r"^\s*def\s+\w+[ -]\w|^\s*[\w.]+( \w+)+\s*[-+]?=[^=]", "A name is one word. Join its parts with _."),
    (r"^\s*(if|elif|else|for|while|def)\b[^:]*$", COLON),
    (r"^\s*(elif|else)\b", "An elif or else lines up with its if, and follows that block at once."),
    (r"^\s*(pass|in|is|as|from|with|class|del|try|raise|yield|global)\s*[-+]?=", "That name is taken: use another."),
    (r"\d\s*%\s*($|[),])", "Write a share as a decimal, such as 0.5."),
    (r"^\s*[A-Z][a-z]*( [\w,;]+)+\.?\s*$", "Put a rule in quotation marks, or start a note with #."),
    (r"^\s*[a-z_]+ +[\w.]+(,? +[\w.]+)*\s*$", "Put brackets after a function's name, as in: deal(deck, p.hand, 2)"),
)
_AS_IT_IS = "Leave it out: a pile already reads as a list."
_BY_PLACE = "Count through the places, as in: for n in range(len(items)):"
_ROUND_DOWN = "To round down, write x // 1."
_DIE = "A die is random(range(1, 7))."
# Functions that the language lacks, whether they are written as name(…) or after a dot.
FUNCTIONS = {
    **dict.fromkeys(("int", "floor", "round"), _ROUND_DOWN),
    **dict.fromkeys(("list", "tuple", "copy"), _AS_IT_IS),
    **dict.fromkeys(("enumerate", "zip", "index"), _BY_PLACE),
    **dict.fromkeys(("randint", "roll", "dice", "die"), _DIE),
    **dict.fromkeys(("append", "extend", "add", "insert"), NEW_LIST),
    **dict.fromkeys(("remove", "pop"), "For cards, use move(cards, pile). For a list: [x for x in items if x != item]"),
    **dict.fromkeys(("reversed", "reverse"), "Write items[::-1]."),
    **dict.fromkeys(("size", "length"), "Write len(items)."),
    **dict.fromkeys(("lose", "game_over", "end_game", "exit"), "To end the game with no winner, write win([])."),
    "count": "Write len([x for x in items if x == item]).",
    "sort": "Write items = sorted(items).",
    "print": "Remove it. To reveal cards, write show(cards); `play` and `replay` tell all that happens.",
    "input": "To ask a player, write choose(p, options).",
}
# Names that nothing has set.
NAMES = {
    "player": "player. is only for declaring. Name one player, as in: for p in players: p.score += 1",
    "card": "card. is only for declaring. Name one card, as in: c = top(deck)",
    "empty": "An empty pile is false, so write: if not deck:",
    **dict.fromkeys(("end", "endif"), "Remove it: a block ends where its indent does."),
    **dict.fromkeys(("null", "nil"), "Write None."),
}
# Names after a dot.
FIELDS = {
    **dict.fromkeys(("previous", "prev", "right"), "The player on the right is players[p.seat - 1]."),
    "left": "The player on the left is p.next.",
    **dict.fromkeys(("size", "length", "len"), "Write len(items)."),
    "top": "Write top(pile).",
}
# By word: how to give it a list, if it is given something else.
LISTS = {"random": _DIE, "choose": 'Put the options in [ ], as in ["yes", "no"] or range(1, 4).'}


def on_line(line: str) -> str | None:
    """A hint for a line that cannot be read."""
    code = re.sub(r""""[^"]*"|(?<!\w)'[^']*'|#.*""", "", line[:500])
    return next((hint for pattern, hint in _ON_A_LINE if re.search(pattern, code)), None)


def after_dot(name: str, is_field: bool) -> str:
    """A hint for `x.name(…)`."""
    if is_field and name not in ("count", "index"):
        return f"Leave out the brackets after {name}."
    if name in WORDS:
        return f"Write {WORDS[name].usage}."
    return FUNCTIONS.get(name, "Only piles, variables and columns follow a dot. Write a function as name(…).")
