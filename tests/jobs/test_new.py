import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from PIL import Image

import pnp
from pnp.files import bundled

ROOT = Path(__file__).parents[2]


def test_the_starter_builds_under_the_folders_name(run):
    assert run("new", "moth-market").exit_code == 0
    assert pnp.load("moth-market").title == "Moth market"
    assert run("build", "moth-market", "--format", "pdf").exit_code == 0


def test_a_project_from_a_spreadsheet_stands_alone_and_prints_the_same_cards(run, tmp_path):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (600, 400), "teal").save("art/Moth.png")
    Path("deck.csv").write_text("Name,Art,Qty,Power\nMoth,art\\moth.png,2,3\n", encoding="utf-8")
    run("build", "deck.csv", "--format", "pdf")
    assert run("new", "mine", "--from", "deck.csv").exit_code == 0
    Path("art/Moth.png").unlink()
    Path("deck.csv").unlink()
    assert run("build", "mine", "--format", "pdf").exit_code == 0
    bare, project = (
        json.loads(Path(f"output/{name}/manifest.json").read_bytes()) for name in ("deck", "mine")
    )
    assert [piece["name"] for piece in project["pieces"]] == [piece["name"] for piece in bare["pieces"]]


def test_a_project_can_start_around_its_spreadsheet(run):
    Path("deck.csv").write_text("title\nMoth\n", encoding="utf-8")
    assert run("new", ".", "--from", "deck.csv").exit_code == 0
    assert list(pnp.load(".").items("cards")) == ["Moth"]


def test_a_spreadsheet_given_as_the_folder_starts_a_project_of_its_name(run):
    Path("Bob's.CSV").write_text("title\nMoth\n", encoding="utf-8")
    assert """pnp build "Bob's"\n""" in run("new", "Bob's.CSV").stdout
    assert list(pnp.load("Bob's").items("cards")) == ["Moth"]


def test_a_variant_is_the_bundled_game(run):
    assert run("new", "mine", "--from", "the-trenches").exit_code == 0
    assert pnp.load("mine").document.data == pnp.load("the-trenches").document.data
    assert Path("mine/rules.md").read_bytes() == (bundled("specs") / "the-trenches/rules.md").read_bytes()


def test_nothing_is_overwritten_or_half_made(run):
    Path("mine").mkdir()
    Path("mine/rules.md").write_bytes(b"my own")
    result = run("new", "mine", "--from", "the-trenches")
    assert (result.exit_code, result.stdout) == (2, "")
    assert [(path.name, path.read_bytes()) for path in Path("mine").iterdir()] == [("rules.md", b"my own")]


def as_an_editor_reads(path):
    return json.loads(json.dumps(yaml.safe_load(path.read_text(encoding="utf-8"))))


@pytest.mark.parametrize(
    "spec",
    [path for folder in ("specs", "examples", "pnp") for path in sorted((ROOT / folder).rglob("game.yaml"))],
)
def test_the_schema_accepts_every_shipped_spec(run, spec):
    jsonschema.validate(as_an_editor_reads(spec), json.loads(run("schema").stdout))


@pytest.mark.parametrize(
    ("section", "key", "value"),
    [("rules", "edges", "loose"), ("rules", "hnd", 3), ("components", "x", {"type": "dise"})],
)
def test_the_schema_catches_mistakes(run, section, key, value):
    spec = as_an_editor_reads(ROOT / "specs/tunnels-and-trenches/game.yaml")
    spec[section][key] = value
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(spec, json.loads(run("schema").stdout))


def test_a_copy_leaves_out_what_programs_made(run, tmp_path, copy_game):
    source = copy_game("the-trenches").parent
    for name in ("output", "__pycache__"):
        (source / name).mkdir()
        (source / name / "made").touch()
    assert run("new", "mine", "--from", source).exit_code == 0
    assert not [path for path in (tmp_path / "mine").iterdir() if path.is_dir()]
