"""The live page of a deck's cards."""
