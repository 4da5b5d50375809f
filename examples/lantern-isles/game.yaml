format: 1
title: Lantern Isles
subtitle: Chart the islands and light the way home, for two players
rulebook: rules.md

sides:
  gull: {colour: "#1f6f8b", emblem: anchor}
  tern: {colour: "#c2542d", emblem: flag}

components:
  cards: {type: cards, table: cards.csv, template: card, back: night}
  isles:
    type: tiles
    shape: hex
    size: 45mm
    template: isle
    back: night
    items:
      sea: {count: 7, icon: wave, colour: "#2a7f9e", coins: 0}
      forest: {count: 5, icon: tree, colour: "#3f7d4e", coins: 1}
      village: {count: 4, icon: house, colour: "#c2542d", coins: 2}
      peak: {count: 3, icon: mountain, colour: "#6a5a8c", coins: 3}
  board:
    type: hex-board
    columns: 5
    rows: 5
    size: 46mm
    legend: no
    terrain:
      fog: {symbol: "~", colour: "#c9dde6", pattern: water}
    map: |
      - ~ ~ ~ -
      ~ ~ ~ ~ ~
      ~ ~ ~ ~ ~
      ~ ~ ~ ~ ~
      - - ~ - -
  boats:
    type: standees
    per_side: yes
    size: 18 x 28mm
    items:
      boat: {icon: "{side_emblem}"}
  coins:
    type: tokens
    shape: round
    items:
      coin: {count: 20, colour: "#a8741a"}
  wind-die:
    type: dice
    items:
      wind: {faces: [1, 1, 2, 2, 3, ":coin:"]}
  box: {type: tuck-box, holds: cards, template: cover}

rules: {engine: own, file: rules.py, coins: 2, restock: yes}

styles:
  weather: {fill: "#2a7f9e"}
  crew: {fill: "#3f7d4e"}
  beacon: {fill: "#c2542d"}

templates:
  card:
    background: "#1d3557"
    layers:
      - margin: 3.5mm
        radius: 2.5mm
        fill: "#fdf8ec"
        padding: 2.5mm
        gap: 2mm
        colour: "#1d3557"
        rows:
          - height: 9mm
            columns:
              - {text: "{name}", size: 14pt, bold: yes, valign: middle}
              - {text: "{cost}", width: 9mm, shape: circle, fill: "#ffd166", size: 14pt, bold: yes}
          - height: 36mm
            style: "{type}"
            radius: 1.5mm
            layers:
              - {shape: circle, top: 2.5mm, height: 27mm, fill: "#ffffff33"}
              - {icon: "{icon}", shape: circle, top: 5mm, height: 22mm, padding: 3.5mm, fill: "#fdf8ec"}
              - {text: "{type}", bottom: 1.5mm, height: 4mm, align: centre, colour: white, capitals: yes, tracking: 0.5mm}
          - {text: "{text}", size: 10pt, align: centre, valign: middle}
          - {icon: star, repeat: "{points}", if: points > 0, height: 5.5mm, gap: 0.8mm, colour: "#d99a1e"}
  isle:
    background: "{colour}"
    layers:
      - {shape: piece, margin: 2.5mm, fill: "{colour} 18%", outline: white, outline_width: 0.6mm}
      - {text: "{title}", top: 6mm, height: 5mm, align: centre, size: 10pt, bold: yes, colour: "#1d3557"}
      - {icon: "{icon}", top: 13mm, height: 18mm, colour: "{colour}"}
      - {icon: coin, repeat: "{coins}", bottom: 6mm, height: 6mm, gap: 0.6mm, colour: "#a8741a"}
  night:
    background: "#1d3557"
    layers:
      - {shape: circle, width: 76%, fill: "#ffd16622"}
      - {shape: circle, width: 62%, fill: "#ffd16644"}
      - {icon: lantern, shape: circle, width: 48%, padding: 14%, fill: "#fdf8ec"}
  cover:
    extends: night
    layers:
      - {text: "{game.title}", bottom: 6mm, height: 9mm, align: centre, size: 20pt, bold: yes, colour: "#ffd166"}
