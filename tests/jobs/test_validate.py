import json
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from pnp.jobs.load import load
from pnp.jobs.validate import validate, verdicts
from pnp.playtest.measuring.sequential import Budget
from pnp.playtest.validation import bot_games
from pnp.playtest.validation.analyst import Effort
from pnp.playtest.validation.bot_games import Budgets
from pnp.reports.verdict_text import headline, measure_rows, reasons

NOT_PLAYED = ("not-played", "note")
OPEN = "walls=a2,a4,a6,a8"
DECK = """
    components:
      deck:
        type: cards
        items:
          imp: {count: 4, cost: 1}
          ogre: {count: 16, cost: 5}
    targets:
      odds:
        early-play: {ask: at least one card of cost 2 or less in a hand of 5, min: 80%}
"""


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    monkeypatch.setattr(bot_games, "QUICK", Budgets(Budget(100, 2), Budget(50), Budget(50), 0.02, 1, 1))


def codes(verdict):
    return [(finding.code, finding.severity) for finding in verdict.findings]


def test_a_deck_with_no_engine_is_judged_on_its_odds(run, write_spec):
    spec = write_spec(DECK)
    result = run("validate", spec, "--json")
    document = json.loads(result.stdout)
    assert (result.exit_code, document["ok"]) == (1, False)
    assert [(finding["code"], finding["line"]) for finding in document["findings"]] == [
        ("odds-missed", 9),
        ("not-played", 1),
    ]
    assert document["measures"]["odds"]["early-play"] == pytest.approx(1 - 4368 / 15504)
    assert codes(validate(load(spec, counts={"imp": 6}))) == [NOT_PLAYED]
    assert "Printable, but not played" in run("validate", spec, "--count", "imp=6").stdout
    advisory = load(spec, values={"targets.odds.early-play.advisory": "true"})
    assert codes(validate(advisory)) == [("odds-missed", "warning"), NOT_PLAYED]


def test_what_a_game_with_no_engine_cannot_be_asked(run, write_spec):
    spec = write_spec(DECK)
    asked = load(spec, values={"targets": {"draws": {"max": "10%"}}})
    assert codes(validate(asked)) == [("target-needs-rules", "warning"), NOT_PLAYED]
    assert run("validate", spec, "--layout", OPEN).exit_code == 2
    assert run("validate", spec, "--set", "targets.odds.early-play.ask=a troll in 5").exit_code == 2


