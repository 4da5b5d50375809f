"""A board's content: its grid, and the terrain, edges, roads and tracks that a spec puts on it."""
