"""Every code that a check can raise is in the manual, and some test looks for it."""

from pathlib import Path

from pnp.playtest.measuring.measures import MEASURES
from tests.finding_codes import codes_in

ROOT = Path(__file__).parents[1]
CHECKS = (
    "games/**/*.py",
    "playtest/odds/*.py",
    "playtest/proofs/board_checks.py",
    "playtest/proofs/square_fit.py",
    "sheets/paper_fit.py",
    "playtest/proofs/tile_sets.py",
    "playtest/validation/findings.py",
    "jobs/validate.py",
    "spec/model/layout.py",
)


def check_codes():
    paths = [path for pattern in CHECKS for path in (ROOT / "pnp").glob(pattern) if path.name != "schema.py"]
    misses = [miss for measure in MEASURES.values() for miss in (measure.too_low, measure.too_high)]
    return {code for path in paths for code in codes_in(path)} | {miss.code for miss in misses}


def test_every_code_is_documented_and_tested():
    codes = sorted(check_codes())
    manual = (ROOT / "docs" / "findings.md").read_text(encoding="utf-8")
    tests = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    assert len(codes) > 50
    assert [code for code in codes if f"| `{code}` |" not in manual] == []
    assert [code for code in codes if code not in tests] == []
