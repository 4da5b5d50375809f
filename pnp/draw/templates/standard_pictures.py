"""Judges how well a picture fits a face, or a window on it, for the standard look."""

from functools import cache

from pnp.draw.templates.content import Content, stated_bleed_mm
from pnp.spec.model.game import Game
from pnp.spec.model.values import Size
from pnp.spec.reading.assets import BadAsset

_MIN_KEPT_OF_A_FACE = 0.93  # Of a picture that is the whole face, perhaps with its own bleed.


class PictureFit:
    """For the faces of one component, which have this size."""

    def __init__(self, game: Game, component: str, size: Size, content: Content) -> None:
        self._size, self._aspect_of = size, cache(content.pictures.aspect)
        self._own_bleed_mm = content.pictures.own_bleed_mm
        self.stated_bleed_mm = stated_bleed_mm(game, component)

    def suits_the_face(self, image: str) -> bool:
        return self.share_kept(image, self._size) > _MIN_KEPT_OF_A_FACE or self.carries_bleed(image)

    def carries_bleed(self, image: str) -> bool:
        if self.stated_bleed_mm is not None:
            return self.stated_bleed_mm > 0
        try:
            return self._own_bleed_mm(image, self._size) > 0
        except BadAsset:  # The check of the layer reports it.
            return False

    def share_kept(self, image: str, window: Size) -> float:
        try:
            mismatch = self._aspect_of(image) * window.height_mm / window.width_mm
            return min(mismatch, 1 / mismatch)
        except (BadAsset, ZeroDivisionError):  # The check of the layer reports these.
            return 0
