"""The studio: a deck in the browser. `server` joins its pages, each of which is a module of `pages`."""
