"""The copies of a layer that has a `repeat` or a `grid`: what each knows, and where it goes."""

from pnp.draw.geometry import Box
from pnp.draw.templates.arrange import anchor_of, cells, pips
from pnp.spec.model.layers import Layer, Style
from pnp.spec.model.sequences import NO_CELL, parse_grid, parse_repeat

Facts = dict[str, str]


def copies_of(layer: Layer, sequence: str, box: Box, look: Style) -> list[tuple[Facts, Box]]:
    """Lays out a layer's copies.

    `sequence` is the layer's own, with its braces worked out. Raises BadValue.
    """
    if layer.repeat is not None:
        values = parse_repeat(sequence)
        squares = pips(len(values), box, look.gap_mm, anchor_of(look.align, look.valign, 0.5))
        return [({"n": value}, square) for value, square in zip(values, squares, strict=True)]
    if not any(grid := parse_grid(sequence)):
        return []
    boxes = cells(max(map(len, grid)), len(grid), box, look.gap_mm)
    return [
        ({"n": value, "row": str(row + 1), "column": str(column + 1)}, boxes[row][column])
        for row, values in enumerate(grid)
        for column, value in enumerate(values)
        if value != NO_CELL
    ]
