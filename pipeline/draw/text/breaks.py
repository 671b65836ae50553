"""Where a line may end: Unicode's rules (UAX 14) from uniseg, which is imported only when a text needs it."""

import re
from functools import lru_cache
from itertools import pairwise

from pipeline.draw.caches import Memo

SOFT_HYPHEN = "\xad"
# Within _SIMPLE, a line may end at any space that neither follows an opening mark nor comes before a closing one.
_SIMPLE = (
    "\0-\xac\xae-\u02ff\u0370-\u0482\u1e00-\u1fff\u2010-\u2027\u2030-\u205e\u20a0-\u20cf\u2190-\u22ff\u25a0-\u26ff"
)
OPENING, CLOSING = "([{¡¿«‹‘‚‛“„‟⁅—", ")]}!?,.:;/»›’”⁆⁄‼‽⁇⁈⁉\u037e"
_DOUBTFUL = f"[^{_SIMPLE}]|[{re.escape(OPENING)}] | [{re.escape(CLOSING)}]"
# These patterns are compiled only when some text needs them: their wide ranges take longer than a small deck does.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_SPACED = r"(?<=[ \xad\u200b])(?! )|(?<=[^\W\d][-–—/])(?=[^\W\d])"
_UNSPACED = f"{_SPACED}|(?<=[{_WIDE}])|(?=[{_WIDE}])"
_LETTERS = {"AL": "a", "HL": "א", "ID": "一", "H2": "가", "H3": "각"}  # one of each class, to stand for the rest


def usual_breaks(text: str) -> set[int]:
    """The indexes before which a line may end and look right. `allowed_breaks` has more, as in 2–4 or a Korean word."""
    pattern = _UNSPACED if max(text, default="") >= "\u2e80" else _SPACED
    found = {match.start() for match in re.finditer(pattern, text)}
    return found & allowed_breaks(text) if re.search(_DOUBTFUL, text) else found


def allowed_breaks(text: str) -> set[int]:
    """Every index before which Unicode lets a line end.

    The library takes a tenth of a millisecond for each character. But no rule looks past a letter, so it is asked only
    about the stretch from one letter to the next, and each such stretch only once.
    """
    shape = text.translate(_stand_ins)
    ends = sorted({0, len(text) - 1, *(index for index, char in enumerate(shape) if char in "aא一가각")})
    return {start + at for start, end in pairwise(ends) for at in _breaks_in(shape[start : end + 1])}


@lru_cache(maxsize=4096)
def _breaks_in(stretch: str) -> tuple[int, ...]:
    from uniseg.linebreak import line_break_breakables

    if len(stretch) > 200:  # no prose goes so far without a letter, and the library slows with the square
        cut = len(stretch) // 2
        rest = (cut - 20 + at for at in _breaks_in(stretch[cut - 20 :]) if at >= 20)
        return (*(at for at in _breaks_in(stretch[: cut + 20]) if at < cut), *rest)
    return tuple(index for index, is_break in enumerate(line_break_breakables(stretch)) if is_break)


def _stand_in(point: int) -> str:
    from uniseg.linebreak import line_break

    char = chr(point)
    kind = line_break(char).name
    if char.isalpha():  # Thai and its neighbours need a dictionary, so Unicode takes their letters as ordinary ones
        return _LETTERS.get("AL" if kind in ("SA", "AI") else kind, char)
    return "0" if kind == "NU" else char


_stand_ins: Memo[int, str] = Memo(_stand_in)
