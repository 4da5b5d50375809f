"""Shows a skirmish to people: positions, choices, the story and a run's tables."""
