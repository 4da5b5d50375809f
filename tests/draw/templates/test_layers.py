import pytest
from PIL import Image

from pnp.draw.drawing import Use
from tests.draw.pieces.making import (
    BLACK,
    BLUE,
    RED,
    WHITE,
    colours_of,
    faults,
    fronts,
    pieces,
    text_in,
    words_in,
)


@pytest.fixture
def spec(write_spec, tmp_path):
    """Cards of 100 x 50 mm. The table's first row is on its line 2, and the first layer on line 6."""

    def write(*layers, table="title\nMoth", more="", keys=""):
        path = write_spec(
            f"components:\n  deck: {{type: cards, size: 100 x 50mm, table: t.csv, template: face, {keys}}}\n"
            "templates:\n  face:\n    layers:\n" + "".join(f"      - {layer}\n" for layer in layers) + more
        )
        path.with_name("t.csv").write_text(table, encoding="utf-8")
        return path

    return write


def red_box(drawing):
    colour_at = colours_of(drawing)
    red = [(x, y) for x in range(100) for y in range(50) if colour_at(x + 0.5, y + 0.5) == RED]
    (left, top), (right, bottom) = map(min, zip(*red, strict=True)), map(max, zip(*red, strict=True))
    return left, top, right + 1, bottom + 1


@pytest.mark.parametrize(
    ("keys", "box"),
    [
        ("", (0, 0, 100, 50)),
        ("margin: 5mm", (5, 5, 95, 45)),
        ("left: 1cm, width: 20%, top: 4mm, bottom: 6mm", (10, 4, 30, 44)),
        ("right: 0, bottom: 10%, width: 10mm, height: 10mm", (90, 35, 100, 45)),
        ("width: 20mm, height: 20%", (40, 20, 60, 30)),
        ("shape: circle", (25, 0, 75, 50)),
        ("width: 20mm, height: 10mm, turn: 90", (40, 20, 60, 30)),
    ],
)
def test_placing(spec, keys, box):
    assert red_box(fronts(spec(f"{{fill: red, {keys}}}"))[0]) == box


def test_rows_and_columns_share_what_is_left_and_hidden_ones_give_up_their_room(spec):
    columns = "{gap: 2mm, columns: [{width: 16mm, if: cost}, {fill: red}, {}]}"
    with_cost, without = fronts(spec(f"{{rows: [{{height: 20%}}, {columns}]}}", table="title,cost\nA,0\nB,"))
    assert (red_box(with_cost), red_box(without)) == ((18, 10, 58, 50), (0, 10, 49, 50))


def test_rows_that_cannot_fit_are_an_error(spec):
    (finding,) = fronts(spec("{rows: [{height: 30mm}, {height: 25mm}]}"))[0].findings
    assert (finding.code, finding.line) == ("layers-overflow", 6)
    assert "5.0 mm" in finding.message


def test_fields_are_quoted_in_any_case_and_may_quote_others(spec):
    table = 'Name,Hit Points,Description\nMoth,3,"Has {hit-points}; {T} stays"'
    layers = ('text: "{NAME} {hit_points} {description} {game.title} \\\\{x}"', "text: {title}")
    assert text_in(fronts(spec(*layers, table=table))[0]) == "Moth 3 Has 3; {T} stays Test {x} Moth"


def test_a_copy_knows_its_side_and_number(spec):
    sides = "sides: {sun: {colour: red, emblem: sun}, moon: {colour: blue, emblem: moon, title: Night}}"
    layer = '{text: "{side} {number}/{count} {side_emblem}", fill: "{side_colour}"}'
    drawings = fronts(spec(layer, table="title,qty\nA,2", keys="per_side: yes", more=sides))
    assert list(map(text_in, drawings)) == ["Sun 1/2 sun", "Sun 2/2 sun", "Night 1/2 moon", "Night 2/2 moon"]
    assert [colours_of(drawing)(90, 40) for drawing in drawings[1:3]] == [RED, BLUE]


