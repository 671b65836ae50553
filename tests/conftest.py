import os

import pytest
from hypothesis import HealthCheck, settings

from rules_engine.language.bots import learning

os.environ["DECKWRIGHT_DEBUG"] = "1"  # an unforeseen error must fail its test, in a subprocess too

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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
