"""What a rules file may use. Each limit is far above a real game's needs; docs/rules-files.md lists them."""

# Of the file and its cards.
FILE_CHARACTERS = 100_000
SEATS = 50
COPIES = 10_000
COLUMNS = 200
DECLARATIONS = 200  # piles, variables and options
CARD_VARIABLES = 100_000  # counting each one on each copy
EFFECT_CALLS = 50  # in one cell
ALL_EFFECT_CALLS = 100_000
LOCALS = 200  # in one function
PICKS_IN_A_LINE = 20
INDENTS = 18
BRANCHES = 100  # blocks within blocks, where each `elif` counts as one more
EXPRESSION_DEPTH = 50
FAULTS = 100  # reported in one run

# Of values.
DIGITS = 100
WORD_CHARACTERS = 10_000
LIST_ITEMS = 100_000  # those of the lists within it too
LIST_DEPTH = 20
STORED_ITEMS = 1_000_000  # in all variables together
PICK_OPTIONS = 10_000

# Of play. A step is about one name, sign or list item. No step keeps more than a few bytes, so they bound memory too.
MAX_MOVES = 1_000_000  # the most that the option may be
MOVE_STEPS = 10_000_000
GAME_STEPS = 50_000_000
STEPS_EARNED = 5_000  # added to the game's steps by each player's move
CALL_DEPTH = 200
CHANCES_IN_A_ROW = 10_000
EVENTS = 200_000  # kept untold; later ones are left out
