format: 1
title: Canal Race
subtitle: Cut a waterway across the fens, for two players
supply: [a bag or a mug to draw tiles from]
rulebook: rules.md
print: {backs: none}

art:
  style: plain
  ground: "#cfe3ae"
  paths: {colour: "#6fb4dc", edge: "#2d5670", width: 8mm}
  words: {field: The Fens, path: canal, home: wharf, outlets: basins, ground: bank}

sides:
  south: {colour: "#1f5f8b", emblem: anchor, title: Heron}
  north: {colour: "#a5432e", emblem: leaf, title: Otter}

components:
  fens:
    type: board
    acts_as: board
    columns: 8
    rows: 8
    terrain:
      mere: {pattern: water, blocks: yes}
    squares: {b3: mere, g4: mere}
  wharves:
    type: tiles
    acts_as: trench-tiles
    items:                      # the rules know these two by their keys
      outlet: {count: 9, name: basin}
      plain: {count: 7, name: quay}
  canals:
    type: tiles
    acts_as: tunnel-tiles
    items:
      straight: {count: 10, paths: [NS]}
      bend: {count: 17, paths: [NE]}
      fork: {count: 3, paths: [NES]}
      crossing: {count: 2, paths: [NESW]}
      double-bend: {count: 8, paths: [NE, SW]}
      aqueduct: {count: 9, paths: [NS, EW]}
      mooring: {count: 5, paths: [N]}
  screens:
    type: screens
    size: 190 x 62mm
    per_side: true

rules: {engine: tile-race, hand: 3, stalemate: farthest}
