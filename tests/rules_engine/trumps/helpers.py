"""Small decks as snapshots, and games on them from a chosen deal."""

from hypothesis import strategies as st

from rules_engine.core import Rng, replay
from rules_engine.trumps.game import GAME


def deck(cards, groups=(), low=(), counts=None, keys="xyz"):
    """`cards` maps an id to its values in the stats x, y and z. A group is its ids, split at spaces."""
    keys = keys[: len(next(iter(cards.values())))]
    return {
        "stats": [
            {"key": key, "label": key.upper(), "best": "low" if key in low else "high", "unit": "", "decimals": 0}
            for key in keys
        ],
        "cards": [
            {
                "id": card,
                "name": card.upper(),
                "count": (counts or {}).get(card, 1),
                "values": [str(value) for value in values],
                "printed": [str(value) for value in values],
            }
            for card, values in cards.items()
        ],
        "groups": [{"name": f"Group {n}", "members": group.split()} for n, group in enumerate(groups, 1)],
    }


# Later letters win in x and earlier ones in y, and all tie in z. b is the partner of a and of c.
LADDER = {card: (n, 9 - n, 0) for n, card in enumerate("abcdefgh", 1)}
GROUPS = ("a b", "b c", "g h")


def play(order, *moves, players=2, snapshot=None, **options):
    """The state after dealing `order`, one letter a card, and making these moves. A bare stat stands for naming it."""
    groups = [group for group in GROUPS if set(group.split()) <= set(order)]
    snapshot = snapshot or deck({card: LADDER[card] for card in sorted(order)}, groups)
    moves = [f"choose {move}" if len(move) == 1 else move for move in moves]
    return replay(GAME.table(snapshot, players, options=options), ["shuffle " + " ".join(order), *moves], events=True)


def lie(state):
    """The piles and the centre, as in "ac bd |"."""
    summary = state.summary()
    return " ".join([*("".join(pile) or "-" for pile in summary["piles"]), "|", "".join(summary["centre"])]).strip()


def large_deck(size, stats=3, groups=(), spread=1000):
    rng = Rng(size)
    cards = {f"c{n}": [rng.below(spread) for _ in range(stats)] for n in range(size)}
    return deck(cards, groups, keys=[f"s{n}" for n in range(stats)])


@st.composite
def decks(draw, fewest=1):
    """Few values, so that ties are common; with copies, lower-wins stats and overlapping groups."""
    stats, top = draw(st.integers(1, 3)), draw(st.sampled_from([1, 3, 9]))
    rows = draw(st.lists(st.tuples(*[st.integers(-1, top)] * stats), min_size=fewest, max_size=9))
    cards = dict(zip("abcdefghi", rows, strict=False))
    ids = st.sampled_from(list(cards))
    groups = draw(st.lists(st.lists(ids, min_size=2, unique=True).map(" ".join), max_size=4)) if len(rows) > 1 else ()
    return deck(cards, groups, draw(st.sets(st.sampled_from("xyz"))), draw(st.dictionaries(ids, st.integers(1, 3))))
