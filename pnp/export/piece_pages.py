"""One piece to a page, for a print shop that makes up its own sheets."""

from collections.abc import Iterator, Sequence
from functools import partial

from pnp.draw.drawing import Drawing, Group, Mark, Shape
from pnp.draw.geometry import shift
from pnp.sheets.bleed import art_with_bleed
from pnp.sheets.cutout import Cutout, cutout_of
from pnp.sheets.guides import MARK_LINE
from pnp.sheets.page import Page
from pnp.spec.model.game import Game
from pnp.spec.model.printing import Ink


def piece_pages(
    game: Game, cutouts: Sequence[Cutout], *, bleed_mm: float, ink: Ink, with_backs: bool
) -> Iterator[Page]:
    """Each front, then its back. Where only some of a component have backs, the rest get a blank one."""
    wholes = [cutout_of(cutout.id, cutout.piece, with_backs) for cutout in cutouts]
    two_sided = {cutout.piece.copy.component for cutout in wholes if cutout.behind}
    previous = None
    for cutout in wholes:
        component, paper = cutout.piece.copy.component, cutout.box.inset(-bleed_mm).size
        bookmark = game.component_title(component) if component != previous else ""
        yield Page(*paper, partial(_draw, cutout, bleed_mm, ink), bookmark)
        if cutout.behind:
            yield Page(*paper, partial(_draw, cutout.behind, bleed_mm, ink))
        elif component in two_sided:
            yield Page(*paper, partial(Drawing, *paper, ()))
        previous = component


def _draw(cutout: Cutout, bleed_mm: float, ink: Ink) -> Drawing:
    """A net has no bleed, and no trim box can tell its shape, so its outline is drawn."""
    marks: list[Mark] = [art_with_bleed(cutout, bleed_mm if cutout.can_bleed else 0, ink)]
    if cutout.outline and not cutout.can_bleed:
        marks.append(Shape(cutout.outline, stroke=MARK_LINE))
    on_page = Group(tuple(marks), shift(bleed_mm, bleed_mm))
    return Drawing(*cutout.box.inset(-bleed_mm).size, (on_page,), tuple(cutout.findings()))