def test_colours_come_from_a_column_or_from_a_style_that_it_names(spec):
    layers = ('{fill: "{tone} 50%", width: 10mm}', '{style: "{type}", left: 0, width: 10mm}')
    more = "styles: {fire: {fill: red}, deep-sea: {fill: blue}}"
    first, second = map(
        colours_of, fronts(spec(*layers, table="title,type,tone\nA,Fire,#000\nB,Deep Sea,", more=more))
    )
    assert [first(5, 5), first(50, 5), second(5, 5), second(50, 5)] == [RED, (128, 128, 128), BLUE, WHITE]


def test_a_layer_wins_over_its_style_which_wins_over_its_parent(spec):
    layer = (
        "{size: 20pt, colour: red, rows: [{text: a}, {text: b, style: s}, {text: c, style: s, size: 8pt}]}"
    )
    (drawing,) = fronts(spec(layer, more="styles: {s: {size: 12pt, colour: blue, capitals: yes}}"))
    found = [(words.text, words.size_pt, words.run.colour[:3]) for words in words_in(drawing)]
    assert found == [("a", 20, RED), ("B", 12, BLUE), ("C", 8, BLUE)]


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("if: v", "abcd"),
        ("unless: v", "ef"),
        ("if: v > 1", "bc"),
        ("if: [v >= 0, v < 2.5]", "ab"),
        ("if: v = 2 or SPELL", "bd"),
        ("if: v != spell", "abcef"),
        ('if: v != ""', "abcde"),
    ],
)
def test_conditions(spec, keys, shown):
    table = "title,v\na,0\nb,2.0\nc,10\nd,Spell\ne,No\nf,"
    assert "".join(map(text_in, fronts(spec(f'{{text: "{{title}}", {keys}}}', table=table)))) == shown


def test_pips_are_counted_and_wrap_to_stay_in_their_box(spec):
    layer = '{text: "{n}", shape: circle, repeat: "{hp}", height: 20mm, width: 60mm}'
    none, three, twelve = map(words_in, fronts(spec(layer, table="title,hp\nA,\nB,3\nC,12")))
    assert none == []
    assert [(words.text, round(words.middle[0])) for words in three] == [("1", 30), ("2", 50), ("3", 70)]
    assert [round(words.middle[0]) for words in twelve] == [25, 35, 45, 55, 65, 75] * 2


def test_a_template_adds_to_and_changes_the_one_it_extends(write_spec):
    base, child = fronts(
        write_spec("""
            components:
              deck: {type: cards, template: base, items: {a: {}, b: {template: rare}}}
            templates:
              base:
                background: red
                defaults: {rank: common}
                layers:
                  - rows: [{name: top, text: "{rank}", size: 9pt}, {name: low, text: kept?}]
              rare:
                extends: base
                background: blue
                defaults: {rank: rare}
                layers: [{name: top, size: 14pt}, {name: low, icon: star}, {text: added}]
        """)
    )
    assert [(words.text, words.size_pt) for words in words_in(child)] == [("rare", 14), ("added", 9)]
    assert (text_in(base), colours_of(base)(60, 5), colours_of(child)(60, 5)) == ("common kept?", RED, BLUE)
    assert colours_of(child)(31.75, 68) == BLACK


def test_a_column_chooses_the_back_and_one_called_back_may_be_text(spec):
    more = "  day: {background: red}\n  night: {background: blue, layers: [{text: '{back}'}]}"
    day, night = pieces(
        spec("{}", table="title,time,Back\nA,Day,\nB,night,Hello", keys='back: "{time}"', more=more)
    )
    assert [colours_of(piece.reverse())(90, 40) for piece in (day, night)] == [RED, BLUE]
    assert text_in(night.reverse()) == "Hello"


