"""The `targets` section: what playable means for this game."""

from pnp.spec.values import SpecModel


class Targets(SpecModel):
    pass
