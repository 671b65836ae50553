"""Arguments in, results out."""

import gc

# Before the imports. They, and a large deck, make a million objects that all stay, and no cycles.
gc.set_threshold(200_000, 20, 20)
