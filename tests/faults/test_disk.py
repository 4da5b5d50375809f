"""Every command that writes, on a disk that will not take it."""

import csv
import os
import sys
import threading
from pathlib import Path

import pytest

from pnp.diagnostics import InputError
from pnp.files import replacing, write_atomically, write_together
from pnp.playtest.experiments.tuning import tuner
from pnp.playtest.experiments.tuning.exploring import Exploration
from tests.play.games import small_race

DECK = "Name,Count\nMoth,2\n"
WRITERS = [
    "build deck.csv",
    "build deck.csv --format png,cut,tgc,tts --dpi 30",
    "calibrate --scale 99% --save",
    "new projects/mine",
    "tune small --count straight=2 --count curve=4 --count dead-end=18 --write",
    "simulate small --games 20 --csv out/games.csv",
    "replay small --pdf out/story.pdf",
    "replay small --save out/game.json",
    "sweep small --vary curve=7..8 --games 20",
    "validate deck.csv --report out/report.html",
]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such files")


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def files_in(snapshot):
    return {path: content for path, content in snapshot.items() if content is not False}


@pytest.fixture
def project(home, monkeypatch):
    plan = tuner.Plan(Exploration(3, 1, 50), rounds=1, seeds=1)
    monkeypatch.setattr(tuner, "QUICK", plan)
    Path("deck.csv").write_text(DECK, encoding="utf-8")
    return small_race(home, "targets: {turns_mean: {max: 11}}\n")


@pytest.mark.parametrize("command", WRITERS)
def test_a_full_disk_or_a_read_only_folder_is_explained_and_changes_nothing(
    command, run, project, full_disk, ordinary_user
):
    spec = project.read_bytes()
    assert run(*command.split()).exit_code == 0
    project.write_bytes(spec)
    again, before = command.replace("mine", "other").split(), snapshot()
    with full_disk():
        result = run(*again)
    assert result.exit_code == 2 and "[cannot-write]" in result.stderr and "free some room" in result.stderr
    assert snapshot() == before
    for folder in filter(Path.is_dir, before):
        folder.chmod(0o555)
    with ordinary_user():
        result = run(*again)
    assert result.exit_code == 2 and "[cannot-write]" in result.stderr and "read-only" in result.stderr
    assert snapshot() == before


def test_a_read_only_folder_inside_the_output_never_leaves_a_mix_or_litter(run, project, ordinary_user):
    assert run("build", "deck.csv").exit_code == 0
    Path("output/deck/kept").mkdir()
    Path("output/deck/kept/first.pdf").touch()
    Path("output/deck/kept").chmod(0o555)
    with ordinary_user():
        assert run("build", "deck.csv").exit_code == 0
        assert list(Path("output").iterdir()) == [Path("output/deck")]
        Path("output/deck/svg").chmod(0o555)
        before = snapshot()
        result = run("build", "deck.csv", "--paper", "letter")
    assert f"{Path('output/deck/svg')}: error" in result.stderr and snapshot() == before


def test_a_read_only_file_is_left_alone(home, ordinary_user):
    Path("game.yaml").write_bytes(b"old")
    Path("game.yaml").chmod(0o444)
    with ordinary_user(), pytest.raises(InputError, match="the file is read-only"):
        write_atomically(Path("game.yaml"), b"new")
    assert snapshot() == {Path("game.yaml"): b"old"}


def test_a_read_only_file_of_the_last_build_keeps_the_whole_set(run, project, ordinary_user):
    assert run("build", "deck.csv").exit_code == 0
    Path("output/deck/manifest.json").chmod(0o444)
    before = snapshot()
    with ordinary_user():
        result = run("build", "deck.csv", "--paper", "letter")
    assert "the file is read-only" in result.stderr and snapshot() == before


