"""The layouts that a search may try: so many squares of each kind of terrain, and the rules' own set-up."""

from collections.abc import Hashable, Mapping
from random import Random

from pnp.diagnostics import InputError, Place, counted, suggest
from pnp.games.layout_editor import LayoutEditor
from pnp.playtest.experiments.tuning.layout_search import Sketch
from pnp.spec.maps.layout_terrain import main_board, parted, terrain_layout
from pnp.spec.maps.reading import board_map
from pnp.spec.model.fields import field_key
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout
from pnp.spec.model.scene import Square

_PLAIN_MARK, _SET_UP = ".", ""


class Sketcher:
    """Makes the layouts that a search tries.

    `place` is `--place`: a kind of terrain and how many squares of it, or None for as many as it has now.
    The set-up is searched if it is named there, as in `walls`, or if nothing else is.
    """

    def __init__(
        self, game: Game, editor: LayoutEditor | None, place: Mapping[str, int | str | None]
    ) -> None:
        self._game, name = game, main_board(game)
        if name is None:
            message = f"{game.title} has no board with squares, so it has no layouts to search"
            raise InputError(
                game.place("components").error("nothing-to-tune", message, "tune its counts instead")
            )
        self._board = board = board_map(game, name)
        own = f"{editor.toggle_noun}s" if editor else ""
        self._editor = editor if own in place or not place else None
        self._counts = dict(self._read(key, count, own) for key, count in place.items() if key != own)
        field = set(editor.field() if editor else board.squares)
        movable = (board.plain_kind, *self._counts)
        self._free = [
            at
            for at, square in board.squares.items()
            if at in field and square.kind in movable and not square.own.model_fields_set - {"terrain"}
        ]
        if (needed := sum(self._counts.values())) > len(self._free):
            message = f"the board has room for {counted(len(self._free), 'square')} of these, not {needed:,}"
            raise InputError(Place().error("bad-option", message, "place fewer"))
        if not (needed or self._editor):
            hint = "say what to place, as in `--place mud=4`"
            raise InputError(Place().error("nothing-to-tune", "there is nothing that may change", hint))

    def _read(self, key: str, count: int | str | None, own: str) -> tuple[str, int]:
        place, kinds = (
            Place(excerpt=f"--place {key}" + f"={count}" * (count is not None)),
            self._board.terrain,
        )
        if not (kind := next((kind for kind in kinds if field_key(kind) == field_key(key)), None)):
            hint = (
                suggest(key, [*kinds, *filter(None, [own])])
                if kinds
                else "add it under the board's `terrain`"
            )
            raise InputError(place.error("unknown-name", f"the board has no terrain called `{key}`", hint))
        now = sum(square.kind == kind for square in self._board.squares.values())
        typed = str(now if count is None else count).strip()
        if not (typed.isdecimal() and len(typed) < 6 and int(typed)):
            raise InputError(
                place.error("bad-option", f"say how many squares of `{kind}`", f"write `{key}=4`")
            )
        return kind, int(typed)

    def first(self, luck: Random) -> Sketch:
        kinds = [kind for kind, count in self._counts.items() for _ in range(count)]
        placed = dict(zip(luck.sample(self._free, len(kinds)), kinds, strict=True))
        return self._sketch(placed, self._editor.sample_layout() if self._editor else None)

    def nudged(self, sketch: Sketch, luck: Random) -> Sketch:
        """One thing moves."""
        placed, set_up = self._placed(sketch), parted(self._game, sketch.layout)[1]
        if self._editor and set_up and luck.randrange(len(sketch.marks) or 1) >= len(placed):
            return self._sketch(placed, self._editor.nudged(set_up, luck))
        if placed:
            start, end = luck.choice(sorted(placed)), luck.choice(self._free)
            kind, other = placed.pop(start), placed.get(end)
            placed |= {end: kind} | ({start: other} if other else {})
        return self._sketch(placed, set_up if self._editor else None)

    def _placed(self, sketch: Sketch) -> dict[Square, str]:
        return {at: kind for at in self._free for kind in self._counts if (at, kind) in sketch.marks}

    def _sketch(self, placed: Mapping[Square, str], set_up: Layout | None) -> Sketch:
        squares = self._board.squares
        cleared = {square.name: "" for square in squares.values() if square.kind in self._counts}
        terrain = terrain_layout(
            self._game, cleared | {squares[at].name: placed[at] for at in sorted(placed)}
        )
        marks: set[Hashable] = set(placed.items())
        if self._editor and set_up:
            marks |= {(square, _SET_UP) for square in self._editor.marked(set_up)}
        return Sketch(Layout({**(set_up.entries if set_up else {}), **terrain.entries}), frozenset(marks))

    def picture(self, sketch: Sketch) -> str:
        """The map as it would be typed, with the first letter of the set-up's pieces in capitals."""
        board, placed, lines = self._board, self._placed(sketch), []
        for row in reversed(range(board.grid.rows)):
            marks = []
            for at in (Square(column, row) for column in range(board.grid.columns)):
                now = board.squares[at].kind if at in board.squares else ""
                kind = placed.get(at, board.plain_kind if now in self._counts else now)
                mark = (board.terrain[kind].symbol or kind[0]) if kind else _PLAIN_MARK
                if self._editor and (at, _SET_UP) in sketch.marks:
                    mark = self._editor.toggle_noun[0].upper()
                marks.append(mark if at in board.squares else "-")
            lines.append(" ".join(marks))
        return "\n".join(lines)
