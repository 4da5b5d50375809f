"""The whole space of trench layouts: what an outlet is worth, and the fairest and most lopsided layouts."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

import numpy as np

from pnp.diagnostics import Finding, capitalised, counted, does
from pnp.games.tile_race.analysis.bot_games import Score, Trials, heat_maps
from pnp.games.tile_race.analysis.layout_space import LayoutSpace
from pnp.games.tile_race.engine import TileRaceEngine
from pnp.games.tile_race.layouts import Trenches
from pnp.games.tile_race.presentation.views import trenches_scene
from pnp.games.tile_race.proofs import stuck_opening_odds
from pnp.games.tile_race.schema import SIDES
from pnp.play.results import Batch
from pnp.playtest.measuring.statistics import CONFIDENCE, share
from pnp.playtest.validation.analyst import Analysis, Bar, Chart, Effort, Figure
from pnp.spec.model.game import Game
from pnp.spec.model.scene import Scene


@dataclass(frozen=True)
class Stages:
    """The size of a survey.

    `layouts` are screened, `finalists` for each title play again, and each winner plays a third time.
    """

    dealt_games: int
    layouts: int
    screening_games: int
    finalists: int
    final_games: int
    confirming_games: int


QUICK = Stages(3000, 48, 40, 5, 200, 1000)
THOROUGH = Stages(50_000, 6000, 100, 40, 1000, 20_000)
_LOPSIDED_SHARE = 2 / 3


def survey_layouts(game: Game, engine: TileRaceEngine, effort: Effort) -> Analysis:
    budget, trials = THOROUGH if effort.thorough else QUICK, Trials(engine, effort)
    dealt = trials.play(f"Dealing {engine.race.words.homes}", trials.affordable(budget.dealt_games))
    stuck = {side: float(odds) for side, odds in stuck_opening_odds(engine.race).items()}
    if not dealt.rows["winners"].any():
        text = f"Nobody won any of {counted(len(dealt.rows), 'deal')}, so the layouts cannot be ranked."
        return Analysis((text,), "estimated", measures={"stuck_opening_odds": stuck}, brief=(text,))
    by_outlets = _by_outlets(trials, dealt)
    ranked = _ranked(game, engine, trials, budget)
    return replace(
        ranked,
        summary=by_outlets.summary + ranked.summary,
        basis="estimated",
        measures={"stuck_opening_odds": stuck, **by_outlets.measures, **ranked.measures},
        figures=(*ranked.figures, *heat_maps(engine.race, dealt, Scene())),
        charts=by_outlets.charts,
    )


def _wins_by_outlets(trials: Trials, dealt: Batch, fewest_games: int) -> Iterator[tuple[int, int, int]]:
    """(outlets, wins, games). Both seats count, so that the first move cancels out."""
    space, seats = LayoutSpace(trials.engine.race), range(len(SIDES))
    luck, homes = Random(trials.effort.seed), trials.engine.race.words.homes
    held = dealt.layouts[:, : len(seats) * space.columns].reshape(-1, len(seats), space.columns).sum(axis=2)
    won = dealt.rows["winners"][:, None] == 1 << np.array(seats)
    for outlets in space.holdings:
        wins, games = int(won[held == outlets].sum()), int((held == outlets).sum())
        if (more := (fewest_games - games) // len(seats)) > 0:  # A rare deal needs games of its own.
            for seat in seats:
                layouts = [space.holding(outlets, seat, luck) for _ in range(more)]
                results = trials.play(f"Dealing rare {homes}", more, layouts).rows["winners"]
                wins, games = wins + int((results == 1 << seat).sum()), games + more
        yield outlets, wins, games


def _by_outlets(trials: Trials, dealt: Batch) -> Analysis:
    bars, measures, margin = [], {}, 0.0
    for outlets, wins, games in _wins_by_outlets(trials, dealt, len(dealt.rows) // 10):
        if rate := share(wins, games):
            bars.append(Bar(str(outlets), rate.value, rate.low, rate.high))
            measures[str(outlets)] = {"games": games, **rate.to_json()}
            margin = max(margin, rate.reach)
    caption = f"Simulated games, both seats together, with {CONFIDENCE:.0%} intervals."
    rates = ", ".join(f"{bar.value:.0%} with {bar.label}" for bar in bars)
    words = trials.engine.race.words
    titles = f"What {words.an_outlet} is worth", f"{capitalised(words.outlets)} held", "Games won"
    return Analysis(
        summary=(
            f"How often a side wins, by the {words.outlets} that it is dealt: {rates}. "
            f"Each is good to {counted(math.ceil(margin * 100), 'point')} either way.",
        ),
        measures={"win_rate_by_outlets": measures},
        charts=(Chart(*titles, tuple(bars), True, caption),),
    )


def _ranked(game: Game, engine: TileRaceEngine, trials: Trials, budget: Stages) -> Analysis:
    space = LayoutSpace(engine.race)
    if not space.size:
        return Analysis()
    most = max(trials.affordable(budget.layouts), 2 * budget.finalists)
    is_whole = space.size <= most * (2 if space.is_mirrored else 1)
    layouts = space.listed() if is_whole else space.sample(most, trials.effort.seed)
    screened = trials.scores("Ranking layouts", layouts, budget.screening_games)
    ranking = sorted(screened, key=lambda layout: abs(screened[layout].lean))
    finalists = list(dict.fromkeys(ranking[: budget.finalists] + ranking[-budget.finalists :]))
    finals = trials.scores("Replaying the extremes", finalists, trials.affordable(budget.final_games))
    finalists.sort(key=lambda layout: abs(finals[layout].lean))
    picks = {"fairest": finalists[0], "most_lopsided": finalists[-1]}
    # The extreme of many noisy figures is mostly noise, so only these last games are quoted.
    games = trials.affordable(budget.confirming_games)
    confirmed = trials.scores("Confirming on fresh seeds", list(dict.fromkeys(picks.values())), games)

    measures: dict[str, Any] = {"total": space.size, "tried": len(layouts), "sampled": not is_whole}
    summary, figures = [_coverage(space, engine.race.words.home, len(layouts), is_whole)], []
    for key, layout in picks.items():
        title = f"{key.replace('_', ' ').capitalize()} layout{'' if is_whole else ' tried'}"
        outcome = in_words(engine, confirmed[layout])
        measures[key] = {"layout": str(layout), **confirmed[layout].to_json()}
        summary.append(f"{title}: `{layout}`. In fresh games, {outcome}.")
        scene = trenches_scene(engine.race, layout)
        figures.append(Figure(title, scene, f"In fresh games, {outcome}.", layout.layout))
    if trials.effort.thorough:
        measures["ranking"] = [_ranking_row(layout, screened[layout]) for layout in ranking]
    worst = picks["most_lopsided"]
    findings = _lopsided(game, engine, worst, confirmed[worst])
    return Analysis(tuple(summary), findings=findings, measures={"layouts": measures}, figures=tuple(figures))


def _ranking_row(layout: Trenches, score: Score) -> dict[str, Any]:
    return {"layout": str(layout), "south_wins": score.south, "north_wins": score.north, "draws": score.draws}


def _coverage(space: LayoutSpace, home: str, tried: int, is_whole: bool) -> str:
    if not is_whole:
        return f"A sample of {tried:,} of the {space.size:,} {home} layouts was played."
    mirrors = f", as {tried:,} once mirror images are set aside" if tried < space.size else ""
    every = f"Every one of {space.size:,} {home} layouts" if space.size > 1 else f"The one {home} layout"
    return f"{every} was played{mirrors}."


def in_words(engine: TileRaceEngine, score: Score) -> str:
    estimate = score.south_share
    if estimate is None:
        return f"nobody wins in {counted(score.games, 'simulated game')}"
    return (
        f"{does(engine.titles[SIDES[0]], 'win')} {estimate.value:.0%} "
        f"({estimate.low:.0%} to {estimate.high:.0%}) "
        f"of the decided games, and {score.draws / score.games:.0%} of {score.games:,} are drawn"
    )


def _lopsided(game: Game, engine: TileRaceEngine, layout: Trenches, score: Score) -> tuple[Finding, ...]:
    estimate = score.south_share
    if estimate is None or max(estimate.low, 1 - estimate.high) <= _LOPSIDED_SHARE:
        return ()
    finding = game.item_place(engine.race.trench_tiles, "plain", "count").finding(
        "note",
        "lopsided-deal",
        f"a deal can favour one side by more than two to one: with `{layout}` "
        f"as the {engine.race.words.homes}, {in_words(engine, score)}",
        f"more {engine.race.words.outlets} and fewer plain tiles make deals more even; "
        "or deal again after one like this",
        basis="estimated",
        evidence={"layout": str(layout), **score.to_json()},
        gist="a deal can favour one side by over two to one",
    )
    return (finding,)
