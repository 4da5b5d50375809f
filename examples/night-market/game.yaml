format: 1
title: Night Market
subtitle: A tiny buying game for two to four, with one card that is too strong
supply: [some coins]
rulebook: rules.md

components:
  cards:
    type: cards
    template: ware
    items:
      dumpling: {count: 6, cost: 1, stars: 1, icon: moon}
      kite: {count: 5, cost: 3, stars: 2, icon: flag}
      lantern: {count: 4, cost: 5, stars: 3, icon: flame}
      moonstone: {count: 1, cost: 3, stars: 6, icon: gem}

rules: {engine: own, file: rules.py, players: 2..4}

templates:
  ware:
    background: "#2b2350"
    layers:
      - margin: 3.5mm
        radius: 2.5mm
        fill: "#fdf8ec"
        padding: 3mm
        gap: 4mm
        colour: "#2b2350"
        rows:
          - height: 10mm
            columns:
              - {text: "{title}", size: 15pt, bold: yes, valign: middle}
              - {text: "{cost}", width: 10mm, shape: circle, fill: "#ffd166", size: 15pt, bold: yes}
          - {icon: "{icon}", padding: 6mm}
          - {icon: star, repeat: "{stars}", height: 7mm, gap: 0.8mm, colour: "#d99a1e"}
