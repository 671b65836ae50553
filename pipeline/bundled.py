"""The folders of what ships with Deckwright. `importlib.resources` would find them too, but is slow to import."""

from importlib import import_module
from pathlib import Path

TEMPLATES = Path(import_module("pipeline.templates").__path__[0])  # layouts, rulebooks, words, art and pages
CARD_DATA = Path(import_module("pipeline.card_data").__path__[0])  # schemas, decks and starters
