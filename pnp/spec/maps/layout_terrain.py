"""The terrain that a layout places, as in `mud=c3,d4 plain=a1`, on top of the board's own."""

from collections.abc import Mapping
from dataclasses import replace

from pnp.diagnostics import Finding, InputError, Place
from pnp.spec.maps.reading import board_map, grid_boards, with_squares
from pnp.spec.model.fields import field_key
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout, LayoutLike, read_layout
from pnp.spec.model.values import BadValue

PLAIN = "plain"


def main_board(game: Game) -> str | None:
    """The one that layouts are for: the one called `board`, or else the first with a grid."""
    boards = list(grid_boards(game))
    return game.named("board") if game.named("board") in boards else next(iter(boards), None)


def terrain_keys(game: Game) -> dict[str, str]:
    """Each key with which a layout may place terrain, and its kind. A blank kind is plain ground."""
    kinds = board_map(game, board).terrain if (board := main_board(game)) else {}
    return {PLAIN: ""} | {"-".join(kind.lower().split()): kind for kind in kinds} if kinds else {}


def parted(game: Game, layout: Layout) -> tuple[dict[str, tuple[str, Place]], Layout | None]:
    """The kind for each square that it names; and what is left for the rules to read, if anything is."""
    kinds = {field_key(key): kind for key, kind in terrain_keys(game).items()}
    rest = {key: entry for key, entry in layout.entries.items() if field_key(key) not in kinds}
    if len(rest) == len(layout.entries):
        return {}, layout
    board, placed, faults = board_map(game, main_board(game) or ""), {}, list[Finding]()
    for key, entry in layout.entries.items():
        for word in entry.words if key not in rest else ():
            try:
                if (name := board.named(word.text).name) in placed:
                    raise BadValue(f"{name} is given terrain twice", "keep one of them")
                placed[name] = kinds[field_key(key)], word.place
            except BadValue as fault:
                faults.append(word.place.error("bad-layout", fault.cause, fault.hint))
    if faults:
        raise InputError(*faults)
    return placed, replace(layout, entries=rest) if rest or layout.grid else None


def laid_out(game: Game, layout: LayoutLike | None) -> tuple[Game, Layout | None]:
    """The game with the layout's terrain on its board, and the rest of the layout."""
    if layout is None:
        return game, None
    placed, rest = parted(game, read_layout(game, layout))
    return with_squares(game, main_board(game) or "", placed) if placed else game, rest


def terrain_layout(game: Game, kinds: Mapping[str, str]) -> Layout:
    """The layout that gives these squares these kinds. It leaves out those that have them already."""
    board = board_map(game, main_board(game) or "")
    changed = {
        name: kind for name, kind in kinds.items() if board.named(name).kind != (kind or board.plain_kind)
    }
    squares = {
        key: [name for name in changed if changed[name] == kind] for key, kind in terrain_keys(game).items()
    }
    return Layout.of(**{key: names for key, names in squares.items() if names})
