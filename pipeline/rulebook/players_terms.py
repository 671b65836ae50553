"""How players talk at any card table, for the rule search. Words for one rule of one game are in its `Rule.also`."""

# Words that say nothing of which rule is meant.
_FILLER = """
    about actually allowed am and any anything are as at be been being but by ca can could did do does doing for from
    get gets got had happen happens has have he her him his how i if in into is it its just many may me mean means much
    must my of ok okay on or our really rule rules she should so some somebody someone still than that their them then
    there these they this to us was we were what when where whether which while who whose why will with wo work works
    would you your
"""
FILLER = frozenset(_FILLER.split())

# Each line names one thing. A name has one word or two.
SYNONYMS = (
    "health, hit points, hp, life, life points, stamina, energy",
    "heal, regain, recover, restore",
    "damage, hurt, harm, dmg",
    "reverse, counter, block, defend, cancel, parry",
    "attack, maneuver, manoeuvre, hit",
    "strike, punch, kick, jab",
    "tie, draw, equal, same, level",
    "draw, drew, drawn, pick up, refill",
    "discard, throw away, bin, dump, swap",
    "deck, pile, arsenal, library, stack, pack",
    "discards, discard pile, ringside, graveyard",
    "empty, run out, ran out, no cards, exhausted",
    "start, begin, first, lead, opening",
    "win, won, winner, victory",
    "lose, lost, loser, beaten, defeat",
    "eliminated, elimination, knocked out, go out, die, dead",
    "end, finish, stop, over",
    "player, people, person, wrestler",
    "opponent, enemy, rival",
    "partner, teammate, ally",
    "team, side, tag team",
    "enter, entrant, join, come in, arrive, newcomer",
    "seat, sit, chair",
    "look, see, peek, reveal, show",
    "hidden, secret, private, face down",
    "limit, maximum, max, cap, at most",
    "zero, 0",
    "two, 2, twice, double",
    "three, 3",
    "ten, 10",
    "die, dice, roll",
    "deal, dealt, hand out",
    "skip, miss, pass",
    "choose, pick, name, select, call",
    "keep, kept, retain",
    "hold, held, submission",
    "throw, thrown, threw, toss",
    "cost, pay, spend, spent, afford",
    "stat, category, attribute",
    "centre, center, middle, pot",
    "higher, highest, larger, bigger",
    "lower, lowest, smaller",
    "reward, prize, bounty",
    "score, points",
    "trick, round",
)
