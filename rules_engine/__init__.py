"""The games: no files, no printing, and nothing but the standard library."""
