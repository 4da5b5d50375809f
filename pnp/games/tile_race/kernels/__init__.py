"""The rules of a tile race and its bots, compiled."""
