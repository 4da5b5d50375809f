"""Compares a game with what is in the box: what to print again, what to take out, and what it then holds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pnp.diagnostics import Finding, Place
from pnp.draw.drawing import Drawing
from pnp.export.manifest import Binding, Manifest, Printed, PrintedRulebook, face_hash
from pnp.jobs.selection import RULEBOOK
from pnp.sheets.booklet import LEAVES_PER_SHEET, leaves_by_side
from pnp.sheets.cutout import Cutout
from pnp.spec.model.game import Game

Typeset = Callable[[Binding], Sequence[Drawing]]
"""Gives the pages of today's rulebook."""


class Obsolete(NamedTuple):
    """Pieces, or a page of the rulebook, to take out of the box. Unless `all_of_them`, some stay."""

    component: str
    name: str
    copies: int
    all_of_them: bool


class PieceChanges(NamedTuple):
    """How a game's pieces differ from those in the box.

    `kept` are the pieces that stay in the box, under the names that they have now.
    """

    to_print: list[Cutout]
    kept: list[Printed]
    obsolete: list[Obsolete]


def as_printed(cutout: Cutout) -> Printed:
    faces, copy = (*cutout.faces, *(cutout.behind.faces if cutout.behind else ())), cutout.piece.copy
    return Printed(
        copy.component, copy.name, {face.name: face_hash(cutout.piece, face.name) for face in faces}
    )


def changed_pieces(cutouts: Sequence[Cutout], printed: Sequence[Printed]) -> PieceChanges:
    """Pairs each piece with a printed one that looks the same. The rest are to print, or to take out.

    Pairs of one name are made first, so that the right name is reported when several look alike.
    A back that is not being printed now is not compared.
    """
    in_box: dict[tuple[str, ...], dict[int, Printed]] = defaultdict(dict)
    for index, old in enumerate(printed):
        front = old.hashes.get("front", "")
        for look in {(front,), (front, old.hashes.get("back", ""))}:
            in_box[old.component, "named", old.name, *look][index] = old
            in_box[old.component, "any", *look][index] = old
    kept: dict[int, Printed] = {}

    def is_in_box(cutout: Cutout, *naming: str) -> bool:
        new = as_printed(cutout)
        look = (new.hashes[face] for face in ("front", "back") if face in new.hashes)
        candidates = in_box[new.component, *naming, *look]
        while candidates:
            index, old = candidates.popitem()
            if index not in kept:
                kept[index] = old._replace(name=new.name)
                return True
        return False

    unmatched = [cutout for cutout in cutouts if not is_in_box(cutout, "named", cutout.piece.copy.name)]
    to_print = [cutout for cutout in unmatched if not is_in_box(cutout, "any")]
    totals = Counter(old[:2] for old in printed)
    gone = Counter(old[:2] for index, old in enumerate(printed) if index not in kept)
    obsolete = [Obsolete(*key, copies, copies == totals[key]) for key, copies in gone.items()]
    return PieceChanges(to_print, [kept[index] for index in sorted(kept)], obsolete)


def printed_rulebook(typeset: Typeset, binding: Binding) -> PrintedRulebook:
    return PrintedRulebook(binding, tuple(page.digest for page in typeset(binding)))


def changed_pages(
    typeset: Typeset, binding: Binding, old: PrintedRulebook
) -> tuple[list[int], list[Obsolete]]:
    """The rulebook's pages to print, from 0, and those to take out. A sheet is replaced as a whole.

    Other paper is no change. But its pages would not fit among the old ones, so a change then reprints all.
    """
    if printed_rulebook(typeset, old.binding) == old:
        return [], []
    before, now = _sheets(old), _sheets(printed_rulebook(typeset, binding))
    same = before & now if binding == old.binding else set()
    to_print, gone = (
        sorted(page for sheet in sheets - same for page, _ in sheet) for sheets in (now, before)
    )
    return to_print, [Obsolete(RULEBOOK, f"page {page + 1}", 1, True) for page in gone]


def _sheets(rulebook: PrintedRulebook) -> set[tuple[tuple[int, str], ...]]:
    """Each sheet of paper, as the numbers and hashes of its pages."""
    total, per_sheet = len(rulebook.hashes), rulebook.binding.pages_per_sheet
    in_order: Sequence[int] = range(total)
    if per_sheet == LEAVES_PER_SHEET:
        in_order = [page for side in leaves_by_side(total) for page in side]
    return {
        tuple((page, rulebook.hashes[page]) for page in in_order[start : start + per_sheet] if page < total)
        for start in range(0, len(in_order), per_sheet)
    }


def lists_other_pieces(manifest: Manifest, game: Game) -> bool:
    """Whether it lists pieces, and the game has none of them."""
    names = {(key, item.name or word) for key in game.components for word, item in game.items(key).items()}
    pieces = manifest.in_box.pieces
    return bool(pieces) and names.isdisjoint(piece[:2] for piece in pieces)


def doubts_about(path: Path, manifest: Manifest, game: Game) -> Iterator[Finding]:
    """Warns of a manifest that does not seem to describe this game's box."""
    if manifest.game != game.name:
        message = f"this manifest is for `{manifest.game}`, not `{game.name}`"
    elif manifest.source not in (None, game.file.name):
        message = f"this manifest is for `{manifest.source}`, not `{game.file.name}`"
    elif lists_other_pieces(manifest, game):
        message = f"this manifest lists no piece that {game.title} has"
    elif not manifest.in_box.is_whole:
        message = "this manifest lists only a part of the game"
    else:
        return
    yield Place(str(path)).warning("other-manifest", message, "give the manifest of the set that you printed")
