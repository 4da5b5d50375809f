"""The rules of a skirmish and its bots, compiled."""
