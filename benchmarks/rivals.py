"""The like card in Typst and in bare ReportLab, each run as its own process: `rivals.py typst|typst-png|reportlab`.

Neither validates anything, converts a unit or shrinks a text to fit.
"""

import sys

CARD = """
#set text(size: 7.5pt)
#let card(row) = box(width: 63.5mm, height: 88.9mm, fill: rgb("#23283f"), inset: 3.5mm, stack(
  spacing: 1.4mm,
  text(13pt, white, weight: "bold", row.name),
  image(row.image, width: 100%, height: 31mm, fit: "cover"),
  ..(("Weight", row.weight + " lb"), ("Height", row.height), ("BMI", str(int(row.weight) / 8)),
     ("Matches to date", row.matches), ("Reign days", row.reign_days)).map(((label, value)) =>
    box(width: 100%, fill: white, inset: 1mm)[#label #h(1fr) #text(9pt, weight: "bold", value)]),
  text(white, row.text),
))
#let rows = csv("cards.csv", row-type: dictionary)
"""
SHEETS = """
#set page(paper: "a4", margin: (x: 9.75mm, y: 15mm))
#for nine in rows.chunks(9) { page(grid(columns: 3, ..nine.map(card))) }
"""
SINGLES = """
#set page(width: 63.5mm, height: 88.9mm, margin: 0mm)
#for row in rows { page(card(row)) }
"""


def typst_cards(as_png: bool) -> None:
    import typst

    with open("cards.typ", "w") as file:
        file.write(CARD + (SINGLES if as_png else SHEETS))
    if as_png:
        typst.compile("cards.typ", output="typst-{p}.png", format="png", ppi=300, ignore_system_fonts=True)
    else:
        typst.compile("cards.typ", output="typst.pdf", ignore_system_fonts=True)


def reportlab_cards() -> None:
    import csv

    import font_source_sans_pro as fonts
    from jinja2 import Template
    from reportlab import rl_config
    from reportlab.lib.units import mm
    from reportlab.lib.utils import simpleSplit
    from reportlab.pdfbase import pdfmetrics, ttfonts
    from reportlab.pdfgen.canvas import Canvas

    rl_config.useA85 = 0
    pdfmetrics.registerFont(ttfonts.TTFont("Text", fonts.font_files_ttf["SourceSansPro"]))
    pdfmetrics.registerFont(ttfonts.TTFont("Bold", fonts.font_files_ttf["SourceSansProBold"]))
    name, canvas = Template("{{ name }}"), Canvas("reportlab.pdf")
    with open("cards.csv", encoding="utf-8") as file:
        for n, row in enumerate(csv.DictReader(file)):
            if n and not n % 9:
                canvas.showPage()
            x, y = (9.75 + n % 3 * 63.5) * mm, (193 - n % 9 // 3 * 88.9) * mm
            canvas.setFillColor("#23283f")
            canvas.rect(x, y, 63.5 * mm, 88.9 * mm, stroke=0, fill=1)
            canvas.drawImage(row["image"], x + 3.5 * mm, y + 48 * mm, 56.5 * mm, 31 * mm)
            canvas.setFillColor("white")
            canvas.setFont("Bold", 13)
            canvas.drawString(x + 3.5 * mm, y + 81 * mm, name.render(row))
            canvas.setFont("Text", 7.5)
            for line, key in enumerate(("weight", "height", "weight", "matches", "reign_days")):
                canvas.drawString(x + 4 * mm, y + (43 - 5 * line) * mm, key)
                canvas.drawRightString(x + 59 * mm, y + (43 - 5 * line) * mm, row[key])
            for line, words in enumerate(simpleSplit(row["text"], "Text", 7.5, 56 * mm)):
                canvas.drawString(x + 4 * mm, y + (16 - 3 * line) * mm, words)
    canvas.save()


if __name__ == "__main__":
    reportlab_cards() if sys.argv[1] == "reportlab" else typst_cards(sys.argv[1] == "typst-png")
