"""The `print` section: the game's own print defaults, which options and a printer's settings override."""

import re
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field, PlainValidator

from pnp.spec.model.papers import PAPERS, PaperValue
from pnp.spec.model.sheet_layout import SheetLayout
from pnp.spec.model.values import (
    BadValue,
    Colour,
    ColourValue,
    GapMm,
    SpecModel,
    parse_offset_mm,
    typed_as,
)

Flip = Literal["long-edge", "short-edge"]
Backs = Literal["none", "long-edge", "short-edge", "fold"]
Guides = Literal["marks", "lines", "crosses", "none"]
Ink = Literal["full", "low", "grey"]

MIN_PRINTABLE_MM = 80
MAX_SCALE_ERROR = 0.1
MAX_BACK_OFFSET_MM = 10


class Pair(NamedTuple):
    """A value for each direction on the page."""

    across: float
    down: float


def edge_of(flip: str) -> str:
    """As a print dialog words it."""
    return flip.replace("-", " ")


def _parts(value: object) -> list[str]:
    parts = value if isinstance(value, list | tuple) else str(value).split(",")
    return [str(part).strip() for part in parts]


def parse_scale(value: object) -> Pair:
    """`99%`, or `99%,100.5%` for across and down."""
    matches = [re.fullmatch(r"(\d{1,3}(?:\.\d+)?) *%", part) for part in _parts(value)]
    shares = [float(match[1]) / 100 for match in matches if match]
    if len(shares) != len(matches) or len(shares) not in (1, 2):
        raise BadValue(f"`{value}` is not a scale", "write `99%`, or `99%,100.5%` for across and down")
    if any(abs(share - 1) > MAX_SCALE_ERROR + 1e-9 for share in shares):
        hint = "choose Actual size in the print dialog, print `pnp calibrate` again, and measure that"
        raise BadValue(f"`{value}` is more than {MAX_SCALE_ERROR:.0%} from true size", hint)
    return Pair(shares[0], shares[-1])


def parse_back_offset(value: object) -> Pair:
    """`1mm,-0.5mm`: across and down."""
    parts = _parts(value)
    if len(parts) != 2:
        raise BadValue(f"`{value}` is not two lengths", "write across and down, such as `1mm,-0.5mm`")
    offset_mm = Pair(*map(parse_offset_mm, parts))
    if max(map(abs, offset_mm)) > MAX_BACK_OFFSET_MM:
        hint = "check the paper size and the flip edge in the print dialog, and read `pnp calibrate` again"
        raise BadValue(f"`{value}` is more than {MAX_BACK_OFFSET_MM}mm", hint)
    return offset_mm


def parse_base_url(value: object) -> str:
    """A folder on the web. It comes back ending in `/`."""
    text = str(value).strip()
    if not re.fullmatch(r"https?://[^/?#\s][^?#]*", text, re.IGNORECASE) or not text.isprintable():
        hint = "write one such as `https://example.org/my-game/`, with no `?` or `#`"
        raise BadValue(f"`{value}` is not the address of a folder on the web", hint)
    return text.rstrip("/").replace(" ", "%20") + "/"


BaseUrl = Annotated[
    str, PlainValidator(parse_base_url), typed_as("string", example="https://example.org/game/")
]


class _Paper(SpecModel):
    paper: PaperValue = PAPERS["a4"]
    """a4, letter, a3, a5, legal or tabloid, with `landscape` after it if wanted, or a size."""
    margin_mm: GapMm = Field(default=6.35, alias="margin")
    """The edge of the paper that the printer cannot reach."""


class Printing(_Paper):
    """How this game prints unless an option says otherwise."""

    backs: Backs | None = None
    """How backs are printed. The default is long-edge for a game that has any."""
    separate_backs: bool = False
    """Also write fronts and backs as two files, for a printer that cannot turn the sheet."""
    bleed_mm: GapMm = Field(default=0.0, alias="bleed")
    """How far art runs past the cut."""
    gap_mm: GapMm | None = Field(default=None, alias="gap")
    """The room between pieces. The default is twice the bleed."""
    guides: Guides = "marks"
    """What shows where to cut."""
    registration: Literal["none", "silhouette", "silhouette-4"] = "none"
    """The marks by which a cutter finds the print: Silhouette's three, or its four."""
    sheet_layout: str = "none"
    """The grid of a label sheet or a die: a name such as `avery-5371`, or a YAML file beside the spec."""
    safe_zone: bool = False
    """Draw the line that text should stay inside, for proofs."""
    ink: Annotated[Ink, BeforeValidator(lambda typed: "grey" if typed == "gray" else typed)] = "full"
    instructions: bool | None = None
    """Print the first page. The default is yes, except for a bare spreadsheet."""
    booklet: bool = False
    """Print the rulebook as a folded booklet, in a file of its own."""
    dpi: int = Field(default=300, ge=10, le=1200)
    """The resolution of PNG pages."""
    cut_colour: ColourValue = Colour(255, 0, 0)
    """Of cuts, in cut files."""
    score_colour: ColourValue = Colour(0, 0, 255)
    """Of folds, in cut files."""
    base_url: BaseUrl = ""
    """Where the Tabletop Simulator files will be uploaded. Without it, they are read from this computer."""


class Printer(_Paper):
    """What belongs to one printer and not to a game: the keys of the settings file."""

    scale: Annotated[Pair, PlainValidator(parse_scale)] = Pair(1, 1)
    """The size at which it prints."""
    back_offset_mm: Annotated[Pair, PlainValidator(parse_back_offset)] = Field(
        default=Pair(0, 0), alias="back_offset"
    )
    """How far right and down its backs land, seen through the front."""


class PrintOptions(Printing, Printer):
    """All that decides how a build prints."""

    _fixed_layout: SheetLayout | None = None

    @property
    def fixed_layout(self) -> SheetLayout | None:
        """What `sheet_layout` names, once its file has been read."""
        return self._fixed_layout

    def on_layout(self, layout: SheetLayout) -> "PrintOptions":
        options = self.model_copy(update={"paper": layout.paper})
        options._fixed_layout = layout
        return options

    @property
    def flip(self) -> Flip | None:
        """The edge that the sheet turns about, when both of its sides are printed."""
        return self.backs if self.backs == "long-edge" or self.backs == "short-edge" else None
