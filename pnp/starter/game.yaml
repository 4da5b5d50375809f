# Print this game with `pnp build .` in this folder.
format: 1
title: My Game

components:
  cards:
    type: cards
    size: poker
    table: cards.csv            # a row for each card; open it in any spreadsheet
    template: card              # remove this line for the standard look
  hearts:
    type: tokens
    shape: round
    items:
      heart: {count: 10, colour: firebrick}

templates:
  card:                         # {braces} quote a column of the table
    background: "#2f5d7c"
    layers:
      - margin: 3.5mm
        padding: 3mm
        radius: 2.5mm
        fill: white
        gap: 2mm
        rows:
          - height: 9mm
            columns:
              - {text: "{name}", size: 14pt, bold: yes, valign: middle}
              - {text: "{cost}", width: 9mm, shape: circle, fill: gold, size: 13pt, bold: yes}
          - {icon: "{icon}", height: 32mm, padding: 5mm, radius: 1.5mm, fill: "#2f5d7c 15%", colour: "#2f5d7c"}
          - {text: "{type}", height: 4mm, align: centre, capitals: yes, bold: yes, colour: "#2f5d7c"}
          - {text: "{text}", size: 10pt, align: centre, valign: middle}
