"""Turns tallies of games into figures with intervals."""
