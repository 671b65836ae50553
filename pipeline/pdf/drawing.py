"""A ReportLab `Drawing`, such as svglib makes, as a form in one of our documents."""

import re

from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Drawing
from reportlab.pdfbase import pdfdoc

from pipeline.pdf.document import Document


def embed_drawing(document: Document, drawing: Drawing, as_group: bool = False) -> str:
    """Add the drawing as a form on the unit square, and return its reference.

    The form has resources of its own: without them its gradients and fades vanish. `as_group` makes it fade as a
    whole, and not shape by shape.
    """
    canvas, file = document._canvas, document._file
    canvas._restartAccumulators()
    canvas.init_graphics_state()
    canvas._shadingUsed = {}
    renderPDF.draw(drawing, canvas, 0, 0)
    # The canvas names a standard font, which is not embedded, even where there is no text.
    code = re.sub(r"BT /F\d+ [\d.]+ Tf [\d.]+ TL ET", "", "\n".join(canvas._code))
    fonts = file.idToObject[pdfdoc.BasicFonts].dict
    for name in [name for name in fonts if "+" not in name and f"/{name} " not in code]:
        del fonts[name]
    resources = {
        "ExtGState": canvas._extgstate.getState() or pdfdoc.PDFDictionary(),
        "XObject": file.xobjDict(canvas._formsinuse),
        "Shading": pdfdoc.PDFDictionary({name: pdfdoc.PDFObjectReference(name) for name in canvas._shadingUsed}),
    } | ({"Font": pdfdoc.PDFObjectReference(pdfdoc.BasicFonts)} if " Tf" in code else {})
    entries = (
        f"/Type /XObject /Subtype /Form /BBox [0 0 {drawing.width:.3f} {drawing.height:.3f}] "
        f"/Matrix [{1 / drawing.width:.9f} 0 0 {1 / drawing.height:.9f} 0 0] "
        f"/Resources {document._reference(pdfdoc.PDFDictionary(resources))}"
    )
    return document.add_stream(code.encode("latin-1"), entries + " /Group << /S /Transparency >>" * as_group)
