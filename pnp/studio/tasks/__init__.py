"""Long work, run in a second process so that the page stays quick."""
