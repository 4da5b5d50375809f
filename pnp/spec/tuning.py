"""The `tune` section: what the tuner may change."""

from pnp.spec.values import SpecModel


class Tuning(SpecModel):
    pass
