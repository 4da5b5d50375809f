"""Searches for the fairest layouts: where terrain lies, and where the rules' own set-up pieces stand."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from random import Random
from typing import TYPE_CHECKING

from pnp.diagnostics import NOWHERE, SILENT, CheckError, Finding, Progress, counted, listed
from pnp.jobs.load import GameLike, as_game
from pnp.jobs.matches import (
    check_range,
    check_run,
    engine_of,
    long_run,
    match_of,
    playing_family,
    proved_errors,
    unsimulated,
)
from pnp.spec.editing.saving import check_editable, write_values
from pnp.spec.maps.layout_terrain import laid_out
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout

if TYPE_CHECKING:
    from pnp.play.runner import Runner
    from pnp.playtest.experiments.tuning.layout_search import FoundLayout, FoundLayouts
    from pnp.playtest.experiments.versions import Version

MAX_LAYOUTS = 6
_GAMES, _GENERATIONS = 500, 10
_THOROUGH_TIMES = 3


def find_layouts(
    game: GameLike,
    *,
    players: int | None = None,
    place: Mapping[str, int | str | None] | None = None,
    layouts: int = 1,
    thorough: bool = False,
    write: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
) -> "FoundLayouts":
    """`place` is `{"mud": 4}`; with none, it places the walls or the outlets. It finds `layouts` unlike ones.

    `write` saves those that meet the targets under the spec's `layouts`.
    """
    check_run(seed=seed, jobs=jobs)
    check_range("layouts", layouts, 1, MAX_LAYOUTS)
    game = as_game(game, players)
    family = playing_family(game)
    if write:
        check_editable(game)

    from pnp.jobs.layout_sketches import Sketcher
    from pnp.playtest.experiments.tuning.layout_search import FoundLayouts, LayoutSearch
    from pnp.playtest.experiments.tuning.tuner import quick_goals
    from pnp.playtest.experiments.versions import VersionMeter
    from pnp.playtest.validation.bot_games import check_target_bots

    sketcher, engine = Sketcher(game, family.layout_editor(game), place or {}), engine_of(game)
    check_target_bots(game, engine)
    times = _THOROUGH_TIMES if thorough else 1
    with long_run("tune", jobs, scheduler, progress) as runner:
        meter = VersionMeter(runner, quick_goals(game, engine), seed)
        games = max(1, round(_GAMES * times / engine.turn_cost))
        search = LayoutSearch(sketcher.nudged, lambda layout: _version(game, layout), meter, games, seed)
        sketches = search.fairest(sketcher.first(Random(seed)), layouts, _GENERATIONS * times)
        if not sketches:
            fault = search.faults[0]
            raise CheckError(
                replace(fault, message=f"no layout tried can be played: in one, {fault.message}")
            )
        found = [_judged(game, one.layout, sketcher.picture(one), runner, seed) for one in sketches]
        start = _judged(game, None, "", runner, seed)
    found.sort(key=lambda one: bool(one.worries))
    findings = (*_shortfalls(game, found, layouts, len(search.versions)), *unsimulated(game))
    result = FoundLayouts(game.name, seed, len(search.versions), start, tuple(found), findings)
    return _written(game, result) if write else result


def _version(game: Game, layout: Layout) -> "Version":
    from pnp.playtest.experiments.versions import Version

    game, set_up = laid_out(game, layout)
    if errors := [e for e in proved_errors(game) if not (set_up and e.code == "walls-can-block")]:
        raise CheckError(*errors)
    match = match_of(game, layout=set_up)
    return Version(match.engine, match.layouts)


def _judged(game: Game, layout: Layout | None, picture: str, runner: "Runner", seed: int) -> "FoundLayout":
    from pnp.playtest.experiments.tuning.layout_search import FAIRNESS, FoundLayout
    from pnp.playtest.experiments.tuning.tuner import FRESH_SEED
    from pnp.playtest.validation.bot_games import BotGames

    match = match_of(game, layout=layout)
    *_, (readings, _) = BotGames(
        game, match.engine, runner, seed ^ FRESH_SEED, layouts=match.layouts
    ).readings()
    asked = [r for r in readings if r.is_required or (r.target and r.measure.name in FAIRNESS)]
    missed: dict[tuple[str, bool], list[str]] = {}
    for reading in asked:
        if reading.standing == "fail" or (reading.decides and reading.standing == "too close to call"):
            is_close = reading.standing != "fail"
            missed.setdefault((reading.measure.label, is_close), []).append(f"`{reading.bot}`")
    worries = [
        f"{label} for {listed(bots)}" + " (too close to call)" * is_close
        for (label, is_close), bots in missed.items()
    ]
    return FoundLayout(layout or Layout({}), picture, readings, tuple(worries))


def _shortfalls(game: Game, found: "list[FoundLayout]", wanted: int, tried: int) -> list[Finding]:
    hint = "let it place more terrain, with `--place`; or change a rule, or ease the target"
    if found[0].worries:
        message = f"none of the {tried:,} layouts tried meets the targets; the nearest misses on "
        return [game.place("targets").error("targets-not-met", message + found[0].worries[0], hint)]
    if (good := sum(not one.worries for one in found)) < wanted:
        message = f"only {counted(good, 'layout')} of the {wanted} asked for met the targets"
        return [NOWHERE.warning("targets-not-met", message, hint)]
    return []


def _written(game: Game, result: "FoundLayouts") -> "FoundLayouts":
    free = (name for number in count(1) if (name := f"fair-{number}") not in game.layouts)
    saved = {next(free): found.layout for found in result.layouts if not found.worries}
    if saved:
        write_values(game, {("layouts", name): layout.as_typed() for name, layout in saved.items()})
    return replace(result, written=tuple(saved))
