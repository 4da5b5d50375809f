"""Exact answers to questions about a hand from a deck or a bag, or a roll of dice."""
