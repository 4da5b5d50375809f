"""Tunes ten ruined mixes of Tunnels and Trenches, and validates each answer on another seed.

It takes about ten minutes on two cores, and exits with 1 unless every answer is plainly playable.
"""

import sys
import time

import pnp
from pnp.reports.verdict_text import headline

RACE = "tunnels-and-trenches"
SHAPES = ("straight", "curve", "tee", "cross", "double-curve", "overpass", "dead-end")
MIXES = {
    "all crosses": (0, 0, 0, 56, 0, 0, 0),
    "all straights": (56, 0, 0, 0, 0, 0, 0),
    "all curves": (0, 56, 0, 0, 0, 0, 0),
    "all overpasses": (0, 0, 0, 0, 0, 56, 0),
    "mostly dead ends": (2, 2, 7, 2, 9, 2, 32),
    "mostly tees": (2, 2, 44, 2, 2, 2, 2),
    "mostly double curves": (1, 1, 1, 1, 50, 1, 1),
    "overpasses and dead ends": (4, 1, 7, 1, 1, 18, 24),
    "too few": (3, 3, 2, 2, 2, 2, 2),
    "too many": (30, 30, 20, 10, 10, 10, 30),
}


def main() -> None:
    verdicts = []
    for name, counts in MIXES.items():
        started_s = time.process_time()
        tuned = pnp.tune(pnp.load(RACE, counts=dict(zip(SHAPES, counts, strict=True))))
        cpu_s = time.process_time() - started_s
        verdicts.append(headline(pnp.validate(pnp.load(RACE, counts=tuned.counts), seed=7)))
        print(f"{name:<26}{cpu_s:>4.0f} s of CPU  {list(tuned.counts.values())}  {verdicts[-1]}", flush=True)
    sys.exit(set(verdicts) != {"Playable"})


if __name__ == "__main__":
    main()
