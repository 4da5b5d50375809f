"""Runs the commands and the Python that the manual and `--help` show, and follows the manual's links."""

import json
import queue
import re
import shlex
import shutil
import threading
import webbrowser
from pathlib import Path

import click
import pytest

from pnp.cli.main import cli
from pnp.studio import server
from tests.budgets import shrink_budgets
from tests.studio.client import Client
from tests.tools import commit_everything

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = {name: cli.get_command(None, name) for name in cli.list_commands(None)}
FEW_GAMES = {"simulate": 50, "compare": 50, "sweep": 10}
VERDICTS = ("validate", "tune")


def blocks(page, language):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    return [text for marked, text in found if marked in language]


def commands_in(text):
    lines = (re.split(r"\s{2,}| > ", line.strip())[0] for line in text.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("pnp ")]


def commands_on(page):
    return commands_in("\n".join(blocks(page, ("", "sh"))))


def parse(words):
    COMMANDS[words[0]].make_context(words[0], words[1:])


@pytest.fixture
def scheduler():
    """The address of a Dask cluster on loopback, whose one worker is a thread of this process."""
    distributed = pytest.importorskip("distributed")
    loopback = {
        "host": "127.0.0.1",
        "protocol": "tcp",
        "scheduler_port": 0,
        "dashboard_address": "127.0.0.1:0",
    }
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **loopback) as cluster:
        yield cluster.scheduler_address


@pytest.fixture
def visited_studio(monkeypatch):
    """A studio takes a free port, and stops once its page and a design have been fetched as by a browser."""
    opened, serve = queue.Queue(), server.Server.serve_forever

    def serve_one_visit(studio):
        threading.Thread(target=serve, args=(studio, 0.02), daemon=True).start()
        try:
            assert opened.get(timeout=120) == studio.url
            visitor = Client(studio, None)
            assert visitor.send("/")[0] == 200 and visitor.get("design")["pieces"] > 0
        finally:
            studio.shutdown()

    monkeypatch.setattr(server, "USUAL_PORT", 0)
    monkeypatch.setattr(server.Server, "serve_forever", serve_one_visit)
    monkeypatch.setattr(webbrowser, "open", opened.put)


@pytest.fixture
def follow(run, tmp_path, monkeypatch, request, visited_studio):
    """Runs commands in turn, as a reader would, but with few games."""
    shrink_budgets(monkeypatch)
    shutil.copytree(ROOT / "examples/lantern-isles", tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")

    def follow_commands(commands):
        for words in commands:
            if "--scheduler" in words:
                words[words.index("--scheduler") + 1] = request.getfixturevalue("scheduler")
            if words[0] == "compare" and len(words) == 2:
                commit_everything(words[1])
            if words[0] in FEW_GAMES:
                words += ["--games", 1 if "search" in words else FEW_GAMES[words[0]]]
            result = run(*words)
            assert result.exit_code in ((0, 1) if words[0] in VERDICTS else (0,)), (words, result.stderr)
            assert result.stdout

    return follow_commands


@pytest.mark.parametrize("page", [page for page in PAGES if commands_on(page)], ids=lambda page: page.stem)
def test_a_pages_commands_work(follow, page):
    follow(commands_on(page))


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_has_an_example_whose_options_exist(run, name):
    examples = commands_in(run(name, "--help").stdout)
    assert examples
    for words in examples:
        assert words[0] == name
        parse(words)
    assert f"| `{name}` |" in (ROOT / "docs/commands.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_in_the_manual(name):
    named = set(
        re.findall(r"(?<![\w-])--[\w-]+", "".join(page.read_text(encoding="utf-8") for page in PAGES))
    )
    options = [param.opts for param in COMMANDS[name].params if isinstance(param, click.Option)]
    assert [flags for flags in options if named.isdisjoint(flags)] == []


def test_the_api_example_runs(follow, tmp_path, capsys):
    [example] = blocks(ROOT / "docs/api.md", ("python",))
    exec(example, {})
    assert sum(map(int, capsys.readouterr().out.split()[:3])) == 1000
    assert (tmp_path / "output/tunnels-and-trenches/tunnels-and-trenches.pdf").is_file()


@pytest.mark.parametrize(
    "example", blocks(ROOT / "docs/spec.md", ("yaml",)), ids=lambda text: text.split()[3]
)
def test_the_spec_pages_examples_build(run, example):
    Path("example.yaml").write_text(example, encoding="utf-8")
    assert json.loads(run("build", "example.yaml", "--format", "pdf", "--json").stdout)["ok"]


def test_the_published_schema_is_current(run):
    published = json.loads((ROOT / "docs/game.schema.json").read_text(encoding="utf-8"))
    assert published == json.loads(run("schema").stdout), "run: pnp schema > docs/game.schema.json"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_manual_names_no_option_that_no_command_has():
    known = {
        flag for command in COMMANDS.values() for p in command.params for flag in p.opts + p.secondary_opts
    }
    for page in (page for page in PAGES if page.stem != "benchmarks"):  # Its scripts have their own.
        prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
        assert set(re.findall(r"`(--\w[\w-]*)", prose)) <= {*known, "--help", "--version"}, page.name
