"""Images for MakePlayingCards."""

from pnp.export.services.catalogue import MAKE_PLAYING_CARDS
from pnp.export.services.order import write_order
from pnp.jobs.formats.export import Export


def write(export: Export) -> None:
    game, ink, folder = export.printout.game, export.printout.options.ink, export.folder / "mpc"
    export.keep_with_faces(write_order(game, export.pieces, MAKE_PLAYING_CARDS, folder, ink, export.progress))
