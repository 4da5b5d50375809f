# A hex map with no rules engine: `pnp build` prints it, and `pnp validate` measures it.
format: 1
title: Ambry Vale
subtitle: Two carters' guilds race to the market towns
rulebook: rules.md
supply: [One six-sided die]

sides:
  north: {colour: "#1f5f8b", emblem: crown, title: North guild}
  south: {colour: "#bd5a14", emblem: anchor, title: South guild}

components:
  board:
    type: hex-board
    title: Map
    columns: 13
    rows: 10
    size: 21mm
    coordinates: "0101"
    terrain:
      meadow: {symbol: ".", cost: 1}
      fields: {symbol: f, cost: 1}
      woods: {symbol: w, cost: 2}
      pines: {symbol: p, cost: 2}
      hills: {symbol: h, cost: 2}
      marsh: {symbol: m, cost: 3}
      mountains: {symbol: M, blocks: yes}
      sea: {symbol: "~", blocks: yes}
      town: {symbol: T, cost: 1}
    map: |
      M M M p p . f f . w w ~ ~
      M M p p . . T . w w . ~ ~
      M h h . . w . . . . . ~ ~
      h h . . w w . f f . ~ ~ ~
      p h T f . . f . . m ~ ~ ~
      p p f . . . T . m m T ~ ~
      M h . . w . f . . . . ~ ~
      M h h w w w . . h . . . ~
      M M h w . . . h h w w . ~
      M M h . . f T f . w w ~ ~
    squares:
      "0702": {text: Norbeck, start: north}
      "0710": {text: Sallow, start: south}
      "0305": {text: High Tarn, goal: yes}
      "0706": {text: Ambry, goal: yes}
      "1106": {text: Saltquay, goal: yes}
      "1303": {text: The Grey Sound}
    edges:
      river:
        title: River Amber
        cost: 2
        along:
          - 0303 NW SW
          - 0304 N NE
          - 0404 N NE
          - 0505 N NE
          - 0605 N NE
          - 0706 N NE
          - 0806 N
          - 0906 NW N
          - 1005 NW N
    roads:
      road:
        title: Highway
        cost: 1/2
        through:
          - 0701 0703 0704 0706 0708 0710
          - 0706 0907 1106
          - 0708 0907
      trail:
        title: Drovers' trail
        cost: 1
        through: [0305 0506 0706, 0305 0304 0503 0702]

  carts:
    type: tokens
    shape: round
    size: 15mm
    per_side: yes
    items:
      cart: {count: 2, icon: trolley}
