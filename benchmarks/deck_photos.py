"""Measures the memory of a deck in which every card is a photograph of its own, beside a bare reportlab loop.

    python benchmarks/deck_photos.py

It then builds ten times as many, which needs about 12 GB of temporary space; `--scale-up 1` leaves that out.
It needs Linux or macOS, and exits with 1 if a target is missed.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from deck import PNP, PNP_PDF, measured, shown
from deck_input import write_photo_deck

CARDS_BY_SUFFIX = {"png": 200, "jpg": 2000}
MAX_MEMORY_MB = 300
BARE_LOOP = """
import csv
from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

rl_config.useA85 = 0
canvas = Canvas("reportlab.pdf")
for index, card in enumerate(csv.DictReader(open("deck.csv"))):
    if index and index % 9 == 0:
        canvas.showPage()
    canvas.drawImage(card["image"], 28 + index % 3 * 180, 43 + index % 9 // 3 * 252, 180, 252)
canvas.save()
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--scale-up", type=int, default=10)
    scale_up, most_mb = parser.parse_args().scale_up, 0.0
    print(f"{'':<16}{'cards':>8}{'CPU s':>9}{'memory MB':>11}{'PDF MB':>9}")
    for suffix, usual in CARDS_BY_SUFFIX.items():
        for cards in sorted({usual, scale_up * usual}):
            with tempfile.TemporaryDirectory() as name:
                folder = Path(name)
                write_photo_deck(folder, cards, suffix)
                if cards == usual:
                    bare = measured([sys.executable, "-c", BARE_LOOP], folder, "reportlab.pdf")
                    shown(f"reportlab, {suffix}", cards, bare)
                most_mb = max(
                    most_mb, shown(f"pnp, {suffix}", cards, measured(PNP, folder, PNP_PDF)).memory_mb
                )
    is_met = most_mb < MAX_MEMORY_MB
    print(f"\n{'met' if is_met else 'MISSED':<8}memory, MB: {most_mb:.0f} (under {MAX_MEMORY_MB})")
    sys.exit(0 if is_met else 1)


if __name__ == "__main__":
    main()
