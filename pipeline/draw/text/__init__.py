"""Text: choosing fonts, breaking lines, fitting them in a box, and embedding the glyphs in a PDF."""
