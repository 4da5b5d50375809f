"""A tile race's moves, told as a story."""

from collections.abc import Mapping

from pnp.diagnostics import counted, listed
from pnp.games.tile_race.kernels import encoding
from pnp.games.tile_race.kernels.placing import rows_dug
from pnp.games.tile_race.kernels.routes import NO_WAY, TURN, distance
from pnp.games.tile_race.kernels.shapes import SHAPES
from pnp.games.tile_race.kernels.translation import Placement
from pnp.games.tile_race.layouts import Trenches
from pnp.games.tile_race.position_text import paths_text
from pnp.games.tile_race.presentation.views import scene_of, tunnel_cues, with_article
from pnp.games.tile_race.schema import OUTLET_MARK, SIDES, TileRace
from pnp.play.compiled.kernel_interface import Rules, State, copy_of
from pnp.play.results import seats_in
from pnp.play.views import ORDINARY, ROUTINE, TURNING_POINT, Event
from pnp.spec.model.scene import Cue, Scene, column_name

_SETBACK = TURN
_DRAWS = {
    encoding.GIFTED: "The only tunnel to get through is the enemy's",
    encoding.BLOCKED: "No tile that is left can be placed",
    encoding.RAN_OUT: "No tile is left",
    encoding.TURN_LIMIT: "The turn limit is reached",
}


def trenches_laid(race: TileRace, titles: Mapping[str, str], state: State) -> Event:
    trenches = Trenches.from_code(tuple(state.layout), race.columns)
    parts = []
    for side, row in zip(SIDES, trenches, strict=True):
        files = [column_name(column) for column, mark in enumerate(row) if mark == OUTLET_MARK]
        outlets = f"{'outlets' if files[1:] else 'an outlet'} at {listed(files)}" if files else "no outlet"
        parts.append(f"{titles[side]} has {outlets}")
    text = f"The trenches are laid. {'; '.join(parts)}."
    return Event(text, scene=scene_of(race, state), weight=TURNING_POINT, heading="Set-up")


def narrate(
    race: TileRace, titles: Mapping[str, str], rules: Rules, before: State, action: int, after: State
) -> tuple[Event, ...]:
    """It tells only what both players see, so not whether a discard was forced."""
    side = SIDES[before.seat]
    if before.trench_left[before.seat]:
        return () if after.trench_left.any() else (trenches_laid(race, titles, after),)
    heading = f"Turn {after.turns}"
    if action == encoding.DISCARD:
        held = int(before.hand_size[before.seat])
        deed = f"discards {counted(held, 'tile')} and draws afresh" if held else "has no tile to play"
        return (
            Event(f"{titles[side]} {deed}.", side, _tunnels(race, after), weight=ROUTINE, heading=heading),
        )
    square, kind, shape = Placement.of(race, action)
    effect = _effect(titles, rules, before, after)
    edges = ", ".join(map("-".join, paths_text(SHAPES[shape]).split("/")))  # Or `NEW` would read as a word.
    tile = f"{with_article(race.kinds[kind].name)} ({edges})"
    text = f"{titles[side]} places {tile} on {square}{effect}."
    scene = _tunnels(race, after, Cue("focus", (square,), side=side))
    return (Event(text, side, scene, weight=TURNING_POINT if effect else ORDINARY, heading=heading),)


def _tunnels(race: TileRace, state: State, *cues: Cue) -> Scene:
    return scene_of(race, state, *tunnel_cues(race, state), *cues)


def _effect(titles: Mapping[str, str], rules: Rules, before: State, after: State) -> str:
    seat = int(before.seat)
    enemy = titles[SIDES[1 - seat]]
    if after.over:
        endings = {
            encoding.CROSSED: f" and breaks into {enemy}'s trench",
            encoding.GIFTED: f", which lets {enemy}'s tunnel in",
        }
        return endings.get(after.reason, "")
    (mine_was, mine), (theirs_was, theirs) = (
        [distance(rules, copy_of(state), digger) for state in (before, after)] for digger in (seat, 1 - seat)
    )
    if not after.solo and theirs >= theirs_was + _SETBACK:
        return f", cutting {enemy} off" if theirs >= NO_WAY else f", blocking {enemy}'s way"
    return f", closing on {enemy}'s trench" if mine < 3 * TURN <= mine_was else ""


def ending(race: TileRace, titles: Mapping[str, str], rules: Rules, state: State) -> Event:
    turns = counted(int(state.turns), "turn")
    if not state.winners:
        outcome = "the crossing has failed" if state.solo else "the game is a draw"
        return Event(
            f"{_DRAWS[state.reason]}: after {turns}, {outcome}.",
            None,
            _tunnels(race, state),
            weight=TURNING_POINT,
        )
    side = SIDES[seats_in(state.winners)[0]]
    text = f"{titles[side]} wins after {turns}."
    if state.reason in (encoding.FARTHEST, encoding.LEVEL):
        fewer, more = sorted(rows_dug(rules, state, seat) for seat in range(len(SIDES)))
        dug = counted(more, "row")
        why = f"{dug} to {fewer}" if more > fewer else f"{dug} each, and a tie goes to whoever dug second"
        text = f"Nobody can dig any more, and the tunnels have come {why}. {text}"
    return Event(text, side, _tunnels(race, state), weight=TURNING_POINT)
