"""All that the pipeline knows of Rumble."""
