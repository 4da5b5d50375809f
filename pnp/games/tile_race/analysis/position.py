"""Sets a drawn position up for the kernels, finding on the way which of its tiles break a rule."""

from collections.abc import Iterator
from itertools import cycle

from pnp.diagnostics import Finding
from pnp.games.tile_race.kernels.encoding import SHAPE_AT, STATE
from pnp.games.tile_race.kernels.placing import lay
from pnp.games.tile_race.kernels.shapes import ALL_PORTS, EMPTY, PORTS, SHAPE_NUMBERS
from pnp.games.tile_race.kernels.translation import Placement, cell_of
from pnp.games.tile_race.kernels.turns import put_down, set_out
from pnp.games.tile_race.position_text import DrawnPosition, paths_text
from pnp.games.tile_race.presentation.views import broken_rules
from pnp.games.tile_race.schema import SIDES, TileRace
from pnp.play.compiled.kernel_interface import Rules, copy_of, new_record
from pnp.spec.model.scene import Square

_FAULTS = {
    "mix": ("is not among the game's tiles, turned any way that they may be", "draw one of the game's tiles"),
    "count": ("is one more of its kind than the game has", "draw fewer of them, or raise their count"),
    "attach": ("is part of nobody's {w.path}", "a tile must extend {w.a_path} or start one at {w.an_outlet}"),
    "join": (
        "joins the two sides' {w.path}s",
        "turn or remove a tile; or, if this is a game that was won, "
        "draw the {w.outlet} that was reached as `.`",
    ),
    "match": (
        "has an edge where an opening meets {w.ground}",
        "where tiles touch, their edges must match: turn one of them",
    ),
    "end": ("could be laid only after the game was won", "remove it"),
}


class Reconstruction:
    """Lays a position's tiles in an order that play could have taken, the two sides by turns.

    No tile stops another from being legal, bar the two that break a rule between them, so any order will do.
    """

    def __init__(self, race: TileRace, rules: Rules, position: DrawnPosition) -> None:
        self.race, self.rules, self.position = race, rules, position
        self.winner: int | None = None
        self.broken: dict[Square, list[str]] = {}
        self.state = new_record(STATE)
        self.state.layout_fixed, self.state.seat = True, position.seat
        self.state.layout[: 2 * race.columns] = position.trenches.code
        set_out(rules, self.state)
        self._waiting = {square: SHAPE_NUMBERS[tile.segments] for square, tile in position.tiles.items()}
        self._seats = cycle(range(len(SIDES)))
        while self._waiting:
            self._lay_next()
        self.state.bag[:] = self.state.unplaced
        self.state.bag_size = self.state.unplaced.sum()

    def findings(self) -> Iterator[Finding]:
        for square, rules in sorted(self.broken.items()):
            tile = self.position.tiles[square]
            for rule in rules:
                fault, hint = (text.format(w=self.race.words) for text in _FAULTS[rule])
                message = f"the tile `{paths_text(tile.segments)}` on {square} {fault}"
                evidence = {"square": str(square), "rule": rule}
                yield tile.place.finding("error", "illegal-tile", message, hint, evidence=evidence)

    def _lay_next(self) -> None:
        first_seat = next(self._seats)
        best: tuple[int, int, Square, list[str]] | None = None
        for seat, square in self._attempts(first_seat):
            cell, shape = cell_of(self.race, square), self._waiting[square]
            broken = broken_rules(self.rules, self.state, seat, cell, shape)
            ends_game = not broken and lay(self.rules, copy_of(self.state), seat, cell, shape) >= 0
            # A winning tile goes after the rest, and a loose one after all that might hold it.
            lateness = 3 if "attach" in broken else 2 if ends_game else 1 if broken else 0
            if best is None or lateness < best[0]:
                best = lateness, seat, square, broken
            if not lateness:
                break
        assert best is not None
        self._lay(*best[1:])

    def _attempts(self, first_seat: int) -> list[tuple[int, Square]]:
        words = self.state.cells.tolist()
        faced = [
            (seat, square)
            for seat in (first_seat, 1 - first_seat)
            for square in self._waiting
            if words[cell_of(self.race, square)] >> seat * PORTS & ALL_PORTS
        ]
        return faced or [(first_seat, next(iter(self._waiting)))]

    def _lay(self, seat: int, square: Square, broken: list[str]) -> None:
        shape = self._waiting.pop(square)
        kinds = [kind for kind in range(len(self.race.kinds)) if self.rules.shapes[kind] >> shape & 1]
        kind = max(kinds, key=lambda kind: self.state.unplaced[kind], default=None)
        if self.winner is not None and not broken:
            broken = ["end"]
        if kind is None:
            broken = ["mix", *broken]
            winner = lay(self.rules, self.state, seat, cell_of(self.race, square), shape)
            self.state.kind_on[cell_of(self.race, square)] = -1
        else:
            broken = broken if self.state.unplaced[kind] > 0 else ["count", *broken]
            winner = put_down(self.rules, self.state, seat, Placement(square, kind, shape).action(self.race))
        if broken:
            self.broken[square] = broken
        if "join" in broken:
            self._forget_join()
        elif winner >= 0 and self.winner is None:
            self.winner = winner

    def _forget_join(self) -> None:
        """Gives the openings of joined tunnels to one side, or each tile laid on them would be blamed too."""
        cells = self.state.cells
        cells &= ~(((cells & cells >> PORTS & ALL_PORTS) << PORTS) * (cells >> SHAPE_AT == EMPTY))
