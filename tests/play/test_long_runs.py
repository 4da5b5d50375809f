"""Resuming, and the cluster."""

import logging
import os
import socket
import subprocess
import sys
import zlib

import pytest

import pnp.play.runner
from pnp.diagnostics import InputError, Progress
from pnp.jobs.sweep import sweep
from tests.play.games import small_race

OPTIONS = {"vary": {"curve": "6..9"}, "games": 400, "seed": 5}
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard": False}}


class Meddler(Progress):
    """Does something once half of the games are played."""

    def __init__(self, act=lambda: None):
        self.act, self.acted, self.messages = act, False, []

    def say(self, message):
        self.messages.append(message)

    def advance(self, task, done, total):
        if done >= total / 2 and not self.acted:
            self.acted = True
            self.act()


def interrupt():
    raise KeyboardInterrupt


@pytest.fixture
def spec(tmp_path, monkeypatch):
    monkeypatch.setattr("pnp.play.resuming.cache_folder", lambda: tmp_path)
    return small_race(tmp_path)


@pytest.fixture
def played(monkeypatch):
    """The size of each batch that is really played."""
    sizes, real = [], pnp.play.runner.tally_batch
    monkeypatch.setattr(
        "pnp.play.runner.tally_batch", lambda w, stop: sizes.append(len(w.numbers)) or real(w, stop)
    )
    return sizes


def test_an_interrupted_run_plays_only_the_rest_and_ends_the_same(spec, tmp_path, played):
    unbroken = sweep(spec, **OPTIONS).to_json()
    total = sum(played)
    with pytest.raises(KeyboardInterrupt):
        sweep(spec, **OPTIONS, progress=Meddler(interrupt))
    played.clear()
    progress = Meddler()
    assert sweep(spec, **OPTIONS, progress=progress).to_json() == unbroken
    assert 0 < sum(played) <= total / 2
    assert any("Resuming" in message for message in progress.messages)
    assert not list((tmp_path / "runs").iterdir())


def test_games_of_an_older_spec_are_not_taken_up(spec):
    with pytest.raises(KeyboardInterrupt):
        sweep(spec, **OPTIONS, progress=Meddler(interrupt))
    spec.write_text(spec.read_text("utf-8").replace("hand: 2", "hand: 3"), "utf-8")
    assert sweep(spec, **OPTIONS).to_json() == sweep(spec, **OPTIONS).to_json()


@pytest.mark.parametrize(
    "damage", [lambda _: b"not a database" * 100, lambda sound: sound.replace(zlib.compress(b"")[:2], b"??")]
)
def test_a_damaged_journal_costs_only_its_games(spec, tmp_path, damage):
    unbroken = sweep(spec, **OPTIONS).to_json()
    with pytest.raises(KeyboardInterrupt):
        sweep(spec, **OPTIONS, progress=Meddler(interrupt))
    [journal] = (tmp_path / "runs").iterdir()
    journal.write_bytes(damage(journal.read_bytes()))
    assert sweep(spec, **OPTIONS).to_json() == unbroken


KILLED = """
import os, pathlib, sys
import pnp.play.resuming
from pnp.diagnostics import Progress
from pnp.jobs.sweep import sweep

class Fatal(Progress):
    def advance(self, task, done, total):
        if done >= total / 2:
            os._exit(9)

pnp.play.resuming.cache_folder = lambda: pathlib.Path(sys.argv[2])
sweep(sys.argv[1], progress=Fatal(), **{options})
"""


def test_a_killed_run_resumes_in_another_process(spec, tmp_path, played):
    unbroken = sweep(spec, **OPTIONS).to_json()
    total = sum(played)
    command = [sys.executable, "-c", KILLED.format(options=OPTIONS), spec, tmp_path]
    assert subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "7"}).returncode == 9
    played.clear()
    assert sweep(spec, **OPTIONS).to_json() == unbroken
    assert sum(played) <= total / 2


def test_a_cluster_gives_the_local_results_though_a_worker_is_killed(spec):
    distributed = pytest.importorskip("distributed")
    options = OPTIONS | {"games": 1600}
    local = sweep(spec, **options).to_json()
    with distributed.LocalCluster(n_workers=0, scheduler_port=0, **LOOPBACK) as cluster:
        address = cluster.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--host", "127.0.0.1"]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            cluster.wait_for_workers(2, timeout=120)
            assert (
                sweep(spec, **options, scheduler=address, progress=Meddler(workers[0].kill)).to_json()
                == local
            )
            assert [worker.poll() is None for worker in workers] == [False, True]
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


SCHEDULER = f"""
import distributed
with distributed.LocalCluster(n_workers=0, scheduler_port=0, **{LOOPBACK}) as cluster:
    input(cluster.scheduler_address + "\\n")
"""


def test_a_scheduler_that_dies_is_a_clear_error_and_no_traceback_is_logged(spec, monkeypatch, caplog):
    pytest.importorskip("distributed")
    monkeypatch.setattr("pnp.play.cluster._PATIENCE_S", 0.05)
    monkeypatch.setattr(logging.getLogger("distributed.client"), "handlers", [caplog.handler])
    command = [sys.executable, "-c", SCHEDULER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as scheduler:
        address, progress = scheduler.stdout.readline().decode().strip(), Progress()
        progress.say = lambda message: "Waiting for a worker" in message and scheduler.kill()
        with pytest.raises(InputError, match=r"the cluster at .* failed"):
            sweep(spec, **OPTIONS, scheduler=address, progress=progress)
    assert not [record for record in caplog.records if record.exc_info]


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{port}", "nonsense://127.0.0.1:{port}"])
def test_an_unreachable_scheduler_is_a_clear_error(spec, monkeypatch, address):
    pytest.importorskip("distributed")
    monkeypatch.setattr("pnp.play.cluster._CONNECT_S", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="cannot reach a Dask scheduler"):
            sweep(spec, **OPTIONS, scheduler=address.format(port=deaf.getsockname()[1]))


def test_a_scheduler_without_dask_says_what_to_install(spec, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match="pip install"):
        sweep(spec, **OPTIONS, scheduler="unused")
