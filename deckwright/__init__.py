"""Deckwright's public API. Every other module is private."""

from pipeline.jobs.api import Deck, DeckError, from_dataframe, load, replay

__all__ = ["Deck", "DeckError", "from_dataframe", "load", "replay"]
