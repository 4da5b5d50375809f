"""The floor for deck.py: a bare reportlab loop, with no templates, fitting, checks or embedded fonts."""

import csv
from pathlib import Path

from reportlab import rl_config
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT, PADDING = 63.5 * mm, 88.9 * mm, 4 * mm
INSIDE = WIDTH - 2 * PADDING

rl_config.useA85 = 0  # Its default would make this loop several times slower.
canvas = Canvas("reportlab.pdf", pagesize=A4)
with Path("deck.csv").open(newline="", encoding="utf-8") as file:
    for index, card in enumerate(csv.DictReader(file)):
        if index and index % 9 == 0:
            canvas.showPage()
        x, y = 9.75 * mm + index % 3 * WIDTH, 15.15 * mm + (2 - index % 9 // 3) * HEIGHT
        canvas.rect(x, y, WIDTH, HEIGHT)
        canvas.setFont("Helvetica-Bold", 11)
        canvas.drawString(x + PADDING, y + 81 * mm, card["title"])
        canvas.drawRightString(x + WIDTH - PADDING, y + 81 * mm, card["cost"])
        canvas.drawImage(card["image"], x + PADDING, y + 41 * mm, INSIDE, INSIDE * 2 / 3)
        body = canvas.beginText(x + PADDING, y + 36 * mm)
        body.setFont("Helvetica", 8)
        body.textLines(simpleSplit(card["text"], "Helvetica", 8, INSIDE))
        canvas.drawText(body)
canvas.save()
