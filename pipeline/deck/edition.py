"""A deck in one of its languages. Only what is printed changes: ids, counts and the stats' values stay."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from decimal import Decimal

from pipeline.deck.model import PROTOTYPE, DeckCard, EditionSettings, Group, LoadedDeck, Origin, Settings, Stat
from pipeline.deck.numbers import in_unit, printed
from pipeline.deck.pictures import find_named
from pipeline.deck.translations import base_of, spellings
from pipeline.deck.units import FEET_INCHES, factor, kind, known_unit
from pipeline.deck.words import read_words, words_files
from pipeline.diagnostics import InputError, Place, Report, and_list, did_you_mean, quote
from pipeline.expression import Translated
from pipeline.languages import CATALOGS, NamedLanguage, code_hint, decimal_mark_of, fallbacks, spelt
from pipeline.read.files import DeckFolder
from pipeline.read.header_row import fold
from rules_engine import OpenDict, OpenMapping
from rules_engine.core.messages import Language

_LABELS, _UNITS = CATALOGS["stat"], CATALOGS["unit"]
_TEXT_SETTINGS = {each.name for each in fields(Settings)} - {"stats", "components", "labels"}
_CARD_KEYS = ("name", "subtitle", "text", "image", "back")
_MOST_DECIMALS = 24  # of a converted stat


def own_code(deck: LoadedDeck) -> str:
    return deck.language.code or "en"


def other_codes(deck: LoadedDeck) -> list[str]:
    """The deck's other editions: those that deck.toml names, and those that have a file of words."""
    codes = dict.fromkeys((*map(spelt, deck.settings.languages), *words_files(_folder(deck))))
    return [code for code in codes if code != own_code(deck) and not code_hint(code)]


def in_own_language(deck: LoadedDeck, place: Callable[..., Place], report: Report) -> LoadedDeck:
    """Check the settings for languages, and give the deck its own one's words and numbers."""
    settings = deck.settings
    named: dict[tuple[str, ...], str] = {("languages", code): code for code in settings.languages}
    named |= {} if settings.language is None else {("language",): settings.language}
    faulty = {key: hint for key, code in named.items() if (hint := code_hint(code))}
    for key, hint in faulty.items():
        report.error("bad-setting", f"There is no language {quote(named[key])}.", hint, place(*key))
    for code, given in settings.languages.items():
        for path, message, hint in _faults(deck, given):
            report.error("bad-setting", message, hint, place("languages", code, *path))
    if not report.ok:
        return deck
    if settings.language is None and "en" not in map(spelt, settings.languages):
        return _each(deck, lambda part: replace(part, language=Language(read_words(deck, "en", report))))
    return _each(deck, _Translator(deck, spelt(settings.language or "en"), report).frame)


def edition(deck: LoadedDeck, code: str | None, report: Report) -> LoadedDeck:
    """The deck as it prints in the language of this sound code; by default, in its own."""
    if not (code := code or deck.language.code):
        return deck
    translator = _Translator(deck, code, report)
    translated = _each(deck, lambda part: translator.cells(translator.frame(part)))
    translator.note_the_rest(deck, translated)
    return translated if code == own_code(deck) else replace(translated, name=f"{deck.name}-{code}")


def _folder(deck: LoadedDeck) -> DeckFolder:
    return DeckFolder(deck.folder, deck.allow_outside)


def _each(deck: LoadedDeck, change: Callable[[LoadedDeck], LoadedDeck]) -> LoadedDeck:
    return replace(change(deck), others=tuple(map(change, deck.others)))


