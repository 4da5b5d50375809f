"""Times the largest map that pnp takes, 100 x 100 hexagons, beside a blank grid of that size.

    python benchmarks/large_map.py

Each figure is a whole `pnp` process, start-up included. It needs Linux, and exits with 1 at a missed target.
"""

import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random

MAX_S, MAX_MB = 10, 300
SIDE = 100
_BLANK = f"""\
format: 1
title: Large map
components:
  board:
    type: hex-board
    columns: {SIDE}
    rows: {SIDE}
    coordinates: "0101"
"""
_KINDS = {"~": "sea", "m": "marsh", ".": "grass", "w": "woods", "h": "hills", "M": "mountains"}


def _landscape(column: int, row: int) -> str:
    height = math.sin(column / 7 + math.sin(row / 5)) + math.sin(row / 9 + math.sin(column / 4))
    return list(_KINDS)[min(int((height + 2) * 1.5), 5)]


def _spec(symbol_at: Callable[[int, int], str]) -> str:
    """With nine roads, nine rivers, 81 named towns and two starts."""
    tens = range(10, SIDE, 10)
    lines = [
        "terrain:",
        "  town: {}",
        *(f'  {name}: {{symbol: "{s}", cost: 2}}' for s, name in _KINDS.items()),
    ]
    lines += ["map: |", *("  " + "".join(symbol_at(x, y) for x in range(SIDE)) for y in range(SIDE))]
    lines += ["squares:", '  "001001": {start: north}', '  "100100": {start: south}']
    lines += [
        f'  "{x:03}{y:03}": {{terrain: town, text: Town {x + y}, goal: yes}}' for x in tens for y in tens
    ]
    lines += ["roads:", "  road:", "    through:", *(f"      - 001{y:03} 100{y:03}" for y in tens)]
    lines += ["edges:", "  river:", "    along:"]
    lines += [f"      - {x + 3:03}{y:03} NE SE" for x in tens for y in range(1, SIDE + 1)]
    return _BLANK + "".join(f"    {line}\n" for line in lines)


def _cost(folder: Path, *words: str) -> tuple[float, float]:
    """CPU seconds and peak MB."""
    process = subprocess.Popen([sys.executable, "-m", "pnp", *words], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"`pnp {' '.join(words)}` failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def main() -> int:
    random = Random(1)
    specs = {
        "blank": _BLANK,
        "landscape": _spec(_landscape),
        "random terrain": _spec(lambda *_: random.choice(list(_KINDS))),
    }
    jobs = {
        "build": ["build", "."],
        "build, PDF only": ["build", ".", "--format", "pdf"],
        "low ink, PDF only": ["build", ".", "--format", "pdf", "--ink", "low"],
        "validate": ["validate", "."],
    }
    misses = 0
    for name, spec in specs.items():
        for job, words in jobs.items():
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "game.yaml").write_text(spec, encoding="utf-8")
                seconds, peak_mb = _cost(Path(folder), *words)
                written_mb = sum(file.stat().st_size for file in Path(folder).rglob("*.*")) / 1e6
            misses += (is_miss := seconds >= MAX_S or peak_mb >= MAX_MB)
            figures = f"{seconds:5.1f} s {peak_mb:4.0f} MB, wrote {written_mb:.1f} MB"
            print(f"{name:15}{job:19}{figures}{'  MISSED' * is_miss}", flush=True)
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main())
