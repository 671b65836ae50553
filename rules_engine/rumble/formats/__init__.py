"""The four formats. Each is a `MatchFormat`: the one before it, with the rules that it changes replaced."""
