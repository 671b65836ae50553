TABLES = [
    {"players": 2},
    {"players": 2, "options": {"partnerships": True, "steal_after_win": True, "max_rounds": 60}},
    {"players": 2, "options": {"partnerships": False, "max_rounds": 7}},
    {"players": 3, "options": {"max_rounds": 150}},
    {"players": 6, "options": {"max_rounds": 150}},
]
