"""A live Royal Rumble: its file, its board, and its face in the terminal. The studio gives it a page."""
