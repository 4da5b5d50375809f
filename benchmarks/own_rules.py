"""Measures compiled rules files and their bots, beside OpenSpiel's C++ and beside exact play.

    python benchmarks/own_rules.py [speed] [start] [pig] [noughts] [four] [ladders] [bundled] [verdicts]

With no part named, it runs them all, in about ten minutes. Times are CPU times. It exits with 1 if a target
is missed.
"""

import math
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pyspiel

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from play import Figure  # noqa: E402

import pnp  # noqa: E402
from pnp.games.own.engine import OwnEngine, make_engine  # noqa: E402
from pnp.games.own.machine import Machine  # noqa: E402
from pnp.jobs.matches import engine_of as engine_for  # noqa: E402
from pnp.play.bots.names import read_bot  # noqa: E402
from pnp.play.match import duel, self_play  # noqa: E402
from pnp.play.runner import Runner, first  # noqa: E402
from pnp.play.tally import Tally  # noqa: E402
from pnp.rules.runtime.memory import CHOOSING, SHIFT, At  # noqa: E402
from tests.games.own.solved import noughts_worths, pig_table  # noqa: E402
from tests.games.own.specs import write_game  # noqa: E402

FOLDER = Path(tempfile.mkdtemp())
PEERS = {"noughts": ("tic_tac_toe", {}), "four": ("connect_four", {}), "pig": ("pig", {"winscore": 100})}
EXAMPLES = sorted(path.parent for path in (ROOT / "examples").glob("*/rules.py"))
PEER_SIMULATIONS = 1000


def engine_of(name: str) -> OwnEngine:
    return make_engine(pnp.load(write_game(FOLDER / name, name)))


def timed(work: Callable[[], object]) -> float:
    started_s = time.process_time()
    work()
    return time.process_time() - started_s


def _peer_games_a_second(name: str) -> float:
    """Its random rollouts run wholly in C++ inside its MCTSBot. The root's own makes the one simulation."""
    game, rollouts = pyspiel.load_game(*PEERS[name]), 4000 if name == "pig" else 50_000
    evaluator, state = pyspiel.RandomRolloutEvaluator(rollouts, 1), game.new_initial_state()
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 1, False)
    return rollouts / timed(lambda: bot.mcts_search(state))


def speed() -> Iterator[Figure]:
    ratios = []
    for name in PEERS:
        match, games = self_play(engine_of(name), "random"), 10_000 if name == "pig" else 100_000
        match.engine.play_batch(match, first(10))
        ours = games / min(timed(lambda m=match, n=games: m.engine.play_batch(m, first(n))) for _ in range(3))
        theirs = max(_peer_games_a_second(name) for _ in range(3))
        ratios.append(ours / theirs)
        yield Figure(f"{name}: random games a second", ours, ",.0f")
        yield Figure(f"{name}: OpenSpiel's", theirs, ",.0f")
    yield Figure("speed against OpenSpiel, geometric mean", math.prod(ratios) ** (1 / 3), ".2f", least=1 / 3)


