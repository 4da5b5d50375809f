"""The rulebook's figures, placed to suit the board. One that the board has no room for is empty."""

from collections.abc import Sequence

from pnp.games.skirmish.armies import CANNON, MACHINE_GUN, RUNNER, SIDES, UNITS, Unit
from pnp.games.skirmish.schema import Skirmish
from pnp.spec.model.game import Game
from pnp.spec.model.scene import Cue, Laid, Scene, Square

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


def _standing(unit: Unit, square: Square) -> Laid:
    return Laid(UNITS, unit.item, square, unit.side, unit.number)


def _set_up(game: Game, skirmish: Skirmish) -> tuple[Laid, ...]:
    pieces = []
    for number, row in enumerate(skirmish.wall_rows):
        for wall in range(skirmish.rules.walls_per_row):
            lane = ((1, 4, 2, 3)[number % 4] + wall) % skirmish.wall_lanes
            pieces += _token(game, "walls", Square(lane, row))
    for seat, start in enumerate(skirmish.starts):
        pieces += [_standing(runner, start) for runner in skirmish.army(seat, RUNNER)]
        pieces += _token(game, "bombs", start, SIDES[seat])
        lanes = sorted(range(skirmish.columns), key=lambda lane: abs(abs(lane - start.column) - 2))
        free = (square for lane in lanes if not skirmish.ground(square := Square(lane, start.row)).blocks)
        pieces += map(_standing, skirmish.army(seat, CANNON, MACHINE_GUN), free)
    return tuple(pieces)


def _shown(skirmish: Skirmish, pieces: Sequence[Laid], cues: Sequence[Cue], last_row: int) -> Scene:
    """The first three lanes, unless terrain there would make the picture untrue."""
    squares = {piece.square for piece in pieces} | {square for cue in cues for square in cue.squares}
    if skirmish.columns < 3 or any(skirmish.ground(square).blocks for square in squares):
        return Scene()
    return Scene(tuple(pieces), tuple(cues), (Square(0, 0), Square(2, last_row)))


def _splash(skirmish: Skirmish) -> Scene:
    cannons, own, enemy = skirmish.army(0, CANNON), skirmish.army(0, RUNNER), skirmish.army(1, RUNNER)
    if not (cannons and own and enemy):
        return Scene()
    cannon = cannons[0]
    roll = min(max(_SHOWN_ROLL, cannon.die.lowest), cannon.die.highest, skirmish.rows - 2)
    gun, hit = Square(1, 0), Square(1, roll)
    around = tuple(
        Square(1 + east, roll + north) for east in (-1, 0, 1) for north in (-1, 0, 1) if east or north
    )
    pieces = (
        _standing(cannon, gun),
        _standing(enemy[0], Square(2, roll + 1)),
        _standing(own[0], Square(0, roll - 1)),
    )
    cues = (
        Cue("arrow", (gun, Square(1, max(0, roll - 2))), side=cannon.side),
        Cue("blast", around, str(cannon.splash), strength=0.25),
        Cue("blast", (hit,), str(cannon.damage)),
    )
    return _shown(skirmish, pieces, cues, roll + 1)


def _wall_stops_burst(game: Game, skirmish: Skirmish) -> Scene:
    """A machine gun and a pistol, each with a wall between it and a runner."""
    guns, own, enemy = skirmish.army(0, MACHINE_GUN), skirmish.army(0, RUNNER), skirmish.army(1, RUNNER)
    rows = [row for row in skirmish.wall_rows if guns and row <= guns[0].die.highest]
    if not (rows and own and enemy and "walls" in game.components):
        return Scene()
    gun, wall, shooter = Square(1, 0), Square(1, rows[0]), Square(0, rows[0] - 1)
    pieces = (
        _standing(guns[0], gun),
        _standing(own[0], shooter),
        *_token(game, "walls", wall),
        _standing(enemy[0], Square(1, wall.row + 1)),
        _standing(enemy[:2][-1], Square(2, wall.row + 1)),
    )
    return _shown(skirmish, pieces, (Cue("shot", (gun, wall)), Cue("shot", (shooter, wall))), wall.row + 2)
