"""The PDF under both `draw` and `press`: pages of operators, and resources that are embedded once.

Only this package may use ReportLab's private parts.
"""

from pipeline.pdf.document import MM, RGB, Content, Document, Layer, Paintable, Rect, UsedGlyphs, pdf_text
from pipeline.pdf.outline import PieceOutline, Point, Shape

__all__ = [
    "MM",
    "RGB",
    "Content",
    "Document",
    "Layer",
    "Paintable",
    "PieceOutline",
    "Point",
    "Rect",
    "Shape",
    "UsedGlyphs",
    "pdf_text",
]
