"""The words for playing alone, in the families whose aim is to get across a board."""

from pnp.play.engine import Solo

CROSSING = Solo("Get across, with nobody in the way", "cross", "No crossing", "Turns to cross")
