"""The `print` section: the game's own print defaults."""

from pnp.spec.values import SpecModel


class Printing(SpecModel):
    pass
