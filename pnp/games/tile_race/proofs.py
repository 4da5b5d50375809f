"""What can be proved about a tile race without playing it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from math import comb

from pnp.diagnostics import Finding, counted, does
from pnp.games.tile_race.schema import BOARD, OUTLET_MARK, PLAIN_MARK, SIDES, TileKind, TileRace, read_race
from pnp.playtest.proofs.board_checks import start_distances
from pnp.spec.maps.reading import board_map
from pnp.spec.model.game import Game
from pnp.spec.model.paths import COMPASS
from pnp.spec.model.scene import Square

# A tunnel gets through a row on one tile that links south to north, or on a pair of bends.
_EASTWARD, _WESTWARD = ("SE", "WN"), ("SW", "EN")
_HOME_EDGES = dict(zip(SIDES, "SN", strict=True))
_STUCK_OPENING_WARNS_AT = Fraction(1, 20)


def prove(game: Game) -> Iterator[Finding]:
    race = read_race(game)
    yield from set_up_faults(game, race) or _side_without_outlet(game, race)
    yield from _tile_supply(game, race)
    yield from _stuck_opening(game, race)
    yield from _sealed_field(game, race)
    trenches = ([Square(column, row) for column in range(race.columns)] for row in (0, race.rows - 1))
    yield from start_distances(game, game.named(BOARD), dict(zip(SIDES, trenches, strict=True)))
    for kind in (kind for kind in race.kinds if kind.count and not kind.segments):
        yield game.item_place(race.tunnel_tiles, kind.name).finding(
            "note",
            "never-placed",
            f"`{kind.name}` has no path, so it joins no {race.words.path} and can only be discarded",
            "if it is not meant as a bad draw, add some, such as `paths: [NS]`",
            evidence={"item": kind.name},
        )


def _sealed_field(game: Game, race: TileRace) -> Iterator[Finding]:
    ground = {*race.open_squares, *(square for square, tile in race.laid.items() if tile.segments)}
    reached = edge = {square for square in ground if square.row == 1}
    while edge:
        steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
        edge = {Square(column + east, row + north) for column, row in edge for east, north in steps} & ground
        edge, reached = edge - reached, reached | edge
    if all(square.row < race.field_rows for square in reached):
        yield game.place("components", game.named(BOARD), "map").finding(
            "error",
            "sealed-start",
            f"no {race.words.path} can get from one {race.words.home} to the other: "
            "the squares that take no tile shut the field",
            "leave a gap between them",
            evidence={"blocked": list(map(str, race.blocked))},
        )


def set_up_faults(game: Game, race: TileRace) -> list[Finding]:
    """With one of these, play cannot even begin."""
    squares, board = (
        board_map(game, game.named(BOARD)).squares,
        game.place("components", game.named(BOARD), "map"),
    )
    in_trenches = [
        (squares[square].place if square in squares else board).error(
            "sealed-start",
            f"{square} is in {race.words.a_home}, where every square must take {race.words.a_home} tile",
            f"block only the squares of the field between the {race.words.homes}",
        )
        for square in race.blocked
        if not 0 < square.row <= race.field_rows
    ]
    return in_trenches[:3] + _trench_shortage(game, race)


def _trench_shortage(game: Game, race: TileRace) -> list[Finding]:
    needed, held = len(SIDES) * race.columns, race.outlets + race.plains
    if held >= needed:
        return []
    plains = race.columns - 1
    return [
        game.item_place(race.trench_tiles, "outlet", "count").finding(
            "error",
            "too-few-trench-tiles",
            f"two {race.words.homes} of {counted(race.columns, 'square')} need {needed} "
            f"{race.words.home} tiles, and the game has {held}",
            f"use {needed - plains} `outlet` and {plains} `plain`",
            evidence={"needed": needed, "held": held},
        )
    ]


def _all_plain_odds(race: TileRace, dealt: int) -> Fraction:
    return _odds_of_only(race.plains, race.outlets + race.plains, dealt)


def _odds_of_only(some: int, total: int, drawn: int) -> Fraction:
    """The odds that tiles drawn from `total` all come from `some` of them."""
    drawn = min(drawn, total)
    return Fraction(comb(some, drawn), comb(total, drawn))


def _side_without_outlet(game: Game, race: TileRace) -> Iterator[Finding]:
    if race.plains < race.columns:
        return
    odds = 2 * _all_plain_odds(race, race.columns) - _all_plain_odds(race, 2 * race.columns)
    north = (OUTLET_MARK * min(race.outlets, race.columns)).ljust(race.columns, PLAIN_MARK)
    example = f"south={PLAIN_MARK * race.columns} north={north}"
    plains = race.columns - 1
    outlets = max(race.outlets, 2 * race.columns - plains)
    yield game.item_place(race.trench_tiles, "plain", "count").finding(
        "error",
        "side-without-outlet",
        f"{counted(race.plains, 'plain tile')} can fill {race.words.a_home} of {race.columns}, "
        f"so a side may have no {race.words.outlet} and never {race.words.build}: "
        f"it happens in {_in_words(odds, 'deal')}, such as `{example}`",
        f"use at most {plains} `plain`, with {outlets} `outlet`",
        evidence={"odds": float(odds), "exact_odds": str(odds), "example": example},
    )


def _in_words(odds: Fraction, noun: str) -> str:
    if odds == 1:
        return f"every {noun}"
    if odds >= Fraction(1, 100):
        return f"{float(odds):.1%} of {noun}s"
    return f"{'' if odds.numerator == 1 else 'about '}1 {noun} in {round(1 / odds):,}"


def _links(race: TileRace, kind: TileKind, edges: str) -> bool:
    """Whether, turned some way, one segment of the tile reaches all these edges."""
    ports = {COMPASS.index(edge) for edge in edges}
    shapes = race.ring.distinct_turns(kind.segments).values()
    return any(ports <= segment for shape in shapes for segment in shape)


def fewest_tiles_to_cross(race: TileRace) -> int | None:
    """No win takes fewer tiles than this. None if the mix cannot cross the field at all."""
    if race.laid:  # They are turned as the designer likes, and may carry a tunnel any part of the way.
        return max(1, race.field_rows - len(race.laid))
    straight_rows = min(race.field_rows, sum(kind.count for kind in race.kinds if _links(race, kind, "SN")))
    bent_rows = race.field_rows - straight_rows
    if bent_rows and not _bends_can_cross(race, bent_rows):
        return None
    return straight_rows + 2 * bent_rows


def _bends_can_cross(race: TileRace, rows: int) -> bool:
    bends = _EASTWARD + _WESTWARD
    kinds = [kind for kind in race.kinds if kind.count]
    made_by = [{bend for bend in bends if _links(race, kind, bend)} for kind in kinds]
    drifts_one_way = any(all(made.isdisjoint(way) for made in made_by) for way in (_EASTWARD, _WESTWARD))
    if race.columns <= (rows if drifts_one_way else 1):
        return False
    spare = [
        (kind.count, made) for kind, made in zip(kinds, made_by, strict=True) if not _links(race, kind, "SN")
    ]
    # Hall's theorem: each bend gets a tile of its own if every group of bends has enough tiles between them.
    supply = {
        group: sum(count for count, made in spare if not made.isdisjoint(group))
        for size in range(1, len(bends) + 1)
        for group in combinations(bends, size)
    }
    return any(
        all(
            sum(eastward if bend in _EASTWARD else rows - eastward for bend in group) <= tiles
            for group, tiles in supply.items()
        )
        for eastward in range(rows + 1)
    )


def _tile_supply(game: Game, race: TileRace) -> Iterator[Finding]:
    place = game.place("components", race.tunnel_tiles, "items")
    held, hands = race.tiles, len(SIDES) * race.rules.hand
    crossing = fewest_tiles_to_cross(race)
    needed = hands + (crossing or race.field_rows)
    plenty = len(race.open_squares) + hands + 1
    if crossing is None:
        yield place.finding(
            "error",
            "mix-cannot-cross",
            f"no {race.words.path} made of these tiles can cross the field's "
            f"{counted(race.field_rows, 'row')}, so nobody can break through",
            "each row takes one tile that joins opposite edges (`NS`) or two that turn a corner (`NE`): "
            "add some",
            evidence={"field_rows": race.field_rows, "counts": {k.name: k.count for k in race.kinds}},
        )
    if held < needed:
        yield place.finding(
            "error",
            "too-few-tunnel-tiles",
            f"two hands of {race.rules.hand} and one crossing take at least {needed} "
            f"{race.words.path} tiles, and the game has {held}",
            f"raise the counts; {plenty} tiles never run out",
            evidence={"needed": needed, "held": held},
        )
    elif held < plenty:
        yield place.finding(
            "note",
            "tiles-may-run-out",
            f"the {held} {race.words.path} tiles may run out before the field is full",
            f"a full field, two hands and a drawn tile take {plenty}",
            evidence={"needed": plenty, "held": held},
            gist="the tiles may run out",
        )


def stuck_opening_odds(race: TileRace) -> dict[str, Fraction]:
    """By side, the odds that neither the hand nor the first tile drawn can be placed on an empty field."""
    has_outlet = 1 - _all_plain_odds(race, race.columns)
    return {side: 1 - has_outlet * (1 - _useless_hand_odds(race, side)) for side in SIDES}


def _misfits(race: TileRace, side: str) -> list[TileKind]:
    return [kind for kind in race.kinds if kind.count and not _links(race, kind, _HOME_EDGES[side])]


def _useless_hand_odds(race: TileRace, side: str) -> Fraction:
    misfits = sum(kind.count for kind in _misfits(race, side))
    return _odds_of_only(misfits, race.tiles, race.rules.hand + 1)


def _stuck_opening(game: Game, race: TileRace) -> Iterator[Finding]:
    for side, odds in stuck_opening_odds(race).items():
        misfits = _misfits(race, side)
        if not misfits or not _useless_hand_odds(race, side):
            continue
        names = ", ".join(f"`{kind.name}`" for kind in misfits)
        turning = ", or set `turns: any`" if any(kind.segments for kind in misfits) else ""
        yield game.item_place(race.tunnel_tiles, misfits[0].name).finding(
            "warning" if odds >= _STUCK_OPENING_WARNS_AT else "note",
            "stuck-opening-hand",
            f"{does(game.side_title(side), 'have')} no legal first move in {_in_words(odds, 'game')}: "
            f"{names} cannot be turned to face that {race.words.home}",
            f"use fewer of them, or deal a larger `rules.hand`{turning}",
            evidence={"side": side, "odds": float(odds), "exact_odds": str(odds)},
        )
