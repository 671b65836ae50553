"""Bytes to text, and text to one spelling of each character."""

import codecs
import re
import unicodedata
from contextlib import suppress

from pipeline.diagnostics import Place, Report, quote
from pipeline.patterns import lazy_pattern

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LATIN = ("cp1252", "mac_roman", "cp1250", "cp850")  # a tie goes to the first
_OTHERS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gb18030", "cp950", "cp949", "mac_cyrillic"]
_NAMES = {"mac_roman": "Mac Roman", "cp932": "Shift JIS"} | {f"cp{n}": f"Windows-{n}" for n in range(1250, 1259)}
_UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"  # Thai, Lao, Burmese and Khmer, which mark their line breaks
_INVISIBLE = lazy_pattern(
    f"\x1b\\[[0-9;]*m|[\x00-\x08\x0c\x0e-\x1f\x7f-\x9f\ufeff\ud800-\udfff\ufffe\uffff]"
    f"|(?<!{_UNSPACED})[\u200b\u2060]|[\u200b\u2060](?![^\\s,;])"
)
_LINE_END = lazy_pattern("\r{1,4}\n|\r")
_LINE_BREAK = lazy_pattern("[\x0b\x85\u2028\u2029]")
LINE_BREAK = "\u2028"  # within a cell of a text file, where "\n" would end the row
_GARBLED = lazy_pattern("[ÃÂ][\xa0-\xbf]|â€|\ufffd")
_HINT = 'save it as UTF-8, or name its encoding in deck.toml, as in encoding = "windows-1250"'


NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # East Asian keyboards type digits and signs wide


def tidy(text: str, line_break: str = "\n") -> str:
    """Composed accents, one kind of line end, and no invisible characters."""
    if text.isascii() and text.isprintable():
        return text
    text = text.replace("\r\n", "\n")
    if not text.replace("\n", "").replace("\t", "").isprintable():  # the patterns are slow on a whole file
        text = _INVISIBLE.sub("", _LINE_BREAK.sub(line_break, _LINE_END.sub("\n", text)))
    return unicodedata.normalize("NFC", text)


def decode(data: bytes, file: str, report: Report, encoding: str | None = None, line_break: str = "\n") -> str:
    """A byte-order mark is believed before a setting, so that our own exports read back under any settings."""
    known = next((name for mark, name in _MARKS if data.startswith(mark)), encoding) or _unmarked_unicode(data)
    if known is None:
        known = _guess_code_page(data)
        word = re.search(r"\w{0,20}[^\x00-\x7f]\w*", data[:1_000_000].decode(known, "replace"))
        sample = f", which gives {quote(word[0])}" if word else ""
        message = f"The file is not UTF-8. It was read as {_NAMES.get(known, known)}{sample}."
        report.note("guessed-encoding", message, f"if that is wrong, {_HINT}", Place(file))
    try:
        text = data.decode(known)
    except LookupError:
        raise report.fatal("bad-encoding", f"There is no encoding called {quote(known)}.", _HINT, Place(file)) from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        message = f"Line {line} holds bytes that are not {known.removesuffix('-sig').upper()}."
        raise report.fatal("bad-encoding", message, _HINT, Place(file, line)) from None
    if text[:4096].rstrip("\0").count("\0") > 1:
        raise report.fatal("unreadable-file", "This is not a text file.", "save it as CSV or XLSX", Place(file))
    if not text.isascii() and (garbled := _GARBLED.search(text)):
        start = garbled.start()
        message = f"{quote(text[max(0, start - 8) : start + 10])} looks garbled by an earlier save."
        report.warning("garbled-text", message, "type it again", Place(file, text.count("\n", 0, start) + 1))
    return tidy(text, line_break)


def _unmarked_unicode(data: bytes) -> str | None:
    head = data[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 8 and min(even, odd) * 4 < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    text = data.decode("utf-8", "replace")
    if not (bad := text.count("\ufffd") - data.count("\ufffd".encode())):
        return "utf-8"
    # Mostly sound UTF-8 is UTF-8 with a fault, and any code page would garble the sound part.
    sound = len(text) - len(text.encode("ascii", "ignore")) - bad
    return "utf-8" if sound >= bad else None


def _guess_code_page(data: bytes) -> str:
    """Detectors guess badly on small files, so one is asked only when no Latin code page gives likely words."""
    words = _high_words(data)
    oddness = {name: sum(_oddness(word.decode(name, "replace")) for word in words) for name in _LATIN}
    latin = min(_LATIN, key=oddness.__getitem__)
    runs = sum(bool(re.search(rb"[\x80-\xff]{3}|[\x81-\x9f].[\x81-\x9f].[\x81-\x9f]", word)) for word in words)
    if runs * 3 > len(words) and oddness[latin]:
        from charset_normalizer import from_bytes

        with suppress(UnicodeError):
            russian = b" ".join(words).decode("cp1251")
            # Vowels are about two in five Russian letters; other scripts read this way fall short or break the case.
            if len(re.findall("[аеиоуыэюя]", russian.lower())) > 0.3 * len(re.findall("[^\0-\x7f]", russian)) and all(
                word.istitle() or word.islower() or word.isupper() for word in re.findall("[а-яА-ЯёЁ]+", russian)
            ):
                return "cp1251"
        if best := from_bytes(b" ".join(words), cp_isolation=_OTHERS).best():
            return str(best.encoding)
    return latin


def _high_words(data: bytes) -> list[bytes]:
    lines = [line for line in data.splitlines() if not line.isascii()][:2000]
    words = re.findall(rb'[^\s,;|"]{1,100}', b"\n".join(lines)[:2_000_000])
    return [word for word in dict.fromkeys(words) if not word.isascii()][:2000]


def _oddness(word: str) -> int:
    """How unlike a written word this is."""
    odd = 3 * len(re.findall(r"[^\x00-\x7f\W]{3}", word))
    for before, char, after in zip(f" {word}", word, f"{word[1:]} ", strict=False):
        if char.isascii():
            continue
        if char == "\ufffd":
            odd += 5
        elif char.isalpha() and char not in "ƒˆªºµ":
            odd += 2 * (char.isupper() and before.islower()) + (before.isdigit() and not after.isalpha())
            odd += char in "ÕÒÓÔ" and before.isupper() and after.isupper() and len(word) > 4 and word[-1].islower()
        elif before.isalpha() and after.isalpha():
            odd += 0 if char in "’´\xa0\xad—…" else 1 if char in "–·" else 2
        elif before.isalpha() or after.isalpha():
            odd += char not in ("’”“»…®™°²³\xa0–—€£" if before.isalpha() else "‘“„«¿¡’°µ£€\xa0–—•…")
    return odd