def _faults(deck: LoadedDeck, given: EditionSettings) -> Iterator[tuple[tuple[str, ...], str, str]]:
    """What one `[languages.CODE]` names that the deck lacks, and its units that cannot be."""
    stats = {stat.key: stat for part in deck.components for stat in part.stats}
    columns = {key for part in deck.components for key in part.origin.columns}
    for table, noun, named, known in (
        ("stats", "stat", given.get("stats", ()), list(stats)),
        ("labels", "column", given.get("labels", ()), sorted(columns)),
        ("components", "component", given.get("components", ()), list(deck.settings.components)),
    ):
        for key in (key for key in named if key not in known):
            yield (
                (table, key),
                f"The deck has no {noun} {quote(key)}.",
                did_you_mean(key, known) if known else "take it out",
            )
    for key, spec in given.get("stats", {}).items():
        if key in stats and (unit := known_unit(spec.get("unit", ""))) and kind(own := stats[key].unit):
            if not factor(own, unit):
                yield (
                    ("stats", key, "unit"),
                    f"{key} is in {own}, which does not convert to {unit}.",
                    f"give a unit of {kind(own)}",
                )
        elif key in stats and "unit" in spec and stats[key].unit == FEET_INCHES:
            yield (
                ("stats", key, "unit"),
                "Feet and inches print as 5′11″, with no word after them.",
                'write "m" or "cm"',
            )


