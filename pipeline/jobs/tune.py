"""The `tune` command's work: a fairer deck in a new folder, with its scores before and after."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from pipeline.deck.edit import with_cards
from pipeline.deck.export import to_csv
from pipeline.deck.model import LoadedDeck
from pipeline.deck.save import deck_files
from pipeline.diagnostics import InputError, Report, UsageError, and_list, did_you_mean, listed_names, plural, quote
from pipeline.games.definition import game_of
from pipeline.jobs.balance import Sampling, open_experiment
from pipeline.jobs.guard import guard_for
from pipeline.jobs.new import refuse_if_used, write_folder
from pipeline.jobs.open import open_deck
from pipeline.jobs.play_faults import reporting_faults
from pipeline.jobs.rulebook import rulebook_copies, warn_if_stale
from pipeline.jobs.seating import Seating
from pipeline.study.compare import Change
from pipeline.study.experiment import MAIN_BOT
from pipeline.study.other_columns import what_would_help
from pipeline.study.section import Score
from pipeline.write import Guard, scratch_folder
from pipeline.write.paths import real

_UNSEEN = 1_000_003  # added to the seed for before and after; no search counts that far


@dataclass
class TuningResult:
    changes: list[Change]
    scores: list[tuple[Score, Score]]  # before and after
    remarks: Sequence[str]
    files: list[Path]

    @property
    def verdict(self) -> str:
        """What became of the first score: "unchanged", "better", "worse" or "within noise"."""
        if not self.changes or not self.scores:
            return "unchanged" if not self.changes else "within noise"
        before, after = self.scores[0]
        if before.beats(after):
            return "worse"
        return (
            "better"
            if after.beats(before) and not any(new.overshoots(old) for old, new in self.scores)
            else "within noise"
        )

    def to_json(self) -> dict[str, object]:
        scores = [
            {"label": new.label, "aim": new.aim, "before": asdict(old.figure), "after": asdict(new.figure)}
            for old, new in self.scores
        ]
        return {
            "format": 1,
            "verdict": self.verdict,
            "scores": scores,
            "remarks": list(self.remarks),
            "changes": [change._asdict() for change in self.changes],
            "files": [str(path) for path in self.files],
        }

    def to_text(self) -> str:
        edits = [f"  {each.name}: {each.column} {each.before} to {each.after}" for each in self.changes if each.column]
        lines = [*edits[:25], *[f"  and {len(edits) - 25} more"] * (len(edits) > 25)]
        if gone := len(self.changes) - len(edits):
            lines.append(f"  {plural(gone, 'card')} left out")
        lines.append(f"Before and after. Games are played by {MAIN_BOT} bots, on seeds that the search never saw:")
        for old, new in self.scores:
            is_noise = new.figure.games and not new.figure.differs(old.figure)
            lines.append(
                f"  {new.label}: {old.figure} before, {new.figure} after" + (", within noise" if is_noise else "")
            )
        words = {
            "unchanged": "No change was found that helps, so the new deck is a copy.",
            "within noise": "The gain is within noise: the new deck is not shown to be better.",
            "better": "The new deck is better, beyond noise.",
            "worse": "The new deck measures worse: keep the original.",
        }
        if any(new.overshoots(old) for old, new in self.scores):
            words["within noise"] = "The new deck is not shown to be better."
        return "\n".join([*lines, words[self.verdict], *self.remarks])


def tune(
    deck: LoadedDeck,
    out: Path,
    pick: int | None,
    free: Sequence[str],
    keep: Sequence[str],
    seating: Seating,
    sampling: Sampling,
    report: Report,
    overwrite: bool = False,
) -> TuningResult:
    if pick is not None and free:
        raise UsageError("--pick changes no value, so it does not go with --free. Pick first, and then tune that deck.")
    if real(out) == deck.folder and (deck.finds_its_table or deck.sources[0].suffix == ".toml"):
        raise UsageError("--out must be a new folder: the original is never touched.")
    guard = guard_for(deck, report, overwrite)
    refuse_if_used(out, (), guard)
    kept = _card_ids(deck, keep, report)
    remarks: Sequence[str] = ()
    with open_experiment(deck, seating, sampling, report) as experiment:
        study = game_of(deck).study()
        parameters = study.parameters(deck, game_of(deck).data(), free, kept) if pick is None else []
        experiment.games = sampling.games or study.games_to_tune(experiment)
        experiment.is_sound = _is_sound
        if pick is None:
            values = study.adjust(experiment, parameters) if parameters else {}
            tuned = study.edited(deck, values)
        else:
            if not (least := max(experiment.players, len(kept))) <= pick <= len(deck.cards):
                raise UsageError(f"--pick must be from {least} to {len(deck.cards)}, the cards in the table.")
            ids, remarks = study.pick(experiment, pick, kept)
            tuned = with_cards(deck, ids)
        changes = list(study.changes(deck, tuned))
        judge = replace(experiment, seed=experiment.seed + _UNSEEN)
        before = {score.label: score for score in study.scorecard(judge.under("before"))}
        with reporting_faults(tuned, report):
            after = study.scorecard(judge.on(tuned).under("after")) if changes else list(before.values())
        scores = [(before[score.label], score) for score in after if score.label in before]
        if too_far := [f"{new.label} {new.figure.figure}" for old, new in scores if new.overshoots(old)]:
            more = f"Tune again with more games, such as --games {4 * experiment.games}."
            remarks = [f"The change went too far: {and_list(too_far)}. {more}"]
        elif pick is None and after and after[0].is_off:
            remarks = [what_would_help(experiment, judge, study, game_of(deck).data(), free, kept, after[0])]
    listing = [["id", "name", "column", "before", "after"], *([cell or "" for cell in change] for change in changes)]
    files = write_folder(out, rulebook_copies(deck) | deck_files(tuned) | {"changes.csv": to_csv(listing)}, guard)
    warn_if_stale(open_deck(out, allow_outside=deck.allow_outside), report)  # what we wrote must be a sound deck
    return TuningResult(changes, scores, remarks, files)


def _is_sound(deck: LoadedDeck) -> bool:
    """Whether the deck would open once written: its `[fields]` and `[[checks]]` may forbid an edit."""
    with scratch_folder() as folder:
        write_folder(folder, deck_files(deck), Guard(Report()))
        try:
            open_deck(folder, allow_outside=deck.allow_outside)
        except InputError:
            return False
    return True


def _card_ids(deck: LoadedDeck, names: Sequence[str], report: Report) -> list[str]:
    cards = deck.all_cards
    ids = {card.name.casefold(): card.id for card in cards} | {card.id.casefold(): card.id for card in cards}
    found = []
    for name in listed_names(names, lambda text: text.casefold() in ids):
        if name.casefold() in ids:
            found.append(ids[name.casefold()])
        else:
            hint = did_you_mean(name, [card.name for card in cards], "give a card's name or id")
            report.error("unknown-card", f"--keep names {quote(name)}, which is no card of this deck.", hint)
    report.stop_on_errors()
    return list(dict.fromkeys(found))
