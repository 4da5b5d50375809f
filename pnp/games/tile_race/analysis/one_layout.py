"""Judges one trench layout, or one position in mid-game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pnp.diagnostics import Finding, counted, possessive
from pnp.games.tile_race.analysis.bot_games import Trials, heat_maps
from pnp.games.tile_race.analysis.position import Reconstruction
from pnp.games.tile_race.analysis.survey import in_words
from pnp.games.tile_race.analysis.winnability import Outlook, outlook_of
from pnp.games.tile_race.engine import TileRaceEngine
from pnp.games.tile_race.layouts import Trenches, missing_outlets
from pnp.games.tile_race.position_text import grid_text, read_position
from pnp.games.tile_race.presentation.views import scene_of, tunnel_cues
from pnp.games.tile_race.schema import SIDES, TileRace
from pnp.playtest.validation.analyst import Analysis, Effort, Figure, nobody_can_win, position_outlook
from pnp.spec.model.layout import Layout
from pnp.spec.model.scene import Cue

_HEAT_GAMES = 1500
_POSITION_GAMES = 500
_THOROUGH_TIMES = 20


def judge(engine: TileRaceEngine, layout: Layout, effort: Effort) -> Analysis:
    position = read_position(engine.race, layout)
    built = Reconstruction(engine.race, engine.rules, position)
    if built.broken:
        analysis = _unlawful(built)
    elif built.winner is not None:
        analysis = _finished(engine, built, SIDES[built.winner])
    else:
        analysis = _open(engine, layout, built, effort)
    return replace(
        analysis,
        findings=(*analysis.findings, *_beyond_the_box(engine.race, position.trenches, layout)),
        picture=grid_text(engine.race, position),
        is_set_up=not layout.grid,
    )


def _unlawful(built: Reconstruction) -> Analysis:
    squares = tuple(sorted(built.broken))
    text = f"This position breaks the rules: see {', '.join(map(str, squares))}."
    figure = Figure("The position", scene_of(built.race, built.state, Cue("illegal", squares)), text)
    return Analysis((text,), findings=tuple(built.findings()), figures=(figure,))


def _finished(engine: TileRaceEngine, built: Reconstruction, winner: str) -> Analysis:
    outlook = position_outlook({}, engine.titles[winner])
    scene = scene_of(built.race, built.state, *tunnel_cues(built.race, built.state))
    measures = {"winner": winner, "can_win": {side: side == winner for side in SIDES}}
    figure = Figure("The position", scene, f"{outlook}.")
    return Analysis((f"{outlook}.",), measures=measures, figures=(figure,), outlook=outlook)


def _open(engine: TileRaceEngine, layout: Layout, built: Reconstruction, effort: Effort) -> Analysis:
    race, trenches = engine.race, built.position.trenches
    outlooks = [outlook_of(race, built.state, seat) for seat in range(len(SIDES))]
    summary = [
        _in_words(race, engine.titles[side], found) for side, found in zip(SIDES, outlooks, strict=True)
    ]
    arrows = [Cue("arrow", one.way, side=side) for side, one in zip(SIDES, outlooks, strict=True) if one.way]
    scene = scene_of(race, built.state, *tunnel_cues(race, built.state), *arrows)
    shown = None if layout.grid else trenches.layout
    figures = [Figure("A route for each side", scene, " ".join(summary), shown)]
    measures: dict[str, Any] = {
        "can_win": {side: _can_win(race, found) for side, found in zip(SIDES, outlooks, strict=True)},
        "routes": {side: _squares(found) for side, found in zip(SIDES, outlooks, strict=True)},
    }
    findings = missing_outlets(race.words, trenches, layout, engine.titles)
    findings = findings or list(_no_way_through(engine, layout, outlooks))
    trials, times = Trials(engine, effort), _THOROUGH_TIMES if effort.thorough else 1
    if not findings and layout.grid:
        score = trials.play_on(built.state, trials.affordable(times * _POSITION_GAMES))
        measures["played_on"] = score.to_json()
        mover = engine.titles[SIDES[built.position.seat]]
        summary.append(
            f"Played on with {mover} to move and hands dealt at random, {in_words(engine, score)}."
        )
    elif not findings:
        batch = trials.play(
            f"Mapping the {race.words.building}", trials.affordable(times * _HEAT_GAMES), [trenches]
        )
        figures += heat_maps(race, batch, scene)
    can_win = {engine.titles[side]: can for side, can in measures["can_win"].items()}
    return Analysis(
        tuple(summary),
        findings=tuple(findings),
        measures=measures,
        figures=tuple(figures),
        outlook=position_outlook(can_win) if layout.grid else "",
    )


def _squares(found: Outlook) -> list[str]:
    return [str(placement.square) for placement in found.route]


def _can_win(race: TileRace, found: Outlook) -> bool | None:
    """Where the farthest tunnel wins a stalemate, a side that cannot break through is not yet beaten."""
    return found.can_win if race.rules.stalemate == "draw" else found.can_win or None


def _in_words(race: TileRace, title: str, found: Outlook) -> str:
    if found.route:
        tiles = counted(len(found.route), "tile")
        return f"Left alone, {title} can win with {tiles}: {', '.join(_squares(found))}."
    if found.can_win is None:
        return f"No route was found for {title}, though none is ruled out."
    if race.rules.stalemate == "draw":
        return f"{title} cannot win."
    return f"{title} cannot break through, and can win only when {race.words.building} stops."


def _no_way_through(engine: TileRaceEngine, layout: Layout, outlooks: Sequence[Outlook]) -> Iterator[Finding]:
    cut_off = [side for side, found in zip(SIDES, outlooks, strict=True) if found.can_win is False]
    words = engine.race.words
    if not layout.grid:
        for side in cut_off:
            yield layout.place_of(side).finding(
                "error",
                "layout-without-route",
                f"no {words.path} of these tiles leads from {words.an_outlet} of "
                f"{possessive(engine.titles[side])} to the far {words.home}",
                f"move {words.an_outlet}, or add tiles that run straight across"
                + ", or move the terrain" * bool(engine.race.blocked),
                evidence={"side": side},
            )
    elif len(cut_off) == len(SIDES) and engine.race.rules.stalemate == "draw":
        yield nobody_can_win(layout, "take back the tiles that close the way")


def _beyond_the_box(race: TileRace, trenches: Trenches, layout: Layout) -> Iterator[Finding]:
    outlets = trenches.outlets(0) + trenches.outlets(1)
    for item, used, held in (
        ("outlet", outlets, race.outlets),
        ("plain", 2 * race.columns - outlets, race.plains),
    ):
        if used > held:
            yield layout.place.finding(
                "warning",
                "layout-needs-more-tiles",
                f"this layout takes {counted(used, f'`{item}` {race.words.home} tile')}, "
                f"and the game has {held}",
                f"no deal gives it; to play it at a table, print more with `--count {item}={used}`",
                page_hint=f"no deal gives it; to play it at a table, raise the count of `{item}` to {used}",
                evidence={"item": item, "needed": used, "held": held},
            )
