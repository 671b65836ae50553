"""A guess at the notation for an effects cell that is written in English, as our cards print it.

`effect_cells` takes the guess if it prints as the very words that were typed, and else offers it as a hint.
"""

import re
from collections.abc import Iterable

from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.text.phrases import TERMS

LONGEST = 600  # characters worth a guess: more than fit on a card

Rewrites = tuple[tuple[str, str], ...]

_OUR_CAPITALS = "|".join((*" ".join(TERMS.templates.values()).split(), "Ring", "Ringside", "Arsenal", "Fortitude"))
_WHO = "(?:you|target|(?:each |chosen )?opponent|each player)"
_WHOSE = rf"(?:your|{_WHO}'s)"
_OWN = "(?:your own|your|their)"
_COMPARE = {"fewer than": "<", "lower than": "<", "at most": "<=", "exactly": "=", "equal to": "="}
_COMPARE |= {"at least": ">=", "more than": ">", "higher than": ">"}

# How designers put things, to how our cards do. Such a cell never prints as typed, so it only earns a hint.
_EVERYDAY: Rewrites = (
    (r"\bcan't\b|\bcan not\b", "cannot"),
    (r"\b(?:his or her|his|her)\b", "their"),
    (r"\bper\b", "for each"),
    (r"(?<![\w+])([-+]\d+) (damage|fortitude)\b", r"\2 \1"),
    (r"\b(?:you )?(?:gain|get) (\d+) fortitude", r"you have \1 more fortitude"),
    (r"\band (?:put them back|rearrange them)(?: in any order)?", "and reorder them"),
    (r"\bat (start|end) of (?:your |the )?turn", r"at the \1 of your turn"),
    (r"\b(?:for )?(?:the )?rest of (?:the )?game\b", "for the rest of the match"),
    (r"\b(your next (?:card|maneuver)) (?=deals|costs|cannot)", r"\1 this turn "),
    (r"(cannot play [a-z ]+?s) next turn", r"\1 on their next turn"),
    (r"^(?:you may )?(discard \w+(?: cards?)?) to (reverse [^.]+)", r"\2. to do so, you first \1"),
)
# Anywhere in a sentence.
_PHRASES: Rewrites = (
    (r"\b(?:the target|the attacking opponent|that opponent)\b", "target"),
    (r"\b(?:an opponent of your choice|(?:a|the) chosen opponent)\b", "chosen opponent"),
    (r"\byour opponent\b", "opponent"),
    (r"\b(?:must|other) |, on this turn or a later one(?=,)| \(counted now\)", ""),
    (r"with (\d+) or less damage", r"with damage <= \1"),
    (r"with (\d+) or more damage", r"with damage >= \1"),
    (r"with (\d+) damage", r"with damage = \1"),
    (r"(?:with|and) a cost of (\d+) or less", r"with cost <= \1"),
    (r"(?:with|and) a cost of (\d+) or more", r"with cost >= \1"),
    (r"(?:with|and) a cost of (\d+)", r"with cost = \1"),
    (r"with (?:a )?(damage|cost) of at most your fortitude", r"with \1 <= fortitude"),
    (r"with (?:a )?(damage|cost) of at least your fortitude", r"with \1 >= fortitude"),
    (r"\bcop(?:y|ies) of |\bnamed ", ""),
    (r"(strike|grapple|submission|risk|\")(s?), (?=(?:strike|grapple|submission|high|finisher|\"))", r"\1\2 or "),
    (r"(strikes|grapples|submissions|risks|maneuvers) and (?=(?:str|gra|sub|high|fin|action|rev))", r"\1 or "),
    (r"\bno (opponent|player) can play", r"each \1 cannot play"),
    (r" of your own cards", " cards"),
    (r" until their fortitude is at most (?:yours|the lowest that [a-z ]+? had)", " until level"),
    (r" by overturning", " from arsenal"),
)
# At the start of a sentence, each before a comma or a colon.
_OPENINGS: Rewrites = (
    (r"ace \((.+?)\)", r"activate, \1"),
    (r"ace|on your turn", "activate"),
    (r"(once|twice|\d+ times) on each of your turns", r"activate, \1 a turn"),
    (r"(once|twice|\d+ times) a turn", r"\1 a turn"),
    (r"after this deals its damage", "after damage"),
    (r"at the (start|end) of (?:your|the) turn", r"\1 of turn"),
    (r"at the end of (this turn|the pre-match)", r"end of \1"),
    (r"when this succeeds|when you play this|when successfully played", "success"),
    (r"when(?:ever)? you succeed with (.+?)", r"you succeed with \1"),
    (r"when(?:ever)? an opponent succeeds against you with (.+?)", r"opponent succeeds with \1"),
    (r"after you take the full damage of an opponent's (?:card|(.+?))", r"damaged by \1"),
)
# The rest are each a whole condition, or a whole act.
_CONDITIONS: Rewrites = (
    (r"(?:your|(target)'s) last card this turn was (.+)", r"\1 after \2"),
    (r"this reversed (.+)", r"reversed \1"),
    (r"(?:this is )?played from your hand", "from hand"),
    (r"this is overturned", "from arsenal"),
    (r"(?:>= )?(.+) (?:is|are) in (?:your|(any|target)(?:'s| one)?) ring", r"\2 ring has \1"),
    (rf"(?:you have|(target) has) no cards in (?:{_OWN} )?(hand|arsenal)", r"\1 \2 = 0"),
    (rf"(?:you have|(target) has) ([<=>]+ \d+) cards? in (?:{_OWN} )?(hand|arsenal)", r"\1 \3 \2"),
    (r"you have fewer cards in (?:your )?(hand|arsenal) than target", r"\1 < target"),
    (r"you have more cards in (?:your )?(hand|arsenal) than target", r"\1 > target"),
    (r"(?:your|(target)'s) (?:superstar )?(fortitude|value) is (.+?)(?:'s)?", r"\1 \2 \3"),
)
_ACTS: Rewrites = (
    (r"for each (.+?), (.+)", r"\2 for each \1"),
    (rf"look at ({_WHOSE}) hand, choose (.+) and make them discard \w+", r"\1 discards \2 chosen by you"),
    (rf"choose (.+) in ({_WHOSE}) (\w+) and put \w+ into their (\w+)", r"\2 moves \1 from \3 to \4 chosen by you"),
    (rf"look at the top (\d+) cards of ({_WHOSE}) arsenal and reorder them", r"reorder \2 top \1"),
    (rf"look at the top card of ({_WHOSE}) arsenal", r"look at \1 top 1"),
    (rf"look at the top (\d+) cards of ({_WHOSE}) arsenal", r"look at \2 top \1"),
    (rf"(.*)search\w* {_OWN} arsenal for (.+?), .*into {_OWN} hand and shuffles?", r"\1search \2"),
    (r"(search .+ arsenal for .+?), .*into their (\w+) and shuffle", r"\1 to \2"),
    (r"put this card into your ringside", "discard this"),
    (rf"(.*)shuffles? (.+) from {_OWN} ringside into {_OWN} arsenal(.*)", r"\1recover \2\3"),
    (r"(.+) until level", r"LEVEL \1"),
    (rf"(.*)puts? (.+) on (?:the )?(top|bottom) of {_OWN} arsenal", r"\1move \2 to \3"),
    (rf"(.*)(?:put|shuffle)s? (.+) into {_OWN} (\w+)", r"\1move \2 to \3"),
    (r"(.*)removes? (.+) from the game", r"\1move \2 to removed"),
    (rf"(.*move .+) (?:from|in|at) (?:the (top|bottom) of {_OWN} arsenal|{_OWN} (\w+))( to .+)", r"\1 from \2\3\4"),
    (r"LEVEL (.+)", r"\1 until level"),
    (r"move this card(.+)", r"move this\1"),
    (rf"(.*(?:overturn|discard)s? .+) from {_OWN} (?:arsenal|hand)(.*)", r"\1\2"),
    (rf"(.*discards?) {_OWN} hand", r"\1 all"),
    (rf"(.*shuffles?) {_OWN} arsenal", r"\1"),
    (rf"({_WHO}) (?:is|are) counted out", r"count out \1"),
    (rf"({_WHO}) (?:is|are) counted out if \w+ arsenal holds at most (\d+) cards?", r"count out \1 with arsenal <= \2"),
    (r"this deals as much damage as the reversed card would have", "copy damage"),
    (r"end (?:your|the) turn", "end turn"),
    # A modifier: first what it changes, set off in <>, then whose cards and for how long.
    (r"a reversal of (.+) deals (\d+) (more|less) damage(.*)", r"\1 <reversal damage \3\2>\4"),
    (r"(.+) deals? (\d+) (more|less) damage(.*)", r"\1 <damage \3\2>\4"),
    (r"(.+) costs? (\d+) (more|less) to reverse(.*)", r"\1 <reversal cost \3\2>\4"),
    (r"(.+) costs? (\d+) (more|less)(.*)", r"\1 <cost \3\2>\4"),
    (r"(.+) (?:cannot|may not) be reversed(.*)", r"\1 <cannot be reversed>\2"),
    (r"(.+) loses? (?:its|their) text(.*)", r"\1 <blank>\2"),
    (r"(.+) ignores? (?:its|their) [“\"]only after[”\"] text(.*)", r"\1 <lift only after>\2"),
    (r"(.+) ha(?:s|ve) (\d+) more fortitude(.*)", r"\1 fortitude +\2\3"),
    (r"(.+) may play (\d+) (more|fewer) pre-match cards?", r"\1 slots \3\2"),
    (r"(.+) draws? (\d+) (more|fewer) cards? at the start of (?:each of \w+ turns|(.+))", r"\1 draws \3\2 on \4"),
    (r"(.*) if (?:it|that card) is (.+)", r"\1 on \2"),
    (r"(?:this|that card) <(.+?)>(?![= ]+\d)(.*)", r"\1\2"),
    (r"your next (card|maneuver) this turn <(.+?)>(.*)", r"\2\3 for next \1"),
    (rf"the first (card|maneuver) of ({_WHOSE}) next turn <(.+?)>(.*)", r"\2 \3\4 for next \1"),
    (rf"({_WHOSE}) next (?:card|(.+)), <(.+?)>(.*)", r"\1 \3 on \2\4 until used"),
    (r"(?:cards|(.+)) played against you <(.+?)>(.*)", r"\2 on \1 against you\3"),
    (r"all (?!your )(.+ <.+)", r"each player's \1"),
    (rf"(?:all )?({_WHOSE}) (?:cards|(.+)) <(\w.+?)>(.*)", r"\1 \3 on \2\4"),
    (r"(.+?)(?<!for)(?: on)? this turn", r"\1 for this turn"),
    (r"(.+) on (?:your|their|each opponent's) next turn", r"\1 for next turn"),
    (r"(.+) for the rest of the match", r"\1 for rest of match"),
)
_TIDYING: Rewrites = (
    (r"\bmore(?=\d)", "+"),
    (r"\b(?:less|fewer)(?=\d)", "-"),
    (r"'s\b|\b(?:your|the)\b", ""),
    (r"\s+", " "),
    (r" (?:on|by)(?=$|[,;:)]| [,;:|]| (?:for|from|against|until)\b)", ""),
    (r"^ | $| (?=[,;:)])|(?<=\() ", ""),
)


