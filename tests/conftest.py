import gc
import os
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, settings

from pipeline import workers
from rules_engine.language.bots import learning
from rules_engine.lockup.game import GAME as LOCKUP
from rules_engine.rumble.game import GAME as RUMBLE

os.environ["DECKWRIGHT_DEBUG"] = "1"  # an unforeseen error must fail its test, in a subprocess too

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_runtest_logstart():
    """What outlasts a test is mostly modules and caches. Frozen, they are not searched for garbage again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Each test works in an empty folder, so that default outputs land there."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    """For the whole session, so that a module's fixture keeps out of the user's cache too."""
    os.environ["DECKWRIGHT_CACHE"] = str(tmp_path_factory.getbasetemp() / "cache")


@pytest.fixture(autouse=True, scope="session")
def brief_learning():
    """A rules file's bots would learn for seconds at each table. Workers are sent what was learnt here."""
    learning.WORK //= 25


@pytest.fixture
def hasty_search(monkeypatch):
    """Most of a small report's time is the search bot's, whose strength has tests of its own."""
    if workers._START_METHOD == "fork":  # a spawned worker would search as usual
        for game in (LOCKUP, RUMBLE):
            monkeypatch.setitem(game.bots, "search", replace(game.bots["search"], samples=2))
