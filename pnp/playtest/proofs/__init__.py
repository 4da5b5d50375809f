"""Checks that hold for any game and need no play."""
