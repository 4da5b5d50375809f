"""A two-sided sheet from which to read a printer's scale, and how far its backs miss their fronts."""

from collections.abc import Iterator
from functools import partial

from pnp.diagnostics import NOWHERE, InputError
from pnp.draw.art.lettering import SMALLEST_PT
from pnp.draw.drawing import BLACK, Drawing, Group, Mark, Shape, Stroke
from pnp.draw.geometry import Box, Line, Point, shift, strokes, turn
from pnp.draw.text.markup import spans_of
from pnp.draw.text.style import DISPLAY, TextStyle
from pnp.draw.text.typesetter import Typesetter
from pnp.sheets.guides import MARK_LINE
from pnp.sheets.page import Page
from pnp.sheets.paper import printable_area
from pnp.sheets.printer_correction import corrected
from pnp.spec.model.papers import paper_title
from pnp.spec.model.printing import MAX_BACK_OFFSET_MM, PrintOptions, edge_of

RULER_MM = 100  # So that its measured length in mm is the scale in percent.
_SIZE_MM = 180.0
_GAUGE_DISTANCE_MM = 16.0
_CROSS_ARM_MM = 30.0
_BODY = TextStyle(size_pt=9.5, line_height=1.3)
_SMALL = TextStyle(size_pt=SMALLEST_PT, align="centre")


def calibration_pages(options: PrintOptions, command: str) -> list[Page]:
    """The gauges and the cross lie about the paper's centre, which no way of turning the sheet moves.

    `command` writes this sheet again, and is shown on it with the readings added.
    """
    area = printable_area(options)
    if min(area.width_mm, area.height_mm) < _SIZE_MM:
        message = f"the calibration sheet needs {_SIZE_MM:g} mm each way inside the margins"
        hint = "calibrate with `--paper a4` or `--paper letter`, and a --margin of 15mm or less"
        raise InputError(NOWHERE.error("paper-too-small", message, hint))
    typesetter, to_centre = Typesetter(), shift(*area.centre)

    def page(name: str, marks: Iterator[Mark]) -> Page:
        return Page(*options.paper, partial(Drawing, *options.paper, (Group(tuple(marks), to_centre),)), name)

    front = _front(options, command, typesetter)
    return corrected([page("Front", front), page("Back", _back(typesetter))], options)


def _front(options: PrintOptions, command: str, typesetter: Typesetter) -> Iterator[Mark]:
    edge = edge_of(str(options.flip))
    half_mm = _SIZE_MM / 2

    def words(text: str, box: Box) -> tuple[Mark, ...]:
        return typesetter.fit(spans_of(text, _BODY), _BODY, box, min_size_pt=SMALLEST_PT).marks

    yield from typesetter.label("CALIBRATE YOUR PRINTER", TextStyle(DISPLAY, 20), (-half_mm, -83)).marks
    yield from words(
        f"**1. Print** both pages on one sheet of {paper_title(options.paper)} at actual size (100%), "
        f"flipping on the {edge}.\n"
        f"**2. Scale.** Measure rulers A and B. Each should be {RULER_MM} mm. "
        "Its length in mm is your scale in percent.\n"
        "**3. Offset.** Hold the sheet up to a light with this side towards you. Read where the cross on the "
        "back passes through gauges X and Y. If it is hard to see, prick through its lines with a pin.",
        Box(-half_mm, -78, _SIZE_MM, 26),
    )
    yield from _ruler("A", typesetter, (-RULER_MM / 2, 44), 0)
    yield from _ruler("B", typesetter, (-72, -RULER_MM / 2), 90)
    yield from _gauge("X", typesetter, is_across=True)
    yield from _gauge("Y", typesetter, is_across=False)
    yield from words(
        "A ______ mm      B ______ mm      X ______ mm      Y ______ mm\n\n"
        "**4. Keep** your readings for every build. For A = 99.5, B = 100, X = 1 and Y = -0.5:\n"
        f"**{command} --scale 99.5%,100% --back-offset 1mm,-0.5mm --save**\n"
        f"That also writes this sheet again, corrected. Print it to check: it should read {RULER_MM}, "
        f"{RULER_MM}, 0 and 0.",
        Box(-half_mm, 62, _SIZE_MM, half_mm - 62),
    )


def _back(typesetter: Typesetter) -> Iterator[Mark]:
    arm_mm = _CROSS_ARM_MM
    yield _lines([((-arm_mm, 0), (arm_mm, 0)), ((0, -arm_mm), (0, arm_mm))], Stroke(BLACK, 0.3))
    text = "The back of the calibration sheet. Read it through the front."
    yield from typesetter.label(text, _BODY._replace(align="centre"), (0, arm_mm + 6)).marks


def _lines(lines: list[Line], stroke: Stroke = MARK_LINE) -> Shape:
    return Shape(strokes(lines), stroke=stroke)


def _tick_mm(index: int, every: tuple[int, int]) -> float:
    return 4.5 if index % every[1] == 0 else 3.2 if index % every[0] == 0 else 2


def _ruler(name: str, typesetter: Typesetter, start: Point, turn_deg: int) -> Iterator[Mark]:
    ticks: list[Line] = [((mm, 0), (mm, _tick_mm(mm, (5, 10)))) for mm in range(RULER_MM + 1)]
    marks: list[Mark] = [_lines([((0, 0), (RULER_MM, 0)), *ticks])]
    for mm in range(0, RULER_MM + 1, 10):
        marks += typesetter.label(str(mm), _SMALL, (mm, 7.5)).marks
    title = _BODY._replace(bold=True, align="centre")
    marks += typesetter.label(f"Ruler {name}", title, (RULER_MM / 2, -2)).marks
    yield Group(tuple(marks), turn(turn_deg).then(shift(*start)))


def _gauge(name: str, typesetter: Typesetter, *, is_across: bool) -> Iterator[Mark]:
    """Ticks every half millimetre, counting up to the right, or down the page."""

    def at(along_mm: float, out_mm: float) -> Point:
        away_mm = -_GAUGE_DISTANCE_MM - out_mm
        return (along_mm, away_mm) if is_across else (away_mm, along_mm)

    halves = range(-2 * MAX_BACK_OFFSET_MM, 2 * MAX_BACK_OFFSET_MM + 1)
    yield _lines([(at(half / 2, 0), at(half / 2, _tick_mm(half, (2, 10)))) for half in halves])
    for mm in range(-MAX_BACK_OFFSET_MM, MAX_BACK_OFFSET_MM + 1, 5):
        yield from typesetter.label(f"{mm:+}" if mm else "0", _SMALL, at(mm, 7.5), "middle").marks
    title = _BODY._replace(bold=True, align="centre")
    yield from typesetter.label(f"Gauge {name}", title, at(0, 17 if is_across else 23), "middle").marks
