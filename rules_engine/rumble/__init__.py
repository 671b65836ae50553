"""The rules of Rumble."""
