"""All that the pipeline knows of Lockup."""
