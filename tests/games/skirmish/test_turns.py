"""One test for each rule and ruling."""

import pytest

from pnp.games.skirmish.kernels import encoding
from pnp.games.skirmish.kernels.encoding import NORTH, SOUTH
from pnp.play.match import self_play
from pnp.play.runner import play_batch
from pnp.play.session import Session
from tests.games.skirmish.helpers import Board, engine_for
from tests.play.games import DRAW, FIRST_WINS, SECOND_WINS


def ends(roll, start, unit="R2", **board):
    return Board(**board).put(**{unit: start}).orders(unit).do("run", roll=roll).options("step")


def test_the_wall_die_names_a_lane_for_each_wall_row():
    layouts = play_batch(self_play(engine_for()), range(1, 201)).layouts
    assert [set(column) for column in layouts.T[:5].tolist()] == [{1, 2, 3, 4, 5, 6}] * 4 + [{0}]
    assert engine_for().layout_words((1, 2, 3, 6)) == "walls=a2,b4,c6,f8"


def test_a_wall_roll_that_names_no_lane_is_rolled_again():
    layouts = play_batch(self_play(engine_for(columns=4)), range(1, 101)).layouts
    assert set(layouts[:, :4].ravel().tolist()) == {1, 2, 3, 4}


def test_runners_begin_on_the_start_square_and_runner_1_holds_the_bomb():
    board = Board()
    assert [board.where(name) for name in ("R1", "R2", "R3", "r1", "r2", "r3")] == ["c0"] * 3 + ["d10"] * 3
    assert (board.bomb(SOUTH), board.bomb(NORTH)) == ("R1", "r1")


def test_guns_are_placed_on_different_squares():
    session = Session(self_play(engine_for()))
    session.play(encoding.PLACE + 2)
    assert session.legal_actions() == [encoding.PLACE + lane for lane in (0, 1, 3, 4, 5)]


def test_turns_alternate_by_marker_and_the_same_side_leads_every_round():
    board = Board()
    for _ in range(2):
        board.orders("R2 M C R1", "c r3 m r1")
        assert [(board.acting, board.wait())[0] for _ in range(6)] == ["R2", "c", "M", "r3", "C", "m"]
    assert (board.state.turns, board.state.rounds) == (12, 2)


def test_a_card_takes_one_marker_and_the_decoy_needs_a_card_too():
    board = Board().do("mark", "R1").do("mark", "C").do("mark", "R3")
    assert board.options("mark") == ["R2", "M"]


def test_with_stack_a_card_takes_several():
    board = Board(markers="stack").orders("R2 R2 R2 R2")
    assert [(board.acting, board.wait().wait())[0] for _ in range(3)] == ["R2"] * 3


def test_a_destroyed_gun_leaves_the_game_and_takes_no_marker():
    board = Board().put(R2="a9").wound(c=1).orders("R2").do("shoot", "c", roll=6)
    assert (board.where("c"), board.health("c")) == (None, [0])
    while board.state.phase != encoding.MARKING:
        board.wait()
    for name in ("R1", "R2", "R3", "C"):
        board.do("mark", name)
    assert board.options("mark") == ["r1", "r2", "r3", "m"]


@pytest.mark.parametrize(("runners", "markers", "lost"), [(4, 4, 0), (3, 3, 0), (2, 2, 2), (1, 1, 4)])
def test_too_few_units_leave_out_the_decoy_and_then_the_highest_numbers(runners, markers, lost):
    board = Board(runner_count=runners, cannon_count=0, gun_count=0).orders()
    assert board.state.marked.tolist() == [markers, markers]
    while board.state.phase != encoding.MARKING:
        board.wait()
    assert (board.state.turns, board.state.stuck_turns) == (6, lost)


@pytest.mark.parametrize(("victim", "square"), [("c", "a10"), ("r2", "b9")])
def test_a_unit_killed_earlier_in_the_round_loses_its_turn(victim, square):
    board = Board().put(R2="a9", **{victim: square}).wound(**{victim: 1}).orders("R2 R3", victim)
    board.do("shoot", victim, roll=6)
    assert (board.acting, board.state.turns) == ("R3", 3)


def test_a_killed_runner_acts_again_in_the_next_round():
    board = Board().put(R2="a9", r2="b9").wound(r2=1).orders("R2", "r2").do("shoot", "r2", roll=6)
    while board.state.phase != encoding.MARKING:
        board.wait()
    assert board.orders("R2", "r2").wait().acting == "r2"


def test_steps_are_orthogonal_and_spend_the_roll_exactly():
    assert ends(1, "d2") == ["c2", "d1", "d3", "e2"]
    assert ends(2, "d2") == ["b2", "c1", "c3", "d0", "d4", "e1", "e3", "f2"]


