format: 1
title: Night Market
subtitle: A tiny buying game for two to four, with one card that is too strong
supply: [some coins]
rulebook: rules.md

components:
  cards:
    type: cards
    items:
      dumpling: {count: 6, cost: 1, stars: 1, icon: star}
      kite: {count: 5, cost: 3, stars: 2, icon: flag}
      lantern: {count: 4, cost: 5, stars: 3, icon: lantern}
      moonstone: {count: 1, cost: 3, stars: 6, icon: gem}

rules: {engine: own, file: rules.py, players: 2..4}
