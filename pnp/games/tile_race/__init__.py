"""Tile race: lay tunnel tiles from your trench to the enemy's."""
