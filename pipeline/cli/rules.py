"""The commands on a game's rules."""

import json
import os
import textwrap
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pipeline.cli import flags
from pipeline.cli.console import Console, command, pairs, printable
from pipeline.diagnostics import InputError, Report, UsageError, and_list, did_you_mean, plural
from pipeline.games import GAMES, playable_games, summed_up_findings

if TYPE_CHECKING:
    from rules_engine.core import Game

_MOST_UNTESTED = 30  # cards that are named in the text


@command("verify trumps\nverify my-deck --games 500 --records holes", on_failure={"rules": []})
@click.option(
    "--games", "count", type=flags.COUNT, metavar="N", help="How many to play.  [default: depends on the game]"
)
@flags.seed
@click.option("--records", type=Path, metavar="DIR", help="Save games that show the holes found.")
@flags.overwrite
def verify(console: Console, deck: str, count: int | None, seed: int, records: Path | None, overwrite: bool) -> int:
    """Play games to find holes in a deck's rules and cards."""
    from pipeline.jobs.verify import verify

    opened, report = console.open_to_play(deck), console.report
    verified = verify(opened, report, count, seed, records, overwrite)
    summed_up = summed_up_findings()
    console.show_diagnostics(skip=(*summed_up, "untested-text"))
    found = Counter(each.code for each in report) + report.omitted
    lines = [f"{code}: {found[code]:,} {words}." for code, words in summed_up.items() if found[code]]
    refereed = [] if opened.rules_file else verified.rules
    for rule in verified.rules if opened.rules_file else ():
        result = "FAULT" if not rule["ok"] else plural(rule["checks"], "time") if rule["checks"] else "never reached"
        lines.append(f"{rule['id']:>4}  {textwrap.shorten(rule['title'], 64, placeholder='…'):<64}{result:>16}")
    for label, rule in (*((each["id"], each) for each in refereed), *(("", each) for each in verified.checks)):
        result = "BROKEN" if not rule["ok"] else plural(rule["checks"], "check") if rule["checks"] else "never came up"
        lines.append(f"{label:>4}  {rule['title']:<{64 if opened.rules_file else 36}}{result:>16}")
    if verified.cards and report.ok:
        lines += [each.message for each in report if each.code == "untested-text"][:_MOST_UNTESTED]
        if (more := found["untested-text"] - _MOST_UNTESTED) > 0:
            lines.append(f"Likewise {plural(more, 'more card')}: --json lists them.")
        whole, cards = len(verified.cards) - found["untested-text"], plural(len(verified.cards), "card")
        tested = "Every effect was run" if opened.rules_file else "Every sentence was put to the test"
        lines.append(f"{tested} on {whole:,} of {cards} with rules text.")
    held = sum(rule["ok"] and rule["checks"] > 0 for rule in verified.rules)
    unseen = [rule["id"] for rule in verified.rules if not rule["checks"]]
    if opened.rules_file:
        reached = f"{len(verified.rules) - len(unseen)} of {plural(len(verified.rules), 'rule')} reached"
        lines.append(
            f"{opened.title}: {reached} in {plural(verified.games, 'game')}; {console.tally() or 'no fault found'}. "
            "There is no second referee, so only an assert can show that a rule is coded wrongly."
        )
    elif verified.rules:
        lines.append(
            f"{opened.title}: {held} of {len(verified.rules)} rules were put to "
            f"the test and held, in {plural(verified.games, 'game')}."
            + (f" Never came up: {and_list(unseen, 40)}." if unseen else "")
        )
    elif verified.checks:
        passed = sum(check["ok"] and check["checks"] > 0 for check in verified.checks)
        games = plural(verified.games, "game")
        lines.append(f"{opened.title}: {passed} of {len(verified.checks)} checks held in {games}, with no referee.")
    lines += [f"Saved {plural(len(verified.files), 'record')} in {records}"] * bool(records)
    console.finish_with_report(verified.to_json(), "\n".join(lines))
    return 0 if report.ok else 1


