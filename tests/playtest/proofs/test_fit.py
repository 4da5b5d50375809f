import pytest

from pnp.jobs.load import load
from pnp.jobs.validate import validate
from pnp.playtest.proofs.square_fit import square_faults

BOARD = "cell: 30mm\ncomponents:\n  board: {type: board, columns: 20, rows: 20}\n"


def faults(game):
    return [finding for finding in validate(game).findings if finding.code != "not-played"]


@pytest.mark.parametrize(
    ("piece", "expected"),
    [
        ("type: tiles", []),
        ("type: tiles, size: 30mm", []),
        ("type: tiles, size: 2 x 1 cells", []),
        ("type: cards", []),
        ("type: standees, size: 25 x 50mm", []),
        ("type: tiles, size: 31mm", [("too-large-for-square", "error")]),
        ("type: standees, size: 35 x 50mm", [("too-large-for-square", "error")]),
        ("type: tokens, size: 40mm", [("too-large-for-square", "warning")]),
        ("type: tiles, size: 20mm", []),
        ("type: tiles, size: 20mm, items: {road: {paths: NS}}", [("too-small-for-square", "warning")]),
    ],
)
def test_pieces_against_their_squares(write_spec, piece, expected):
    findings = list(square_faults(load(write_spec(f"{BOARD}  piece: {{{piece}}}"))))
    assert [(finding.code, finding.severity) for finding in findings] == expected
    assert all(finding.line == 4 for finding in findings)


@pytest.mark.parametrize(("size", "codes"), [("40mm", []), ("44mm", ["too-large-for-square"])])
def test_hex_tiles_against_a_hex_board(write_spec, size, codes):
    spec = write_spec(f"""
        components:
          map: {{type: hex-board, columns: 3, rows: 3, size: 40mm}}
          land: {{type: tiles, shape: hex, size: {size}}}
    """)
    assert [finding.code for finding in square_faults(load(spec))] == codes


def test_a_large_board_is_split_but_one_of_its_squares_cannot_be(write_spec):
    spec = write_spec(BOARD)
    assert faults(spec) == []
    (finding,) = faults(load(spec, values={"cell": "220mm"}))
    assert (finding.code, finding.severity) == ("too-large-for-paper", "error")
    assert "`cell`" in finding.hint


@pytest.mark.parametrize(("size", "codes"), [("250 x 150mm", []), ("250 x 220mm", ["too-large-for-paper"])])
def test_a_card_may_lie_on_its_side(write_spec, size, codes):
    spec = write_spec(f"components:\n  deck: {{type: cards, size: {size}, items: {{a: {{count: 9}}}}}}")
    assert [finding.code for finding in faults(spec)] == codes


@pytest.mark.parametrize(
    ("keys", "remedy"),
    [("type: tuck-box, holds: deck", "fewer cards"), ("type: dice, edge: 90mm, items: {d6: {}}", "`edge`")],
)
def test_the_remedy_for_a_piece_too_large_suits_its_type(write_spec, keys, remedy):
    spec = write_spec(
        f"components:\n  deck: {{type: cards, items: {{a: {{count: 200}}}}}}\n  big: {{{keys}}}"
    )
    (finding,) = faults(spec)
    assert remedy in finding.hint
