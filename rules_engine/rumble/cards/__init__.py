"""Rumble's cards as data: the effect vocabulary, how a snapshot is read, and what makes a card or a deck valid."""
