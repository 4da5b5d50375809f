"""A game's pieces and pages, ready to draw. Nothing is written, and a piece is drawn only when asked for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pnp.diagnostics import CheckError, Finding, InputError, Place, has_errors
from pnp.draw.art.game_art import GameArt
from pnp.draw.drawing import Drawing
from pnp.draw.geometry import Box
from pnp.draw.piece import Piece, unmounted
from pnp.draw.pieces import pieces_of
from pnp.export.folder import PARTIAL
from pnp.export.manifest import read_manifest
from pnp.export.trimmed_piece import how_to_add_backs
from pnp.games.family import art_of
from pnp.jobs.print_options import option_named, print_options
from pnp.jobs.proofs import prove
from pnp.jobs.selection import Obsolete, changed_since, pick
from pnp.sheets.booklet import LEAVES_PER_SHEET, booklet_pages, booklet_text_area
from pnp.sheets.cutout import Cutout, cutout_of
from pnp.sheets.document import Contents, paginate, text_area
from pnp.sheets.page import Page
from pnp.sheets.paper import printable_area
from pnp.sheets.sheet_limit import check_flat_pieces
from pnp.spec.model.game import Game
from pnp.spec.model.printing import PrintOptions
from pnp.spec.model.values import Size


@dataclass(frozen=True)
class Printout:
    """`pieces` are the whole game's, and `cutouts` those to print. `findings` are known before drawing."""

    game: Game
    art: GameArt
    options: PrintOptions
    pieces: Sequence[Piece]
    cutouts: Sequence[Cutout]
    is_partial: bool
    has_rulebook: bool
    obsolete: Sequence[Obsolete]
    findings: Sequence[Finding]

    @cached_property
    def pages(self) -> list[Page]:
        area = text_area(printable_area(self.options), self.options.paper)
        rulebook = [] if self.options.booklet else self._rulebook(area)
        has_first_page = self.options.instructions and not self.is_partial
        return paginate(
            self.game, self.options, self.cutouts, rulebook, self._first_page if has_first_page else None
        )

    @cached_property
    def booklet(self) -> list[Page]:
        if not self.options.booklet:
            return []
        leaves = self._rulebook(booklet_text_area(self.options), LEAVES_PER_SHEET)
        return booklet_pages(self.game, self.options, leaves)

    def _rulebook(self, area: Box, pages_per_sheet: int = 1) -> list[Drawing]:
        if not self.has_rulebook:
            return []
        from pnp.draw.book.rulebook import rulebook_pages

        return rulebook_pages(self.game, self.art, self.pieces, area.size, pages_per_sheet)

    def _first_page(self, area: Size, contents: Contents) -> Drawing:
        from pnp.draw.book.first_page import first_page

        art = GameArt(self.game) if self.options.ink == "low" else self.art  # With no art, the title centres.
        return first_page(self.game, art, self.pieces, area, *contents)


def printout_of(
    game: Game,
    given: Mapping[str, Any] | None = None,
    *,
    only: Sequence[str] = (),
    since: Path | None = None,
    force: bool = False,
) -> Printout:
    """`given` holds print options as typed. Raises CheckError where a proof fails, unless forced."""
    given = {key: value for key, value in (given or {}).items() if value is not None}
    options, findings = print_options(game, given)
    picked = pick(game, only) if only else None
    if not only and since is None:
        check_flat_pieces(game, options)
    art = art_of(game)
    pieces = pieces_of(game, art)
    findings = [*game.notes, *findings, *prove(game, pieces, printable_area(options).size)]
    if has_errors(findings) and not force:
        raise CheckError(*findings)
    has_rulebook = game.rulebook is not None and (picked.rulebook if picked else since is None)
    options = _settled(game, options, given, has_rulebook)
    if options.backs != "none":
        pieces = [unmounted(piece) if piece.reverse else piece for piece in pieces]
    cutouts = [
        cutout_of(number, piece, with_back=options.backs != "none")
        for number, piece in enumerate(pieces, 1)
        if picked is None or picked.has(piece.copy.component, piece.copy.name)
    ]
    obsolete: list[Obsolete] = []
    if since:
        name, printed = read_manifest(since)
        findings += _doubts_about(since, name, game)
        printed = [old for old in printed if picked is None or picked.has(old.component, old.name)]
        cutouts, obsolete = changed_since(cutouts, printed)
    elif not cutouts and not (picked and has_rulebook):
        message, hint = "there is nothing to print: every count is 0", "give an item a count of 1 or more"
        raise InputError(game.place("components").error("nothing-to-print", message, hint))
    if options.backs != "none" and not any(cutout.behind for cutout in cutouts):
        findings += _no_backs(game, given) if cutouts else ()
        options = options.model_copy(update={"backs": "none", "separate_backs": False})
    is_partial = bool(only or since)
    return Printout(game, art, options, pieces, cutouts, is_partial, has_rulebook, obsolete, findings)


def _settled(game: Game, options: PrintOptions, given: Mapping[str, Any], has_rulebook: bool) -> PrintOptions:
    """Fills in the defaults that depend on the game. A default gives way to an option; two options cannot."""
    asks = {"separate_backs": options.separate_backs, "back_offset": any(options.back_offset_mm)}
    needs_flip = [key for key, is_set in asks.items() if is_set and key in given]
    if options.backs is None or (
        "separate_backs" in needs_flip and "backs" not in given and not options.flip
    ):
        options = options.model_copy(update={"backs": "long-edge"})
    faults = []
    for key in needs_flip if not options.flip else ():
        message = f"this is for two-sided printing, and backs are set to `{options.backs}`"
        faults.append(_conflict(key, message, "add `--backs long-edge` or `--backs short-edge`"))
    if given.get("booklet") and not has_rulebook:
        hint = "add `--only rulebook`" if game.rulebook else "name a Markdown file: `--set rulebook=rules.md`"
        faults.append(_conflict("booklet", "this build has no rulebook to make a booklet of", hint))
    if faults:
        raise InputError(*faults)
    instructions = not game.document.is_bare_table if options.instructions is None else options.instructions
    return options.model_copy(
        update={
            "separate_backs": options.separate_backs and options.flip is not None,
            "booklet": options.booklet and has_rulebook,
            "instructions": instructions,
        }
    )


def _conflict(key: str, message: str, hint: str) -> Finding:
    return Place(excerpt=option_named(key)).error("options-conflict", message, hint)


def _no_backs(game: Game, given: Mapping[str, Any]) -> Iterator[Finding]:
    if "backs" in given or given.get("separate_backs"):
        message = "none of these pieces has a back, so the pages are one-sided"
        yield Place().warning("no-backs", message, how_to_add_backs(game))


def _doubts_about(manifest: Path, name: str, game: Game) -> Iterator[Finding]:
    place, hint = Place(str(manifest)), "give the manifest of the full set that you printed"
    if name != game.name:
        yield place.warning("other-manifest", f"this manifest is for `{name}`, not `{game.name}`", hint)
    elif PARTIAL in (manifest.name, manifest.parent.name):
        yield place.warning("other-manifest", "this manifest lists only a part of the game", hint)
