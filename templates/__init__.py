"""Card layouts, and the templates of rulebooks and reports."""
