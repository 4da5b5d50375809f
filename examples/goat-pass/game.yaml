format: 1
title: Goat Pass
subtitle: A dice race to the summit, for two to six players
cell: 26mm
rulebook: rules.md
print: {backs: none}

components:
  board:
    type: board
    columns: 7
    rows: 7
    coordinates: none
    terrain:
      meadow: {symbol: c, colour: "#cfe6b0", pattern: grass, clover: 1, note: Take 1 clover}
      scree: {symbol: s, colour: "#cfc8bd", pattern: rocks, slide: 4, note: Slide back 4}
    map: |
      . s . s . s .
      c . s . c . s
      . c . s . . c
      s . c . . s .
      . s . . c . c
      c . . s . c .
      . . c . s . c
    tracks:
      path: {through: snake, jumps: {4: 17, 21: 34, 31: 16, 45: 30}}
  goats:
    type: tokens
    shape: round
    size: 15mm
    template: goat
    items:                      # one for each seat, in order
      blue: {name: Blue goat, colour: "#1f5f8b", icon: roundel}
      orange: {name: Orange goat, colour: "#bd5a14", icon: diamond}
      green: {name: Green goat, colour: "#0b5a22", icon: triangle}
      pink: {name: Pink goat, colour: "#c062a6", icon: star}
      violet: {name: Violet goat, colour: "#3a0f70", icon: square}
      black: {name: Black goat, colour: "#121110", icon: moon}
  clover:
    type: tokens
    shape: round
    size: 15mm
    items:
      clover: {count: 24, colour: "#3f7d4e"}
  dice:
    type: dice
    items: {d6: {count: 2}}

rules:
  engine: own
  file: rules.py
  players: 2..6
  clover: 1                     # each player's at the start
  leap_cost: 1
  butt: 3                       # how far back a goat is pushed

templates:
  goat:
    background: "{colour}"
    layers:
      - {icon: "{icon}", margin: 3.5mm, colour: white}
