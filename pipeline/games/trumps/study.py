"""How Trumps is measured."""

from typing import TYPE_CHECKING

from pipeline.study.game import GameStudy

if TYPE_CHECKING:
    from pipeline.study.match import Kernel


class TrumpsStudy(GameStudy):
    games = 4000
    strong_bot_share = 0.25
    kernel_bots = ("random", "greedy")

    def kernel(self) -> "Kernel":
        from pipeline.games.trumps.kernel import play

        return play


STUDY = TrumpsStudy()
