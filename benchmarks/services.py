"""Times `pnp build deck.csv --format tgc` beside the usual way: render a PDF's pages, and save each.

    python benchmarks/services.py

Each is a whole process, start-up included. The target is wall time on two idle cores. Memory is judged
against a tenth of the cards, which is also all that the plain loop is given.
It needs Linux or macOS, and exits with 1 if a target is missed.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from deck import measured
from deck_input import write_pictures, write_table

BUILD = [sys.executable, "-m", "pnp", "build", "deck.csv", "--format"]
MANIFEST = "output/deck/manifest.json"
PLAIN_LOOP = """
import pypdfium2
for number, page in enumerate(pypdfium2.PdfDocument("output/deck/deck-pieces.pdf")):
    page.render(scale=300 / 72).to_pil().save(f"plain-{number}.png")
"""
MAX_MS_A_CARD = 40
MAX_MEMORY_GROWTH = 1.25


class Run(NamedTuple):
    wall_ms_a_card: float
    memory_mb: float


def timed(tool: str, command: list[str], folder: Path, cards: int) -> Run:
    start_s = time.perf_counter()
    usage = measured(command, folder, MANIFEST)
    wall_s = time.perf_counter() - start_s
    run = Run(1000 * wall_s / cards, usage.memory_mb)
    figures = f"{wall_s:>9.1f}{usage.cpu_s:>9.1f}{run.wall_ms_a_card:>11.1f}{run.memory_mb:>11.0f}"
    print(f"{tool:<18}{cards:>8,}{figures}", flush=True)
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--cards", type=int, default=1000)
    cards = parser.parse_args().cards
    print(f"{'':<18}{'cards':>8}{'wall s':>9}{'CPU s':>9}{'ms a card':>11}{'memory MB':>11}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_pictures(folder)
        write_table(folder / "deck.csv", cards // 10)
        measured([*BUILD, "pieces", "--bleed", "0.125in"], folder, MANIFEST)
        timed("PDFium and Pillow", [sys.executable, "-c", PLAIN_LOOP], folder, cards // 10)
        few = timed("pnp", [*BUILD, "tgc"], folder, cards // 10)
        write_table(folder / "deck.csv", cards)
        many = timed("pnp", [*BUILD, "tgc"], folder, cards)
        if (written := len(list(folder.glob("output/deck/tgc/*/*.png")))) != cards:
            sys.exit(f"{written} images were written for {cards} cards")
    targets = [
        ("wall time for a card, ms", many.wall_ms_a_card, MAX_MS_A_CARD),
        ("memory with 10 times the cards, as a multiple", many.memory_mb / few.memory_mb, MAX_MEMORY_GROWTH),
    ]
    print()
    for what, figure, most in targets:
        print(f"{'met' if figure <= most else 'MISSED':<8}{what}: {figure:.3g} (at most {most:g})")
    sys.exit(0 if all(figure <= most for _, figure, most in targets) else 1)


if __name__ == "__main__":
    main()
