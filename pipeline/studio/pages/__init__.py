"""The studio's pages. Each module has `routes(studio)`, and a folder of the same name in templates/studio."""
