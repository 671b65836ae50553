"""Rumble's bots. Each sees a view, and never the state."""
