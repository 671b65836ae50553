"""Joins deck, draw and press into the files of one build."""
