"""Decides whether a game is playable. Start at `validator`."""
