"""Text: fonts, shaping, line breaking and fitting. Start at `typesetter`."""
