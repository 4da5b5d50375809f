"""Tile races with counts of the tests' own, since the bundled mix may be tuned again."""

import functools
import tempfile
from pathlib import Path

from pnp.games.tile_race.engine import make_engine
from pnp.jobs.load import load
from pnp.play.match import Match
from pnp.play.runner import play_batch

SHAPES = {
    "straight": "NS",
    "curve": "NE",
    "tee": "NES",
    "cross": "NESW",
    "double-curve": "NE SW",
    "overpass": "NS EW",
    "dead-end": "N",
}
PUBLISHED = dict(zip(SHAPES, (12, 12, 10, 4, 10, 6, 2), strict=True))
BALANCED = dict(zip(SHAPES, (16, 12, 7, 2, 9, 2, 8), strict=True))


def key_of(name):
    return name.replace(" ", "_") or "blank"


def spec_text(mix=PUBLISHED, *, columns=8, rows=8, outlets=None, plains=None, turns="any", rocks=(), **rules):
    """A key of `mix` is a name in `SHAPES`, or paths such as `NE S`."""
    lines = [
        "format: 1",
        "title: Race",
        "sides:",
        "  south: {colour: blue, emblem: roundel}",
        "  north: {colour: orange, emblem: diamond}",
        "components:",
        f"  board: {{type: board, columns: {columns}, rows: {rows}, terrain: {{rock: {{blocks: yes}}}},",
        f"    squares: {dict.fromkeys(rocks, 'rock')}}}",
        "  trench-tiles:",
        "    type: tiles",
        "    items:",
        f"      outlet: {{count: {columns + 1 if outlets is None else outlets}}}",
        f"      plain: {{count: {columns - 1 if plains is None else plains}}}",
        "  tunnel-tiles:",
        "    type: tiles",
        f"    turns: {turns}",
        "    items:",
        *(
            f"      {key_of(name)}: {{count: {count}, paths: {SHAPES.get(name, name).split()}}}"
            for name, count in mix.items()
        ),
        "rules:",
        "  engine: tile-race",
        *(f"  {key}: {value}" for key, value in rules.items()),
    ]
    return "\n".join(lines) + "\n"


@functools.cache
def _loaded(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.yaml"
        path.write_text(text, encoding="utf-8")
        return load(path)


def race_game(mix=PUBLISHED, **options):
    return _loaded(spec_text(mix, **options))


def race_engine(mix=PUBLISHED, **options):
    return make_engine(race_game(mix, **options))


def played(engine, games, bots=("greedy", "greedy"), **options):
    return play_batch(Match(engine, bots, **options), range(1, games + 1))


def random_game(luck, most_columns=5, most_rows=6):
    """A small spec with odd shapes, a short bag or limited turns: where the rulings come into play."""
    mix = {name: luck.randint(0, 5) for name in luck.sample(list(SHAPES), luck.randint(1, 4))}
    for _ in range(luck.randint(0, 3)):
        paths = ["", "", ""]
        for edge in luck.sample("NESW", luck.choice((2, 3, 4, 4))):
            paths[luck.choice((0, 0, 1, 1, 2))] += edge
        mix[" ".join(filter(None, paths))] = luck.randint(1, 6)
    columns = luck.randint(1, most_columns)
    plains, rows = luck.randint(0, columns), luck.randint(3, most_rows)
    mix |= {"": 2} if luck.random() < 0.2 else {}
    middle = [f"{'abcdefgh'[column]}{row}" for column in range(columns) for row in range(2, rows - 2)]
    kinds = [key_of(name) for name, count in mix.items() if count]
    laid = list(
        zip(
            luck.sample(middle, min(len(middle), luck.choice((0, 0, 2)))),
            luck.sample(kinds, len(kinds)),
            strict=False,
        )
    )
    field = [f"{'abcdefgh'[column]}{row}" for column in range(1, columns) for row in range(1, rows - 1)]
    return race_game(
        mix,
        columns=columns,
        rows=rows,
        rocks=[square for square in field if luck.random() < 0.1 and square not in dict(laid)],
        stalemate=luck.choice(("draw", "farthest")),
        laid_tiles="{" + ", ".join(f"{square}: {kind} {luck.choice((0, 90))}" for square, kind in laid) + "}",
        outlets=2 * columns - plains + luck.choice((0, 0, 2)),
        plains=plains,
        turns=luck.choice(("any", "any", "any", "half", "none")),
        hand=luck.randint(1, 4),
        edges=luck.choice(("match", "free")),
        turn_limit=luck.randint(5, 24),
    )
