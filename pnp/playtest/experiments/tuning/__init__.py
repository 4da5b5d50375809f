"""Searches a game's counts and values for versions that meet its targets."""
