"""What is in the box, as a rules file sees it: players, pieces, squares and boards, each with its fields."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pnp.games.own.rules_file import RulesFile
from pnp.games.own.schema import OwnRules
from pnp.rules.runtime.memory import BOARD, NUMBERED_OPTIONS, PIECE, PLAYER, SQUARE, THINGS
from pnp.spec.editing.changes import dotted
from pnp.spec.maps.board_map import BoardMap
from pnp.spec.maps.reading import board_map, grid_boards
from pnp.spec.model.component_base import Item
from pnp.spec.model.components import Dice, DieItem, Flat, Tiles
from pnp.spec.model.fields import SYNONYMS, field_key
from pnp.spec.model.game import Copy, Game, title_of
from pnp.spec.model.paths import PortRing
from pnp.spec.model.scene import Square
from pnp.spec.reading.text_files import shown

MAX_PIECES = 2000
MAX_SQUARES = 2500
_YES_OR_NO = {"yes": True, "true": True, "no": False, "false": False}
_LONGEST_OPTION = 40


@dataclass(frozen=True)
class Thing:
    tag: int
    index: int


Value = int | str | Thing | None | tuple["Value", ...]
Fields = dict[str, Value]


class Printed(NamedTuple):
    """One piece, as the pages and the studio know it."""

    component: str
    key: str
    side: str | None
    number: int
    title: str
    kind: int
    is_tile: bool
    edges: int


class Spot(NamedTuple):
    """`number` is the one that a track prints on it."""

    board: str
    square: Square
    name: str
    number: int | None


class Kind(NamedTuple):
    """What is counted, and what a bot can be barred from: an item, or an option with no `component`."""

    name: str
    title: str
    component: str = ""
    key: str = ""


@dataclass
class Box:
    """`things` holds the fields of each, by tag. `command` names the game to `pnp replay`."""

    sides: tuple[str, ...]
    titles: tuple[str, ...]
    command: str = field(repr=False)
    things: dict[int, list[Fields]] = field(default_factory=lambda: {tag: [] for tag in THINGS})
    pieces: list[Printed] = field(default_factory=list)
    squares: list[Spot] = field(default_factory=list)
    values: Fields = field(default_factory=dict)
    meanings: Fields = field(default_factory=dict)
    dice: Fields = field(default_factory=dict)
    kinds: list[Kind] = field(default_factory=list)
    text_kinds: dict[str, int] = field(default_factory=dict)
    nouns: dict[str, str] = field(default_factory=dict)
    """What one piece of each component is called: a card, a tile or a piece."""
    printed_fields: set[str] = field(default_factory=set)
    shows_board: bool = False


def typed(text: str) -> Value:
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,17}", text.strip()) else text


def _value(raw: Any) -> Value:
    if isinstance(raw, list):
        return tuple(map(_value, raw))
    return None if raw is None else _YES_OR_NO.get(str(raw).lower(), typed(str(raw)))


def field_table(rows: list[Mapping[str, str]]) -> list[Fields]:
    """By `field_key`. A blank is 0 among numbers, False among yes and no, and otherwise empty."""
    keyed = [{field_key(name): text for name, text in row.items()} for row in rows]
    table: list[Fields] = [{} for _ in rows]
    for name in dict.fromkeys(name for row in keyed for name in row):
        texts = [row.get(name, "") for row in keyed]
        is_flag = any(texts) and all(text.lower() in _YES_OR_NO for text in texts if text)
        has_numbers = any(texts) and all(isinstance(typed(text), int) for text in texts if text)
        for fields, text in zip(table, texts, strict=True):
            fields[name] = (
                _YES_OR_NO.get(text.lower(), False) if is_flag else typed(text or "0" * has_numbers)
            )
    for fields in table:
        fields |= {
            word: fields[usual] for word, usual in SYNONYMS.items() if usual in fields and word not in fields
        }
    return table


def texts_in(value: Value) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for part in value if isinstance(value, tuple) else ():
        yield from texts_in(part)


def _slug(words: str) -> str:
    """As a bot's name can hold it."""
    return re.sub(r"-no(?=-)", "_no", re.sub(r"\W+", "-", words.lower()).strip("-"))


def _command(game: Game) -> str:
    def quoted(text: str) -> str:
        return text if re.fullmatch(r"[\w./=:-]+", text) else f'"{text}"'

    target = game.folder if game.file.name == "game.yaml" else game.file
    changes = (f"--set {quoted(f'{dotted(path)}={value}')}" for path, value in game.document.changes.items())
    players = [f"--players {len(game.seats)}"] * (game.document.players is not None)
    return " ".join([quoted(Path(shown(target)).as_posix()), *players, *changes])


