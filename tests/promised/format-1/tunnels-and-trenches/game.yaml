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
      straight: {count: 4, paths: [NS]}
      curve: {count: 1, paths: [NE]}
      tee: {count: 7, paths: [NES]}
      cross: {count: 1, paths: [NESW]}
      double-curve: {count: 1, paths: [NE, SW]}
      overpass: {count: 18, paths: [NS, EW]}
      dead-end: {count: 24, paths: [N]}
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
  turn_limit: 500

targets:                        # what `pnp validate` and `pnp tune` take "playable" to mean
  bots: [greedy, search]        # `search` is judged by `pnp validate --thorough`
  first_player_share: {min: 45%, max: 55%}
  draws: {max: 10%}
  turns_median: {min: 16, max: 40}

# The published rules give no mix. `search` blocks so well that it draws a third or more of its games with an
# ordinary one; many overpasses and dead ends prevent that. It also widens the first player's edge, so this mix
# was tuned to stricter targets for `greedy`. It is the second answer of this command, all on one line:
#   pnp tune tunnels-and-trenches --count straight=8 --count curve=8 --count tee=8 --count cross=8
#     --count double-curve=8 --count overpass=8 --count dead-end=8 --vary overpass=18..24 --vary dead-end=24..28
#     --set targets.first_player_share.max=53% --set targets.draws.max=2%
tune:                           # what `pnp tune` may do to the tunnel tiles
  total: 56
  each: 1..32
  groups: [{items: [double-curve, overpass], total: 8..}]   # the tiles with two segments

layouts:                        # `o` is an outlet, from file a to h
  even: {south: "oo.o..oo", north: "..oo.oo."}
  pinched: {south: "o.......", north: "oooooooo"}
