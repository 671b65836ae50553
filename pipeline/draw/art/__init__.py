"""The art that ships with Deckwright: icons, SVG scenes, and stand-in pictures made from a seed."""
