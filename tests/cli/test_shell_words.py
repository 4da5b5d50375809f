"""Command lines as people type them, and as shells pass them on."""

import json
import os
import shlex
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from pnp.cli import main, terminal
from pnp.cli.shell_words import expanded
from pnp.reports.terminal.lines import quoted

DECK = "title,count\nFair Wind,2\n"
LAYOUT = "south=oo.o..oo north=..oo.oo."


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        (f"validate tunnels-and-trenches --layout {LAYOUT}", f'--layout "{LAYOUT}"'),
        (f"simulate --layout={LAYOUT} tunnels-and-trenches", f'--layout "{LAYOUT}"'),
        (f"compare tunnels-and-trenches --layout {LAYOUT}", f'--layout "{LAYOUT}"'),
        ("build my old deck.csv", '"my old deck.csv"'),
        ("validate --seed 3 my old deck.csv", '"my old deck.csv"'),
        ("odds my old deck.csv at least one moth in 2", '"my old deck.csv"'),
        ("new mine --from my old deck.csv", '"my old deck.csv"'),
        ("new Moth Market", '"Moth Market"'),
        ("build -o My Folder deck.csv", '-o "My Folder"'),
        ("build deck.csv --set title=Moth Market", '--set "title=Moth Market"'),
        ("odds deck.csv --count Fair Wind=5 no moth in 2", "in quotes"),
        ("build deck.csv --count moth=1 owl=2", "--count moth=1 --count owl=2"),
        (
            "build deck.csv --only moth owl",
            "--only moth --only owl; or put a value with spaces in quotes: --o",
        ),
        ("validate deck.csv --count moth 20", "--count moth=20"),
        ("calibrate --margin 5 mm", '--margin "5 mm"'),
        ("build --paper a4 dekc.csv", "did you mean `deck.csv`"),
        ("biuld", "did you mean `build`?"),
    ],
)
def test_a_stray_word_gets_its_remedy_and_nothing_is_written(run, line, remedy):
    decks = {Path("deck.csv"), Path("my old deck.csv")}
    for deck in decks:
        deck.write_text(DECK, encoding="utf-8")
    result = run(*shlex.split(line))
    assert result.exit_code == 2 and remedy in result.stderr
    assert set(Path().iterdir()) == decks


@pytest.mark.parametrize(
    "line", ["validate the-trenches the-trenches", "validate --seed 3 nothing", "validate x --sede 3 y"]
)
def test_other_mistakes_are_not_put_down_to_quotes(run, line):
    result = run(*shlex.split(line))
    assert result.exit_code == 2 and "quotes" not in result.stderr


@pytest.mark.parametrize("words", [["--games", "many"], ["--gmes", "3"], ["--count", "runner"], ["again"]])
def test_a_malformed_command_line_still_answers_in_json(run, words):
    result = run("simulate", "the-trenches", "--json", *words)
    assert result.exit_code == 2
    assert [finding["code"] for finding in json.loads(result.stdout)["findings"]] == ["bad-option"]


@pytest.mark.parametrize("word", ["curve=4", "Fair Wind=5", "Bob's", "a&b", "rules.edges=free"])
def test_a_suggested_word_can_be_typed_back(word):
    assert list(shlex.shlex(quoted(word), posix=True, punctuation_chars=True)) == [word]


def test_only_wildcards_and_the_home_folder_are_expanded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("deck1.csv", "deck[1].csv"):
        Path(name).touch()
    assert expanded("*.csv") == ["deck1.csv", "deck[1].csv"]
    assert Path(*expanded("~/game")) == Path.home() / "game"
    for word in ("deck[1].csv", "text=Pay $$ or 5%% of %PATH%", "in a hand of 3?", "~$deck.xlsx", ""):
        assert expanded(word) == [word]


def test_on_windows_the_program_expands_its_own_words(monkeypatch, tmp_path):
    (tmp_path / "deck.csv").touch()
    typed, passed = ["pnp", "build", str(tmp_path / "*.csv"), "--set", "title=$$"], []
    monkeypatch.setattr(main, "sys", SimpleNamespace(platform="win32", argv=typed))
    monkeypatch.setattr(main, "cli", lambda words, prog_name: passed.extend(words))
    monkeypatch.setattr(main, "suit_streams_to_any_encoding", lambda: None)
    monkeypatch.setattr(main.gc, "set_threshold", lambda *_: None)
    main.main()
    assert passed == ["build", str(tmp_path / "deck.csv"), "--set", "title=$$"]


@pytest.mark.parametrize(("environment", "is_styled"), [({}, False), ({"WT_SESSION": "1"}, True)])
def test_the_old_console_of_windows_is_sent_no_colour_codes(monkeypatch, environment, is_styled):
    monkeypatch.setattr(terminal, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    monkeypatch.setattr(terminal, "os", SimpleNamespace(**vars(os) | {"environ": environment}))
    assert ("\x1b[" in CliRunner().invoke(main.cli, ["biuld"], color=True).stderr) == is_styled
