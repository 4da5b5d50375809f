"""The games to start from, and the vocabulary for boards that they use."""

import re
from pathlib import Path

import pytest

import pnp
from pnp.games.own.engine import make_engine
from pnp.play.match import self_play
from pnp.play.session import Session
from pnp.spec.maps.reading import board_map
from pnp.spec.model.scene import Square
from tests.games.own.specs import write_game
from tests.test_examples import findings_of

ROOT = Path(__file__).parents[3]
MAX_LINES = {"paper-boats": 60, "goat-pass": 60, "tunnels-house-rules": 120, "trenches-house-rules": 250}
MAX_LINES["night-market"] = 20


@pytest.mark.parametrize("name", MAX_LINES)
def test_each_starts_a_project_with_short_rules_and_no_warning(run, tmp_path, name):
    assert run("new", "mine", "--from", name).exit_code == 0
    assert len((tmp_path / "mine/rules.py").read_text("utf-8").splitlines()) < MAX_LINES[name]
    assert pnp.load("mine").notes == ()
    assert findings_of(tmp_path / "mine/game.yaml") == []


def test_the_readme_shows_a_real_rules_file():
    [shown] = re.findall(r"```py\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
    assert shown in (ROOT / "examples/night-market/rules.py").read_text("utf-8")


def test_tunnels_as_a_rules_file_gives_the_figures_of_a_separate_program():
    names = "straight", "curve", "tee", "cross", "double-curve", "overpass", "dead-end"
    counts = dict(zip(names, (12, 12, 10, 4, 10, 6, 2), strict=True))
    game = pnp.load("tunnels-house-rules", counts=counts, values={"rules.stalemate": "draw"})
    found = pnp.simulate(game, games=600, bots="random")
    assert (found.draws / 600, found.first_wins / 600) == pytest.approx((0.6082, 0.2006), abs=0.05)
    assert found.to_json()["turns_mean"] == pytest.approx(47.87, abs=1.5)


def test_a_tile_is_played_by_clicking_it_and_a_square():
    session = Session(self_play(make_engine(pnp.load("paper-boats", players=6)), "random"))
    session.play(next(a for a, choice in session.choices().items() if choice.picks == (Square(0, 2),)))
    hand = next(area for area in session.view(0).areas if (area.title, area.side) == ("Hand", "blue"))
    action, choice = list(session.choices().items())[-1]
    assert choice.picks == (hand.pieces[-1].id, Square(0, 2))
    session.play(action)
    [laid] = (piece for piece in session.view(1).scene.pieces if piece.component == "streams")
    assert (laid.item, laid.square, laid.turn_deg) == (hand.pieces[-1].item, Square(0, 2), choice.turn_deg)
    session.play_out()
    assert "the most points" in session.ending()[0].text


SURVEYING = """
def play():
    board = Board()
    here = board.named("c2")
    players[0].choose("", [distance(here, square) for square in board.squares])
    players[0].choose("", [len(between(here, square)) for square in board.squares])
    players[0].choose("", reachable(here, 2))
    players[0].choose("", reachable(here, 2, exactly=True))
    tie()
"""


@pytest.mark.parametrize("kind", ["type: board", "type: hex-board", "type: hex-board, top: pointy"])
def test_moving_obeys_the_map(tmp_path, kind):
    terrain = "terrain: {mud: {cost: 2}, rock: {blocks: yes}}, squares: {c3: mud, b2: rock}"
    game = pnp.load(
        write_game(tmp_path, SURVEYING, more=f"board: {{{kind}, columns: 5, rows: 6, {terrain}}}")
    )
    ground, session, here, offers = (
        board_map(game),
        Session(self_play(make_engine(game), "random")),
        Square(2, 2),
        [],
    )
    while not session.over:
        offers.append([choice.label.lower() for choice in session.choices().values()])
        session.play(0)
    squares = sorted(ground.squares, key=lambda square: square[::-1])
    assert offers[0] == [str(ground.grid.steps_between(here, square)) for square in squares]
    if "hex" in kind:
        assert offers[1] == [str(max(int(steps) - 1, 0)) for steps in offers[0]]
    near = {square for square in ground.neighbours(here) if str(square) not in ("c3", "b2")}
    far = {str(end) for square in near for end in ground.neighbours(square)} - {"c2", "b2"} | {"c3"}
    assert set(offers[3]) == far and set(offers[2]) == far | set(map(str, near))


def test_a_printed_figure_is_no_badge():
    session = Session(self_play(make_engine(pnp.load("lantern-isles")), "random"))
    laid = [(piece.component, piece.square, piece.badge) for piece in session.view(0).scene.pieces]
    assert sorted(laid) == [(component, Square(2, 2), "") for component in ("boats", "boats", "isles")]
