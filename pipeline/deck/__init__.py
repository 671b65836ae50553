"""Tables and deck.toml to one frozen, typed LoadedDeck."""
