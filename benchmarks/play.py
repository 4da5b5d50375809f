"""Measures the simulator's speed, memory and strength, with OpenSpiel's C++ rollouts in the same run.

    python benchmarks/play.py [speed] [cores] [memory] [start] [strength] [designing]

With no part named, it runs them all, in some minutes. It wants two idle cores and Linux or macOS, and exits
with 1 if a target is missed.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from play_open_spiel import hex_moves_a_second

from pnp.jobs.load import load
from pnp.jobs.matches import match_of
from pnp.jobs.simulate import simulate
from pnp.play.runner import Runner, first

RACE, SKIRMISH = GAMES = "tunnels-and-trenches", "the-trenches"
RUINED = {"straight": 2, "curve": 2, "tee": 7, "cross": 2, "double-curve": 9, "overpass": 2, "dead-end": 32}
SEARCH_GAMES = 1000
REPEATS = 3


class Figure(NamedTuple):
    label: str
    value: float
    style: str
    least: float | None = None
    most: float | None = None

    @property
    def met(self) -> bool:
        return (self.least is None or self.value >= self.least) and (
            self.most is None or self.value <= self.most
        )

    def __str__(self) -> str:
        ends = (("at least", self.least), ("at most", self.most))
        target = " ".join(f"{words} {end:{self.style}}" for words, end in ends if end is not None)
        return f"{self.label:<62}{self.value:>12{self.style}}  {target}{'' if self.met else '  MISSED'}"


class Process(NamedTuple):
    seconds: float
    memory_mb: float
    status: int


def pnp(*words: object, **settings: str) -> Process:
    # An installed program has its bytecode; a checkout gets it in the first run.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    started_s = time.perf_counter()
    command = [sys.executable, "-m", "pnp", *map(str, words)]
    process = subprocess.Popen(
        command, env=environment | settings, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} ended with status {process.returncode}")
    memory_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Process(time.perf_counter() - started_s, memory_bytes / 1e6, process.returncode)


def one_core(game: str, bots: str, games: int) -> tuple[float, int]:
    """The least CPU time of several runs, and the turns played."""
    match, runner, times_s = match_of(load(game), bots=bots), Runner(1), []
    runner.prepare(match)
    for _ in range(REPEATS):
        started_s = time.process_time()
        tally = runner.play(match, first(games))
        times_s.append(time.process_time() - started_s)
    return min(times_s), tally.total("turns")


def speed() -> Iterator[Figure]:
    peer = max(hex_moves_a_second() for _ in range(REPEATS))
    yield Figure("OpenSpiel, 8 x 8 Hex: random moves a second", peer, ",.0f")
    for game, games, share in ((RACE, 60_000, 1), (SKIRMISH, 3_000, 0.5)):
        seconds, turns = one_core(game, "random", games)
        yield Figure(f"{game}: random turns a second", turns / seconds, ",.0f", least=peer * share)
        yield Figure(
            f"{game}: seconds for 10,000 greedy games", one_core(game, "greedy", 10_000)[0], ".2f", most=2
        )


def cores() -> Iterator[Figure]:
    for game in GAMES:
        one, two = (min(simulate(game, games=30_000, jobs=n).seconds for _ in range(REPEATS)) for n in (1, 2))
        yield Figure(f"{game}: two jobs against one", one / two, ".2f", least=1.7)


def memory() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        for game in GAMES:
            pnp("simulate", game, "--games", 1)
            words = ("simulate", game, "--csv", Path(folder, "games.csv"), "--games")
            few, many = (pnp(*words, games).memory_mb for games in (100_000, 1_000_000))
            yield Figure(f"{game}: MB for 100,000 games, with --csv", few, ".0f")
            yield Figure(f"{game}: MB for 1,000,000", many, ".0f", most=few * 1.05)


def start() -> Iterator[Figure]:
    for game in GAMES:
        with tempfile.TemporaryDirectory() as cache:
            runs = [pnp("simulate", game, "--games", 1, PNP_CACHE_DIR=cache) for _ in range(1 + REPEATS)]
        yield Figure(f"{game}: seconds for the first run", runs[0].seconds, ".1f", most=40)
        yield Figure(
            f"{game}: seconds for a later start", min(run.seconds for run in runs[1:]), ".2f", most=1.5
        )


def strength() -> Iterator[Figure]:
    for game in GAMES:
        quick = simulate(game, bots="greedy,random", alternate=True)
        yield Figure(
            f"{game}: greedy's wins against random", quick.by_bot[0].games / quick.games, ".1%", least=0.75
        )
        won, lost = (
            count.games
            for count in simulate(game, games=SEARCH_GAMES, bots="search,greedy", alternate=True).by_bot
        )
        label = f"{game}: search's share of {won + lost} against greedy"
        yield Figure(label, won / (won + lost), ".1%", least=0.65)
        yield Figure(f"{game}: ms for a game of search", 10 * one_core(game, "search", 100)[0], ".0f")


def designing() -> Iterator[Figure]:
    for game in GAMES:
        seconds = min(pnp("validate", game, "--jobs", 2).seconds for _ in range(2))
        yield Figure(f"{game}: seconds to validate", seconds, ".1f", most=15)
    yield Figure("seconds to compare one count", pnp("compare", RACE, "--count", "curve=14").seconds, ".1f")
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "ruined")
        pnp("new", copy, "--from", RACE)
        ruin = [word for name, count in RUINED.items() for word in ("--count", f"{name}={count}")]
        yield Figure(
            "validate's exit status on the ruined mix", pnp("validate", copy, *ruin).status, "d", least=1
        )
        tuned = pnp("tune", copy, *ruin, "--write", "--jobs", 2)
        yield Figure("seconds to tune it", tuned.seconds, ".1f", most=120)
        status = tuned.status or pnp("validate", copy, "--seed", 12345).status
        yield Figure("validate's exit status on the tuned mix, with another seed", status, "d", most=0)


def main() -> None:
    parts = {part.__name__: part for part in (speed, cores, memory, start, strength, designing)}
    if not set(sys.argv[1:]) <= parts.keys():
        sys.exit(__doc__)
    missed = False
    for name in sys.argv[1:] or parts:
        for figure in parts[name]():
            print(figure, flush=True)
            missed |= not figure.met
    sys.exit(missed)


if __name__ == "__main__":
    main()
