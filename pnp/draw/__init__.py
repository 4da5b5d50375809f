"""Turns one piece into a Drawing, in millimetres."""
