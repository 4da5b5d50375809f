"""Exact answers to questions about what is drawn from a deck or a bag."""
