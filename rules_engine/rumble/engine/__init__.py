"""The state of a match, and the rules that move it on. Where formats differ, it asks `state.format`."""
