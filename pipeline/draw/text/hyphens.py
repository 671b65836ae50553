"""Where a language's words may be hyphenated: pyphen's patterns, which are loaded only when a text needs them."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from pipeline.draw.text.breaks import SOFT_HYPHEN
from pipeline.draw.text.markup import Span
from pipeline.languages import fallbacks

# Only the patterns whose notes offer the LGPL, the MPL or a freer licence. Those of pt_PT, for one, are GPL alone.
_PATTERNS = {
    "be": "be_BY", "ca": "ca", "da": "da_DK", "de": "de_DE", "de-AT": "de_AT", "de-CH": "de_CH", "el": "el_GR",
    "en": "en_GB", "en-US": "en_US", "es": "es", "et": "et_EE", "fr": "fr", "hr": "hr_HR", "hu": "hu_HU",
    "it": "it_IT", "lv": "lv_LV", "pl": "pl_PL", "pt": "pt_BR", "sl": "sl_SI", "sq": "sq_AL", "sv": "sv",
}  # fmt: skip
_WORD = re.compile(r"(?:[^\W\d_]|\xad){6,}")
_LONGEST = 100


def patterns_for(code: str) -> str:
    """The name of a language's patterns, or "" if it has none."""
    return next((_PATTERNS[each] for each in fallbacks(code) if each in _PATTERNS), "")


def hyphenated(paragraph: Sequence[Span] | str, patterns: str) -> list[Span]:
    """With a soft hyphen wherever a word may break. A word that was typed with one keeps to that."""
    spans = [Span(paragraph)] if isinstance(paragraph, str) else paragraph
    return [
        span if span.icon_width else span._replace(text=_WORD.sub(lambda word: _word(word[0], patterns), span.text))
        for span in spans
    ]


@lru_cache(maxsize=20_000)
def _word(word: str, patterns: str) -> str:
    if SOFT_HYPHEN in word or len(word) > _LONGEST or len(word.lower()) != len(word):
        return word
    # A break with data changes the word's spelling, which a soft hyphen cannot do.
    breaks = {at for at in _breaks(patterns)(word) if not getattr(at, "data", None)}
    return "".join(SOFT_HYPHEN * (index in breaks) + char for index, char in enumerate(word))


@cache
def _breaks(patterns: str) -> Callable[[str], list[int]]:
    import pyphen

    return pyphen.Pyphen(lang=patterns, left=2, right=3).positions  # type: ignore[no-any-return]
