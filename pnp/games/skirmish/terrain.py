"""What the board's terrain means in a skirmish: the cost of a step, a barrier, or cover."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from pnp.diagnostics import Finding
from pnp.spec.maps.reading import board_map
from pnp.spec.model.game import Game
from pnp.spec.model.scene import Square
from pnp.spec.model.values import Die

COVER = "cover"
KEYS_READ = ("cost", "blocks", COVER)


class Ground(NamedTuple):
    """One square. A hit on a unit here does nothing if the cover die shows `cover` or less."""

    terrain: str = ""
    cost: int = 1
    blocks: bool = False
    cover: int = 0


def read_terrain(game: Game, river_rows: Collection[int], river_cost: int, die: Die) -> dict[Square, Ground]:
    """The squares that differ from plain ground. In the river, one that states no cost keeps the river's."""
    board, found = board_map(game), {}
    for square in (Square(lane, row) for row in range(board.grid.rows) for lane in range(board.grid.columns)):
        usual = river_cost if square.row in river_rows else 1
        if not (content := board.squares.get(square)):
            found[square] = Ground("edge of the board", blocks=True)
            continue
        cost = (
            content.cost
            if "cost" in content.own.model_fields_set | content.terrain.model_fields_set
            else usual
        )
        cover = _cover(content.fields.get(COVER, ""), die) or 0
        if content.blocks or cover or cost != usual:
            found[square] = Ground(
                content.kind or content.text or "rough ground", cost, content.blocks, cover
            )
    return found


def _cover(typed: str, die: Die) -> int | None:
    """`yes` stops half of the hits. None where it cannot be read."""
    word = typed.strip().lower()
    if word.isdecimal():
        return int(word) if len(word) < 4 and int(word) <= die else None
    return {"yes": die // 2, "true": die // 2, "no": 0, "false": 0, "": 0}.get(word)


def cover_faults(game: Game, die: Die) -> Iterator[Finding]:
    board = board_map(game)
    typed = {
        game.place("components", "board", "terrain", name, COVER): kind.fields
        for name, kind in board.terrain.items()
    }
    typed |= {
        square.place: square.own.fields for square in board.squares.values() if COVER in square.own.fields
    }
    for place, fields in typed.items():
        if _cover(fields.get(COVER, ""), die) is None:
            hint = f"write `yes`, or the highest roll of the {die} that stops a hit: 0 to {int(die)}"
            yield place.error("bad-value", f"`{fields[COVER]}` is not an amount of cover", hint)
