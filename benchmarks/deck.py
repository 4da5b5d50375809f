"""Times `pnp build deck.csv` beside a bare reportlab loop and, if given, protograf.

    python benchmarks/deck.py --protograf-python path/to/a/python3.13-with-protograf

Each is a whole process, start-up included; of several runs, the one with least CPU time counts.
It needs Linux or macOS, and exits with 1 if a target is missed.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from deck_input import write_pictures, write_table

HERE = Path(__file__).resolve().parent
PNP = [sys.executable, "-m", "pnp", "build", "deck.csv", "--format", "pdf"]
PNP_PDF = "output/deck/deck.pdf"
BARE_LOOP = [sys.executable, str(HERE / "deck_reportlab.py")]
SCALE_UP = 10


class Run(NamedTuple):
    cpu_s: float
    memory_mb: float
    pdf_mb: float


def measured(command: list[str], folder: Path, pdf: str) -> Run:
    # An installed program has its bytecode; a checkout gets it in the first run.
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, cwd=folder, env=settings, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{log.read().decode(errors='replace')[-2000:]}")
    memory_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(usage.ru_utime + usage.ru_stime, memory_bytes / 1e6, (folder / pdf).stat().st_size / 1e6)


def shown(tool: str, card_count: int, run: Run) -> Run:
    print(f"{tool:<16}{card_count:>8,}{run.cpu_s:>9.2f}{run.memory_mb:>11.0f}{run.pdf_mb:>9.2f}", flush=True)
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--cards", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument(
        "--protograf-python", type=Path, help="an interpreter that has protograf; it runs once"
    )
    options = parser.parse_args()
    cards, protograf = options.cards, None
    print(f"{'':<16}{'cards':>8}{'CPU s':>9}{'memory MB':>11}{'PDF MB':>9}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_pictures(folder)
        write_table(folder / "deck.csv", cards)
        # In turn, so that a change in the machine's load touches both.
        pairs = [
            (measured(BARE_LOOP, folder, "reportlab.pdf"), measured(PNP, folder, PNP_PDF))
            for _ in range(options.runs)
        ]
        bare = shown("bare reportlab", cards, min(pair[0] for pair in pairs))
        ours = shown("pnp", cards, min(pair[1] for pair in pairs))
        if options.protograf_python:
            script = shutil.copy(HERE / "deck_protograf.py", folder)  # It looks for pictures beside itself.
            command = [str(options.protograf_python.absolute()), str(script)]
            protograf = shown("protograf", cards, measured(command, folder, "protograf.pdf"))
        write_table(folder / "deck.csv", SCALE_UP * cards)
        large = shown(
            "pnp", SCALE_UP * cards, min(measured(PNP, folder, PNP_PDF) for _ in range(options.runs))
        )
    sys.exit(0 if judged(bare, ours, large, protograf) else 1)


def judged(bare: Run, ours: Run, large: Run, protograf: Run | None) -> bool:
    targets = [
        ("CPU time over the bare loop's", ours.cpu_s / bare.cpu_s, 2),
        ("PDF size over the bare loop's", ours.pdf_mb / bare.pdf_mb, 1.2),
        ("memory, MB", ours.memory_mb, 150),
        (f"CPU time with {SCALE_UP} times the cards, as a multiple", large.cpu_s / ours.cpu_s, 11),
        (f"memory with {SCALE_UP} times the cards, MB", large.memory_mb, 400),
    ]
    if protograf:
        targets.append(("CPU time over protograf's", ours.cpu_s / protograf.cpu_s, 1 / 20))
    print()
    for what, figure, most in targets:
        print(f"{'met' if figure <= most else 'MISSED':<8}{what}: {figure:.3g} (at most {most:g})")
    return all(figure <= most for _, figure, most in targets)


if __name__ == "__main__":
    main()
