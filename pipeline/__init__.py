"""From a table to a deck, and from a deck to print and to verdicts. Private: programs import `deckwright`."""
