"""Shows a tile race to people: positions, choices, the story and a run's tables."""
