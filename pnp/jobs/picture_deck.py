"""Chooses the size of card for pictures that come with no spec."""

import math
import statistics
from contextlib import suppress
from dataclasses import replace

from pnp.draw.pictures.library import PictureLibrary
from pnp.spec.editing.changes import dotted, with_value
from pnp.spec.model.document import Document
from pnp.spec.model.values import parse_size
from pnp.spec.reading.assets import BadAsset
from pnp.spec.reading.reader import BARE_DECK

_SIZES = ("poker", "poker landscape", "small-square", "tarot", "tarot landscape")
_PICTURES_MEASURED = 5
_SIZE_PATH = ("components", BARE_DECK, "size")


def sized_for_its_pictures(document: Document) -> Document:
    """Takes the usual card that is nearest to the pictures' shape, and says so unless that is poker."""
    if document.get(_SIZE_PATH) or BARE_DECK not in document.tables:
        return document
    library, aspects = PictureLibrary(document.folder), []
    for item in list(document.tables[BARE_DECK][1].items.values())[:_PICTURES_MEASURED]:
        with suppress(BadAsset):  # Drawing it reports this.
            aspects.append(library.aspect(item["image"]))
    aspect = statistics.median_low(aspects) if aspects else 0.7
    sizes = {name: parse_size(name) for name in _SIZES}
    size = min(sizes, key=lambda name: abs(math.log(aspect * sizes[name].height_mm / sizes[name].width_mm)))
    if size == _SIZES[0]:
        return document
    message = "by the pictures' shape, the cards are `{}`: {:g} x {:g} mm".format(size, *sizes[size])
    hint = f"for another size, use `--set {dotted(_SIZE_PATH)}=70x100mm`"
    page_hint = "for another size, give the cards one in the spec, as in `size: 70x100mm`"
    note = document.place(()).finding("note", "size-chosen", message, hint, page_hint=page_hint)
    return replace(document, data=with_value(document.data, _SIZE_PATH, size), notes=[*document.notes, note])
