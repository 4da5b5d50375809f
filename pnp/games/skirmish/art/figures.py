"""The rulebook's figures, placed to suit the board. One that the board has no room for is empty."""

from pnp.games.skirmish.schema import SIDES, Skirmish
from pnp.spec.model.game import Game
from pnp.spec.model.scene import Cue, Laid, Scene, Square

_SOUTH, _NORTH = SIDES
_SHOWN_ROLL = 3


def figures(game: Game, skirmish: Skirmish) -> dict[str, Scene]:
    return {
        "set-up": Scene(_set_up(game, skirmish)),
        "splash": _splash(skirmish),
        "wall": _wall_stops_burst(game, skirmish),
    }


def _token(game: Game, component: str, square: Square, side: str | None = None) -> list[Laid]:
    """Nothing where the game has no such component, since the rules do not insist on it."""
    keys = list(game.items(component)) if component in game.components else []
    return [Laid(component, key, square, side) for key in keys[:1]]


def _set_up(game: Game, skirmish: Skirmish) -> tuple[Laid, ...]:
    pieces = []
    for number, row in enumerate(skirmish.wall_rows):
        lane = (1, 4, 2, 3)[number % 4] % min(skirmish.columns, skirmish.rules.wall_die)
        pieces += _token(game, "walls", Square(lane, row))
    guns = [("cannon", n) for n in range(skirmish.cannons)] + [
        ("machine-gun", n) for n in range(skirmish.machine_guns)
    ]
    for side, start in zip(SIDES, skirmish.starts, strict=True):
        pieces += [Laid("units", "runner", start, side, number + 1) for number in range(skirmish.runners)]
        pieces += _token(game, "bombs", start, side)
        lanes = sorted(range(skirmish.columns), key=lambda lane: abs(abs(lane - start.column) - 2))
        for (gun, number), lane in zip(guns, lanes, strict=False):
            pieces.append(Laid("units", gun, Square(lane, start.row), side, number + 1))
    return tuple(pieces)


def _splash(skirmish: Skirmish) -> Scene:
    roll, cannon = min(_SHOWN_ROLL, int(skirmish.cannon.die), skirmish.rows - 2), skirmish.cannon
    if skirmish.columns < 3:
        return Scene()
    gun, hit = Square(1, 0), Square(1, roll)
    around = tuple(
        Square(1 + east, roll + north) for east in (-1, 0, 1) for north in (-1, 0, 1) if east or north
    )
    pieces = (
        Laid("units", "cannon", gun, _SOUTH),
        Laid("units", "runner", Square(2, roll + 1), _NORTH),
        Laid("units", "runner", Square(0, roll - 1), _SOUTH),
    )
    cues = (
        Cue("arrow", (gun, Square(1, max(0, roll - 2))), side=_SOUTH),
        Cue("blast", around, str(cannon.splash), strength=0.25),
        Cue("blast", (hit,), str(cannon.damage)),
    )
    return Scene(pieces, cues, (Square(0, 0), Square(2, roll + 1)))


def _wall_stops_burst(game: Game, skirmish: Skirmish) -> Scene:
    """A machine gun and a pistol, each with a wall between it and a runner."""
    rows = [row for row in skirmish.wall_rows if row <= skirmish.machine_gun.die]
    if not rows or skirmish.columns < 3 or "walls" not in game.components:
        return Scene()
    gun, wall, shooter = Square(1, 0), Square(1, rows[0]), Square(0, rows[0] - 1)
    pieces = (
        Laid("units", "machine-gun", gun, _SOUTH),
        Laid("units", "runner", shooter, _SOUTH),
        *_token(game, "walls", wall),
        Laid("units", "runner", Square(1, wall.row + 1), _NORTH),
        Laid("units", "runner", Square(2, wall.row + 1), _NORTH, min(2, max(1, skirmish.runners))),
    )
    cues = (Cue("shot", (gun, wall)), Cue("shot", (shooter, wall)))
    return Scene(pieces, cues, (Square(0, 0), Square(2, wall.row + 2)))
