"""The last step for every page: the correction for one printer's scale and offset."""

from dataclasses import replace

from pnp.draw.drawing import Drawing, Group
from pnp.draw.geometry import IDENTITY, Transform, shift
from pnp.sheets.page import Page
from pnp.sheets.placement import Turnover
from pnp.spec.model.printing import PrintOptions


def corrected(pages: list[Page], options: PrintOptions) -> list[Page]:
    return [
        _with_correction(page, _correction(options, is_back=index % 2 == 1))
        for index, page in enumerate(pages)
    ]


def _with_correction(page: Page, correction: Transform) -> Page:
    if correction == IDENTITY:
        return page

    def draw() -> Drawing:
        drawing = page.draw()
        return replace(drawing, marks=(Group(drawing.marks, correction),))

    return replace(page, draw=draw, correction=correction)


def _correction(options: PrintOptions, is_back: bool) -> Transform:
    """The offset was read through the front, from where one of the back's two axes runs the other way."""
    x_mm = y_mm = 0.0
    if is_back and options.flip:
        across_mm, down_mm = options.back_offset_mm
        about_vertical = Turnover.for_flip(options.paper, options.flip).about_vertical
        x_mm, y_mm = (across_mm, -down_mm) if about_vertical else (-across_mm, down_mm)
    middle_x_mm, middle_y_mm = options.paper.width_mm / 2, options.paper.height_mm / 2
    enlarge = Transform(a=1 / options.scale.across, d=1 / options.scale.down)
    return shift(x_mm - middle_x_mm, y_mm - middle_y_mm).then(enlarge).then(shift(middle_x_mm, middle_y_mm))
