"""`odds` should answer within a second on 60 cards, even when four wants overlap in every way."""

import tempfile
from itertools import product
from pathlib import Path

from timing import DECKWRIGHT, row, side_by_side


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, kinds = Path(name), [each for each in product("10", repeat=4) if "1" in each]
        rows = "".join(f"Card {number},{','.join(each)},4\n" for number, each in enumerate(kinds))
        (folder / "cards.csv").write_text(f"name,a,b,c,d,count\n{rows}")
        (folder / "deck.toml").write_text('format = 1\ngame = "none"\n')
        wants = [word for column in "abcd" for word in ("--want", "15", f"card.{column} == 1")]
        (taken,) = side_by_side([[*DECKWRIGHT, "odds", ".", "--draw", "30", *wants]], folder)
        row("odds: 30 of 60 cards, with four wants of 15", taken, "1 s", taken.seconds, 1)


if __name__ == "__main__":
    main()