def test_the_proofs_load_neither_numba_nor_numpy():
    script = (
        "import sys; from pnp.jobs.load import load; from pnp.jobs.proofs import prove_rules\n"
        "for name in ('the-trenches', 'tunnels-and-trenches'): prove_rules(load(name))\n"
        "sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_one_layout_follows_the_contract(run):
    result = run("validate", "the-trenches", "--layout", OPEN, "--json")
    document = json.loads(result.stdout)
    assert (result.exit_code, document["ok"]) == (0, True)
    assert document["measures"]["crossing_moves"] == pytest.approx(
        {"south": 4.9845, "north": 4.9845}, abs=5e-5
    )
    assert document["measures"]["first_player_share"]["games"] >= 100


@pytest.mark.parametrize(
    ("layout", "status"),
    [
        ("south=........ north=oooooooo", 1),
        ("south=oo", 2),
        ("nonesuch", 2),
    ],
)
def test_an_unplayable_and_a_malformed_layout(run, layout, status):
    result = run("validate", "tunnels-and-trenches", "--layout", layout, "--json")
    assert result.exit_code == status
    assert json.loads(result.stdout)["ok"] == (status == 0)


def test_a_lopsided_layout_names_the_favoured_side_and_only_warns():
    def judged(limit):
        game = load("tunnels-and-trenches", values={"targets": {"first_player_share": {"min": limit}}})
        return validate(game, layout="south=o....... north=oooooooo")

    verdict = judged("45%")
    assert "favours North" in verdict.analysis.summary[-1]
    assert headline(verdict).startswith("A playable layout") and "favours North" in reasons(verdict)[0]
    assert verdict.ok and ("layout-misses-target", "warning") in codes(verdict)
    assert ("layout-misses-target", "warning") not in codes(judged("0%"))


def test_a_game_that_cannot_be_set_up_fails_once_and_is_not_played():
    verdict = validate(load("the-trenches", counts={"runner": 0}))
    assert codes(verdict).count(("no-carrier", "error")) == 1
    assert not verdict.ok and not verdict.readings


def test_verdicts_sharpen_and_depend_on_the_seed_alone():
    game = load("the-trenches", values={"targets": {"draws": {"max": "0%"}}})
    steps = list(verdicts(game, None, Effort(seed=3, jobs=2)))
    games = [step.measures["draws"]["games"] for step in steps if step.readings]
    assert games[0] < games[-1]
    assert [step.complete for step in steps] == [False] * (len(steps) - 1) + [True]
    assert set(steps[-1].measures["crossing_moves"]) == {"min", "mean", "max"}
    assert validate(game, seed=3, jobs=1).to_json() == steps[-1].to_json()


def rows_of(lines):
    """In a terminal of 80 columns."""
    return sum(max(1, -(-len(line) // 80)) for line in lines)


@pytest.mark.parametrize("game", ["tunnels-and-trenches", "the-trenches"])
def test_the_terminal_shows_the_panel_on_one_screen_and_ends_with_the_verdict(run, game):
    result = run("validate", game, "--set", "targets={turns_mean: {max: 3}}")
    lines = result.stdout.splitlines()
    assert result.exit_code == 1 and "[game-too-long]" in result.stdout
    assert lines[-1].endswith(": Not playable: 1 error.") and rows_of(lines) < 24
    panel = json.loads(run("validate", game, "--set", "targets={turns_mean: {max: 3}}", "--json").stdout)[
        "measures"
    ]["panel"]
    (low, shortest), *_, (high, longest) = sorted(
        (found["turns_mean"]["value"], bot) for bot, found in panel.items()
    )
    [row] = (line for line in lines if line.startswith("mean turns"))
    assert f"{low:,.1f} {shortest} {high:,.1f} {longest}" in " ".join(row.split())


def test_a_verdict_says_where_the_panel_has_a_range_of_its_own(run):
    targets = "targets={turns_mean: {max: 900, panel: {max: 950}}, draws: {max: 100%}}"
    shown = run("validate", "the-trenches", "--set", targets).stdout
    assert "The panel has wider targets." in " ".join(shown.split())


def test_beside_an_error_a_split_panel_takes_a_line_and_not_a_whole_finding(run):
    lines = run("validate", "tunnels-and-trenches", "--set", "rules.turn_limit=26").stdout.splitlines()
    split = [line for line in lines if "[depends-on-play]" in line]
    assert split and all(line.startswith("  ") for line in split)
    assert rows_of(lines[:10]) == 10
    assert any("hint: raise `rules.turn_limit`" in line for line in lines) and len(lines) <= 35


def test_a_game_proved_unwinnable_is_told_only_the_cause():
    verdict = validate(load("the-trenches", values={"rules.move_die": "d1", "rules.round_limit": "3"}))
    assert [finding.basis for finding in verdict.findings] == ["proved"] * len(verdict.findings)
    assert ("river-too-wide", "error") in codes(verdict)
    assert measure_rows(verdict.readings)[0].verdict == "nobody won"


@pytest.mark.parametrize("stalemate", ["draw", "farthest"])
def test_a_tie_break_does_not_hide_that_nobody_can_dig(run, stalemate):
    words = ("--count", "outlet=0", "--count", "plain=16", "--set", f"rules.stalemate={stalemate}")
    findings = json.loads(run("validate", "tunnels-and-trenches", *words, "--json").stdout)["findings"]
    assert [finding["code"] for finding in findings] == ["side-without-outlet"]
    shown = run("simulate", "tunnels-and-trenches", *words, "--games", 5).stdout
    assert ("so the second player won" in shown) == (stalemate == "farthest")
    assert "a side may have no outlet" in run("replay", "tunnels-and-trenches", *words).stderr


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.ids, self.texts = [], [], [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href", "xlink:href")]
        self.ids += [value for name, value in attributes if name == "id"]

    def handle_data(self, data):
        self.texts.append(data.strip())


def test_the_report_is_one_page_that_needs_nothing_else(run, tmp_path):
    title = "<script>alert(1)</script> & $x$"
    result = run("validate", "the-trenches", "--set", f"title='{title}'", "--report", "out/verdict.html")
    assert result.exit_code == 0
    page = Page(tmp_path / "out" / "verdict.html")
    assert "script" not in page.tags and title in page.texts
    assert len(set(page.ids)) == len(page.ids)
    assert all(link.startswith("data:") or link[1:] in set(page.ids) for link in set(page.links))
    headings = [
        "Against the targets",
        "However it is played",
        "Findings",
        "Draws",
        "Length",
        "Layouts",
        "A sample game",
    ]
    assert [text for text in page.texts if text in headings] == headings
    assert page.tags.count("svg") >= 5


def test_a_report_needs_no_engine_and_never_replaces_a_spec(run, write_spec, tmp_path):
    spec = write_spec(DECK)
    before = spec.read_bytes()
    assert run("validate", spec, "--report", spec).exit_code == 2
    assert spec.read_bytes() == before
    assert run("validate", spec, "--report").exit_code == 1
    page = Page(tmp_path / "output" / "game-report.html")
    assert "odds-missed" in page.texts
    assert not any(str(tmp_path) in text for text in page.texts)
