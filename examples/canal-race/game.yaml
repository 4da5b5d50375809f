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
  south: {colour: "#1f5f8b", emblem: anchor, title: Herons}
  north: {colour: "#a5432e", emblem: leaf, title: Otters}

components:
  board: {type: board, columns: 6, rows: 8}
  trench-tiles:
    type: tiles
    title: Wharf tiles
    items:
      outlet: {count: 7, name: basin}
      plain: {count: 5, name: quay}
  tunnel-tiles:
    type: tiles
    title: Canal tiles
    items:
      straight: {count: 4, paths: [NS]}
      bend: {count: 2, paths: [NE]}
      fork: {count: 6, paths: [NES]}
      crossing: {count: 1, paths: [NESW]}
      double-bend: {count: 1, paths: [NE, SW]}
      aqueduct: {count: 14, paths: [NS, EW]}
      mooring: {count: 14, paths: [N]}
  screens:
    type: screens
    size: 190 x 62mm
    per_side: true

rules: {engine: tile-race, hand: 3}
