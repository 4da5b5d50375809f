"""A whole map as a figure for the rulebook, lettered afresh so that its names and legend can be read."""

from pnp.draw.drawing import Drawing, Use
from pnp.draw.geometry import shift
from pnp.draw.maps.legend import Legend
from pnp.draw.maps.painter import MapPainter
from pnp.draw.maps.plan import STEP
from pnp.draw.templates.faces import Faces
from pnp.spec.model.boards import Board, HexBoard
from pnp.spec.model.values import Size

_GAP_MM = 2.0


def map_figure(faces: Faces, name: str, component: Board | HexBoard, within: Size) -> Drawing:
    """No larger than life. The legend is left out where it would take over half of the room."""
    cell_mm = faces.game.cell_mm
    true_step_mm = min(component.hexagon(cell_mm)) if isinstance(component, HexBoard) else cell_mm
    painter = MapPainter(faces, name, true_step_mm)
    legend, field = Legend(painter, name, within.width_mm), painter.plan.field
    has_legend = component.legend and 0 < legend.box.height_mm < within.height_mm / 2
    foot_mm = (legend.box.height_mm + _GAP_MM) * has_legend
    factor = min(within.width_mm / field.width_mm, (within.height_mm - foot_mm) / field.height_mm)
    painted = painter.draw(min(true_step_mm, factor * STEP), None)
    marks = [Use(painted, shift((within.width_mm - painted.width_mm) / 2, 0))]
    marks += [Use(legend.draw(), shift(0, painted.height_mm + _GAP_MM))] if has_legend else []
    return Drawing(within.width_mm, painted.height_mm + foot_mm, tuple(marks))
