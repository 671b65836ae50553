"""How Lockup is measured."""

from pipeline.study.game import GameStudy


class LockupStudy(GameStudy):
    games = 3600
    strong_bot_share = 0.04


STUDY = LockupStudy()
