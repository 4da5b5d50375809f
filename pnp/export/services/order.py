"""A game as an order from a print service: an image for each face, and how many of each to make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path

from pnp.diagnostics import SILENT, Finding, Progress, counted
from pnp.draw.piece import LazyDrawing, Piece
from pnp.export.csv_table import write_table
from pnp.export.file_names import FileNames
from pnp.export.images import PX_PER_MM, ImageFile, write_images
from pnp.export.services.catalogue import MAX_STRETCH, Fit, Service
from pnp.export.trimmed_piece import TrimmedPiece, how_to_add_backs, trimmed_piece_of
from pnp.spec.model.game import Game
from pnp.spec.model.printing import Ink
from pnp.spec.model.values import Size

_FLAT_TYPES = {
    "cards": "a deck of cards",
    "tiles": "a set of tiles",
    "tokens": "a set of tokens",
    "board": "a board",
}
_HEADER = ("component", "name", "side", "product", "quantity", "front", "back", "product_id")
_UNSEEN_STRETCH = 0.005
_WORTH_SUGGESTING = 0.3
_SHAPE_WORDS = {"hex": "hexagonal", "round": "round"}


def write_order(
    game: Game, pieces: Sequence[Piece], service: Service, folder: Path, ink: Ink, progress: Progress = SILENT
) -> list[Finding]:
    """Writes the images and their table. The findings name what was left out; if all was, nothing is made."""
    order = _Order(game, service, ink)
    for component, members in groupby(pieces, lambda piece: piece.copy.component):
        order.add(component, [trimmed_piece_of(game, piece) for piece in members])
    if order.rows:
        folder.mkdir()
        write_images(order.images, folder, f"Images for {service.title}", progress)
        write_table(folder / "quantities.csv", _HEADER, order.rows)
    return order.findings


@dataclass
class _Order:
    game: Game
    service: Service
    ink: Ink
    images: list[ImageFile] = field(default_factory=list)
    rows: list[tuple[object, ...]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    folders: FileNames = field(default_factory=FileNames)

    def add(self, component: str, pieces: list[TrimmedPiece]) -> None:
        """Adds a component's pieces, which are all of one size and shape."""
        fit = self.service.nearest(pieces[0]) if pieces[0].type in _FLAT_TYPES else None
        if fit is None or fit.stretch > MAX_STRETCH:
            self.findings.append(self._left_out(component, pieces, fit))
            return
        self.findings += self._remarks(component, pieces, fit)
        folder, names = self.folders.new(component), FileNames()
        back_looks = {piece.back and piece.back().digest for piece in pieces}
        shared_back = ""
        if len(back_looks) == 1 and pieces[0].back:
            name = f"{folder}/{self.service.shared_back}"
            shared_back = self._image(name, pieces[0], pieces[0].back, fit, -90)
        for piece, quantity in _with_quantities(pieces):
            copy = piece.copy
            name = names.new(f"{copy.side or ''} {copy.name}")
            front, back = (
                f"{folder}/{pattern.format(name=name, quantity=quantity)}"
                for pattern in (self.service.front, self.service.back)
            )
            self._image(front, piece, piece.front, fit, 90)
            back = shared_back or (self._image(back, piece, piece.back, fit, -90) if piece.back else "")
            about = component, copy.name, copy.side or ""
            self.rows.append((*about, fit.product.name, quantity, front, back, fit.product.id))

    def _image(self, name: str, piece: TrimmedPiece, art: LazyDrawing, fit: Fit, turn_deg: int) -> str:
        """Adds one face's image. `turn_deg` is for a piece that lies across its product."""
        size_px = fit.product.size_px
        shares = [mm / trim_mm for mm, trim_mm in zip(piece.size, fit.trim, strict=True)]
        shares = shares[::-1] if fit.is_turned else shares
        canvas = Size(*(share * px / PX_PER_MM for share, px in zip(shares, size_px, strict=True)))
        draw = partial(piece.picture, art, self.ink, canvas, turn_deg * fit.is_turned)
        self.images.append(ImageFile(name, [draw], size_px))
        return name

    def _left_out(self, component: str, pieces: list[TrimmedPiece], nearest: Fit | None) -> Finding:
        piece, hint = pieces[0], "print it with `--format pdf`"
        what = ", ".join(filter(None, (_exact_size(piece.size, piece), _SHAPE_WORDS.get(piece.shape))))
        if piece.type not in _FLAT_TYPES:
            what = "made by folding"
        elif nearest is None:
            hint = f"give it `shape: square` or `shape: rounded`, or {hint}"
        elif nearest.stretch < _WORTH_SUGGESTING:
            size = _exact_size(nearest.trim, piece)
            hint = f"make it {size}, the size of their {nearest.product.name}, or {hint}"
        else:
            hint += f"; the nearest size is their {nearest.product.name}, {_exact_size(nearest.trim, piece)}"
        message = (
            f"pnp knows no size at {self.service.title} for `{component}` ({what}), "
            f"and left out its {counted(len(pieces), 'piece')}"
        )
        return self.game.place("components", component).warning("no-service-size", message, hint)

    def _remarks(self, component: str, pieces: list[TrimmedPiece], fit: Fit) -> Iterator[Finding]:
        place, title = self.game.place("components", component), self.service.title
        if fit.product.type != pieces[0].type:
            message = (
                f"`{component}` is {_FLAT_TYPES[pieces[0].type]}, and the only product of its size "
                f"at {title} is the {fit.product.name}"
            )
            hint = "check that its material suits you before you order, or choose another size"
            yield place.warning("other-product", message, hint)
        if fit.stretch > _UNSEEN_STRETCH:
            message = (
                f"`{component}` is stretched from {_exact_size(pieces[0].size, pieces[0])} "
                f"to {_exact_size(fit.trim, pieces[0])}, the {fit.product.name} at {title}"
            )
            yield place.finding("note", "stretched-to-fit", message, "give it that size to avoid this")
        if bare := sum(piece.back is None for piece in pieces):
            message = f"there is no back for {counted(bare, 'piece')} of `{component}` at {title}"
            hint = f"{how_to_add_backs(self.game)}, or choose a back there"
            yield place.finding("note", "no-back", message, hint)


def _with_quantities(pieces: list[TrimmedPiece]) -> list[tuple[TrimmedPiece, int]]:
    """The first of each name and look, and how many there are."""
    alike: dict[tuple[object, ...], list[TrimmedPiece]] = {}
    for piece in pieces:
        copy = piece.copy
        look = piece.front().digest, piece.back and piece.back().digest
        alike.setdefault((copy.side, copy.name, *look), []).append(piece)
    return [(members[0], len(members)) for members in alike.values()]


def _exact_size(size: Size, shaped_like: TrimmedPiece) -> str:
    """Exact enough to type into a spec, where a hexagon has one length."""
    if shaped_like.shape == "hex":
        return f"{round(min(size), 2):g} mm across the flats"
    return f"{round(size.width_mm, 2):g} x {round(size.height_mm, 2):g} mm"
