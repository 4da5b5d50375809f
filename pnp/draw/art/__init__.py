"""Tools for drawing a game's art in code, and the house colours."""
