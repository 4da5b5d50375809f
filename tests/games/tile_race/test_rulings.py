"""Each rule and ruling on a position of its own. A curve at 0 joins north and east."""

import pytest

from pnp.games.tile_race.kernels.encoding import PLACED, TALLIES
from pnp.play.match import self_play
from pnp.play.session import Session
from tests.games.tile_race.specs import played, race_engine
from tests.games.tile_race.table import Table

EMPTY = """
    . . o
    . . .
    . . .
    o . .
"""
FACE_TO_FACE = """
    .  o  .
    .  NS .
    .  .  .
    .  NS .
    .  o  .
"""
CROSSING = """
    .  .  o
    .  .  NS
    .  .  NW
    .  NS .
    .  o  .
"""


def test_north_lays_the_first_trench_tile_and_south_digs_first():
    session, seats = Session(self_play(race_engine(columns=2))), []
    for _ in range(6):
        seats.append(session.seat)
        session.play_bot("random")
    assert seats == [1, 0, 1, 0, 0, 1]


def test_a_turn_begins_with_a_draw():
    session = Session(self_play(race_engine(columns=1, hand=4), layouts=((1, 1),)))
    assert session.state.record.hand_size.tolist() == [5, 4]


def test_a_tile_must_join_your_tunnel_or_your_outlet():
    table = Table(EMPTY, "straight")
    assert set(table.words()) == {"place straight a1 0", "discard"}
    for placement in ("straight a1 90", "straight b1 0", "straight c2 0"):
        assert "must extend your tunnel" in table.refusal(placement)


def test_you_may_always_discard_and_draw_a_new_hand():
    table = Table(EMPTY, "straight curve tee tee").do("discard")
    assert (table.record.hand_size[0], table.record.discards_size[0], table.record.turns) == (3, 4, 1)


def test_you_must_discard_when_nothing_fits():
    table = Table(FACE_TO_FACE, "straight curve cross")
    assert set(table.words()) == {"discard"}
    assert table.do("discard").record.stuck_turns == 1


def test_discards_go_back_as_soon_as_the_last_tile_leaves_the_bag():
    table = Table(EMPTY, "curve curve curve curve", mix={"curve": 4, "tee": 1}).do("discard")
    assert table.record.hands[0, :2].tolist() == [2, 1]
    assert (table.record.bag_size, table.record.discards_size.sum()) == (1, 0)


def test_discards_stay_out_while_the_bag_holds_a_tile():
    table = Table(EMPTY, "curve curve curve curve", mix={"curve": 4, "tee": 5}).do("discard")
    assert table.record.bag[:2].tolist() == [0, 1]


def test_with_no_bag_and_no_discards_you_draw_nothing():
    table = Table(EMPTY, "straight", "straight", mix={"straight": 2}).do("place straight a1 0")
    assert table.record.hand_size.tolist() == [0, 1]


def test_your_tunnel_never_joins_the_enemys():
    table = Table(FACE_TO_FACE, "straight double-curve")
    assert "never join" in table.refusal("straight b2 0")
    assert table.allows("double-curve b2 0")


NEUTRAL = """
    .  .  o     o
    .  .  NS    NS
    .  .  NS/EW {}
    .  NS N     .
    .  o  .     .
"""


def test_you_may_join_a_neutral_network_which_becomes_yours():
    table = Table(NEUTRAL.format("."), "curve double-curve")
    assert not table.allows("double-curve d2 0")
    table.do("place curve b2 90").do("discard")
    assert table.allows("double-curve d2 0")


def test_your_tunnel_never_joins_the_enemys_through_a_neutral_network():
    table = Table(NEUTRAL.format("."), "curve", "curve").do("place curve b2 90")
    assert table.seat == 1
    assert not table.allows("curve d2 270")


@pytest.mark.parametrize(("corner", "is_legal"), [("NE/SW", False), ("N/E/SW", True)])
def test_nor_where_the_tiles_two_segments_end_up_in_one_network(corner, is_legal):
    # A neutral loop leaves b2 by the west and comes back by the south, unless it is cut on a1.
    # South comes to b2 from the east, and North from the north.
    grid = f"""
        o        o     .
        NS       NS    .
        NW/ES    .     SW
        {corner} NW/ES NSW
        o        o     .
    """
    table = Table(
        grid, "double-curve", mix={"double-curve": 9, "straight": 9, "curve": 9, "tee": 9, "N E SW": 1}
    )
    assert table.allows("double-curve b2 90") == is_legal


def test_a_bare_enemy_outlet_is_only_trench():
    table = Table("o \n . \n NS \n o", "straight")
    assert table.do("place straight a2 0").result == (0, "crossed")


def test_bringing_their_tunnel_to_your_outlet_is_a_join():
    table = Table("o \n NS \n . \n o", "straight")
    assert "never join" in table.refusal("straight a1 0")


