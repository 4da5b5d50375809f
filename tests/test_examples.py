"""The example game, the starter, and the manual's pages on them."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
import yaml

from pnp.draw.icons.bundled_icons import ICON_NAMES
from pnp.spec.model.values import CARD_SIZES
from tests.draw.pieces.making import pieces
from tests.printed import Pdf

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples" / "lantern-isles"


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def blocks(name):
    return re.findall(r"^```(\w+)\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def as_typed(text):
    return yaml.load(text, yaml.BaseLoader)


def findings_of(spec):
    arts = {
        art for p in pieces(spec) for art in (*(f.art for f in p.faces), p.reverse, p.construction) if art
    }
    assert arts
    return [finding for art in arts for finding in art().findings]


def test_the_example_builds(run, tmp_path):
    result = run("build", EXAMPLE, "--format", "pdf")
    assert (result.exit_code, "warning" in result.stderr) == (0, False), result.stderr
    folder = tmp_path / "output" / "lantern-isles"
    faces = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))["pieces"]
    for component, count in (("cards", 18), ("isles", 19)):
        own = [face["face"] for face in faces if face["component"] == component]
        assert (own.count("front"), own.count("back")) == (count, count)
    text = Pdf(folder / "lantern-isles.pdf").words
    assert all(words in text for words in ("The Great Lamp", "Village", "BEACON"))


def test_each_step_of_the_tutorial_works_and_the_last_gives_the_example(run, tmp_path):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("game.yaml"))
    spec = {}
    for language, text in blocks("tutorial"):
        if language == "csv":
            assert (EXAMPLE / "cards.csv").read_text(encoding="utf-8").startswith(text)
        elif language == "py":
            assert text in (EXAMPLE / "rules.py").read_text(encoding="utf-8")
        elif language == "sh":
            result = run(*shlex.split(text)[1:])
            assert result.exit_code == 0, result.stderr
        else:
            for key, value in as_typed(text).items():
                spec[key] = spec.get(key, {}) | value if isinstance(value, dict) else value
            (tmp_path / "game.yaml").write_text(yaml.dump(spec), encoding="utf-8")
            assert findings_of(tmp_path / "game.yaml") == []
    assert spec == as_typed((EXAMPLE / "game.yaml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ["templates", "components", "maps"])
def test_the_manuals_components_print(write_spec, name):
    specs = [text for _, text in blocks(name) if text.startswith("components:")]
    assert specs
    for text in specs:
        assert findings_of(write_spec(text)) == []


def test_the_manual_lists_every_icon_and_card_size():
    assert [name for name in ICON_NAMES if f"`{name}`" not in page("templates")] == []
    for name, (width_mm, height_mm) in CARD_SIZES.items():
        assert f"`{name}` | {width_mm:g} x {height_mm:g} " in page("components")


def test_the_starter_prints_cleanly():
    assert findings_of(ROOT / "pnp" / "starter") == []
