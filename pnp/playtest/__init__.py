"""Turns games into measures, findings and reports."""
