"""What studying a deck needs to know of its game."""


class GameStudy:
    pass
