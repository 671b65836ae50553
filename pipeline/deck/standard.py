"""The five stats of a standard Trumps deck (T1 to T3), which a bare table with the right columns gets."""

from typing import Any

BMI = "kg(weight) / m(height) ** 2"
STANDARD: dict[str, dict[str, Any]] = {
    "weight": {"label": "Weight", "unit": "lb", "decimals": 0},
    "height": {"label": "Height", "unit": "ft-in", "decimals": 0},
    "bmi": {"label": "BMI", "derive": BMI, "decimals": 1},
    "matches": {"label": "Matches to date", "decimals": 0},
    "reign_days": {"label": "Reign days", "decimals": 0},
}
HEADERS = {
    "weight": ("weight", "billed weight"),
    "height": ("height", "billed height"),
    "matches": ("matches", "matches to date"),
    "reign_days": ("reign days", "days reigned", "title reign days"),
}
