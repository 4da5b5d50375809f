"""A saved object for Tabletop Simulator."""

import io
from dataclasses import replace

from pnp.export.pdf.document import write_pdf
from pnp.export.tts.assets import local_address
from pnp.export.tts.saved_object import write_saved_object
from pnp.jobs.formats.export import Export
from pnp.jobs.output_folder import folder_name
from pnp.spec.model.printing import PrintOptions


def write(export: Export) -> None:
    game, options = export.printout.game, export.printout.options
    findings = write_saved_object(
        game,
        export.pieces,
        export.folder / "tts" / f"{folder_name(game)}.json",
        address=options.base_url or local_address(export.destination / "tts"),
        rules_pdf=_rules_pdf(export),
        ink=options.ink,
        with_zones=not export.printout.is_partial,
        progress=export.progress,
    )
    export.keep_with_faces(findings)


def _rules_pdf(export: Export) -> bytes | None:
    """For the screen, so without this printer's settings."""
    printout = export.printout
    if not printout.has_rulebook:
        return None
    options = PrintOptions().model_copy(update={"paper": printout.options.paper, "ink": printout.options.ink})
    file = io.BytesIO()
    pages = replace(printout, options=options, cutouts=(), wanted_rules=None).pages
    write_pdf(export.watched(pages), file, title=printout.game.title)
    return file.getvalue()
