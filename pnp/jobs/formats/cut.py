"""Files for a cutter or a laser."""

from pnp.diagnostics import NOWHERE, InputError
from pnp.export.cut.files import write_cut_files
from pnp.jobs.formats.export import Export


def write(export: Export) -> None:
    options, pages = export.printout.options, export.printout.pages
    if options.cut_colour.hex == options.score_colour.hex:
        message = (
            f"cuts and scores are both {options.cut_colour.hex}, so a cutter would cut through the folds"
        )
        hint = "give --cut-colour and --score-colour different colours"
        raise InputError(NOWHERE.error("options-conflict", message, hint))
    folder = export.subfolder("cut")
    write_cut_files(
        pages, folder, cut=options.cut_colour, score=options.score_colour, progress=export.progress
    )
