"""A game of own rules in words and pieces, for replays and the studio."""