def read_box(game: Game, rules: RulesFile) -> Box:
    program, used = rules.program, rules.components(game)
    box = Box(game.seats, tuple(map(game.side_title, game.seats)), _command(game))
    box.things[PLAYER] = [
        {"seat": seat, "name": side, "is_playing": True} for seat, side in enumerate(game.seats)
    ]
    numbers = map(str, range(NUMBERED_OPTIONS))
    box.kinds = [
        Kind("", ""),
        Kind("no", "No"),
        Kind("yes", "Yes"),
        *(Kind(number, number) for number in numbers),
    ]
    given = {field_key(key): value for key, value in game.rules_as(OwnRules).values.items()}
    given["players"] = len(game.seats)
    box.values = {name: _value(given.get(field_key(name))) for name in program.rules_read}
    rings = [part.ring for name in used if isinstance(part := game.components[name], Flat)]
    ports = max((ring.ports_per_edge for ring in rings), default=1)
    keys = Counter(_slug(key) for name in used for key in game.items(name))
    for name in used:
        component = game.components[name]
        if name in grid_boards(game):
            _add_board(box, name, board_map(game, name), ports)
            box.shows_board |= name == "board"
        elif isinstance(component, Dice):
            _add_dice(box, name, component)
        else:
            _add_pieces(box, game, name, keys)
    wanted = {field_key(name) for name in program.fields_read}
    shown_fields = (
        value for row in box.things[PIECE] + box.things[SQUARE] for key, value in row.items() if key in wanted
    )
    _add_options(
        box, [*program.literals, *texts_in((*box.values.values(), *box.dice.values(), *shown_fields))]
    )
    return box


def _add_options(box: Box, texts: Iterable[str]) -> None:
    by_name = {kind.name: place for place, kind in enumerate(box.kinds)}
    for text in dict.fromkeys(texts):
        if found := re.fullmatch(r"[dD]([1-9][0-9]{0,2})", text):
            box.dice.setdefault(text, int(found[1]))
        if (name := _slug(text)) and len(text) <= _LONGEST_OPTION:
            if name not in by_name or box.kinds[by_name[name]].component:
                name = name if name not in by_name else f"{name}-option"
                if by_name.setdefault(name, len(box.kinds)) == len(box.kinds):
                    box.kinds.append(Kind(name, title_of(text)))
            box.text_kinds[text] = by_name[name]


def _add_dice(box: Box, name: str, dice: Dice) -> None:
    for key, item in dice.items.items():
        assert isinstance(item, DieItem)
        faces = tuple(
            typed(face.strip(":") if re.fullmatch(r":[\w-]+:", face) else face) for face in item.faces
        )
        if sides := faces or (key[1:].isdecimal() and int(key[1:])):
            box.dice |= dict.fromkeys([key, *[name] * (len(dice.items) == 1)], sides)


def _add_pieces(box: Box, game: Game, name: str, keys: Counter[str]) -> None:
    component, items, first = game.components[name], game.items(name), len(box.pieces)
    ring = component.ring if isinstance(component, Flat) else PortRing()
    rows = dict(zip(items, field_table([item.fields for item in items.values()]), strict=True))
    box.printed_fields |= {key for row in rows.values() for key in row}
    box.nouns[name] = {"cards": "card", "tiles": "tile"}.get(component.type, "piece")
    kinds = {}
    for key, item in items.items():
        taken = [kind.name for kind in box.kinds]
        slug = _slug(key if keys[_slug(key)] == 1 and _slug(key) not in taken else f"{name} {key}")
        kinds[key] = len(box.kinds)
        slug += f"-{len(box.kinds)}" * (slug in taken)
        box.kinds.append(Kind(slug, item.name or title_of(key), name, key))
        rows[key] = _tile_fields(item, ring, str(rows[key].get("edges", ""))) | rows[key]
    for copy in game.copies(name):
        title, is_tile = box.kinds[kinds[copy.key]].title, isinstance(component, Tiles)
        box.pieces.append(
            Printed(name, copy.key, copy.side, copy.number, title, kinds[copy.key], is_tile, ring.edges)
        )
        box.things[PIECE].append(_piece_fields(box, copy, is_tile, rows[copy.key]))
    box.meanings[name] = tuple(Thing(PIECE, index) for index in range(first, len(box.pieces)))


def _piece_fields(box: Box, copy: Copy, is_tile: bool, printed: Fields) -> Fields:
    owner = Thing(PLAYER, box.sides.index(copy.side)) if copy.side else None
    usual: Fields = {"number": copy.number, "owner": owner, "_side": owner, "turn": 0, "_is_tile": is_tile}
    return usual | printed | {"name": copy.name, "square": None}


