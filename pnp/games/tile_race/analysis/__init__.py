"""Judges the layouts and positions of a tile race, for validation. Start at `analyst`."""
