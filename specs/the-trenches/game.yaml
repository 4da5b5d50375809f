format: 1
title: The Trenches
subtitle: A skirmish across the Blood river, for two players
credit: A published design whose author is not known to us.
cell: 30mm                      # a board square; the standees follow it
rulebook: rules.md
print: {backs: none}            # the cards have backs, but need none

sides:
  south: {colour: "#1f5f8b", emblem: roundel}
  north: {colour: "#bd5a14", emblem: diamond}

components:
  board: {type: board, columns: 6, rows: 11}
  units:
    type: standees
    per_side: true
    items:                      # the cards, the rulebook and the simulator all read these figures
      runner: {count: 3, hit_points: 2, range: 2, die: d6, hits_on: 3, damage: 1}
      cannon: {count: 1, hit_points: 4, die: d8, damage: 4, splash: 2}
      machine-gun: {count: 1, hit_points: 4, die: d6, damage: 2}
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
      wall: {count: 4}
  hit-points:
    type: tokens
    size: 12mm
    items:
      hit-point: {count: 30}
  dice:
    type: dice
    items: {d4: {}, d6: {}, d8: {}}

rules:
  engine: skirmish
  markers: one-per-card         # or `stack`: a card may take several
  initiative: fixed             # or a house rule: `alternate`, or `roll`, which is the fairest
  turns_per_round: 3
  move_die: d4
  river_cost: 2
  walls_per_side: 2
  wall_die: d6
  first_player_die: d8
  round_limit: 200
  story:                        # told by the rulebook and by `pnp replay`
    field: Grim Valley
    river: the Blood river
    before: >-
      The war came to Grim Valley in the spring, and there it stuck. Two armies dug in on the slopes, each
      just beyond the other's guns, and all year the Blood river has run between them past the broken walls of
      the farms. Neither can cross while the other's trench stands. Tonight both have had the same idea: one
      bomb, a few fast runners, and the hour before dawn.
    after: >-
      The blast is heard at both ends of the valley. Before the smoke has cleared the whistles blow, and an army
      that has waited all year wades the river and climbs through the gap. The dispatches will give it one line,
      and will not name the runner.

targets:                        # what `pnp validate` and `pnp tune` take "playable" to mean
  # As published, the game favours whoever moves first. Its rules stand, so this only warns.
  first_player_share: {min: 45%, max: 55%, advisory: true}
  draws: {max: 10%}
  turns_median: {min: 18, max: 120, advisory: true}   # 3 to 20 rounds
  stuck_turns: {max: 10%, advisory: true}
  lead_changes: {min: 1, advisory: true}
  skill: {min: 65%}

tune:                           # what `pnp tune` may try; the figures above are the published ones
  vary:
    runner.hit_points: 1..3
    runner.range: 1..4
    runner.hits_on: 2..5
    cannon.hit_points: 2..5
    cannon.die: d4..d8
    machine-gun.hit_points: 2..5
    machine-gun.die: d4..d8
    rules.move_die: d4..d8

layouts:
  open: {walls: [a2, a4, a6, a8]}
  lopsided: {walls: [c2, c4, a6, e8]}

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
