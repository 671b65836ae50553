"""Layout files: reading them (`load`), and drawing a card's face from one (`compose`)."""
