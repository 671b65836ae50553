"""Deckwright's public API."""
