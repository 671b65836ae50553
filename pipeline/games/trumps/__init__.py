"""All that the pipeline knows of Trumps."""
