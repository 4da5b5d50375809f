"""Races with names, ground and set-ups of the designer's own."""

import pytest

import pnp
from pnp.diagnostics import InputError
from pnp.games.tile_race.proofs import prove
from tests.games.tile_race.specs import played, race_engine, race_game, spec_text
from tests.printed import PrintedByCommand


def renamed():
    text = spec_text(rocks=["d3"], laid_tiles="{b4: curve 90}")
    for role, name in (("trench-tiles", "quays"), ("tunnel-tiles", "canals")):
        text = text.replace(f"  {role}:\n", f"  {name}:\n    acts_as: {role}\n")
    return text.replace("  board: {", "  fens: {acts_as: board, ")


def test_components_of_any_name_print_play_and_replay_as_the_usual_ones(run, tmp_path):
    (tmp_path / "game.yaml").write_text(renamed(), encoding="utf-8")
    usual = pnp.simulate(race_game(rocks=["d3"], laid_tiles="{b4: curve 90}"), games=100, jobs=1).to_json()
    assert pnp.simulate(tmp_path, games=100, jobs=1).to_json()["tables"] == usual["tables"]
    assert {piece["component"] for piece in PrintedByCommand(run, tmp_path).pieces} == {
        "fens",
        "quays",
        "canals",
    }
    assert run("replay", tmp_path, "--save", tmp_path / "a.json", "--pdf", tmp_path / "a.pdf").exit_code == 0
    assert run("replay", tmp_path / "a.json").exit_code == 0


@pytest.mark.parametrize(
    ("laid", "words"),
    [
        ("{d3: curv}", "did you mean `curve`"),
        ("{d3: curve 45}", "a turn of 90"),
        ("{d0: curve}", "not on the field"),
        ("{d1: straight}", "opens on a trench"),
        ("{a3: dead-end, b3: dead-end, c3: dead-end}", "the game has 2"),
    ],
)
def test_a_tile_that_cannot_be_laid_before_play_is_refused(laid, words):
    with pytest.raises(InputError, match=words):
        race_game(laid_tiles=laid)


@pytest.mark.parametrize(
    ("rocks", "is_sealed"), [(["a2", "b3"], True), (["a2", "b4"], False), (["a0"], True)]
)
def test_squares_that_shut_the_field_or_a_trench_are_proved(rocks, is_sealed):
    codes = {finding.code for finding in prove(race_game(columns=2, rocks=rocks))}
    assert ("sealed-start" in codes) == is_sealed


@pytest.mark.parametrize("options", [{"mix": {"straight": 0}}, {"outlets": 0, "plains": 16}])
def test_a_game_with_no_tiles_or_no_outlets_ends_at_once(options):
    assert played(race_engine(**options), 5).rows["turns"].tolist() == [0] * 5


def test_a_figure_on_a_tile_or_a_cost_on_the_ground_is_not_simulated(tmp_path):
    text = spec_text().replace(" tee: {", " tee: {gold: 2, ").replace("{blocks: yes}", "{cost: 3}")
    text = (
        text.replace("    turns: any\n", "    template: gold\n")
        + 'templates: {gold: {layers: [{text: "{gold}"}]}}'
    )
    (tmp_path / "game.yaml").write_text(text, encoding="utf-8")
    found = [note.evidence["items"] for note in pnp.load(tmp_path).notes if note.code == "not-simulated"]
    assert sorted(found) == [["rock"], ["tee"]]


def test_a_trench_tile_with_a_key_of_its_own_is_told_how_to_be_renamed(tmp_path):
    (tmp_path / "game.yaml").write_text(spec_text().replace("outlet:", "basin:"), encoding="utf-8")
    with pytest.raises(InputError, match="make its key `outlet` or `plain`, and give it `name: basin`"):
        pnp.simulate(tmp_path)
