"""Files as users stored them with each released format. Never edit them to make a test pass."""

import json
from collections import Counter
from pathlib import Path

import pytest

import pnp
from tests.budgets import shrink_budgets

FORMAT_1 = Path(__file__).parent / "format-1"
RACE, SKIRMISH = FORMAT_1 / "tunnels-and-trenches", FORMAT_1 / "the-trenches"


@pytest.mark.parametrize(
    ("game", "pieces"),
    [
        ("tunnels-and-trenches", {"board": 1, "trench-tiles": 16, "tunnel-tiles": 56, "screens": 2}),
        ("the-trenches", {"units": 10, "unit-cards": 10, "turn-markers": 8, "hit-points": 30, "dice": 3}),
        ("lantern-isles", {"cards": 18, "isles": 19}),
    ],
)
def test_a_stored_spec_prints_whole(tmp_path, game, pieces):
    built = pnp.build(FORMAT_1 / game, output=tmp_path, formats="pdf")
    assert built.ok
    faces = json.loads((built.folder / "manifest.json").read_text(encoding="utf-8"))["pieces"]
    printed = Counter({face["id"]: face["component"] for face in faces}.values())
    assert {component: printed[component] for component in pieces} == pieces


@pytest.mark.parametrize("layout", ["lopsided", FORMAT_1 / "walls.txt"], ids=["named", "file"])
def test_a_stored_layout_means_the_same(monkeypatch, layout):
    shrink_budgets(monkeypatch)
    moves = pnp.validate(SKIRMISH, layout=layout).measures["crossing_moves"]
    assert moves == pytest.approx({"south": 5.5291, "north": 4.9845}, abs=1e-4)


@pytest.mark.parametrize(
    ("game", "file"), [(RACE, "tunnels-position.txt"), (SKIRMISH, "trenches-position.txt")]
)
def test_a_stored_position_is_still_lawful(game, file):
    verdict = pnp.validate(game, layout=FORMAT_1 / file)
    assert verdict.ok
    assert verdict.measures["can_win"] == {"south": True, "north": True}


@pytest.mark.parametrize("game", [RACE, SKIRMISH], ids=lambda game: game.name)
def test_a_stored_record_replays_to_its_ending(run, game):
    path = FORMAT_1 / "records" / f"{game.name}.json"
    result = run("replay", path)
    assert result.exit_code == 0, result.stderr
    assert f"wins in {json.loads(path.read_text(encoding='utf-8'))['ending']['turns']} turns" in result.stdout
