"""The words of Rumble's that reach paper."""

from pipeline.languages import book_catalogs
from pipeline.rulebook.rule_words import RuleWords
from rules_engine.core import Catalog
from rules_engine.rumble.formats.overrides import rules_in
from rules_engine.rumble.options import MATCHES
from rules_engine.rumble.rules import RULES
from rules_engine.rumble.text.phrases import TERMS
from rules_engine.rumble.text.words import PILES, PLACES, WORDS

RULE_WORDS = RuleWords(
    "rumble_rules",
    {"": RULES}
    | {match: rules_in(match, None, None) for match in MATCHES}
    | {win: rules_in("multiplayer", win, None) for win in ("first_fall", "elimination")}
    | {shared: rules_in("battle_royal", None, shared) for shared in ("sum", "highest")},
)
_KEYS = list(WORDS.templates)
# An example falls back on the engine's words for what happens within a turn. The last two are in the table's picture.
_TOLD = (*_KEYS[_KEYS.index("skip_turn") : _KEYS.index("brief_turn")], "fortitude", "being_played")
PRINTED = [
    TERMS,
    PILES,
    *book_catalogs("rumble").values(),
    Catalog(WORDS.name, {key: WORDS.templates[key] for key in _TOLD}),
    PLACES,
    RULE_WORDS.catalog,
]