def test_like_copies_share_their_art_and_all_share_the_decoration(spec):
    layers = ("{fill: red}", "{outline: blue, margin: 1mm}", "{icon: star}", 'text: "{title}"')
    first, again, other = (piece.faces[0].art for piece in pieces(spec(*layers, table="title,qty\nA,2\nB,1")))
    assert first is again
    assert first() is again()
    assert first().digest != other().digest
    assert isinstance(first().marks[0], Use)
    assert first().marks[0].drawing is other().marks[0].drawing


@pytest.mark.parametrize(
    ("keys", "box"),
    [
        ("", (25, 0, 50, 50)),
        ("align: left", (0, 0, 25, 50)),
        ("fit: fill", (0, 0, 50, 50)),
        ("crop: [0, 0, 50%, 0], fit: stretch", (0, 0, 100, 50)),
        ("fit: stretch, shape: circle", (25, 0, 50, 50)),
    ],
)
def test_images(spec, keys, box):
    path = spec(f"{{image: half.png, {keys}}}")
    picture = Image.new("RGB", (600, 600), BLUE)
    picture.paste(RED, (0, 0, 300, 600))
    picture.save(path.with_name("half.png"))
    (drawing,) = fronts(path)
    assert red_box(drawing) == box
    assert "circle" not in keys or colours_of(drawing)(27, 2) == WHITE


def test_pictures_in_the_icons_folder_are_icons(spec):
    path = spec("{icon: Blob, width: 50mm, left: 0}", "{text: ':blob:', size: 60pt, left: 60mm}")
    (path.parent / "icons").mkdir()
    Image.new("RGB", (400, 400), RED).save(path.parent / "icons" / "blob.png")
    (drawing,) = fronts(path)
    assert (colours_of(drawing)(25, 25), colours_of(drawing)(70, 11), text_in(drawing)) == (RED, RED, "")


def test_every_unusable_cell_is_named_with_its_row_before_any_drawing(spec):
    layers = ('fill: "{tone}"', 'icon: "{sign}"', 'image: "{art}"', 'repeat: "{hp}"', 'style: "{type}"')
    table = "title,tone,sign,art,hp,type\nA,redd,,bat.png,,\nB,,swrod,bat.png,two,\nC,,,empty.png,101,x"
    path = spec(*layers, table=table)
    path.with_name("empty.png").touch()
    found = faults(path)
    assert {finding.file for finding in found} == {str(path.with_name("t.csv"))}
    assert [(finding.line, finding.code) for finding in found] == [
        *((2, code) for code in ("bad-value", "file-not-found")),
        *((3, code) for code in ("unknown-icon", "file-not-found", "bad-value")),
        *((4, code) for code in ("empty-file", "bad-value", "bad-value")),
    ]
    assert (found[2].message[:17], found[2].hint) == ("the `sign` of `B`", "did you mean `sword`?")


def test_overflow_shrinks_to_the_minimum_then_names_each_card_and_field(spec):
    lines = '"' + "word\n" * 11 + 'word"'
    layer = '{text: "{text}", width: 50mm, height: 20mm, size: 12pt, min_size: 6pt}'
    drawings = fronts(spec(layer, '{text: "{title}"}', table=f"title,text\nMoth,{lines}\nBat,{lines}"))
    for drawing, name, line in zip(drawings, ("Moth", "Bat"), (2, 14), strict=True):
        (finding,) = drawing.findings
        assert (finding.code, finding.severity, finding.line) == ("text-overflow", "error", line)
        assert f"the `text` of `{name}`" in finding.message
        assert words_in(drawing)[0].size_pt == 6


def test_text_off_the_piece_is_an_error(spec):
    (finding,) = fronts(spec("{text: Lost, left: 98mm, width: 30mm}"))[0].findings
    assert (finding.code, finding.line) == ("text-overflow", 6)


