format: 1
title: Paper Boats
subtitle: Lay the streams and steer every boat, for two to six players
cell: 30mm
supply: [a bag to draw tiles from, pencil and paper for the score]
rulebook: rules.md
print: {backs: none}

components:
  board:
    type: board
    columns: 6
    rows: 6
    terrain:
      pond: {symbol: ".", colour: "#e3f1f4", pattern: none, lilies: 0, note: 1 point}
      lilies: {symbol: L, colour: "#bfe0b0", pattern: marsh, lilies: 2, note: 2 points more}
    map: |
      . . . . . .
      . L . . L .
      . . L . . .
      . . . L . .
      . L . . L .
      . . . . . .
  streams:
    type: tiles
    items:
      straight: {count: 4, paths: [NS]}
      bend: {count: 6, paths: [NE]}
      bridge: {count: 8, paths: [NS, EW]}
      twin-bends: {count: 12, paths: [NE, SW]}
  boats:
    type: tokens
    shape: round
    size: 18mm
    template: boat
    items:                      # one for each seat, in order
      blue: {name: Blue boat, colour: "#1f5f8b"}
      orange: {name: Orange boat, colour: "#bd5a14"}
      green: {name: Green boat, colour: "#0b5a22"}
      pink: {name: Pink boat, colour: "#c062a6"}
      violet: {name: Violet boat, colour: "#3a0f70"}
      black: {name: Black boat, colour: "#121110"}

rules:
  engine: own
  file: rules.py
  players: 2..6
  hand: 3
  wreck: 2                      # points lost when a boat leaves the pond or runs aground
  head_start: 1                 # points for the first player, who must launch before anyone else

templates:
  boat:
    background: "{colour}"
    layers:
      - {icon: arrow-up, margin: 3mm, colour: white}
