import pytest

from pnp.diagnostics import InputError
from pnp.jobs.load import load
from pnp.spec.model.layout import Layout, read_layout

WALLS = {"walls": ["c2", "b4"], "mood": ["grim"]}


@pytest.fixture
def game(write_spec):
    return load(
        write_spec("""
            components: {deck: {type: cards}}
            layouts:
              narrow:
                walls:
                  - c2
                  - b4
                mood: grim
              drawn:
                grid: |
                  . x
                  x .
        """)
    )


def test_a_named_layout_knows_the_line_of_each_word(game):
    layout = read_layout(game, "narrow")
    assert layout.to_json() == WALLS
    assert [word.place.line for word in layout.entries["walls"].words] == [5, 6]
    assert [line.text for line in read_layout(game, "drawn").grid] == [". x", "x ."]


@pytest.mark.parametrize(
    "text",
    [
        "walls=c2,b4 mood=grim",
        '// first try\n{"walls": ["c2", "b4"], "mood": "grim"}',
        "Walls = c2, b4  # the south bank\r\n\r\nmood=grim\r\n",
        "---\nwalls: [c2, b4]\nmood: 'grim'",
        "walls:\n  - c2\n  - b4\nmood: grim",
        '{"walls": ["c2", "b4"], "mood": "grim"}',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_every_way_to_write_a_file_reads_the_same(game, text, encoding):
    (game.folder / "mine.txt").write_bytes(text.encode(encoding))
    layout = read_layout(game, "mine.txt")
    assert (layout.to_json(), layout.grid) == (WALLS, ())


def test_inline_words_come_back_as_they_went_in(game):
    assert read_layout(game, str(Layout.of(**WALLS))).to_json() == WALLS


def test_lines_without_a_key_are_the_grid(game, tmp_path):
    path = tmp_path / "position.txt"
    path.write_text("# after two turns\nnext: north\n1 - +\n\n0 | .\n", "utf-8")
    layout = read_layout(game, path)
    assert [(line.text, line.place.line) for line in layout.grid] == [("1 - +", 3), ("0 | .", 5)]
    assert layout.entries["next"].text == "north"


@pytest.mark.parametrize(
    ("source", "code", "words"),
    [
        ("narow", "unknown-layout", "`narrow`"),
        ("walls=c2 walls=b4", "bad-layout", "twice"),
        ("c2 walls=b4", "bad-layout", "belongs to no key"),
    ],
)
def test_a_malformed_layout_is_refused(game, source, code, words):
    with pytest.raises(InputError, match=words) as caught:
        read_layout(game, source)
    assert caught.value.findings[0].code == code


def test_an_unknown_key_gets_a_suggestion(game):
    (finding,) = read_layout(game, "wals=c2").unknown_keys(["walls"])
    assert "`walls`" in finding.hint
