"""Checks docs/limits.md: input past a limit is refused quickly, and below it the work grows in proportion.

    python benchmarks/limits.py [refusals] [growth] [--only WORD]

Each figure is a whole `pnp` process, start-up included. It needs Linux or macOS, and exits with 1 if a
target is missed.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

import limits_input as write
from limits_input import ONE_CARD, Words, card_rows

from pnp.draw.pictures import library, raster, vector
from pnp.draw.text.game_fonts import MAX_FONT_BYTES
from pnp.sheets.sheet_limit import MAX_SHEETS
from pnp.spec.model import layout
from pnp.spec.reading import reader, text_files, yaml_tree
from pnp.spec.reading.consistency import MAX_PIECES
from pnp.spec.tables import delimited, formats, workbook_size
from pnp.spec.tables.grid import MAX_CELLS, MAX_CHARACTERS, MAX_COLUMNS, MAX_ROWS

MAX_REFUSAL_S, MAX_REFUSAL_MB = 2, 500
SCALE_UP = 10
MAX_GROWTH = 15  # With start-up taken off; quadratic work would give 100.
_NOISE_S, _NOISE_MB = 0.1, 3  # A smaller difference from start-up cannot be measured.
_WIDE = 50


def _one_too_many(rows: int) -> list[list[str]]:
    """The pieces pass their limit only in the last row."""
    return [*card_rows(rows - 1), ["a", "b", "1", "c", str(MAX_PIECES - rows + 2)]]


# What to write, and words that the refusal must hold.
REFUSALS: dict[str, tuple[Callable[[Path], Words], str]] = {
    "spec file": (lambda at: write.spec(at, "#" * reader.MAX_SPEC_BYTES), "too-large"),
    "spec values": (lambda at: write.items(at, yaml_tree.MAX_VALUES // 2, "{count: 1}"), "values"),
    "spec nesting": (lambda at: write.spec(at, "a: " + "[" * 1_000_000), "nested"),
    "aliases of aliases": (lambda at: write.aliases(at, "x", 30), "aliases"),
    "aliases of long text": (lambda at: write.aliases(at, "x" * 1_000_000, 4), "aliases"),
    "table file": (
        lambda at: ["build", write.filler(at / "deck.csv", formats.MAX_TABLE_BYTES + 1)],
        "too-large",
    ),
    "CSV lines": (lambda at: write.csv(at, [[""] * 9] * (delimited.MAX_LINES + 2)), "lines"),
    "CSV rows": (lambda at: write.csv(at, card_rows(10 * MAX_ROWS)), "rows"),
    "CSV rows, Windows-1252": (
        lambda at: write.csv(at, [["Café", "x" * 50]] * (10 * MAX_ROWS), "cp1252"),
        "rows",
    ),
    "CSV columns": (lambda at: write.csv(at, card_rows(9, MAX_COLUMNS + 1)), "columns"),
    "CSV cells": (lambda at: write.csv(at, card_rows(MAX_CELLS // _WIDE + 1, _WIDE)), "cells"),
    "CSV cell length": (lambda at: write.csv(at, [["title"], ["x" * 20_000_000]]), "too long"),
    "XLSX rows": (lambda at: write.xlsx(at, card_rows(MAX_ROWS + 1)), "rows"),
    "XLSX columns": (lambda at: write.xlsx(at, card_rows(2000, MAX_COLUMNS + 1)), "columns"),
    "XLSX cells": (lambda at: write.xlsx(at, card_rows(MAX_CELLS // _WIDE + 1, _WIDE)), "cells"),
    "XLSX far column": (lambda at: write.xlsx(at, [*card_rows(9), [""] * MAX_COLUMNS + ["far"]]), "columns"),
    "XLSX text": (lambda at: write.xlsx(at, [["x" * 32_000]] * (MAX_CHARACTERS // 32_000 + 1)), "characters"),
    "XLSX tags": (lambda at: write.xlsx(at, card_rows(4 * MAX_ROWS)), "tags"),
    "XLSX unpacked": (
        lambda at: write.zipped(at / "deck.xlsx", {"a.xml": bytes(workbook_size.MAX_UNZIPPED_BYTES + 1)}),
        "unpacks",
    ),
    "ODS rows": (lambda at: write.ods(at, card_rows(MAX_ROWS + 1)), "rows"),
    "ODS repeated rows": (lambda at: write.ods(at, card_rows(1), repeats=10**9), "rows"),
    "XLS rows": (lambda at: write.xls(at, (row[2:3] for row in card_rows(MAX_ROWS + 1))), "rows"),
    "XLS cells": (lambda at: write.xls(at, [["1"] * _WIDE] * (MAX_CELLS // _WIDE + 2)), "too-large"),
    "XLS file": (lambda at: write.xls(at, card_rows(MAX_ROWS)), "XLS format"),
    "picture file": (
        lambda at: write.picture(at, write.filler(at / "a.png", library.MAX_PICTURE_BYTES + 1)),
        "too-large",
    ),
    "picture pixels": (
        lambda at: write.picture(at, write.blank_png(at / "a.png", int(raster.MAX_PIXELS**0.5) + 1)),
        "pixels",
    ),
    "SVG tags": (lambda at: write.svg(at, '<path d="M0 0h1"/>' * 10 * vector.MAX_TAGS), "tags"),
    "font file": (
        lambda at: write.spec(
            at, f"{ONE_CARD}fonts: {{body: {write.filler(at / 'a.ttf', MAX_FONT_BYTES + 1)}}}"
        ),
        "too-large",
    ),
    "pieces": (lambda at: write.pieces(at, 999_999_999), "pieces"),
    "pieces in the longest CSV": (lambda at: write.csv(at, _one_too_many(MAX_ROWS)), "pieces"),
    "pieces in 5,000 XLSX rows": (lambda at: write.xlsx(at, _one_too_many(5000)), "pieces"),
    "pieces in the longest XLSX": (lambda at: write.xlsx(at, _one_too_many(MAX_ROWS)), "pieces"),
    "pieces in the longest ODS": (lambda at: write.ods(at, _one_too_many(MAX_ROWS)), "pieces"),
    "board side": (lambda at: write.board(at, 101**2), "cannot be 101"),
    "sheets of pieces": (lambda at: write.pieces(at, MAX_SHEETS + 1, "150mm"), "too-many-pages"),
    "sheets of the most pieces": (lambda at: write.pieces(at, MAX_PIECES, "180mm"), "too-many-pages"),
    "sheets with bleed": (
        lambda at: [*write.pieces(at, MAX_PIECES, "90mm"), "--bleed", "6mm"],
        "too-many-pages",
    ),
    "folded sheets": (
        lambda at: [*write.pieces(at, MAX_PIECES, "poker", "back: standard, "), "--backs", "fold"],
        "too-many-pages",
    ),
    "sheets of mixed sizes": (lambda at: write.mixed_sizes(at, 10, MAX_SHEETS // 2), "too-many-pages"),
    "sheets of boards": (lambda at: write.board(at, 100**2, "150mm", 50), "too-many-pages"),
    "PNG pixels": (
        lambda at: [*write.csv(at, card_rows(5000)), "--format", "pdf,png", "--paper", "a3", "--dpi", "1200"],
        "too-many-pixels",
    ),
    "repeats": (lambda at: write.layers(at, "{icon: star, repeat: 101}"), "repeated"),
    "repeats of repeats": (
        lambda at: write.layers(at, "{repeat: 99, layers: [" * 5 + "{icon: star}" + "]}" * 5),
        "nested",
    ),
    "fields that quote fields": (
        lambda at: write.layers(at, '{text: "{f0}"}', **{f"f{n}": f"{{f{n + 1}}}" * 20 for n in range(9)}),
        "characters",
    ),
    "rulebook file": (lambda at: write.rulebook(at, "a " * text_files.MAX_TEXT_BYTES), "too-large"),
    "rulebook nesting": (lambda at: write.rulebook(at, ">" * 100_000 + " a"), "nested"),
    "rulebook values": (
        lambda at: write.rulebook(at, "{credit}\n\n" * 2000, f"credit: {'word ' * 200}"),
        "values quoted",
    ),
    "layout file": (
        lambda at: [
            "simulate",
            "the-trenches",
            "--layout",
            write.filler(at / "a", layout.MAX_FILE_BYTES + 1),
        ],
        "too-large",
    ),
    "saved game": (lambda at: ["replay", write.filler(at / "a.json", 10**9)], "too-large"),
    "manifest": (
        lambda at: [*write.pieces(at, 1), "--changed-since", write.filler(at / "a.json", 10**9)],
        "too-large",
    ),
    "simulated board": (
        lambda at: ["simulate", "tunnels-and-trenches", "--set", "components.board.rows=100"],
        "too-large-to-simulate",
    ),
}

# What to write, and a size that is large but usual.
GROWTH: dict[str, tuple[Callable[[Path, int], Words], int]] = {
    "spec items": (write.items, 1000),
    "components": (write.components, 200),
    "CSV rows": (lambda at, rows: write.csv(at, card_rows(rows)), 1000),
    "XLSX rows": (lambda at, rows: write.xlsx(at, card_rows(rows)), 1000),
    "XLS rows": (lambda at, rows: write.xls(at, card_rows(rows)), 1000),
    "ODS rows": (lambda at, rows: write.ods(at, card_rows(rows)), 1000),
    "pieces": (write.pieces, 2000),
    "board squares": (write.board, 1000),
    "rulebook chapters": (write.chapters, 200),
}


class Run(NamedTuple):
    cpu_s: float
    memory_mb: float
    status: int
    output: str


def _written(name: str, size: int | None, folder: Path) -> Words:
    return REFUSALS[name][0](folder) if size is None else GROWTH[name][0](folder, size)


def measured(name: str, sizes: Sequence[int | None], runs: int) -> list[Run]:
    """For each size, the run with least CPU time. The sizes take turns, so a slow spell hits them alike."""
    with ExitStack() as stack:
        folders = [stack.enter_context(tempfile.TemporaryDirectory()) for _ in sizes]
        # A child inherits its parent's peak memory, so this process must stay small.
        with ProcessPoolExecutor(1) as writer:
            commands = list(writer.map(partial(_written, name), sizes, map(Path, folders)))
        rounds = [list(map(_run, commands, folders)) for _ in range(runs)]
    return [min(of_one_size) for of_one_size in zip(*rounds, strict=True)]


def _run(words: Words, folder: str) -> Run:
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile() as log:
        command = [sys.executable, "-m", "pnp", *words]
        process = subprocess.Popen(command, cwd=folder, env=settings, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        output = log.read().decode(errors="replace")
    memory_mb = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Run(usage.ru_utime + usage.ru_stime, memory_mb, process.returncode, output)


def refusal(name: str, runs: int) -> bool:
    (run,) = measured(name, [None], runs)
    is_refused = run.status != 0 and bool(re.search(f"error: .*{REFUSALS[name][1]}", run.output))
    is_met = is_refused and run.cpu_s < MAX_REFUSAL_S and run.memory_mb < MAX_REFUSAL_MB
    print(f"{'met' if is_met else 'MISSED':<8}{name:<28}{run.cpu_s:>7.2f}{run.memory_mb:>7.0f}", flush=True)
    if not is_refused:
        print(f"        not refused for its size: {run.output[:300]}")
    return is_met


def growth(name: str, runs: int) -> bool:
    usual = GROWTH[name][1]
    least, small, large = measured(name, (1, usual, SCALE_UP * usual), runs)
    if failed := [run for run in (least, small, large) if run.status]:
        sys.exit(f"{name} failed:\n{failed[0].output[:2000]}")
    time_growth = (large.cpu_s - least.cpu_s) / max(small.cpu_s - least.cpu_s, _NOISE_S)
    memory_growth = (large.memory_mb - least.memory_mb) / max(small.memory_mb - least.memory_mb, _NOISE_MB)
    is_met = max(time_growth, memory_growth) <= MAX_GROWTH
    times = "".join(f"{run.cpu_s:>7.2f}" for run in (least, small, large))
    memories = "".join(f"{run.memory_mb:>7.0f}" for run in (least, small, large))
    figures = f"{usual:>7,}{times}{time_growth:>7.1f}{memories}{memory_growth:>7.1f}"
    print(f"{'met' if is_met else 'MISSED':<8}{name:<20}{figures}", flush=True)
    return is_met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["refusals", "growth"])
    parser.add_argument("--only", default="", help="the cases whose name matches this pattern")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.parts) - {"refusals", "growth"}:
        parser.error(f"there is no part {unknown.pop()}")
    results = []
    if "refusals" in options.parts:
        print(f"{f'Refused in {MAX_REFUSAL_S} s and {MAX_REFUSAL_MB} MB':<36}{'CPU s':>7}{'MB':>7}")
        results += [refusal(name, options.runs) for name in REFUSALS if re.search(options.only, name)]
    if "growth" in options.parts:
        print(f"Growth at {SCALE_UP} times the size, start-up taken off (at most {MAX_GROWTH})")
        sizes = f"{'usual':>7}{f'x{SCALE_UP}':>7}{'growth':>7}"
        print(f"{'':<28}{'size':>7}{'s: one':>7}{sizes}{'MB:one':>7}{sizes}")
        results += [growth(name, options.runs) for name in GROWTH if re.search(options.only, name)]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
