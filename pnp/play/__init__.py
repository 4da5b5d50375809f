"""The engine interface, the bots and the parallel runner."""
