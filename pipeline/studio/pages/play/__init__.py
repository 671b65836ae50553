"""The Play page: a game under its rules, or a plain table. Either lives on the server, which alone knows every card."""

import threading
from collections.abc import Callable
from functools import partial

from starlette.routing import Route

from pipeline.studio.pages.play.room import PlayRoom
from pipeline.studio.state import Studio
from pipeline.studio.web import ApiCall, api, page


def routes(studio: Studio) -> list[Route]:
    room, one_at_a_time = PlayRoom(studio), threading.Lock()

    def answer(handler: Callable[[ApiCall], object], call: ApiCall) -> object:
        """What the handler gives, or else the page as it now stands."""
        with one_at_a_time:
            room.follow_deck()
            return handler(call) or room.to_json()

    def in_game(handler: Callable[[ApiCall], object], call: ApiCall) -> object:
        """A click on an outdated table, as in a second tab, does nothing but bring that table up to date."""
        return answer(lambda call: handler(call) if room.take_stamp(call.get("stamp", str)) else None, call)

    reads: dict[str, Callable[[ApiCall], object]] = {
        "now": lambda _: None,
        "rules": lambda _: {"rules": room.game.rules()},
        "record": lambda _: room.download_record(),
    }
    beginnings: dict[str, Callable[[ApiCall], object]] = {
        "start": room.start_game,
        "resume": lambda call: room.resume_game(call.get("name", str)),
        "lay": lambda call: room.lay_table(call.get("players", int)),
        "save": lambda _: room.save_record(),
    }
    actions: dict[str, Callable[[ApiCall], object]] = {
        "move": lambda call: room.game.choose(call.get("choice", int)),
        "step": lambda call: room.game.step(call.get("hurry", bool, False)),
        "sit": lambda _: room.game.take_screen(),
        "hint": lambda _: room.game.ask_hint(),
        "stop": lambda _: room.game.stop(),
        "undo": lambda _: room.undo(),
        "arrange": room.arrange,
    }
    return [
        page(studio, "/play", "play"),
        *(api("GET", f"/api/play/{name}", partial(answer, each)) for name, each in reads.items()),
        *(api("POST", f"/api/play/{name}", partial(answer, each)) for name, each in beginnings.items()),
        *(api("POST", f"/api/play/{name}", partial(in_game, each)) for name, each in actions.items()),
    ]
