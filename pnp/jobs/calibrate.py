"""Writes the calibration sheet, and keeps a printer's settings."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pnp.diagnostics import InputError, Place
from pnp.export.folder import replace_output
from pnp.export.pdf.document import write_pdf
from pnp.jobs.print_options import option_named, print_options, save_settings
from pnp.sheets.calibration import calibration_pages
from pnp.spec.model.papers import paper_title
from pnp.spec.model.printing import Flip
from pnp.spec.model.values import Size

_FOLDER = "pnp-calibration"


@dataclass(frozen=True)
class Calibration:
    """The result of `pnp calibrate`. `settings` is the file that was saved, if one was."""

    sheet: Path
    flip: Flip
    settings: Path | None

    def to_json(self) -> dict[str, Any]:
        settings = self.settings and str(self.settings)
        return {"ok": True, "sheet": str(self.sheet), "backs": self.flip, "settings": settings}


def calibrate(
    *,
    output: str | Path = "output",
    paper: str | None = None,
    margin: str | None = None,
    backs: str | None = None,
    scale: str | None = None,
    back_offset: str | None = None,
    save: bool = False,
) -> Calibration:
    """The sheet is corrected only by the `scale` and `back_offset` given, never by saved ones, so that
    what is read from an uncorrected sheet is always the whole error.
    """
    typed = {"paper": paper, "margin": margin, "scale": scale, "back_offset": back_offset}
    given = {key: value for key, value in typed.items() if value is not None}
    options, _ = print_options(
        None, {"scale": "100%", "back_offset": "0,0", "backs": backs or "long-edge", **given}
    )
    if (flip := options.flip) is None:
        message, hint = "the calibration sheet is two-sided", "choose `long-edge` or `short-edge`"
        raise InputError(Place(excerpt=f"--backs {backs}").error("options-conflict", message, hint))
    if save and not given:
        hint = "add --scale, --back-offset, --paper or --margin"
        raise InputError(Place(excerpt="--save").error("options-conflict", "there is nothing to save", hint))
    repeated = {"paper": paper and _as_one_word(options.paper), "backs": backs and flip}
    words = [f"{option_named(key)} {value}" for key, value in repeated.items() if value]
    pages = calibration_pages(options, " ".join(["pnp calibrate", *words]))

    def write(draft: Path) -> None:
        with (draft / "calibration.pdf").open("wb") as file:
            write_pdf(pages, file, title="Calibrate your printer", duplex=flip)

    (sheet,) = replace_output(Path(output) / _FOLDER, write)
    return Calibration(sheet, flip, save_settings(given) if save else None)


def _as_one_word(paper: Size) -> str:
    """So that it needs no quotes in a command."""
    return paper_title(paper).lower().replace(" landscape", "-landscape").replace(" ", "")
