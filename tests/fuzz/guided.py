"""Coverage-guided fuzzing of one target. It needs `pip install atheris`, and Linux or macOS.

    python -m tests.fuzz.guided tables output/fuzz --minutes 10

The folder gains a corpus, and an input and a traceback for each distinct fault. `--minutes 0` only
replays what is there. Every budget is in CPU time, so a busy machine changes nothing.
"""

import argparse
import hashlib
import os
import random
import re
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

import atheris

HANG_SECONDS = 4
BLOW_UP_BYTES = 300_000_000
_ADDRESS_SPACE_BYTES = 6_000_000_000
_PACKAGE = Path(__file__).parents[2] / "pnp"


class Hang(BaseException):
    """Not an Exception, which the workbook readers would take for a damaged file."""


def _hang(*_):
    raise Hang


def _peak_bytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def _compiled_modules():
    """Numba cannot compile bytecode that atheris has rewritten."""
    for path in _PACKAGE.rglob("*.py"):
        if re.search(r"(?m)^(from|import) (numba|pnp.play.compiled.compiling)", path.read_text("utf-8")):
            yield ".".join(path.relative_to(_PACKAGE.parent).with_suffix("").parts)


class Campaign:
    """An input's first byte picks the reader."""

    def __init__(self, name, folder, scratch):
        from tests.fuzz import targets

        self.targets, self.name, self.scratch = targets, name, scratch
        self.readers, self.words = list(targets.TARGETS[name].readers.values()), targets.TARGETS[name].words()
        self.corpus, self.faults = folder / name / "corpus", folder / name / "faults"
        self.seen, self.runs, self.accepted = set(), 0, 0
        self.corpus.mkdir(parents=True, exist_ok=True)
        self.faults.mkdir(exist_ok=True)
        for index, reader in enumerate(self.readers):
            for number, seed in enumerate(targets.seeds_of(reader)):
                with suppress(Exception):  # Imports and compiles before the clock starts.
                    targets.check(reader, seed, scratch)
                (self.corpus / f"seed-{index}-{number}").write_bytes(bytes([index]) + seed)
        self.start = time.process_time()

    def mutate(self, data, most_bytes, seed):
        rng = random.Random(seed)
        if rng.random() < 0.3:
            return data[:1] + atheris.Mutate(data[1:], most_bytes - 1)
        return (data[:1] + self.targets.mutated(data[1:], self.words, rng))[:most_bytes]

    def run(self, data):
        self.runs += 1
        peak_bytes, reader = _peak_bytes(), self.readers[sum(data[:1]) % len(self.readers)]
        try:
            signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
            try:
                self.accepted += self.targets.check(reader, data[1:], self.scratch)
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
            if _peak_bytes() - peak_bytes > BLOW_UP_BYTES:
                raise MemoryError
        except (Exception, Hang) as error:
            self.record(data, error)

    def record(self, data, error):
        frames = traceback.extract_tb(error.__traceback__)
        last = [frame for frame in frames if frame.filename.startswith(str(_PACKAGE))][-1:] or frames[-1:]
        kind = f"{type(error).__name__}-{Path(last[0].filename).stem}-{last[0].name.strip('<>')}"
        if (kind, last[0].lineno) not in self.seen:
            self.seen.add((kind, last[0].lineno))
            stem = f"{kind}-{hashlib.sha256(data).hexdigest()[:6]}"
            (self.faults / f"{stem}.input").write_bytes(data)
            report = "".join(traceback.format_exception(error))
            (self.faults / f"{stem}.txt").write_text(report, "utf-8", "backslashreplace")

    def minutes(self):
        return (time.process_time() - self.start) / 60

    def finish(self):
        print(
            f"{self.name}: {self.minutes():.1f} CPU minutes, {self.runs:,} runs, {self.accepted:,} accepted, "
            f"{len(self.seen)} faults {sorted(self.seen)}",
            flush=True,
        )
        shutil.rmtree(self.scratch)
        os._exit(bool(self.seen))  # libFuzzer has no way to stop at a CPU time.


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("target")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=10)
    asked = parser.parse_args()
    scratch = Path(tempfile.mkdtemp(prefix="pnp-fuzz-"))
    os.environ["PNP_SETTINGS"] = str(scratch / "printer.yaml")
    signal.signal(signal.SIGPROF, _hang)
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (_ADDRESS_SPACE_BYTES, _ADDRESS_SPACE_BYTES))
    if not asked.minutes:
        campaign = Campaign(asked.target, asked.folder, scratch)
        for path in [*campaign.corpus.iterdir(), *campaign.faults.glob("*.input")]:
            campaign.run(path.read_bytes())
        campaign.finish()
    with atheris.instrument_imports(include=["pnp"], exclude=list(_compiled_modules())):
        campaign = Campaign(asked.target, asked.folder, scratch)

        def run(data):
            campaign.run(data)
            if campaign.minutes() >= asked.minutes:
                campaign.finish()

        flags = [
            "-timeout=1000000",
            "-rss_limit_mb=0",
            "-max_len=8000",
            "-len_control=0",
            "-report_slow_units=9999",
        ]
        atheris.Setup([sys.argv[0], str(campaign.corpus), *flags], run, custom_mutator=campaign.mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
