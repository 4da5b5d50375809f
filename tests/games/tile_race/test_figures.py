"""The rulebook's figures of legal and illegal placements, put to the engine."""

import pytest

from pnp.games.tile_race.art.figures import figures
from pnp.games.tile_race.position_text import paths_text
from pnp.games.tile_race.schema import read_race
from pnp.spec.model.scene import Scene
from tests.games.tile_race.specs import PUBLISHED, race_game
from tests.games.tile_race.table import Table

REFUSALS = {"attach": "must extend your tunnel", "join": "may never join", "match": "earth must meet earth"}
BROKEN_RULE = {"legal": None, "passing": None, "illegal": "attach", "joining": "join"}


def table_before(scene, new, mix, options):
    """The figure's corner as a whole board, where North's outlet is above file a."""
    race = read_race(race_game(mix, **options))
    rows = [["."] * 3 for _ in range(3)] + [["o", ".", "."]]
    for laid in scene.pieces:
        if laid.component == "trench-tiles":
            rows[0][laid.square.column] = "o" if laid.item == "outlet" else "."
        elif laid != new:
            [kind] = (kind for kind in race.kinds if kind.name == laid.item)
            shape = race.ring.turned(kind.segments, laid.turn_deg // 90)
            rows[laid.square.row][laid.square.column] = paths_text(shape)
    return Table("\n".join(" ".join(row) for row in reversed(rows)), new.item, mix=mix, **options)


@pytest.mark.parametrize(
    ("mix", "options", "shown"),
    [
        (PUBLISHED, {}, 4),
        (PUBLISHED, {"edges": "free"}, 4),
        (PUBLISHED, {"turns": "none"}, 4),
        ({"curve": 9}, {}, 2),
        ({"cross": 9}, {}, 2),
        ({"straight": 9, "tee": 9}, {}, 2),
    ],
)
def test_each_figure_shows_what_the_engine_would_say(mix, options, shown):
    drawn = figures(read_race(race_game(mix, **options)))
    scenes = {name: drawn[name] for name in BROKEN_RULE if drawn[name] != Scene()}
    assert len(scenes) == shown
    for name, scene in scenes.items():
        sign, rule = scene.cues[-1], BROKEN_RULE[name]
        [new] = (laid for laid in scene.pieces if laid.square in sign.squares)
        table, placement = table_before(scene, new, mix, options), f"{new.item} {new.square} {new.turn_deg}"
        assert table.allows(placement) == (sign.kind == "legal") == (rule is None), name
        assert rule is None or REFUSALS[rule] in table.refusal(placement), name
