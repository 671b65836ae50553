from pathlib import Path

import pytest

from pipeline.games.trumps.data import DATA
from pipeline.jobs.open import open_deck


@pytest.fixture
def cases():
    return Path(__file__).parents[3] / "cases" / "trumps"


@pytest.fixture
def sample(cases):
    """The snapshot of the eight-card sample deck."""
    return DATA.snapshot(open_deck(cases / "sample"))
