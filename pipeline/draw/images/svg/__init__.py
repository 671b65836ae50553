"""SVG art. `picture.Svg` reads a file; `vector` draws the plain ones, and resvg (`renderer`) draws the rest."""
