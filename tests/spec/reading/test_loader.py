import pytest
from hypothesis import given
from hypothesis import strategies as st

import pnp
from pnp.spec.model.values import parse_length_mm, parse_size
from pnp.spec.reading.yaml_tree import parse_yaml

RACE = "tunnels-and-trenches"
TILES = """
components:
  tiles:
    type: tiles
    items:
      curve: {count: 3, paths: [NE]}
"""


def faults(game, **changes):
    with pytest.raises(pnp.InputError) as caught:
        pnp.load(game, **changes)
    return caught.value.findings


def edited(path, *pairs):
    text = path.read_text(encoding="utf-8")
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new, 1)
    path.write_text(text, encoding="utf-8")
    return path


def test_a_misspelt_key_shows_its_file_line_and_remedy(write_spec):
    path = write_spec(TILES.replace("count", "cuont"))
    assert [str(fault) for fault in faults(path)] == [
        f"{path}:5: error: unknown key `cuont` [unknown-key]\n"
        "     5 | curve: {cuont: 3, paths: [NE]}\n"
        "  hint: did you mean `count`?"
    ]


def test_every_mistake_is_reported_in_one_run_and_only_once(copy_game):
    mistakes = [
        ("cell: 30mm", "cell: 30"),
        ("columns: 8", "colums: 8"),
        ("outlet: {count: 9}", "outlet: {count: nine}"),
        ("paths: [NE]", "paths: [NX]"),
        ("paths: [NESW]", "paths: [NESW], cuont: 2"),
        ("hand: 3", "hand: 0"),
        ("edges: match", "edges: mach"),
    ]
    found = faults(edited(copy_game(RACE), *mistakes))
    assert len(found) == len(mistakes)
    for fault, (_, typed) in zip(found, mistakes, strict=True):
        assert typed in fault.excerpt and fault.hint


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "words"),
    [
        ("type: tiles", "type: tile", "bad-value", 3, "did you mean `tiles`?"),
        ("    type: tiles\n", "", "missing-key", 2, "type"),
        ("count: 3", "count: -1", "bad-value", 5, "at least 0"),
        ("count: 3", "count:3", "bad-yaml", 5, "space after the colon"),
        ("count: 3", "title: Fly, hide", "needs-quotes", 5, "`hide` is cut off"),
        ("count: 3", "count: 3, count: 4", "duplicate-key", 5, "twice"),
        ("count: 3", "count: 900001", "too-large", 5, "900,001"),
        ("[NE]", "[NEN]", "bad-value", 5, "repeats an opening"),
        ("[NE]", "[NE, EN]", "bad-value", 5, "twice"),
        ("[NE]", "[N-town-city]", "bad-value", 5, "more than one town"),
        ("[NE]}", "[NE]", "bad-yaml", 5, "brackets"),
        ("    items", "\titems", "bad-yaml", 4, "tab"),
        ("    items", "   items", "bad-yaml", 4, "line it up"),
        ("components:", "credit: Gain #1 card\ncomponents:", "needs-quotes", 1, "quotes"),
        (
            "components:",
            "sides: {a: {colour: #ff0000, emblem: star}}\ncomponents:",
            "needs-quotes",
            1,
            '"#ff0000"',
        ),
        ("components:", "credit: By: me\ncomponents:", "bad-yaml", 1, "quotes"),
        ("components:", 'credit: "art\\me"\ncomponents:', "bad-yaml", 1, "backslash"),
        ("components:", "credit: *bold*\ncomponents:", "bad-yaml", 1, "quotes"),
        ("components:", "credit: a\x07\ncomponents:", "bad-yaml", 1, "control character"),
        ("components:", "rules: {engine: tilerace}\ncomponents:", "unknown-name", 1, "`tile-race`"),
        ("type: tiles", "type: tiles\n    per_side: yes", "missing-key", 4, "no `sides`"),
        ("components:", "components:\n  b: {type: cards, items_from: tils}", "unknown-name", 2, "`tiles`"),
    ],
)
def test_mistakes(write_spec, old, new, code, line, words):
    [fault] = [f for f in faults(write_spec(TILES.replace(old, new))) if f.code == code]
    assert fault.line == line
    assert words in f"{fault.message} {fault.hint}"


def test_an_engine_checks_the_figures_that_it_reads(copy_game):
    found = faults(edited(copy_game("the-trenches"), ("splash: 2", "splash: lots"), ("die: d6", "die: big")))
    assert {fault.message for fault in found} == {
        "`big` is not a die",
        "`splash` needs a whole number, but is `lots`",
    }


def test_a_later_format_is_refused_before_anything_else(copy_game):
    [fault] = faults(edited(copy_game(RACE), ("format: 1", "format: 2\nnovelty: 1")))
    assert fault.code == "unknown-format"


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("  ", "\t").encode(),
        lambda text: text.replace("  ", "\xa0\xa0").encode(),
        lambda text: f"```yaml\n{text}\n```\n".encode(),
        lambda text: text.replace("type: ", "type:\xa0").encode(),
        lambda text: f"---\n{text}\n...\n".encode(),
    ],
)
def test_a_spec_reads_the_same_however_it_was_saved(write_spec, saved):
    path = write_spec("credit: Café Piña" + TILES)
    clean = pnp.load(path).document.data
    path.write_bytes(saved(path.read_text(encoding="utf-8")))
    assert pnp.load(path).document.data == clean


