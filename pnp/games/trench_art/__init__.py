"""Art that the bundled families share: a First World War trench map, drawn for squares of SQUARE units."""

SQUARE = 30.0
BLEED = 4.0
