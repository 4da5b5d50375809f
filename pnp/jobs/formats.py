"""The values of `--format`. To add one, write a function that takes an Export, and list it in FORMATS."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from typing import Any

from pnp.diagnostics import InputError, Place, suggest
from pnp.export.pdf.document import write_pdf
from pnp.jobs.export import Export, folder_name
from pnp.sheets.booklet import BOOKLET_FLIP
from pnp.sheets.page import Page
from pnp.spec.printing import Flip

Writer = Callable[[Export], None]


def _pdf(export: Export) -> None:
    game, options, pages = export.printout.game, export.printout.options, export.pages

    def write(suffix: str, pages: Sequence[Page], flip: Flip | None) -> None:
        if pages:
            with (export.folder / f"{folder_name(game)}{suffix}.pdf").open("wb") as file:
                write_pdf(pages, file, title=game.title, duplex=flip, progress=export.progress)

    write("", pages, options.flip)
    write("-booklet", export.watched(export.printout.booklet), BOOKLET_FLIP)
    if options.separate_backs:
        write("-fronts", pages[::2], None)
        write("-backs", pages[1::2], None)


def _svg(export: Export) -> None:
    from pnp.export.svg import write_svgs

    write_svgs(export.pages, export.subfolder("svg"), progress=export.progress)


def _png(export: Export) -> None:
    from pnp.export.png import write_pngs

    dpi = export.printout.options.dpi
    write_pngs(export.pages, export.subfolder("png"), dpi=dpi, progress=export.progress)


def _elsewhere(name: str) -> Writer:
    """Imported on use, so that a plain build does not wait for PDFium."""
    return lambda export: getattr(import_module("pnp.jobs.elsewhere"), name)(export)


FORMATS: dict[str, Writer] = {
    "pdf": _pdf,
    "svg": _svg,
    "png": _png,
    **{name: _elsewhere(name) for name in ("cut", "pieces", "tgc", "mpc", "tts")},
}
DEFAULT_FORMATS = ("pdf", "svg")
SHEET_FORMATS = ("pdf", "svg", "png")

# What an option does, and the formats that it needs one of.
_NEEDS = {
    "booklet": ("writes PDF files", ("pdf",)),
    "separate_backs": ("writes PDF files", ("pdf",)),
    "bleed": ("is for pages (a print service sets its own)", (*SHEET_FORMATS, "cut", "pieces")),
    "gap": ("spaces the pieces on a sheet", (*SHEET_FORMATS, "cut")),
    "guides": ("draws on sheets", (*SHEET_FORMATS, "cut")),
    "safe_zone": ("draws on sheets", SHEET_FORMATS),
    "dpi": ("is for PNG pages (other images have fixed sizes)", ("png", "pdf", "svg")),
    "cut_colour": ("is for cut files", ("cut",)),
    "score_colour": ("is for cut files", ("cut",)),
    "base_url": ("is for Tabletop Simulator", ("tts",)),
}


def formats_named(formats: str | Iterable[str], given: Mapping[str, Any]) -> list[str]:
    """Each of `formats` may list several, with commas. `given` holds the print options."""
    typed = formats if isinstance(formats, str) else ",".join(formats)
    names = list(dict.fromkeys(typed.lower().replace(",", " ").split() or [typed]))
    place = Place(excerpt=f"--format {typed}")
    faults = [
        place.error("unknown-format", f"`{name}` is not a format that pnp writes", suggest(name, FORMATS))
        for name in names
        if name not in FORMATS
    ]
    for key, (purpose, needed) in _NEEDS.items() if not faults else ():
        if given.get(key) and not set(needed).intersection(names):
            message = f"--{key.replace('_', '-')} {purpose}, and `{needed[0]}` is not among the formats"
            hint = f"leave it out, or write `--format {needed[0]},{typed}`"
            faults.append(place.error("options-conflict", message, hint))
    if faults:
        raise InputError(*faults)
    return names
