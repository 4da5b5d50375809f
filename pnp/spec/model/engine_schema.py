"""What a family of rules asks of a spec."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pnp.diagnostics import Finding
from pnp.spec.model.values import SpecModel

if TYPE_CHECKING:
    from pnp.spec.model.game import Game

MAX_SEATS = 6
ACTS_AS = "acts_as"


class Rules(SpecModel):
    """The `rules` section. Each family adds its own keys in a subclass."""

    engine: str
    """The family of rules that plays this game."""

    @property
    def player_counts(self) -> range:
        """The numbers of players that these rules take, from 1 to `MAX_SEATS`."""
        return range(2, 3)

    @property
    def edges_must_match(self) -> bool:
        """Whether touching path tiles must agree along their shared edge."""
        return False


class NoFigures(SpecModel):
    """For an item that the rules know by its name and count alone."""


@dataclass(frozen=True)
class Role:
    """A component that the rules use. Where `items` is given, it has just those, with those fields.

    If it `is_open`, they are kinds instead: it has any items, and each is named as a kind or `acts_as` one.
    """

    component_type: str
    items: Mapping[str, type[SpecModel]] = field(default_factory=dict)
    is_open: bool = False
    fields: frozenset[str] = frozenset()
    """The `field_key`s that the rules may read from any of its items."""

    def kind_of(self, key: str, fields: Mapping[str, object]) -> str:
        typed = fields.get(ACTS_AS) if self.is_open else None
        return "-".join(str(typed).lower().split()) if typed else key


@dataclass(frozen=True)
class EngineSchema:
    """What a family reads from a spec.

    `sides` are in seat order, and a game of N players uses the first N. `faults` finds values that are each
    well formed but cannot be used together. If it `takes_any_names`, a component of any name may fill a
    role, with `acts_as`.
    """

    rules: type[Rules]
    roles: Mapping[str, Role]
    sides: tuple[str, ...]
    faults: Callable[["Game"], Iterable[Finding]]
    takes_any_names: bool = False
    takes_any_sides: bool = False
    """Whether the spec's own `sides`, in their order, take the place of those above."""
    find_roles: Callable[["Game"], Mapping[str, Role]] | None = None
    """For a family that learns from each game which components it uses."""

    def roles_in(self, game: "Game") -> Mapping[str, Role]:
        return self.find_roles(game) if self.find_roles and game.rules else self.roles
