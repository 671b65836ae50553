"""The pages that belong to one game. Its `GameDefinition.pages` gives each an address and a title."""

from pipeline.studio.game_pages import live_rumble

ROUTES = {"/live": live_rumble.routes}
