"""The sheets as one PDF, with the booklet and the separate fronts and backs where they are asked for."""

from collections.abc import Sequence

from pnp.export.pdf.document import write_pdf
from pnp.jobs.formats.export import Export
from pnp.jobs.output_folder import folder_name
from pnp.sheets.booklet import BOOKLET_FLIP
from pnp.sheets.page import Page
from pnp.spec.model.printing import Flip


def write(export: Export) -> None:
    game, options, pages = export.printout.game, export.printout.options, export.pages

    def save(suffix: str, pages: Sequence[Page], flip: Flip | None) -> None:
        if pages:
            with (export.folder / f"{folder_name(game)}{suffix}.pdf").open("wb") as file:
                write_pdf(pages, file, title=game.title, duplex=flip or "one-sided", progress=export.progress)

    save("", pages, options.flip)
    save("-booklet", export.watched(export.printout.booklet), BOOKLET_FLIP)
    if options.separate_backs:
        save("-fronts", pages[::2], None)
        save("-backs", pages[1::2], None)
