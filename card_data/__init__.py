"""The bundled decks and the JSON Schemas."""
