"""The most sheets in a build. Making and packing that many takes a minute, so estimates refuse it first."""

import math
from collections import Counter
from collections.abc import Sequence

from pnp.diagnostics import InputError
from pnp.sheets.cutout import Cutout
from pnp.sheets.layout import area_for, both_folds, run_of
from pnp.sheets.packing import pack
from pnp.sheets.paper import fits, printable_area
from pnp.spec.model.components import Flat, Tokens
from pnp.spec.model.game import Game
from pnp.spec.model.printing import PrintOptions
from pnp.spec.model.values import Size

MAX_SHEETS = 10_000
_SIZES_TRIED = 20
_SAMPLE_PIECES = 60  # With this many to a sheet, the most pieces in a game are well within the limit.


def check_sheets(game: Game, at_least: float) -> None:
    if at_least > MAX_SHEETS:
        message = f"this would take more than {MAX_SHEETS:,} sheets of paper, the most that pnp lays out"
        hint = "check the sizes and counts, or print a part with --only"
        place, page_hint = game.place("components"), "check the sizes and counts"
        raise InputError(place.error("too-many-pages", message, hint, page_hint=page_hint))


def check_area(game: Game, cutouts: Sequence[Cutout], options: PrintOptions) -> None:
    check_sheets(
        game, sum(math.prod(cutout.size) for cutout in cutouts) / math.prod(printable_area(options).size)
    )


def check_flat_pieces(game: Game, options: PrintOptions) -> None:
    """From the spec alone. A sheet holds no more pieces of at least some size than it holds of that size."""
    unfolded, folded = Counter[Size](), Counter[Size]()
    for name, component in game.components.items():
        if isinstance(component, Flat):
            size = component.trim(game.cell_mm)
            folds_itself = isinstance(component, Tokens) and component.fold
            is_folded = options.backs == "fold" and component.back and not folds_itself
            (folded if is_folded else unfolded)[size] += game.piece_count(name)
    for totals, folds in ((unfolded + folded, [None]), (folded, both_folds(options))):
        rooms = [area_for(options, fold).size for fold in folds]
        for size, _ in totals.most_common(_SIZES_TRIED):
            as_large = sum(total for other, total in totals.items() if fits(size, other))
            if as_large > MAX_SHEETS and (held := max(_held(size, room, options) for room in rooms)):
                check_sheets(game, as_large / held)


def _held(size: Size, room: Size, options: PrintOptions) -> int:
    run = run_of(size, options.bleed_mm, options)._replace(total=_SAMPLE_PIECES)
    if not fits(run.size_with_bleed, room):
        return 0
    return sum(grid.columns * grid.rows for grid in pack([run], room)[0])
