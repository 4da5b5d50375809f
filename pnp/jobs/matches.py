"""From a game and a user's options to something that can be played."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pnp.diagnostics import NOWHERE, Finding, InputError, Place, Progress
from pnp.games.family import Family, families, family_of
from pnp.spec.maps.layout_terrain import laid_out
from pnp.spec.model.game import Game
from pnp.spec.model.layout import LayoutLike
from pnp.spec.model.tuning import Axis, parse_choices, varied_path
from pnp.spec.model.values import BadValue

if TYPE_CHECKING:
    from pnp.play.engine import Engine
    from pnp.play.match import Match
    from pnp.play.runner import Runner
    from pnp.playtest.measuring.readings import Goal

BotsLike = str | Sequence[str]
MAX_GAMES = 10**9
MAX_JOBS = 256
MAX_SEED = 2**63 - 1
_SEARCH_GAMES = 100


def playing_family(game: Game) -> Family:
    if family := family_of(game):
        return family
    engines = " or ".join(f"`{name}`" for name in families())
    raise InputError(
        game.place("rules").error(
            "no-rules",
            f"{game.title} has no `rules`, so it can be printed but not played",
            f"add a `rules` section whose `engine` is {engines}; "
            "`compare`, `sweep` and `tune` also work on `odds` under `targets` alone",
        )
    )


def engine_of(game: Game) -> "Engine":
    return playing_family(game).engine(game)


def check_range(name: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not (isinstance(value, int) and least <= value <= most):
        hint = f"give a whole number from {least} to {most:,}"
        raise InputError(NOWHERE.error("bad-option", f"`{name}` cannot be {value!r}", hint))


def check_run(*, seed: int, games: int | None = None, jobs: int | None = None) -> None:
    check_range("seed", seed, 0, MAX_SEED)
    check_range("games", games, 1, MAX_GAMES)
    check_range("jobs", jobs, 1, MAX_JOBS)


def seated_bots(engine: "Engine", bots: BotsLike | None) -> tuple[str, ...]:
    """Reads `--bots`: one name for every seat, or one for each."""
    typed = [engine.usual_bot] if bots is None else bots.split(",") if isinstance(bots, str) else bots
    names = tuple(name.strip().lower() for name in typed)
    if len(names) not in (1, engine.seats) or not all(names):
        message = f"`{','.join(names)}` does not name one bot" + f" or {engine.seats}" * (engine.seats > 1)
        each = ",".join([engine.panel[-1], *[engine.usual_bot] * (engine.seats - 1)])
        raise InputError(NOWHERE.error("bad-option", message, f"write `{engine.usual_bot}`, or `{each}`"))
    return names * (engine.seats // len(names))


def match_of(
    game: Game,
    *,
    bots: BotsLike | None = None,
    seed: int = 0,
    layout: LayoutLike | None = None,
    alternate: bool = False,
    solo: bool = False,
) -> "Match":
    check_run(seed=seed)
    if solo and alternate:
        message = "a side that plays alone has nobody to swap seats with"
        raise InputError(NOWHERE.error("bad-option", message, "leave out `--solo` or `--alternate`"))
    playing_family(game)
    game, typed_layout = laid_out(game, layout)

    from pnp.play.bots.names import read_bot
    from pnp.play.match import Match

    engine = engine_of(game)
    if solo and not engine.solo:
        message, hint = f"{game.title} has no way for one side to play alone", "leave out `--solo`"
        raise InputError(NOWHERE.error("bad-option", message, hint))
    names = seated_bots(engine, bots)
    for name in names:
        read_bot(engine, name)
    layouts = () if typed_layout is None else (engine.read_layout(typed_layout),)
    return Match(engine, names, seed, layouts, alternate, solo)


def default_games(match: "Match", usual: int) -> int:
    return _SEARCH_GAMES if match.searches else usual


@contextmanager
def long_run(job: str, jobs: int | None, scheduler: str | None, progress: Progress) -> "Iterator[Runner]":
    """A runner, here or on a cluster, whose work outlives an interruption."""
    from pnp.play.cluster import ClusterRunner
    from pnp.play.resuming import Resumable
    from pnp.play.runner import Runner

    cluster = None if scheduler is None else ClusterRunner(scheduler, progress)
    runner, finished = Resumable(cluster or Runner(jobs, progress), job), False
    try:
        yield runner
        finished = True
    except KeyboardInterrupt:
        progress.say("\nThe same command will take up where this one stopped.")
        raise
    finally:
        runner.close(finished=finished)
        if cluster:
            cluster.close()


def proved_errors(game: Game) -> tuple[Finding, ...]:
    """What rules a version of a game out without any play."""
    return tuple(finding for finding in playing_family(game).prove(game) if finding.severity == "error")


def tell_proved_errors(game: Game, progress: Progress) -> None:
    """For a job that plays a game whatever is wrong with it."""
    for fault in proved_errors(game):
        progress.say(f"Playing it as it is, though {fault.message}. `pnp validate` has the remedy.")


def unsimulated(game: Game) -> tuple[Finding, ...]:
    """What is printed on the pieces and left out of play."""
    return tuple(finding for finding in game.notes if finding.code == "not-simulated")


def experiment_goals(game: Game, matches: Sequence["Match"], *, with_panel: bool) -> list["Goal"]:
    """Every measure that these versions share, for the matches' first bot and for their panel."""
    from pnp.playtest.measuring.readings import goals

    engines = [match.engine for match in matches]
    panel = [bot for bot in engines[0].panel if with_panel and all(bot in other.panel for other in engines)]
    every = goals(engines[0], game.targets, panel=panel, only=matches[0].bots[0])
    return [goal for goal in every if all(map(goal.measure.applies, engines))]


def varied(game: Game, vary: Mapping[str, Any]) -> list[Axis]:
    """Reads `--vary`, with all of its mistakes at once."""
    axes: list[Axis] = []
    faults: list[Finding] = []
    for name, choices in vary.items():
        option = f"--vary {name}={choices}"
        try:
            axis = Axis(name, varied_path(game.document, name), parse_choices(choices))
            if any(axis.path == other.path for other in axes):
                raise BadValue(f"`{name}` is varied twice", "keep one of them")
            axes.append(axis)
        except BadValue as error:
            faults.append(Place(excerpt=option).error("bad-option", error.cause, error.hint))
        except InputError as error:
            faults += (replace(finding, excerpt=option) for finding in error.findings)
    if faults:
        raise InputError(*faults)
    return axes
