"""Paints a template: its layers, filled in from one item."""
