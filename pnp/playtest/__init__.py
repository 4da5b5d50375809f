"""Turns games into measures and findings."""
