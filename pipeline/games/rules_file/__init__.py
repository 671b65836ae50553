"""The game of a deck that has a rules file: reading it, printing it and studying it."""
