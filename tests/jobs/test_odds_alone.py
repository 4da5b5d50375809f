"""`compare`, `sweep` and `tune` for a game with odds targets and no rules."""

import csv
import json
from math import comb

import pytest

import pnp

SPEC = """
components:
  deck: {type: cards, table: deck.csv}
targets:
  odds:
    early: {ask: at least one card of cost 1 in a hand of 5, min: 80%}
    roll: {ask: total at least 8 on 2d6, max: 50%, advisory: yes}
"""


def some_of(cheap, size=20):
    return 1 - comb(size - cheap, 5) / comb(size, 5)


@pytest.fixture
def spec(write_spec):
    path = write_spec(SPEC)
    path.with_name("deck.csv").write_text("title,cost,count\nMoth,1,2\nBat,2,8\nOwl,3,10\n", encoding="utf-8")
    return path


def test_compare_gives_the_exact_change(run, spec):
    measures = pnp.compare(spec, counts={"Moth": 5}).to_json()["measures"]
    assert measures["odds.early"]["change"]["value"] == pytest.approx(some_of(5, 23) - some_of(2))
    assert [measure["verdict"] for measure in measures.values()] == ["higher", "same"]
    said = run("compare", spec, "--count", "Moth=5").stdout
    assert f"{some_of(2):.2%} x" in said and "early higher" in said and "noise" not in said


def test_sweep_writes_its_table_and_plot(run, spec, tmp_path):
    assert run("sweep", spec, "--vary", "Moth=4..8:2", "--csv", "s.csv", "--plot", "s.svg").exit_code == 0
    rows = list(csv.DictReader((tmp_path / "s.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [float(row["odds.early"]) for row in rows] == pytest.approx(
        [some_of(n, 18 + n) for n in (4, 6, 8)], 1e-5
    )
    assert [row["verdict"] for row in rows] == ["fail", "fail", "pass"]
    assert "exact odds" in (tmp_path / "s.svg").read_text(encoding="utf-8")


def test_tune_saves_the_smallest_change(run, spec):
    assert some_of(4) < 0.8 < some_of(5)
    answer = json.loads(run("tune", spec, "--lock", "Bat", "--write", "--json").stdout)
    assert (answer["counts"], answer["steps"]) == ({"Moth": 5, "Bat": 8, "Owl": 7}, 6)
    assert pnp.validate(spec).ok and pnp.tune(spec).best.steps == 0


def test_tune_names_the_file_that_it_changed(run, spec):
    assert run("tune", spec, "--lock", "Bat", "--write").stderr.rstrip().endswith("deck.csv.")


def test_tune_may_change_a_value_instead(spec):
    tuned = pnp.tune(spec, vary={"Bat.cost": "1..3"}, lock="Moth")
    assert (tuned.values, tuned.best.steps) == ({"components.deck.items.Bat.cost": "1"}, 1)


def test_tune_searches_a_large_deck_and_spreads_the_change(spec):
    rows = (f"c{number},{1 + (number > 3) + number % 2 * (number > 3)},2" for number in range(40))
    spec.with_name("deck.csv").write_text("\n".join(["title,cost,count", *rows]), encoding="utf-8")
    needed = next(cheap for cheap in range(80) if some_of(cheap, 80) >= 0.8)
    tuned = pnp.tune(spec)
    cheap = [tuned.counts[f"c{number}"] for number in range(4)]
    assert (sum(cheap), sum(tuned.counts.values()), tuned.best.steps) == (needed, 80, 2 * (needed - 8))
    assert max(cheap) - min(cheap) <= 1


def test_tune_says_when_no_version_will_do_and_saves_nothing(run, spec):
    before = spec.with_name("deck.csv").read_bytes()
    result = run("tune", spec, "--vary", "Moth=1..3", "--write")
    assert (result.exit_code, spec.with_name("deck.csv").read_bytes()) == (1, before)
    assert "targets-not-met" in result.stderr and f"{some_of(3):.2%}" in result.stderr


def test_a_sweep_takes_steps_as_a_template_does(write_spec):
    spec = write_spec("""
        components: {c: {type: cards, items: {a: {}, b: {count: 9}}}}
        targets: {odds: {one: {ask: at least one b in 1, min: 50%}}}
    """)
    points = pnp.sweep(spec, vary={"a": "2..6 by 2"}).to_json()["points"]
    assert [str(value) for point in points for value in point["values"].values()] == ["2", "4", "6"]
