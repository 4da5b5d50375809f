"""Shares the standard card's room between an item's heading, picture, text and values."""

import math
from functools import cached_property

from pnp.draw.templates.standard_columns import Columns
from pnp.draw.templates.standard_pictures import PictureFit
from pnp.draw.templates.standard_source import card_content, image_shares, row_mm
from pnp.draw.text.markup import escaped
from pnp.spec.model.fields import Fields
from pnp.spec.model.game import title_of
from pnp.spec.model.values import Size

_MAX_VALUE_BOXES = 6
_SHORT_COST, _LONG_COST, _SHORT_VALUE = 2, 18, 6  # In characters.
_MIN_KEPT = 0.68  # Of a picture that is cropped to fill its window.
_EMPTY_BOXES = {f"{part}_{n + 1}": "" for part in ("label", "value") for n in range(_MAX_VALUE_BOXES)}
_LETTER_MM, _LINE_MM = 1.45, 3.4  # Of 8 pt type, roughly.


class CardFacts:
    """The `{standard.*}` values that only a card has."""

    def __init__(self, size: Size, columns: Columns, pictures: PictureFit) -> None:
        self._columns, self._pictures = columns, pictures
        self._card_room = Size(*(length - 2 * card_content().margin.length_mm for length in size))

    def of(self, fields: Fields) -> dict[str, object]:
        text, image, cost = fields["text"], fields["image"], len(fields["cost"])
        boxed = [header for header in self._boxed if fields[header]]
        listed = [header for header in self._columns.labelled if header not in self._boxed and fields[header]]
        listed = ["Cost"] * (cost > _LONG_COST) + listed
        lines = [f"**{_label(header)}:** {fields[header]}" for header in listed]
        details = "\n".join([""] * bool(text and lines) + lines)
        icon = fields[self._columns.icon] if self._columns.icon else ""
        has_text, has_picture = bool(text or details), bool(image or icon)
        has_body = has_text or has_picture
        has_heading = bool((fields["title"] and has_body) or 0 < cost <= _LONG_COST or fields.piece.side)
        rows = {"heading": has_heading, "type": fields["type"], "values": boxed}
        taken_mm = sum(row_mm(name) for name, is_shown in rows.items() if is_shown)
        image_size = image and (self._image_size(text + details, taken_mm) if has_text else "all")
        is_finished_art = (
            image_size == "all" and not (taken_mm or icon) and self._pictures.suits_the_face(image)
        )
        is_only_named = not (has_text or icon or cost or fields["type"] or boxed)
        if image and (
            self._pictures.stated_bleed_mm or (is_only_named and self._pictures.carries_bleed(image))
        ):
            is_finished_art = True  # Nobody gives bleed to a picture that is meant for a window.
        facts: dict[str, object] = {
            "details": details,
            "icon": icon,
            "has_body": has_body,
            "has_heading": has_heading,
            "has_rule": has_heading and has_body and not (image or fields["type"]),
            "has_values": bool(boxed),
            "cost": "" if not 0 < cost <= _LONG_COST else "short" if cost <= _SHORT_COST else "long",
            "image": "face" if is_finished_art else image_size,
            "fit": image and self._fit(image, image_size, taken_mm),
            "text": ("shared" if image or details else "alone")
            if has_text
            else "none" * (bool(icon) and not image),
        }
        facts |= _EMPTY_BOXES
        for number, header in enumerate(boxed, 1):
            facts |= {f"label_{number}": _label(header), f"value_{number}": fields[header]}
        return facts

    @cached_property
    def _boxed(self) -> list[str]:
        """Those that are short enough to stand in a row of boxes, and whose headers fit there."""
        lengths = {header: max(map(len, self._columns.values[header])) for header in self._columns.labelled}
        headers = [header for header, length in lengths.items() if length <= _SHORT_VALUE]

        def wanted_mm(header: str) -> float:
            return 2.4 + _LETTER_MM * max(_width(header), 1.1 * lengths[header])

        room_mm = self._card_room.width_mm
        headers = [header for header in headers if wanted_mm(header) <= room_mm][: 2 * _MAX_VALUE_BOXES]
        while headers and len(headers) > min(_MAX_VALUE_BOXES, room_mm / max(map(wanted_mm, headers))):
            headers.remove(max(reversed(headers), key=wanted_mm))
        return headers

    def _fit(self, image: str, image_size: str, taken_mm: float) -> str:
        """A picture fills its window, unless that would cut off much of it."""
        width_mm, height_mm = self._card_room
        window_mm = image_shares()[image_size] * height_mm if image_size != "all" else height_mm - taken_mm
        return "fill" if self._pictures.share_kept(image, Size(width_mm, window_mm)) > _MIN_KEPT else "fit"

    def _image_size(self, text: str, taken_mm: float) -> str:
        """The picture gives way to long text."""
        width_mm, height_mm = self._card_room
        per_line = max(1, width_mm / _LETTER_MM)
        text_mm = _LINE_MM * sum(math.ceil(_width(line) / per_line) or 1 for line in text.split("\n"))
        spare_mm = height_mm - taken_mm - text_mm
        return next(
            (name for name, share in image_shares().items() if share * height_mm <= spare_mm), "small"
        )


def _label(header: str) -> str:
    """A key such as `hit_points` is made into words; a header is as typed."""
    return escaped(title_of(header) if header.islower() and "_" in header else header)


def _width(text: str) -> float:
    """In Latin letters. Capitals are wider, and Chinese and Japanese letters twice as wide."""
    if text.isascii():
        return len(text) * (1.15 if text.isupper() else 1)
    return len(text) + sum(letter >= "\u2e80" for letter in text)
