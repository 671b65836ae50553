"""The words that we print on cards, backs, boxes and sheets. Their English is in templates/languages/en.toml.

Python takes a table of that file as a `Catalog`, and a layout calls `say('table.key')`. Either way, the build's
`Language` has the last word.
"""

import tomllib
from importlib.resources import files

from rules_engine.core.messages import Catalog

CATALOGS = {
    name: Catalog(name, templates)
    for name, templates in tomllib.loads((files("pipeline.templates") / "languages/en.toml").read_text("utf-8")).items()
}