def test_files_that_belong_together_are_all_saved_or_none(home, full_disk):
    spec, table = Path("game.yaml"), Path("cards.csv")
    write_together({spec: b"old", table: b"old"})
    for contents in ({spec: b"new", table: b"new" * 99}, {spec: b"new" * 99, table: b"new"}):
        with full_disk(), pytest.raises(InputError):
            write_together(contents)
        assert snapshot() == {spec: b"old", table: b"old"}


def test_an_abandoned_draft_is_swept_up_and_one_in_use_is_not(home):
    path = Path("games.csv")
    with replacing(path) as slow:
        slow.write(b"slow")
        (draft,) = Path().iterdir()
        write_atomically(path, b"quick")
    assert snapshot() == {path: b"slow"}
    draft.touch()
    write_atomically(path, b"next")
    assert snapshot() == {path: b"next"}


@posix_only
def test_a_link_a_mode_and_a_pipe_stay_what_they_are(home):
    real, link, pipe, heard = Path("real"), Path("link"), Path("pipe"), []
    real.touch(0o600)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert link.is_symlink() and real.read_bytes() == b"new" and real.stat().st_mode & 0o777 == 0o600
    os.mkfifo(pipe)
    reader = threading.Thread(target=lambda: heard.append(pipe.read_bytes()), daemon=True)
    reader.start()
    write_atomically(pipe, b"rows")
    assert pipe.is_fifo()
    reader.join()
    assert heard == [b"rows"]


@pytest.mark.parametrize(
    "command",
    [
        "simulate small --games 5 --csv",
        "replay small --save",
        "replay small --pdf",
        "sweep small --games 5 --vary curve=7..8 --csv",
    ],
)
def test_a_slip_in_an_option_cannot_overwrite_the_spec(command, run, project):
    before = snapshot()
    result = run(*command.split(), project)
    assert result.exit_code == 2 and "part of the game" in result.stderr
    assert snapshot() == before


@pytest.mark.parametrize("damage", ["a file in its place", "a full disk"])
def test_a_cache_that_cannot_be_written_costs_no_result(damage, run, project, full_disk, monkeypatch):
    words = ("compare", "small", "--count", "curve=5", "--games", "50", "--json")
    usual = run(*words).stdout
    monkeypatch.setenv("PNP_CACHE_DIR", "deck.csv" if damage == "a file in its place" else "cache")
    before = files_in(snapshot())
    with full_disk():
        result = run(*words)
    assert (result.exit_code, result.stdout) == (0, usual)
    assert files_in(snapshot()) == before


def test_no_name_leads_outside_the_output_folder_or_becomes_a_formula(run, home):
    names = ["../../up", "..\\..\\up", str(home / "full"), "C:\\up", "NUL", "..", "=1+1", "@x", "龍" * 90]
    Path("game").mkdir()
    with Path("game/cards.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["Name"], *([name] for name in names)])
    Path("game/game.yaml").write_text(
        "format: 1\ntitle: ../../up\ncomponents: {con: {type: cards, size: mini-american, table: cards.csv}}",
        encoding="utf-8",
    )
    before = snapshot()
    result = run("build", "game", "-o", "a/b/c", "--format", "pdf,svg,cut,pieces,tgc,mpc,tts")
    assert result.exit_code in (0, 1), result.stderr  # No font has the last name's letters.
    made = files_in(snapshot()).keys() - before.keys()
    assert all(path.is_relative_to("a/b/c/game") for path in made)
    parts = {part for path in made for part in path.parts}
    assert not [part for part in parts if set(part) & set('<>:"\\|?*') or part[-1] in ". " or part[80:]]
    assert not {"con", "nul"} & {part.partition(".")[0].lower() for part in parts}
    tables = [path.read_text("utf-8-sig").splitlines() for path in made if path.suffix == ".csv"]
    cells = {cell for lines in tables for row in csv.reader(lines) for cell in row}
    assert {"'=1+1", "'@x"} <= cells and not [cell for cell in cells if cell.startswith(("=", "@"))]