def guess_notation(cell: str, card_type: str, titles: Iterable[str]) -> str:
    """For "Reverse a Strike. Draw a card." this gives "reverse a strike; draw a card"."""
    text, named = " ".join(cell.replace("’", "'").split()), sorted(titles, key=len, reverse=True)
    for number, title in enumerate(named):
        if title in text and not re.fullmatch(_OUR_CAPITALS, title):
            as_title = rf'(?<=[\w,] )(?<!\ba )(?<!\ban )"?{re.escape(title)}(?!\w| cards?\b)"?'
            text = re.sub(as_title, f'"{number}"', text)  # a number keeps its words from being rewritten
    text = re.sub(rf"(?<=[\w,] )(?!(?:{_OUR_CAPITALS})s?\b)(?=[A-Z])", "#", text)  # any other capital is a subtype
    sentences = re.split(r"\.(?: |$)(?!if you do|to do so)", _everywhere(_EVERYDAY + _PHRASES, text.lower()))
    guess = _everywhere(_TIDYING, "; ".join(_effect(sentence, card_type) for sentence in sentences if sentence))
    return re.sub(r'"(\d{1,6})"', lambda found: f'"{dict(enumerate(named)).get(int(found[1]), found[1])}"', guess)


def _effect(sentence: str, card_type: str) -> str:
    if found := re.fullmatch(r"(?:play|works) only (?:after (.+)|if (.+))", sentence):
        return f"only after {found[1]}" if found[1] else f"only if {_conditions(found[2])}"
    body = sentence.removeprefix("in your ring: ")
    in_ring = body != sentence or card_type not in fx.PLAYED
    opening = []
    for pattern, words in (*_OPENINGS, *_OPENINGS):  # a limit may come first, or second
        if found := re.match(f"(?:{pattern})[,:] ", body):
            opening.append(found.expand(words))
            body = body[found.end() :]
    if in_ring and not opening:
        opening.append("in ring")
    if found := re.fullmatch(r"(?:if|as long as) (.+?), (.+)", body):
        opening.append(f"if {_conditions(found[1])}")
        body = found[2]
    if found := re.fullmatch(r"(reverse .+?)(?:, but only if (.+?))?(?:\. to do so, you first (.+))?", body):
        body, cost = found[1], found[3]
        opening += [f"if {_conditions(found[2])}"] if found[2] else []
    elif found := re.fullmatch(r"you may (.+)\. if you do, (.+)", body):
        cost, body = found.groups()
    else:
        cost, plain = None, re.sub(r"^you may (?!play)(?:use this effect: |choose that )?", "", body)
        always_optional = card_type == "superstar" and any(each.startswith("activate") for each in opening)
        opening += ["may"] if plain != body and not always_optional else []
        body = plain
    opening += [f"pay {' and '.join(_whole(_ACTS, part) for part in cost.split(' and '))}"] if cost else []
    return f"{', '.join(opening)}: {_acts(body)}" if opening else _acts(body)


def _conditions(text: str) -> str:
    text = _everywhere(tuple(_COMPARE.items()), text)
    return " and ".join(_whole(_CONDITIONS, part) for part in text.split(" and "))


def _acts(text: str) -> str:
    text, colon, options = text.partition(" one: ")
    acts = ", ".join(_whole(_ACTS, act) for act in re.split(r", then |, and | and then ", text))
    options = re.sub(r"\bthey\b", "chosen opponent" if "chosen" in text else "target", options)
    return f"{acts} ({' | '.join(map(_acts, options.split('; or ')))})" if colon else acts


def _everywhere(rewrites: Rewrites, text: str) -> str:
    for pattern, words in rewrites:
        text = re.sub(pattern, words, text)
    return text


def _whole(rewrites: Rewrites, text: str) -> str:
    """Apply, in order, each rewrite that matches all of the text as it then stands."""
    for pattern, words in rewrites:
        if found := re.fullmatch(pattern, text):
            text = found.expand(words)
    return text