def test_the_other_segment_may_extend_the_enemys_tunnel():
    table = Table(CROSSING, "overpass", "curve").do("place overpass b2 0")
    assert table.allows("curve a2 90")


def test_the_other_segment_may_start_a_tunnel_at_their_outlet():
    table = Table(". o . \n ES . . \n o . .", "double-curve", "curve")
    assert table.do("place double-curve b1 0").result is None
    assert table.allows("curve c1 180")


def test_edges_must_match_unless_they_are_free():
    grid = ". . o \n . . . \n NS . . \n o o ."
    assert "opening must meet opening" in Table(grid, "curve").refusal("curve b1 180")
    assert Table(grid, "curve", edges="free").allows("curve b1 180")


def test_with_free_edges_an_opening_against_earth_simply_ends():
    table = Table(FACE_TO_FACE, "curve", "straight", edges="free").do("place curve b2 90")
    assert set(table.words()) == {"discard"}


def test_the_rim_and_the_trenches_need_no_matching_so_a_tile_may_seal_an_outlet():
    table = Table(". . o \n . . . \n ES . . \n o o .", "curve cross")
    assert table.allows("curve b1 270")
    assert Table(EMPTY, "cross").allows("cross a1 0")


def test_you_win_anywhere_on_the_enemys_trench():
    table = Table(". o \n . . \n NS . \n o .", "straight")
    assert table.do("place straight a2 0").result == (0, "crossed")


def test_bringing_their_tunnel_to_your_plain_tile_loses():
    table = Table(". o . \n . NS . \n ES . . \n o . .", "overpass")
    assert table.do("place overpass b1 0").result == (1, "gifted")


def test_a_tile_that_completes_both_wins_for_its_player():
    table = Table(". . o \n ES . NW \n o . .", "double-curve")
    assert table.do("place double-curve b1 90").result == (0, "crossed")


@pytest.mark.parametrize(("spare", "outcome"), [(0, (None, "blocked")), (1, None)])
def test_a_draw_needs_no_kind_that_is_left_anywhere_to_fit(spare, outcome):
    mix = {"straight": 9, "double-curve": spare}
    table = Table("o \n NS \n . \n . \n o", "straight", "double-curve" * spare, mix=mix)
    assert table.do("place straight a1 0").result == outcome


def test_placing_the_last_tile_is_a_draw():
    assert Table(EMPTY, "straight", mix={"straight": 1}).do("place straight a1 0").result == (
        None,
        "ran-out",
    )


def test_the_turn_limit_is_a_draw_but_the_last_turn_can_win():
    assert Table(EMPTY, "straight", turn_limit=2).do("discard").do("discard").result == (None, "turn-limit")
    assert Table("o \n . \n o", "straight", turn_limit=1).do("place straight a1 0").result[0] == 0


def test_limited_turns():
    table = Table(EMPTY, "curve", turns="half")
    assert set(table.words()) == {"place curve a1 180", "discard"}
    assert "may not be turned" in table.refusal("curve a1 90")


@pytest.mark.parametrize(
    ("grid", "placement", "result"),
    [
        ("o \n N \n . \n NS \n o", "dead-end a2 180", (0, "farthest")),
        ("o \n N \n . \n o", "dead-end a1 180", (1, "level")),
        ("o \n NS \n N \n . \n o", "dead-end a1 180", (1, "farthest")),
    ],
)
def test_when_digging_stops_the_farthest_tunnel_wins_and_a_tie_goes_to_the_second(grid, placement, result):
    mix = {"straight": 4, "dead-end": 9}
    assert Table(grid, "dead-end", mix=mix, stalemate="farthest").do(f"place {placement}").result == result
    assert Table(grid, "dead-end", mix=mix).do(f"place {placement}").result == (None, "blocked")


def test_no_tile_goes_on_a_square_that_blocks_and_nothing_needs_to_match_it():
    table = Table(". o \n . . \n . . \n o o", "tee", rocks=["b1"])
    assert table.refusal("tee b1 0") == "No tile goes on rock."
    assert table.allows("tee a1 0")


def test_a_tile_laid_before_play_is_neutral_comes_out_of_the_bag_and_can_be_joined():
    table = Table("o . \n . . \n . . \n . . \n o .", "straight straight", laid_tiles="{a2: straight}")
    assert table.record.unplaced[0] == 11 and "already has a tile" in table.refusal("straight a2 0")
    assert not table.allows("straight a3 0")
    assert table.do("place straight a1 0").do("discard").allows("straight a3 0")


def test_a_tile_with_no_path_cannot_be_placed_and_laid_before_play_is_solid_earth():
    options = {"mix": {"tee": 9, "": 2}, "laid_tiles": "{b1: blank}"}
    table = Table("o . \n . . \n . . \n o .", "tee", **options)
    assert "earth must meet earth" in table.refusal("tee a1 0") and table.allows("tee a1 180")
    assert not played(table.engine, 20).counters[TALLIES + PLACED]
