"""Hands out pictures by key. Each is drawn only when a page asks for it, and sent only if it has changed."""

import base64
import hashlib
import threading
from collections.abc import Mapping

from cachetools import LRUCache

from pnp.draw.drawing import Drawing
from pnp.draw.pictures.image import Image
from pnp.draw.piece import LazyDrawing
from pnp.export.svg import svg_of
from pnp.studio.findings_json import Json, findings_json, findings_of
from pnp.studio.pictures.thumbnails import Thumbnails

DRAWING = threading.RLock()
"""Held while anything is drawn: the typesetter's caches and PDFium serve one thread at a time."""

_MAX_DRAWINGS = 5000
_MAX_IMAGES = 200
_THUMBNAIL = "small/"


def thumbnail_key(key: str) -> str:
    return _THUMBNAIL + key


class PictureStore:
    """`image_url` is where the server offers `image`. A page can ask only for what it was given a key to."""

    def __init__(self, image_url: str) -> None:
        self._image_url = image_url
        self._of_design: Mapping[str, LazyDrawing] = {}
        self._added: LRUCache[str, LazyDrawing] = LRUCache(_MAX_DRAWINGS)
        self._images: LRUCache[str, Image] = LRUCache(_MAX_IMAGES)
        self._thumbnails = Thumbnails()
        self._caches_lock = threading.Lock()  # Even reading an LRUCache reorders it.

    def show_design(self, drawings: Mapping[str, LazyDrawing]) -> None:
        """Their keys outlast an edit, so that a page keeps each old picture until it has the new."""
        self._of_design = drawings

    def add(self, identity: object, draw: LazyDrawing) -> str:
        """The key of a picture whose look is fixed by the `repr` of `identity`."""
        key = hashlib.blake2b(repr(identity).encode(), digest_size=9).hexdigest()
        with self._caches_lock:
            self._added[key] = draw
        return key

    def pictures(self, wanted: Mapping[str, str], thumbnail_px: int) -> Json:
        """`wanted` gives, for each key, the digest of the picture that the page already has."""
        pictures: Json = {}
        for key, known in wanted.items():
            name = key.removeprefix(_THUMBNAIL)
            with self._caches_lock:
                draw = self._of_design.get(name) or self._added.get(name)
            if draw:
                try:
                    with DRAWING:
                        pictures[key] = self._picture(draw(), known, None if name == key else thumbnail_px)
                except Exception as error:
                    pictures[key] = {"failure": findings_json(findings_of(error))}
        return pictures

    def image(self, digest: str) -> tuple[bytes, str] | None:
        """A photograph that some picture links to, and its media type."""
        with self._caches_lock:
            image = self._images.get(digest)
        return (image.data, "image/jpeg" if image.is_jpeg else "image/png") if image else None

    def _picture(self, drawing: Drawing, known: str, width_px: int | None) -> Json:
        if drawing.digest == known:
            return {"digest": known}
        if width_px is not None:
            jpeg = self._thumbnails.of(drawing, width_px).data
            return {"digest": drawing.digest, "jpeg": base64.b64encode(jpeg).decode()}
        return {"digest": drawing.digest, "svg": svg_of(drawing, link=self._link)}

    def _link(self, image: Image) -> str:
        with self._caches_lock:
            self._images[image.digest] = image
        return self._image_url + image.digest