def test_no_square_is_entered_twice_not_even_the_first():
    assert "d2" not in ends(4, "d2")
    assert ends(3, "a1", walls="b2 f4 f6 f8") == ["a0", "a4", "b1", "b3", "c0", "c2", "d1"]


def test_a_step_onto_the_river_costs_two_along_it_too():
    assert "d5" not in ends(1, "d4")
    assert "d5" in ends(2, "d4")
    assert ends(1, "d5") == ["d4", "d6"]
    assert {"c5", "e5"} <= set(ends(2, "d5"))


def test_only_walls_and_the_rim_block():
    board = Board().put(R2="a1", r2="b1").orders("R2").do("run", roll=1)
    assert board.options("step") == ["a0", "b1"]


def test_with_no_legal_path_the_runner_stays():
    board = Board(river_rows="[1]", columns=1, wall_rows="[]", walls="", cannon_count=0, gun_count=0)
    board.orders("R2", "r1").do("run", roll=1)
    assert (board.where("R2"), board.acting) == ("a0", "r1")


def test_a_pistol_reaches_its_own_square_and_two_along_a_row_lane_or_diagonal():
    reached = []
    for square in (f"{lane}{row}" for lane in "bcdef" for row in range(1, 8)):
        if Board().put(R2="c3", r2=square).orders("R2").options("shoot"):
            reached.append(square)
    assert " ".join(reached) == "b2 b3 b4 c1 c2 c3 c4 c5 d2 d3 d4 e1 e3 e5"


def test_a_wall_stops_a_pistol_and_a_unit_does_not():
    board = Board("c2 d4 a6 a8").put(R2="c3", r1="c1", r2="e5", R3="d3", r3="e3").orders("R2")
    assert board.options("shoot") == ["r3"]


def test_a_pistol_may_shoot_guns_and_never_its_own_side():
    assert Board().put(R2="b9", R3="b8").orders("R2").options("shoot") == ["c"]


@pytest.mark.parametrize(("roll", "health"), [(2, 2), (3, 1), (6, 1)])
def test_a_pistol_hits_only_its_target_on_three_or_more(roll, health):
    board = Board().put(R2="c5", r2="c5", r3="c5").orders("R2").do("shoot", "r2", roll=roll)
    assert board.health("r2", "r3") == [health, 2]


def test_the_bomb_is_handed_off_on_the_turn_of_either_runner():
    giving = Board().orders("R1")
    assert giving.options("hand") == ["R2", "R3"]
    assert giving.do("hand", "R3").bomb(SOUTH) == "R3"
    taking = Board().orders("R2")
    assert taking.options("hand") == ["R2"]
    assert taking.do("hand", "R2").bomb(SOUTH) == "R2"


def test_a_hand_off_needs_one_square():
    assert Board().put(R1="c1").orders("R1").options("hand") == []
    assert Board().put(R1="c1").orders("R2").options("hand") == []


def test_a_gun_moves_to_any_other_trench_square_that_the_other_gun_does_not_hold():
    board = Board().orders("C")
    assert board.options("shift") == [1, 2, 3, 4]
    assert board.do("shift", 2).where("C") == "c0"


def test_a_shell_ignores_walls_and_hurts_friend_and_foe_in_nine_squares():
    board = Board("b2 a4 a6 a8", runner_hit_points=9).put(C="b0", r1="b5", r2="c6", R2="a5", r3="d5", R3="b3")
    board.orders("C").do("fire", roll=5)
    assert board.health("r1", "r2", "R2", "r3", "R3") == [5, 7, 7, 9, 9]


def test_a_roll_of_one_splashes_the_cannon_and_its_own_trench():
    board = Board().put(C="e0").orders("C").do("fire", roll=1)
    assert board.health("C", "M", "R1") == [2, 2, 2]


def test_a_shell_falls_at_once_so_a_runner_sent_home_is_not_hit_again():
    board = Board(runner_hit_points=3).put(C="c0", R2="c1").orders("C").do("fire", roll=1)
    assert (board.where("R2"), board.health("R2", "R3")) == ("c0", [3, 1])


def test_north_fires_southwards():
    board = Board().put(R2="a7").orders("M", "c").wait().do("fire", roll=3)
    assert board.where("R2") == "c0"


@pytest.mark.parametrize(("roll", "health"), [(2, [3, 3, 3, 3]), (3, [1, 1, 3, 3]), (6, [1, 1, 3, 3])])
def test_a_burst_hits_every_runner_on_the_first_square_that_has_any(roll, health):
    board = Board(runner_hit_points=3).put(r1="f3", R2="f3", r2="f4", R3="f0").orders("M")
    assert board.do("fire", roll=roll).health("r1", "R2", "r2", "R3") == health


