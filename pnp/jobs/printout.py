"""A game's pieces and pages, ready to draw. Nothing is written, and a piece is drawn only when asked for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from pnp.diagnostics import CheckError, Finding, InputError, Place, has_errors
from pnp.draw.art.game_art import GameArt
from pnp.draw.drawing import Drawing
from pnp.draw.piece import Piece, unmounted
from pnp.draw.pieces import pieces_of
from pnp.export.manifest import Binding, InBox, PrintedRulebook, read_manifest
from pnp.export.trimmed_piece import how_to_add_backs
from pnp.games.family import art_of
from pnp.jobs.print_options import option_named, print_options
from pnp.jobs.proofs import prove
from pnp.jobs.reprint import (
    Obsolete,
    Typeset,
    as_printed,
    changed_pages,
    changed_pieces,
    doubts_about,
    printed_rulebook,
)
from pnp.jobs.selection import Picked, pick
from pnp.jobs.sheet_layouts import layout_findings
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
    """What a build prints. `pieces` are the whole game's, and `cutouts` those to print.

    `findings` are known before drawing. `picked` is what `--only` named. After `--changed-since`, `kept` is
    what stays in the box, and `wanted_rules` lists the rulebook's pages to print, from 0.
    """

    game: Game
    art: GameArt
    options: PrintOptions
    pieces: Sequence[Piece]
    cutouts: Sequence[Cutout]
    typeset: Typeset
    has_rulebook: bool
    findings: Sequence[Finding]
    picked: Picked | None = None
    kept: InBox | None = None
    wanted_rules: Sequence[int] | None = None
    obsolete: Sequence[Obsolete] = ()

    @property
    def is_partial(self) -> bool:
        return self.picked is not None or self.kept is not None

    @cached_property
    def pages(self) -> list[Page]:
        first_page = self._first_page if self.options.instructions and not self.is_partial else None
        if self.options.booklet or not self.has_rulebook:
            return paginate(self.game, self.options, self.cutouts, (), first_page)
        rulebook = self.typeset(_binding(self.options))
        return paginate(self.game, self.options, self.cutouts, rulebook, first_page, self.wanted_rules)

    @cached_property
    def booklet(self) -> list[Page]:
        if not (self.options.booklet and self.has_rulebook):
            return []
        return booklet_pages(self.game, self.options, self.typeset(_binding(self.options)), self.wanted_rules)

    def rulebook_in_box(self, before: InBox | None = None) -> PrintedRulebook | None:
        """The rulebook that the box holds once this is printed."""
        has_none = self.game.rulebook is None and self.picked is None
        if self.has_rulebook or has_none:
            return printed_rulebook(self.typeset, _binding(self.options))
        return before.rulebook if before else None

    def in_box(self, full_set: InBox | None) -> InBox:
        """What the box holds once this partial set is printed. `--only` alone replaces part of `full_set`."""
        kept = self.kept or _without(self.picked, full_set or InBox((), None, is_whole=False))
        pieces = [*kept.pieces, *map(as_printed, self.cutouts)]
        return InBox(pieces, self.rulebook_in_box(kept), kept.is_whole)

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
    has_rulebook = game.rulebook is not None and (picked is None or picked.rulebook)
    options = _settled(game, options, given, has_rulebook)
    findings += layout_findings(game, pieces, options)
    if options.backs != "none":
        pieces = [unmounted(piece) if piece.reverse else piece for piece in pieces]
    cutouts = [
        cutout_of(number, piece, with_back=options.backs != "none")
        for number, piece in enumerate(pieces, 1)
        if picked is None or picked.has(piece.copy.component, piece.copy.name)
    ]
    typeset = cache(partial(_typeset, game, art, pieces))
    printout = Printout(game, art, options, pieces, cutouts, typeset, has_rulebook, findings, picked)
    if since:
        printout = _changes_only(printout, since)
    elif not cutouts and not (picked and has_rulebook):
        message, hint = "there is nothing to print: every count is 0", "give an item a count of 1 or more"
        raise InputError(game.place("components").error("nothing-to-print", message, hint))
    # New pages of the rulebook go among the old, so they are two-sided where the whole game is.
    has_two_sided_rules = printout.wanted_rules and _rules_binding(printout).pages_per_sheet == 2
    if options.backs == "none" or has_two_sided_rules or any(cutout.behind for cutout in printout.cutouts):
        return printout
    findings = [*printout.findings, *(_no_backs(game, given) if printout.cutouts else ())]
    one_sided = options.model_copy(update={"backs": "none", "separate_backs": False})
    return replace(printout, options=one_sided, findings=findings)


def _typeset(game: Game, art: GameArt, pieces: Sequence[Piece], binding: Binding) -> list[Drawing]:
    if game.rulebook is None:
        return []
    from pnp.draw.book.rulebook import rulebook_pages

    area, per_sheet = binding
    return rulebook_pages(game, art, pieces, area, per_sheet if per_sheet == LEAVES_PER_SHEET else 1)


def _binding(options: PrintOptions) -> Binding:
    if options.booklet:
        return Binding(booklet_text_area(options).size, LEAVES_PER_SHEET)
    return Binding(text_area(printable_area(options), options.paper).size, 2 if options.flip else 1)


def _rules_binding(printout: Printout) -> Binding:
    """How a full set would bind the rulebook. A game with no backs prints on one side."""
    has_backs = any(piece.reverse for piece in printout.pieces)
    return _binding(printout.options if has_backs else printout.options.model_copy(update={"backs": "none"}))


def _without(picked: Picked | None, in_box: InBox) -> InBox:
    return in_box._replace(pieces=[old for old in in_box.pieces if picked and not picked.has(*old[:2])])


def _changes_only(printout: Printout, since: Path) -> Printout:
    """Leaves out what the manifest says is in the box already."""
    manifest, picked = read_manifest(since), printout.picked
    before, findings = manifest.in_box, [*printout.findings, *doubts_about(since, manifest, printout.game)]
    compared = [old for old in before.pieces if picked is None or picked.has(*old[:2])]
    cutouts, kept, obsolete = changed_pieces(printout.cutouts, compared)
    wanted_rules: list[int] | None = []
    if before.rulebook and (picked is None or picked.rulebook):
        wanted_rules, old_pages = changed_pages(printout.typeset, _rules_binding(printout), before.rulebook)
        obsolete += old_pages
    elif printout.has_rulebook and (picked or not before.is_whole):
        wanted_rules = None
    elif printout.has_rulebook:
        message = "this manifest does not record the rulebook, so changes to it were not looked for"
        hint = "if the rules have changed, print them with `--only rulebook`"
        findings.append(Place(str(since)).warning("rulebook-not-compared", message, hint))
    return replace(
        printout,
        cutouts=cutouts,
        has_rulebook=wanted_rules != [],
        findings=findings,
        kept=InBox([*_without(picked, before).pieces, *kept], before.rulebook, before.is_whole or not picked),
        wanted_rules=wanted_rules,
        obsolete=obsolete,
    )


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
    ways = {
        "registration": options.registration != "none",
        "sheet_layout": options.fixed_layout is not None,
        "backs": options.backs == "fold",
    }
    if len(taken := [key for key, is_taken in ways.items() if is_taken]) > 1:
        named = " and ".join(f"`{key}: {getattr(options, key)}`" for key in taken)
        hint = f"choose one: add `{option_named(taken[-1])} none`, for example"
        page_hint = f"choose one: take `{taken[0]}` out of `print` in the spec" + (
            ", or choose other backs" * ways["backs"]
        )
        faults.append(_conflict(taken[0], f"{named} each arrange the sheet their own way", hint, page_hint))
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


def _conflict(key: str, message: str, hint: str, page_hint: str = "") -> Finding:
    return Place(excerpt=option_named(key)).error("options-conflict", message, hint, page_hint=page_hint)


def _no_backs(game: Game, given: Mapping[str, Any]) -> Iterator[Finding]:
    if "backs" in given or given.get("separate_backs"):
        message = "none of these pieces has a back, so the pages are one-sided"
        yield Place().warning("no-backs", message, how_to_add_backs(game))
