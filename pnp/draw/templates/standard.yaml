# The look of a piece that has no template. A template with `extends: standard` builds on the one for its
# kind of piece, and may change any layer that has a name. standard.py supplies the {standard.*} values.

styles:
  standard-frame: {shape: piece, fill: "{palette.paper}", outline: "{standard.accent}", outline_width: 0.5mm}
  standard-centred: {align: centre, valign: middle, colour: "{palette.ink}"}
  standard-fill: {fit: fill, radius: 1mm, outline: "{standard.accent}", outline_width: 0.25mm}
  standard-fit: {fit: fit}
  standard-cost: {shape: rectangle, radius: 4.5mm, fill: "{standard.accent}", colour: "{standard.on_accent}", bold: yes}
  standard-value: {radius: 1.2mm, fill: "{standard.accent} 14%", padding: 0.7mm, align: centre, valign: middle}
  standard-badge: {shape: circle, fill: "{palette.paper}", outline: "{palette.ink}"}
  standard-plate: {shape: rectangle, radius: 1mm, padding: 0.5mm, fill: "{palette.paper}", size: 8pt, line_height: 1}
  standard-figure: {size: 12pt, bold: yes}

templates:
  card:
    background: "{standard.accent} 20%"
    layers:
      - {name: frame, style: standard-frame, margin: 3mm, radius: 2.5mm, unless: standard.image = face}
      - {name: face, image: "{image}", if: standard.image = face, fit: fill}
      - name: content
        unless: standard.image = face
        margin: 5mm
        gap: 1.6mm
        colour: "{palette.ink}"
        rows:
          - name: heading
            if: standard.has_heading
            height: 9mm
            gap: 1.5mm
            align: right
            columns:
              - {name: emblem, icon: "{side_emblem}", if: side_emblem, width: 6mm, colour: "{standard.accent}"}
              - {name: title, text: "{title}", if: standard.has_body, size: 13pt, bold: yes, line_height: 1.05, align: start, valign: middle}
              - {name: cost, text: "{cost}", if: standard.cost = short, style: standard-cost, width: 9mm, padding: 0.7mm, size: 14pt}
              - {name: cost, text: "{cost}", if: standard.cost = long, style: standard-cost, radius: 2mm, width: 36%, padding: 0.9mm, size: 10pt, line_height: 1.05}
          - {name: rule, shape: line, if: standard.has_rule, height: 0.3mm, outline: "{standard.accent}"}
          - {name: image, image: "{image}", if: standard.image = all, style: "standard-{standard.fit}"}
          - {name: image, image: "{image}", if: standard.image = large, style: "standard-{standard.fit}", height: 44%}
          - {name: image, image: "{image}", if: standard.image = medium, style: "standard-{standard.fit}", height: 32%}
          - {name: image, image: "{image}", if: standard.image = small, style: "standard-{standard.fit}", height: 18%}
          - {name: icon, icon: "{standard.icon}", if: standard.icon, height: 24%, colour: "{standard.accent}"}
          - name: type
            if: type != ""
            text: "{type}"
            height: 4.6mm
            shape: rectangle
            radius: 1mm
            fill: "{standard.accent}"
            colour: "{standard.on_accent}"
            size: 8pt
            bold: yes
          - {name: title, text: "{title}", unless: standard.has_body, style: standard-centred, size: 22pt, bold: yes, line_height: 1.1}
          - {name: text, text: "{text}{standard.details}", if: standard.text = alone, style: standard-centred, size: 11pt}
          - {name: text, text: "{text}{standard.details}", if: standard.text = shared, size: 9pt, line_height: 1.18}
          - {if: standard.text = none}
          - name: values
            if: standard.has_values
            height: 9.5mm
            gap: 1mm
            size: 7pt
            columns:
              - {if: standard.label_1 != "", style: standard-value, rows: [{text: "{standard.label_1}", height: 3mm}, {text: "{standard.value_1}", style: standard-figure}]}
              - {if: standard.label_2 != "", style: standard-value, rows: [{text: "{standard.label_2}", height: 3mm}, {text: "{standard.value_2}", style: standard-figure}]}
              - {if: standard.label_3 != "", style: standard-value, rows: [{text: "{standard.label_3}", height: 3mm}, {text: "{standard.value_3}", style: standard-figure}]}
              - {if: standard.label_4 != "", style: standard-value, rows: [{text: "{standard.label_4}", height: 3mm}, {text: "{standard.value_4}", style: standard-figure}]}
              - {if: standard.label_5 != "", style: standard-value, rows: [{text: "{standard.label_5}", height: 3mm}, {text: "{standard.value_5}", style: standard-figure}]}
              - {if: standard.label_6 != "", style: standard-value, rows: [{text: "{standard.label_6}", height: 3mm}, {text: "{standard.value_6}", style: standard-figure}]}

  paths:
    background: "{standard.accent} 22%"
    layers:
      - {name: image, image: "{image}", fit: fill}
      - {name: paths, paths: yes}
      - {name: icon, icon: "{icon}", if: standard.icon = middle, style: standard-badge, width: 34%, height: 34%, padding: 16%}
      - {name: icon, icon: "{icon}", if: standard.icon = aside, style: standard-badge, width: 22%, height: 22%, padding: 16%, avoid_paths: yes}
      - &short-text {name: text, text: "{text}", if: standard.text_length = short, style: standard-badge, top: 8%, width: 7.5mm, height: 7.5mm, size: 10pt, bold: yes, avoid_paths: yes}
      - &text {name: text, text: "{text}", if: standard.text_length = medium, style: standard-plate, bottom: 8%, width: 48%, height: 7mm, avoid_paths: yes}
      - &long-text {name: text, text: "{text}", if: standard.text_length = long, style: standard-plate, bottom: 8%, width: 70%, height: 11.5mm, avoid_paths: yes}
      - &short-title {name: title, text: "{standard.title}", if: standard.title_length = short, style: standard-centred, bottom: 4%, right: 4%, width: 6mm, height: 4mm, size: 8pt, bold: yes, avoid_paths: yes}
      - &title {name: title, text: "{standard.title}", if: standard.title_length = medium or long, style: standard-plate, top: 8%, width: 48%, height: 7mm, bold: yes, avoid_paths: yes}

  overlay:                      # over a family's own art
    layers:
      - {name: frame, shape: piece, if: standard.has_colour, margin: 0.6mm, outline: "{standard.accent}", outline_width: 1.2mm}
      - *long-text
      - *text
      - *title
      - *short-text
      - *short-title
      - {name: icon, icon: "{icon}", if: icon, style: standard-badge, top: 6%, right: 6%, width: 30%, height: 30%, padding: 16%, avoid_paths: yes}

  counter:
    background: "{standard.accent} 22%"
    layers:
      - {name: frame, style: standard-frame, margin: 7%, unless: image}
      - {name: image, image: "{image}", fit: fill}
      - name: content
        style: standard-centred
        margin: 15%
        rows:
          - {name: icon, icon: "{standard.icon}", if: standard.icon, margin: 6%, colour: "{standard.accent}"}
          - {name: title, text: "{title}", if: standard.title = alone, size: 22pt, bold: yes, line_height: 1.05}
          - {name: title, text: "{title}", if: standard.title = caption, width: 86%, height: 30%, size: 11pt, bold: yes, line_height: 1}
          - {name: text, text: "{text}", if: text != "", width: 86%, size: 9pt, line_height: 1.05}
      - {name: emblem, icon: "{side_emblem}", if: standard.needs_emblem, top: 1%, width: 22%, height: 22%, shape: circle, padding: 12%, fill: "{palette.paper}", colour: "{standard.accent}"}

  back:
    background: "{standard.accent}"
    layers:
      - {name: frame, shape: piece, margin: 8%, outline: "{standard.on_accent}", outline_width: 0.4mm}
      - {name: emblem, icon: "{standard.emblem}", shape: circle, width: 50%, height: 50%, padding: 18%, fill: "{palette.paper}", colour: "{standard.accent}"}

  cover:
    background: "{standard.accent} 20%"
    layers:
      - {name: frame, style: standard-frame, margin: 3mm, radius: 2.5mm}
      - name: content
        style: standard-centred
        margin: 12%
        gap: 2mm
        rows:
          - {name: image, image: "{image}", if: image, height: 42%}
          - {name: icon, icon: "{standard.emblem}", unless: image, height: 30%, colour: "{standard.accent}"}
          - {name: title, text: "{standard.title}", height: 26%, size: 20pt, bold: yes, line_height: 1.05}
          - {name: text, text: "{standard.text}", if: standard.text != "", height: 22%, size: 10pt, italic: yes, valign: top}

  screen:
    background: "{standard.accent} 20%"
    layers:
      - {name: image, image: "{image}", fit: fill}
      - name: content
        style: [standard-frame, standard-centred]
        width: 54%
        height: 84%
        radius: 2.5mm
        padding: 8%
        rows:
          - {name: icon, icon: "{standard.emblem}", height: 44%, colour: "{standard.accent}"}
          - {name: title, text: "{standard.title}", size: 20pt, bold: yes}
          - {name: text, text: "{standard.text}", if: standard.text != "", size: 10pt}

  picture:
    background: "{palette.buff}"
    layers:
      - {name: image, image: "{standard.picture}", fit: fill}

  die-face:
    layers:
      - {name: text, text: "{face}", style: standard-centred, size: 24pt, bold: yes, line_height: 1}
