"""Every code that a check can raise is in the manual, and some test looks for it."""

from pathlib import Path

from pnp.playtest.measuring.measures import MEASURES
from tests.finding_codes import codes_in, codes_listed, whole_strings_in

ROOT = Path(__file__).parents[1]
CHECKS = (
    "games/**/*.py",
    "playtest/odds/*.py",
    "playtest/proofs/board_checks.py",
    "playtest/proofs/square_fit.py",
    "sheets/paper_fit.py",
    "playtest/proofs/tile_sets.py",
    "playtest/validation/*.py",
    "jobs/validate.py",
    "spec/model/layout.py",
)


def check_codes():
    paths = [path for pattern in CHECKS for path in (ROOT / "pnp").glob(pattern) if path.name != "schema.py"]
    misses = [miss for measure in MEASURES.values() for miss in (measure.too_low, measure.too_high)]
    return {code for path in paths for code in codes_in(path)} | {miss.code for miss in misses}


def test_the_manual_lists_every_code_and_no_other():
    sources, listed = list((ROOT / "pnp").rglob("*.py")), codes_listed(ROOT / "docs" / "findings.md")
    raised = {code for path in sources for code in codes_in(path)} | check_codes()
    assert len(raised) > 100
    assert sorted(raised - listed) == []
    assert sorted(listed - whole_strings_in(sources)) == []


def test_some_test_names_each_code_of_a_check():
    assert len(check_codes()) > 50
    assert sorted(check_codes() - whole_strings_in((ROOT / "tests").rglob("test_*.py"))) == []
