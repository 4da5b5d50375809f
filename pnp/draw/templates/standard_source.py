"""Reads the standard look's templates from `standard.yaml`, and measures the card among them."""

from functools import cache
from pathlib import Path
from typing import Literal

from pnp.draw.templates.design import Source
from pnp.spec.model.document import Document
from pnp.spec.model.layers import Layer, Style
from pnp.spec.model.templates import Template
from pnp.spec.reading.yaml_tree import parse_yaml

Kind = Literal["card", "paths", "overlay", "counter", "back", "cover", "screen", "picture", "die-face"]


@cache
def _file() -> Document:
    path = Path(__file__).with_name("standard.yaml")
    return Document(path, "standard", parse_yaml(path.read_text(encoding="utf-8"), None).data)


@cache
def standard_source(kind: Kind) -> Source:
    """The standard template for one kind of face."""
    data = _file().data
    styles = {name: Style.model_validate(style) for name, style in data["styles"].items()}
    return Source(kind, Template.model_validate(data["templates"][kind]), _file(), styles)


@cache
def card_content() -> Layer:
    """The layer that holds all of the standard card's rows."""
    return next(layer for layer in standard_source("card").template.layers if layer.name == "content")


@cache
def row_mm(name: str) -> float:
    """The room that one of the card's rows takes, with its gap."""
    content = card_content()
    return content.gap_mm + next(
        row.height.length_mm for row in content.children if row.name == name and row.height
    )


@cache
def image_shares() -> dict[str, float]:
    """The card's picture sizes, largest first, by the names that its conditions give them."""
    rows = card_content().children
    return {
        row.conditions[0].choices[0]: row.height.share for row in rows if row.name == "image" and row.height
    }
