"""The rulebook's figures, built from whatever tiles the game has. One that cannot be built is empty."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pnp.games.tile_race.schema import SIDES, TileRace
from pnp.spec.model.paths import Segments
from pnp.spec.model.scene import Cue, Laid, Scene, Square

_NORTH, _EAST, _SOUTH, _WEST = range(4)
_WINDOW = (Square(0, 0), Square(2, 2))
_FIRST, _SECOND = Square(1, 1), Square(1, 2)


def figures(race: TileRace) -> dict[str, Scene]:
    return {"set-up": _set_up(race), **_first_tiles(race), **_meetings(race)}


def _trench_tile(race: TileRace, has_outlet: bool, square: Square) -> Laid:
    return Laid(
        race.trench_tiles, "outlet" if has_outlet else "plain", square, turn_deg=180 if square.row else 0
    )


def _set_up(race: TileRace) -> Scene:
    """The outlets are spread evenly through the deal, in the share that the mix has."""
    squares = [Square(column, row) for row in (0, race.rows - 1) for column in range(race.columns)]
    total = max(1, race.outlets + race.plains)
    dealt = (place * race.outlets % total < race.outlets for place in range(len(squares)))
    return Scene((*map(partial(_trench_tile, race), dealt, squares), *race.laid_pieces))


def _tile(race: TileRace, square: Square, suits: Callable[[Segments], bool]) -> Laid | None:
    """The simplest tile and turn that suits, from those in the box if possible."""
    choices = [
        (kind.count == 0, abs(sum(map(len, shape)) - 2), order, turn, kind.name)
        for order, kind in enumerate(race.kinds)
        for turn, shape in race.ring.distinct_turns(kind.segments).items()
        if suits(shape)
    ]
    if not choices:
        return None
    *_, turn, name = min(choices)
    return Laid(race.tunnel_tiles, name, square, turn_deg=90 * turn)


def _exactly(*paths: set[int]) -> Callable[[Segments], bool]:
    return lambda shape: shape == frozenset(map(frozenset, paths))


def _opens(shape: Segments, port: int) -> bool:
    return any(port in segment for segment in shape)


def _corner(race: TileRace, tiles: tuple[Laid | None, ...], *cues: Cue) -> Scene:
    """South's trench with an outlet at b0, and the tiles above it."""
    laid = tuple(tile for tile in tiles if tile)
    if len(laid) < len(tiles) or race.columns < 2 or any(tile.square.row >= race.rows - 1 for tile in laid):
        return Scene()
    if any(tile.square in race.blocked for tile in laid):
        return Scene()
    trench = (_trench_tile(race, column == _FIRST.column, Square(column, 0)) for column in range(3))
    return Scene((*trench, *laid), cues, _WINDOW)


def _first_tiles(race: TileRace) -> dict[str, Scene]:
    """A tile that opens on South's tunnel and one that does not; failing a tunnel, on the outlet itself."""
    start = _tile(race, _FIRST, _exactly({_NORTH, _SOUTH})) if race.rows > 3 else None
    before, square = ((start,), _SECOND) if start else ((), _FIRST)
    joins = _tile(race, square, _exactly({_SOUTH, _EAST})) or _tile(
        race, square, lambda shape: _opens(shape, _SOUTH)
    )
    misses = _tile(race, square, _exactly({_NORTH, _EAST})) or _tile(
        race, square, lambda shape: not _opens(shape, _SOUTH)
    )
    if misses is None and joins:  # Every tile opens on all sides, so show one that is out of reach.
        before, misses = (), replace(joins, square=Square(0, 1))
    return {
        "legal": _corner(race, (*((start,) if start else ()), joins), Cue("legal", (square,))),
        "illegal": _corner(race, (*before, misses), Cue("illegal", (misses.square if misses else square,))),
    }


def _meetings(race: TileRace) -> dict[str, Scene]:
    """North's tunnel comes down file a and turns east, across South's way."""
    enemy = Square(0, 2)
    before = (_tile(race, _FIRST, _exactly({_NORTH, _SOUTH})), _tile(race, enemy, _exactly({_NORTH, _EAST})))
    arrows = (
        Cue("arrow", (Square(1, 0), _FIRST, _SECOND), side=SIDES[0]),
        Cue("arrow", (enemy, _SECOND), side=SIDES[1]),
    )
    overpass = _tile(race, _SECOND, _exactly({_NORTH, _SOUTH}, {_EAST, _WEST}))
    junction = _tile(race, _SECOND, lambda shape: any({_SOUTH, _WEST} < segment for segment in shape))
    return {
        "passing": _corner(race, (*before, overpass), *arrows, Cue("legal", (_SECOND,))),
        "joining": _corner(race, (*before, junction), *arrows, Cue("illegal", (_SECOND,))),
    }
