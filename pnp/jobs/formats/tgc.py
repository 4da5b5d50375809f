"""Images for The Game Crafter."""

from pnp.export.services.catalogue import THE_GAME_CRAFTER
from pnp.export.services.order import write_order
from pnp.jobs.formats.export import Export


def write(export: Export) -> None:
    game, ink, folder = export.printout.game, export.printout.options.ink, export.folder / "tgc"
    export.keep_with_faces(write_order(game, export.pieces, THE_GAME_CRAFTER, folder, ink, export.progress))
