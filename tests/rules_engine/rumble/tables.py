"""The tables on which the generic game test plays Rumble: every format, and every option."""

TABLES = [
    {"players": 2},
    {"seats": ["voss", "undercroft"], "options": {"max_turns": 6}},
    {"players": 3},
    {"seats": ["voss", "squall", "bramble", "voss"], "options": {"teams": ["a", "b", "a", "b"], "win": "first_fall"}},
    {"seats": ["gantry", "moraine", "kiln"], "options": {"match": "battle_royal"}},
    {"players": 3, "options": {"match": "royal_rumble", "shared_fortitude": "highest"}},
    {"players": 4, "options": {"match": "royal_rumble", "ring_cap": 3}},
]
