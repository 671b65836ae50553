"""The rules of Trumps."""
