"""Plays several versions of a game: to compare two, to sweep a value, or to tune."""
