"""Rulebooks, for every game: `template` fills in Markdown, `markdown` reads it, and `flow` lays it on pages."""
