"""How Rumble is measured."""

from pipeline.study.game import GameStudy


class RumbleStudy(GameStudy):
    games = 1400
    strong_bot_share = 0.06
    player_counts = (2, 3, 4)
    fair_band = 0.1


STUDY = RumbleStudy()
