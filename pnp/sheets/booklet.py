"""The rulebook as a booklet: two pages to a side, in the order that folding the stack needs."""

from collections.abc import Collection, Sequence
from functools import partial

from pnp.diagnostics import NOWHERE, InputError
from pnp.draw.drawing import Drawing, Group, Mark
from pnp.draw.geometry import Box, shift
from pnp.draw.ink.ink_saving import in_ink
from pnp.draw.text.game_fonts import typesetter_for
from pnp.sheets.document import text_area
from pnp.sheets.footer import Footer, footer_box
from pnp.sheets.page import Page
from pnp.sheets.paper import printable_area, turned
from pnp.sheets.printer_correction import corrected
from pnp.spec.model.game import Game
from pnp.spec.model.printing import Flip, Pair, PrintOptions
from pnp.spec.model.values import Size

BOOKLET_FLIP: Flip = "short-edge"
LEAVES_PER_SHEET = 4
_NARROWEST_LEAF_MM = 40


def _on_its_side(options: PrintOptions) -> PrintOptions:
    """Text needs no correction for scale or offset."""
    paper = turned(Size(*sorted(options.paper)))
    changes = {"paper": paper, "backs": BOOKLET_FLIP, "scale": Pair(1, 1), "back_offset_mm": Pair(0, 0)}
    return options.model_copy(update=changes)


def _left_leaf(options: PrintOptions) -> tuple[Size, Box]:
    """Its size and its printable area."""
    leaf = Size(options.paper.width_mm / 2, options.paper.height_mm)
    return leaf, printable_area(options.model_copy(update={"paper": leaf}))


def booklet_text_area(options: PrintOptions) -> Box:
    leaf, area = _left_leaf(_on_its_side(options))
    if area.width_mm < _NARROWEST_LEAF_MM:
        message = (
            f"half of this paper leaves {max(area.width_mm, 0):.4g} mm between the margins, "
            f"and a booklet's page needs {_NARROWEST_LEAF_MM} mm"
        )
        hint = "choose larger paper or less margin, or add --no-booklet"
        raise InputError(NOWHERE.error("paper-too-small", message, hint))
    return text_area(area, leaf)


def leaves_by_side(total: int) -> list[tuple[int, int]]:
    """The left and right leaf on each side of each sheet, from 0. Those from `total` up are blank."""
    leaves = total + -total % LEAVES_PER_SHEET
    outer_first = ((leaves - 1 - side, side) for side in range(leaves // 2))
    return [(inner, outer) if inner % 2 else (outer, inner) for outer, inner in outer_first]


def booklet_pages(
    game: Game, options: PrintOptions, rulebook: Sequence[Drawing], wanted: Collection[int] | None = None
) -> list[Page]:
    """Both sides of each sheet, or only of the sheets that hold a `wanted` leaf."""
    options = _on_its_side(options)
    footer = Footer(game.title, game.place("title"), typesetter_for(game), options.ink)
    sides = leaves_by_side(len(rulebook))
    pages: list[Page] = []
    for sheet in zip(sides[::2], sides[1::2], strict=True):
        if wanted is None or any(leaf in wanted for side in sheet for leaf in side):
            for side in sheet:
                draw = partial(_spread, side, rulebook, options, footer)
                pages.append(Page(*options.paper, draw, "" if pages else "Rules"))
    return corrected(pages, options)


def _spread(
    indices: tuple[int, ...], rulebook: Sequence[Drawing], options: PrintOptions, footer: Footer
) -> Drawing:
    (leaf, printable), area = _left_leaf(options), booklet_text_area(options)
    box = footer_box(printable._replace(x_mm=area.x_mm, width_mm=area.width_mm))
    marks: list[Mark] = []
    findings = []
    for index, x_mm in zip(indices, (0, leaf.width_mm), strict=True):
        if index < len(rulebook):
            foot = footer.draw(leaf, box, "Rules", f"Page {index + 1} of {len(rulebook)}")
            marks += [Group(in_ink(rulebook[index], options.ink).marks, shift(x_mm + area.x_mm, area.y_mm))]
            marks += [Group(foot.marks, shift(x_mm, 0))]
            findings += [*rulebook[index].findings, *foot.findings]
    return Drawing(*options.paper, tuple(marks), tuple(findings))
