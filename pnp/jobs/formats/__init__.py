"""The values of `--format`. Each is a module here that defines `write(export)`, and is listed in FORMATS."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any

from pnp.diagnostics import InputError, Place, suggest
from pnp.jobs.formats.export import Export
from pnp.jobs.print_options import option_named

FORMATS = ("pdf", "svg", "png", "cut", "dxf", "pieces", "tgc", "mpc", "tts")
DEFAULT_FORMATS = ("pdf", "svg")
SHEET_FORMATS = ("pdf", "svg", "png")
_LAID_OUT = (*SHEET_FORMATS, "cut", "dxf")

# What an option does, and the formats that it needs one of.
_NEEDS = {
    "booklet": ("writes PDF files", ("pdf",)),
    "separate_backs": ("writes PDF files", ("pdf",)),
    "bleed": ("is for pages (a print service sets its own)", (*_LAID_OUT, "pieces")),
    "gap": ("spaces the pieces on a sheet", _LAID_OUT),
    "guides": ("draws on sheets", _LAID_OUT),
    "registration": ("draws on sheets", _LAID_OUT),
    "sheet_layout": ("places the pieces on a sheet", _LAID_OUT),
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
            message = f"{option_named(key)} {purpose}, and `{needed[0]}` is not among the formats"
            hint = f"leave it out, or write `--format {needed[0]},{typed}`"
            faults.append(place.error("options-conflict", message, hint))
    if faults:
        raise InputError(*faults)
    return names


def write_format(name: str, export: Export) -> None:
    """Imported on use, so that a plain build does not wait for PDFium."""
    import_module(f"{__name__}.{name}").write(export)
