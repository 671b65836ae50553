"""Checks an installed wheel against this source tree. `make wheel` runs it with the wheel's own Python."""

import importlib
import sys
from importlib.metadata import files
from pathlib import Path

ROOT = Path(__file__).parent.parent
CODE = ("deckwright", "pipeline", "rules_engine")
SHIPPED_AS = {name: name for name in CODE} | {name: f"pipeline/{name}" for name in ("templates", "card_data")}
EXTRAS = ("numba", "distributed")

installed = {path.as_posix() for path in files("deckwright")}
faults = []
for folder, place in SHIPPED_AS.items():
    for path in sorted((ROOT / folder).rglob("[!.]*")):
        inner = path.relative_to(ROOT / folder)
        if not path.is_file() or {"__pycache__", "output"} & set(inner.parts):
            continue
        if (name := f"{place}/{inner.as_posix()}") not in installed:
            faults.append(f"{folder}/{inner} is not in the wheel: list it under [tool.setuptools] in pyproject.toml")
        elif path.suffix == ".py" and path.stem != "__main__":
            try:
                importlib.import_module(name.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
            except ImportError as error:
                if error.name not in EXTRAS:
                    faults.append(f"{folder}/{inner} cannot be imported from the wheel: {error}")
sys.exit("\n".join(faults) or 0)
