"""Finds the file that `--sheet-layout` names, and checks a game against the layout in it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pnp.diagnostics import Finding, InputError, Place, suggest
from pnp.draw.piece import Piece
from pnp.sheets import fixed_sheets
from pnp.sheets.cutout import cutout_of
from pnp.spec.model.document import SPEC_SUFFIXES
from pnp.spec.model.game import Game
from pnp.spec.model.printing import PrintOptions
from pnp.spec.model.sheet_layout import SheetLayout
from pnp.spec.reading.text_files import beside

MAX_LAYOUT_BYTES = 100_000
_BUNDLED = Path(fixed_sheets.__file__).with_name("fixed_layouts")


def layout_file(name: str, folder: Path | None, place: Place) -> Path:
    """A bundled layout's file, or the user's own: beside the spec in `folder`, or else as typed."""
    if name.lower().endswith(SPEC_SUFFIXES):
        return beside(folder, name, place) if folder else Path(name)
    bundled = {file.stem: file for file in sorted(_BUNDLED.glob("*.yaml"))}
    if file := bundled.get("-".join(name.lower().split())):
        return file
    hint = suggest(name, bundled)
    hint += "" if hint.endswith("?") else ", or name a `.yaml` file that describes yours"
    raise InputError(place.error("unknown-sheet-layout", f"there is no sheet layout `{name}`", hint))


def layout_findings(game: Game, pieces: Sequence[Piece], options: PrintOptions) -> Iterator[Finding]:
    """Names what will not be in a slot, or may be cut off. Raises InputError if nothing is in one."""
    if (layout := options.fixed_layout) is None:
        return
    samples = {piece.copy.component: cutout_of(0, piece, with_back=False) for piece in pieces}
    others = [name for name, cutout in samples.items() if not fixed_sheets.fills_a_slot(cutout, layout)]
    slots = f"the {_exact_size(layout)} slots of `{options.sheet_layout}`"
    if others:
        place = game.place("components", others[0])
        resize = f'`--set "components.{others[0]}.size={_exact_size(layout)}"`'
        if len(others) == len(samples):
            hint = f"give a component that size, as with {resize}, or choose another layout"
            page_hint = (
                f"in the spec, give a component `size: {_exact_size(layout)}`, or choose another layout"
            )
            message = f"no piece of {game.title} fills {slots}"
            raise InputError(place.error("not-in-a-slot", message, hint, page_hint=page_hint))
        names = ", ".join(f"`{name}`" for name in others)
        message = f"only some pieces fill {slots}: ordinary pages hold {names}"
        yield place.warning("not-in-a-slot", message, "print those pages on plain paper or card")
    for name, cutout in samples.items() if layout.shape == "round" else ():
        if name not in others and cutout.is_boxy:
            message = f"{slots} are round, so the pieces of `{name}` will lose their corners"
            hint = f"make them round, as with `--set components.{name}.shape=round`"
            page_hint = "make them round, with `shape: round` in the spec"
            yield game.place("components", name).warning("not-in-a-slot", message, hint, page_hint=page_hint)
    grid = fixed_sheets.grid_box(layout)
    right_mm, bottom_mm = layout.paper.width_mm - grid.right_mm, layout.paper.height_mm - grid.bottom_mm
    if (edge_mm := round(min(grid.x_mm, grid.y_mm, right_mm, bottom_mm), 2)) < options.margin_mm:
        message = f"{slots} come within {edge_mm:g} mm of the paper's edge, which a printer may not reach"
        hint = "try one on plain paper first; a smaller --margin says that yours does"
        page_hint = hint.replace("--margin", "`margin` under `print` in the spec")
        yield Place().finding("note", "slot-in-margin", message, hint, page_hint=page_hint)


def _exact_size(layout: SheetLayout) -> str:
    return "{:g} x {:g}mm".format(*(round(mm, 2) for mm in layout.size))
