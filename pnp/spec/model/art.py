"""The `art` section: whether a game wears its family's art or the plain one, and what it adds of its own."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from pnp.spec.model.values import COLOUR_KEYS, ColourValue, LengthMm, MayBeBlank, SpecModel, Text

MAX_WORD_LENGTH = 40
_Word = Annotated[Text, Field(max_length=MAX_WORD_LENGTH)]


class PathLook(SpecModel):
    """How the paths on tiles are drawn."""

    colour: ColourValue | None = Field(default=None, validation_alias=COLOUR_KEYS)
    edge: ColourValue | None = None
    """The colour of the line along each side."""
    width_mm: LengthMm | None = Field(default=None, alias="width")
    """Edges included."""


class Words(SpecModel):
    """What a tile race's board and screens call things."""

    field: _Word = ""
    """The name across the board."""
    path: _Word = ""
    """What a player builds, such as `canal`."""
    home: _Word = ""
    """A player's own row, such as `wharf`."""
    outlets: _Word = ""
    """The places to start from, such as `locks`."""
    ground: _Word = ""
    """What an edge with no opening shows, such as `bank`."""


class ArtChoices(SpecModel):
    """The look of all that has no template. A style's name alone stands for `{style: NAME}`."""

    style: Literal["family", "plain"] = "family"
    """`plain` has no theme, and no stencil lettering."""
    cover: Text = ""
    """A picture for the top of the first page."""
    ground: ColourValue | None = None
    """The colour of the land on a plain board and its tiles."""
    paths: Annotated[PathLook, MayBeBlank] = Field(default_factory=PathLook.model_construct)
    words: Annotated[Words, MayBeBlank] = Field(default_factory=Words.model_construct)

    @model_validator(mode="before")
    @classmethod
    def _style_alone(cls, value: object) -> object:
        return {"style": value} if isinstance(value, str) else value

    @property
    def is_plain(self) -> bool:
        return self.style == "plain"
