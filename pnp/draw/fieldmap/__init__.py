"""Motifs of a First World War trench map, drawn for squares of SQUARE units and scaled by their users."""

SQUARE = 30.0
BLEED = 4.0
