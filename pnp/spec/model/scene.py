"""A position in the spec's own words: which items lie on which squares, and what to point out.

Families make Scenes. Rulebook figures, storyboards, reports and the studio all draw them the same way.
"""

import re
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Annotated, Literal, NamedTuple

from pydantic import PlainValidator

from pnp.spec.model.values import BadValue, typed_as


class Square(NamedTuple):
    """Column 0 is `a`, in the west. Row 0 is in the south."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row}"


def column_name(column: int) -> str:
    """`a` to `z`, then `aa`."""
    rounds, letter = divmod(column, len(ascii_lowercase))
    return (column_name(rounds - 1) if rounds else "") + ascii_lowercase[letter]


def parse_square(value: object) -> Square:
    match = re.fullmatch(r"([a-z]{1,2})([0-9]{1,3})", str(value).strip().lower())
    if not match:
        raise BadValue(f"`{value}` is not a square", "write a letter and a row, such as `c2`")
    *rounds, letter = map(ascii_lowercase.index, match[1])
    return Square(letter + (len(ascii_lowercase) * (rounds[0] + 1) if rounds else 0), int(match[2]))


SquareValue = Annotated[Square, PlainValidator(parse_square), typed_as("string", example="c0")]


@dataclass(frozen=True)
class Laid:
    """One piece on the board. `turn_deg` is clockwise; `badge` is a few characters, such as hit points."""

    component: str
    item: str
    square: Square
    side: str | None = None
    number: int = 1
    turn_deg: int = 0
    badge: str = ""


@dataclass(frozen=True)
class Cue:
    """Points something out. An `arrow` or a `shot` runs through its squares; the others mark each one.

    A `trail` lies in its first square, and joins the edges that face the others.
    `strength`, from 0 to 1, is how deep a `heat` square is shaded.
    """

    kind: Literal["focus", "legal", "illegal", "blast", "heat", "arrow", "shot", "trail"]
    squares: tuple[Square, ...]
    label: str = ""
    side: str | None = None
    strength: float = 1.0


@dataclass(frozen=True)
class Scene:
    """A position to draw.

    `window` gives the south-west and north-east squares of the part to show; the default is all.
    """

    pieces: tuple[Laid, ...] = ()
    cues: tuple[Cue, ...] = ()
    window: tuple[Square, Square] | None = None
