"""Decks with a rules file, for the tests of each command."""

from tests.helpers import CASES, deck, write

HEIST = CASES / "heist/deck"
TABLE = "id,name,power,count\nlow,Low,1,2\nhigh,High,2,2\n"
HIGH_CARD = """seats(2, 3)
bonus = option(0)
deck = pile("hidden")
player.hand = pile("owner")
player.score = 0

def game():
    "Deal one card each."
    move(box, deck)
    shuffle(deck)
    for p in players:
        deal(deck, p.hand)
    for p in players:
        "Show your card, and add a number."
        show(p.hand)
        extra = choose(p, [0, 1, 2])
        p.score = top(p.hand).power + extra + bonus
    win(highest(players, "score"))
"""
FAULTY = HIGH_CARD.replace("+ extra + bonus", "// extra")  # on line 17, once somebody picks 0


def own(rules=HIGH_CARD, table=TABLE, settings="", folder="deck", layout=None):
    write(f"{folder}/game.rules", rules)
    return deck(table, f'format = 1\nrules = "game.rules"\n{settings}', layout, folder)
