"""What is wrong with a rules file, against its spec or in play, is said at its line."""

import shlex
import subprocess
import sys

import pytest

import pnp
from tests.games.own.specs import write_game

FAULTS = """
def deeper(n):
    return deeper(n + 1)
def play():
    deck, case, seen = Pile("cards"), rules.case, []
    for me in turns():
        me.choose("Go on", [1, 2])
        if case == 0: deck.draw()
        if case == 1: me.choose("Which?", seen)
        while case == 2: pass
        if case == 3: deeper(0)
        while case == 4: seen.append(1)
        while case == 5: seen = [seen, [0] * 5000]
        if case == 6: seen = deck[0] + 1
        if case == 7: seen = me.rank
        if case == 8: return
        if case == 10 and me.choose_secretly("Bid", [1]) == 1: pass
        if case == 11: seen = me.choose("Who?", [], otherwise="pass").seat
        if case == 12: me.coins = 1; me.coin += 1
        if case < 0: tie()
"""


@pytest.mark.parametrize(
    ("case", "line", "said"),
    [
        (0, 8, "draws from an empty pile [rules-fault]"),
        (1, 9, "Blue must choose, and has no options"),
        (2, 10, "without coming to a choice [endless-game]"),
        (3, 2, "more than 200 deep"),
        (4, 12, "past 10,000 items"),
        (5, 13, "more memory than it may have"),
        (6, 14, "a sum with a piece (Ace) and a number (1)"),
        (7, 15, "a player (Blue) has no `.rank`"),
        (8, 4, "came to its end with no winner"),
        (9, 6, "passed 10,000 turns"),
        (10, 17, "compares a secret"),
        (11, 18, 'test for it first: `!= "pass"`'),
        (12, 19, "did you mean `.coins`? To see"),
    ],
)
def test_a_fault_in_play_has_its_line_and_a_replay(run, tmp_path, case, line, said):
    write_game(tmp_path / "g", FAULTS, "case: 0", "ace: {rank: 1}")
    result = run("simulate", "g", "--set", f"rules.case={case}", "--games", 5)
    assert result.exit_code == 1 and f"rules.py:{line}: error" in result.stderr and said in result.stderr
    if case in (0, 6):
        told = run(*shlex.split(result.stderr.partition("led here: pnp ")[2])).stdout
        assert "Blue goes on" in told and f"rules.py:{line}:" in told
        assert "The rules went wrong after" in told and "A draw" not in told


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('x = Pile("cards")[0].siut', "did you mean `.suit`?"),
        ("x = rules.hnad", "did you mean `rules.hand`?"),
        ('x = Pile("crads")', "did you mean `cards`?"),
        ('x = roll("wind")', "no die called `wind`"),
    ],
)
def test_a_build_refuses_a_name_that_the_spec_lacks(run, tmp_path, line, said):
    write_game(tmp_path / "g", f"def play():\n    {line}\n    tie()", "hand: 1", "ace: {suit: sun}")
    result = run("build", "g")
    assert result.exit_code == 2 and "rules.py:3: error" in result.stderr and said in result.stderr


def test_a_word_that_no_piece_has_and_a_value_that_nothing_reads(run, tmp_path):
    source = 'def play():\n    if Pile("cards")[0].suit == "Sun": tie()'
    notes = pnp.load(write_game(tmp_path / "g", source, "spare: 1", "ace: {suit: sun}")).notes
    assert {note.code: note.line for note in notes} == {"never-true": 3, "no-effect": 3}
    assert "does not read `rules.hnad`" in run("simulate", "g", "--set", "rules.hnad=2").stderr


@pytest.mark.parametrize(
    ("text", "cards", "is_warned"),
    [
        ("{title}", "ace: {cost: 1}, king: {cost: 2}", True),
        ("{title} {cost}", "ace: {cost: 1}, king: {cost: 2}", False),
        ("{title}", "sun-1: {cost: 1}, sun-2: {cost: 2}", False),
        ("{title}", "ace: {cost: 1}, king: {cost: 1}", False),
    ],
)
def test_a_figure_that_is_played_and_not_printed(tmp_path, text, cards, is_warned):
    spec = write_game(tmp_path, 'def play():\n    if Pile("cards")[0].cost: tie()', cards=cards) / "game.yaml"
    typed = spec.read_text("utf-8").replace("type: cards", "type: cards, template: face")
    spec.write_text(f'{typed}templates: {{face: {{layers: [{{text: "{text}"}}]}}}}\n', "utf-8")
    assert [note.code for note in pnp.load(spec).notes] == ["not-printed"] * is_warned


def test_checking_loads_no_compiler(tmp_path):
    script = "import sys, pnp; pnp.load(sys.argv[1]); print({'numba', 'llvmlite'} & sys.modules.keys())"
    command = [sys.executable, "-c", script, write_game(tmp_path, "eights")]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "set()\n"
