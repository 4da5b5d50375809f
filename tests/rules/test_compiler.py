"""A rules file means what CPython makes it mean, or is refused with a line and a remedy."""

import textwrap

import pytest

from pnp.rules.compiler.translation import Mistakes, translate
from tests.rules.against_python import compare
from tests.rules.programs import Writer

HEAD = "from pnp.rules import Pile, players, roll, tie, turns, win\n"


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("seed", range(4))
def test_random_files_play_as_cpython_plays_them(seed):
    assert compare(Writer(seed).source(), games=10) >= 10


def test_a_choice_deep_in_calls_survives_much_garbage():
    body = """
    def ask(me, depth, kept):
        if depth == 0:
            return me.choose("", [kept, -7 // 2, -7 % 3, 2**40 * 3])
        for n in range(300):
            junk = [n] * 20
        return [depth, ask(me, depth - 1, kept + [depth]), sum([roll(6) for n in junk[:2]], roll(9))]
    def play():
        for number, me in enumerate(turns()):
            me.choose("", [ask(me, number, [])])
            if number == 5:
                win(me, players[0])
    """
    assert compare(HEAD + textwrap.dedent(body), games=3) == 3 * 13


@pytest.mark.parametrize(
    ("line", "said", "code"),
    [
        ("import os", "import only from `pnp.rules`", "unsupported-rules"),
        ("open('x')", "cannot read files", "unknown-name"),
        ("x = players.__class__", "cannot use `__class__`", "unsupported-rules"),
        ("x = {1: 2}", "dictionary", "unsupported-rules"),
        ("x = 1 / 2", "use `//`", "unsupported-rules"),
        ("x = 0.5", "whole numbers", "unsupported-rules"),
        ("x = lambda: 1", "with `def`", "unsupported-rules"),
        ("x = plaers", "did you mean `players`", "unknown-name"),
        ("x = nobody", "add `nobody` to the line", "unknown-name"),
        ("print(1)", "`announce`", "unknown-name"),
        ("Pile().shufle()", "did you mean `shuffle`", "unknown-name"),
        ("Pile().shuffle", "without brackets", "bad-rules"),
        ("players[0].choose([1])", "needs `options`", "bad-rules"),
        ("players[0].seat = 1", "cannot set `.seat`", "unsupported-rules"),
        ("if x = 1: pass", "a test is `==`", "bad-rules"),
        ("x = " + "-" * 100 + "1", "nested more than 60", "too-large"),
    ],
)
def test_a_mistake_gets_its_line_and_a_remedy(line, said, code):
    with pytest.raises(Mistakes) as raised:
        translate(f"{HEAD}def play():\n    {line}\n    tie()\n")
    [mistake] = raised.value.mistakes
    assert (mistake.line, mistake.code) == (3, code) and said in f"{mistake.message} {mistake.hint}"


def test_every_mistake_comes_in_one_run():
    with pytest.raises(Mistakes) as raised:
        translate(f"{HEAD}FIRST = roll(6)\ndef play():\n    if oops:\n        win(nobdy)\n")
    assert [mistake.line for mistake in raised.value.mistakes] == [2, 4, 5]
