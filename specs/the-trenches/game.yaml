format: 1
title: The Trenches
subtitle: A skirmish across the Blood river, for two players
credit: A published design whose author is not known to us.
cell: 30mm                      # a board square; the standees follow it
rulebook: rules.md

sides:
  south: {colour: "#1f5f8b", emblem: roundel}
  north: {colour: "#c8641e", emblem: diamond}

components:
  board: {type: board, columns: 6, rows: 11}
  units:
    type: standees
    per_side: true
    items:                      # the cards, the rulebook and the simulator all read these figures
      runner: {count: 3, hit_points: 2, range: 2, die: d6, hits_on: 3, damage: 1}
      cannon: {count: 1, hit_points: 4, die: d8, damage: 4, splash: 2}
      machine-gun: {count: 1, hit_points: 4, die: d6, damage: 2}
  unit-cards: {type: cards, items_from: units}
  bombs:
    type: tokens
    per_side: true
    items:
      bomb: {count: 1}
  turn-markers:
    type: tokens
    per_side: true
    fold: true
    items: {1: {}, 2: {}, 3: {}, X: {}}
  walls:
    type: tokens
    items:
      wall: {count: 4}
  hit-points:
    type: tokens
    items:
      hit-point: {count: 30}
  dice:
    type: dice
    items: {d4: {}, d6: {}, d8: {}}

rules:
  engine: skirmish
  markers: one-per-card         # or `stack`: a card may take several
  turns_per_round: 3
  move_die: d4
  river_cost: 2
  walls_per_side: 2
  wall_die: d6
  first_player_die: d8
  round_limit: 200

layouts:
  open: {walls: [a2, a4, a6, a8]}
  lopsided: {walls: [c2, c4, a6, e8]}
