"""A PDF with one piece a page, for a print shop."""

from pnp.export.pdf.document import write_pdf
from pnp.export.piece_pages import piece_pages
from pnp.jobs.formats.export import Export
from pnp.jobs.output_folder import folder_name

_SHOP_BLEED_MM = 3.175  # An eighth of an inch, which DriveThruCards needs.


def write(export: Export) -> None:
    """A shop prints both sides, whatever the spec says of a home printer."""
    game, options = export.printout.game, export.printout.options
    bleed_mm = options.bleed_mm if "bleed_mm" in options.model_fields_set else _SHOP_BLEED_MM
    with_backs = export.given.get("backs") != "none"
    cutouts = export.printout.cutouts
    if pages := list(piece_pages(game, cutouts, bleed_mm=bleed_mm, ink=options.ink, with_backs=with_backs)):
        with (export.folder / f"{folder_name(game)}-pieces.pdf").open("wb") as file:
            write_pdf(
                export.watched(pages), file, title=game.title, bleed_mm=bleed_mm, progress=export.progress
            )
