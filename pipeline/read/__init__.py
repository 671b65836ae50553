"""Bytes to a table of cells, each of which knows its place."""
