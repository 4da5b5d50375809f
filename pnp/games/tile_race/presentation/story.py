"""A tile race's moves, told as a story."""

from collections.abc import Mapping

from pnp.diagnostics import agreeing, counted, does, listed, possessive, with_article
from pnp.games.tile_race.kernels import encoding
from pnp.games.tile_race.kernels.placing import rows_dug
from pnp.games.tile_race.kernels.routes import NO_WAY, TURN, distance
from pnp.games.tile_race.kernels.shapes import SHAPES
from pnp.games.tile_race.kernels.translation import Placement
from pnp.games.tile_race.layouts import Trenches
from pnp.games.tile_race.position_text import paths_text
from pnp.games.tile_race.presentation.views import scene_of, tunnel_cues
from pnp.games.tile_race.schema import OUTLET_MARK, SIDES, TileRace
from pnp.games.tile_race.words import RaceWords
from pnp.play.compiled.kernel_interface import Rules, State, copy_of
from pnp.play.engine import Reason
from pnp.play.results import seats_in
from pnp.play.views import ORDINARY, ROUTINE, TURNING_POINT, Event
from pnp.spec.model.scene import Cue, Scene, column_name

_SETBACK = TURN
_DRAWS = {
    encoding.GIFTED: "The only {path} to get through is the other side's",
    encoding.BLOCKED: "No tile that is left can be placed",
    encoding.RAN_OUT: "No tile is left",
    encoding.TURN_LIMIT: "The turn limit is reached",
}


def endings(words: RaceWords) -> tuple[Reason, ...]:
    """In the order of the kernels' numbers for them."""
    path, stopped = words.path, f"{words.building} stopped"
    return (
        Reason("crossed", f"{words.a_path} reached the far {words.home}", is_intended=True),
        Reason("gifted", f"a tile let the other side's {path} in", is_intended=True),
        Reason("blocked", "no tile that was left could be placed"),
        Reason("ran-out", "every tile had been placed"),
        Reason("turn-limit", "the turn limit was reached", limit=("rules", "turn_limit")),
        Reason("farthest", f"{stopped}, and the winner had {words.built} farther"),
        Reason("level", f"{stopped} with the sides level, so the second player won"),
    )


def trenches_laid(race: TileRace, titles: Mapping[str, str], state: State) -> Event:
    trenches = Trenches.from_code(tuple(state.layout), race.columns)
    parts, words = [], race.words
    for side, row in zip(SIDES, trenches, strict=True):
        files = [column_name(column) for column, mark in enumerate(row) if mark == OUTLET_MARK]
        some = words.outlets if files[1:] else words.an_outlet
        outlets = f"{some} at {listed(files)}" if files else f"no {words.outlet}"
        parts.append(does(titles[side], f"have {outlets}"))
    text = f"Each {words.home} is laid. {'; '.join(parts)}."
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
        title, tiles = titles[side], counted(held, "tile")
        discards = f"{does(title, 'discard')} {tiles} and {agreeing(title, 'draw')} afresh"
        deed = discards if held else does(title, "have no tile to play")
        return (Event(f"{deed}.", side, _tunnels(race, after), weight=ROUTINE, heading=heading),)
    square, kind, shape = Placement.of(race, action)
    effect = _effect(race.words, titles, rules, before, after)
    edges = ", ".join(map("-".join, paths_text(SHAPES[shape]).split("/")))  # Or `NEW` would read as a word.
    tile = f"{with_article(race.words.items[race.tunnel_tiles, race.kinds[kind].name])} ({edges})"
    text = f"{does(titles[side], 'place')} {tile} on {square}{effect}."
    scene = _tunnels(race, after, Cue("focus", (square,), side=side))
    return (Event(text, side, scene, weight=TURNING_POINT if effect else ORDINARY, heading=heading),)


def _tunnels(race: TileRace, state: State, *cues: Cue) -> Scene:
    return scene_of(race, state, *tunnel_cues(race, state), *cues)


def _effect(words: RaceWords, titles: Mapping[str, str], rules: Rules, before: State, after: State) -> str:
    seat = int(before.seat)
    enemy = titles[SIDES[1 - seat]]
    if after.over:
        breaks = agreeing(titles[SIDES[seat]], "break")
        endings = {
            encoding.CROSSED: f" and {breaks} into {possessive(enemy)} {words.home}",
            encoding.GIFTED: f", which lets {possessive(enemy)} {words.path} in",
        }
        return endings.get(after.reason, "")
    (mine_was, mine), (theirs_was, theirs) = (
        [distance(rules, copy_of(state), digger) for state in (before, after)] for digger in (seat, 1 - seat)
    )
    if not after.solo and theirs >= theirs_was + _SETBACK:
        return f", cutting {enemy} off" if theirs >= NO_WAY else f", blocking {possessive(enemy)} way"
    return f", closing on {possessive(enemy)} {words.home}" if mine < 3 * TURN <= mine_was else ""


def ending(race: TileRace, titles: Mapping[str, str], rules: Rules, state: State) -> Event:
    turns, words = counted(int(state.turns), "turn"), race.words
    if not state.winners:
        outcome = "the crossing has failed" if state.solo else "the game is a draw"
        return Event(
            f"{_DRAWS[state.reason].format(path=words.path)}: after {turns}, {outcome}.",
            None,
            _tunnels(race, state),
            weight=TURNING_POINT,
        )
    side = SIDES[seats_in(state.winners)[0]]
    text = f"{does(titles[side], 'win')} after {turns}."
    if state.reason in (encoding.FARTHEST, encoding.LEVEL):
        fewer, more = sorted(rows_dug(rules, state, seat) for seat in range(len(SIDES)))
        dug = counted(more, "row")
        tie = f"{dug} each, and a tie goes to whoever {words.built} second"
        why = f"{dug} to {fewer}" if more > fewer else tie
        text = f"Nobody can {words.build} any more, and the sides have come {why}. {text}"
    return Event(text, side, _tunnels(race, state), weight=TURNING_POINT)
