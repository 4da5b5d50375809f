import json

import pytest

from pnp.diagnostics import InputError
from pnp.jobs.build import build
from pnp.jobs.load import load
from tests.printed import Printed
from tests.sheets.coloured import component, spec_of


@pytest.fixture
def spec(write_spec):
    return write_spec(spec_of(component("cards", 4), component("tiles", 3, "type: tiles")))


@pytest.fixture
def since(spec, tmp_path):
    """Builds the whole game, and gives a function that builds what an edit changes."""
    full = build(spec, output=tmp_path / "o", formats="pdf", backs="none")

    def changes(counts=None, values=None, **options):
        game = load(spec, counts=counts, values=values)
        options = {"backs": "none", "formats": "pdf", **options}
        result = build(game, output=tmp_path / "o", changed_since=full.folder / "manifest.json", **options)
        entries = json.loads((result.folder / "manifest.json").read_bytes())["pieces"]
        return [e["name"] for e in entries if e["face"] == "front"], [old[1:3] for old in result.obsolete]

    return changes


@pytest.mark.parametrize(
    ("only", "ids"), [("tiles", [5, 6, 7]), ("c1,t0", [2, 5]), (["cards.c3", "tiles.t2"], [4, 7])]
)
def test_only_picks_components_and_items_and_keeps_their_ids(spec, tmp_path, only, ids):
    built = Printed(spec, tmp_path / "o", only=only, instructions=True)
    assert built.result.folder == tmp_path / "o" / "game" / "partial"
    assert sorted(entry["id"] for entry in built.entries(face="front")) == ids
    assert built.entries(page=1)


def test_only_new_and_different_pieces_are_printed_and_the_old_are_listed(since):
    assert since({"t1": 3}) == (["t1", "t1"], [])
    assert since({"c0": 0}) == ([], [("c0", 1)])
    assert since(values={"components.cards.items.c2.front": "red"}) == (["c2"], [("c2", 1)])
    assert since({"t1": 2, "c0": 0, "c1": 2}, only="tiles") == (["t1"], [])


def test_paper_ink_a_new_name_or_an_unprinted_back_change_nothing(since, tmp_path):
    since({"t1": 3})
    edits = {"components.cards.items.c2.name": "Moth", "components.cards.items.c1.rear": "red"}
    assert since(values=edits, paper="letter", ink="low") == ([], [])
    assert not list((tmp_path / "o" / "game" / "partial").glob("*.pdf"))


def test_pieces_that_were_printed_without_their_backs_are_new(since):
    assert len(since(backs="long-edge")[0]) == 7


def test_two_more_curves_are_two_tiles_and_the_full_set_is_left_alone(run, tmp_path):
    game = load("tunnels-and-trenches")
    items = game.items("tunnel-tiles")
    full = build(game, formats="pdf")
    before = [file.read_bytes() for file in full.files]
    counts = (
        "--count",
        f"curve={items['curve'].count + 2}",
        "--count",
        f"straight={items['straight'].count - 1}",
    )
    result = run("build", game.name, *counts, "--changed-since", full.folder / "manifest.json")
    manifest = json.loads((full.folder / "partial" / "manifest.json").read_bytes())
    assert ([entry["name"] for entry in manifest["pieces"]], manifest["pages"]) == (["curve", "curve"], 2)
    assert "2 pieces and 1 rulebook page" in result.stdout  # The rulebook counts the tiles.
    assert "1 x straight (tunnel-tiles)" in result.stdout
    assert [file.read_bytes() for file in full.files] == before


@pytest.mark.parametrize(("format_", "hint"), [(2, "upgrade pnp"), ("graph-model", "build that you printed")])
def test_only_a_later_manifest_calls_for_an_upgrade(spec, tmp_path, format_, hint):
    (tmp_path / "manifest.json").write_bytes(json.dumps({"format": format_}).encode())
    with pytest.raises(InputError, match=hint):
        build(spec, output=tmp_path / "o", changed_since=tmp_path)
