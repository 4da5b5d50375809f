"""Fuzzes the compiler of rules files against CPython, on the same files with the same choices.

    python benchmarks/own_rules_fuzz.py [MINUTES] [FIRST_SEED]

It runs for ten minutes of CPU time unless told, and stops with the file and the game at any difference.
"""

import os
import sys
import tempfile
import time
import warnings
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.rules.against_python import compare
from tests.rules.programs import Writer

GAMES = 20


def main(minutes: float = 10, first_seed: float = 1000) -> None:
    warnings.simplefilter("ignore", SyntaxWarning)
    files = choices = 0
    with tempfile.TemporaryDirectory() as os.environ["PNP_CACHE_DIR"]:
        while time.process_time() < 60 * minutes:
            choices += compare(Writer(int(first_seed) + files).source(), GAMES)
            files += 1
    print(f"{files:,} files, {files * GAMES:,} games and {choices:,} choices and endings: no difference")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
