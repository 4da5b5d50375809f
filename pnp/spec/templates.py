"""The `templates`, `styles` and `fonts` sections: how a piece looks, as data."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pnp.diagnostics import Finding
from pnp.spec.values import SpecModel

if TYPE_CHECKING:
    from pnp.spec.game import Game


class Template(SpecModel):
    pass


class Style(SpecModel):
    pass


class FontFiles(SpecModel):
    regular: str


def template_faults(game: "Game") -> Iterator[Finding]:
    """Names in templates that lead nowhere."""
    yield from ()


def fields_shown(game: "Game", component: str) -> set[str] | None:
    """The item fields that printing this component reads, or None where it shows every field."""
    return None
