"""The PDF under both `draw` and `press`: pages of operators, and resources that are embedded once."""

from pipeline.pdf.document import MM, RGB, Content, Document, Layer, Paintable, Rect, pdf_text

__all__ = ["MM", "RGB", "Content", "Document", "Layer", "Paintable", "Rect", "pdf_text"]
