import shutil

import pytest

from pnp.files import bundled
from tests.draw.pieces.making import fronts

SPEC = """\
components:
  deck:
    type: cards
    template: child
    items:
      spark: {type: Spell, rarity: common, rank: tier 2, age: Age II, flying: yes}
      imp: {type: creature}
      net: {type: spells, count: 0}
  other: {type: cards, items: {imp: {type: creatures}}}
  dice: {type: dice, template: die, items: {d4: {faces: [sword, shield, miss, miss]}}}
templates:
  die: {layers: [{text: "{face}", if: face = sword}]}
  child: {extends: parent, defaults: {rarity: commons}}
  parent:
    extends: standard
    layers:
      - fill: "#ff000010"
        TEST
"""


def slips(spec):
    findings = dict.fromkeys(finding for drawing in fronts(spec) for finding in drawing.findings)
    return [finding for finding in findings if finding.code == "unknown-value"]


@pytest.mark.parametrize(
    ("test", "line", "meant"),
    [
        ("if: type = spel", 18, "Spell"),
        ("if: type = spell or cretaure", 18, "creature"),
        ("if: type != spel", 18, "Spell"),
        ("if: name = sprak", 18, "spark"),
        ("if: flying = true", 18, "yes"),
        ("unless:\n          - flying\n          - Type = spel", 20, "Spell"),
    ],
)
def test_a_misspelt_value_is_pointed_out_once_at_its_line(write_spec, test, line, meant):
    (slip,) = slips(write_spec(SPEC.replace("TEST", test)))
    assert (slip.severity, slip.line, slip.hint) == ("warning", line, f"did you mean `{meant}`?")
    assert slip.file.endswith("game.yaml")


def test_a_misspelt_face_of_a_die_is_pointed_out(write_spec):
    (slip,) = slips(write_spec(SPEC.replace("TEST", "").replace("= sword", "= swrod")))
    assert (slip.line, slip.hint) == (12, "did you mean `sword`?")


@pytest.mark.parametrize(
    "condition",
    [
        "type = SPELL",
        "type = trap",
        "type = spells",
        "type = creatures",
        'type != ""',
        "rarity = commons",
        "rarity = uncommon",
        "type = smell-proof",
        "name = limp",
        "rank = tier 3",
        "age = Age III",
        "flying = no",
        "number = 11",
        "game.title = Tests",
    ],
)
def test_a_value_that_may_be_meant_gets_no_warning(write_spec, condition):
    assert slips(write_spec(SPEC.replace("TEST", f"if: {condition}"))) == []


def test_a_build_of_some_pieces_knows_the_values_of_the_others(run, write_spec):
    spec = write_spec(SPEC.replace("TEST", "if: type = spell or cretaure"))
    result = run("build", spec, "--only", "deck.imp", "--format", "pdf")
    assert result.exit_code == 0
    assert result.stderr.count("[unknown-value]") == 1 and "`cretaure`" in result.stderr


def test_a_rulebook_may_test_for_any_setting_of_a_rule_and_no_other(run, tmp_path):
    game = shutil.copytree(bundled("specs") / "tunnels-and-trenches", tmp_path / "game")
    rules = "Dig.{if rules.edges = free} Freely.{end}\n{if rules.edges = macth} Neatly.{end}"
    (game / "rules.md").write_text(rules, encoding="utf-8")
    told = run("build", game, "--only", "rulebook", "--format", "pdf").stderr
    assert told.count("[unknown-value]") == 1
    assert "rules.md:2: warning" in told and "did you mean `match`?" in told
