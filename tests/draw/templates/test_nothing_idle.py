"""Every field and key changes the page, or is reported."""

import pytest
from PIL import Image

from pnp.diagnostics import InputError
from pnp.draw.art.game_art import GameArt
from pnp.export.png import rasterise
from pnp.games.family import family_of
from pnp.jobs.load import load
from tests.draw.pieces.making import RED, faults, pieces

FIELDS = {"title": "Ford", "text": "Wet", "icon": "tree", "colour": "teal", "image": "red.png", "paths": "NS"}
COMPONENTS = [
    "type: cards",
    "type: cards, shape: round, size: 60mm",
    "type: tiles",
    "type: tokens",
    "type: tokens, fold: yes",
    "type: sheets",
    "type: standees",
    "type: dice",
    "type: screens",
    "type: board, columns: 2, rows: 2",
    "type: hex-board, columns: 2, rows: 2",
    "type: picture-board, size: 60mm",
    "type: tuck-box, holds: deck",
]


def outcome(spec, component="c", key=None):
    """The pixels of a piece, and the codes of all that is said."""
    try:
        game = load(spec)
        made = pieces(spec, family.art if (family := family_of(game)) else GameArt)
    except InputError as error:
        return None, {finding.code for finding in error.findings}
    piece = next(p for p in made if p.copy.component == component and key in (None, p.copy.key))
    arts = [art() for art in (*(face.art for face in piece.faces), piece.construction) if art]
    pixels = [rasterise(art, 80, 80).tobytes() for art in arts]
    findings = (*game.notes, *(finding for art in arts for finding in art.findings))
    return pixels, {finding.code for finding in findings}


@pytest.fixture
def game(write_spec):
    def write(text):
        spec = write_spec(text)
        Image.new("RGB", (600, 600), RED).save(spec.parent / "red.png")
        return spec

    return write


@pytest.mark.parametrize("keys", COMPONENTS)
def test_each_standard_field_is_drawn_or_reported_on_each_type(game, keys):
    def of(fields):
        return outcome(
            game(f"components: {{deck: {{type: cards}}, c: {{{keys}, items: {{d6: {{{fields}}}}}}}}}")
        )

    plain = of("")
    assert plain[1] == set()
    assert [name for name, value in FIELDS.items() if of(f"{name}: {value}") == plain] == []


@pytest.mark.parametrize(
    ("name", "component", "key"),
    [
        ("tunnels-and-trenches", "tunnel-tiles", "straight"),
        ("tunnels-and-trenches", "trench-tiles", "outlet"),
        ("the-trenches", "units", "cannon"),
    ],
)
def test_a_familys_art_shows_the_items_own_fields(copy_game, name, component, key):
    spec = copy_game(name)
    Image.new("RGB", (600, 600), RED).save(spec.parent / "red.png")
    text, plain = spec.read_text(encoding="utf-8"), outcome(spec, component, key)[0]
    assert text.count(f" {key}: {{") >= 1
    for field in ("icon", "colour", "image", *(("text", "title") if component != "units" else ())):
        spec.write_text(
            text.replace(f" {key}: {{", f" {key}: {{{field}: {FIELDS[field]}, ", 1), encoding="utf-8"
        )
        assert outcome(spec, component, key)[0] not in (plain, None), field


@pytest.mark.parametrize("keys", ["type: board", "type: hex-board"])
def test_squares_listed_as_a_boards_items_are_refused(game, keys):
    board = f"components:\n  b:\n    {keys}\n    columns: 2\n    rows: 2\n    "
    spec = game(board + "items: {a1: {colour: green, icon: tree}, b2: {colour: blue}}")
    (fault,) = faults(spec)
    assert (fault.line, "`squares`" in fault.hint, "2 that are all alike" in fault.message) == (6, True, True)
    spec.with_name("land.csv").write_text("name,terrain\na1,mud\nb1,wood\n", encoding="utf-8")
    assert "all alike" in faults(game(board + "table: land.csv"))[0].message
    assert len(pieces(game(board + "items: {day: {image: red.png}, night: {}}"))) == 2


@pytest.mark.parametrize(
    ("layer", "idle"),
    [
        ("fill: red, size: 12pt", "size"),
        ("shape: circle, outline: red, colour: red", "colour"),
        ("text: Hi, dashed: yes", "dashed"),
        ("text: Hi, radius: 2mm", "radius"),
        ("text: Hi, gap: 2mm", "gap"),
        ("text: Hi, fit: fill", "fit"),
        ("text: Hi, path_width: 2mm", "path_width"),
        ("size: 12pt, colour: red, gap: 1mm, rows: [{text: Hi}, {icon: star}]", None),
    ],
)
def test_a_key_that_does_nothing_on_its_layer_is_named(game, layer, idle):
    spec = game(
        f"components: {{c: {{type: cards, template: t}}}}\ntemplates: {{t: {{layers: [{{{layer}}}]}}}}"
    )
    said = [(f.code, f.message.split("`")[1]) for f in pieces(spec)[0].faces[0].art().findings]
    assert said == [("no-effect", idle)] * bool(idle)


@pytest.mark.parametrize(
    "text",
    [
        "components: {c: {type: tiles, ports: 2}}",
        "components: {c: {type: cards, image_bleed: 3mm}}",
        "components: {c: {type: cards}}\nart: {words: {path: canal}}",
        "components: {c: {type: cards}}\nart: {paths: {colour: blue}}",
        "components: {c: {type: cards, template: t}}\ntemplates: {t: {defaults: {rarity: common}}}",
    ],
)
def test_a_key_that_does_nothing_in_this_game_is_named(game, text):
    assert outcome(game(text))[1] == {"no-effect"}


@pytest.mark.parametrize(
    ("column", "cell"), [("icon", "swrod"), ("text", "Gain :swrod:"), ("text", "Pay 2:mana:")]
)
@pytest.mark.parametrize("kind", ["tokens, size: 30mm", "cards"])
def test_one_cause_in_many_rows_is_one_message(game, run, kind, column, cell):
    spec = game(f"components: {{c: {{type: {kind}, table: deck.csv}}}}")
    rows = "".join(f"Card {n},{cell}\n" for n in range(19))
    spec.with_name("deck.csv").write_text(f"title,{column}\n{rows}", encoding="utf-8")
    said = run("build", spec, "--format", "pdf").stderr
    assert said.count("[unknown-icon]") == 1
    assert f"rows {', '.join(map(str, range(2, 20)))} and 20" in said


@pytest.mark.parametrize(
    ("column", "cells", "said"),
    [
        ("icon", ("sword", "sheild"), [(3, "unknown-icon")]),
        ("Color", ("red", "bleu"), [(3, "bad-value")]),
        ("icon", (":sword:", ":heart: :heart:"), []),
        ("text", ("wood:ore:clay", "x"), []),
        ("colour", ("Kreuz", "Pik"), []),
    ],
)
def test_a_cell_that_turns_its_column_into_words_is_named(game, column, cells, said):
    spec = game("components: {c: {type: cards, table: deck.csv}}")
    spec.with_name("deck.csv").write_text("title,{}\nA,{}\nB,{}".format(column, *cells), encoding="utf-8")
    found = pieces(spec)[0].faces[0].art().findings
    assert [(finding.line, finding.code) for finding in found] == said
