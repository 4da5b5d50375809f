format: 1
title: Stargazers
subtitle: A roll-and-write of stars and comets, for any number of players
supply: [three six-sided dice, a pencil for each player]
rulebook: rules.md
art: plain

components:
  charts:
    type: sheets
    title: Star charts
    template: chart
    items:
      chart: {count: 2, nights: 14}

lookups:
  comet: {1: "#b5442e", 2: "#a8740f", 3: "#2f7d5b", 4: "#5b4b9e"}
  starlight: {1: "#aab3d3", 2: "#5f86c9", 3: "#e0a526", 5: "#d9622b"}

styles:
  heading: {size: 13pt, bold: yes, valign: middle}
  aside: {size: 9pt, bold: no, italic: yes, colour: "#4d5675"}
  box: {shape: rectangle, radius: 2mm, outline: "#1d2b53", fill: white, size: 12pt}

templates:
  chart:
    layers:
      - margin: 1mm
        colour: "#1d2b53"
        gap: 2.5mm
        rows:
          - height: 26mm
            radius: 3mm
            fill: "#141c3f to #5b4b9e across"
            padding: 5mm
            columns:
              - text: "{game.title|upper}"
                size: 36pt
                bold: yes
                tracking: 1mm
                valign: middle
                colour: "#fff6d6 to #e0a526"
                text_shadow: "#00000099 0.5mm 0.7mm 0.8mm"
              - {text: Name, width: 56mm, fill: white, radius: 2mm, padding: 1.5mm, style: aside}

          - {text: "Nights  [aside]Cross one off for each roll.[/aside]", style: heading, height: 7mm}
          - {repeat: "1..{nights}", text: "{n}", shape: circle, outline: "#1d2b53", gap: 2mm, height: 11.5mm}

          - {text: "The sky  [aside]Two dice give a column and a row. Circle that star.[/aside]", style: heading, height: 7mm}
          - size: 12pt
            bold: yes
            layers:
              - {grid: [1..6], text: "{n}", left: 8mm, top: 0, height: 6mm, align: centre}
              - {grid: 1 x 6, text: "{n}", left: 0, top: 6mm, width: 8mm, align: centre, valign: middle}
              - {left: 8mm, top: 6mm, radius: 3mm, fill: "white to #dde3f7 outwards", outline: "#1d2b53"}
              - left: 8mm
                top: 6mm
                padding: 3mm
                grid: |
                  3 1 2 1 1 5
                  1 2 1 3 2 1
                  2 1 1 1 1 2
                  1 3 1 2 1 1
                  1 1 2 1 3 2
                  5 2 1 1 1 3
                layers:
                  - {icon: star, colour: "{n|starlight}"}
                  - {text: "{n}", left: 75%, valign: bottom, size: 9pt}

          - {text: "Comets  [aside]Cross off the third die, next to a cross if its row has one.[/aside]", style: heading, height: 7mm}
          - height: 48mm
            gap: 6mm
            columns:
              - grid: [1..6, 6..1, [2, 4, 6, 1, 3, 5], [4, 1, 5, 2, 6, 3]]
                text: "{n}"
                style: box
                gap: 1.6mm
                bold: yes
                colour: "{row|comet}"
                outline: "{row|comet}"
                fill: "white to {row|comet} 22%"
              - width: 66mm
                rows:
                  - {text: Each comet scores, height: 7mm, bold: yes, size: 10pt}
                  - {grid: [1..6], text: "{n} :cross:", height: 7mm, align: centre, valign: middle}
                  - {grid: [1..6], text: "{n*(n+1)/2}", height: 9mm, style: box, gap: 1mm, fill: "#dde3f7", outline: none}
                  - {text: "Every star scores its number. Those of your largest **constellation**, joined side to side, score again.", top: 4mm, size: 10pt}

          - grid: [[Stars, + Constellation, + Comets, = Total]]
            top: 2mm
            height: 17mm
            gap: 3mm
            text: "{n}"
            style: box
            size: 9pt
            align: left
            valign: top
            padding: 1.5mm
            shadow: "#1d2b5340 0.7mm"
