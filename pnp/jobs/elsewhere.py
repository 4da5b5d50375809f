"""The formats that are not for a home printer: cutters, print services and Tabletop Simulator."""

import io
from dataclasses import replace

from pnp.diagnostics import NOWHERE, Finding, InputError
from pnp.draw.piece import Piece
from pnp.export.cut.files import write_cut_files
from pnp.export.pdf.document import write_pdf
from pnp.export.piece_pages import piece_pages
from pnp.export.services.catalogue import MAKE_PLAYING_CARDS, THE_GAME_CRAFTER, Service
from pnp.export.services.order import write_order
from pnp.export.tts.assets import local_address
from pnp.export.tts.saved_object import write_saved_object
from pnp.jobs.export import Export, folder_name
from pnp.sheets.cutout import cutout_of
from pnp.spec.printing import PrintOptions

_SHOP_BLEED_MM = 3.0


def cut(export: Export) -> None:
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


def pieces(export: Export) -> None:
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


def tgc(export: Export) -> None:
    _order(export, THE_GAME_CRAFTER, "tgc")


def mpc(export: Export) -> None:
    _order(export, MAKE_PLAYING_CARDS, "mpc")


def tts(export: Export) -> None:
    game, options = export.printout.game, export.printout.options
    findings = write_saved_object(
        game,
        _pieces(export),
        export.folder / "tts" / f"{folder_name(game)}.json",
        address=options.base_url or local_address(export.destination / "tts"),
        rules_pdf=_rules_pdf(export),
        ink=options.ink,
        progress=export.progress,
    )
    _keep(export, findings)


def _order(export: Export, service: Service, name: str) -> None:
    game, ink = export.printout.game, export.printout.options.ink
    _keep(export, write_order(game, _pieces(export), service, export.folder / name, ink, export.progress))


def _pieces(export: Export) -> list[Piece]:
    return [cutout.piece for cutout in export.printout.cutouts]


def _keep(export: Export, findings: list[Finding]) -> None:
    """With the faults in the faces, which no page has drawn here."""
    for piece in _pieces(export):
        front = cutout_of(0, piece, with_back=True)
        findings += [*front.findings(), *(front.behind.findings() if front.behind else ())]
    if (ink := export.printout.options.ink) != "full":
        message = f"the images for print services and Tabletop Simulator are in {ink} ink too"
        findings.append(NOWHERE.warning("ink-saved", message, "add `--ink full` for their full colour"))
    export.findings.update(dict.fromkeys(findings))


def _rules_pdf(export: Export) -> bytes | None:
    """For the screen, so without this printer's settings."""
    printout = export.printout
    if not printout.has_rulebook:
        return None
    options = PrintOptions().model_copy(update={"paper": printout.options.paper, "ink": printout.options.ink})
    file = io.BytesIO()
    pages = replace(printout, options=options, cutouts=()).pages
    write_pdf(export.watched(pages), file, title=printout.game.title)
    return file.getvalue()
