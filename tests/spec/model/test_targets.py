import pytest

from pnp.diagnostics import InputError
from pnp.jobs.load import load

DECK = "components: {deck: {type: cards}}\n"


def test_named_targets_replace_the_defaults(write_spec):
    assert load(write_spec(DECK)).targets.played(2)["draws"].max == 0.1
    text = "targets: {bots: [greedy, search], draws: {max: 30%}, turns_mean: {min: 9, bots: random}}"
    targets = load(write_spec(DECK + text)).targets
    assert {name: target.bots or targets.bots for name, target in targets.played(2).items()} == {
        "draws": ("greedy", "search"),
        "turns_mean": ("random",),
    }
    assert targets.played(2)["draws"].max == 0.3


@pytest.mark.parametrize(
    ("target", "words"),
    [("{advisory: true}", "neither"), ("{min: 60%, max: 40%}", "above `max`"), ("{max: 10}", "not a share")],
)
def test_a_target_that_cannot_be_judged_is_refused_at_its_line(write_spec, target, words):
    with pytest.raises(InputError, match=words) as caught:
        load(write_spec(f"{DECK}targets:\n  draws: {target}"))
    assert caught.value.findings[0].line == 3
