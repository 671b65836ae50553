"""One card and a layout to one face. It knows no game and no paper."""