def test_words_that_yaml_would_convert_stay_as_typed():
    assert parse_yaml("{no: no, a: 010, b: 3:1, c: 1e3, d: ~}", None).data == {
        "no": "no", "a": "010", "b": "3:1", "c": "1e3", "d": None,
    }  # fmt: skip


def test_aliases_and_merges_are_copies_that_keep_their_lines():
    tree = parse_yaml("a: &x\n  n: 1\n  m: 2\nb: {<<: *x, m: 3}\n", "f")
    assert tree.data["b"] == {"n": "1", "m": "3"}
    assert (tree.places["b", "n"].line, tree.places["b", "m"].line) == (2, 4)


@pytest.mark.parametrize(
    "text",
    [
        "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 10)),
        "a: " + "[" * 100 + "]" * 100,
        "#" * 3_000_000,
    ],
    ids=["aliases", "nesting", "size"],
)
def test_input_past_a_limit_is_refused(write_spec, text):
    assert [fault.code for fault in faults(write_spec(text))] == ["too-large"]


def test_set_and_count_change_the_game_and_not_the_file(copy_game):
    path = copy_game(RACE)
    before = path.read_bytes()
    game = pnp.load(
        path,
        values={"rules.edges": "free", "components.board.rows": 9, "sides.south.colour": "#102030"},
        counts={"curve": 14, "trench-tiles.plain": 6, "screens": 2},
    )
    assert (game.rules.edges, game.components["board"].rows) == ("free", 9)
    assert game.sides["south"].colour.hex == "#102030"
    assert [game.items("tunnel-tiles")["curve"].count, game.items("trench-tiles")["plain"].count] == [14, 6]
    assert game.piece_count("screens") == 4
    assert path.read_bytes() == before


def test_set_adds_a_whole_item():
    game = pnp.load(RACE, values={"components.tunnel-tiles.items.fork": "{count: 2, paths: [NE, S]}"})
    assert game.items("tunnel-tiles")["fork"].paths == ("NE", "S")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"counts": {"curv": 1}}, "did you mean `curve`?"),
        ({"counts": {"curve": "x"}}, "whole number"),
        ({"counts": {"tunnel-tiles": 3}}, "`tunnel-tiles.curve`"),
        ({"values": {"rules.hnd": 1}}, "did you mean `hand`?"),
        ({"values": {"rule.hand": 1}}, "did you mean `rules`?"),
        ({"values": {"rules.hand.size": 1}}, "single value"),
        ({"values": {"rules..hand": 1}}, "not a path"),
        ({"values": {"components.tunnel-tiles.items.curv.count": 1}}, "did you mean `curve`?"),
        ({"values": {"components.tunnel-tiles.items.curve.speed": 1}}, "unknown key `speed`"),
        ({"values": {"supply": "[a"}}, "brackets"),
    ],
)
def test_a_wrong_option_is_named(changes, words):
    [fault] = faults(RACE, **changes)
    assert words in str(fault)
    assert fault.excerpt.startswith(("--set", "--count"))


def test_a_name_in_specs_wins_over_the_bundled_game(tmp_path, monkeypatch):
    (folder := tmp_path / "specs" / RACE).mkdir(parents=True)
    (folder / "game.yaml").write_text(f"format: 1\ntitle: Mine{TILES}", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert pnp.load(RACE).title == "Mine"
    assert faults("the-trenchs")[0].hint == "did you mean `the-trenches`?"


@pytest.mark.parametrize("text", ["25.4mm", "2.54 cm", "1in", "72pt", "1 IN"])
def test_lengths_take_any_unit(text):
    assert parse_length_mm(text) == pytest.approx(25.4)


@pytest.mark.parametrize("text", ["poker", "2.5 x 3.5in", "63.5mm×88.9mm", ["2.5in", "3.5in"]])
def test_sizes(text):
    assert parse_size(text) == pytest.approx((63.5, 88.9))


@given(
    st.lists(
        st.tuples(st.integers(0, len(TILES)), st.text("{}[]:,#&*!'\"\n\t -<|x1", max_size=3)), max_size=4
    )
)
def test_a_mangled_spec_loads_or_is_explained(tmp_path_factory, edits):
    text = TILES
    for at, letters in edits:
        text = text[:at] + letters + text[at + 1 :]
    path = tmp_path_factory.getbasetemp() / "game.yaml"
    path.write_text(f"format: 1\ntitle: T{text}", encoding="utf-8")
    try:
        assert pnp.load(path).format == 1
    except pnp.InputError as error:
        assert all(fault.file and fault.line and fault.hint for fault in error.findings)


def test_an_engine_supplies_the_sides_that_a_spec_leaves_out():
    assert pnp.load(RACE, values={"sides": "{}"}).sides == pnp.load(RACE).sides


def test_colour_may_be_spelt_color(write_spec):
    game = pnp.load(
        write_spec("""
            sides: {red: {color: red, emblem: star}}
            styles: {plain: {color: gray}}
            components: {cards: {type: cards}}
        """)
    )
    assert (str(game.sides["red"].colour), game.styles["plain"].colour) == ("#ff0000", "gray")


@pytest.mark.parametrize("typed", ["count: 10", "items: [a, b]"])
def test_a_beginner_is_shown_where_counts_go(write_spec, typed):
    with pytest.raises(pnp.InputError, match="name each item, with its count inside"):
        pnp.load(write_spec(f"components: {{coins: {{type: tokens, {typed}}}}}"))


def test_set_takes_an_items_field_by_its_short_name():
    game = pnp.load("the-trenches", values={"runner.hit_points": 3})
    assert game.items("units")["runner"].fields["hit_points"] == "3"
