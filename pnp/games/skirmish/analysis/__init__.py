"""Judges the layouts and positions of a skirmish, for validation. Start at `analyst`."""
