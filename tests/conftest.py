import shutil
import textwrap

import pytest
from click.testing import CliRunner
from hypothesis import settings

from pnp.cli.main import cli
from pnp.files import bundled

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def no_printer_settings(tmp_path, monkeypatch):
    """Keeps the developer's own `pnp calibrate` figures out of the tests."""
    monkeypatch.setenv("PNP_SETTINGS", str(tmp_path / "printer-settings.yaml"))


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs `pnp` in an empty folder. The result has `exit_code`, `stdout` and `stderr`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PNP_DEBUG", "1")
    return lambda *words: CliRunner().invoke(cli, [str(word) for word in words], catch_exceptions=False)


@pytest.fixture
def write_spec(tmp_path):
    """Writes a game.yaml, adding `format` and `title` at its end, and returns its path."""

    def write(text, name="game"):
        path = tmp_path / name / "game.yaml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n") + "\nformat: 1\ntitle: Test\n", encoding="utf-8")
        return path

    return write


@pytest.fixture
def copy_game(tmp_path):
    """Copies a bundled game, to be edited, and returns the path of its game.yaml."""
    return lambda name: shutil.copytree(bundled("specs") / name, tmp_path / name) / "game.yaml"
