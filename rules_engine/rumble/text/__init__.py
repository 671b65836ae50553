"""Rumble in words: the rules text of cards, narration, menus and scenes."""
