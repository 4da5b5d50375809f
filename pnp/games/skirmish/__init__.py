"""Skirmish: carry a bomb across the field under fire, with secret orders."""
