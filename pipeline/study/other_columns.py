"""When `tune` leaves a deck out of balance: which `--free` would have helped, found by trying each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pipeline.deck.game import GameData
from pipeline.diagnostics import and_list
from pipeline.study.experiment import Experiment
from pipeline.study.game import GameStudy
from pipeline.study.parameters import FreeColumns, named_column
from pipeline.study.section import Score

_MOST_TRIED = 8


def what_would_help(
    search: Experiment,
    judge: Experiment,
    study: GameStudy,
    data: GameData,
    freed: Sequence[str],
    keep: Sequence[str],
    now: Score,
) -> str:
    """Each trial tunes the original deck on half the games of `search`, and is scored on the seeds of `judge`."""
    search, deck = replace(search, games=max(20, search.games // 2)), search.deck
    tried: dict[str, Score] = {}
    for words, flags in list(_alternatives(study.free_columns(deck, data), freed))[:_MOST_TRIED]:
        parameters = study.parameters(deck, data, flags, keep)
        values = study.adjust(search.under(f"trying --free {flags[-1]}"), parameters) if parameters else {}
        is_new = values and search.is_sound(edited := study.edited(deck, values))
        tried[words] = (is_new and study.gap(judge.on(edited).under(f"checking --free {flags[-1]}"))) or now
        if tried[words].figure.games and tried[words].beats(now) and not tried[words].is_off:
            break  # games are slow, and this one will do
    if helpful := [words for words, score in tried.items() if score.beats(now)]:
        best = min(helpful, key=lambda words: tried[words].distance if tried[words].is_off else -1)
        label = now.label.partition(" (")[0].lower()
        return (
            f"The deck is still out of balance. It would help to {best}: "
            f"in a trial, that took the {label} from {now.figure} to {tried[best].figure}."
        )
    nothing = f", and it did not clearly help to {and_list(list(tried), _MOST_TRIED, 'or')}" if tried else ""
    return f"The deck is still out of balance{nothing}. Try wider bounds, or edit the cards that `balance` names."


def _alternatives(columns: FreeColumns, freed: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """What to tell the user, and the `--free` values that it means. The last of those is the new one."""
    stats = {named_column(columns, text): text for text in freed}
    others = [stat for stat in columns if stat not in stats]
    for stat in others[: _MOST_TRIED - 1]:
        yield f"add --free {stat.key}", [*freed, stat.key]
    for stat in (*stats, *others):
        values = [value for _, value in columns[stat]] + [end for end in (stat.min, stat.max) if end]
        if "=" not in stats.get(stat, "") and stat.key != "count" and min(values) < max(values):
            wide, rest = f"{stat.key}={min(values):f}..{max(values):f}", [t for s, t in stats.items() if s != stat]
            yield f"allow larger changes, with --free {wide}", [*rest, wide]