@pytest.mark.parametrize("layer", ["{icon: star, left: 101mm, width: 9mm}", "{paths: yes, margin: 25mm}"])
def test_art_with_no_room_is_an_error(spec, layer):
    (finding,) = fronts(spec(layer))[0].findings
    assert (finding.code, finding.line) == ("layers-overflow", 6)


def test_near_misses_in_a_cell_print_as_typed_with_a_warning(spec):
    (drawing,) = fronts(spec('text: "{text}"', table="title,power,text\nA,1,:swrod: {powr} at 10:30:00 {T}"))
    assert text_in(drawing) == ":swrod: {powr} at 10:30:00 {T}"
    hints = [(finding.severity, finding.hint) for finding in drawing.findings]
    assert hints == [("warning", "did you mean `:sword:`?"), ("warning", "did you mean `{power}`?")]


def test_fields_that_quote_without_end_are_refused(spec):
    (finding,) = faults(spec('text: "{a}"', table="title,a,b\nA,{b},{a}"))
    assert "quotes itself" in finding.message
    swelling = ",".join(f"{{{letter}}}" * 20 for letter in "bcdefgh")
    (finding,) = faults(spec('text: "{a}"', table=f"title,a,b,c,d,e,f,g,h\nA,{swelling},x"))
    assert "characters" in finding.message


@pytest.mark.parametrize(
    ("layer", "code", "hint"),
    [
        ('text: "{titel}"', "unknown-field", "`title`"),
        ("if: titel", "unknown-field", "`title`"),
        ('text: "{game.titel}"', "unknown-field", "path"),
        ('fill: "{palette.inc}"', "unknown-field", "`palette.ink`"),
        ("style: loud", "unknown-style", "none"),
        ("font: dispaly", "unknown-font", "`display`"),
        ("icon: strar", "unknown-icon", "`star`"),
        ("coluor: red", "unknown-key", "`colour`"),
        ("{name: ghost, size: 9pt}", "unknown-layer", "none"),
        ("{text: a, icon: star}", "bad-value", "own"),
        ("{left: 0, right: 0, width: 1mm}", "bad-value", "remove"),
        ("size: 9", "bad-value", "`9pt`"),
        ("if: title > 1 or 2", "bad-value", "numbers"),
        ("{image: a.png, crop: [60%, 0, 60%, 0]}", "bad-value", "leave"),
        ("{repeat: 99, layers: [{repeat: 99, layers: [{repeat: 99}]}]}", "too-large", "remove"),
    ],
)
def test_a_mistake_in_a_template_is_told_once_at_its_line(spec, layer, code, hint):
    (finding,) = faults(spec(layer, table="title\nA\nB"))
    assert (finding.code, finding.line) == (code, 6)
    assert hint in finding.hint


def test_templates_that_lead_nowhere(write_spec):
    found = faults(
        write_spec("""
            components:
              deck: {type: cards, template: fase}
            templates:
              face: {extends: face}
              other: {extends: nothing}
        """)
    )
    lines = sorted((finding.line, finding.code) for finding in found)
    assert lines == [(2, "unknown-template"), (4, "template-loop"), (5, "unknown-template")]


def test_an_inline_field_that_no_layer_reads_is_an_unknown_key(write_spec):
    (finding,) = faults(
        write_spec("""
            components:
              deck:
                type: cards
                template: face
                items:
                  a: {Hit-Points: 1, rule: "Deals {damage}", damage: 2, tone: red}
                  b: {hit_pionts: 1}
            styles: {s: {fill: "{tone}"}}
            templates:
              face: {layers: [{text: "{hit_points} {rule}", style: s}]}
        """)
    )
    assert (finding.code, finding.line) == ("unknown-key", 7)


def test_a_misspelt_house_colour_is_refused_on_a_layer_that_holds_others(spec):
    (fault,) = faults(spec('{fill: "{palette.olvie}", rows: [{text: Hello}]}'))
    assert (fault.line, fault.hint) == (6, "did you mean `palette.olive`?")
