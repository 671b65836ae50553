"""The games: no files, no printing, and nothing but the standard library."""

from collections.abc import Mapping
from typing import Any

# For JSON or TOML as it was parsed, and for keys that a user or a game chooses. Fixed keys get a type of their own.
OpenMapping = Mapping[str, Any]
OpenDict = dict[str, Any]
