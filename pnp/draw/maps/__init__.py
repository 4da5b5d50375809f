"""Draws a board's content as a map: regions, textures, rivers, roads, tracks, lettering and a legend."""