def test_a_burst_stops_at_a_wall_which_stays():
    board = Board("f2 a4 a6 a8").put(r2="f3").orders("M").do("fire", roll=6)
    assert board.where("r2") == "f3"
    assert board.state.cost[encoding.number_of(board.engine.roster.walls(board.state)[0])] == encoding.BLOCKED


def test_water_does_not_affect_shooting():
    assert Board().put(r2="f6").orders("M").do("fire", roll=6).where("r2") == "d10"


def test_a_killed_carrier_drops_the_bomb_and_returns_to_its_start_at_once_in_full_health():
    board = Board().put(r1="f3").orders("M").do("fire", roll=3)
    assert (board.bomb(NORTH), board.where("r1"), board.health("r1")) == ("f3", "d10", [2])


def test_a_bomb_is_recovered_at_the_start_of_its_sides_next_turn():
    board = Board().drop(SOUTH, "c1").orders("R2 M", "m").do("run", roll=1).do("step", "c1")
    assert board.bomb(SOUTH) == "c1"
    assert board.wait().bomb(SOUTH) == "R2"


def test_passing_over_a_bomb_does_not_recover_it():
    board = Board().drop(SOUTH, "c1").orders("R2 M", "m").do("run", roll=2).do("step", "c2")
    assert board.wait().bomb(SOUTH) == "c1"


def test_the_lowest_numbered_runner_on_its_square_takes_it_however_it_came_there():
    assert Board().drop(SOUTH, "e3").put(R3="e3", R2="e3").orders("M").bomb(SOUTH) == "R2"


def test_a_bomb_is_recovered_on_a_lost_turn_too():
    board = Board().put(r1="f3", r3="f3").wound(r3=9).orders("M C", "r1").do("fire", roll=3)
    assert (board.acting, board.bomb(NORTH)) == ("C", "r3")


def test_the_enemys_bomb_goes_back_to_its_start_square_and_lies_there():
    board = Board().drop(NORTH, "e3").put(R2="e3", r1="a9", r2="a9", r3="a9").orders("M", "m")
    assert board.bomb(NORTH) == board.wait().wait().bomb(NORTH) == "d10"


def test_a_carried_bomb_cannot_be_taken():
    board = Board().put(R2="e3", r1="e3").orders("M")
    assert (board.bomb(NORTH), board.where("r1")) == ("r1", "e3")


def test_the_carrier_wins_on_entering_the_trench_with_points_to_spare():
    board = Board().put(R1="c9").orders("R1").do("run", roll=4).do("step", "c10")
    assert (board.state.winners, board.state.turns) == (FIRST_WINS, 1)
    board = Board().put(r1="c1").orders("M", "r1").wait().do("run", roll=3).do("step", "c0")
    assert board.state.winners == SECOND_WINS


def test_the_carriers_move_ends_in_the_trench_and_another_runners_goes_through():
    corridor = {"walls": "a2 a4 a6 b8", "start": "a9", "roll": 2}
    assert "a10" in ends(unit="R1", **corridor)
    assert "a10" not in ends(unit="R2", **corridor)
    assert not Board().put(R2="c9").orders("R2").do("run", roll=1).do("step", "c10").state.over


def test_the_round_limit_draws_the_game():
    rows = play_batch(self_play(engine_for(move_die="d1", round_limit=7)), range(1, 4)).rows
    assert {(row["winners"], row["reason"], row["turns"]) for row in rows} == {
        (DRAW, encoding.ROUND_LIMIT, 42)
    }


def test_solo_has_no_enemy_and_counts_only_its_own_turns():
    board = Board(solo=True).orders("R1 R2 R3")
    assert [board.where(name) for name in ("r1", "c", "m")] == [None] * 3
    assert [(board.acting, board.wait())[0] for _ in range(3)] == ["R1", "R2", "R3"]
    assert (board.state.turns, board.state.rounds) == (3, 1)


def test_counters_tell_friend_from_foe_and_follow_the_bomb():
    board = Board().put(r1="f3", R2="f3", R3="e3").wound(R2=1).orders("M R3 R1", "m c r2")
    board.do("fire", roll=4).wait().do("run", roll=1).do("step", "f3").wait().do("run", roll=1)
    units, bombs = (table.to_json() for table in board.engine.tables(board.state.counters, 1))
    gun = {"attacks": 1, "damage": 2, "kills": 1, "friendly_damage": 1, "friendly_kills": 1, "deaths": 0}
    assert units["machine-gun"] == gun | {"turns": 2}
    assert units["runner"]["deaths"] == 2
    assert [row["per_game"] for row in bombs.values()] == [1, 0, 1, 0]