class _Translator:
    """Puts the components of one deck into one language."""

    def __init__(self, deck: LoadedDeck, code: str, report: Report) -> None:
        self._report, self._folder, self._codes = report, _folder(deck), fallbacks(code)
        self._language = NamedLanguage(read_words(deck, code, report), code)
        self._is_own = self._codes[-1] == fallbacks(own_code(deck))[-1]
        tables = {spelt(typed): table for typed, table in deck.settings.languages.items()}
        self._given: OpenDict = {}
        for each in reversed(self._codes):
            self._given = _merged(self._given, tables.get(each, {}))
        self._has_columns, self._own_mark = False, decimal_mark_of(deck.settings.language)

    def frame(self, deck: LoadedDeck) -> LoadedDeck:
        """With the language's settings, words and stats. Cells stay as they are."""
        given, own = self._given, self._given.get("components", {}).get(deck.component, {})
        changes = {key: value for key, value in given.items() if key in _TEXT_SETTINGS and key not in deck.own_settings}
        changes |= {key: value for key, value in given.items() if key == "title"}
        changes |= {key: value for key, value in own.items() if key != "title"}
        settings = replace(
            deck.settings, **changes, components=_merged(deck.settings.components, given.get("components", {}))
        )
        back = deck.back
        if "back" in changes:
            with suppress(InputError):
                at = Place("deck.toml", column=f"languages.{self._language.code}.back")
                back = self._folder.need(changes["back"], at, self._report)
        stats = tuple(self._stat(deck, stat) for stat in deck.stats)
        cards = deck.cards
        if stats and deck.look != PROTOTYPE:  # which prints its cells as typed
            texts = {
                (new.key, value): Translated(printed(value, new), printed(value, replace(new, shown=None)))
                for new in stats
                for value in {card.stats[new.key] for card in cards}
            }
            cards = tuple(
                replace(card, printed={each[0]: texts[each] for each in card.stats.items()}) for card in cards
            )
        labels = {key: spec["label"] for key, spec in given.get("stats", {}).items() if "label" in spec}
        labels |= given.get("labels", {})
        columns = tuple(each._replace(header=labels.get(each.key, each.header)) for each in deck.columns)
        title = settings.title or deck.title
        return replace(
            deck,
            title=title,
            untranslated_title=deck.seed,
            settings=settings,
            back=back,
            stats=stats,
            cards=cards,
            columns=columns,
            language=self._language,
        )

    def _stat(self, deck: LoadedDeck, stat: Stat) -> Stat:
        say, given = self._language.say, self._given.get("stats", {}).get(stat.key, {})
        words = {key: value for key, value in given.items() if key not in ("unit", "prefix")}
        if "label" not in words and stat.key in _LABELS:
            usual = _LABELS(stat.key)
            is_from_key = stat.label.lower() == stat.key.replace("_", " ") and not self._is_own
            if is_from_key or stat.label in (usual.english, deck.language.templates.get(usual.key)):
                words["label"] = say(usual)
        if "description" not in words and stat.description == _LABELS.templates.get(key := f"{stat.key}_text"):
            words["description"] = say(_LABELS(key))
        shown = replace(stat, shown=None, prefix=given.get("prefix", stat.prefix))
        scale = factor(stat.unit, unit := known_unit(given.get("unit", "")) or "")
        if scale and unit != stat.unit:
            # As fine as the deck's own steps, and finer if two values would print alike: the same card must win.
            values = {card.stats[stat.key] for card in deck.cards}
            shown = replace(shown, unit=unit, scale=scale, trims=False)
            for decimals in range(_MOST_DECIMALS):
                shown = replace(shown, decimals=decimals)
                is_fine = 3 * scale * 10**decimals >= 10**stat.decimals
                if is_fine and len({in_unit(value, shown) for value in values}) == len(values):
                    break
        if "unit" in given and given["unit"] != shown.unit and shown.unit != FEET_INCHES:
            shown = replace(shown, unit=given["unit"])
        elif shown.unit in _UNITS:
            shown = replace(shown, unit=say(_UNITS(shown.unit)))
        return replace(stat, **words, shown=replace(shown, language=self._language))

    def cells(self, deck: LoadedDeck) -> LoadedDeck:
        """With each column's translation in its place."""
        sources = self._sources(deck)
        self._has_columns |= bool(sources)
        numbers = [key for key, spec in deck.settings.fields.items() if spec.get("type") in ("number", "integer")]
        numbers += [each.key for each in deck.columns if each.kind == "numbers" and each.key not in numbers]
        cards = tuple(self._card(deck, card, sources, numbers) for card in deck.cards)
        origin = Origin(
            deck.origin.file, {**deck.origin.columns, **{k: deck.origin.columns[v] for k, v in sources.items()}}
        )
        pictures = {"image": dict(deck.pictures), "back": dict(deck.backs)}
        for key in pictures.keys() & sources.keys():
            changed = [card for card in cards if card.fields[sources[key]]]
            pictures[key] |= find_named(self._folder, changed, key, origin, self._report)
        return replace(
            deck,
            cards=cards,
            origin=origin,
            columns=tuple(each for each in deck.columns if each.key not in sources.values()),
            groups=tuple(map(self._group, deck.groups)),
            pictures=pictures["image"],
            backs=pictures["back"],
        )

    def _sources(self, deck: LoadedDeck) -> dict[str, str]:
        """For each column that has a translation, that one's key."""
        headers = deck.origin.headers
        fixed = {"id", "count", *(stat.key for stat in deck.stats)}
        sources: dict[str, str] = {}
        for code in reversed(self._codes):
            bases = {source: base for source in deck.cards[0].fields if (base := base_of(headers[source], code))}
            names = {key: {fold(key), *spellings(header)} for key, header in headers.items() if key not in bases}
            for source, base in bases.items():
                keys = [key for key in names if base in (fold(key), fold(headers[key]))]
                keys = keys or [key for key in names if base in names[key]]
                keys = keys or [key for key in ("image", "back") if key == base]
                keys += [key for key in names if keys and key not in keys and headers[key] == headers.get(keys[0])]
                if fixed.intersection(keys):
                    message = (
                        f"{quote(headers[source])} is not used: ids, counts and stats are the same in every language."
                    )
                    self._report.warning("untranslated", message, "remove the column", deck.origin.place(None, source))
                else:
                    sources |= dict.fromkeys(keys, source)
        return sources

    def _card(self, deck: LoadedDeck, card: DeckCard, sources: Mapping[str, str], numbers: list[str]) -> DeckCard:
        new = {key: self._number(card.fields[key], deck) for key in numbers if key in card.fields}
        blank = {}
        for key, source in sources.items():
            if text := card.fields[source]:
                new[key] = Translated(" ".join(text.split()) if key == "name" else text, card.cell(key))
            elif card.cell(key) and key not in ("image", "back"):  # most pictures need no translation
                blank[source] = card.cell(key)
        for source, own in blank.items():
            self._warn_of_blank(own, deck.place(card, source), card.id)
        if any(text and key not in new for key, text in card.effects.items()):
            self._language.stays_english("the words that the rules file gives to effects")
        typed = {key: self._number(cell, deck) for key, cell in card.printed.items()} if deck.look == PROTOTYPE else {}
        return replace(
            card,
            printed={**card.printed, **typed},
            fields={key: new.get(key, cell) for key, cell in card.fields.items()},
            effects={key: new.get(key, text) for key, text in card.effects.items()},
            **{key: new[key] for key in _CARD_KEYS if key in new},  # type: ignore[arg-type]
        )

    def _number(self, cell: str, deck: LoadedDeck) -> str:
        """A typed number with the language's marks in place of its own. Any other cell stays as it is."""
        point = deck.settings.decimal or self._own_mark
        if re.fullmatch(r"-?[0-9]{1,30}[.,](?:[0-9]{1,2}|[0-9]{4,30})", cell):
            point = "," if "," in cell else "."
        elif self._is_own and not cell.isdecimal():  # 1.250 is as its designer writes it, whichever that means
            return cell
        group = "." if point == "," else ","
        if not re.fullmatch(
            rf"-?(?:0|[1-9][0-9]{{0,30}}|[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}}){{1,9}})(?:[{point}][0-9]{{1,30}})?",
            cell,
        ):
            return cell
        value = Decimal(cell.replace(group, "").replace(point, "."))
        text = self._language.number(value, group in cell or value.copy_abs() >= 10_000)
        return cell if text == cell else Translated(text, cell)

    def _group(self, group: Group) -> Group:
        new: OpenDict = {}
        for code in reversed(self._codes):
            for key, at, text in group.translations:
                if base_of(at.header or "", code):
                    own = getattr(group, key)
                    if text:
                        new[key] = Translated(text, own)
                    elif own:
                        self._warn_of_blank(own, at)
        return replace(group, **new)

    def _warn_of_blank(self, own: str, at: Place, *cards: str) -> None:
        message = f"The cell is blank, so the {self._language.name} edition prints {quote(own, 40)}."
        self._report.warning("untranslated", message, "fill it in, with the same words if they are to stay", at, cards)

    def note_the_rest(self, deck: LoadedDeck, translated: LoadedDeck) -> None:
        """Name the designer's own words that have no translation at all."""
        code, given = self._language.code, self._given
        left = {}
        if not self._has_columns:
            left["the cards' words"] = f"add a column such as {'text' if deck.cards[0].text else 'name'}_{code}"
        pairs = zip(deck.stats, translated.stats, strict=True)
        same = [old.key for old, new in pairs if old.label == new.label and old.key not in _LABELS]
        if same := [key for key in same if "label" not in given.get("stats", {}).get(key, {})]:
            left[f"the label of {and_list(same, 5)}"] = f'write stats.{same[0]}.label = "…" under [languages.{code}]'
        described = [stat.key for stat in deck.stats if stat.description not in ("", *_LABELS.templates.values())]
        if same := [key for key in described if "description" not in given.get("stats", {}).get(key, {})]:
            hint = f'write stats.{same[0]}.description = "…" under [languages.{code}]'
            left[f"the description of {and_list(same, 5)}"] = hint
        if deck.settings.blurb and "blurb" not in given:
            left["the blurb"] = f'write blurb = "…" under [languages.{code}]'
        if (book := deck.settings.rulebook or deck.settings.rules) and "rulebook" not in given:
            left[book] = f'write rulebook = "…" under [languages.{code}]'
        if left and not self._is_own:
            if deck.settings.title and "title" not in given:  # alone it earns no note: many editions keep theirs
                left["the title"] = f'write title = "…" under [languages.{code}]'
            message = f"These have no translation into {self._language.name}: {'; '.join(left)}."
            self._report.note("own-language", message, "; ".join(left.values()))


def _merged(under: OpenMapping, over: OpenMapping) -> OpenDict:
    deep = {key: _merged(under[key], value) for key, value in over.items() if isinstance(under.get(key), dict)}
    return {**under, **over, **deep}