def _tile_fields(item: Item, ring: PortRing, typed_edges: str) -> Fields:
    """For each turn: where each port leads, and what each edge shows to a neighbour."""
    segments, width = ring.parse(item.paths), ring.ports_per_edge
    words = ([word.strip() for word in re.split(r"\s*,\s*|\s+", typed_edges.strip())] * ring.edges)[
        : ring.edges
    ]
    exits: list[Value] = []
    edges: list[Value] = []
    facing: list[Value] = []
    looks: dict[object, int] = {}
    for turn in range(ring.edges):
        turned = ring.turned(segments, turn)
        joined = {port: tuple(sorted(segment - {port})) for segment in turned for port in segment}
        shows = [
            (words[edge - turn], [port in joined for port in range(edge * width, (edge + 1) * width)])
            for edge in range(ring.edges)
        ]
        opposite = shows[ring.edges // 2 :] + shows[: ring.edges // 2]
        exits.append(tuple(joined.get(port) for port in range(ring.ports)))
        edges.append(tuple(f"{word} {ports}" for word, ports in shows))
        facing.append(tuple(f"{word} {ports[::-1]}" for word, ports in opposite))
        if turn in ring.turns:
            looks.setdefault((turned, edges[-1]), turn)
    return {
        "turns": tuple(looks.values()),
        "_exits": tuple(exits),
        "_paths": tuple(
            tuple(sorted(tuple(sorted(path)) for path in ring.turned(segments, turn)))
            for turn in range(ring.edges)
        ),
        "_has_edges": bool(segments or typed_edges),
        "_edges": tuple(edges),
        "_facing_edges": tuple(facing),
    }


def _add_board(box: Box, name: str, content: BoardMap, ports: int) -> None:
    grid, board = content.grid, Thing(BOARD, len(box.things[BOARD]))
    order = sorted(content.squares, key=lambda square: (square.row, square.column))
    things = {square: Thing(SQUARE, len(box.squares) + place) for place, square in enumerate(order)}
    numbers = {square: number for line in content.tracks[:1] for number, square in line.squares.items()}
    track = list(content.tracks[0].squares.values()) if content.tracks else []
    steps = {square: step for step, square in enumerate(track)}
    jumps = {
        line.squares[start]: line.squares[end] for line in content.tracks for start, end in line.jumps.items()
    }
    ring = PortRing(len(grid.sides), ports)
    for square, own in zip(
        order, field_table([content.squares[square].fields for square in order]), strict=True
    ):
        ground, beyond, neighbours = content.squares[square], grid.around(square), content.neighbours(square)
        corners = [Square(square.column + east, square.row + north) for east in (-1, 1) for north in (-1, 1)]
        costs = ((other, content.step_cost(square, other)) for other in neighbours)
        starter = next(
            (seat for seat, side in enumerate(box.sides) if side.lower() == ground.start.lower()), None
        )
        east, north = _axial(square, content)
        usual: Fields = {
            "terrain": ground.kind,
            "text": ground.text,
            "cost": ground.cost,
            "blocks": ground.blocks,
            "goal": ground.goal,
            "start": None if starter is None else Thing(PLAYER, starter),
            "step": steps.get(square),
            "jump": things[jumps[square]] if square in jumps else None,
        }
        kept: Fields = {
            "name": ground.name,
            "column": square.column,
            "row": square.row,
            "neighbours": tuple(things[other] for other in neighbours),
            "around": tuple(
                things[s] for s in [*beyond, *corners * (grid.tiling == "square")] if s in things
            ),
            "beside": tuple(map(things.get, beyond)),
            "pieces": (),
            "tile": None,
            "_board": board,
            "_east": east,
            "_north": north,
            "_steps": tuple((things[other], round(60 * cost)) for other, cost in costs if cost),
            "_across": tuple(
                (things.get(beyond[port // ports]), ring.facing(port)) for port in range(ring.ports)
            ),
            "_edge_names": tuple(
                "".join(n.name for n in content.lines_between(square, s)[:1]) for s in beyond
            ),
            "_road_names": tuple(
                "".join(n.name for n in content.roads_between(square, s)[:1]) for s in beyond
            ),
        }
        box.squares.append(Spot(name, square, ground.name, numbers.get(square)))
        box.things[SQUARE].append(usual | own | kept)
    whole = (things.get(Square(column, row)) for row in range(grid.rows) for column in range(grid.columns))
    lists: Fields = {
        "squares": tuple(things.values()),
        "track": tuple(map(things.get, track)),
        "_grid": tuple(whole),
    }
    box.things[BOARD].append({"name": name, "columns": grid.columns, "rows": grid.rows, **lists})
    box.meanings[name] = board


def _axial(square: Square, content: BoardMap) -> tuple[int, int]:
    """Coordinates in which each step in one direction is the same, on hexagons too."""
    column, row = square
    if content.grid.tiling == "flat":
        return column, row - (column + 1) // 2
    if content.grid.tiling == "pointy":
        return column + (content.grid.rows - row) // 2, row
    return column, row
