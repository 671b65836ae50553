"""What each command does. These join a deck to its game; the CLI and the public API call them."""
