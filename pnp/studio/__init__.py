"""The studio: a local web page in which to design, judge and play a game."""
