"""The words of Lockup's that reach paper."""

from pipeline.languages import book_catalogs
from pipeline.rulebook.rule_words import RuleWords
from rules_engine.core import Catalog
from rules_engine.lockup.rules import RULES, rules_under
from rules_engine.lockup.words import CARD_TEXT, WORDS

USUAL_TURNS = 500  # as the rules' own text has it
RULE_WORDS = RuleWords(
    "lockup_rules",
    {"": RULES, "variant": rules_under("highest", USUAL_TURNS, "attack", False)},
    {f"{USUAL_TURNS} turns": "{turns:# turn|# turns}"},
)
_PICTURED = ("health", "hand", "pile", "discards", "in_play", "is_outside")  # in the picture of the table
PRINTED = [
    CARD_TEXT,
    *book_catalogs("lockup").values(),
    Catalog(WORDS.name, {key: WORDS.templates[key] for key in _PICTURED}),
    RULE_WORDS.catalog,
]
