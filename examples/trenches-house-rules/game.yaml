format: 1
title: The Trenches, with house rules
subtitle: A skirmish across the Blood river, for two players
credit: A published design whose author is not known to us.
cell: 30mm
rulebook: rules.md
print: {backs: none}

sides:
  south: {colour: "#1f5f8b", emblem: roundel}
  north: {colour: "#bd5a14", emblem: diamond}

components:
  board:
    type: board
    columns: 6
    rows: 11
    terrain:
      trench: {symbol: t, colour: tan, pattern: hatch}
      river: {symbol: "~", pattern: water, cost: 2}
    map: |
      t t t t t t
      . . . . . .
      . . . . . .
      . . . . . .
      . . . . . .
      ~ ~ ~ ~ ~ ~
      . . . . . .
      . . . . . .
      . . . . . .
      . . . . . .
      t t t t t t
    squares:
      c0: {terrain: trench, start: south}
      d10: {terrain: trench, start: north}
  units:
    type: standees
    per_side: true
    items:
      runner: {count: 3, icon: runner, hit_points: 2, range: 2, die: d6, hits_on: 3, damage: 1}
      cannon: {count: 1, icon: cannon, hit_points: 4, die: d8, damage: 4, splash: 2}
      machine-gun: {count: 1, icon: machine-gun, hit_points: 4, die: d6, damage: 2}
  unit-cards: {type: cards, items_from: units, template: unit-card}
  bombs:
    type: tokens
    size: 12mm
    per_side: true
    items:
      bomb: {icon: bomb}
  turn-markers:
    type: tokens
    size: 18mm
    per_side: true
    fold: true
    items: {1: {order: 1}, 2: {order: 2}, 3: {order: 3}, X: {order: 0}}
  walls:
    type: tokens
    size: 0.9 x 0.5 cells
    items:
      wall: {count: 4}
  hit-points:
    type: tokens
    size: 12mm
    items:
      hit-point: {count: 30, icon: heart}
  dice:
    type: dice
    items: {d4: {}, d6: {}, d8: {}}

rules:
  engine: own
  file: rules.py                # change any rule there
  move_die: d4
  wall_rows: [2, 4, 6, 8]
  round_limit: 200

targets:
  # As published, the game favours whoever moves first. Can a house rule mend that?
  first_player_share: {min: 45%, max: 55%, advisory: true}
  draws: {max: 10%}
  turns_median: {min: 10, max: 200, advisory: true}
  stuck_turns: {max: 25%, advisory: true}
  forced_turns: {max: 50%, advisory: true}
  lead_changes: {min: 0.5, advisory: true, panel: {min: 0}}
  skill: {min: 65%}

templates:
  unit-card:
    layers:
      - margin: 4mm
        gap: 3mm
        rows:
          - {text: "{title} {number}", height: 10mm, fill: "{side_colour}", colour: white, size: 14pt, bold: yes, align: centre, valign: middle}
          - {icon: "{icon}", colour: "{side_colour}"}
          - {icon: heart, repeat: "{hit_points}", height: 12mm, gap: 1mm, colour: "#d9a5a0"}