@command("replay game.json\nreplay records/*.json --json", takes_deck=False)
@click.argument("records", nargs=-1, required=True, type=Path)
def replay(console: Console, records: tuple[Path, ...]) -> int:
    """Check game records move by move, and tell each game in words."""
    from pipeline.jobs.records import error_json, read_record, replay_json, tell

    status = 0
    for path in records:
        try:
            record = read_record(path, Report())
            if console.as_json:
                click.echo(json.dumps(result := replay_json(record)))
                if "error" in result:
                    click.echo(printable(f"{path}: {tell(record)[0][-1]}"), err=True)
                    status = 1
            else:
                lines, is_legal = tell(record)
                click.echo(printable("\n".join([f"{path}", *lines, ""] if len(records) > 1 else lines)))
                status |= not is_legal
        except InputError as error:
            click.echo(printable(str(error)), err=True)
            console.finish(error_json(error), "")
            status = 1
    return status


@command(
    'rules trumps T20\nrules rumble "over the top rope"\nrules rumble --option match=royal_rumble\nrules my-game',
    takes_deck=False,
)
@click.argument("game", metavar="GAME or DECK")
@click.argument("words", nargs=-1, metavar="[ID or QUESTION]")
@flags.option
@click.option("--allow-outside", is_flag=True, help="Let the deck read files outside its folder.")
def rules(console: Console, game: str, words: tuple[str, ...], options: tuple[str, ...]) -> int:
    """Look a rule up, by its id or in your own words. With options, see just the rules that apply."""
    from pipeline.rulebook.rule_search import find_rules
    from rules_engine.core import SetupError

    (engine, defaults), query = _game_named(console, game), " ".join(words)
    try:
        applying = engine.rules_for({**defaults, **pairs(options, "--option")})
    except SetupError as error:
        raise UsageError(str(error)) from None
    found = find_rules(applying, query) if query else list(applying)
    if not found:
        elsewhere = [rule.id for rule in find_rules(engine.rules, query) if rule.id not in applying.overridden]
        hint = (
            f"with these options, {overrider} overrides it"
            if (overrider := applying.overridden.get(query.strip().upper()))
            else f"with other options, see {and_list(elsewhere)}"
            if elsewhere
            else f"`deckwright rules {game}` lists them all"
            if len(engine.rules)
            else "write each rule in quotes, on a line of its own above its code"
        )
        console.report.error("no-rule", f"No rule of {engine.title} matches {query!r}.", hint)
    lines, section = [], ""
    for rule in found:
        if not query and rule.section != section:
            lines += [(section := rule.section).upper(), ""]
        lines.append(f"{rule.id}  {rule.title}" + f"  ({rule.section})" * bool(query and rule.section))
        for mark, text in (("Publisher's rule: " * (engine.name in GAMES), rule.rule), ("Our ruling: ", rule.ruling)):
            if text:
                lines += [f"    {line}" for line in textwrap.wrap(mark + text, 96, break_on_hyphens=False)]
        lines.append("")
    entries = [
        {
            "id": rule.id,
            "title": rule.title,
            "kind": rule.kind,
            "text": rule.text,
            "rule": rule.rule or None,
            "ruling": rule.ruling or None,
        }
        for rule in found
    ]
    console.finish_with_report({"rules": entries}, "\n".join(lines).rstrip())
    return 0 if found else 1


def _game_named(console: Console, name: str) -> tuple["Game", Mapping[str, object]]:
    """A built-in game; or a deck's game, with the deck's own options."""
    if name.lower() in playable_games() and not os.path.isfile(Path(name, "deck.toml")):
        return GAMES[name.lower()].engine(), {}
    from pipeline.jobs.open import locate
    from pipeline.jobs.seating import snapshot_of
    from rules_engine.core import SetupError

    try:
        locate(name, Report())
    except InputError as error:
        games = and_list(list(playable_games()), last="or")
        hint = did_you_mean(name, playable_games(), error.report.diagnostics[0].hint or "")
        raise UsageError(f"{name!r} is no deck, and none of the games {games}; {hint}") from None
    deck = console.open_to_play(name)
    engine, snapshot = deck.game.engine(), snapshot_of(deck, console.report)
    try:
        settled = engine.table(snapshot, options=deck.settings.options).options
    except SetupError:
        settled = {}
    # An option with no default is left to the cards: a deck with no groups has no partnerships.
    off = {each.name: False for each in engine.options if each.default is None and settled.get(each.name) is False}
    return engine, {**off, **deck.settings.options}