def _process(*words: object) -> tuple[float, float]:
    """Its CPU seconds and its peak megabytes."""
    process = subprocess.Popen(
        [sys.executable, "-m", "pnp", *map(str, words)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    usage: resource.struct_rusage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def _edited(example: Path) -> Path:
    """A copy that has never been compiled or learned."""
    folder = shutil.copytree(example, FOLDER / example.name, dirs_exist_ok=True)
    with (folder / "rules.py").open("a", encoding="utf-8") as file:
        file.write(f"EDIT = {random.randrange(10**9)}\n")
    return folder


def start() -> Iterator[Figure]:
    engine_of("pig").survey  # noqa: B018 (The kernels are compiled once for all games.)
    for example in EXAMPLES:
        for bot in ("random", "greedy"):
            seconds, _ = _process("simulate", _edited(example), "--games", 10, "--bots", bot)
            yield Figure(f"{example.name}: seconds from an edit to games of {bot}", seconds, ".1f", most=3)


def verdicts() -> Iterator[Figure]:
    for example in EXAMPLES:
        seconds, megabytes = _process("validate", _edited(example))
        yield Figure(f"{example.name}: CPU seconds of a verdict after an edit", seconds, ".1f", most=30)
        yield Figure(f"{example.name}: its megabytes", megabytes, ".0f", most=500)


def _against(engine: OwnEngine, bot: str, games: int, rival: Callable[[Machine], int]) -> list[int]:
    """The bot's wins, draws and losses, from each seat in turn on the same dice."""
    results, player = [0, 0, 0], read_bot(engine, bot)
    with engine.machine(engine.needs_learning(player)) as machine:
        for number in range(games):
            status, words, seat = machine.start(0, number // 2), machine.world.words, number % 2
            while status == CHOOSING:
                is_ours = words[At.SEAT] == seat
                status = machine.answer(machine.ask(player, machine.streams) if is_ours else rival(machine))
            results[0 if words[At.WINNERS] >> seat & 1 else 2 if words[At.WINNERS] else 1] += 1
    return results


def _variable(machine: Machine, name: str) -> list[int]:
    state = machine.snapshot()
    value = next(variable.value for variable in state.variables() if variable.name == name)
    return [word >> SHIFT for word in (state.items(value) if value & 16 else [value])]


def pig() -> Iterator[Figure]:
    engine, (_, rolls) = engine_of("pig"), pig_table(100)

    def best(machine: Machine) -> int:
        scores, seat = _variable(machine, "scores"), machine.world.words[At.SEAT]
        return int(not rolls[scores[seat], scores[1 - seat], _variable(machine, "pot")[0]])

    for bot, games, least in (("greedy", 4000, None), ("search", 2000, 0.46)):
        wins = _against(engine, bot, games, best)[0]
        yield Figure(f"Pig: {bot} against best play, {games:,} games", wins / games, ".1%", least=least)


def noughts() -> Iterator[Figure]:
    rng = random.Random(0)

    def perfect(machine: Machine) -> int:
        worths = list(noughts_worths(tuple(_variable(machine, "marks"))).values())
        return rng.choice([place for place, worth in enumerate(worths) if worth == max(worths)])

    losses = _against(engine_of("noughts"), "search", 200, perfect)[2]
    yield Figure("noughts and crosses: losses in 200 to perfect play", losses, "d", most=0)


def _four(engine: OwnEngine, bot: str, games: int) -> tuple[list[int], list[float]]:
    """The wins and the seconds of ours, and of OpenSpiel's MCTS with its solver."""
    game, wins, seconds = pyspiel.load_game("connect_four"), [0, 0], [0.0, 0.0]
    with engine.machine() as machine:
        for number in range(games):
            evaluator, state = pyspiel.RandomRolloutEvaluator(1, number), game.new_initial_state()
            peer = pyspiel.MCTSBot(game, evaluator, 2.0, PEER_SIMULATIONS, 1000, True, number, False)
            machine.start(0, number)
            while not state.is_terminal():
                is_peer, columns, started_s = (
                    state.current_player() != number % 2,
                    state.legal_actions(),
                    time.process_time(),
                )
                column = (
                    peer.step(state)
                    if is_peer
                    else columns[machine.ask(read_bot(engine, bot), machine.streams)]
                )
                seconds[is_peer] += time.process_time() - started_s
                machine.answer(columns.index(column))
                state.apply_action(column)
            wins[is_peer] += state.returns() != [0, 0]
    return wins, seconds


def four() -> Iterator[Figure]:
    engine = engine_of("four")
    _, (ours_s, theirs_s) = _four(engine, f"search:{PEER_SIMULATIONS}", 30)
    wins, (ours_s, theirs_s) = _four(
        engine, f"search:{int(0.95 * PEER_SIMULATIONS * theirs_s / ours_s)}", 400
    )
    yield Figure(
        "four in a row: CPU time of search over OpenSpiel's MCTS", ours_s / theirs_s, ".2f", most=1.05
    )
    yield Figure(
        f"four in a row: its share of {sum(wins)} decided games", wins[0] / sum(wins), ".1%", least=0.55
    )


def ladders() -> Iterator[Figure]:
    for example in EXAMPLES:
        engine = make_engine(pnp.load(example))
        for bot, rival, seconds, least in (("greedy", "random", 1, 0.6), ("search", "greedy", 8, 0.5)):
            match, runner, tally = duel(engine, bot, rival), Runner(1), Tally.empty()
            runner.prepare(match)
            until_s = time.process_time() + seconds
            while time.process_time() < until_s:
                tally += runner.play(match, range(tally.games + 1, tally.games + 11))
            share = tally.bot_credit(0, engine.seats) / tally.decided
            label = f"{example.name}: {bot} against {rival}, {tally.decided:,} decided"
            yield Figure(label, share, ".1%", least=least)


def bundled() -> Iterator[Figure]:
    """How far `random`'s figures lie from the built-in engines', in standard errors."""
    pairs = (
        ("tunnels-house-rules", "tunnels-and-trenches", 10_000),
        ("trenches-house-rules", "the-trenches", 3000),
    )
    for own, built_in, games in pairs:
        matches = (self_play(engine_for(pnp.load(name)), "random") for name in (own, built_in))
        rows = [match.engine.play_batch(match, first(games)).rows for match in matches]
        for name, column, value in (
            ("first wins", "winners", 1),
            ("draws", "winners", 0),
            ("turns", "turns", None),
        ):
            one, other = (part[column] if value is None else part[column] == value for part in rows)
            errors = abs(one.mean() - other.mean()) / max(math.sqrt((one.var() + other.var()) / games), 1e-9)
            yield Figure(f"{own}: {name} {one.mean():.3f} and {other.mean():.3f}", errors, ".1f", most=3)


def main(names: list[str]) -> int:
    parts = {part.__name__: part for part in (speed, start, pig, noughts, four, ladders, bundled, verdicts)}
    missed = 0
    for name in names or parts:
        for figure in parts[name]():
            print(figure, flush=True)
            missed += not figure.met
    shutil.rmtree(FOLDER)
    return min(missed, 1)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
