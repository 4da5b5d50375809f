format: 1
title: Tunnels and Trenches
subtitle: A tile-laying race under no man's land, for two players
credit: Published on the Chunkymouth blog as an entry in the Game Design Concepts course.
cell: 30mm                      # a board square, and so a tile
supply: [a bag or a mug to draw tiles from]
rulebook: rules.md
print: {backs: none}            # the tiles have backs, but are mounted on card instead

sides:
  south: {colour: "#1f5f8b", emblem: roundel}
  north: {colour: "#bd5a14", emblem: diamond}

components:
  board: {type: board, columns: 8, rows: 8}
  trench-tiles:
    type: tiles
    items:
      outlet: {count: 9}
      plain: {count: 7}
  tunnel-tiles:
    type: tiles
    items:                      # the art and the rules both come from `paths`
      straight: {count: 10, paths: [NS]}
      curve: {count: 17, paths: [NE]}
      tee: {count: 3, paths: [NES]}
      cross: {count: 2, paths: [NESW]}
      double-curve: {count: 8, paths: [NE, SW]}
      overpass: {count: 9, paths: [NS, EW]}
      dead-end: {count: 7, paths: [N]}
  screens:
    type: screens
    size: 190 x 62mm
    per_side: true
    items:
      screen: {count: 1}

rules:
  engine: tile-race
  hand: 3
  edges: match                  # or `free`: an opening may end against earth
  stalemate: farthest           # when nobody can dig, the longer tunnel wins; or `draw`
  turn_limit: 500

targets:                        # what `pnp validate` and `pnp tune` take "playable" to mean
  bots: [greedy]                # the rest of the panel is held to `panel`, where that is given
  first_player_share: {min: 45%, max: 55%, panel: {min: 40%, max: 62%}}
  draws: {max: 10%}
  intended_endings: {min: 80%, panel: {min: 50%}}   # games won by breaking through
  turns_median: {min: 16, max: 40, panel: {min: 12, max: 60}}
  wasted_draws: {max: 50%, panel: {max: 65%}}

# The published rules give no mix, and ask for tiles like the roads of Carcassonne. This one is what
# `pnp tune` makes of eight of each, within the limits below (all on one line):
#   pnp tune tunnels-and-trenches --count straight=8 --count curve=8 --count tee=8 --count cross=8
#     --count double-curve=8 --count overpass=8 --count dead-end=8
tune:                           # what `pnp tune` may do to the tunnel tiles
  total: 56
  each: 2..32
  vary: {dead-end: 2..8}
  groups:
    - {items: [straight, curve], total: 24..}
    - {items: [double-curve, overpass], total: 8..}   # the tiles with two segments

layouts:                        # `o` is an outlet, from file a to h
  even: {south: "oo.o..oo", north: "..oo.oo."}
  pinched: {south: "o.......", north: "oooooooo"}
