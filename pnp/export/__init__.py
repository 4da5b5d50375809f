"""Writes Pages to files, one module a format. Nothing here lays anything out."""
