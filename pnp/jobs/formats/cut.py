"""SVG files for a cutter or a laser."""

from functools import partial

from pnp.diagnostics import NOWHERE, InputError
from pnp.export.cut.files import write_cut_files
from pnp.export.cut.svg import cuts_as_svg
from pnp.jobs.formats.export import Export


def write(export: Export) -> None:
    options, pages = export.printout.options, export.printout.pages
    if options.cut_colour.hex == options.score_colour.hex:
        message = (
            f"cuts and scores are both {options.cut_colour.hex}, so a cutter would cut through the folds"
        )
        hint = "give --cut-colour and --score-colour different colours"
        raise InputError(NOWHERE.error("options-conflict", message, hint))
    encode = partial(cuts_as_svg, cut=options.cut_colour, score=options.score_colour)
    write_cut_files(pages, export.subfolder("cut"), "svg", encode, export.progress)
