"""The advice for a slip in a spec is the advice that mends it."""

import re

import pytest

import pnp
from pnp.files import bundled
from pnp.spec.reading.yaml_tree import parse_yaml


@pytest.mark.parametrize("game", ["tunnels-and-trenches", "the-trenches"])
def test_every_slip_of_one_space_is_put_right_by_its_hint(game):
    lines = (bundled("specs") / game / "game.yaml").read_text(encoding="utf-8").split("\n")
    meant, wrongly_advised, refused = parse_yaml("\n".join(lines), None).data, [], 0
    for index, line in enumerate(lines):
        for slip in {" " + line, line.removeprefix(" ")} - {line} if re.match(r" *[\w-]+:", line) else ():
            typed = [*lines[:index], slip, *lines[index + 1 :]]
            try:
                parse_yaml("\n".join(typed), None)
            except pnp.InputError as error:
                refused += 1
                (fault,) = error.findings
                advice = re.fullmatch(
                    r"line it up with the keys beside it: (add|remove) (\d) spaces?", fault.hint
                )
                if advice:
                    spaces, old = " " * int(advice[2]), typed[fault.line - 1]
                    typed[fault.line - 1] = spaces + old if advice[1] == "add" else old.removeprefix(spaces)
                if not advice or parse_yaml("\n".join(typed), None).data != meant:
                    wrongly_advised.append((slip, str(fault)))
    assert refused > 60 and wrongly_advised == []


def test_the_indentation_is_shown(copy_game):
    path = copy_game("tunnels-and-trenches")
    path.write_text(path.read_text(encoding="utf-8").replace("tee:", " tee:", 1), encoding="utf-8")
    with pytest.raises(pnp.InputError, match=r"by 7 spaces, and the keys beside it by 6.*\n.*\| ·{7}tee:"):
        pnp.load(path)


@pytest.mark.parametrize(
    ("path", "can_go"),
    [
        ("title", False),
        ("format", False),
        ("components", False),
        ("components.board.rows", False),
        ("sides.red.emblem", False),
        ("components.board.per_side", True),
    ],
)
def test_only_a_key_that_may_be_left_out_is_advised_away(write_spec, path, can_go):
    spec = write_spec(
        "sides: {red: {colour: red, emblem: star}}\ncomponents: {board: {type: board, columns: 2, rows: 2}}"
    )
    with pytest.raises(pnp.InputError) as refusal:
        pnp.load(spec, values={path: ""})
    assert ["remove it" in fault.hint for fault in refusal.value.findings] == [can_go]
