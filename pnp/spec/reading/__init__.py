"""Finds a game's files and reads them into a Game, explaining every mistake. Start at `loader`."""
