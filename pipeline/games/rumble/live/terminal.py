"""A live Royal Rumble's face in the terminal."""

from collections.abc import Callable
from pathlib import Path

from pipeline.diagnostics import InputError, Report, UsageError, plural
from pipeline.games.rumble.live.board import LiveBoard, board_of
from pipeline.games.rumble.live.evening import Evening, read_evening
from pipeline.games.rumble.live.typed_steps import HELP, read_step
from pipeline.rulebook.rule_search import rules_in_brief
from pipeline.write import Guard
from rules_engine.rumble.formats.overrides import rules_in


def board_text(board: LiveBoard) -> str:
    width = min(30, max(len(each["name"]) for each in (*board["ring"], *board["finish"])))
    lines = [*board["news"], ""] if board["news"] else []
    if (active := board["active"]) is None:  # it is over
        lines.append(f"{board['winner']['name']} wins the Royal Rumble." if board["winner"] else "It is a draw.")
        for each in board["finish"]:
            how = f"out in turn {each['turn']}" if each["turn"] else "the last one standing"
            how += f", by {each['by']}" if each["by"] else ""
            how += f"; {plural(each['eliminations'], 'elimination')}" if each["eliminations"] else ""
            lines.append(f"{each['place']:>3}. {each['name']:<{width}}  number {each['number']:<2}  {how}")
        return "\n".join(lines)
    lines.append(f"Turn {board['turn']}: {active['name']}. In the ring, clockwise:")
    for one in board["ring"]:
        mark = ">" if one["number"] == active["number"] else " "
        lines.append(f" {mark} {one['number']:>2}  {one['name']:<{width}}  Fortitude {one['fortitude']}")
    lines.append(f"Shared Fortitude: {board['shared_fortitude']}.")
    coming = board["next"]
    lines.append(
        f"Next in: number {coming['number']}, {coming['name']}, {coming['when']}." if coming else "All are in."
    )
    if later := board["waiting"][1:]:
        lines.append(f"Then: {', '.join(each['name'] for each in later)}.")
    if board["finish"]:
        lines.append(f"Out: {', '.join(each['name'] for each in reversed(board['finish']))}.")
    lines += [f"Reward due for {each['for']}: {each['name']} {each['text']} (B5)." for each in board["rewards"]]
    if board["opening"] and not board["steps"]:
        lines.append(f"If {board['ring'][1]['name']} has the higher Superstar value, type: first 2 (M9).")
    return "\n".join(lines)


def stepped(evening: Evening, typed: str) -> Evening:
    return evening.after(read_step(typed, evening.play()[0]))


def run_evening(path: Path, say: Callable[[str], None], ask: Callable[[str], str]) -> None:
    """Take steps until the user quits. Each starts from the file, which the studio may have stepped meanwhile."""
    shown = read_evening(path)
    say(f"{HELP}\n\n{board_text(board_of(shown))}")
    while True:
        try:
            typed = ask("> ")
        except (EOFError, KeyboardInterrupt):
            say("")
            return
        word, _, rest = typed.strip().lower().partition(" ")
        if word in ("q", "quit", "exit"):
            return
        try:
            if word in ("?", "help"):
                say(HELP)
            elif word in ("rule", "rules"):
                say(rules_in_brief(rules_in("royal_rumble", None, shown.shared_fortitude), rest))
            else:
                evening = read_evening(path)
                if evening != shown and word != "look":
                    say("The Rumble has moved on in another window, so that was not done. It now stands so:")
                elif word != "look":
                    (evening := stepped(evening, typed)).write_to(path, Guard(Report()))
                    say("Undone." if len(evening.steps) < len(shown.steps) else "")
                board = board_of(evening)
                say(board_text(board | {"news": []} if len(evening.steps) <= len(shown.steps) else board))
                shown = evening
        except UsageError as error:
            say(f"Refused. {error}")
        except InputError as error:
            say(f"{error}\nThat step was not taken.")
