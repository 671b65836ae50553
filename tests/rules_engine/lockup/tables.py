TABLES = [
    {"players": 2},
    {"seats": ["swindle", "swindle"], "options": {"strong_pin": "highest"}},
    {"players": 3, "options": {"max_turns": 12}},
    {"players": 4, "options": {"strong_pin": "highest", "max_turns": 60}},
    {"players": 3, "options": {"down_after": "attack", "pick_up_when_held": False, "max_turns": 60}},
    {"players": 6, "options": {"max_turns": 60}},
]
