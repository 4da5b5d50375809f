import csv
import json

import pytest
from PIL import Image

from pnp.jobs.load import load
from pnp.jobs.simulate import simulate
from pnp.jobs.sweep import sweep
from tests.play.games import small_race


def test_each_point_is_what_simulate_gives_and_the_files_say_so_too(run, tmp_path):
    spec = small_race(tmp_path, "targets: {draws: {max: 10%}}\n")
    result = run(
        "sweep", spec, "--vary", "curve=4..12:4", "--vary", "rules.hand=0,3", "--games", 200, "--json"
    )
    points = json.loads(result.stdout)["points"]
    [table], [plot] = tmp_path.glob("output/sweeps/*.csv"), tmp_path.glob("output/sweeps/*.png")
    rows = list(csv.DictReader(table.read_text("utf-8").splitlines()))
    assert [(row["curve"], row["rules.hand"]) for row in rows] == [
        (c, h) for c in ("4", "8", "12") for h in "03"
    ]
    for point, row in zip(points[1::2], rows[1::2], strict=True):
        alone = simulate(load(spec, counts={"curve": row["curve"]}, values={"rules.hand": 3}), games=200)
        assert point["measures"]["draws"]["value"] == alone.draws / 200 == float(row["draws"])
        assert point["panel"]["search"]["turns_mean"]["value"] == pytest.approx(
            float(row["turns_mean_search"]), 1e-5
        )
    assert {(row["verdict"], row["errors"], row["draws"]) for row in rows[::2]} == {("fail", "bad-value", "")}

    from pnp.reports.sweep_plot import _TARGET

    with Image.open(plot) as image:
        areas = {f"#{bytes(colour).hex()}": area for area, colour in image.convert("RGB").getcolors(1 << 24)}
        assert areas[_TARGET] > 0.005 * image.width * image.height


def test_an_item_s_field_can_be_swept():
    result = sweep("the-trenches", vary={"machine-gun.die": "d4..d8"}, games=20)
    assert [point.values["machine-gun.die"] for point in result.points] == ["d4", "d6", "d8"]
    assert len({str(point.to_json()["measures"]) for point in result.points}) == 3


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "one value or two"),
        (["--vary", "curv=1..3"], "did you mean `curve`"),
        (["--vary", "curve=9..3"], "runs backwards"),
        (["--vary", "curve=1.."], "give both ends"),
        (["--vary", "curve=0..999999"], "over 200 values"),
        (["--vary", "curve=0..1000000"], "over 999,999, which is the limit"),
        (["--vary", "curve=1..99", "--vary", "straight=1..99"], "9,801 points"),
        (["--vary", "curve=1,2", "--vary", "tunnel-tiles.curve=3,4"], "varied twice"),
        (["--vary", "curve=1,2", "--vary", "curve=3,4"], "twice"),
        (["--vary", "rules.hnd=1..3"], "did you mean `hand`"),
        (["--vary", "curve=1..3", "--plot", "plot.doc"], ".png"),
    ],
)
def test_bad_options_give_status_2(run, tmp_path, words, said):
    result = run("sweep", small_race(tmp_path), *words)
    assert result.exit_code == 2 and said in result.stderr
    assert not (tmp_path / "output").exists()


def test_a_missed_advisory_target_is_not_shown_as_a_pass(run, tmp_path):
    spec = small_race(tmp_path, "targets: {turns_mean: {max: 2, advisory: true}}\n")
    shown = run("sweep", spec, "--vary", "curve=8", "--games", "50").stdout
    assert "advisory miss" in shown and "pass" not in shown


def test_a_range_with_a_dash_is_told_how_to_write_it(run, tmp_path):
    result = run("sweep", small_race(tmp_path), "--vary", "curve=4-20")
    assert result.exit_code == 2 and "`4..20`" in result.stderr


def test_an_unplayed_figure_qualifies_each_verdict_and_does_not_hide_it(run):
    words = ("--set", "cannon.range=2", "--vary", "rules.round_limit=1,200", "--bots", "greedy")
    lines = run("sweep", "the-trenches", *words, "--games", 100).stdout.splitlines()
    verdicts = [line.split("  ")[-1].strip() for line in lines if line.startswith(("  1 ", "  200 "))]
    assert verdicts == ["fail, as far as played", "advisory miss, as far as played"]
    assert (
        lines[-1] == "Not all that is printed was played: `range` of `cannon` is not played. [not-simulated]"
    )
