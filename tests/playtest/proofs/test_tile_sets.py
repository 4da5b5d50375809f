import pytest

from pnp.jobs.load import load
from pnp.playtest.proofs.tile_sets import tile_set_faults
from pnp.spec.model.paths import PortRing

ROADS = {"field": "", "end": "N", "straight": "NS", "curve": "NE", "tee": "N, E, S", "cross": "N, E, S, W"}
SABOTEUR = ["NS", "EW", "NE", "NW", "NES", "NEW", "NESW"]


@pytest.fixture
def faults(write_spec):
    def of(paths, keys="type: tiles", edges="match"):
        keys += f", edges: {edges}"
        items = ", ".join(f"{name}: {{paths: [{text}]}}" for name, text in paths.items())
        return list(tile_set_faults(load(write_spec(f"components:\n  set: {{{keys}, items: {{{items}}}}}"))))

    return of


def pairings(ports):
    if not ports:
        yield []
    for other in ports[1:]:
        for rest in pairings([port for port in ports[1:] if port != other]):
            yield [f"{ports[0]}-{other}", *rest]


def test_carcassonne_roads_fill_every_gap_until_a_shape_is_taken_out(faults):
    assert faults(ROADS) == []
    (finding,) = faults({name: paths for name, paths in ROADS.items() if name != "tee"})
    assert (finding.code, finding.severity) == ("unfillable-pattern", "warning")
    assert finding.evidence == {"component": "set", "unfillable": 4, "of": 16, "examples": ["NES"]}


def test_a_turned_copy_is_the_same_tile(faults):
    (finding,) = faults({**ROADS, "bend": "SW"})
    assert (finding.code, finding.evidence["items"]) == ("same-tile", ["curve", "bend"])


def test_tiles_with_other_pictures_or_no_copies_are_not_repeats(write_spec):
    spec = write_spec("""
        components:
          set:
            type: cards
            items:
              meadow: {paths: [NESW], icon: tree}
              town: {paths: [NESW], icon: house}
              spare: {paths: [NESW], icon: house, count: 0}
    """)
    assert list(tile_set_faults(load(spec))) == []


def test_the_105_tsuro_pairings_are_35_tiles(faults):
    every = {f"t{number}": ", ".join(paths) for number, paths in enumerate(pairings(list(range(8))))}
    found = faults(every, "type: tiles, ports: 2")
    assert [finding.code for finding in found] == ["same-tile"] * (105 - 35)


def test_saboteur_cards_turn_only_by_half(faults):
    connected = {paths: paths for paths in SABOTEUR}
    (finding,) = faults(connected, "type: cards")
    assert finding.evidence["examples"] == ["E", "N"]
    blocked = {f"blocked-{paths}": ", ".join(paths) for paths in ["N", "E", *SABOTEUR]}
    assert faults(connected | blocked, "type: cards") == []


def test_ports_meet_in_mirror_order(faults):
    (finding,) = faults({"left": "0-2-4-6"}, "type: tiles, ports: 2")
    assert finding.evidence["examples"] == ["-".join(str(port) for port in (1, 3, 5, 7))]
    assert PortRing(4, 2).facing(0) == 5


def test_millions_of_hex_patterns_are_counted_without_being_listed(faults):
    paths = {f"t{bits}": "-".join(["12", *(str(p) for p in range(4) if bits >> p & 1)]) for bits in range(16)}
    (finding,) = faults(paths, "type: tiles, shape: hex, ports: 4")
    assert finding.evidence["of"] == 16**6


def test_tiles_that_need_not_match_leave_no_gaps(faults):
    assert faults({"straight": "NS"}, edges="free") == []
    assert [finding.code for finding in faults({"straight": "NS"})] == ["unfillable-pattern"]


def test_a_town_makes_another_tile(faults):
    paths = {"track": "0-3", "halt": "0-town-3", "turned": "1-town-4"}
    (finding,) = faults(paths, "type: tiles, shape: hex", "free")
    assert finding.evidence["items"] == ["halt", "turned"]
