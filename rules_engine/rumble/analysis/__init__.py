"""What a set's data does to the rules, found without playing: cards that can never be played, and endless loops."""
