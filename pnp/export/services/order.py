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
from pnp.export.images import ImageFile, write_images
from pnp.export.services.catalogue import MAX_STRETCH, Fit, Service
from pnp.export.slab import Slab, how_to_add_backs, slab_of
from pnp.spec.model.game import Game
from pnp.spec.model.printing import Ink
from pnp.spec.model.values import Size

_FLAT_TYPES = ("cards", "tiles", "tokens", "board")
_SHARED_BACK = "back"
_HEADER = ("component", "name", "side", "product", "quantity", "front", "back")
_UNSEEN_STRETCH = 0.005
_WORTH_SUGGESTING = 0.3
_SHAPE_WORDS = {"hex": "hexagonal", "round": "round"}


def write_order(
    game: Game, pieces: Sequence[Piece], service: Service, folder: Path, ink: Ink, progress: Progress = SILENT
) -> list[Finding]:
    """The findings name what was left out. `folder` is made only if something was not."""
    order = _Order(game, service, ink)
    for component, members in groupby(pieces, lambda piece: piece.copy.component):
        order.add(component, [slab_of(game, piece) for piece in members])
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

    def add(self, component: str, slabs: list[Slab]) -> None:
        """The flat pieces of a component are all of one size and shape."""
        fit = self.service.nearest(slabs[0]) if slabs[0].piece.type in _FLAT_TYPES else None
        if fit is None or fit.stretch > MAX_STRETCH:
            self.findings.append(self._left_out(component, slabs, fit))
            return
        self.findings += self._remarks(component, slabs, fit)
        folder, names = self.folders.new(component), FileNames()
        back_looks = {slab.back and slab.back().digest for slab in slabs}
        shared_back = ""
        if len(back_looks) == 1 and slabs[0].back:
            shared_back = self._image(f"{folder}/{_SHARED_BACK}.png", slabs[0], slabs[0].back, fit, -90)
        for slab, quantity in _with_quantities(slabs):
            copy = slab.piece.copy
            name = names.new(f"{copy.side or ''} {copy.name}")
            front, back = (
                f"{folder}/{pattern.format(name=name, quantity=quantity)}"
                for pattern in (self.service.front, self.service.back)
            )
            self._image(front, slab, slab.front, fit, 90)
            back = shared_back or (self._image(back, slab, slab.back, fit, -90) if slab.back else "")
            self.rows.append((component, copy.name, copy.side or "", fit.product.name, quantity, front, back))

    def _image(self, name: str, slab: Slab, art: LazyDrawing, fit: Fit, turn_deg: int) -> str:
        """`turn_deg` is for a piece that lies across its product. A back turns against its front."""
        size_px = fit.product.size_px
        sides_mm = reversed(slab.size) if fit.is_turned else slab.size
        canvas = Size(
            *(mm * px / (px - 2 * self.service.bleed_px) for mm, px in zip(sides_mm, size_px, strict=True))
        )
        draw = partial(slab.picture, art, self.ink, canvas, turn_deg * fit.is_turned)
        self.images.append(ImageFile(name, [draw], size_px))
        return name

    def _left_out(self, component: str, slabs: list[Slab], nearest: Fit | None) -> Finding:
        slab, hint = slabs[0], "print it with `--format pdf`"
        what = ", ".join(filter(None, (_exact_size(slab.size, slab), _SHAPE_WORDS.get(slab.shape))))
        if slab.piece.type not in _FLAT_TYPES:
            what = "made by folding"
        elif nearest is None:
            hint = f"give it `shape: square` or `shape: rounded`, or {hint}"
        elif nearest.stretch < _WORTH_SUGGESTING:
            size = _exact_size(nearest.trim, slab)
            hint = f"make it {size}, the size of their {nearest.product.name}, or {hint}"
        else:
            hint += f"; the nearest size is their {nearest.product.name}, {_exact_size(nearest.trim, slab)}"
        message = (
            f"pnp knows no size at {self.service.title} for `{component}` ({what}), "
            f"and left out its {counted(len(slabs), 'piece')}"
        )
        return self.game.place("components", component).warning("no-service-size", message, hint)

    def _remarks(self, component: str, slabs: list[Slab], fit: Fit) -> Iterator[Finding]:
        place, title = self.game.place("components", component), self.service.title
        if fit.stretch > _UNSEEN_STRETCH:
            message = (
                f"`{component}` is stretched from {_exact_size(slabs[0].size, slabs[0])} "
                f"to {_exact_size(fit.trim, slabs[0])}, the {fit.product.name} at {title}"
            )
            yield place.finding("note", "stretched-to-fit", message, "give it that size to avoid this")
        if bare := sum(slab.back is None for slab in slabs):
            message = f"there is no back for {counted(bare, 'piece')} of `{component}` at {title}"
            hint = f"{how_to_add_backs(self.game)}, or choose a back there"
            yield place.finding("note", "no-back", message, hint)


def _with_quantities(slabs: list[Slab]) -> list[tuple[Slab, int]]:
    """The first of each name and look, and how many there are."""
    alike: dict[tuple[object, ...], list[Slab]] = {}
    for slab in slabs:
        copy = slab.piece.copy
        look = slab.front().digest, slab.back and slab.back().digest
        alike.setdefault((copy.side, copy.name, *look), []).append(slab)
    return [(members[0], len(members)) for members in alike.values()]


def _exact_size(size: Size, shaped_like: Slab) -> str:
    """Exact enough to type into a spec, where a hexagon has one length."""
    if shaped_like.shape == "hex":
        return f"{round(min(size), 2):g} mm across the flats"
    return f"{round(size.width_mm, 2):g} x {round(size.height_mm, 2):g} mm"
