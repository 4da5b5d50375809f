format: 1
title: Tunnels and Trenches, with house rules
subtitle: A tile-laying race under no man's land, for two players
credit: Published on the Chunkymouth blog as an entry in the Game Design Concepts course.
cell: 30mm
supply: [a bag or a mug to draw tiles from, something to hide your hand behind]
rulebook: rules.md
print: {backs: none}

sides:
  south: {colour: "#1f5f8b", emblem: roundel}
  north: {colour: "#bd5a14", emblem: diamond}

components:
  board:
    type: board
    columns: 8
    rows: 8
    terrain:
      trench: {symbol: t, colour: tan, pattern: hatch}
    map: |
      t t t t t t t t
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      t t t t t t t t
  trench-tiles:
    type: tiles
    items:
      outlet: {count: 9, icon: arrow-up, colour: "#7a5c34"}
      plain: {count: 7, colour: "#7a5c34"}
  tunnel-tiles:
    type: tiles
    items:
      straight: {count: 10, paths: [NS]}
      curve: {count: 17, paths: [NE]}
      tee: {count: 3, paths: [NES]}
      cross: {count: 2, paths: [NESW]}
      double-curve: {count: 8, paths: [NE, SW]}
      overpass: {count: 9, paths: [NS, EW]}
      dead-end: {count: 7, paths: [N]}

rules:
  engine: own
  file: rules.py                # change any rule there
  hand: 3
  edges: match                  # or `free`: an opening may end against earth
  stalemate: farthest           # or `draw`
  turn_limit: 500

targets:
  # Players who only race favour whoever digs first, and those who block do not. So this only warns.
  first_player_share: {min: 45%, max: 55%, advisory: true}
  draws: {max: 10%}
  turns_median: {min: 10, max: 200, advisory: true}
  stuck_turns: {max: 25%}
  forced_turns: {max: 50%, advisory: true}
  lead_changes: {min: 0.5, advisory: true, panel: {min: 0}}
  skill: {min: 65%}
