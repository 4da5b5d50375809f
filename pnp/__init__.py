"""Print, check and simulate a board game from one file."""
