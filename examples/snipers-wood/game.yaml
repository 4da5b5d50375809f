format: 1
title: Sniper's Wood
subtitle: A variant of The Trenches, with mud, cover and two different armies
credit: A variant of The Trenches, a published design whose author is not known to us.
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
      mud: {symbol: m, cost: 3}
      wood: {symbol: w, cost: 2, cover: 3}
      rock: {symbol: "#", blocks: yes}
    map: |
      . . . . . .
      . . . . . .
      . . . . . .
      m m . . w w
      . . . . . .
      . . . . . .
      . . . . . .
      w w . . m m
      . . . . . .
      . . . . . .
      . . . . . .
    squares: {a6: rock, f4: rock}
  units:
    type: standees
    per_side: true
    items:                      # each side's first runner begins with the bomb
      runner: {count: 2, hit_points: 2, range: 2, die: d6, hits_on: 3, damage: 1}
      sniper: {acts_as: runner, only_for: south, icon: target, hit_points: 2, range: 4, die: 2d4, hits_on: 5, damage: 2}
      scout: {acts_as: runner, only_for: north, icon: eye, hit_points: 2, move_die: d6, range: 2, die: d6, hits_on: 3, damage: 1}
      cannon: {only_for: south, hit_points: 4, die: d8, damage: 4, splash: 2}
      mortar: {acts_as: cannon, only_for: north, hit_points: 3, die: 2d4, damage: 3, splash: 2}
      machine-gun: {hit_points: 3, armour: 1, die: d8, hits_on: 3, damage: 2}
  unit-cards: {type: cards, items_from: units, template: unit-card}
  bombs:
    type: tokens
    size: 12mm
    per_side: true
    items:
      bomb: {count: 1}
  turn-markers:
    type: tokens
    size: 18mm
    per_side: true
    fold: true
    items: {1: {}, 2: {}, 3: {}, X: {}}
  walls:
    type: tokens
    size: 0.9 x 0.5 cells
    items:
      wall: {count: 2}
  hit-points:
    type: tokens
    size: 12mm
    items:
      hit-point: {count: 25}
  dice:
    type: dice
    items: {d4: {}, d6: {}, d8: {}}

rules:
  engine: skirmish
  initiative: roll
  wall_rows: [2, 8]
  story:
    field: Sniper's Wood
    river: the brook
    before: >-
      Nobody has gathered firewood here since the autumn. South has a marksman somewhere among the pines, and North
      has found a boy who knows every path. The rain has done the rest.
    after: >-
      By noon the wood is quiet, and the rooks come back to it.

targets:
  first_player_share: {min: 45%, max: 55%, panel: {min: 38%, max: 62%}}   # here, South's share
  draws: {max: 10%}

layouts:
  after-rain: {mud: [c4, d6]}   # terrain on top of the map; the walls are still rolled

styles:
  label: {size: 7pt, capitals: yes, align: centre, colour: "{palette.soft_ink}"}
  figure: {font: display, size: 15pt, align: centre, valign: middle}
  space: {shape: rectangle, radius: 1mm, outline: "{palette.soft_ink}", outline_width: 0.2mm, dashed: yes}

templates:
  unit-card:
    defaults: {icon: "{acts_as}", move_die: "{rules.move_die}", armour: 0, splash: 0}
    layers:
      - {shape: rectangle, margin: 2.5mm, radius: 1.5mm, outline: "{side_colour}", outline_width: 0.6mm}
      - margin: 4.2mm
        gap: 1.3mm
        colour: "{palette.ink}"
        rows:
          - height: 9mm
            fill: "{side_colour}"
            colour: white
            padding: 1.3mm
            gap: 1.5mm
            columns:
              - {icon: "{side_emblem}", width: 6.4mm}
              - {text: "{title} {number}", if: count > 1, style: figure, capitals: yes}
              - {text: "{title}", if: count = 1, style: figure, capitals: yes}
              - {icon: "{side_emblem}", width: 6.4mm}
          - height: 19mm
            gap: 1.3mm
            columns:
              - fill: "{palette.buff}"
                layers:
                  - {shape: circle, margin: 1.5mm, fill: "{side_colour} 25%"}
                  - {bottom: 0, height: 3mm, fill: "{palette.contour}"}
                  - {icon: "{icon}", margin: 0.6mm}
              - {text: turn marker, width: 19mm, padding: 2mm, style: [label, space]}
          - height: 9mm
            columns:
              - {if: acts_as = runner, rows: [{text: "{move_die}", style: figure}, {text: move, style: label, height: 3mm}]}
              - {if: range, rows: [{text: "{range}", style: figure}, {text: range, style: label, height: 3mm}]}
              - {unless: range, rows: [{text: "{die}", style: figure}, {text: reach, style: label, height: 3mm}]}
              - {if: hits_on, rows: [{text: "{hits_on}+", style: figure}, {text: to hit, style: label, height: 3mm}]}
              - {rows: [{text: "{damage}", style: figure}, {text: damage, style: label, height: 3mm}]}
              - {if: splash > 0, rows: [{text: "{splash}", style: figure}, {text: splash, style: label, height: 3mm}]}
              - {if: armour > 0, rows: [{text: "{armour}", style: figure}, {text: armour, style: label, height: 3mm}]}
          - {shape: line, height: 0.3mm, outline: "{side_colour}"}
          - size: 8.5pt
            valign: middle
            rows:
              - if: acts_as = runner
                text: |
                  **Move** exactly {move_die|a}. River steps cost {rules.river_cost}.
                  **Shoot** along a row, lane or diagonal, not through a wall. Hit on {hits_on}+ on {die|a}.
                  **Hand off** the bomb to or from your runner on this square.
              - if: acts_as = cannon
                text: |
                  **Move** along your trench.
                  **Fire** over any wall. The shell lands {die|a} ahead: {damage} damage there, and {splash} on the squares around. It hurts friend and foe alike.
              - if: acts_as = machine-gun
                text: |
                  **Move** along your trench.
                  **Fire** up to {die|a} ahead. The burst stops at the first wall or runners. Each runner there, friend or foe, takes {damage} damage.
              - {if: [acts_as != runner, hits_on], height: 3.7mm, text: "**To hit,** first roll {hits_on}+ on {die|a}."}
              - {if: armour > 0, height: 3.7mm, text: "**Armour** takes {armour} off each hit on it."}
          - height: 13mm
            gap: 1mm
            columns:
              - {icon: heart, repeat: "{hit_points}", style: space, align: left, gap: 1mm, padding: 25%, colour: "{palette.signal_red} 40%"}
              - {icon: bomb, if: acts_as = runner, width: 13mm, style: space, padding: 3mm, colour: "{palette.hairline}"}
